//! The cost of a vote at each threshold.

use super::vote::NamedVote;
use crate::error::{Error, ErrorKind};
use crate::problem::threshold::{Rule, Threshold};
use crate::solve::quorum::{curve, price};
use crate::write::{Chosen, Outcome, Point, Series};

pub fn whole(vote: &NamedVote) -> Result<Series, Error> {
    let mut points = Vec::new();
    for (cost, percent) in curve(&vote.hierarchy.tree, &vote.options)?
        .into_iter()
        .zip(1..)
    {
        points.push(Point::optimum(percent, cost.map(|units| vote.cost(units))));
    }
    Ok(series(vote, "threshold (%)", points))
}

/// The points that a report solves for.
pub fn around(vote: &NamedVote, outcome: &Outcome) -> Result<Series, Error> {
    let root = root_to_vary(vote);
    let chosen = chosen(root.unwrap_or(vote.options.threshold), outcome);
    let mut options = vote.options.clone();
    let mut points = Vec::new();
    for percent in sample(vote, chosen.at) {
        let threshold = Threshold::percent(percent)?;
        options = match root {
            Some(_) => options.node_threshold(0, threshold),
            None => options.threshold(threshold),
        };
        match price(&vote.hierarchy.tree, &options) {
            Ok(priced) => points.push(Point::optimum(
                percent as usize,
                Some(vote.cost(priced.value())),
            )),
            Err(error) if error.kind() == ErrorKind::NoPlan => {
                points.push(Point::optimum(percent as usize, None))
            }
            // A point that is too hard must not cost the user the report.
            Err(_) => {}
        }
    }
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
    let measure = if vote.options.costs.is_some() {
        "cost"
    } else {
        "leaves"
    };
    Series::of_points("threshold", [across, measure], points)
}

/// The root's threshold, if every node has one of its own. The common one then changes nothing.
fn root_to_vary(vote: &NamedVote) -> Option<Threshold> {
    let own = &vote.options.own_thresholds;
    let mut is_settled = vote.hierarchy.tree.leaf_flags();
    for &node in own.keys() {
        is_settled[node as usize] = true;
    }
    if is_settled.contains(&false) {
        return None;
    }
    own.get(&0).copied()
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
        Some(weights) => weights
            .iter()
            .fold(0u128, |sum, &weight| sum.saturating_add(weight)),
        None => 8,
    };
    nodes * per_node.min(1 << nodes.min(24))
}
