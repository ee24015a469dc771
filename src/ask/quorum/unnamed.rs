//! The holders that a flat list does not name: those in a row such as `Others`, and those that it
//! leaves out.

use super::vote::Vote;
use crate::ask::request::{Intent, Notes, Request};
use crate::message::{Error, Result};
use crate::named::words::{grouped, printable, quote};
use crate::named::{Shortfall, Subject};
use crate::options::{BLOCK, COST_COLUMN, GIVEN, Goal, ROOT_THRESHOLD, THRESHOLD};
use crate::problem::threshold::{Rule, Threshold};
use crate::read::is_crowd;
use crate::solve::quorum::goal::weight_to_win;

/// Keeps rows of many holders out of the plan, and refuses a question that holders who are not
/// named would decide.
pub fn settle(vote: &mut Vote, request: Request<'_>, notes: &mut Notes) -> Result<()> {
    if vote.hierarchy.subject != Subject::Holders {
        return Ok(());
    }
    if let Some(Shortfall { title, percent }) = &vote.hierarchy.shortfall {
        let sign = format!("{title} adds up to {percent:.0}%");
        if let Some(why) = why_unlisted_matter(vote, request, *percent) {
            let text = format!("{sign}, so the list lacks some holders, and {why}");
            return Err(Error::new(text));
        }
        notes.warn(format!(
            "{sign}, and only the holders that are listed can be in a plan"
        ));
    }
    exclude_crowds(vote, request.intent, notes)
}

/// How the holders that are left out could change the answer, and what to do. Those listed have
/// this `percent` of the whole. They are the largest, so they are best where heads are counted.
fn why_unlisted_matter(vote: &Vote, request: Request<'_>, percent: f64) -> Option<String> {
    let has_costs = vote.hierarchy.costs.is_some() && !vote.hierarchy.has_assumed_costs;
    let is_likeliest = request.goal == Goal::Likeliest;
    if request.intent == Intent::Curve || needs_whole(vote) {
        let takes_count = request.intent != Intent::Curve && !has_costs && !is_likeliest;
        let remedies = remedies(vote, takes_count, percent);
        return Some(format!("the answer depends on them; {remedies}"));
    }
    let remedies = "list them all, or if only those listed count, delete that column";
    if is_likeliest {
        return Some(format!("one of them may be likelier; {remedies}"));
    }
    if has_costs {
        let without_costs = COST_COLUMN.to("none");
        return Some(format!(
            "one of them may cost less; {remedies}; or pass {without_costs} for the fewest holders"
        ));
    }
    let is_short = allowed_weight(vote) < needed(vote, listed_weight(vote));
    (is_short && request.intent == Intent::Solve)
        .then(|| "a plan would need some of them; list more of them".into())
}

/// A list is one team, so only the root has a threshold.
fn threshold(vote: &Vote) -> Threshold {
    let own = vote.options.own_thresholds.get(&0);
    own.copied().unwrap_or(vote.options.threshold)
}

fn listed_weight(vote: &Vote) -> u128 {
    vote.hierarchy.team_weights()[0]
}

/// The weight of the listed holders that are not excluded.
fn allowed_weight(vote: &Vote) -> u128 {
    listed_weight(vote).saturating_sub(weight_of(vote, &vote.excluded))
}

fn weight_of(vote: &Vote, holders: &[u32]) -> u128 {
    let weights = holders.iter().map(|&leaf| vote.hierarchy.weight_of(leaf));
    weights.fold(0, u128::saturating_add)
}

/// The weight that a plan must have, if all holders weigh this `total`.
fn needed(vote: &Vote, total: u128) -> u128 {
    weight_to_win(threshold(vote), total, vote.options.block)
}

/// Whether the weight that a plan must have depends on that of all holders.
fn needs_whole(vote: &Vote) -> bool {
    let threshold = threshold(vote);
    if vote.options.block {
        threshold != Threshold::ALL
    } else {
        threshold != Threshold::ANY && !matches!(threshold.0, Rule::Count(_))
    }
}

/// Advice on how to count all holders, or only those listed, who have this `percent` of the whole.
/// The latter is a count in place of the share, if the question `takes_count`.
fn remedies(vote: &Vote, takes_count: bool, percent: f64) -> String {
    let listed = listed_weight(vote);
    let whole = (listed as f64 * 100.0 / percent).round() as u128;
    let has_weights = vote.hierarchy.weights.is_some();
    let to_count_all = if has_weights {
        let rest = grouped(vote.weight(whole.saturating_sub(listed)));
        format!("add a row called Others with their weight, about {rest}")
    } else {
        "list them all".into()
    };
    let by_option = as_count(vote, needed(vote, listed)).filter(|_| takes_count);
    let to_count_listed = by_option.unwrap_or("make the percentages add up to 100".into());
    format!("{to_count_all}, or if only those listed count, {to_count_listed}")
}

/// The advice to ask for plans of so many `units` of weight, if a threshold can say that.
fn as_count(vote: &Vote, units: u128) -> Option<String> {
    let weight = vote.weight(units);
    // A count below 1 could be a share, and thirds have no decimal.
    if weight.to_f64() < 1.0 || vote.hierarchy.weight_denominator != 1 {
        return None;
    }
    let option = match vote.root_threshold {
        Some(_) => ROOT_THRESHOLD.to(weight),
        None => THRESHOLD.to(weight),
    };
    Some(if vote.options.block {
        format!("pass {option} in place of {BLOCK}")
    } else {
        format!("pass {option}")
    })
}

/// Such a row counts toward the total, but its holders are smaller than those that are named, and
/// do not act as one.
fn exclude_crowds(vote: &mut Vote, intent: Intent, notes: &mut Notes) -> Result<()> {
    let hierarchy = vote.hierarchy.clone();
    let names = &hierarchy.names;
    let mut crowds = hierarchy.tree.leaves();
    crowds.retain(|&leaf| is_crowd(&names.raw(leaf)) || is_crowd(names.label(leaf)));
    crowds.retain(|&leaf| !vote.is_decided(leaf));
    let Some(&first) = crowds.first() else {
        return Ok(());
    };
    let name = names.spell(first);
    let allowed = allowed_weight(vote);
    let named = allowed.saturating_sub(weight_of(vote, &crowds));
    let needed = needed(vote, listed_weight(vote));
    if intent == Intent::Solve && named < needed && needed <= allowed {
        return Err(Error::new(format!(
            "{} stands for many holders, and a plan needs some of them; list more of them, or \
             pass {} if they all take part, or rename it if it is one holder",
            quote(&name),
            GIVEN.to(printable(&name))
        )));
    }
    notes.warn(format!(
        "{} stands for many holders, so it counts toward the total and is in no plan",
        quote(&name)
    ));
    vote.excluded.extend(crowds);
    vote.excluded.sort_unstable();
    vote.options.excluded.clone_from(&vote.excluded);
    Ok(())
}
