//! The tips that make a *loss* the least: a sum over the clients of what each one's distance from
//! the nearest kept tip costs.
//!
//! `program` solves one service with a price on each tip, `search` looks for the price that yields
//! some number of tips, and `market` and `groups` share a number out among services. What is
//! particular to a loss is in `distance` and `beyond`.

mod beyond;
mod cross;
mod distance;
mod floor;
mod groups;
mod lloyd;
mod market;
mod merge;
mod program;
mod schedule;
mod search;
mod shares;
mod tip_sets;

pub use beyond::Beyond;
pub use distance::Distance;
pub use groups::{Fewest, Searches};

use crate::error::Error;
use crate::problem::represent::Service;
use crate::solve::budget::Budget;
use crate::solve::represent::Nearest;
use crate::solve::sum::Sum;

/// More than the share of a sum that rounding takes from it in a pass.
const ROUNDING: f64 = 1e-12;

/// One way to serve a subtree. Beside its `cost` it has a price for each tip that it keeps. The
/// prices stay out of the cost, where they would swamp the digits of short distances.
#[derive(Clone, Copy)]
pub struct Way {
    /// What it asks of the rest of the tree, or makes that pay. Less is better.
    pub burden: f64,
    pub cost: f64,
    /// Where a loss keeps an envelope, the argument from which this way is the best.
    pub from: f64,
    /// How many tips it keeps.
    pub count: u32,
    /// Those tips, as two sets of the [`TipSets`](tip_sets::TipSets).
    pub parts: [u32; 2],
}

/// The ways to serve a subtree. Each list is a *front*, or one for each size by ascending size. A
/// front has the ways that could be the best, from the greatest burden down.
#[derive(Clone, Default)]
pub struct Ways {
    /// Some clients may go out to a kept tip. The burden is of those.
    pub outward: Vec<Way>,
    /// None goes out, and others may come in. The burden is the distance to the tip for them.
    pub inward: Vec<Way>,
}

/// A plan, and its loss.
#[derive(Clone)]
pub struct Rated {
    pub plan: Vec<u32>,
    pub total: f64,
}

/// What the search must know of a loss.
pub trait Loss: Copy + Send + Sync {
    /// The burden of an outward way in which no client goes out.
    const CLOSED: f64;

    /// What a unit of weight costs at this `distance`.
    fn at(self, distance: f64) -> f64;

    /// No less than a unit of weight costs in a subtree of this `height`, if it goes to the top or
    /// to any tip of that subtree, or if it is given up.
    fn at_stake(self, height: f64) -> f64;

    /// The least that a loss can be if it is at least this `bound`.
    fn rounded_up(self, bound: f64) -> f64 {
        bound
    }

    /// A plan that no plan of any size beats.
    fn best_of_all(self, service: &Service) -> Vec<u32>;

    /// A good plan of this `size`, found quickly from a `start` that is no larger, if there is one.
    fn guess(
        self,
        service: &Service,
        start: Option<Vec<u32>>,
        size: usize,
        budget: &mut Budget,
    ) -> Result<Rated, Error>;

    /// The burden and the cost of each outward way for a tip of this `weight` that is not kept.
    fn dropped(self, weight: f64) -> impl Iterator<Item = (f64, f64)>;

    /// Moves the point of view up a branch of this `length`.
    fn lift(self, ways: &mut Ways, length: f64);

    /// Leaves the front of some `ways`, with tips at this `price`.
    fn front(self, ways: &mut Vec<Way>, price: f64);

    /// The best way of a front of `guests` whose clients go so far, with its cost then.
    fn guest(self, guests: &[Way], distance: f64) -> Option<(&Way, f64)>;

    /// Adds to `sums` the ways that could be the best of those made of `one` front and an `other`.
    fn add(self, one: &[Way], other: &[Way], sums: &mut Vec<Way>);

    /// The least by which the `front` beats a `way` that never beats it.
    fn excess(self, front: &[Way], way: &Way, price: f64) -> f64;

    /// The loss of the plan whose tips are the `nearest`.
    fn total(self, service: &Service, nearest: &Nearest) -> f64 {
        let of_tip = |&tip: &u32| {
            let distance = nearest.distances[tip as usize];
            service.options.weight_of(tip) * self.at(distance)
        };
        Sum::of(service.clients.iter().map(of_tip))
    }

    fn rated(self, service: &Service, plan: Vec<u32>) -> Rated {
        let total = self.total(service, &service.nearest(&plan));
        Rated { plan, total }
    }
}

impl Way {
    /// How much more it costs than the `other`, with tips at this `price`.
    fn above(&self, other: &Self, price: f64) -> f64 {
        let tips = f64::from(self.count) - f64::from(other.count);
        (self.cost - other.cost) + price * tips
    }

    /// The tips of two ways that have one part each, with a `burden` and a `cost`.
    fn with(&self, other: &Self, burden: f64, cost: f64) -> Self {
        Self {
            burden,
            cost,
            from: 0.0,
            count: self.count + other.count,
            parts: [self.parts[0], other.parts[0]],
        }
    }
}

impl Ways {
    fn len(&self) -> usize {
        self.outward.len() + self.inward.len()
    }
}

/// Sorts by descending burden. The ways come in sorted runs, which a stable sort finds.
fn sort(ways: &mut [Way]) {
    ways.sort_by(|one, other| other.burden.total_cmp(&one.burden));
}
