//! What the value of each goal is called, in a verdict and on a curve.

use super::site;
use crate::ask::instance::Instance;
use crate::ask::prepared::Prepared;
use crate::ask::quorum::words::{self, price};
use crate::named::words::count;
use crate::named::{Chosen, Points, Score};
use crate::options::{CLICKS, Goal, LINKS, REMOVE, THRESHOLD, TIPS};
use crate::write::Series;

/// What the value measures, to follow "its".
pub fn measure(prepared: &Prepared) -> &'static str {
    match (prepared.goal, &prepared.instance) {
        (Goal::Cheapest, Instance::Vote(vote)) if vote.options.costs.is_none() => {
            match vote.given.is_empty() {
                true => "size",
                false => "size besides those given",
            }
        }
        (Goal::Cheapest, _) => "cost",
        (Goal::Likeliest, _) => "probability",
        (Goal::Remove, _) => "number of leaves left",
        (Goal::Length, _) => "length",
        (Goal::Retain | Goal::Radius | Goal::CoverShare, _) => "number of tips",
        (Goal::Coverage, instance) => covered(instance),
        (Goal::Farthest, _) => "greatest distance",
        (Goal::Typical, _) => "sum of distances",
        (Goal::FewestLinks, Instance::Linking(linking)) if linking.options.entry_points => {
            "number of entry points"
        }
        (Goal::FewestLinks, _) => "number of links",
        (Goal::LinkBudget, Instance::Linking(linking)) if linking.site.weights.is_some() => {
            "weight left too deep"
        }
        (Goal::LinkBudget, _) => "number of pages left too deep",
    }
}

/// A sentence on how near to the best a plan with this `score` is.
pub fn proof(prepared: &Prepared, score: Score) -> String {
    if score.is_optimal() {
        return "This is optimal.".into();
    }
    let gap = score.value.distance(score.bound);
    let noun = match (prepared.goal, &prepared.instance) {
        (Goal::Likeliest, _) => {
            let best = score.bound.shown_at_most();
            return format!("This is valid, and the best has a probability of at most {best}.");
        }
        (_, Instance::Vote(vote)) if vote.options.costs.is_none() => {
            Some(words::of(&vote.hierarchy).leaf)
        }
        (Goal::Retain | Goal::Radius | Goal::CoverShare, _) => Some("tip"),
        (Goal::FewestLinks, Instance::Linking(linking)) if linking.options.entry_points => {
            Some("entry point")
        }
        (Goal::FewestLinks, _) => Some("link"),
        _ => None,
    };
    let Some(noun) = noun else {
        let is_above = score.value.to_f64() > score.bound.to_f64();
        return format!(
            "This is valid, and its {} is at most {} {} than the best.",
            measure(prepared),
            gap.shown_at_most(),
            if is_above { "more" } else { "less" }
        );
    };
    let gap = count(gap.to_f64() as usize, noun);
    format!("This is valid, and at most {gap} more than the best.")
}

/// Some `points` with the names of their axes. A curve around a plan has that `chosen`.
pub fn series<'a>(prepared: &Prepared, points: &'a Points, chosen: Option<Chosen>) -> Series<'a> {
    let (parameter, across, up) = match (prepared.goal, &prepared.instance) {
        (_, Instance::Vote(vote)) if chosen.is_some() && vote.root_to_vary().is_some() => {
            (&THRESHOLD, "threshold at the top (%)", price(vote))
        }
        (_, Instance::Vote(vote)) => (&THRESHOLD, "threshold (%)", price(vote)),
        (Goal::Remove, _) => (&REMOVE, "nodes removed", "leaves left".into()),
        (Goal::Length | Goal::Retain, _) => (&TIPS, "tips kept", "length spanned".into()),
        (Goal::Radius, _) => (&TIPS, "tips kept", "greatest distance".into()),
        (Goal::CoverShare, instance) => (&TIPS, "tips kept", covered(instance).into()),
        (Goal::FewestLinks, _) => (&CLICKS, "clicks allowed", "links to add".into()),
        (Goal::LinkBudget, Instance::Linking(linking)) => {
            (&LINKS, "links added", site::left_too_deep(linking))
        }
        _ => (&TIPS, "tips kept", measure(prepared).into()),
    };
    Series {
        parameter: parameter.name,
        axes: [across.into(), up],
        unit: if parameter.name == THRESHOLD.name {
            "%"
        } else {
            ""
        },
        points,
        chosen,
    }
}

/// What counts where only some tips need be within the radius.
fn covered(instance: &Instance) -> &'static str {
    match instance {
        Instance::Tips(tips) if tips.options.weights.is_some() => "weight within the radius",
        _ => "number of tips within the radius",
    }
}
