//! What an address says of where a folder is served, if it is meant for one of the folder's files.

use super::files::{Files, Served};
use crate::read::site::addresses::{absolute_or_rooted, decoded};
use url::Url;

/// Each address at which the folder would serve something for the `url`, and what. The highest
/// comes first.
pub fn bases<'a>(files: &'a Files, url: &'a Url) -> impl Iterator<Item = (Url, Served)> {
    let path = url.path();
    let mut ends: Vec<usize> = path.match_indices('/').map(|(slash, _)| slash).collect();
    // The top may be written without its last slash.
    if !path.ends_with('/') && !path.ends_with(".html") && !path.ends_with(".htm") {
        ends.push(path.len());
    }
    ends.into_iter().filter_map(move |end| {
        let served = files.serve(&decoded(path.get(end + 1..).unwrap_or_default()))?;
        let mut base = url.clone();
        base.set_path(&format!("{}/", &path[..end]));
        base.set_query(None);
        base.set_fragment(None);
        Some((base, served))
    })
}

/// Where the site is served if the `canonical` address is that of this `page` itself. It may be a
/// `file:` address, as in the manuals that a system installs.
pub fn claimed_base(files: &Files, page: u32, canonical: &str) -> Option<Url> {
    let url = absolute_or_rooted(canonical).or_else(|| Url::parse(canonical).ok())?;
    // The longest end of the path that is served says which page is meant.
    let (base, served) = bases(files, &url).next()?;
    (served == Served::Page(page)).then_some(base)
}
