//! What a page's canonical address says of where its site is served.

use super::files::{Files, Served};
use crate::read::site::addresses::{absolute, decoded};
use url::Url;

/// Where the site is served if the `canonical` address is that of this `page` itself.
pub fn claimed_base(files: &Files, page: u32, canonical: &str) -> Option<Url> {
    let mut url = absolute(canonical.trim())?;
    url.set_query(None);
    url.set_fragment(None);
    let mut path = url.path().to_owned();
    // The top may be written without its last slash.
    if !path.ends_with('/') && !path.ends_with(".html") && !path.ends_with(".htm") {
        path.push('/');
    }
    // The longest end of the path that is served says which page is meant.
    let (start, served) = path.match_indices('/').find_map(|(slash, _)| {
        let end = url.path().get(slash + 1..).unwrap_or_default();
        let end = decoded(end);
        let served = files
            .serve(&end)
            .or_else(|| files.serve(end.trim_end_matches('/')))?;
        Some((&path[..=slash], served))
    })?;
    url.set_path(start);
    (served == Served::Page(page)).then_some(url)
}
