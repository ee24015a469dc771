//! How a choice of tips is listed, drawn and pruned to.

mod steps;
mod summary;

use super::description::Description;
use super::tree;
use crate::ask::prune::{Aim, Tips};
use crate::ask::solved::Details;
use crate::check::prune::spanned;
use crate::graph::{NONE, flags};
use crate::named::words::{count, grouped};
use crate::named::{Figure, Score};
use crate::solve::represent::Nearest;
use crate::write::{Column, Listing, Outcome, Pruned, Scene, Summary, Table, Terms, TreeScene};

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

    /// Each tip that is not kept comes with the kept tip nearest to it.
    fn others(&self, most: usize) -> Listing {
        let names = &self.tips.hierarchy.names;
        let nearest = self.nearest();
        let is_kept = flags(self.tips.hierarchy.tree.node_count(), self.plan);
        let mut tips = self.tips.hierarchy.tree.leaves();
        tips.retain(|&tip| !is_kept[tip as usize]);
        let row = |&tip: &u32| {
            let [stand_in, distance] = match nearest.tips[tip as usize] {
                _ if self.tips.options.excluded.binary_search(&tip).is_ok() => {
                    ["none: it is excluded".into(), String::new()]
                }
                NONE => ["none".into(), String::new()],
                kept => {
                    let distance = Figure::Real(nearest.distances[tip as usize]);
                    [names.display(kept), grouped(distance.brief())]
                }
            };
            vec![names.display(tip), stand_in, distance]
        };
        let title = format!("Not kept: {}", count(tips.len(), "tip"));
        let header = vec!["tip", "its representative", "distance"];
        Listing::of_first(most, title, header, tips.iter().map(row)).with_two_texts()
    }

    fn scene(&self) -> Scene<'a> {
        let is_on = if self.tips.options.unrooted {
            self.between()
        } else {
            self.kept()
        };
        let branch = match self.tips.aim {
            Aim::Length(_) | Aim::Retain(_) => "length spanned",
            _ => "branch kept",
        };
        let this = *self;
        Scene::Tree(TreeScene {
            tree: &self.tips.hierarchy.tree,
            lengths: self.tips.hierarchy.lengths(),
            groups: self.tips.groups.as_ref(),
            sharing: None,
            plan: self.plan,
            is_on,
            note: Box::new(move |node| this.note(node).into()),
            terms: Terms {
                unit: "tip",
                on: "kept",
                off: "removed",
                is_cut: true,
                inner: None,
                branch,
            },
        })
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
        Nearest::of(&self.tips.hierarchy.tree, &self.tips.options, self.plan)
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

    /// Whether each node is a tip of the plan or on the path between two. Those above them all
    /// are not.
    fn between(&self) -> Vec<bool> {
        let tree = &self.tips.hierarchy.tree;
        let mut between = flags(tree.node_count(), self.plan);
        let spanned = spanned(tree, &self.tips.options, &between);
        for (node, parent) in tree.branches() {
            between[parent] |= spanned[node];
        }
        between
    }

    fn note(&self, node: u32) -> &'static str {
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
