//! What a folder's `robots.txt` keeps search engines from.

use super::crawl_rules::CrawlRules;
use super::host::Host;
use super::links::Gathered;
use crate::message::{Error, Result};
use crate::named::Claim;
use crate::options::INDEXABLE;
use crate::read::site::dialect::HTML;
use crate::read::site::draft::UrlStatus;
use std::path::Path;

pub const FILE: &str = "robots.txt";

/// Marks the pages that are disallowed, and drops their links and the redirects that are.
pub fn apply(root: &Path, host: &Host<'_>, gathered: &mut Gathered, home: u32) -> Result<()> {
    // Search engines look for it only at the top of a host.
    if host.base.path() != "/" || !root.join(FILE).is_file() {
        return Ok(());
    }
    let bytes = std::fs::read(root.join(FILE))
        .map_err(|error| Error::new(format!("{FILE} cannot be read: {error}")))?;
    let rules = CrawlRules::of(&String::from_utf8_lossy(&bytes));
    let draft = &mut gathered.draft;
    let mut is_disallowed = Vec::new();
    for name in draft.names.strings().iter() {
        let address = host.address_of(HTML.folder_of(name).unwrap_or(name));
        is_disallowed.push(!rules.allow(address.as_str()));
    }
    if is_disallowed[home as usize] {
        return Err(INDEXABLE.unused(format!("{FILE} disallows home, as on a staging build")));
    }
    for address in (0..is_disallowed.len() as u32).filter(|&at| is_disallowed[at as usize]) {
        match draft.status(address) {
            UrlStatus::Page => {
                let name = draft.name(address).to_owned();
                draft.claims.add(&name, Claim::Disallowed);
            }
            UrlStatus::Failed => {}
            _ => draft.set_status(address, UrlStatus::Nothing),
        }
    }
    for links in [&mut draft.links, &mut gathered.frames] {
        links.retain(|&(page, _)| !is_disallowed[page as usize]);
    }
    Ok(())
}
