//! The names in a table of links, where they are web addresses: one page may have several, and some
//! are not ours.

use crate::message::Result;
use crate::named::Site;
use crate::read::site::addresses::{self, absolute, decoded, host};
use crate::read::site::draft::{Draft, Fate};
use crate::read::site::{finish, home};
use crate::read::table::vocabulary::is_null;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use url::{Position, Url};

const UNCLICKABLE_SCHEMES: [&str; 3] = ["mailto:", "tel:", "javascript:"];
const USUAL_HOMES: [&str; 4] = ["./", "/", "index.html", "/index.html"];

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
            base: None,
        };
        let mut origins = Origins::default();
        for address in 0..crawl.draft.fates.len() as u32 {
            let has_links = crawl.draft.fate(address) == Fate::Page;
            let url = crawl.classify(address);
            if has_links && let Some(url) = url {
                origins.count(&url, address);
            }
        }
        crawl.base = base.cloned().or_else(|| origins.commonest());
        crawl.move_links_to_first_spellings();
        crawl
    }

    /// Notes the host of the newest address, and whether it is only a new spelling or no address at
    /// all. Returns it if it is a whole address.
    fn classify(&mut self, address: u32) -> Option<Url> {
        let name = self.draft.name(address);
        let url = absolute(name);
        if is_nothing(name, self.draft.fate(address)) {
            self.draft.set_fate(address, Fate::Nothing);
        }
        self.hosts.push(url.as_ref().map_or("", host).into());
        let url = url?;
        let key = addresses::key(&url);
        let first = *self.spellings.entry(key).or_insert(address);
        if first != address {
            self.merge(address, first);
        }
        Some(url)
    }

    /// Makes a `later` spelling stand for the `first`, which learns what is known of it.
    fn merge(&mut self, later: u32, first: u32) {
        let fate = self.draft.fate(later);
        self.draft.set_fate(later, Fate::Same(first));
        // An address that redirects to another spelling of itself is that page.
        let known = self.draft.fate(first);
        let is_open = known == Fate::Mentioned || known == Fate::Redirect(later);
        if is_open && fate != Fate::Redirect(first) {
            self.draft.set_fate(first, fate);
        }
    }

    fn move_links_to_first_spellings(&mut self) {
        for (source, _) in &mut self.draft.links {
            if let Fate::Same(first) = self.draft.fates[*source as usize] {
                *source = first;
            }
        }
    }

    /// The address that a user's `name` means: as it stands, or as a whole address where the table
    /// has paths, or the other way round.
    fn find(&self, name: &str) -> Option<u32> {
        if let Some(address) = self.find_exactly(name) {
            return Some(address);
        }
        let url = self.whole(name)?;
        match self.spellings.get(&addresses::key(&url)) {
            Some(&address) => Some(address),
            None => self.find_by_path(&url),
        }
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
            let usual = USUAL_HOMES.iter().find_map(|name| self.find(name));
            return usual.ok_or_else(|| {
                home::missing(&self.draft, "there is no page / or index.html to be home")
            });
        };
        // People leave out the scheme, and are loose about the last slash.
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
            .ok_or_else(|| home::unknown(&self.draft, name))
    }

    /// Adds a page that must be reached.
    pub fn list(&mut self, name: &str) {
        let address = self.find(name).unwrap_or_else(|| self.add(name));
        self.draft.listed.push(address);
    }

    /// Adds a `name` that the table lacks, as a whole address if the table has such.
    fn add(&mut self, name: &str) -> u32 {
        let needs_base = !self.spellings.is_empty() && absolute(name).is_none();
        let whole = if needs_base { self.whole(name) } else { None };
        let name = whole.as_ref().map_or(name, Url::as_str);
        let address = self.draft.add(name, Fate::Mentioned);
        let is_new = address as usize == self.hosts.len();
        if is_new {
            self.classify(address);
        }
        address
    }

    /// A crawler's export is of the host that `home` is on. Any other list is of all hosts that
    /// have links or listed pages.
    pub fn into_site(mut self, home: u32, is_export: bool, format: &'static str) -> Result<Site> {
        let ends = self.draft.follow_redirects();
        let host_of = |address: u32| &*self.hosts[address as usize];
        // A name that is no whole address has no host, and is always ours.
        let mut ours = HashSet::from(["", host_of(ends[home as usize])]);
        if !is_export {
            ours.extend(self.draft.pages().into_iter().map(host_of));
            ours.extend(self.draft.listed.iter().copied().map(host_of));
        }
        for address in 0..ends.len() as u32 {
            // A redirect from elsewhere may still lead into the site.
            let is_end = ends[address as usize] == address;
            if is_end && !ours.contains(host_of(address)) {
                self.draft.set_fate(address, Fate::Outside);
            }
        }
        finish::site(self.draft, &ends, home, format)
    }
}

/// Whether a `name` only fills a cell. One that has links of its own is a page, however it is
/// called.
fn is_nothing(name: &str, fate: Fate) -> bool {
    let is_unclickable = UNCLICKABLE_SCHEMES
        .iter()
        .any(|scheme| name.starts_with(scheme));
    name.is_empty() || (fate == Fate::Mentioned && (is_null(name) || is_unclickable))
}

/// How many pages each scheme and host has.
#[derive(Default)]
struct Origins(HashMap<String, Origin>);

struct Origin {
    pages: usize,
    first_address: u32,
}

impl Origins {
    fn count(&mut self, url: &Url, address: u32) {
        let origin = url[..Position::BeforePath].to_owned();
        let unseen = Origin {
            pages: 0,
            first_address: address,
        };
        self.0.entry(origin).or_insert(unseen).pages += 1;
    }

    /// A tie goes by input order, never by the map's.
    fn commonest(&self) -> Option<Url> {
        let (origin, _) = self
            .0
            .iter()
            .max_by_key(|(_, counted)| (counted.pages, Reverse(counted.first_address)))?;
        absolute(origin)
    }
}
