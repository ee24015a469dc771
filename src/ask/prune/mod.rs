//! How the options of `prune` apply to a tree.

mod amounts;
mod curve;
mod grouping;
mod limits;
mod removal;
mod rules;
mod tips;

pub use removal::Removal;
pub use tips::{Aim, Focus, Tips};

use super::finder::Finder;
use super::request::{Intent, Notes, Request};
use crate::message::{Error, Result};
use crate::named::words::count;
use crate::named::{AnyGraph, Hierarchy, Rooting};
use crate::options::goal::{SIZED, WEIGHING_TIPS};
use crate::options::{
    BALANCE, CANDIDATES, GROUP_BY, Goal, KEEP, LENGTH_COLUMN, NEAR, OBJECTIVE, QuestionOptions,
    RADIUS, REMOVE, RETAIN, TIPS, Table,
};
use crate::problem::ascending;
use crate::problem::prune::Options;
use crate::solve::represent::neighbours;
use rules::GroupRules;
use std::num::NonZeroUsize;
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
    let (mut options, focus) = chosen_tips(request, graph, hierarchy, notes)?;
    options.unrooted = !rooting.is_rooted();
    if WEIGHING_TIPS.contains(&request.goal) {
        options.weights = amounts::weights(hierarchy, &options)?.map(Arc::new);
    }
    let groups = grouping::groups(hierarchy, asked, &options, notes)?;
    let mut rules = None;
    if let Some(groups) = groups.as_ref().filter(|_| GroupRules::are_asked(asked)) {
        rules = Some(GroupRules::new(
            request, hierarchy, &options, groups, notes,
        )?);
    }

    // Limits on groups can settle the size, except those of `balance`, which follow from it.
    let mut size = asked.tips.map(NonZeroUsize::get);
    let is_sized = SIZED.contains(&request.goal);
    if is_sized && (asked.balance || !GroupRules::has_limits(asked)) {
        size = Some(asked_size(request)?);
    }
    let mut limits = None;
    if let (Some(rules), Some(groups)) = (&rules, &groups) {
        let applied = rules.apply(&hierarchy.tree, &options, size.unwrap_or(0));
        (options, limits) =
            applied.map_err(|error| limits::refusal(asked, hierarchy, groups, &options, error))?;
        if is_sized && let Some(limits) = &limits {
            size = Some(limits::size(
                request, size, hierarchy, &options, limits, groups,
            )?);
        }
    }
    vet_candidates(request, hierarchy, &options, notes)?;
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
        rules,
        limits,
        focus,
        aim: aim(request, size),
    })
}

/// The goal with its figures. One that keeps so many tips has a `size`.
fn aim(request: Request<'_>, size: Option<usize>) -> Aim {
    let asked = request.options;
    let size = || size.expect("this goal has a size");
    let radius = || asked.radius.expect("it asks for this goal");
    let share = || asked.retain.expect("it asks for this goal").0;
    match request.goal {
        Goal::Length => Aim::Length(size()),
        Goal::Retain => Aim::Retain(share()),
        Goal::Radius => Aim::Radius(radius()),
        Goal::Coverage => Aim::Coverage(radius(), size()),
        Goal::CoverShare => Aim::CoverShare(radius(), share()),
        Goal::Farthest => Aim::Farthest(size()),
        Goal::Typical => Aim::Typical(size()),
        Goal::Remove | Goal::Cheapest | Goal::Likeliest | Goal::FewestLinks | Goal::LinkBudget => {
            unreachable!("this goal keeps no tips")
        }
    }
}

/// The tips that must, may and must not be kept, as the names of the options give them.
fn chosen_tips(
    request: Request<'_>,
    graph: &AnyGraph,
    hierarchy: &Hierarchy,
    notes: &mut Notes,
) -> Result<(Options, Option<Focus>)> {
    let asked = request.options;
    let mut finder = Finder::new(request, graph, notes);
    let excluded = finder.excluded()?;
    let kept = finder.nodes(&KEEP, &asked.keep)?;
    let focal = ascending(finder.nodes(&NEAR, &asked.near)?);
    let mut options = Options::new()
        .keep([&kept[..], &focal].concat())
        .exclude(excluded)
        .time_limit(request.time_limit);
    if !asked.candidates.is_empty() {
        options = options.candidates(finder.nodes(&CANDIDATES, &asked.candidates)?);
    }
    options.lengths = hierarchy.lengths.clone();
    let Some(count) = asked.neighbours else {
        return Ok((options, None));
    };

    let mut among = options.eligible(&hierarchy.tree);
    among.sort_by_key(|&tip| hierarchy.names.position(tip));
    let nearest = neighbours(&hierarchy.tree, &options, &focal, &among, count);
    let mut nearest = nearest.map_err(|error| Error::new(hierarchy.names.explain(&error)))?;
    nearest.retain(|tip| focal.binary_search(tip).is_err());
    let options = options.keep([&kept[..], &focal, &nearest].concat());
    let focus = Focus {
        tips: focal,
        neighbours: nearest,
        each: count,
    };
    Ok((options, Some(focus)))
}

/// Warns if there are fewer candidates than tips are asked for, and fails if there are none.
fn vet_candidates(
    request: Request<'_>,
    hierarchy: &Hierarchy,
    options: &Options,
    notes: &mut Notes,
) -> Result<()> {
    let Some(tips) = request
        .options
        .tips
        .filter(|_| options.candidates.is_some())
    else {
        return Ok(());
    };
    let candidates = options.eligible(&hierarchy.tree).len();
    if candidates == 0 {
        return Err(Error::no_plan("no tip is a candidate"));
    }
    if candidates < tips.get() {
        let asked = TIPS.to(tips);
        notes.warn(format!(
            "{asked} is more than the {}",
            count(candidates, "candidate")
        ));
    }
    Ok(())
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
fn asked_size(request: Request<'_>) -> Result<usize> {
    let asked = request.options;
    let text = match (asked.tips, request.intent, asked.in_use().first()) {
        (Some(tips), ..) => return Ok(tips.get()),
        (_, Intent::Check { names: names @ 1.. }, _) => return Ok(names),
        (_, Intent::Curve, _) => return Ok(usize::MAX),
        _ if asked.balance => format!("{TIPS}: say how many to spread for {BALANCE}"),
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
    if asked.group_by.as_ref().is_some_and(|it| !it.is_empty()) && !GroupRules::are_asked(asked) {
        return Err(GROUP_BY.unused("the groups have no limits, and a curve does not list them"));
    }
    match request.goal {
        Goal::Length if asked.tips.is_some() && !GroupRules::has_limits(asked) => {
            notes.curve_passes_over(&TIPS, "number of tips")
        }
        Goal::Retain => notes.curve_passes_over(&RETAIN, "number of tips"),
        _ => {}
    }
    Ok(())
}
