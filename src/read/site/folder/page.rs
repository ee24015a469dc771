//! What one file of a folder does: redirect, or link.

use super::host::Host;
use super::notes::NoteResolver;
use super::prefix::claimed_base;
use super::target::Target;
use super::walk::Entry;
use crate::message::{Error, Place, Result};
use crate::named::Claim;
use crate::named::words::quote;
use crate::options::{ENCODING, InputOptions};
use crate::read::Source;
use crate::read::allowance::TextCost;
use crate::read::site::SiteSettings;
use crate::read::site::addresses::composed;
use crate::read::site::html::{self, PageTags};
use crate::read::site::indexing::forbids;
use crate::read::site::markdown::{self, NoteLink};
use crate::read::window::Window;
use foldhash::fast::FixedState;
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{Cursor, Read};
use url::Url;

pub enum ParsedFile {
    Redirect(Target),
    Page(Page),
}

#[derive(Default)]
pub struct Page {
    pub links: Vec<Target>,
    pub frames: Vec<Target>,
    /// What it says to search engines.
    pub claims: Vec<Claim>,
}

/// The addresses in a page, as they are written.
#[derive(Default)]
pub struct Written {
    pub canonical: Option<String>,
    pub links: Vec<String>,
}

/// Reads one file after another, and keeps what is of use for the next.
pub struct PageReader<'a> {
    host: &'a Host<'a>,
    options: &'a InputOptions,
    bytes: Vec<u8>,
    cache: LinkCache,
}

impl<'a> PageReader<'a> {
    pub fn new(host: &'a Host<'a>, settings: &'a SiteSettings) -> Self {
        Self {
            host,
            options: &settings.options,
            bytes: Vec::new(),
            cache: LinkCache::default(),
        }
    }

    /// Reads this entry of `Files::pages`.
    pub fn read(&mut self, page: u32) -> Result<ParsedFile> {
        let host = self.host;
        match &host.notes {
            Some(notes) => self.read_note(notes, page).map(ParsedFile::Page),
            None => self.read_at(page, host.address_of(&self.file(page).path)),
        }
    }

    /// Reads a `page` of HTML as a browser does that has asked for this `address`.
    pub fn read_at(&mut self, page: u32, address: Url) -> Result<ParsedFile> {
        self.load(page)?;
        // A report that we wrote is treated as a redirect to nothing, so that it is no page and
        // links to it are not broken.
        if html::is_report(&self.bytes) {
            return Ok(ParsedFile::Redirect(Target::Other));
        }
        html::to_utf8(&mut self.bytes, self.options.encoding);
        let mut found = html::scan(&self.bytes, self.options.indexable);
        let base = base_of(address, &found);
        if let Some(target) = redirect(self.host, page, &base, &found) {
            return Ok(ParsedFile::Redirect(target));
        }
        let directives = &found.directives;
        let says = |word| directives.iter().any(|it| forbids(&html::text(it), word));
        let mut claims = Vec::from_iter(canonical(self.host, page, &base, &found));
        claims.extend(says("noindex").then_some(Claim::NoIndex));
        if self.options.indexable && says("nofollow") {
            found.links.clear();
        }
        let file = self.file(page);
        let mut resolve = |links| {
            let targets = self.cache.resolve_all(self.host, &base, links);
            targets.map_err(|link| stray_bytes(file, &self.bytes, link))
        };
        Ok(ParsedFile::Page(Page {
            links: resolve(&found.links)?,
            frames: resolve(&found.frames)?,
            claims,
        }))
    }

    fn read_note(&mut self, notes: &NoteResolver<'_>, page: u32) -> Result<Page> {
        self.load(page)?;
        let path = &self.file(page).path;
        let folder = composed(&path[..path.rfind('/').map_or(0, |slash| slash + 1)]);
        let text = self.note(page)?;
        let from_top = |address: &str| match self.host.resolve_from_top(address) {
            // A note's path may start at the top of the folder, wherever that is served.
            Target::Lookalike(_, page) if address.starts_with('/') => Target::Page(page),
            target => target,
        };
        let links = markdown::scan(&text, self.options.indexable);
        let targets = links
            .iter()
            .map(|link| notes.resolve(&folder, link, from_top));
        Ok(Page {
            links: targets.collect(),
            ..Page::default()
        })
    }

    pub fn written(&mut self, page: u32) -> Result<Written> {
        self.load(page)?;
        let mut written = Written::default();
        if self.host.notes.is_some() {
            for link in markdown::scan(&self.note(page)?, false) {
                if let NoteLink::Address(address) = link {
                    written.links.push(address.to_string());
                }
            }
        } else if !html::is_report(&self.bytes) {
            html::to_utf8(&mut self.bytes, self.options.encoding);
            let found = html::scan(&self.bytes, false);
            let owned = |link: &[u8]| html::text(link).trim().to_owned();
            written.canonical = found.canonical.map(owned);
            written
                .links
                .extend(found.refresh().map(|refresh| refresh.address));
            written.links.extend(found.links.into_iter().map(owned));
        }
        Ok(written)
    }

