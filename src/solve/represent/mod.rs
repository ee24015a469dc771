//! Tips that stand for the rest: each tip is served by the nearest one that is kept.

mod farthest;
mod nearest;
mod radius;
#[cfg(test)]
pub(super) mod tests;
mod typical;

pub use farthest::{farthest, farthest_curve};
pub use nearest::Nearest;
pub use radius::radius;
pub use typical::{typical, typical_curve};

use super::budget::Budget;
use super::prune::{Sum, rank_first};
use super::solution::{Choice, Solution};
use crate::error::{Error, require};
use crate::graph::Tree;
use crate::problem::estimate::Estimate;
use crate::problem::prune::Options;
use crate::problem::represent::Service;

/// One instance of these problems.
#[derive(Clone, Copy)]
struct Instance<'a> {
    tree: &'a Tree,
    options: &'a Options,
    service: &'a Service,
}

/// Runs a `search` on the instance that these `options` make, within their time limit.
fn with_instance<T>(
    tree: &Tree,
    options: &Options,
    search: impl FnOnce(Instance<'_>, &mut Budget) -> Result<T, Error>,
) -> Result<T, Error> {
    let instance = Instance {
        tree,
        options,
        service: &Service::new(tree, options)?,
    };
    search(instance, &mut Budget::new(options.time_limit))
}

impl Instance<'_> {
    fn nearest(&self, plan: &[u32]) -> Nearest {
        Nearest::of(self.tree, self.options, plan)
    }

    /// The distance of each client from the `nearest` tip.
    fn distances(&self, nearest: &Nearest) -> impl Iterator<Item = f64> {
        let clients = self.service.clients.iter();
        clients.map(|&tip| nearest.distances[tip as usize])
    }

    fn greatest_distance(&self, nearest: &Nearest) -> f64 {
        self.distances(nearest).fold(0.0, f64::max)
    }

    fn total_distance(&self, nearest: &Nearest) -> f64 {
        Sum::of(self.distances(nearest))
    }

    /// The size of a plan that is asked to have so many `tips`.
    fn plan_size(&self, tips: usize) -> Result<usize, Error> {
        require(tips > 0, "the number of tips", "at least 1")?;
        let kept = self.options.kept.len();
        if kept > tips {
            return Err(Error::TooManyKept { kept, tips });
        }
        match self.service.clients.first() {
            Some(&node) if self.service.candidates.is_empty() => Err(Error::OutOfReach { node }),
            _ => Ok(tips.min(self.service.candidates.len())),
        }
    }

    /// Fills a `plan` up to this `size`, with the candidates that add most length to it.
    fn padded(&self, plan: Vec<u32>, size: usize) -> Result<Vec<u32>, Error> {
        if plan.len() >= size {
            return Ok(plan);
        }
        let others = self.tree.leaves_except(&self.service.candidates);
        let options = Options {
            candidates: None,
            unrooted: true,
            ..self.options.clone()
        };
        let ranking = rank_first(self.tree, &options.keep(plan).exclude(others), size)?;
        Ok(ranking.plan(size)?.to_vec())
    }
}
