//! How the options of `prune` apply to a tree.

pub mod grouping;
mod limits;
mod removal;
mod tips;

pub use removal::Removal;
pub use tips::{Aim, Tips};

use super::finder::Finder;
use super::request::{Intent, Notes, Request};
use crate::message::{Error, Result};
use crate::named::{AnyGraph, Hierarchy, Rooting};
use crate::options::{
    CANDIDATES, EXCLUDE, GROUP_BY, Goal, KEEP, LENGTH_COLUMN, OBJECTIVE, QuestionOptions, RADIUS,
    REMOVE, RETAIN, TIPS, Table,
};
use crate::problem::prune::Options;
use grouping::GroupBy;
use std::sync::Arc;

/// Refuses a tree that no goal of `prune` can use, and notes the warnings about it.
pub fn vet(request: Request<'_>, hierarchy: &Hierarchy, notes: &mut Notes) -> Result<()> {
    let warnings = hierarchy.warnings_for(|role| request.uses(role))?;
    notes.warnings.extend(warnings);
    if hierarchy.sharing.is_some() {
        let text = "some nodes are under several parents, and prune needs a tree";
        return Err(Error::new(text));
    }
    Ok(())
}

/// The removal that is asked for, or that a judge's file states if no option is about tips.
pub fn removal(request: Request<'_>, hierarchy: &Arc<Hierarchy>) -> Result<Option<Removal>> {
    let in_use = request.options.in_use();
    let is_open = in_use.iter().all(|option| option.applies_to(Goal::Remove));
    let judges = hierarchy.judge_removed.filter(|_| is_open);
    let Some(removed) = request
        .options
        .remove
        .or(judges.map(|removed| removed as usize))
    else {
        return Ok(None);
    };
    let most = hierarchy.tree.node_count() - 1;
    if removed > most {
        let asked = REMOVE.to(removed);
        let text = format!("{asked} is too many: the root stays, so at most {most} can go");
        return Err(Error::new(text));
    }
    let hierarchy = hierarchy.clone();
    Ok(Some(Removal { hierarchy, removed }))
}

/// The instance of any other goal.
pub fn prepare(
    request: Request<'_>,
    graph: &AnyGraph,
    hierarchy: &Arc<Hierarchy>,
    notes: &mut Notes,
) -> Result<Tips> {
    let asked = request.options;
    if request.intent == Intent::Curve {
        vet_curve(request, notes)?;
    }
    let rooting = rooting(asked, hierarchy.rooting);
    let mut finder = Finder::new(request, graph, notes);
    let mut options = Options::new()
        .unrooted(!rooting.is_rooted())
        .keep(finder.nodes(&KEEP, &asked.keep)?)
        .exclude(finder.nodes(&EXCLUDE, &asked.exclude)?)
        .time_limit(request.time_limit);
    if !asked.candidates.is_empty() {
        options = options.candidates(finder.nodes(&CANDIDATES, &asked.candidates)?);
    }
    options.lengths = hierarchy.lengths.clone();

    let group_by = GroupBy::of(asked)?;
    let mut groups = None;
    if !group_by.columns.is_empty() {
        let allowed = options.allowed(&hierarchy.tree);
        groups = Some(grouping::groups(
            hierarchy,
            &group_by,
            &allowed,
            &mut notes.warnings,
        )?);
    }
    let aim = match request.goal {
        Goal::Retain => Aim::Retain(asked.retain.expect("it asks for this goal").0),
        Goal::Radius => Aim::Radius(asked.radius.expect("it asks for this goal")),
        Goal::Balanced => {
            let groups = groups.as_ref().expect("limits need groups");
            let (limits, size) = limits::limits(request, hierarchy, &options, groups, notes)?;
            Aim::Balanced(size, limits)
        }
        Goal::Farthest => Aim::Farthest(size(request)?),
        Goal::Typical => Aim::Typical(size(request)?),
        Goal::Length => Aim::Length(size(request)?),
        Goal::Remove | Goal::Cheapest | Goal::Likeliest | Goal::FewestLinks | Goal::LinkBudget => {
            unreachable!("this goal keeps no tips")
        }
    };
    if hierarchy.lengths.is_none() && !graph.is_judges() {
        let mut text = "the tree has no branch lengths, so each branch counts 1".to_owned();
        if hierarchy.is_from_table {
            text += &format!("; if a column holds them, pass {LENGTH_COLUMN}");
        }
        notes.warn(text);
    }
    Ok(Tips {
        hierarchy: hierarchy.clone(),
        options,
        rooting,
        groups,
        aim,
    })
}

/// The rooting that is `asked` for, or else that of the `file`. To say no to one is to ask for the
/// other.
fn rooting(asked: &QuestionOptions, file: Rooting) -> Rooting {
    match (asked.rooted, asked.unrooted) {
        (Some(true), _) | (None, Some(false)) => Rooting::Asked(true),
        (_, Some(true)) | (Some(false), None) => Rooting::Asked(false),
        _ => file,
    }
}

/// How many tips to keep.
fn size(request: Request<'_>) -> Result<usize> {
    let asked = request.options;
    let text = match (asked.tips, request.intent, asked.in_use().first()) {
        (Some(tips), ..) => return Ok(tips.get()),
        (_, Intent::Check { names: names @ 1.. }, _) => return Ok(names),
        (_, Intent::Curve, _) => return Ok(usize::MAX),
        _ if asked.objective.is_some() => format!("{TIPS}: say how many to keep for {OBJECTIVE}"),
        (.., Some(option)) => format!(
            "say what to keep, with {TIPS}, {RADIUS} or {RETAIN}, since {option} is no goal"
        ),
        (.., None) => format!(
            "say what to keep, with {TIPS}, {RADIUS}, {RETAIN} or {REMOVE}; or ask for the curve"
        ),
    };
    Err(Error::new(text))
}

/// Refuses groups that a curve would not show, and says if it passes over the goal's own size.
fn vet_curve(request: Request<'_>, notes: &mut Notes) -> Result<()> {
    let asked = request.options;
    if request.goal != Goal::Balanced && !GroupBy::of(asked)?.columns.is_empty() {
        return Err(GROUP_BY.unused("the groups have no limits, and a curve does not list them"));
    }
    match request.goal {
        Goal::Length if asked.tips.is_some() => notes.curve_passes_over(&TIPS, "number of tips"),
        Goal::Retain => notes.curve_passes_over(&RETAIN, "number of tips"),
        _ => {}
    }
    Ok(())
}
