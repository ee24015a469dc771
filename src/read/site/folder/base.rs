//! Where a folder is served: as the user says, or as a list of pages, the folder's sitemap, its
//! canonical links or its other links show.

use super::files::{Files, Served};
use super::host::Host;
use super::page::{PageReader, Written};
use super::prefix::{bases, claimed_base};
use super::target::Target;
use crate::message::Result;
use crate::named::Fact;
use crate::read::Source;
use crate::read::site::SiteSettings;
use crate::read::site::addresses::{
    absolute, absolute_or_rooted, decoded, has_real_host, host_without_www, is_web, shown, within,
};
use crate::read::site::pages::Sitemap;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use url::Url;

/// What generators call a site's own sitemap.
pub const SITEMAPS: [&str; 3] = ["sitemap.xml", "sitemap_index.xml", "sitemap-index.xml"];
/// How many listed pages are enough to tell where a site is served.
const LISTED_SAMPLE: usize = 1000;
/// How many files are read ahead, besides the top one. Links cannot be resolved until the base is
/// known.
const FILE_SAMPLE: usize = 32;
/// A prefix must lead to this many times the pages that the top does. Links that are left over
/// from a move look the same, but are few.
const CLEAR_LEAD: usize = 4;

/// The address of the top of the folder.
pub struct Base {
    pub url: Url,
    /// How that is known, unless the user said it.
    pub evidence: Option<&'static str>,
}

impl Base {
    pub fn find(root: &Path, files: &Files, settings: &SiteSettings) -> Result<Option<Self>> {
        let found = |url, evidence| Ok(Some(Self { url, evidence }));
        if let Some(url) = &settings.options.base_url {
            return found(url.clone(), None);
        }
        if let Some(url) = by_listed_pages(files, settings) {
            return found(url, Some("the listed pages"));
        }
        if let Some(url) = by_sitemap(root, files) {
            return found(url, Some("its sitemap"));
        }
        let sample = Sample::read(root, files, settings)?;
        if let Some(url) = sample.by_canonical_links() {
            return found(url, Some("the pages' canonical links"));
        }
        match sample.by_links() {
            Some(url) => found(url, Some("the pages' links")),
            None => Ok(None),
        }
    }

    pub fn fact(&self) -> Fact {
        let evidence = self.evidence.map(|evidence| format!(", by {evidence}"));
        (
            "Served at",
            [shown(&self.url), &evidence.unwrap_or_default()].concat(),
        )
    }
}

fn by_listed_pages(files: &Files, settings: &SiteSettings) -> Option<Url> {
    let lists = settings.options.pages.lists.iter();
    let names = lists.flat_map(|(list, _)| list.names(|_| false));
    let (base, _) = serving_most(files, names.filter_map(|(page, _)| absolute(page)))?;
    Some(base)
}

/// A sitemap that is damaged, or whose addresses are mostly no files here, shows nothing.
fn by_sitemap(root: &Path, files: &Files) -> Option<Url> {
    let path = SITEMAPS
        .iter()
        .map(|name| root.join(name))
        .find(|path| path.is_file())?;
    let sitemap = Source::open(&path, None).and_then(Sitemap::read).ok()?;
    let urls = sitemap
        .addresses
        .iter()
        .filter_map(|address| absolute_or_rooted(address));
    let (base, serves_half) = serving_most(files, urls)?;
    Some(base).filter(|base| serves_half && says_something(base))
}

/// The address under which the most of the `urls` are files, and whether that is half of them.
fn serving_most(files: &Files, urls: impl Iterator<Item = Url>) -> Option<(Url, bool)> {
    let urls: Vec<Url> = urls.take(LISTED_SAMPLE).collect();
    let served = |base: &Url| {
        let paths = urls.iter().filter_map(|url| within(url, base));
        paths
            .filter(|path| files.serve(&decoded(path)).is_some())
            .count()
    };
    // The base is one of the folders that the first page is in. A tie goes to the highest.
    let first = urls.first()?;
    let deepest = first
        .join(&format!("{}/", first.path().trim_end_matches('/')))
        .ok();
    let base = std::iter::successors(deepest, folder_above).max_by_key(served)?;
    let serves_half = 2 * served(&base) >= urls.len();
    Some((base, serves_half))
}

fn folder_above(folder: &Url) -> Option<Url> {
    let above = folder.join("../").ok()?;
    (above != *folder).then_some(above)
}

/// Without evidence, a folder is served at the top of some host.
fn says_something(base: &Url) -> bool {
    is_web(base) && shown(base) != "/"
}

