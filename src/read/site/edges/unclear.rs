//! Names in a table of links that may mean something else than they say.

use super::crawl::Crawl;
use crate::message::Result;
use crate::named::words::{is_address, is_whole_address, quote};
use crate::options::BASE_URL;
use crate::read::site::addresses::absolute;
use crate::read::site::draft::{Draft, UrlStatus};

/// Refuses the first name that has two readings.
pub fn refuse(crawl: &Crawl, home: u32, has_base_url: bool) -> Result<()> {
    let draft = &crawl.draft;
    let is_linked = linked(draft, home);
    let mut names = draft.names.strings().iter().zip(&is_linked);
    // Where links lead to such names, they are pages.
    let has_hash_names = names.any(|(name, &is_linked)| is_linked && name.starts_with('#'));
    for address in 0..draft.statuses.len() as u32 {
        let ambiguity = joined(draft, address)
            .or_else(|| commented(draft, &is_linked, address).filter(|_| !has_hash_names))
            .or_else(|| own_address(draft, &is_linked, address).filter(|_| !has_base_url));
        if let Some(text) = ambiguity {
            return Err(crawl.lines.error(address, text));
        }
    }
    Ok(())
}

/// By address: whether it is `home`, or something leads to it.
fn linked(draft: &Draft, home: u32) -> Vec<bool> {
    let mut is_linked = draft.target_flags();
    is_linked[home as usize] = true;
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
fn joined(draft: &Draft, address: u32) -> Option<String> {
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
            "{} may be several addresses; give each a row, or put @@ between them",
            quote(name)
        )
    })
}

/// An orphan such as `#crawled`.
fn commented(draft: &Draft, is_linked: &[bool], address: u32) -> Option<String> {
    let name = orphan(draft, is_linked, address)?;
    name.starts_with('#').then(|| {
        format!(
            "{} may be a page or start a comment; for a comment, put a space after the #",
            quote(name)
        )
    })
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
        "{} may be the page {} or another site's; pass this site's address with {BASE_URL}",
        quote(name),
        quote(path)
    ))
}

/// The name of a page that has links but that nothing leads to.
fn orphan<'a>(draft: &'a Draft, is_linked: &[bool], address: u32) -> Option<&'a str> {
    let is_orphan = !is_linked[address as usize] && draft.status(address) == UrlStatus::Page;
    is_orphan.then(|| draft.name(address))
}
