//! The names in a table of links, where they are web addresses: one page may have several, and some
//! are not ours.

use super::lines::FirstLines;
use super::origins::Origins;
use super::spellings::{NO_HOST, Spellings};
use crate::graph::NONE;
use crate::machine::pipeline;
use crate::message::Result;
use crate::named::Site;
use crate::named::words::{self, count, is_address, quote};
use crate::options::HOME;
use crate::read::site::addresses::{self, absolute, decoded, near_spellings, with_other_slash};
use crate::read::site::draft::{Draft, UrlStatus};
use crate::read::site::{SiteSettings, finish, home};
use url::{Position, Url};

const USUAL_HOMES: [&str; 4] = ["./", "/", "index.html", "/index.html"];
/// How many addresses a thread parses at a time.
const BATCH: u32 = 4096;

pub struct Crawl {
    pub draft: Draft,
    pub lines: FirstLines,
    spellings: Spellings,
    /// What names that are not whole addresses are relative to.
    base: Option<Url>,
    /// The top page of each site that has links, unless the user has said which is theirs.
    tops: Vec<u32>,
}

impl Crawl {
    /// Without a `base`, the site is the one whose top has links. If the table `has_statuses` for
    /// its targets, it shows that each of them exists.
    pub fn new(draft: Draft, lines: FirstLines, base: Option<&Url>, has_statuses: bool) -> Self {
        let mut crawl = Self {
            draft,
            lines,
            spellings: Spellings::new(),
            base: None,
            tops: Vec::new(),
        };
        let origins = crawl.classify_new();
        crawl.base = (base.cloned())
            .or_else(|| origins.commonest())
            .or_else(|| crawl.origin_of_targets());
        if base.is_none() {
            crawl.tops = origins.tops();
        }
        if crawl.spellings.has_whole_addresses() {
            crawl.merge_paths();
        }
        crawl.merge_near_spellings(has_statuses, origins.len() > 1);
        crawl.move_links_to_first_spellings();
        crawl
    }

    /// Notes the host of each new address, and whether it is only a new spelling. Returns the
    /// origins of those that have links.
    fn classify_new(&mut self) -> Origins {
        let draft = &self.draft;
        let end = draft.statuses.len() as u32;
        let starts = (self.spellings.len()..end).step_by(BATCH as usize);
        let parse = |start: u32| -> Vec<Option<Url>> {
            let addresses = start..end.min(start + BATCH);
            addresses
                .map(|address| absolute(draft.name(address)))
                .collect()
        };
        let mut origins = Origins::default();
        let mut respelled = Vec::new();
        pipeline::run(starts, parse, |urls| {
            for (address, url) in (self.spellings.len()..).zip(&urls) {
                if let (Some(url), UrlStatus::Page) = (url, draft.status(address)) {
                    origins.count(url, address);
                }
            }
            respelled.extend(self.spellings.add(&urls));
            true
        });
        for (later, first) in respelled {
            self.merge(later, first);
        }
        origins
    }

    /// Where sources are paths and all targets are whole addresses, some of those are the site's
    /// own. This is the one origin at which any is a source.
    fn origin_of_targets(&self) -> Option<Url> {
        let draft = &self.draft;
        let mut origins = Origins::default();
        for &(_, target) in &draft.links {
            if draft.status(target) == UrlStatus::Nothing {
                continue;
            }
            let url = absolute(draft.name(target))?;
            let source = draft.names.find(url.path()).filter(|_| url.path() != "/");
            if source.is_some_and(|source| draft.status(source) == UrlStatus::Page) {
                origins.count(&url, target);
            }
        }
        origins.commonest().filter(|_| origins.len() == 1)
    }

    /// Makes a target that is not shown to exist stand for a page that is, and that differs from it
    /// only in a last slash, `www` or the scheme. Likewise for a redirect whose end is not given.
    fn merge_near_spellings(&mut self, has_statuses: bool, has_several_origins: bool) {
        for address in 0..self.spellings.len() {
            let status = match self.draft.status(address) {
                UrlStatus::Mentioned if !has_statuses => UrlStatus::Same,
                UrlStatus::Redirect(NONE) => UrlStatus::Redirect,
                _ => continue,
            };
            let name = self.draft.name(address);
            if !is_address(name) {
                continue;
            }
            let is_on_base = self
                .base
                .as_ref()
                .is_some_and(|base| name.starts_with(base.as_str()));
            // Most targets are on the one origin, which spares trying the others.
            let spellings = if is_on_base && !has_several_origins {
                vec![with_other_slash(name)]
            } else {
                near_spellings(name)
            };
            let found = spellings
                .iter()
                .filter_map(|spelling| self.find_exactly(spelling));
            let mut found = found.map(|other| match self.draft.status(other) {
                UrlStatus::Same(first) => first,
                _ => other,
            });
            if let Some(page) = found.find(|&other| self.draft.status(other) == UrlStatus::Page) {
                self.draft.set_status(address, status(page));
            }
        }
    }

