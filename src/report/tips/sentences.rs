//! A choice of tips in sentences.

use super::{TipsPlan, constraints};
use crate::ask::prune::{Aim, Tips};
use crate::ask::solved::Details;
use crate::graph::pick;
use crate::named::words::{agree, count, grouped, printable, shorten};
use crate::named::{Fact, Figure, Rooting};
use crate::report::tree;
use crate::solve::sum::Sum;
use crate::write::Listing;

/// How many groups are listed.
const GROUP_ROWS: usize = 40;

impl TipsPlan<'_> {
    pub(super) fn headline(&self) -> String {
        let size = self.plan.len();
        let all = count(self.tips.hierarchy.leaf_count(), "tip");
        let value = self.score.value.to_f64();
        let within = |tips: &str, radius: String| {
            let verb = agree(size, "puts", "put");
            let own = self.tips.options.serving_groups.as_ref();
            let whose = own.map_or("", |_| " of the same group");
            format!("{verb} {tips} within {radius} of a kept one{whose}")
        };
        let claim = match self.tips.aim {
            Aim::Length(_) | Aim::Retain(_) => {
                let (span, whole) = self.details.lengths();
                format!(
                    "{} a length of {}, which is {}% of {}",
                    agree(size, "spans", "span"),
                    shown(span),
                    percent(span, whole),
                    shown(whole)
                )
            }
            Aim::Radius(radius) => within("every tip", grouped(Figure::Real(radius))),
            Aim::Coverage(radius, _) | Aim::CoverShare(radius, _) => {
                let served = self.details.weight_served();
                let whole = self.tips.whole_weight();
                let tips = match self.tips.options.weights {
                    Some(_) => format!("a weight of {}", shown(served)),
                    None => count(served as usize, "tip"),
                };
                // The two sums are in different orders, so their last digits may differ.
                let share = percent(served * (1.0 + 1e-13), whole);
                format!(
                    "{}, which is {share}% of {}",
                    within(&tips, grouped(Figure::Real(radius))),
                    shown(whole)
                )
            }
            Aim::Farthest(_) => within("every tip", self.score.value.shown_at_most()),
            Aim::Typical(_) => format!(
                "{} for the rest at a {}mean distance of {}, which is {} in all",
                agree(size, "stands", "stand"),
                self.tips
                    .options
                    .weights
                    .as_ref()
                    .map_or("", |_| "weighted "),
                shown(value / self.tips.whole_weight().max(f64::MIN_POSITIVE)),
                shown(value)
            ),
        };
        format!("{} of {all} {claim}.", grouped(size))
    }

    /// What was read, the goal, the options that bear on it, and what the plan keeps.
    pub(super) fn facts(&self) -> Vec<Fact> {
        let Tips {
            hierarchy, options, ..
        } = self.tips;
        let mut facts = tree::facts(hierarchy, ["node", "tip"]);
        facts.push(("Goal", self.goal()));
        if options.lengths.is_none() {
            facts.push(("Lengths", "none given, so each branch counts 1".into()));
        }
        facts.extend(constraints::facts(self.tips));
        if !self.plan.is_empty() {
            let mut distances = pick(&self.nearest().distances, &self.allowed());
            // A group that serves itself may have no tip to keep.
            distances.retain(|distance| distance.is_finite());
            let mean = shown(Sum::of(distances.iter().copied()) / distances.len() as f64);
            let greatest = shown(distances.into_iter().fold(0.0, f64::max));
            let plain = options.weights.as_ref().map_or("", |_| " without weights");
            let fact = format!("to a kept tip: {mean} on average{plain}, {greatest} at most");
            facts.push(("Distance", fact));
        }
        if let Details::Gains { .. } = self.details {
            facts.push(("Rooting", rooting(self.tips.rooting)));
        }
        facts
    }

    fn goal(&self) -> String {
        let tips = count(self.plan.len(), "tip");
        let percent = |share: f64| Figure::Real(share * 100.0);
        let counted = self
            .tips
            .options
            .weights
            .as_ref()
            .map_or("tips", |_| "weight");
        let goal = match self.tips.aim {
            Aim::Length(_) => format!("the greatest length that {tips} can span"),
            Aim::Retain(share) => {
                format!(
                    "the fewest tips that span {}% of the length",
                    percent(share)
                )
            }
            Aim::Radius(_) => "the fewest tips for this radius".into(),
            Aim::Coverage(..) => format!("the most {counted} that {tips} can have in this radius"),
            Aim::CoverShare(_, share) => {
                let share = percent(share);
                format!("the fewest tips that have {share}% of the {counted} in this radius")
            }
            Aim::Farthest(_) => format!("the least radius for {tips}"),
            Aim::Typical(_) => {
                let kept = count(self.plan.len(), "kept tip");
                format!("the least sum of distances to {kept}")
            }
        };
        match (&self.tips.limits, &self.tips.options.serving_groups) {
            (None, _) => goal,
            (Some(_), None) => format!("{goal} within the groups' limits"),
            (Some(_), Some(_)) => format!("{goal}, each group serving itself within its limits"),
        }
    }

    pub(super) fn by_group(&self) -> Option<Listing> {
        let Tips {
            hierarchy, options, ..
        } = self.tips;
        let groups = self.tips.groups.as_ref()?;
        let mut columns = vec![("tips", groups.counts(&self.allowed()))];
        if options.candidates.is_some() {
            columns.push((
                "candidates",
                groups.counts(&options.eligible(&hierarchy.tree)),
            ));
        }
        columns.push(("kept", groups.counts(self.plan)));
        let row = |(group, name): (usize, &String)| {
            let mut row = vec![printable(&shorten(name, 120)).into_owned()];
            row.extend(columns.iter().map(|(_, counts)| grouped(counts[group])));
            row
        };
        let title = format!(
            "By {}: {}",
            groups.title,
            count(groups.names.len(), "group")
        );
        let rows = groups.names.iter().enumerate().map(row);
        let mut header = vec!["group"];
        header.extend(columns.iter().map(|&(title, _)| title));
        Some(Listing::of_first(GROUP_ROWS, title, header, rows))
    }

    fn allowed(&self) -> Vec<u32> {
        self.tips.options.allowed(&self.tips.hierarchy.tree)
    }
}

fn shown(length: f64) -> String {
    Figure::Real(length).shown()
}

/// Rounding down never calls a share 100% that is not.
fn percent(part: f64, whole: f64) -> f64 {
    if part < whole {
        (part / whole * 1000.0 + 1e-9).floor().min(999.0) / 10.0
    } else {
        100.0
    }
}

/// Whether the tree is rooted, why, and what follows for a length.
fn rooting(rooting: Rooting) -> String {
    let why = match rooting {
        Rooting::Asked(_) => ", as asked",
        Rooting::Marked(true) => ", as the tree is marked [&R]",
        Rooting::Marked(false) => ", as the tree is marked [&U]",
        Rooting::ThreeAtTop => ", as the tree has three branches at the top",
        Rooting::Usual => ", as nothing says otherwise",
    };
    if rooting.is_rooted() {
        format!("rooted{why}: the paths up to the top node count")
    } else {
        format!("unrooted{why}: only the branches between kept tips count")
    }
}
