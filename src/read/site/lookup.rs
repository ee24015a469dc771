//! Which page of a site another program's name for it means.

use super::addresses::{absolute, decoded, near_spellings, within, without_fragment};
use crate::named::Site;
use url::Position;

/// The page with this `name`, or at this address or path, whichever way the site names its own.
pub fn find_page(site: &Site, name: &str) -> Option<u32> {
    let find = |name: &str| site.names.try_find_cell(name).ok().flatten();
    if let Some(page) = find(name) {
        return Some(page);
    }
    let name = without_fragment(name);
    let mut spellings = vec![name.to_owned()];
    spellings.extend(near_spellings(name));
    match absolute(&site.names.raw(site.home)) {
        Some(home) if absolute(name).is_none() => {
            let whole = home.join(name).ok()?;
            spellings.push(whole.as_str().into());
            spellings.extend(near_spellings(whole.as_str()));
        }
        Some(_) => {
            let encoded = absolute(name).map(String::from);
            spellings.extend(encoded.into_iter().chain([decoded(name)]));
        }
        None => {
            let path = spellings.iter().find_map(|name| path_within(site, name))?;
            spellings = files_for(&decoded(&path));
        }
    }
    spellings
        .iter()
        .filter(|name| !name.is_empty())
        .find_map(|name| find(name))
}

/// The part of an address or a path that is below the top of the site.
fn path_within(site: &Site, name: &str) -> Option<String> {
    let base = site.base.as_deref().and_then(absolute);
    match (absolute(name), base) {
        (Some(url), Some(base)) => within(&url, &base).map(String::from),
        (Some(url), None) => Some(url[Position::BeforePath..Position::AfterQuery][1..].into()),
        (None, base) => {
            let below = base.and_then(|base| name.strip_prefix(base.path()));
            Some(below.unwrap_or(name.trim_start_matches('/')).into())
        }
    }
}

/// The names that a folder or a table of paths may have for a `path`.
fn files_for(path: &str) -> Vec<String> {
    let (file, _query) = path.split_once('?').unwrap_or((path, ""));
    let bare = file.trim_end_matches('/');
    let folder = if bare.is_empty() {
        String::new()
    } else {
        format!("{bare}/")
    };
    vec![
        path.into(),
        format!("/{path}"),
        format!("{folder}index.html"),
        format!("{bare}.html"),
        bare.into(),
        format!("/{folder}"),
        format!("/{bare}"),
    ]
}
