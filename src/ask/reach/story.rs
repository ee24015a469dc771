//! How a site's plan is told and drawn.

use crate::check::reach::depths;
use crate::graph::{flags, nodes_where};
use crate::named::words::{agree, count, grouped};
use crate::named::{Fact, Site};
use crate::problem::reach::Options;
use crate::solve::reach::duties;
use crate::write::{Bands, Layers, Listing, Scene, Story};

/// How many orphans are listed.
const ORPHAN_ROWS: usize = 10;

pub fn story(site: &Site, options: &Options, plan: &[u32]) -> Story {
    let ignored = flags(site.links.page_count(), &options.ignored);
    let mut listings = vec![pages_by_depth(site, options, plan, &ignored)];
    listings.extend(orphans(site, &ignored));
    Story {
        headline: headline(site, options, plan.len()),
        facts: facts(site, options),
        listings,
    }
}

pub fn scene<'a>(site: &Site, options: &Options, plan: &'a [u32]) -> Scene<'a> {
    let links = &site.links;
    // Ties between targets go by their order, so it must be the one in which they were solved.
    let mut ascending = plan.to_vec();
    ascending.sort_unstable();
    let (_, rescuers) = duties::assign(links, options, &ascending);
    Scene::Site(Layers {
        bands: bands(site, options),
        home: options.home,
        entry_points: options.entry_points,
        plan,
        depths: [depths(links, options, &[]), depths(links, options, plan)],
        rescuers,
        ignored: flags(links.page_count(), &options.ignored),
    })
}

fn bands(site: &Site, options: &Options) -> Bands {
    Bands::new(
        options.home_depth(),
        options.clicks,
        site.links.page_count(),
    )
}

fn headline(site: &Site, options: &Options, links: usize) -> String {
    let clicks = count(options.clicks as usize, "click");
    let within = if options.entry_points {
        format!("within {clicks}")
    } else {
        format!("within {clicks} of home")
    };
    if links == 0 {
        let pages = if options.ignored.is_empty() {
            "every page"
        } else {
            "every page that is not ignored"
        };
        return format!("Nothing needs adding: {pages} is {within}.");
    }
    let added = count(
        links,
        if options.entry_points {
            "new entry point"
        } else {
            "new link"
        },
    );
    let pages = count(site.links.page_count() - options.ignored.len(), "page");
    format!(
        "{added} {} all {pages} {within}.",
        agree(links, "puts", "put")
    )
}

fn facts(site: &Site, options: &Options) -> Vec<Fact> {
    let pages = site.links.page_count();
    let links = (0..pages as u32)
        .map(|page| site.links.targets(page).len())
        .sum();
    let mut facts = vec![(
        "Read",
        format!(
            "{}: {}, {}",
            site.format,
            count(pages, "page"),
            count(links, "link")
        ),
    )];
    facts.extend_from_slice(&site.facts);
    facts.push(("Home", site.names.display(options.home)));
    if !options.ignored.is_empty() {
        facts.push(("Ignored", count(options.ignored.len(), "page")));
    }
    facts
}

fn pages_by_depth(site: &Site, options: &Options, plan: &[u32], ignored: &[bool]) -> Listing {
    let bands = bands(site, options);
    let before = bands.sizes(&depths(&site.links, options, &[]), ignored);
    let after = bands.sizes(&depths(&site.links, options, plan), ignored);
    let mut rows = Vec::new();
    for band in 0..bands.len() {
        if before[band] + after[band] > 0 {
            rows.push(vec![
                bands.title(band),
                grouped(before[band]),
                grouped(after[band]),
            ]);
        }
    }
    Listing {
        title: "Pages by depth".into(),
        header: vec!["clicks", "before", "after"],
        rows,
        omitted: 0,
    }
}

/// The pages that must be reached and that no link leads to, if there are any.
fn orphans(site: &Site, ignored: &[bool]) -> Option<Listing> {
    let mut is_linked = vec![false; site.links.page_count()];
    is_linked[site.home as usize] = true;
    for page in 0..is_linked.len() as u32 {
        for &target in site.links.targets(page) {
            is_linked[target as usize] = true;
        }
    }
    let orphans = nodes_where(is_linked.len(), |page| !is_linked[page] && !ignored[page]);
    if orphans.is_empty() {
        return None;
    }
    let title = format!("{}, which no page links to", count(orphans.len(), "orphan"));
    let rows = orphans.iter().map(|&page| vec![site.names.display(page)]);
    Some(Listing::of_first(ORPHAN_ROWS, title, vec!["page"], rows))
}
