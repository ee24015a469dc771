//! Links that a folder may have though they were not counted: those that a server's code would
//! write, and those to an address that may be the site's own.

use super::base::Base;
use super::files::Files;
use super::links::{Gathered, Lookalike};
use crate::check::reach::depths;
use crate::graph::NONE;
use crate::message::{Error, Result, Warning};
use crate::named::Site;
use crate::named::words::{agree, count, is_whole_address, quote};
use crate::options::{BASE_URL, INPUT_FORMAT, InputFormat};
use crate::problem::reach::Options;
use crate::read::site::addresses::{HOW_TO_CRAWL, absolute_or_rooted, has_real_host, host};
use crate::read::site::draft::Draft;

/// With so many links within the site for each lookalike, the lookalikes are taken to lead out.
const OWN_LINKS_A_STRAY: usize = 100;

/// Refuses a server's code that visitors come to. `ends` is from `Draft::follow_redirects`.
pub fn require_no_code(gathered: &Gathered, files: &Files, ends: &[u32], home: u32) -> Result<()> {
    let targets = gathered.draft.links.iter().chain(&gathered.frames);
    let visited = [home].into_iter().chain(targets.map(|&(_, target)| target));
    let mut visited = visited.map(|address| ends[address as usize]);
    let page = visited.find(|page| files.with_code.binary_search(page).is_ok());
    let path = page.map(|page| gathered.draft.name(page));
    match path.or(gathered.linked_program.as_deref()) {
        None => Ok(()),
        Some(path) => Err(Error::new(format!(
            "{} holds a server's code, which may write links; pass {} to read the files as they \
             are, or {HOW_TO_CRAWL}",
            quote(path),
            INPUT_FORMAT.to(InputFormat::Html)
        ))),
    }
}

/// Refuses `lookalikes` that would bring a page nearer, unless the `base` or their rarity shows
/// that they lead elsewhere. Their ends are pages of the `site`.
pub fn weigh_lookalikes(
    site: &mut Site,
    mut lookalikes: Vec<Lookalike>,
    base: Option<&Base>,
) -> Result<()> {
    if lookalikes.is_empty() || base.is_some_and(|base| base.evidence.is_none()) {
        return Ok(());
    }
    let are_rare = lookalikes.len() * OWN_LINKS_A_STRAY < site.link_count();
    let depth = depths(&site.links, &Options::new().home(site.home), &[]);
    lookalikes.retain(|link| {
        let [from, to] = [link.source, link.page].map(|page| depth[page as usize]);
        let is_nearer = to == NONE || from.saturating_add(1) < to;
        // On the site's own host, it has most likely lost the path at which the site is served.
        let is_own_host = base
            .zip(absolute_or_rooted(&link.link))
            .is_some_and(|(base, url)| host(&url) == host(&base.url));
        (is_nearer || is_own_host) && link.source != link.page && site.unlisted(link.page).is_none()
    });
    let Some(first) = lookalikes.first() else {
        return Ok(());
    };
    let is_settled = base.is_some_and(|base| {
        let is_outside =
            |link: &Lookalike| has_real_host(&base.url) || !is_whole_address(&link.link);
        // If home then leads nowhere, the links speak against the evidence.
        let is_contradicted = site.links.targets(site.home).is_empty();
        lookalikes.iter().all(is_outside) && !is_contradicted
    });
    let links = lookalikes.len();
    let text = format!(
        "{} {} out of the folder, though it has such a page, as from {} to {}",
        count(links, "link"),
        agree(links, "leads", "lead"),
        quote(&site.names.raw(first.source)),
        quote(&first.link)
    );
    if !is_settled && !are_rare {
        return Err(Error::new(format!(
            "{text}; say with {BASE_URL} where the site is served, or pass {} if that is another \
             site",
            BASE_URL.to(site.base.as_deref().unwrap_or("/"))
        )));
    }
    site.warnings.push(Warning::new(text));
    Ok(())
}

/// The `lookalikes` with the numbers of `pages` for their ends. One that a redirect has stands for
/// the first link that ends there.
pub fn between_pages(
    lookalikes: Vec<Lookalike>,
    draft: &Draft,
    ends: &[u32],
    pages: &[u32],
) -> Vec<Lookalike> {
    if lookalikes.is_empty() {
        return lookalikes;
    }
    let mut linked_from = vec![None; ends.len()];
    for &(source, target) in &draft.links {
        linked_from[ends[target as usize] as usize].get_or_insert(source);
    }
    let number = |address: u32| Some(pages.binary_search(&address).ok()? as u32);
    let renumbered = |link: Lookalike| {
        Some(Lookalike {
            source: number(link.source).or_else(|| number(linked_from[link.source as usize]?))?,
            page: number(ends[link.page as usize])?,
            ..link
        })
    };
    lookalikes.into_iter().filter_map(renumbered).collect()
}
