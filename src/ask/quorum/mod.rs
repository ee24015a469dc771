//! How the options of `quorum` apply to a tree.

mod curve;
mod explain;
mod fit;
mod likelihood;
mod listed;
mod owners;
mod plans;
mod unnamed;
mod vote;
pub mod words;

pub use listed::Listed;
pub(super) use owners::merge_groups;
pub use plans::advice_on_time;
pub use vote::Vote;

use super::finder::Finder;
use super::request::{Intent, Notes, Request};
use crate::message::Result;
use crate::named::{AnyGraph, Hierarchy, WrittenThreshold};
use crate::options::{CURVE, GIVEN, Goal, ROOT_THRESHOLD, THRESHOLD};
use crate::problem::quorum::Options;
use crate::problem::threshold::Threshold;
use std::sync::Arc;

pub fn prepare(
    request: Request<'_>,
    graph: &AnyGraph,
    hierarchy: &Arc<Hierarchy>,
    notes: &mut Notes,
) -> Result<Vote> {
    notes
        .warnings
        .extend(hierarchy.warnings_for(|role| request.uses(role))?);
    let options = options(request, hierarchy, Finder::new(request, graph, notes))?;
    // A program that reads a table nearly always goes on to ask for the plan.
    let shows_plan = request.shows_plan.unwrap_or(hierarchy.is_from_table);
    let mut vote = Vote {
        hierarchy: hierarchy.clone(),
        given: options.given.clone(),
        excluded: options.excluded.clone(),
        options,
        threshold: request.options.threshold.clone(),
        root_threshold: request.options.root_threshold.clone(),
        surprisal_unit: None,
        listed: Listed::of(request)?,
        expects_plan: shows_plan && request.intent == Intent::Solve,
    };
    vet_threshold(&vote, request.intent, graph.label.has_siblings, notes)?;
    unnamed::settle(&mut vote, request, notes)?;
    vote.fix_constants();
    if request.goal == Goal::Likeliest {
        vote.surprisal_unit = Some(likelihood::price(hierarchy, &mut vote.options)?);
    }
    notes.warnings.extend(fit::warning(&vote));
    fit::require(&vote)?;
    Ok(vote)
}

fn options(request: Request<'_>, hierarchy: &Hierarchy, mut finder: Finder<'_>) -> Result<Options> {
    let asked = request.options;
    let originals =
        |leaves: Vec<u32>| Vec::from_iter(leaves.into_iter().map(|leaf| hierarchy.original(leaf)));
    let excluded = finder.excluded()?;
    let mut options = Options::new()
        .block(asked.block)
        .given(originals(finder.nodes(&GIVEN, &asked.given)?))
        .exclude(originals(excluded))
        .time_limit(request.time_limit);
    options.costs = hierarchy.costs.as_ref().map(|costs| costs.units.clone());
    options.weights = hierarchy
        .weights
        .as_ref()
        .map(|weights| weights.units.clone());
    options.sharing = hierarchy.sharing.clone();

    let scale = hierarchy.weights.as_ref().map(|weights| weights.scale);
    let resolve = |written: WrittenThreshold| written.resolve(scale, hierarchy.weight_denominator);
    if let Some(typed) = &asked.threshold {
        options = options.threshold(resolve(typed.written)?);
    } else if let Some(percent) = hierarchy.judge_percent {
        options = options.threshold(Threshold::percent(percent)?);
    }
    for &(node, written) in &hierarchy.thresholds {
        options = options.node_threshold(node, resolve(written)?);
    }
    if let Some(typed) = &asked.root_threshold {
        options = options.node_threshold(0, resolve(typed.written)?);
    }
    Ok(options)
}

/// Refuses or warns if no node takes the common threshold, or if a curve passes over it.
fn vet_threshold(vote: &Vote, intent: Intent, has_siblings: bool, notes: &mut Notes) -> Result<()> {
    let is_curve = intent == Intent::Curve;
    if is_curve && vote.hierarchy.is_fault_tree() {
        let why = "this is a fault tree, whose gates have their own rules";
        return Err(CURVE.unused(why));
    }
    let is_given = vote.threshold.is_some();
    if !is_curve && !is_given {
        return Ok(());
    }
    // One of several cases may well have no use for what the others need.
    if has_siblings || vote.hierarchy.tree.node_count() == 1 || !vote.has_own_thresholds() {
        if is_curve && is_given {
            notes.curve_passes_over(&THRESHOLD, "threshold");
        }
        return Ok(());
    }
    if vote.hierarchy.thresholds.is_empty() && is_given {
        let why = format!("only the root has children, and it takes {ROOT_THRESHOLD}");
        return Err(THRESHOLD.unused(why));
    }
    // The common threshold is for empty cells, and a table is free to have none.
    let effect = if is_curve {
        "the curve is flat".into()
    } else {
        format!("none takes {THRESHOLD}")
    };
    notes.warn(format!(
        "every node has a threshold of its own, so {effect}"
    ));
    Ok(())
}
