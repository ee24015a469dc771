//! The long lists about a site: the links to add, and the pages that are too deep or badly linked.

use super::goal::Linking;
use crate::check::reach::{depths, too_deep};
use crate::graph::{NONE, flags, nodes_where};
use crate::named::Site;
use crate::named::words::{count, grouped, printable, shorten};
use crate::write::{Listing, Outcome};
use std::cmp::Reverse;

/// In a summary, the lists after the plan have at most so many rows.
const BRIEF_ROWS: usize = 10;

pub fn lists(goal: &Linking, outcome: &Outcome, most: usize) -> Vec<Listing> {
    let others = if most < 100 { BRIEF_ROWS } else { most };
    let mut lists = vec![
        plan(goal, outcome, most),
        deep_pages(goal, others),
        orphans(goal, others),
        broken_links(&goal.site, others),
    ];
    for list in &mut lists {
        list.has_links = true;
    }
    lists
}

fn plan(goal: &Linking, outcome: &Outcome, most: usize) -> Listing {
    let site = &goal.site;
    if goal.options.entry_points {
        return outcome.listing(&site.names, most);
    }
    let advice = goal.advice();
    let rows = advice
        .duties
        .iter()
        .zip(&advice.sources)
        .map(|(duty, &source)| {
            let link = format!(
                "link {} from {}",
                site.display(duty.target),
                site.display(source)
            );
            vec![link, grouped(duty.pages), grouped(duty.source_depth)]
        });
    let title = format!("The plan: {}", count(advice.duties.len(), "link"));
    Listing::of_first(
        most,
        title,
        vec!["what to do", "brings in", "from depth at most"],
        rows,
    )
}

/// The heaviest come first.
fn deep_pages(goal: &Linking, most: usize) -> Listing {
    let site = &goal.site;
    let today = depths(&site.links, &goal.options, &[]);
    let mut pages = too_deep(&goal.options, &today);
    let mut header = vec!["page", "mended by the link to", "clicks"];
    if let Some(weights) = &site.weights {
        pages.sort_by_key(|&page| Reverse(weights.units[page as usize]));
        header.push("weight");
    }
    let row = |&page: &u32| {
        let mended_by = match goal.advice().rescuers[page as usize] {
            NONE => "not mended".into(),
            target if target == page => "itself".into(),
            target => site.display(target),
        };
        let clicks = clicks(today[page as usize]);
        let weight = site
            .weights
            .as_ref()
            .map(|weights| grouped(weights.get(page as usize)));
        [site.display(page), mended_by, clicks]
            .into_iter()
            .chain(weight)
            .collect()
    };
    let title = format!("Too deep today: {}", count(pages.len(), "page"));
    Listing {
        texts: 2,
        ..Listing::of_first(most, title, header, pages.iter().map(row))
    }
}

/// The pages that are within the limit already, or need not be.
pub fn other_pages(goal: &Linking, most: usize) -> Listing {
    let site = &goal.site;
    let today = depths(&site.links, &goal.options, &[]);
    let is_deep = flags(today.len(), &too_deep(&goal.options, &today));
    let pages = nodes_where(today.len(), |page| !is_deep[page]);
    let title = format!(
        "Near enough or not required: {}",
        count(pages.len(), "page")
    );
    let row = |&page: &u32| vec![site.display(page), clicks(today[page as usize])];
    Listing::of_first(most, title, vec!["page", "clicks"], pages.iter().map(row))
}

fn clicks(depth: u32) -> String {
    match depth {
        NONE => "unreachable".into(),
        depth => grouped(depth),
    }
}

/// The pages that are not ignored and that no link leads to.
fn orphans(goal: &Linking, most: usize) -> Listing {
    let site = &goal.site;
    let mut is_excused = vec![false; site.links.page_count()];
    let linked = (0..is_excused.len() as u32).flat_map(|page| site.links.targets(page));
    for &page in linked.chain(&goal.options.ignored).chain([&site.home]) {
        is_excused[page as usize] = true;
    }
    let orphans = nodes_where(is_excused.len(), |page| !is_excused[page]);
    let title = format!("{}, which no page links to", count(orphans.len(), "orphan"));
    let rows = orphans.iter().map(|&page| vec![site.display(page)]);
    Listing::of_first(most, title, vec!["page"], rows)
}

fn broken_links(site: &Site, most: usize) -> Listing {
    let rows = site.broken.iter().map(|(page, address)| {
        vec![
            printable(&shorten(address, 300)).into_owned(),
            site.display(*page),
        ]
    });
    let title = count(site.broken.len(), "broken link");
    Listing {
        texts: 2,
        ..Listing::of_first(most, title, vec!["to", "on the page"], rows)
    }
}