    /// Makes each path stand for its whole address, where the table has both.
    fn merge_paths(&mut self) {
        for address in 0..self.spellings.len() {
            let is_path = self.spellings.host_of(address) == NO_HOST
                && !matches!(
                    self.draft.status(address),
                    UrlStatus::Nothing | UrlStatus::Same(_)
                );
            if is_path
                && let Some(url) = self.whole(self.draft.name(address))
                && let Some(whole) = self.spellings.first(&url)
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
        // There are far fewer addresses than links to look through.
        let is_respelled = |status: &UrlStatus| matches!(status, UrlStatus::Same(_));
        if !self.draft.statuses.iter().any(is_respelled) {
            return;
        }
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
        self.spellings
            .first(&url)
            .or_else(|| self.find_by_path(&url))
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
    pub fn home(&self, name: Option<&str>) -> Result<u32> {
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

    fn top(&self) -> Result<u32> {
        if let [_, second, ..] = self.tops[..] {
            let tops = words::list(self.tops.iter().map(|&top| self.draft.name(top)));
            let text = format!("pages of several sites have links; pass {HOME} with one of {tops}");
            return Err(self.lines.error(second, text));
        }
        let top = USUAL_HOMES.iter().find_map(|name| self.find(name));
        top.ok_or_else(|| home::missing(&self.draft, "there is no page / or index.html to be home"))
    }

    /// Where a row is a page, says which addresses on the host of `home` have none.
    pub fn note_uncrawled(&mut self, home: u32) {
        let mut uncrawled = (0..self.spellings.len()).filter(|&address| {
            self.draft.status(address) == UrlStatus::Mentioned
                && self.spellings.host_of(address) == self.spellings.host_of(home)
        });
        if let Some(first) = uncrawled.next() {
            let pages = count(1 + uncrawled.count(), "linked page");
            let first = quote(self.draft.name(first));
            let text = format!("{pages} without a row, and so without links, such as {first}");
            self.draft.facts.push(("Not crawled", text));
        }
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
                "{} but for a last slash, www or the scheme, such as {} with {}",
                count(respelled.len(), "listed page"),
                quote(name),
                quote(self.draft.name(address)),
            );
            self.draft.facts.push(("Matched", text));
        }
    }

    /// Adds a `name` that the table lacks, as a whole address if the table has such.
    fn add(&mut self, name: &str) -> u32 {
        let needs_base = self.spellings.has_whole_addresses() && absolute(name).is_none();
        let whole = if needs_base { self.whole(name) } else { None };
        let name = whole.as_ref().map_or(name, Url::as_str);
        let address = self.draft.add(name, UrlStatus::Mentioned);
        self.classify_new();
        address
    }

    pub fn into_site(
        mut self,
        home: u32,
        is_export: bool,
        settings: &SiteSettings,
        format: &'static str,
    ) -> Result<Site> {
        let ends = self.draft.follow_redirects();
        self.mark_outside(&ends, home, is_export);
        // Free the spellings first: they take as much memory as the names do.
        drop(self.spellings);
        let base = settings.options.base_url.as_ref();
        finish::site(self.draft, &ends, home, base, settings, format)
    }

    /// The site of a crawler's export is the host that `home` is on. That of any other list is all
    /// hosts that have links or listed pages.
    fn mark_outside(&mut self, ends: &[u32], home: u32, is_export: bool) {
        let host_of = |address: u32| self.spellings.host_of(address);
        let mut is_ours = vec![false; self.spellings.host_count()];
        is_ours[NO_HOST] = true;
        is_ours[host_of(ends[home as usize])] = true;
        if host_of(home) == NO_HOST
            && let Some(base) = &self.base
            && let Some(host) = self.spellings.find_host(base)
        {
            is_ours[host] = true;
        }
        if !is_export {
            for &page in self.draft.pages().iter().chain(&self.draft.listed) {
                is_ours[host_of(page)] = true;
            }
        }
        for address in 0..ends.len() as u32 {
            // A redirect from elsewhere may still lead into the site.
            let is_end = ends[address as usize] == address;
            if is_end && !is_ours[host_of(address)] {
                self.draft.set_status(address, UrlStatus::Outside);
            }
        }
    }
}