    fn file(&self, page: u32) -> &'a Entry {
        &self.host.files.pages[page as usize]
    }

    fn load(&mut self, page: u32) -> Result<()> {
        let file = self.file(page);
        self.bytes.clear();
        // Behind `take`, a file is not asked for its size and place: two system calls fewer.
        File::open(&file.on_disk)
            .and_then(|opened| opened.take(u64::MAX).read_to_end(&mut self.bytes))
            .map_err(|error| {
                Error::new(format!("{} cannot be read: {error}", quote(&file.path)))
            })?;
        Ok(())
    }

    /// The text of the note that is loaded.
    fn note(&self, page: u32) -> Result<Cow<'_, str>> {
        // A decoder for each note would take longer than the parser.
        let note: Cow<'_, str> = match str::from_utf8(&self.bytes) {
            Ok(note) => note.trim_start_matches('\u{feff}').into(),
            Err(_) => {
                let bytes = Box::new(Cursor::new(self.bytes.clone()));
                let note = Source::new(bytes, "", self.options.encoding);
                let note = note.and_then(|source| Window::whole(source, &TextCost::LIST));
                note.map_err(|error| blame(self.file(page), error))?.into()
            }
        };
        if note.contains('\n') {
            return Ok(note);
        }
        // The parser does not end a block of code at a lone carriage return.
        Ok(note.replace('\r', "\n").into())
    }
}

/// The error for a `link` among the `bytes` of a `file`.
fn stray_bytes(file: &Entry, bytes: &[u8], link: &[u8]) -> Error {
    let offset = link.as_ptr().addr() - bytes.as_ptr().addr();
    let error = Place::START.after(&bytes[..offset]).error(format!(
        "this link is not UTF-8, and the page declares no other encoding; add <meta charset>, or \
         name the encoding, such as {}",
        ENCODING.to("windows-1252")
    ));
    blame(file, error)
}

fn blame(file: &Entry, error: Error) -> Error {
    error.within(&file.on_disk.display().to_string(), None)
}

/// What the links of the page at this `address` are relative to.
fn base_of(address: Url, found: &PageTags<'_>) -> Url {
    match found.base {
        Some(base) => address.join(&html::text(base)).unwrap_or(address),
        None => address,
    }
}

/// What the canonical link of the `page` says, if it names another page.
fn canonical(host: &Host<'_>, page: u32, base: &Url, found: &PageTags<'_>) -> Option<Claim> {
    let link = html::text(found.canonical?);
    match host.resolve(base, link.trim()) {
        Target::Page(other) if other == page => None,
        _ if claimed_base(host.files, page, link.trim()).is_some() => None,
        // The path is kept, since that may redirect to this page.
        Target::Page(other) => Some(Claim::Canonical(
            host.files.pages[other as usize].path.clone(),
        )),
        // An address with no page is a mistake, and must not hide this one.
        Target::Missing(_) => None,
        _ => Some(Claim::Duplicate),
    }
}

/// Where the `page` sends its visitors, unless most of them stay.
fn redirect(host: &Host<'_>, page: u32, base: &Url, found: &PageTags<'_>) -> Option<Target> {
    let refresh = found.refresh()?;
    let target = host.resolve(base, &refresh.address);
    // One that loads itself again is a page.
    if refresh.is_delayed && target == Target::Page(page) {
        return None;
    }
    // So is one that has links of its own for browsers with scripts.
    let leads_elsewhere = |link: &&[u8]| host.resolve(base, &html::text(link)) != target;
    if refresh.in_noscript && found.links.iter().chain(&found.frames).any(leads_elsewhere) {
        return None;
    }
    Some(target)
}

/// The targets of the links already seen under one base folder. Neighbouring files mostly have the
/// same links, and resolving one costs more than finding it.
#[derive(Default)]
struct LinkCache {
    folder: String,
    targets: HashMap<Box<[u8]>, Target, FixedState>,
}

impl LinkCache {
    /// The target of each distinct one of a page's `links`, or else one in an unknown encoding.
    fn resolve_all<'link>(
        &mut self,
        host: &Host<'_>,
        base: &Url,
        links: &[&'link [u8]],
    ) -> std::result::Result<Vec<Target>, &'link [u8]> {
        if links.is_empty() {
            return Ok(Vec::new());
        }
        let folder = base.join("./").map_or(String::new(), String::from);
        if folder != self.folder {
            self.folder = folder;
            self.targets = HashMap::default();
        }
        let mut distinct = HashSet::with_hasher(FixedState::default());
        let mut targets = Vec::new();
        for link in links {
            let link = html::without_fragment(link);
            if !distinct.insert(link) {
                continue;
            }
            match self.resolve(host, base, link) {
                // A browser tries Windows-1252 too, and a file of that name bears it out.
                Target::Missing(_) if str::from_utf8(link).is_err() => return Err(link),
                target => targets.push(target),
            }
        }
        Ok(targets)
    }

    fn resolve(&mut self, host: &Host<'_>, base: &Url, link: &[u8]) -> Target {
        if let Some(target) = self.targets.get(link) {
            return target.clone();
        }
        let target = host.resolve(base, &html::text(link));
        // A link without a path leads to the base itself, which differs from page to page.
        if surely_has_path(link) {
            self.targets.insert(link.into(), target.clone());
        }
        target
    }
}

/// False also for a link that starts with white space or an entity, which may hide a `?`.
fn surely_has_path(link: &[u8]) -> bool {
    link.first()
        .is_some_and(|&first| first > b' ' && first != b'?' && first != b'&')
}
