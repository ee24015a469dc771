//! The names in a table of links, where they are web addresses: one page may have several, and some are not ours.

use super::addresses::{self, absolute, host};
use super::draft::{Draft, Fate};
use crate::named::Site;
use crate::read::Result;
use crate::read::table::vocabulary::is_null;
use std::collections::HashMap;
use url::Url;

pub struct Crawl {
    draft: Draft,
    /// The first spelling of each whole address, by its key.
    spellings: HashMap<String, u32>,
    /// By address: its host, or nothing if it is not a whole address.
    hosts: Vec<Box<str>>,
    /// What names that are not whole addresses are relative to.
    base: Option<Url>,
}

impl Crawl {
    /// Without a `base`, the site is taken to be the one that has the most pages with links.
    pub fn new(draft: Draft, base: Option<&Url>) -> Self {
        let mut crawl = Self {
            draft,
            spellings: HashMap::new(),
            hosts: Vec::new(),
            base: base.cloned(),
        };
        let mut origins = HashMap::new();
        for address in 0..crawl.draft.fates.len() as u32 {
            let is_source = crawl.draft.fates[address as usize] == Fate::Page;
            if let Some(url) = crawl.classify(address).filter(|_| is_source) {
                origins
                    .entry(url[..url::Position::BeforePath].to_owned())
                    .or_insert((0, std::cmp::Reverse(address)))
                    .0 += 1;
            }
        }
        let commonest = origins.into_iter().max_by_key(|(_, rank)| *rank);
        crawl.base = crawl.base.or_else(|| absolute(&commonest?.0));
        let fates = &crawl.draft.fates;
        for (source, _) in &mut crawl.draft.links {
            if let Fate::Same(first) = fates[*source as usize] {
                *source = first;
            }
        }
        crawl
    }

    /// Notes the host of the newest address, and whether it is only a new spelling or no address at all.
    fn classify(&mut self, address: u32) -> Option<Url> {
        let (name, at) = (self.draft.name(address), address as usize);
        let (url, fate) = (absolute(name), self.draft.fates[at]);
        let is_unclickable = ["mailto:", "tel:", "javascript:"]
            .iter()
            .any(|scheme| name.starts_with(scheme));
        if name.is_empty() || fate == Fate::Mentioned && (is_null(name) || is_unclickable) {
            self.draft.fates[at] = Fate::Nothing;
        }
        self.hosts.push(url.as_ref().map_or("", host).into());
        let first = *self
            .spellings
            .entry(addresses::key(url.as_ref()?))
            .or_insert(address);
        // An address that redirects to another spelling of itself is that page.
        let is_open = |fate: Fate| fate == Fate::Mentioned || fate == Fate::Redirect(address);
        if first != address {
            self.draft.fates[at] = Fate::Same(first);
            if is_open(self.draft.fates[first as usize]) && fate != Fate::Redirect(first) {
                self.draft.fates[first as usize] = fate;
            }
        }
        url
    }

    /// The address that a user's `name` means: as it stands, or as a whole address where the table has paths, or
    /// the other way round.
    fn find(&self, name: &str) -> Option<u32> {
        let exact = |name: &str| self.draft.names.find(name).filter(|_| !name.is_empty());
        exact(name).or_else(|| {
            let url = self.whole(name)?;
            let by_path = || {
                let rest = &url[url::Position::AfterPath..url::Position::AfterQuery];
                let below = self
                    .base
                    .as_ref()
                    .map_or(Some(&url.path()[1..]), |base| addresses::within(&url, base))?;
                let index = if below.is_empty() || below.ends_with('/') {
                    "index.html"
                } else {
                    ""
                };
                let forms = [
                    url.path().into(),
                    format!("/{below}"),
                    below.into(),
                    format!("{below}{index}"),
                ];
                forms
                    .iter()
                    .map(|form| format!("{form}{rest}"))
                    .find_map(|form| exact(&form).or_else(|| exact(&addresses::decoded(&form))))
            };
            self.spellings
                .get(&addresses::key(&url))
                .copied()
                .or_else(by_path)
        })
    }

    fn whole(&self, name: &str) -> Option<Url> {
        absolute(name).or_else(|| self.base.as_ref()?.join(name).ok())
    }

    pub fn home(&self, name: Option<&str>) -> Result<u32> {
        match name {
            Some(name) => {
                let forms = [
                    name,
                    &format!("{name}/"),
                    name.trim_end_matches('/'),
                    &format!("https://{name}"),
                ];
                forms
                    .into_iter()
                    .filter(|form| !form.is_empty())
                    .find_map(|form| self.find(form))
                    .ok_or_else(|| self.draft.unknown_home(name))
            }
            None => ["./", "/", "index.html", "/index.html"]
                .into_iter()
                .find_map(|name| self.find(name))
                .ok_or_else(|| {
                    self.draft
                        .no_home("there is no page / or index.html to be home")
                }),
        }
    }

    /// Adds a page that must be reached.
    pub fn list(&mut self, name: &str) {
        let address = self.find(name).unwrap_or_else(|| {
            let whole = self
                .whole(name)
                .filter(|_| absolute(name).is_none() && !self.spellings.is_empty());
            let address = self
                .draft
                .add(whole.as_ref().map_or(name, Url::as_str), Fate::Mentioned);
            if address as usize == self.hosts.len() {
                self.classify(address);
            }
            address
        });
        self.draft.listed.push(address);
    }

    /// A crawler's export is of the host that `home` is on. Any other list is of all hosts that have links.
    pub fn into_site(mut self, home: u32, is_export: bool, format: &'static str) -> Result<Site> {
        let ends = self.draft.follow_redirects();
        let mut ours =
            std::collections::HashSet::from(["", &self.hosts[ends[home as usize] as usize]]);
        if !is_export {
            let sources = (0..ends.len() as u32)
                .filter(|&address| self.draft.fates[address as usize] == Fate::Page);
            ours.extend(
                sources
                    .chain(self.draft.listed.iter().copied())
                    .map(|address| &*self.hosts[address as usize]),
            );
        }
        for (address, host) in self.hosts.iter().enumerate() {
            if ends[address] as usize == address && !ours.contains(&**host) {
                self.draft.fates[address] = Fate::Outside;
            }
        }
        self.draft.into_site(&ends, home, format)
    }
}
