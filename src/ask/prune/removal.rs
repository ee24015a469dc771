//! The goal of removing so many nodes and leaving the fewest leaves.

use crate::ask::goal::{Goal, Solved};
use crate::ask::trees;
use crate::check::prune::check_removal;
use crate::error::Error;
use crate::message::{self, setting_to};
use crate::named::words::{count, grouped};
use crate::named::{Hierarchy, Names};
use crate::solve::prune::Levels;
use crate::write::{
    Chosen, Figure, Outcome, Point, Pruned, Scene, Score, Series, Sides, Story, Terms,
};
use std::sync::Arc;

pub struct Removal {
    hierarchy: Arc<Hierarchy>,
    removed: usize,
}

impl Removal {
    pub fn new(hierarchy: Arc<Hierarchy>, removed: usize) -> message::Result<Self> {
        let most = hierarchy.tree.node_count() - 1;
        if removed > most {
            let asked = setting_to("remove", removed);
            return Err(message::Error::new(format!(
                "{asked} is too many: the root stays, so at most {most} can go"
            )));
        }
        Ok(Self { hierarchy, removed })
    }

    /// Whether each node is left once the `plan` is carried out.
    fn left(&self, plan: &[u32]) -> Vec<bool> {
        let mut left = vec![true; self.hierarchy.tree.node_count()];
        for &node in plan {
            left[node as usize] = false;
        }
        left
    }
}

impl Goal for Removal {
    fn names(&self) -> &Names {
        &self.hierarchy.names
    }

    fn measure(&self) -> &'static str {
        "number of leaves left"
    }

    fn solve(self: Arc<Self>) -> Result<Solved, Error> {
        let levels = Levels::of(&self.hierarchy.tree);
        let score = Score::optimum(levels.value(&self.hierarchy.tree, self.removed)?);
        Ok(Solved::new(score, move || {
            let plan = levels.plan(&self.hierarchy.tree, self.removed);
            Outcome::new(
                score,
                "node",
                plan.expect("a removal that has a value has a plan"),
            )
        }))
    }

    fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        check_removal(&self.hierarchy.tree, self.removed, plan).map(Figure::from)
    }

    fn curve(&self) -> Result<Series, Error> {
        let tree = &self.hierarchy.tree;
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
            grouped(trees::leaf_count(&self.hierarchy)),
            grouped(outcome.score.value)
        );
        Story {
            headline,
            facts: trees::facts(&self.hierarchy, "leaf"),
            listings: Vec::new(),
        }
    }

    fn scene<'a>(&'a self, outcome: &'a Outcome) -> Scene<'a> {
        Scene::Tree(Sides {
            tree: &self.hierarchy.tree,
            lengths: self.hierarchy.lengths(),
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

    fn pruned(&self, outcome: &Outcome) -> Option<Pruned<'_>> {
        Some(Pruned {
            tree: &self.hierarchy.tree,
            lengths: self.hierarchy.lengths(),
            kept: self.left(&outcome.plan),
            merge: false,
        })
    }
}
