//! What one file of a folder does: redirect, or link.

use super::canonical::claimed_base;
use super::files::PageFile;
use super::host::{Host, Target};
use crate::message::{Error, Result};
use crate::named::Claim;
use crate::named::words::quote;
use crate::read::site::html::{self, PageTags};
use crate::read::site::indexing::forbids;
use foldhash::fast::FixedState;
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use url::Url;

pub enum ParsedFile {
    Redirect(Target),
    Page(Page),
}

pub struct Page {
    /// The target of each distinct link.
    pub links: Vec<Target>,
    pub frames: Vec<Target>,
    /// Where the site is served, by the page's canonical link.
    pub claimed_base: Option<Url>,
    /// What it says to search engines.
    pub claim: Option<Claim>,
    /// Whether a link is in an encoding that is neither UTF-8 nor declared.
    pub has_stray_bytes: bool,
}

/// Reads one file after another, and keeps what is of use for the next.
pub struct PageReader<'a> {
    host: &'a Host<'a>,
    /// Whether links that search engines do not follow are left out.
    is_robot: bool,
    bytes: Vec<u8>,
    cache: LinkCache,
}

impl<'a> PageReader<'a> {
    pub fn new(host: &'a Host<'a>, is_robot: bool) -> Self {
        Self {
            host,
            is_robot,
            bytes: Vec::new(),
            cache: LinkCache::default(),
        }
    }

    /// Reads this entry of `Files::pages`.
    pub fn read(&mut self, page: usize) -> Result<ParsedFile> {
        let file = &self.host.files.pages[page];
        self.load(file)?;
        // A report that we wrote is treated as a redirect to nothing, so that it is no page and
        // links to it are not broken.
        if html::is_report(&self.bytes) {
            return Ok(ParsedFile::Redirect(Target::Other));
        }
        html::to_utf8(&mut self.bytes);
        let mut found = html::scan(&self.bytes, self.is_robot);
        let base = base_of(self.host.address_of(&file.path), &found);
        if let Some(target) = redirect(self.host, page, &base, &found) {
            return Ok(ParsedFile::Redirect(target));
        }
        let claimed_base = found
            .canonical
            .and_then(|link| claimed_base(self.host.files, page as u32, &html::text(link)));
        let directives = &found.directives;
        let says = |word| directives.iter().any(|it| forbids(&html::text(it), word));
        let claim = if says("noindex") {
            Some(Claim::NoIndex)
        } else {
            canonical(self.host, page, &base, &found).filter(|_| claimed_base.is_none())
        };
        if self.is_robot && says("nofollow") {
            found.links.clear();
        }
        Ok(ParsedFile::Page(Page {
            claim,
            links: self.cache.resolve_all(self.host, &base, &found.links),
            frames: self.cache.resolve_all(self.host, &base, &found.frames),
            claimed_base,
            has_stray_bytes: std::mem::take(&mut self.cache.has_stray_bytes),
        }))
    }

    fn load(&mut self, file: &PageFile) -> Result<()> {
        self.bytes.clear();
        File::open(&file.on_disk)
            .and_then(|mut opened| opened.read_to_end(&mut self.bytes))
            .map_err(|error| {
                Error::new(format!("{} cannot be read: {error}", quote(&file.path)))
            })?;
        Ok(())
    }
}

/// What the links of the page at this `address` are relative to.
fn base_of(address: Url, found: &PageTags<'_>) -> Url {
    match found.base {
        Some(base) => address.join(&html::text(base)).unwrap_or(address),
        None => address,
    }
}

/// What the canonical link of the `page` says, unless that is the page itself.
fn canonical(host: &Host<'_>, page: usize, base: &Url, found: &PageTags<'_>) -> Option<Claim> {
    match host.resolve(base, html::text(found.canonical?).trim()) {
        Target::Page(other) if other as usize == page => None,
        // The path is kept, since that page may redirect to this one.
        Target::Page(other) => Some(Claim::Canonical(
            host.files.pages[other as usize].path.clone(),
        )),
        _ => Some(Claim::Duplicate),
    }
}

/// Where the `page` sends its visitors, unless most of them stay.
fn redirect(host: &Host<'_>, page: usize, base: &Url, found: &PageTags<'_>) -> Option<Target> {
    let refresh = found.refresh()?;
    let target = host.resolve(base, &refresh.address);
    // One that loads itself again is a page.
    if refresh.is_delayed && target == Target::Page(page as u32) {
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
    /// Whether a new link was not UTF-8.
    has_stray_bytes: bool,
}

impl LinkCache {
    /// The target of each distinct one of a page's `links`.
    fn resolve_all(&mut self, host: &Host<'_>, base: &Url, links: &[&[u8]]) -> Vec<Target> {
        if links.is_empty() {
            return Vec::new();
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
            if distinct.insert(link) {
                targets.push(self.resolve(host, base, link));
            }
        }
        targets
    }

    fn resolve(&mut self, host: &Host<'_>, base: &Url, link: &[u8]) -> Target {
        if let Some(target) = self.targets.get(link) {
            return target.clone();
        }
        self.has_stray_bytes |= str::from_utf8(link).is_err();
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
