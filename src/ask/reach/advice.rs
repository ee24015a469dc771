//! What a plan means for whoever keeps the site: what each link is for, and where it goes.

use super::sources;
use crate::check::reach::{depths, too_deep};
use crate::graph::NONE;
use crate::message::{setting, setting_to};
use crate::named::words::{count, grouped};
use crate::named::{Fact, Site};
use crate::problem::reach::Options;
use crate::solve::reach::duties::{self, Duty};
use crate::write::{Cells, Column, Outcome, Score};
use std::collections::BTreeMap;

/// A plan of more links than this is told what its first few achieve.
const LONG_PLAN: usize = 20;
const FIRST_FEW: usize = 10;

pub struct Advice {
    /// The links that bring in most come first.
    pub duties: Vec<Duty>,
    /// The page that is to carry each; empty for entry points.
    pub sources: Vec<u32>,
    /// By page: the planned page that brings it in, or `NONE`.
    pub rescuers: Vec<u32>,
}

impl Advice {
    pub fn new(site: &Site, options: &Options, plan: &[u32]) -> Self {
        let (duties, rescuers) = duties::assign(&site.links, options, plan);
        let sources = if options.entry_points {
            Vec::new()
        } else {
            sources::choose(site, options, &duties)
        };
        Self {
            duties,
            sources,
            rescuers,
        }
    }

    pub fn outcome(&self, score: Score, options: &Options) -> Outcome {
        let each = |part: fn(&Duty) -> u32| self.duties.iter().map(part).collect();
        let mut outcome = Outcome::new(score, "page", each(|duty| duty.target));
        let pages = Cells::Counts(each(|duty| duty.pages));
        outcome
            .columns
            .push(Column::new("pages", "brings in", pages));
        if !options.entry_points {
            let depths = Cells::Counts(each(|duty| duty.source_depth));
            let sources = Cells::Nodes(self.sources.clone());
            outcome
                .columns
                .push(Column::new("source_depth", "from depth at most", depths));
            outcome.columns.push(Column::new("source", "from", sources));
        }
        outcome
    }

    /// What the first few links of a long plan achieve.
    pub fn first_few(&self, site: &Site, options: &Options) -> Option<Fact> {
        if self.duties.len() <= LONG_PLAN {
            return None;
        }
        let first: Vec<u32> = self.duties[..FIRST_FEW]
            .iter()
            .map(|duty| duty.target)
            .collect();
        let all = self
            .rescuers
            .iter()
            .filter(|&&rescuer| rescuer != NONE)
            .count();
        let served = all - too_deep(options, &depths(&site.links, options, &first)).len();
        let text = format!(
            "the first {FIRST_FEW} links bring in {} of the {} that are too deep ({}%); {} finds \
             the best {FIRST_FEW}",
            grouped(served),
            count(all, "page"),
            served * 100 / all,
            setting_to("links", FIRST_FEW)
        );
        Some(("Most of it", text))
    }

    /// The largest set of planned pages whose names differ only in a number, if it is large.
    pub fn series(&self, site: &Site) -> Option<Fact> {
        let mut members: BTreeMap<String, Vec<&Duty>> = BTreeMap::new();
        for duty in &self.duties {
            if let Some(pattern) = pattern(&site.names.display(duty.target)) {
                members.entry(pattern).or_default().push(duty);
            }
        }
        let (pattern, members) = members
            .into_iter()
            .max_by_key(|(_, members)| members.len())?;
        let pages = members.iter().map(|duty| duty.pages as usize).sum();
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

/// A warning of pages in the `plan` that no search engine wants.
pub fn warning_of_junk(site: &Site, plan: &[u32]) -> Option<String> {
    let mut junk = plan
        .iter()
        .filter_map(|&page| Some((page, site.junk(page)?)));
    let (page, why) = junk.next()?;
    let others = match junk.count() {
        0 => String::new(),
        others => format!(", and {} more of the kind", grouped(others)),
    };
    Some(format!(
        "the plan holds {}, which is {}{others}; {} leaves such pages out",
        site.names.display(page),
        why.words(),
        setting("indexable")
    ))
}
