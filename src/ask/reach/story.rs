//! How a site's plan is told and drawn.

use super::goal::Linking;
use crate::check::reach::{depths, too_deep};
use crate::named::words::{agree, count, grouped};
use crate::named::{Fact, Site};
use crate::problem::reach::Options;
use crate::write::{Bands, Layers, Listing, Outcome, Scene, Story};

pub fn story(goal: &Linking, outcome: &Outcome) -> Story {
    let Linking { site, options, .. } = goal;
    let mut facts = facts(site, options);
    if goal.budget.is_none() {
        facts.extend(goal.advice().first_few(site, options));
    }
    facts.extend(goal.advice().series(site));
    Story {
        headline: headline(goal, outcome),
        facts,
        listings: vec![pages_by_depth(
            site,
            options,
            &outcome.plan,
            &spared(site, options),
        )],
    }
}

pub fn scene<'a>(goal: &Linking, plan: &'a [u32]) -> Scene<'a> {
    let Linking { site, options, .. } = goal;
    let links = &site.links;
    Scene::Site(Layers {
        bands: bands(site, options),
        home: options.home,
        entry_points: options.entry_points,
        plan,
        depths: [depths(links, options, &[]), depths(links, options, plan)],
        rescuers: goal.advice().rescuers.clone(),
        ignored: spared(site, options),
    })
}

/// Whether each page need not be reached.
fn spared(site: &Site, options: &Options) -> Vec<bool> {
    let required = options.required(site.links.page_count());
    required
        .into_iter()
        .map(|is_required| !is_required)
        .collect()
}

fn bands(site: &Site, options: &Options) -> Bands {
    Bands::new(
        options.home_depth(),
        options.clicks,
        site.links.page_count(),
    )
}

fn headline(goal: &Linking, outcome: &Outcome) -> String {
    let Linking { site, options, .. } = goal;
    let links = outcome.plan.len();
    let clicks = count(options.clicks as usize, "click");
    let (noun, within) = if options.entry_points {
        ("new entry point", format!("within {clicks}"))
    } else {
        ("new link", format!("within {clicks} of home"))
    };
    let added = count(links, noun);
    let kind = match (&options.optional[..], &options.ignored[..]) {
        ([], []) => "",
        ([], _) => " that is not ignored",
        _ => " that is required",
    };
    let sentence = match goal.budget {
        Some(_) => {
            let before = goal.weight_of(&too_deep(options, &depths(&site.links, options, &[])));
            let what = if site.weights.is_some() {
                "weight of the pages"
            } else {
                "pages"
            };
            format!(
                "{added} {} the {what} not {within} from {} to {}",
                agree(links, "takes", "take"),
                grouped(before),
                grouped(outcome.score.value)
            )
        }
        None if links == 0 => format!("Nothing needs adding: every page{kind} is {within}"),
        None => {
            let required = spared(site, options)
                .into_iter()
                .filter(|is_spared| !is_spared);
            let noun = if options.optional.is_empty() {
                "page"
            } else {
                "required page"
            };
            let pages = count(required.count(), noun);
            format!(
                "{added} {} all {pages} {within}",
                agree(links, "puts", "put")
            )
        }
    };
    if links == 0 || options.entry_points {
        return sentence + ".";
    }
    match goal
        .advice()
        .duties
        .iter()
        .filter(|duty| duty.source_depth == 0)
        .count()
    {
        0 => format!("{sentence}; none need be on home itself."),
        on_home => format!("{sentence}; {} must be on home itself.", grouped(on_home)),
    }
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
    if !options.optional.is_empty() {
        facts.push(("Not required", count(options.optional.len(), "page")));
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
    let header = vec!["clicks", "before", "after"];
    Listing::of_first(
        usize::MAX,
        "Pages by depth".into(),
        header,
        rows.into_iter(),
    )
}
