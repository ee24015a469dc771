//! How a choice of tips is listed, drawn and pruned to.

mod constraints;
mod scene;
mod sentences;
mod sheet;

use super::description::Description;
use super::tree;
use crate::ask::prune::{Aim, Tips};
use crate::ask::solved::Details;
use crate::graph::{NONE, flags};
use crate::named::{Figure, Score};
use crate::problem::represent::with_tolerance;
use crate::solve::represent::Nearest;
use crate::write::picture::Scene;
use crate::write::{Column, Outcome, Pruned, Sheet, Summary, Table};

#[derive(Clone, Copy)]
pub struct TipsPlan<'a> {
    pub tips: &'a Tips,
    pub plan: &'a [u32],
    pub details: &'a Details,
    pub score: Score,
}

impl<'a> Description<'a> for TipsPlan<'a> {
    fn outcome(&self) -> Outcome<'a> {
        let columns = match self.details {
            Details::Gains { gains, totals, .. } => vec![
                Column::new("gain", "adds", |at| Figure::Real(gains[at])),
                Column::new("total", "so far", |at| Figure::Real(totals[at])),
            ],
            Details::Served {
                tips,
                weights,
                farthest,
            } => {
                let mut columns = vec![
                    Column::new("represents", "stands for", |at| (tips[at] as usize).into()),
                    Column::new("farthest", "within", |at| Figure::Real(farthest[at])),
                ];
                if self.tips.options.weights.is_some() {
                    columns.push(Column::new("weight", "of weight", |at| {
                        Figure::Real(weights[at])
                    }));
                }
                columns
            }
            _ => Vec::new(),
        };
        Outcome::new(self.score, "tip", self.plan, columns)
    }

    fn summary(&self) -> Summary {
        Summary {
            lead: Vec::new(),
            headline: self.headline(),
            facts: self.facts(),
            listings: Vec::from_iter(self.by_group()),
        }
    }

    fn scene(&self) -> Scene<'a> {
        scene::of(*self)
    }

    fn sheet(&self, most: usize) -> Sheet {
        sheet::of(*self, most)
    }

    fn table(&self) -> Table<'a> {
        let Tips {
            hierarchy,
            options,
            groups,
            ..
        } = self.tips;
        tree::table_of_tips(hierarchy, options, groups.as_ref(), self.plan)
    }

    fn pruned(&self) -> Option<Pruned<'a>> {
        if self.plan.is_empty() {
            return None;
        }
        Some(Pruned {
            merge: true,
            has_clades: !self.tips.hierarchy.is_from_table,
            rooting: self.tips.rooting,
            ..tree::pruned(&self.tips.hierarchy, self.kept())
        })
    }
}

impl TipsPlan<'_> {
    fn nearest(&self) -> Nearest {
        tree::nearest(&self.tips.hierarchy.tree, &self.tips.options, self.plan)
    }

    fn radius(&self) -> Option<f64> {
        match self.tips.aim {
            Aim::Radius(radius) | Aim::Coverage(radius, _) | Aim::CoverShare(radius, _) => {
                Some(radius)
            }
            _ => None,
        }
    }

    /// Whether the `nearest` kept tip stands for a `node`.
    fn is_served(&self, nearest: &Nearest, node: u32) -> bool {
        let most = self.radius().map_or(f64::INFINITY, with_tolerance);
        nearest.tips[node as usize] != NONE && nearest.distances[node as usize] <= most
    }

    /// Whether each node is a tip of the plan or above one.
    fn kept(&self) -> Vec<bool> {
        let tree = &self.tips.hierarchy.tree;
        let mut kept = flags(tree.node_count(), self.plan);
        for (node, parent) in tree.branches().rev() {
            kept[parent] |= kept[node];
        }
        kept
    }

    /// What the options have made of a tip, if anything.
    fn role(&self, node: u32) -> &'static str {
        let is_among = |tips: &[u32]| tips.binary_search(&node).is_ok();
        let focus = self.tips.focus.as_ref();
        if focus.is_some_and(|focus| is_among(&focus.tips)) {
            "focal"
        } else if focus.is_some_and(|focus| is_among(&focus.neighbours)) {
            "neighbour"
        } else if is_among(&self.tips.options.kept) {
            "required"
        } else if is_among(&self.tips.options.excluded) {
            "excluded"
        } else {
            ""
        }
    }
}
