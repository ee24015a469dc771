//! Tips that stand for the rest: each tip is served by the nearest one that is kept.
//!
//! Each solver works on some [`Service`]s: one for the whole tree, or one for each group.

mod coverage;
mod farthest;
mod loss;
mod nearest;
mod neighbours;
mod radius;
#[cfg(test)]
pub(super) mod tests;
mod typical;

pub use coverage::{cover_share, coverage, coverage_curve};
pub use farthest::{farthest, farthest_curve};
pub use nearest::Nearest;
pub use neighbours::neighbours;
pub use radius::radius;
pub use typical::{typical, typical_curve};

use super::prune::rank_first;
use super::sum::Sum;
use crate::error::{Error, require};
use crate::graph::Tree;
use crate::problem::prune::Options;
use crate::problem::represent::Service;

/// The services of one question.
struct Instance {
    services: Vec<Service>,
    kept: usize,
    candidates: usize,
    has_limits: bool,
}

impl Instance {
    fn new(tree: &Tree, options: &Options) -> Result<Self, Error> {
        Ok(Self {
            services: Service::all(tree, options)?,
            kept: options.kept.len(),
            candidates: options.eligible(tree).len(),
            has_limits: options.serving_groups.is_some(),
        })
    }

    /// The size of the smallest plan.
    fn fewest(&self) -> usize {
        self.services.iter().map(|service| service.least).sum()
    }

    fn most(&self) -> usize {
        self.services.iter().map(|service| service.most).sum()
    }

    /// The size of a plan that is asked to have so many `tips`.
    fn plan_size(&self, tips: usize) -> Result<usize, Error> {
        let size = self.curve_size(tips)?;
        let tips = tips.min(self.candidates);
        let limit = size.max(self.fewest());
        if tips != limit {
            return Err(Error::GroupsDisallow { tips, limit });
        }
        Ok(size)
    }

    /// Where a curve ends that is asked to run to so many `tips`.
    fn curve_size(&self, tips: usize) -> Result<usize, Error> {
        require(tips > 0, "the number of tips", "at least 1")?;
        let kept = self.kept;
        if kept > tips && !self.has_limits {
            return Err(Error::TooManyKept { kept, tips });
        }
        Ok(tips.min(self.most()))
    }

    /// The clients that no candidate is within the `radius` of.
    fn beyond(&self, radius: f64) -> Vec<Unserved> {
        let mut unserved = Vec::new();
        for service in &self.services {
            let nearest = service.nearest(&service.candidates);
            for &tip in &service.clients {
                let distance = nearest.distances[tip as usize];
                if distance > radius {
                    unserved.push(Unserved {
                        node: service.original(tip),
                        weight: service.options.weight_of(tip),
                        distance,
                    });
                }
            }
        }
        unserved
    }

    /// Refuses an instance in which some client has no candidate within the `radius`.
    fn require_reach(&self, radius: f64) -> Result<(), Error> {
        require_few(self.beyond(radius), 0.0)
    }

    /// Refuses an instance in which some clients have no candidate at all.
    fn require_candidates(&self) -> Result<(), Error> {
        let lacks = |service: &Service| service.candidates.is_empty();
        if self.services.iter().any(lacks) {
            return self.require_reach(f64::MAX);
        }
        Ok(())
    }

    /// One plan from those of the services, in their order.
    fn joined(&self, plans: &[Vec<u32>]) -> Vec<u32> {
        let mut whole = Vec::new();
        for (service, plan) in self.services.iter().zip(plans) {
            whole.extend(plan.iter().map(|&tip| service.original(tip)));
        }
        whole
    }
}

/// A client by its number in the whole tree, and its distance from the nearest candidate.
struct Unserved {
    node: u32,
    weight: f64,
    distance: f64,
}

/// Refuses `unserved` tips that weigh more than is `allowed`, and says which radius would do.
fn require_few(mut unserved: Vec<Unserved>, allowed: f64) -> Result<(), Error> {
    unserved.sort_by(|one, other| other.distance.total_cmp(&one.distance));
    let mut weight = Sum::default();
    for tip in &unserved {
        weight.add(tip.weight);
        if weight.value() > allowed {
            return Err(Error::OutOfReach {
                node: tip.node,
                unserved: unserved.len(),
                radius: tip.distance,
            });
        }
    }
    Ok(())
}

impl Service {
    fn nearest(&self, plan: &[u32]) -> Nearest {
        Nearest::of(&self.tree, &self.options, plan)
    }

    fn greatest_distance(&self, nearest: &Nearest) -> f64 {
        let clients = self.clients.iter();
        let distances = clients.map(|&tip| nearest.distances[tip as usize]);
        distances.fold(0.0, f64::max)
    }

    /// Fills a `plan` up to this `size`, with the candidates that add most length to it.
    fn padded(&self, plan: Vec<u32>, size: usize) -> Result<Vec<u32>, Error> {
        if plan.len() >= size {
            return Ok(plan);
        }
        let mut options = self.options.clone().unrooted(true).keep(plan);
        options.weights = None;
        Ok(rank_first(&self.tree, &options, size)?.plan(size)?.to_vec())
    }
}
