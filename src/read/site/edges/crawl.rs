//! The names in a table of links, where they are web addresses: one page may have several, and some
//! are not ours.

use super::lines::FirstLines;
use super::origins::Origins;
use crate::message::Result;
use crate::named::Site;
use crate::named::words::{agree, count, quote};
use crate::options::HOME;
use crate::read::site::addresses::{self, absolute, decoded, host, near_spellings};
use crate::read::site::draft::{Draft, UrlStatus};
use crate::read::site::{SiteSettings, finish, home};
use std::collections::{HashMap, HashSet};
use url::{Position, Url};

const USUAL_HOMES: [&str; 4] = ["./", "/", "index.html", "/index.html"];

pub struct Crawl {
    pub draft: Draft,
    pub lines: FirstLines,
    /// The first spelling of each whole address, by its key.
    spellings: HashMap<String, u32>,
    /// By address: its host, or nothing if it is not a whole address.
    hosts: Vec<Box<str>>,
    /// What names that are not whole addresses are relative to.
    base: Option<Url>,
    /// Whether the `base` was picked among several sites that have links.
    is_base_guessed: bool,
}

impl Crawl {
    /// Without a `base`, the site is taken to be the one that has the most pages with links.
    pub fn new(draft: Draft, lines: FirstLines, base: Option<&Url>) -> Self {
        let mut crawl = Self {
            draft,
            lines,
            spellings: HashMap::new(),
            hosts: Vec::new(),
            base: None,
            is_base_guessed: false,
        };
        let mut origins = Origins::default();
        for address in 0..crawl.draft.statuses.len() as u32 {
            let has_links = crawl.draft.status(address) == UrlStatus::Page;
            let url = crawl.classify(address);
            if has_links && let Some(url) = url {
                origins.count(&url, address);
            }
        }
        crawl.base = base.cloned().or_else(|| origins.commonest());
        crawl.is_base_guessed = base.is_none() && origins.are_several();
        if !crawl.spellings.is_empty() {
            crawl.merge_paths();
        }
        crawl.move_links_to_first_spellings();
        crawl
    }

    /// Notes the host of the newest address, and whether it is only a new spelling. Returns it if
    /// it is a whole address.
    fn classify(&mut self, address: u32) -> Option<Url> {
        let url = absolute(self.draft.name(address));
        self.hosts.push(url.as_ref().map_or("", host).into());
        let url = url?;
        let key = addresses::key(&url);
        let first = *self.spellings.entry(key).or_insert(address);
        if first != address {
            self.merge(address, first);
        }
        Some(url)
    }

    /// Makes each path stand for its whole address, where the table has both.
    fn merge_paths(&mut self) {
        for address in 0..self.hosts.len() as u32 {
            let is_path = self.hosts[address as usize].is_empty()
                && !matches!(
                    self.draft.status(address),
                    UrlStatus::Nothing | UrlStatus::Same(_)
                );
            if is_path
                && let Some(url) = self.whole(self.draft.name(address))
                && let Some(&whole) = self.spellings.get(&addresses::key(&url))
            {
                self.merge(address, whole);
            }
        }
    }

    /// Makes a `later` spelling an alias of the `first`, which takes over its status if it has none
    /// yet.
    fn merge(&mut self, later: u32, first: u32) {
        let status = self.draft.status(later);
        self.draft.set_status(later, UrlStatus::Same(first));
        // An address that redirects to another spelling of itself is that page.
        let known = self.draft.status(first);
        let is_open = known == UrlStatus::Mentioned || known == UrlStatus::Redirect(later);
        if is_open && status != UrlStatus::Redirect(first) {
            self.draft.set_status(first, status);
        }
    }

    fn move_links_to_first_spellings(&mut self) {
        for (source, _) in &mut self.draft.links {
            if let UrlStatus::Same(first) = self.draft.statuses[*source as usize] {
                *source = first;
            }
        }
    }

    /// The address that a user's `name` means: as it stands, or as a whole address where the table
    /// has paths, or the other way round.
    pub fn find(&self, name: &str) -> Option<u32> {
        if let Some(address) = self.find_exactly(name) {
            return Some(address);
        }
        let url = self.whole(name)?;
        match self.spellings.get(&addresses::key(&url)) {
            Some(&address) => Some(address),
            None => self.find_by_path(&url),
        }
    }

    /// The working address that is one of the [`near_spellings`] of a `name`.
    fn find_near(&self, name: &str) -> Option<u32> {
        let whole = self.whole(name);
        let spellings = near_spellings(whole.as_ref().map_or(name, Url::as_str));
        let mut found = spellings.iter().filter_map(|spelling| self.find(spelling));
        found.find(|&address| self.draft.status(address) != UrlStatus::Failed)
    }

