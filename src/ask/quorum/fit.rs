//! Whether the thresholds fit the teams that they apply to.

use super::vote::Vote;
use crate::message::{Result, Warning};
use crate::named::{Decimal, WrittenThreshold};
use crate::options::{ROOT_THRESHOLD, THRESHOLD};
use std::iter::once;

pub fn warning(vote: &Vote) -> Option<Warning> {
    let largest = largest_count(vote);
    // Shares of a plain head count always fit, which spares a judge's case the sweep below.
    if largest.is_none() && vote.options.weights.is_none() {
        return None;
    }
    let tree = &vote.hierarchy.tree;
    let totals = vote.hierarchy.team_weights();
    let heaviest = vote.weight(totals.iter().copied().max()?);
    if let Some(count) = largest
        && heaviest.to_f64() < count.to_f64()
        && count.to_f64() <= 100.0
    {
        return Some(Warning::new(format!(
            "the threshold {count} is a count, and larger than any team; did you mean {count}%?"
        )));
    }
    let (_, weightless) = tree.branches().find(|&(_, parent)| totals[parent] == 0)?;
    let name = vote.hierarchy.names.display(weightless as u32);
    Some(Warning::new(format!(
        "every child of {name} weighs 0, so any share of them is met by nobody"
    )))
}

/// Refuses a typed `2 of 3` that applies to a team of another size.
pub fn require(vote: &Vote) -> Result<()> {
    let hierarchy = &vote.hierarchy;
    if let Some(typed) = &vote.root_threshold
        && let Some((_, why)) = hierarchy.first_misfit(once((0, typed.written)))
    {
        return Err(ROOT_THRESHOLD.error(why));
    }
    if let Some(typed) = &vote.threshold
        && let WrittenThreshold::Count {
            out_of: Some(_), ..
        } = typed.written
    {
        let parents = hierarchy.tree.parents().iter().copied();
        let governed = parents.filter(|node| !vote.options.own_thresholds.contains_key(node));
        let thresholds = governed.map(|node| (node, typed.written));
        if let Some((_, why)) = hierarchy.first_misfit(thresholds) {
            return Err(THRESHOLD.error(why));
        }
    }
    Ok(())
}

/// The largest threshold that is a count, whether typed or in a cell.
fn largest_count(vote: &Vote) -> Option<Decimal> {
    let typed = vote
        .threshold
        .iter()
        .chain(&vote.root_threshold)
        .map(|typed| typed.written);
    let own = vote
        .hierarchy
        .thresholds
        .iter()
        .map(|&(_, written)| written);
    let counts = typed.chain(own).filter_map(|written| match written {
        WrittenThreshold::Count { weight, .. } => Some(weight),
        WrittenThreshold::Share(_) => None,
    });
    counts.max_by(|a, b| a.to_f64().total_cmp(&b.to_f64()))
}
