//! The goal of removing so many nodes and leaving the fewest leaves.

use crate::ask::solved::{Found, Solved};
use crate::check::prune::check_removal;
use crate::error::Error;
use crate::named::{Figure, Hierarchy, Points, Score};
use crate::solve::prune::removals;
use std::sync::Arc;

#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Removal {
    pub hierarchy: Arc<Hierarchy>,
    pub removed: usize,
}

impl Removal {
    pub fn solve(&self) -> Result<Solved, Error> {
        let removals = removals(&self.hierarchy.tree);
        let removed = self.removed;
        let score = Score::exact(removals.value(removed)?.into());
        Ok(Solved::new(score, move || {
            let plan = removals.plan(removed);
            Found::plain(plan.expect("a removal that has a value has a plan"))
        }))
    }

    pub fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        check_removal(&self.hierarchy.tree, self.removed, plan).map(Figure::from)
    }

    pub fn curve(&self) -> Points {
        Points::Counts(removals(&self.hierarchy.tree).curve())
    }
}
