//! Names in a table of links that are read as they stand, but may mean something else.

use super::crawl::Crawl;
use crate::named::words::{is_address, is_whole_address, quote};
use crate::options::BASE_URL;
use crate::read::site::addresses::{absolute, near_spellings};
use crate::read::site::draft::{Draft, UrlStatus};

/// A check of one address, which gives the text of a warning if the address may be misread.
type Check = fn(&Draft, &[bool], u32) -> Option<String>;

/// Warns of the first name that fails each check.
pub fn add(crawl: &mut Crawl, home: u32) {
    let draft = &mut crawl.draft;
    let is_linked = linked(draft, home);
    let checks: [Check; 4] = [joined, commented, respelled, own_address];
    for check in checks {
        for address in 0..draft.statuses.len() as u32 {
            if let Some(text) = check(draft, &is_linked, address) {
                draft.warnings.push(crawl.lines.warning(address, text));
                break;
            }
        }
    }
}

/// By address: whether it is `home`, or something leads to it.
fn linked(draft: &Draft, home: u32) -> Vec<bool> {
    let mut is_linked = vec![false; draft.statuses.len()];
    is_linked[home as usize] = true;
    for &(_, target) in &draft.links {
        is_linked[target as usize] = true;
    }
    for &status in &draft.statuses {
        if let UrlStatus::Same(next) | UrlStatus::Redirect(next) = status
            && let Some(is_linked) = is_linked.get_mut(next as usize)
        {
            *is_linked = true;
        }
    }
    is_linked
}

/// A target such as `/a; /b` or `['/a', '/b']`.
fn joined(draft: &Draft, _: &[bool], address: u32) -> Option<String> {
    if !matches!(
        draft.status(address),
        UrlStatus::Mentioned | UrlStatus::Same(_)
    ) {
        return None;
    }
    let name = draft.name(address);
    // A query may hold an address of its own.
    let page = name.split('?').next()?;
    let parts = page.split([',', ';', '|', ' ', '\n', '\'', '"']);
    let mut later = parts.skip(1);
    let is_joined = later.any(|part| part.len() > 1 && is_address(part));
    is_joined.then(|| {
        format!(
            "{} is read as one address; if it is several, give each a row, or put @@ between them",
            quote(name)
        )
    })
}

/// An orphan such as `#crawled`.
fn commented(draft: &Draft, is_linked: &[bool], address: u32) -> Option<String> {
    let name = orphan(draft, is_linked, address)?;
    name.starts_with('#').then(|| {
        format!(
            "{} is read as a page; if it starts a comment, put a space after the #",
            quote(name)
        )
    })
}

/// An orphan such as `/guide/`, where links lead to `/guide`.
fn respelled(draft: &Draft, is_linked: &[bool], address: u32) -> Option<String> {
    let name = orphan(draft, is_linked, address).filter(|name| is_address(name))?;
    let is_bare_target = |spelling: &&String| {
        let other = draft.names.find(spelling);
        other.is_some_and(|other| {
            is_linked[other as usize] && draft.status(other) == UrlStatus::Mentioned
        })
    };
    let spellings = near_spellings(name);
    let other = spellings.iter().find(is_bare_target)?;
    Some(format!(
        "nothing links to {}, and {} is read as another page; if they are one, spell them alike",
        quote(name),
        quote(other)
    ))
}

/// A target such as `https://example.org/a`, where an orphan is called `/a`.
fn own_address(draft: &Draft, is_linked: &[bool], address: u32) -> Option<String> {
    let name = draft.name(address);
    if draft.status(address) != UrlStatus::Mentioned || !is_whole_address(name) {
        return None;
    }
    let url = absolute(name)?;
    let paths = [url.path(), &url.path()[1..]];
    let mut pages = paths.iter().filter_map(|path| draft.names.find(path));
    let path = pages.find_map(|page| orphan(draft, is_linked, page))?;
    Some(format!(
        "{} is not taken for the page {}; if it is that, pass the site's address with {BASE_URL}",
        quote(name),
        quote(path)
    ))
}

/// The name of a page that has links but that nothing leads to.
fn orphan<'a>(draft: &'a Draft, is_linked: &[bool], address: u32) -> Option<&'a str> {
    let is_orphan = !is_linked[address as usize] && draft.status(address) == UrlStatus::Page;
    is_orphan.then(|| draft.name(address))
}
