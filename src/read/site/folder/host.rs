//! A static host that serves the folder: where each link leads.

use super::files::{Files, Served};
use super::notes::NoteResolver;
use super::target::Target;
use crate::read::site::addresses::{
    NOWHERE, absolute, composed, decoded, host_without_www, shown, within,
};
use crate::read::site::dialect::short_path;
use std::path::Path;
use url::Url;

pub struct Host<'a> {
    pub files: &'a Files,
    /// The address of the top of the folder.
    pub base: Url,
    /// The addresses that the folder would be a mirror of, by its own name and those above it.
    namesakes: Vec<Url>,
    /// Set if the pages are Markdown.
    pub notes: Option<NoteResolver<'a>>,
}

impl<'a> Host<'a> {
    pub fn new(root: &Path, files: &'a Files, base: Option<Url>) -> Self {
        let base = base.unwrap_or_else(|| Url::parse(NOWHERE).expect("it is valid"));
        let notes = files.are_notes().then(|| NoteResolver::new(root, files));
        Self {
            files,
            base,
            namesakes: namesakes(root),
            notes,
        }
    }

    /// The address at which the file with this `path` is served.
    pub fn address_of(&self, path: &str) -> Url {
        let mut url = self.base.clone();
        let (path, query) = path.split_once('?').unwrap_or((path, ""));
        if !query.is_empty() {
            // A mirror's file is served at the address that it was fetched from.
            url.set_query(Some(query.strip_suffix(".html").unwrap_or(query)));
        }
        url.path_segments_mut()
            .expect("it is a web address")
            .pop_if_empty()
            .extend(path.trim_start_matches('/').split('/'));
        url
    }

    /// Where a `link` leads `from` a page.
    pub fn resolve(&self, from: &Url, link: &str) -> Target {
        let Ok(url) = from.join(link) else {
            return Target::Other;
        };
        let mut tops = [&self.base].into_iter().chain(&self.namesakes);
        if let Some(path) = tops.find_map(|top| within(&url, top)) {
            let path = decoded(path);
            let mirrored = url
                .query()
                .and_then(|query| self.files.serve_query(&path, || decoded(query)));
            return Target::of(mirrored.or_else(|| self.files.serve(&path)), path);
        }
        match self.lookalike(&url) {
            Some(page) => Target::Lookalike(shown(&url).into(), page),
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

    /// The page that the `url` would lead to if the site were served there.
    fn lookalike(&self, url: &Url) -> Option<u32> {
        if !url.has_host() {
            return None;
        }
        let path = decoded(url.path().trim_start_matches('/'));
        let page = self.inner_page(&path);
        // On the site's own host, another first folder is usually another version or language, and
        // no lookalike.
        if host_without_www(url) == host_without_www(&self.base) {
            return page;
        }
        page.or_else(|| self.inner_page(path.split_once('/')?.1))
    }

    /// The page at this `path`, unless it is the top one, which every site has.
    fn inner_page(&self, path: &str) -> Option<u32> {
        match self.files.serve(path)? {
            Served::Page(page) if !short_path(path).is_empty() => Some(page),
            _ => None,
        }
    }
}

/// wget saves `https://example.org/docs/` as the folder `example.org/docs`.
fn namesakes(root: &Path) -> Vec<Url> {
    let real = root.canonicalize().unwrap_or_default();
    let mut below = String::new();
    let mut addresses = Vec::new();
    for name in real.iter().rev().map(|name| name.to_string_lossy()) {
        below = format!("{name}/{below}");
        if name.contains(['.', ':']) {
            addresses.extend(absolute(&format!("http://{below}")));
        }
    }
    addresses
}
