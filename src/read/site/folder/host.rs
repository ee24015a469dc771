//! A static host that serves the folder: where each link leads.

use super::files::{Files, Served};
use crate::read::site::addresses::{self, NOWHERE, absolute, composed, decoded, within};
use url::Url;

/// How many listed pages are enough to tell where a site is served.
const SAMPLE: usize = 1000;

/// Where a link leads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    /// The entry of `Files::pages`.
    Page(u32),
    /// A path within the site at which there is no file.
    Missing(String),
    /// An address outside the site whose path is that of a page in it.
    Lookalike(String),
    Other,
}

pub struct Host<'a> {
    pub files: &'a Files,
    /// The address of the top of the folder.
    base: Url,
}

impl<'a> Host<'a> {
    pub fn new(files: &'a Files, base: Option<Url>) -> Self {
        let base = base.unwrap_or_else(|| Url::parse(NOWHERE).expect("it is valid"));
        Self { files, base }
    }

    /// The address at which the file with this `path` is served.
    pub fn address_of(&self, path: &str) -> Url {
        let mut url = self.base.clone();
        url.path_segments_mut()
            .expect("it is a web address")
            .pop_if_empty()
            .extend(path.split('/'));
        url
    }

    /// Where a `link` leads `from` a page.
    pub fn resolve(&self, from: &Url, link: &str) -> Target {
        let Ok(url) = from.join(link) else {
            return Target::Other;
        };
        match within(&url, &self.base) {
            Some(path) => self.target_at(decoded(path)),
            None if self.is_lookalike(&url) => Target::Lookalike(url.into()),
            None => Target::Other,
        }
    }

    pub fn resolve_from_top(&self, link: &str) -> Target {
        self.resolve(&self.base, link)
    }

    /// The page that a user's `name` means: a path as it is on disk, or a link from the top of the
    /// folder.
    pub fn find(&self, name: &str) -> Option<u32> {
        if let Some(Served::Page(page)) = self.files.serve(&composed(name)) {
            return Some(page);
        }
        match self.resolve_from_top(name) {
            Target::Page(page) => Some(page),
            _ => None,
        }
    }

    /// Whether the `path` would lead to a page if the site were served one folder down.
    pub fn ends_as_page(&self, path: &str) -> bool {
        path.split_once('/')
            .is_some_and(|(_, rest)| self.is_inner_page(rest))
    }

    fn target_at(&self, path: String) -> Target {
        match self.files.serve(&path) {
            Some(Served::Page(page)) => Target::Page(page),
            Some(Served::Asset) => Target::Other,
            None => Target::Missing(path),
        }
    }

    /// Whether the `url` would lead to a page if the site were served by that other host.
    fn is_lookalike(&self, url: &Url) -> bool {
        if !url.has_host() || addresses::host(url) == addresses::host(&self.base) {
            return false;
        }
        let path = decoded(url.path().trim_start_matches('/'));
        self.is_inner_page(&path) || self.ends_as_page(&path)
    }

    /// Whether a page is served at this `path`, other than the top one, which every site has.
    fn is_inner_page(&self, path: &str) -> bool {
        !matches!(path, "" | "index.html")
            && matches!(self.files.serve(path), Some(Served::Page(_)))
    }
}

/// The address under which the most of the `listed` pages are files, if they are whole addresses.
pub fn likeliest_base(files: &Files, listed: &[String]) -> Option<Url> {
    let urls: Vec<Url> = listed
        .iter()
        .filter_map(|page| absolute(page))
        .take(SAMPLE)
        .collect();
    let is_served = |url: &Url, base: &Url| {
        within(url, base).is_some_and(|path| files.serve(&decoded(path)).is_some())
    };
    // The base is one of the folders that the first page is in. A tie goes to the highest.
    let deepest = urls.first()?.join("./").ok();
    std::iter::successors(deepest, folder_above)
        .max_by_key(|base| urls.iter().filter(|url| is_served(url, base)).count())
}

fn folder_above(folder: &Url) -> Option<Url> {
    let above = folder.join("../").ok()?;
    (above != *folder).then_some(above)
}
