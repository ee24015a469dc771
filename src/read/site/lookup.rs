//! Which page of a site another program's name for it means.

use super::addresses::{
    absolute, absolute_or_rooted, decoded, has_real_host, near_spellings, within, without_fragment,
};
use super::dialect::{HTML, NOTES, short_path};
use super::route::{MOST_HOPS, RouteIndex};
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
    let mut spellings = spellings.iter().filter(|name| !name.is_empty());
    let found = spellings.clone().find_map(|name| find(name));
    // An index file stands for its folder in a crawl too.
    found.or_else(|| spellings.find_map(|name| find(HTML.folder_of(name)?)))
}

/// Finds the pages of a site by the names that they had before the host's rules moved them.
pub struct MovedPages<'a> {
    site: &'a Site,
    moves: RouteIndex,
}

impl<'a> MovedPages<'a> {
    pub fn of(site: &'a Site) -> Self {
        let moves = RouteIndex::of(site.moves.iter());
        Self { site, moves }
    }

    /// As `find_page`, for a `name` that may be an old one.
    pub fn find(&self, name: &str) -> Option<u32> {
        let mut name = name.to_owned();
        for _ in 0..MOST_HOPS {
            if let Some(page) = find_page(self.site, &name) {
                return Some(page);
            }
            let paths = [&name, short_path(&name)];
            let mut moves = self.moves.places_for(&paths).map(|at| &self.site.moves[at]);
            let link = moves.find_map(|route| paths.iter().find_map(|path| route.follow(path)))?;
            name = decoded(without_fragment(link.trim_start_matches('.')));
        }
        None
    }
}

/// The part of an address or a path that is below the top of the site.
fn path_within(site: &Site, name: &str) -> Option<String> {
    let base = absolute_or_rooted(site.base.as_deref().unwrap_or("/"))?;
    let top = base.path().trim_end_matches('/');
    let below = |path: &'_ str| {
        let rest = path
            .strip_prefix(top)
            .filter(|rest| rest.is_empty() || rest.starts_with('/'))?;
        Some(rest.trim_start_matches('/').to_owned())
    };
    match absolute(name) {
        Some(url) if has_real_host(&base) && within(&url, &base).is_none() => None,
        Some(url) => below(&url[Position::BeforePath..Position::AfterQuery]),
        None => below(name).or(Some(name.trim_start_matches('/').into())),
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
    let mut names = vec![path.into(), format!("/{path}")];
    // A mirror keeps the query in the file's name.
    names.extend((file != path).then(|| format!("{path}.html")));
    for dialect in [&HTML, &NOTES] {
        names.extend(
            dialect
                .indexes
                .iter()
                .map(|index| format!("{folder}{index}")),
        );
        names.extend(
            dialect
                .extensions
                .iter()
                .map(|extension| format!("{bare}{extension}")),
        );
    }
    names.extend([bare.into(), format!("/{folder}"), format!("/{bare}")]);
    names
}
