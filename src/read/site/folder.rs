//! A folder of HTML, with its links resolved as a browser and a static host would.

use super::SiteSettings;
use super::addresses::{self, NOWHERE, absolute, decoded, within};
use super::draft::{Draft, Fate};
use super::files::{self, Files, Served};
use super::html;
use crate::machine::pipeline;
use crate::named::Site;
use crate::named::words::{agree, count, quote};
use crate::read::source::encoding_of;
use crate::read::{Error, Log, Result};
use encoding_rs::UTF_8;
use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use url::Url;

/// How many files a thread takes at a time.
const BATCH: usize = 256;

pub fn from_folder(root: &Path, settings: &SiteSettings, log: &Log) -> Result<Site> {
    let files = Files::walk(root)?;
    if files.pages.is_empty() {
        return Err(Error::new(
            "this folder holds no .html file; name the folder that the site is built into",
        ));
    }
    let base = settings
        .base_url
        .clone()
        .or_else(|| base_of_sitemap(&files, &settings.pages));
    let mut draft = Draft::default();
    draft.facts.extend(
        base.iter()
            .map(|base| ("Served at", base.as_str().replace(NOWHERE, "/"))),
    );
    let host = Host {
        files: &files,
        base: base.unwrap_or_else(|| Url::parse(NOWHERE).expect("it is valid")),
    };
    for (number, (path, _)) in files.pages.iter().enumerate() {
        if draft.add(path, Fate::Page) as usize != number {
            return Err(Error::new(format!(
                "two files are called {} but for bytes that are not UTF-8; rename one",
                quote(path)
            )));
        }
    }
    host.read_all(&mut draft, log)?;

    let name = settings.home.as_deref().unwrap_or("./");
    let on_disk = || host.find(Path::new(name).strip_prefix(root).ok()?.to_str()?);
    let home = host
        .find(name)
        .or_else(on_disk)
        .ok_or_else(|| match settings.home {
            Some(_) => draft.unknown_home(name),
            None => draft.no_home("there is no index.html to be home"),
        })?;
    if draft.fates[home as usize] == Fate::Nothing {
        let (home, advice) = (
            quote(draft.name(home)),
            "for a redirect to the site's own address, see --base-url",
        );
        return Err(draft.no_home(&format!(
            "home, {home}, redirects out of the folder ({advice})"
        )));
    }
    let mut absent = Vec::new();
    for name in &settings.pages {
        let address = match host.find(name) {
            Some(page) => page,
            None => match host.resolve(&host.base, name) {
                Target::Missing(path) => {
                    absent.push(name);
                    draft.add(&path, Fate::Page)
                }
                _ => draft.add(name, Fate::Outside),
            },
        };
        if let fate @ Fate::Failed = &mut draft.fates[address as usize] {
            *fate = Fate::Page;
        }
        draft.listed.push(address);
    }
    draft.warnings.extend(
        absent
            .first()
            .map(|first| {
                let (pages, has) = (
                    count(absent.len(), "listed page"),
                    agree(absent.len(), "has", "have"),
                );
                format!("{pages} {has} no file, such as {}", quote(first))
            })
            .map(crate::message::Warning::new),
    );
    let ends = draft.follow_redirects();
    draft.into_site(&ends, home, "a folder of HTML")
}

/// Whether reading the `folder` reads this `file` as a page.
pub fn has_page(folder: &Path, file: &Path) -> bool {
    file.starts_with(folder)
        && files::is_page(file)
        && std::fs::read(file).is_ok_and(|bytes| !html::is_report(&bytes))
}

/// The address under which the most pages of a sitemap are files.
fn base_of_sitemap(files: &Files, pages: &[String]) -> Option<Url> {
    let urls: Vec<Url> = pages
        .iter()
        .filter_map(|page| absolute(page))
        .take(1000)
        .collect();
    let deepest = urls.first()?.join("./").ok()?;
    let bases = std::iter::successors(Some(deepest), |base| {
        base.join("../").ok().filter(|above| above != base)
    });
    bases.max_by_key(|base| {
        urls.iter()
            .filter_map(|url| files.serve(&decoded(within(url, base)?)))
            .count()
    })
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Target {
    Page(u32),
    /// A path within the site at which there is no file.
    Missing(String),
    /// An address outside the site whose path is that of a page in it.
    Lookalike(String),
    Other,
}

/// What one file does: redirect, or link to distinct targets.
enum Content {
    Redirect(Target),
    Links(Vec<Target>),
}

/// The targets of the links already seen under one base folder. Neighbouring files mostly have the same links.
#[derive(Default)]
struct Seen {
    folder: String,
    targets: HashMap<Box<[u8]>, Target, foldhash::fast::FixedState>,
}

struct Host<'a> {
    files: &'a Files,
    base: Url,
}