/// Some pages from all over the folder, the top one first.
struct Sample<'a> {
    host: Host<'a>,
    top: Option<u32>,
    pages: Vec<(u32, Written)>,
}

impl<'a> Sample<'a> {
    fn read(root: &Path, files: &'a Files, settings: &SiteSettings) -> Result<Self> {
        let host = Host::new(root, files, None);
        let top = host.find("./");
        let total = files.pages.len();
        let spread = (0..total as u32).step_by(total.div_ceil(FILE_SAMPLE));
        let mut reader = PageReader::new(&host, settings);
        let mut pages = Vec::new();
        for page in top
            .into_iter()
            .chain(spread.filter(|&page| Some(page) != top))
        {
            pages.push((page, reader.written(page)?));
        }
        Ok(Self { host, top, pages })
    }

    /// The address that the top page gives, or most of those that give one.
    fn by_canonical_links(&self) -> Option<Url> {
        let mut votes = BaseVotes::default();
        for (page, written) in &self.pages {
            let canonical = written.canonical.as_deref();
            let base = canonical.and_then(|link| claimed_base(self.host.files, *page, link));
            if let Some(base) = base.filter(says_something) {
                votes.add(base, *page);
            }
        }
        let voters: usize = votes.0.values().map(|(_, pages)| pages.len()).sum();
        let (base, pages) = votes.best()?;
        // An article that was copied from a folder of another site must not move this one there.
        let electorate = if base.path() == "/" {
            voters
        } else {
            self.pages.len()
        };
        let has_top = self.top.is_some_and(|top| pages.contains(&top));
        (has_top || 2 * pages.len() > electorate).then_some(base)
    }

    /// The one prefix under which the absolute links lead to pages.
    fn by_links(&self) -> Option<Url> {
        let mut by_path = BaseVotes::default();
        let mut by_address = BaseVotes::default();
        // The pages that links lead to without a prefix: any links, and absolute ones.
        let mut reached = BTreeSet::new();
        let mut from_top = BTreeSet::new();
        for (page, written) in &self.pages {
            let address = self
                .host
                .address_of(&self.host.files.pages[*page as usize].path);
            for link in &written.links {
                let url = absolute_or_rooted(link);
                if let Target::Page(target) = self.host.resolve(&address, link)
                    && target != *page
                {
                    reached.insert(target);
                    if url.is_some() && Some(target) != self.top {
                        from_top.insert(target);
                    }
                }
                for (base, served) in url.iter().flat_map(|url| bases(self.host.files, url)) {
                    match served {
                        Served::Page(target) if target == *page => {}
                        Served::Page(target) if has_real_host(&base) => {
                            by_address.add(base, target)
                        }
                        Served::Page(target) if says_something(&base) => by_path.add(base, target),
                        _ => {}
                    }
                }
            }
        }
        // Any link at all leads to the top under some prefix, and one more page may by chance.
        let is_telling = |pages: &BTreeSet<u32>| {
            pages.len() > 1 || reached.is_empty() && pages.first() != self.top.as_ref()
        };
        let path = by_path
            .best()
            .filter(|(_, pages)| is_telling(pages) && pages.len() > CLEAR_LEAD * from_top.len());
        // Another site may have the same pages, so a host is ours only if most links need it.
        let whole = by_address
            .best()
            .filter(|(_, pages)| pages.len() > reached.len().max(1));
        let (base, _) = path
            .into_iter()
            .chain(whole)
            .max_by_key(|(_, pages)| pages.len())?;
        Some(base)
    }
}

/// The pages that speak for each base, by its host and path, since the scheme does not matter.
#[derive(Default)]
struct BaseVotes(BTreeMap<String, (Url, BTreeSet<u32>)>);

impl BaseVotes {
    fn add(&mut self, base: Url, page: u32) {
        let key = [host_without_www(&base), base.path()].concat();
        let (_, pages) = self.0.entry(key).or_insert((base, BTreeSet::new()));
        pages.insert(page);
    }

    /// The base with the most pages, unless another has as many.
    fn best(self) -> Option<(Url, BTreeSet<u32>)> {
        let mut votes: Vec<_> = self.0.into_values().collect();
        votes.sort_by_key(|(_, pages)| pages.len());
        let best = votes.pop()?;
        let is_tied = votes
            .last()
            .is_some_and(|(_, pages)| pages.len() == best.1.len());
        (!is_tied).then_some(best)
    }
}
