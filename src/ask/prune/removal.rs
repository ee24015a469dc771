//! The goal of removing so many nodes and leaving the fewest leaves.

use super::tips::Tips;
use crate::ask::goal::{Goal, Solved};
use crate::ask::trees;
use crate::check::prune::check_removal;
use crate::error::Error;
use crate::graph::nodes_where;
use crate::message::{self, setting_to};
use crate::named::Names;
use crate::named::words::{count, grouped};
use crate::solve::prune::Levels;
use crate::write::{
    Chosen, Figure, Format, Listing, Outcome, Point, Pruned, Scene, Score, Series, Sides, Story,
    Table, Terms,
};
use std::sync::Arc;

pub struct Removal {
    tips: Tips,
    removed: usize,
}

impl Removal {
    pub fn new(tips: Tips, removed: usize) -> message::Result<Self> {
        let most = tips.hierarchy.tree.node_count() - 1;
        if removed > most {
            let asked = setting_to("remove", removed);
            return Err(message::Error::new(format!(
                "{asked} is too many: the root stays, so at most {most} can go"
            )));
        }
        Ok(Self { tips, removed })
    }

    /// Whether each node is left once the `plan` is carried out.
    fn left(&self, plan: &[u32]) -> Vec<bool> {
        let mut left = vec![true; self.tips.hierarchy.tree.node_count()];
        for &node in plan {
            left[node as usize] = false;
        }
        left
    }
}

impl Goal for Removal {
    fn names(&self) -> &Names {
        &self.tips.hierarchy.names
    }

    fn measure(&self) -> &'static str {
        "number of leaves left"
    }

    fn solve(self: Arc<Self>) -> Result<Solved, Error> {
        let levels = Levels::of(&self.tips.hierarchy.tree);
        let score = Score::optimum(levels.value(&self.tips.hierarchy.tree, self.removed)?);
        Ok(Solved::new(score, move || {
            let plan = levels.plan(&self.tips.hierarchy.tree, self.removed);
            Outcome::new(
                score,
                "node",
                plan.expect("a removal that has a value has a plan"),
            )
        }))
    }

    fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        check_removal(&self.tips.hierarchy.tree, self.removed, plan).map(Figure::from)
    }

    fn curve(&self) -> Result<Series, Error> {
        let tree = &self.tips.hierarchy.tree;
        let leaves = Levels::of(tree).curve(tree);
        let axes = ["nodes removed", "leaves left"];
        Ok(Series::new("remove", axes, leaves.len(), move |at| {
            Point::optimum(at, Some(leaves[at].into()))
        }))
    }

    fn curve_around(&self, outcome: &Outcome) -> Result<Series, Error> {
        let chosen = Some(Chosen::at(self.removed, outcome.score.value));
        Ok(Series {
            chosen,
            ..self.curve()?
        })
    }

    fn story(&self, outcome: &Outcome) -> Story {
        let headline = format!(
            "Removing {} takes the leaves from {} to {}.",
            count(self.removed, "node"),
            grouped(trees::leaf_count(&self.tips.hierarchy)),
            grouped(outcome.score.value)
        );
        Story {
            headline,
            facts: trees::facts(&self.tips.hierarchy, ["node", "leaf"]),
            listings: Vec::new(),
        }
    }

    fn others(&self, outcome: &Outcome, most: usize) -> Listing {
        let left = self.left(&outcome.plan);
        let nodes = nodes_where(left.len(), |node| left[node]);
        let title = format!("Not removed: {}", count(nodes.len(), "node"));
        let rows = nodes.iter().map(|&node| vec![self.names().display(node)]);
        Listing::of_first(most, title, vec!["node"], rows)
    }

    fn scene<'a>(&'a self, outcome: &'a Outcome) -> Scene<'a> {
        Scene::Tree(Sides {
            tree: &self.tips.hierarchy.tree,
            lengths: self.tips.hierarchy.lengths(),
            groups: None,
            sharing: None,
            plan: &outcome.plan,
            is_on: self.left(&outcome.plan),
            note: Box::new(|_| String::new()),
            terms: Terms {
                unit: "node",
                on: "kept",
                off: "removed",
                is_cut: true,
                inner: None,
                branch: "branch kept",
            },
        })
    }

    fn table<'a>(&'a self, outcome: &'a Outcome) -> Table<'a> {
        let left = self.left(&outcome.plan);
        let mut staying = self.tips.hierarchy.tree.leaves();
        staying.retain(|&tip| left[tip as usize]);
        self.tips.table(&staying)
    }

    fn loss_in(&self, format: Format) -> Option<&'static str> {
        self.tips.loss_in(format)
    }

    fn pruned(&self, outcome: &Outcome) -> Option<Pruned<'_>> {
        Some(Pruned {
            tree: &self.tips.hierarchy.tree,
            lengths: self.tips.hierarchy.lengths(),
            kept: self.left(&outcome.plan),
            merge: false,
            has_clades: false,
            rooting: self.tips.rooting,
        })
    }
}
