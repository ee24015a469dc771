//! The curves of `reach`: links against clicks, and weight against links.

use super::goal::Linking;
use crate::error::Error;
use crate::problem::reach::Options;
use crate::solve::budget::Budget;
use crate::solve::reach::curve::{Best, trace};
use crate::write::{Chosen, Outcome, Point, Score, Series};

/// A curve ends at the number of pages, past which nothing changes, but not before this point.
const LEAST_END: usize = 1000;

pub fn whole(goal: &Linking) -> Result<Series, Error> {
    let end = goal.site.links.page_count().max(LEAST_END);
    match goal.budget {
        Some(links) => goal
            .clock
            .search(|budget| by_links(goal, links.min(end), budget)),
        None => {
            let limits = Vec::from_iter(1..=goal.options.clicks.min(end as u32));
            by_clicks(goal, &goal.options, &limits, None)
        }
    }
}

/// As much as a report can quickly have.
pub fn around(goal: &Linking, outcome: &Outcome) -> Result<Series, Error> {
    let (at, series) = match goal.budget {
        Some(links) => {
            let links = links.min(goal.site.links.page_count());
            (
                links,
                by_links(goal, 10.max(2 * links), &mut goal.clock.budget_for_report())?,
            )
        }
        None => {
            let options = goal
                .options
                .clone()
                .time_limit(goal.clock.time_for_report());
            let known = Best {
                value: outcome.plan.len(),
                bound: outcome.score.bound.to_f64() as usize,
            };
            let limits = limits_around(options.clicks);
            (
                options.clicks as usize,
                by_clicks(goal, &options, &limits, Some(known))?,
            )
        }
    };
    Ok(Series {
        chosen: Some(Chosen::at(at, outcome.score.value)),
        ..series
    })
}

fn by_links(goal: &Linking, most: usize, budget: &mut Budget) -> Result<Series, Error> {
    let curve = goal.few_links(budget)?.curve(most, budget);
    let point = |(at, [value, bound]): (usize, [u128; 2])| Point {
        at,
        score: Some(goal.weights(value, bound)),
    };
    let axes = ["links added", goal.measure_of_budget()];
    Ok(Series::of_points(
        "links",
        axes,
        curve.into_iter().enumerate().map(point).collect(),
    ))
}

fn by_clicks(
    goal: &Linking,
    options: &Options,
    limits: &[u32],
    known: Option<Best>,
) -> Result<Series, Error> {
    let point = |(best, &clicks): (Best, &u32)| Point {
        at: clicks as usize,
        score: Some(Score {
            value: best.value.into(),
            bound: best.bound.into(),
        }),
    };
    let found = trace(&goal.site.links, options, limits, known)?;
    let points = found.into_iter().zip(limits).map(point).collect();
    Ok(Series::of_points(
        "clicks",
        ["clicks allowed", "links to add"],
        points,
    ))
}

/// The limits that a report solves for: those beside the chosen `clicks`, and a few from 1 to half
/// as many again.
fn limits_around(clicks: u32) -> Vec<u32> {
    let mut limits = vec![1];
    limits.extend(clicks.saturating_sub(2)..=clicks.saturating_add(2));
    limits.extend((1..=6).map(|quarters| (clicks / 4).saturating_mul(quarters)));
    limits.retain(|&limit| limit > 0);
    limits.sort_unstable();
    limits.dedup();
    limits
}
