//! From a draft to a site: which addresses are pages, and the links between those.

use super::draft::{Draft, Fate};
use super::{home, losses};
use crate::graph::{Links, NONE, flags, nodes_where};
use crate::message::{Result, setting};
use crate::named::words::quote;
use crate::named::{Names, Site};

/// The site whose visitors `start` at this address. `ends` is from [`Draft::follow_redirects`].
pub fn site(mut draft: Draft, ends: &[u32], start: u32, format: &'static str) -> Result<Site> {
    if !matches!(
        draft.fate(ends[start as usize]),
        Fate::Page | Fate::Mentioned
    ) {
        let cause = format!(
            "home, {}, fails or redirects to no page",
            quote(draft.name(start))
        );
        return Err(home::missing(&draft, &cause));
    }
    promote_mentioned(&mut draft, ends, start);
    losses::note(&mut draft, ends);

    let pages = draft.pages();
    let numbering = Numbering::new(&pages, ends);
    numbering.renumber(&mut draft.links);
    let links = Links::from_pairs(pages.len(), &draft.links)?;
    let home = numbering.leads_to[start as usize];
    if pages.len() > 1 && links.targets(home).is_empty() {
        draft.warn(format!(
            "home links to no other page; if that is wrong, see {} and {}",
            setting("home"),
            setting("base_url")
        ));
    }
    let aliases = numbering.aliases().into_iter();
    let aliases = aliases
        .map(|alias| (draft.name(alias).into(), numbering.leads_to[alias as usize]))
        .collect();
    Ok(Site {
        links,
        names: Names::new(draft.names.into_strings(), pages).with_aliases(aliases),
        home,
        framed: Vec::new(),
        judge_clicks: None,
        format,
        facts: draft.facts,
        warnings: draft.warnings,
    })
}

/// Makes a page of each address that was only mentioned, if a link, the list or home leads to it.
fn promote_mentioned(draft: &mut Draft, ends: &[u32], home: u32) {
    let mut is_wanted = flags(ends.len(), &draft.listed);
    is_wanted[home as usize] = true;
    for &(_, target) in &draft.links {
        is_wanted[target as usize] = true;
    }
    for address in nodes_where(ends.len(), |address| is_wanted[address]) {
        let end = ends[address as usize];
        if draft.fate(end) == Fate::Mentioned {
            draft.set_fate(end, Fate::Page);
        }
    }
}

/// The pages of the site by address, with `NONE` where there is none.
struct Numbering {
    /// The page that the address is.
    page_of: Vec<u32>,
    /// The page that a visitor to the address ends up on.
    leads_to: Vec<u32>,
}

impl Numbering {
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