impl Host<'_> {
    fn read_all(&self, draft: &mut Draft, log: &Log) -> Result<()> {
        let total = self.files.pages.len();
        log.expect(total as u64);
        let read = |batch: Range<usize>| {
            let (mut bytes, mut seen) = (Vec::new(), Seen::default());
            let contents = batch.map(|page| {
                self.read(page, &mut bytes, &mut seen)
                    .inspect(|_| log.advance(1))
            });
            contents.collect::<Result<Vec<Content>>>()
        };
        let (mut result, mut page, mut lookalikes) = (Ok(()), 0, Vec::new());
        let mut address = |draft: &mut Draft, target| match target {
            Target::Page(page) => Some(page),
            Target::Missing(path) => {
                lookalikes.extend(self.ends_as_page(&path).then(|| format!("/{path}")));
                Some(draft.add(&path, Fate::Failed))
            }
            Target::Lookalike(url) => {
                lookalikes.push(url);
                None
            }
            Target::Other => None,
        };
        pipeline::run(
            (0..total)
                .step_by(BATCH)
                .map(|start| start..total.min(start + BATCH)),
            read,
            |contents| {
                result = result
                    .clone()
                    .and(contents.as_ref().map(drop).map_err(Error::clone));
                for content in contents.into_iter().flatten() {
                    match content {
                        Content::Redirect(target) => {
                            draft.fates[page] =
                                address(draft, target).map_or(Fate::Nothing, Fate::Redirect)
                        }
                        Content::Links(targets) => {
                            for target in targets {
                                let link =
                                    address(draft, target).map(|target| (page as u32, target));
                                draft.links.extend(link);
                            }
                        }
                    }
                    page += 1;
                }
                result.is_ok()
            },
        );
        if lookalikes.len() * 10 > draft.links.len() {
            let (links, first) = (count(lookalikes.len(), "link"), quote(&lookalikes[0]));
            let advice = "if that is this site, say with --base-url where it is served";
            draft.warnings.push(crate::message::Warning::new(format!(
                "{links} not counted, such as to {first}; {advice}"
            )));
        }
        result
    }

    fn read(&self, page: usize, bytes: &mut Vec<u8>, seen: &mut Seen) -> Result<Content> {
        let (path, place) = &self.files.pages[page];
        bytes.clear();
        let unreadable = |error| Error::new(format!("{} cannot be read: {error}", quote(path)));
        std::fs::File::open(place)
            .and_then(|mut file| file.read_to_end(bytes))
            .map_err(unreadable)?;
        if html::is_report(bytes) {
            return Ok(Content::Redirect(Target::Other));
        }
        let marked = Some(encoding_of(bytes).0).filter(|&encoding| encoding != UTF_8);
        let declared = || {
            html::charset(bytes)
                .filter(|&encoding| encoding != UTF_8 && str::from_utf8(bytes).is_err())
        };
        if let Some(encoding) = marked.or_else(declared) {
            *bytes = encoding.decode(bytes).0.into_owned().into();
        }
        let (found, mut url) = (html::scan(bytes), self.base.clone());
        url.path_segments_mut()
            .expect("it is a web address")
            .pop_if_empty()
            .extend(path.split('/'));
        let url = found
            .base
            .and_then(|base| url.join(&html::text(base)).ok())
            .unwrap_or(url);
        if let Some(refresh) = found.refresh() {
            let target = self.resolve(&url, &refresh.address);
            // One that loads itself again is a page. So is one that has links of its own for browsers with scripts.
            let reloads = refresh.is_delayed && target == Target::Page(page as u32);
            let is_own = |link: &&[u8]| self.resolve(&url, &html::text(link)) != target;
            if !(reloads || refresh.in_noscript && found.links.iter().any(is_own)) {
                return Ok(Content::Redirect(target));
            }
        }
        let folder = url.join("./").map_or(String::new(), String::from);
        if folder != seen.folder {
            *seen = Seen {
                folder,
                ..Seen::default()
            };
        }
        let mut distinct = HashSet::with_hasher(foldhash::fast::FixedState::default());
        let mut targets = Vec::new();
        for link in found
            .links
            .iter()
            .map(|link| html::without_fragment(link))
            .filter(|link| distinct.insert(*link))
        {
            // A link without a path leads to the base itself, and not to something in its folder.
            let has_path = link
                .first()
                .is_some_and(|first| *first > b' ' && !b"?&".contains(first));
            targets.push(seen.targets.get(link).cloned().unwrap_or_else(|| {
                let target = self.resolve(&url, &html::text(link));
                seen.targets
                    .extend(has_path.then(|| (link.into(), target.clone())));
                target
            }));
        }
        Ok(Content::Links(targets))
    }

    fn resolve(&self, from: &Url, link: &str) -> Target {
        let Ok(url) = from.join(link) else {
            return Target::Other;
        };
        let Some(path) = within(&url, &self.base).map(decoded) else {
            let path = decoded(url.path().trim_start_matches('/'));
            let is_page = url.has_host() && (self.is_page(&path) || self.ends_as_page(&path));
            return if is_page && addresses::host(&url) != addresses::host(&self.base) {
                Target::Lookalike(url.into())
            } else {
                Target::Other
            };
        };
        match self.files.serve(&path) {
            Some(Served::Page(page)) => Target::Page(page),
            Some(Served::Asset) => Target::Other,
            None => Target::Missing(path),
        }
    }

    /// Whether a page other than the top one is served at this `path`.
    fn is_page(&self, path: &str) -> bool {
        !["", "index.html"].contains(&path)
            && matches!(self.files.serve(path), Some(Served::Page(_)))
    }

    /// Whether the `path` would lead to a page if the site were served one folder down.
    fn ends_as_page(&self, path: &str) -> bool {
        path.split_once('/')
            .is_some_and(|(_, rest)| self.is_page(rest))
    }

    /// The page that a user's `name` means: a path as it is on disk, or a link from the top of the folder.
    fn find(&self, name: &str) -> Option<u32> {
        match (
            self.files.serve(&addresses::composed(name)),
            self.resolve(&self.base, name),
        ) {
            (Some(Served::Page(page)), _) | (_, Target::Page(page)) => Some(page),
            _ => None,
        }
    }
}
