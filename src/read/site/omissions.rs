//! Tells the user which links and listed pages of a draft the site leaves out.

use super::draft::{Draft, UrlStatus};
use crate::graph::NONE;
use crate::message::{Error, Result};
use crate::named::words::{agree, count, grouped, quote};

/// Adds facts and warnings to the `draft`. `ends` is from [`Draft::follow_redirects`].
pub fn note(draft: &mut Draft, ends: &[u32]) -> Result<()> {
    if let Some(links) = links_ending_in(draft, ends, UrlStatus::Redirect(NONE)) {
        return Err(Error::new(format!(
            "the input does not say where some redirects lead, for {links}; export the redirects \
             too, or delete those rows if they lead off the site"
        )));
    }
    let facts = [
        ("Redirects", redirects(draft)),
        ("Outside", links_ending_in(draft, ends, UrlStatus::Outside)),
    ];
    for (topic, text) in facts {
        if let Some(text) = text {
            draft.facts.push((topic, text));
        }
    }
    if let Some(warning) = lost_listed_pages(draft, ends) {
        draft.warn(warning);
    }
    Ok(())
}

fn redirects(draft: &Draft) -> Option<String> {
    let is_redirect = |status: &&UrlStatus| matches!(status, UrlStatus::Redirect(_));
    let redirects = draft.statuses.iter().filter(is_redirect).count();
    (redirects > 0).then(|| format!("{}, at no click", grouped(redirects)))
}

/// Counts the links that end at an address with this `status`, with an example.
fn links_ending_in(draft: &Draft, ends: &[u32], status: UrlStatus) -> Option<String> {
    // There are far fewer addresses than links to look through.
    if !draft.statuses.contains(&status) {
        return None;
    }
    let mut lost = draft
        .links
        .iter()
        .filter(|&&(_, target)| draft.status(ends[target as usize]) == status);
    let &(source, target) = lost.next()?;
    let links = count(1 + lost.count(), "link");
    let source = quote(draft.name(source));
    let target = quote(draft.name(target));
    Some(format!("{links}, such as from {source} to {target}"))
}

fn lost_listed_pages(draft: &Draft, ends: &[u32]) -> Option<String> {
    let mut lost = draft
        .listed
        .iter()
        .filter(|&&address| draft.status(ends[address as usize]) != UrlStatus::Page);
    let first = quote(draft.name(*lost.next()?));
    let number = 1 + lost.count();
    let pages = count(number, "listed page");
    let are = agree(number, "is", "are");
    Some(format!(
        "{pages} {are} left out, as missing or outside the site, such as {first}"
    ))
}
