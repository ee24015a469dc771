//! A choice of tips in sentences.

use super::TipsPlan;
use crate::ask::prune::{Aim, Tips};
use crate::ask::solved::Details;
use crate::graph::pick;
use crate::named::words::{agree, count, grouped, printable, shorten};
use crate::named::{Fact, Figure, Rooting};
use crate::problem::represent::Service;
use crate::report::tree;
use crate::solve::prune::Sum;
use crate::write::Listing;

/// How many groups are listed.
const GROUP_ROWS: usize = 40;

impl TipsPlan<'_> {
    pub(super) fn headline(&self) -> String {
        let size = self.plan.len();
        let all = count(self.tips.hierarchy.leaf_count(), "tip");
        let value = self.score.value.to_f64();
        let within = |radius| {
            let verb = agree(size, "puts", "put");
            format!("{verb} every tip within {} of a kept one", shown(radius))
        };
        let claim = match self.tips.aim {
            Aim::Length(_) | Aim::Retain(_) | Aim::Balanced(..) => {
                let (span, whole) = self.details.lengths();
                format!(
                    "{} a length of {}, which is {}% of {}",
                    agree(size, "spans", "span"),
                    shown(span),
                    percent(span, whole),
                    shown(whole)
                )
            }
            Aim::Radius(radius) => within(radius),
            Aim::Farthest(_) => within(value),
            Aim::Typical(_) => format!(
                "{} for the rest at a mean distance of {}, which is {} in all",
                agree(size, "stands", "stand"),
                shown(value / self.allowed().len().max(1) as f64),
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
        tree::note_settled(&mut facts, "Kept", &options.kept, "tip");
        tree::note_settled(&mut facts, "Excluded", &options.excluded, "tip");
        if !self.plan.is_empty() {
            let distances = pick(&self.nearest().distances, &self.allowed());
            let mean = shown(Sum::of(distances.iter().copied()) / distances.len() as f64);
            let greatest = shown(distances.into_iter().fold(0.0, f64::max));
            let fact = format!("to a kept tip: {mean} on average, {greatest} at most");
            facts.push(("Distance", fact));
        }
        if let Details::Gains { .. } = self.details {
            facts.push(("Rooting", rooting(self.tips.rooting)));
        } else if let Ok(service) = Service::new(&hierarchy.tree, options)
            && service.candidates.len() < service.clients.len()
        {
            facts.push(("Candidates", count(service.candidates.len(), "tip")));
        }
        facts
    }

    fn goal(&self) -> String {
        let tips = count(self.plan.len(), "tip");
        match self.tips.aim {
            Aim::Length(_) => format!("the greatest length that {tips} can span"),
            Aim::Retain(share) => {
                let percent = Figure::Real(share * 100.0);
                format!("the fewest tips that span {percent}% of the length")
            }
            Aim::Balanced(..) => {
                format!("the greatest length that {tips} can span within the groups' limits")
            }
            Aim::Radius(_) => "the fewest tips for this radius".into(),
            Aim::Farthest(_) => format!("the least radius for {tips}"),
            Aim::Typical(_) => {
                let kept = count(self.plan.len(), "kept tip");
                format!("the least sum of distances to {kept}")
            }
        }
    }

    pub(super) fn by_group(&self) -> Option<Listing> {
        let groups = self.tips.groups.as_ref()?;
        let sizes = groups.counts(&self.allowed());
        let kept = groups.counts(self.plan);
        let row = |(group, name): (usize, &String)| {
            let name = printable(&shorten(name, 120)).into_owned();
            vec![name, grouped(sizes[group]), grouped(kept[group])]
        };
        let title = format!("By {}: {}", groups.title, count(sizes.len(), "group"));
        let rows = groups.names.iter().enumerate().map(row);
        let header = vec!["group", "tips", "kept"];
        Some(Listing::of_first(GROUP_ROWS, title, header, rows))
    }

    fn allowed(&self) -> Vec<u32> {
        self.tips.options.allowed(&self.tips.hierarchy.tree)
    }
}

fn shown(length: f64) -> String {
    grouped(Figure::Real(length).brief())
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
