//! From a draft to a site: which addresses are pages, and the links between those.

use super::addresses::shown;
use super::draft::{Draft, UrlStatus};
use super::{SiteSettings, home, omissions};
use crate::graph::{Links, NONE, nodes_where};
use crate::message::Result;
use crate::named::words::quote;
use crate::named::{BrokenLink, Names, Site};
use crate::options::{BASE_URL, HOME};
use std::sync::Arc;
use url::Url;

/// The site whose visitors `start` at this address. `ends` is from [`Draft::follow_redirects`].
pub fn site(
    mut draft: Draft,
    ends: &[u32],
    start: u32,
    base: Option<&Url>,
    settings: &SiteSettings,
    format: &'static str,
) -> Result<Site> {
    let end = ends[start as usize];
    if !matches!(draft.status(end), UrlStatus::Page | UrlStatus::Mentioned) {
        let name = quote(draft.name(start));
        let cause = format!("home, {name}, fails or redirects to no page");
        return Err(home::missing(&draft, &cause));
    }
    promote_mentioned(&mut draft, ends, start);
    omissions::note(&mut draft, ends)?;

    let pages = draft.pages();
    let numbering = PageNumbers::new(&pages, ends);
    let broken = broken_links(&draft, ends, &numbering);
    numbering.renumber(&mut draft.links);
    let links = Links::from_pairs(pages.len(), &draft.links)?;
    let home = numbering.leads_to[start as usize];
    if pages.len() > 1 && links.targets(home).is_empty() {
        draft.warn(format!(
            "home links to no other page; if that is wrong, see {HOME} and {BASE_URL}"
        ));
    }
    let aliases = numbering.aliases().into_iter();
    let aliases = aliases
        .map(|alias| (draft.name(alias).into(), numbering.leads_to[alias as usize]))
        .collect();
    let names = Names::new(draft.names.into_strings(), pages).of_pages(aliases);
    let mut site = Site {
        home,
        base: base.map(|base| shown(base).into()),
        is_indexable: settings.options.indexable,
        broken: draft.shows_failures.then_some(broken),
        facts: draft.facts,
        warnings: draft.warnings,
        ..Site::new(links, names, format)
    };
    draft.claims.mark(&mut site);
    settings.options.pages.claims.mark(&mut site);
    Ok(site)
}

/// Each page that links to an address that fails, with that address.
fn broken_links(draft: &Draft, ends: &[u32], numbering: &PageNumbers) -> Vec<BrokenLink> {
    if !draft.statuses.contains(&UrlStatus::Failed) {
        return Vec::new();
    }
    let mut broken = Vec::new();
    for &(source, target) in &draft.links {
        let page = numbering.page_of[source as usize];
        if page != NONE && draft.status(ends[target as usize]) == UrlStatus::Failed {
            broken.push((target, page));
        }
    }
    broken.sort_unstable();
    broken.dedup();
    let mut named = Vec::with_capacity(broken.len());
    for links in broken.chunk_by(|one, other| one.0 == other.0) {
        let address: Arc<str> = draft.name(links[0].0).into();
        for &(_, page) in links {
            let address = address.clone();
            named.push(BrokenLink { page, address });
        }
    }
    named
}

/// Makes a page of each address that was only mentioned, if a link, the list or home leads to it.
fn promote_mentioned(draft: &mut Draft, ends: &[u32], home: u32) {
    let mut is_wanted = draft.target_flags();
    for &address in draft.listed.iter().chain([&home]) {
        is_wanted[address as usize] = true;
    }
    for address in nodes_where(ends.len(), |address| is_wanted[address]) {
        let end = ends[address as usize];
        if draft.status(end) == UrlStatus::Mentioned {
            draft.set_status(end, UrlStatus::Page);
        }
    }
}

/// The pages of the site by address, with `NONE` where there is none.
struct PageNumbers {
    /// The page that the address is.
    page_of: Vec<u32>,
    /// The page that a visitor to the address ends up on.
    leads_to: Vec<u32>,
}

impl PageNumbers {
    fn new(pages: &[u32], ends: &[u32]) -> Self {
        let mut page_of = vec![NONE; ends.len()];
        for (page, &address) in pages.iter().enumerate() {
            page_of[address as usize] = page as u32;
        }
        let leads_to = ends.iter().map(|&end| page_of[end as usize]).collect();
        Self { page_of, leads_to }
    }

    /// Turns `links` between addresses into those between pages. Nobody stays on a redirect, so its
    /// own links are dropped.
    fn renumber(&self, links: &mut Vec<(u32, u32)>) {
        links.retain_mut(|(source, target)| {
            *source = self.page_of[*source as usize];
            *target = self.leads_to[*target as usize];
            *source != NONE && *target != NONE
        });
    }

    /// The addresses that are no page but lead to one, and so may name it.
    fn aliases(&self) -> Vec<u32> {
        nodes_where(self.page_of.len(), |address| {
            self.page_of[address] == NONE && self.leads_to[address] != NONE
        })
    }
}
