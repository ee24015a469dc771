//! A vote's headline, and its rule in words.

use crate::ask::quorum::Vote;
use crate::ask::quorum::words::{self, Words};
use crate::named::words::{agree, count, grouped};
use crate::named::{Figure, Score, Subject};

pub fn headline(vote: &Vote, plan: &[u32], score: Score) -> String {
    let size = plan.len();
    let value = score.value;
    let block = vote.options.block;
    let is_of_faults = words::is_of_faults(&vote.hierarchy);
    let all = count(vote.hierarchy.leaf_count(), words::of(&vote.hierarchy).leaf);
    let some = format!("{} of {all}", grouped(size));
    let has_costs = vote.options.costs.is_some();
    let claim = if is_of_faults {
        let best = match (vote.is_likeliest(), has_costs) {
            _ if !score.is_optimal() => "best known",
            (true, _) => "likeliest",
            (false, true) => "cheapest",
            (false, false) => "smallest",
        };
        let set = words::of(&vote.hierarchy).plan_noun(vote);
        let top = vote.hierarchy.names.display(0);
        format!("The {best} {set} of {top} has {some}")
    } else if block {
        format!("{some} {} the vote", agree(size, "blocks", "block"))
    } else {
        format!("{some} {} the vote", agree(size, "carries", "carry"))
    };
    match vote.given.len() {
        _ if vote.is_likeliest() => {
            let probability = probability(vote, plan, value);
            let of_what = match (block, is_of_faults) {
                (false, _) => "",
                (true, true) => " that none of them occurs",
                (true, false) => " that none of them agrees",
            };
            format!("{claim}, with a probability of {probability}{of_what}.")
        }
        _ if has_costs && value != Figure::from(size) => {
            format!("{claim}, at a cost of {}.", grouped(value))
        }
        0 => format!("{claim}."),
        given => format!(
            "{claim}: {} given, and {} more.",
            grouped(given),
            grouped(size - given)
        ),
    }
}

/// The plan's probability, which is called 0 or 1 only if it is.
fn probability(vote: &Vote, plan: &[u32], value: Figure) -> String {
    let surprisal = vote.surprisal(plan);
    if 0.0 < surprisal && surprisal < 1e-5 {
        format!("1 - {}", Figure::Real(-(-surprisal).exp_m1()).shown())
    } else if value.to_f64() < f64::MIN_POSITIVE {
        format!("about 1e-{:.0}", surprisal / std::f64::consts::LN_10)
    } else {
        value.shown()
    }
}

/// The thresholds in force, as they were written.
pub fn rule(vote: &Vote, words: &Words) -> String {
    let Words { inner, members, .. } = words;
    let common = match (&vote.threshold, vote.hierarchy.judge_percent) {
        (Some(typed), _) => typed.text.clone(),
        (None, Some(percent)) => format!("{percent}%"),
        (None, None) => "a majority (the default)".into(),
    };
    let counted = if vote.options.weights.is_some() {
        ", by weight"
    } else {
        ""
    };
    let mut rule = match vote.hierarchy.thresholds.len() {
        _ if vote.hierarchy.has_gates && vote.has_own_thresholds() => {
            format!("each {inner} needs all of its {members} (AND), any (OR), or k of n{counted}")
        }
        0 if vote.hierarchy.subject == Subject::Holders => {
            format!("the vote needs {common} of the holders{counted}")
        }
        0 => format!("each {inner} needs {common} of its {members}{counted}"),
        _ if vote.has_own_thresholds() => format!("each {inner} has its own threshold{counted}"),
        own => format!(
            "{} {} own threshold, and each other needs {common} of its {members}{counted}",
            count(own, inner),
            agree(own, "has its", "have their")
        ),
    };
    if let Some(typed) = &vote.root_threshold {
        rule += &format!("; {} at the top", typed.text);
    }
    rule
}
