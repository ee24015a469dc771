//! A site's plan in sentences.

use super::SitePlan;
use crate::ask::reach::Linking;
use crate::check::reach::{depths, too_deep, weight_too_deep};
use crate::graph::NONE;
use crate::named::Fact;
use crate::named::words::{agree, count, grouped};
use crate::options::LINKS;
use crate::solve::reach::assignment::LinkAssignment;
use std::collections::BTreeMap;

/// A plan of more links than this is told what its first few achieve.
const LONG_PLAN: usize = 20;
const FIRST_FEW: usize = 10;

impl SitePlan<'_> {
    pub(super) fn headline(&self) -> String {
        let Linking { site, options, .. } = self.linking;
        let links = self.plan.len();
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
        let sentence = match self.linking.budget {
            Some(_) => {
                let before = self
                    .linking
                    .weight(weight_too_deep(options, &depths(&site.links, options, &[])));
                let what = if site.weights.is_some() {
                    "weight of the pages"
                } else {
                    "pages"
                };
                format!(
                    "{added} {} the {what} not {within} from {} to {}",
                    agree(links, "takes", "take"),
                    grouped(before),
                    grouped(self.score.value)
                )
            }
            None if links == 0 => format!("Nothing needs adding: every page{kind} is {within}"),
            None => {
                let required = self.spared().into_iter().filter(|is_spared| !is_spared);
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
        let links = self.advice.assignments.iter();
        match links.filter(|link| link.source_depth == 0).count() {
            0 => format!("{sentence}; none need be on home itself."),
            on_home => format!("{sentence}; {} must be on home itself.", grouped(on_home)),
        }
    }

    pub(super) fn facts(&self) -> Vec<Fact> {
        let Linking { site, options, .. } = self.linking;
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

    /// What the first few links of a long plan achieve.
    pub(super) fn first_few(&self) -> Option<Fact> {
        let Linking {
            site,
            options,
            budget,
        } = self.linking;
        if budget.is_some() || self.plan.len() <= LONG_PLAN {
            return None;
        }
        let planned = self.advice.brought_in_by.iter();
        let all = planned.filter(|&&target| target != NONE).count();
        let left = too_deep(
            options,
            &depths(&site.links, options, &self.plan[..FIRST_FEW]),
        );
        let served = all - left.len();
        let text = format!(
            "the first {FIRST_FEW} links bring in {} of the {} that are too deep ({}%); {} finds \
             the best {FIRST_FEW}",
            grouped(served),
            count(all, "page"),
            served * 100 / all,
            LINKS.to(FIRST_FEW)
        );
        Some(("Most of it", text))
    }

    /// The largest set of planned pages whose names differ only in a number, if it is large.
    pub(super) fn series(&self) -> Option<Fact> {
        let site = &self.linking.site;
        let mut members: BTreeMap<String, Vec<&LinkAssignment>> = BTreeMap::new();
        for link in &self.advice.assignments {
            if let Some(pattern) = pattern(&site.names.display(link.target)) {
                members.entry(pattern).or_default().push(link);
            }
        }
        let (pattern, members) = members
            .into_iter()
            .max_by_key(|(_, members)| members.len())?;
        let pages = members.iter().map(|link| link.pages as usize).sum();
        let text = format!(
            "{} of the planned pages are {pattern}, and {} hang on them; one archive page that \
             links to those would serve better",
            grouped(members.len()),
            count(pages, "page")
        );
        (members.len() >= 3).then_some(("Series", text))
    }
}

/// A path with an N in place of its last number.
fn pattern(name: &str) -> Option<String> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let end = name.rfind(is_digit)? + 1;
    let before = name[..end].trim_end_matches(is_digit);
    let after = &name[end..];
    // The number of a series is in the last part of the path, or is the folder of an index.
    let is_last = matches!(after, "/" | "/index.html") || !after.contains('/') && after.len() <= 5;
    (is_last && name.contains(['/', '.', '?'])).then(|| format!("{before}N{after}"))
}
