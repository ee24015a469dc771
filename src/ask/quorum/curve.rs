//! The cost of a vote at each threshold.

use super::vote::NamedVote;
use crate::error::{Error, ErrorKind};
use crate::named::Subject;
use crate::problem::quorum::Options;
use crate::problem::threshold::{Rule, Threshold};
use crate::solve::budget::Budget;
use crate::write::{Chosen, Outcome, Point, Series};

pub fn whole(vote: &NamedVote) -> Result<Series, Error> {
    // Where the common threshold applies to no node, one solve gives every point.
    let last = if has_own_thresholds(vote) { 1 } else { 100 };
    let percents = Vec::from_iter(1..=last);
    let mut points = vote
        .clock
        .search(|budget| points(vote, &percents, Options::threshold, budget))?;
    let first = points[0];
    points.extend((last as usize + 1..=100).map(|at| Point { at, ..first }));
    Ok(series(vote, "threshold (%)", points))
}

/// Solves for each of the `percents`, which `set` puts into the options.
fn points(
    vote: &NamedVote,
    percents: &[u32],
    set: fn(Options, Threshold) -> Options,
    budget: &mut Budget,
) -> Result<Vec<Point>, Error> {
    // Most points need far less than their share, so each may take several shares.
    let each = budget.share(3.0 / percents.len() as f64);
    let mut options = vote.options.clone();
    let mut points: Vec<Point> = Vec::new();
    for &percent in percents {
        options = set(options, Threshold::percent(percent)?);
        let score = match budget.lend(each, |budget| vote.search(&options, budget)) {
            Ok(found) => Some(vote.score(&found, &options)),
            Err(error) if error.kind() == ErrorKind::NoPlan => None,
            Err(error) => return Err(error),
        };
        let at = percent as usize;
        points.push(Point { at, score });
    }
    Ok(points)
}

/// The points that a report solves for.
pub fn around(vote: &NamedVote, outcome: &Outcome) -> Result<Series, Error> {
    let root = vote
        .options
        .own_thresholds
        .get(&0)
        .copied()
        .filter(|_| has_own_thresholds(vote));
    let chosen = chosen(root.unwrap_or(vote.options.threshold), outcome);
    let set: fn(Options, Threshold) -> Options = match root {
        Some(_) => |options, threshold| options.node_threshold(0, threshold),
        None => Options::threshold,
    };
    let points = points(
        vote,
        &sample(vote, chosen.at),
        set,
        &mut vote.clock.budget_for_report(),
    )?;
    let across = if root.is_some() {
        "threshold at the root (%)"
    } else {
        "threshold (%)"
    };
    Ok(Series {
        chosen: Some(chosen),
        ..series(vote, across, points)
    })
}

fn series(vote: &NamedVote, across: &'static str, points: Vec<Point>) -> Series {
    let has_given = !vote.named[0].is_empty();
    let measure = match (vote.options.costs.is_some(), vote.hierarchy.subject) {
        _ if vote.is_likeliest => "probability",
        (true, _) => "cost",
        (false, Subject::Nodes) if has_given => "leaves besides those given",
        (false, Subject::Staff) if has_given => "people besides those given",
        (false, Subject::Faults) if has_given => "events besides those given",
        (false, Subject::Nodes) => "leaves",
        (false, Subject::Staff) => "people",
        (false, Subject::Faults) => "events",
    };
    Series::of_points("threshold", [across, measure], points)
}

/// Whether every inner node has a threshold of its own. The common one then changes nothing.
pub fn has_own_thresholds(vote: &NamedVote) -> bool {
    let mut is_settled = vote.hierarchy.tree.leaf_flags();
    for &node in vote.options.own_thresholds.keys() {
        is_settled[node as usize] = true;
    }
    !is_settled.contains(&false)
}

fn chosen(threshold: Threshold, outcome: &Outcome) -> Chosen {
    let at = match threshold.0 {
        Rule::AtLeast {
            numerator,
            denominator,
        }
        | Rule::Above {
            numerator,
            denominator,
        } => Some(100.0 * numerator as f64 / denominator as f64),
        Rule::Count(_) => None,
    };
    Chosen {
        at,
        is_above: matches!(threshold.0, Rule::Above { .. }),
        value: outcome.score.value,
    }
}

/// The percentages beside the `chosen` one, and as many others as are cheap.
fn sample(vote: &NamedVote, chosen: Option<f64>) -> Vec<u32> {
    let step = match work_of_a_solve(vote) {
        ..400_000 => 1,
        400_000..16_000_000 => 10,
        _ => 50,
    };
    let is_near =
        |percent: u32| chosen.is_some_and(|chosen| (f64::from(percent) - chosen).abs() <= 1.0);
    (1..=100)
        .filter(|&percent| percent == 1 || percent % step == 0 || is_near(percent))
        .collect()
}

/// A rough count of steps. A knapsack holds no more teams than there are sums of weights, nor than
/// there are subsets.
fn work_of_a_solve(vote: &NamedVote) -> u128 {
    let nodes = vote.hierarchy.tree.node_count() as u128;
    let per_node = match &vote.options.weights {
        _ if vote.options.sharing.is_some() => 2000,
        Some(weights) => weights
            .iter()
            .fold(0u128, |sum, &weight| sum.saturating_add(weight)),
        None => 8,
    };
    nodes * per_node.min(1 << nodes.min(24))
}
