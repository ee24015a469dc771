//! What the value of each goal is called, in a verdict and on a curve.

use crate::ask::instance::Instance;
use crate::ask::prepared::Prepared;
use crate::ask::quorum::Vote;
use crate::named::{Chosen, Points, Subject};
use crate::options::{CLICKS, Goal, LINKS, REMOVE, THRESHOLD, TIPS};
use crate::write::Series;

/// What the value measures, to follow "its".
pub fn measure(prepared: &Prepared) -> &'static str {
    match (prepared.goal, &prepared.instance) {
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

/// Some `points` with the names of their axes. A curve around a plan has that `chosen`.
pub fn series<'a>(prepared: &Prepared, points: &'a Points, chosen: Option<Chosen>) -> Series<'a> {
    let (parameter, axes) = match (prepared.goal, &prepared.instance) {
        (_, Instance::Vote(vote)) if chosen.is_some() && vote.root_to_vary().is_some() => {
            (&THRESHOLD, ["threshold at the root (%)", price(vote)])
        }
        (_, Instance::Vote(vote)) => (&THRESHOLD, ["threshold (%)", price(vote)]),
        (Goal::Remove, _) => (&REMOVE, ["nodes removed", "leaves left"]),
        (Goal::Length | Goal::Retain, _) => (&TIPS, ["tips kept", "length spanned"]),
        (Goal::Radius, _) => (&TIPS, ["tips kept", "greatest distance"]),
        (Goal::CoverShare, instance) => (&TIPS, ["tips kept", covered(instance)]),
        (Goal::FewestLinks, _) => (&CLICKS, ["clicks allowed", "links to add"]),
        (Goal::LinkBudget, _) => (&LINKS, ["links added", measure(prepared)]),
        _ => (&TIPS, ["tips kept", measure(prepared)]),
    };
    Series {
        parameter: parameter.name,
        axes,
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

/// What the value of a vote counts.
pub fn price(vote: &Vote) -> &'static str {
    let has_given = !vote.given.is_empty();
    match vote.hierarchy.subject {
        _ if vote.is_likeliest() => "probability",
        _ if vote.options.costs.is_some() => "cost",
        Subject::Nodes if has_given => "leaves besides those given",
        Subject::Staff if has_given => "people besides those given",
        Subject::Holders if has_given => "holders besides those given",
        Subject::Faults if has_given => "events besides those given",
        Subject::Nodes => "leaves",
        Subject::Staff => "people",
        Subject::Holders => "holders",
        Subject::Faults => "events",
    }
}
