//! Gathers the parts of a report.

use super::heading;
use super::measures::{proof, series};
use super::vote::VoteList;
use crate::ask::instance::Instance;
use crate::ask::{Answer, Curve};
use crate::message::{Error, Result};
use crate::named::words::grouped;
use crate::write::html::{Report, STILL_ROWS, section};
use crate::write::{Case, Heading};
use std::io::{self, Write};

/// The plan's names under the headline end once they have so many characters.
const NAMES_LENGTH: usize = 90;

pub fn answer(out: &mut impl Write, case: Case<'_>, answer: &Answer) -> Result<()> {
    let described = answer.description();
    let mut summary = answer.summary();
    let mut remarks = vec![proof(&answer.prepared, answer.score)];
    let mut lists = described.lists(case.names, STILL_ROWS);

    let mut around = answer.curve_around()?;
    remarks.extend(described.remarks(around.as_ref().map(|(points, _)| points)));
    if around.take_if(|(points, _)| points.len() < 2).is_some() {
        let why = "none, as no other point was solved within the time limit";
        summary.facts.push(("Curve", why.into()));
    }
    let best_plans = answer.plans_around()?;
    let unasked = match (&answer.prepared.instance, &best_plans) {
        (Instance::Vote(vote), Some((listed, list))) => Some(VoteList::new(vote, *listed, list)),
        _ => None,
    };
    lists.extend(unasked.map(|list| list.plan_listing(case.names, STILL_ROWS)));
    let sheets = |most| {
        let plans = answer.vote_list().or(unasked);
        let plans = plans.map(|list| list.plan_sheet(most));
        [described.sheet(most)].into_iter().chain(plans).collect()
    };

    let around = around.as_ref();
    let series = around.map(|(points, chosen)| series(&answer.prepared, points, Some(*chosen)));
    let report = Report {
        heading: heading::of(&answer.prepared, case, &summary, &remarks.join(" ")),
        first_names: first_names(answer),
        scene: Some(described.scene()),
        series: series.as_ref(),
        sheets: &sheets,
        lists,
        listings: summary.listings,
    };
    section(out, case, &report).map_err(Error::of_output)
}

pub fn curve(
    out: &mut impl Write,
    case: Case<'_>,
    heading: Heading,
    curve: &Curve,
) -> io::Result<()> {
    let series = series(&curve.prepared, &curve.points, None);
    let report = Report {
        heading,
        first_names: String::new(),
        scene: None,
        series: Some(&series),
        sheets: &|most| vec![series.sheet(most)],
        lists: vec![series.listing(STILL_ROWS)],
        listings: Vec::new(),
    };
    section(out, case, &report)
}

fn first_names(answer: &Answer) -> String {
    // Under a list's headline, the first plan's names would be taken for those of the whole list.
    if answer.list().is_some() {
        return String::new();
    }
    let plan = &answer.found.plan;
    let mut names: Vec<String> = Vec::new();
    while names.len() < plan.len() && names.join(", ").len() < NAMES_LENGTH {
        names.push(answer.prepared.instance.shown_name(plan[names.len()]));
    }
    match plan.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {} more", names.join(", "), grouped(more)),
    }
}
