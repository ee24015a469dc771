//! Pages that a host serves under another address. A browser resolves their links against that.

use super::host::Host;
use super::links::Gathered;
use super::page::{PageReader, ParsedFile};
use super::redirects::Router;
use super::rules::Rules;
use crate::graph::flags;
use crate::message::Result;
use crate::read::site::SiteSettings;
use crate::read::site::draft::{Draft, UrlStatus};

/// A page is read under at most so many addresses, since its links may keep making new ones.
const MOST_ADDRESSES: u8 = 8;

/// Applies the `rules` to all addresses, those that rewritten pages link to included.
pub fn route_all(
    rules: &Rules,
    host: &Host<'_>,
    settings: &SiteSettings,
    gathered: &mut Gathered,
    start: Option<u32>,
) -> Result<()> {
    if rules.is_empty() {
        return Ok(());
    }
    let own_links = gathered.draft.links.len();
    let mut readings = vec![0u8; host.files.pages.len()];
    let mut reader = PageReader::new(host, settings);
    let mut router = Router::new(rules, host, gathered, start);
    loop {
        let addresses = router.route_new()?;
        if addresses.is_empty() {
            break;
        }
        for address in addresses {
            let draft = &router.gathered.draft;
            if let UrlStatus::Same(page) = draft.status(address)
                && draft.status(page) == UrlStatus::Page
                && readings[page as usize] < MOST_ADDRESSES
                && host.notes.is_none()
                && let ParsedFile::Page(content) =
                    reader.read_at(page, host.address_of(draft.name(address)))?
            {
                readings[page as usize] += 1;
                router.gathered.add_links(page, content.links);
            }
        }
    }
    router.finish();
    let is_rewritten = |page: u32| readings[page as usize] > 0;
    drop_unseen_links(&mut gathered.draft, own_links, is_rewritten, start);
    Ok(())
}

/// The first so many `own_links` are those that pages have under their own addresses. Drops those
/// of a page that `is_rewritten`, unless visitors come to its own address too.
fn drop_unseen_links(
    draft: &mut Draft,
    own_links: usize,
    is_rewritten: impl Fn(u32) -> bool,
    start: Option<u32>,
) {
    let later = draft.links.split_off(own_links);
    let seen = draft.links.iter().filter(|&&(page, _)| !is_rewritten(page));
    let mut asked = Vec::from_iter(seen.chain(&later).map(|&(_, target)| target));
    asked.extend(start);
    for &status in &draft.statuses {
        if let UrlStatus::Redirect(next) = status {
            asked.push(next);
        }
    }
    let is_asked = flags(draft.statuses.len(), &asked);
    draft
        .links
        .retain(|&(page, _)| !is_rewritten(page) || is_asked[page as usize]);
    draft.links.extend(later);
}