    fn find_exactly(&self, name: &str) -> Option<u32> {
        if name.is_empty() {
            return None;
        }
        self.draft.names.find(name)
    }

    /// Tries each way in which a table of paths may spell the `url`.
    fn find_by_path(&self, url: &Url) -> Option<u32> {
        let below = match &self.base {
            Some(base) => addresses::within(url, base)?,
            None => &url.path()[1..],
        };
        let is_folder = below.is_empty() || below.ends_with('/');
        let index = if is_folder { "index.html" } else { "" };
        let query = &url[Position::AfterPath..Position::AfterQuery];
        let forms = [
            format!("{}{query}", url.path()),
            format!("/{below}{query}"),
            format!("{below}{query}"),
            format!("{below}{index}{query}"),
        ];
        forms.iter().find_map(|form| {
            self.find_exactly(form)
                .or_else(|| self.find_exactly(&decoded(form)))
        })
    }

    /// The `name` as a whole address.
    fn whole(&self, name: &str) -> Option<Url> {
        absolute(name).or_else(|| self.base.as_ref()?.join(name).ok())
    }

    /// The address that visitors start from: the one with this `name`, or else the top of the site.
    pub fn home(&mut self, name: Option<&str>) -> Result<u32> {
        let Some(name) = name else {
            return self.top();
        };
        // People leave out the scheme, and vary `www` and the last slash.
        let with_scheme = format!("https://{name}");
        let find = |name: &str| self.find(name).or_else(|| self.find_near(name));
        find(name)
            .or_else(|| find(&with_scheme))
            .ok_or_else(|| home::unknown(&self.draft, name, self.draft.names.strings().iter()))
    }

    fn top(&mut self) -> Result<u32> {
        let Some(top) = USUAL_HOMES.iter().find_map(|name| self.find(name)) else {
            let cause = "there is no page / or index.html to be home";
            return Err(home::missing(&self.draft, cause));
        };
        if self.is_base_guessed {
            let text = format!(
                "pages of several sites have links, and {} is taken for home; {HOME} settles that",
                quote(self.draft.name(top))
            );
            self.draft.warnings.push(self.lines.warning(top, text));
        }
        Ok(top)
    }

    /// Adds the pages that must be reached.
    pub fn list(&mut self, names: &[&str]) {
        let mut respelled = Vec::new();
        for name in names {
            let name = addresses::without_fragment(name);
            let address = if let Some(address) = self.find(name) {
                address
            } else if let Some(address) = self.find_near(name) {
                respelled.push((name, address));
                address
            } else {
                self.add(name)
            };
            self.draft.listed.push(address);
        }
        if let Some(&(name, address)) = respelled.first() {
            let text = format!(
                "{} {} matched but for a last slash, www or the scheme, such as {} with {}; spell \
                 them alike",
                count(respelled.len(), "listed page"),
                agree(respelled.len(), "is", "are"),
                quote(name),
                quote(self.draft.name(address)),
            );
            self.draft.warnings.push(self.lines.warning(address, text));
        }
    }

    /// Adds a `name` that the table lacks, as a whole address if the table has such.
    fn add(&mut self, name: &str) -> u32 {
        let needs_base = !self.spellings.is_empty() && absolute(name).is_none();
        let whole = if needs_base { self.whole(name) } else { None };
        let name = whole.as_ref().map_or(name, Url::as_str);
        let address = self.draft.add(name, UrlStatus::Mentioned);
        let is_new = address as usize == self.hosts.len();
        if is_new {
            self.classify(address);
        }
        address
    }

    /// The site of a crawler's export is the host that `home` is on. That of any other list is all
    /// hosts that have links or listed pages.
    pub fn into_site(
        mut self,
        home: u32,
        is_export: bool,
        settings: &SiteSettings,
        format: &'static str,
    ) -> Result<Site> {
        let ends = self.draft.follow_redirects();
        let host_of = |address: u32| &*self.hosts[address as usize];
        // A name that is no whole address has no host, and is always ours.
        let mut ours = HashSet::from(["", host_of(ends[home as usize])]);
        if host_of(home).is_empty() {
            ours.extend(self.base.as_ref().map(host));
        }
        if !is_export {
            ours.extend(self.draft.pages().into_iter().map(host_of));
            ours.extend(self.draft.listed.iter().copied().map(host_of));
        }
        for address in 0..ends.len() as u32 {
            // A redirect from elsewhere may still lead into the site.
            let is_end = ends[address as usize] == address;
            if is_end && !ours.contains(host_of(address)) {
                self.draft.set_status(address, UrlStatus::Outside);
            }
        }
        let base = settings.options.base_url.as_ref();
        finish::site(self.draft, &ends, home, base, settings, format)
    }
}
