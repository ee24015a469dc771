//! The least loss of all the services together.
//!
//! Each has a curve of its loss by its number of tips, and a knapsack shares the tips out. A whole
//! curve is dear and little of it matters, so the knapsack runs on the curves' bounds. The points
//! that it picks are then solved, which raises the bounds there and nearby. Once it picks only
//! points that are solved, their plan meets a bound on every share.

use super::Loss;
use super::floor::capped;
use super::search::Search;
use super::shares::Shares;
use crate::error::Error;
use crate::problem::estimate::Estimate;
use crate::solve::budget::Budget;
use crate::solve::prune::Sum;
use crate::solve::represent::Instance;

/// A search for each service. A number of *extra* tips counts those beyond the minima.
pub struct Searches<'a, L> {
    instance: &'a Instance,
    searches: Vec<Search<'a, L>>,
}

/// What a search for the fewest tips has come to.
pub enum Fewest {
    /// A plan for each service, and a bound on the size of any that is enough. If time ran out,
    /// these are not enough yet.
    Found { plans: Vec<Vec<u32>>, bound: usize },
    /// No plan is enough, since each has at least this loss.
    None { loss: f64 },
}

/// A plan for each service, and what is known of the best with the same sizes.
struct Trial {
    plans: Vec<Vec<u32>>,
    loss: Estimate<f64>,
    /// Whether any of the sizes had not been tried before.
    is_new: bool,
}

impl<'a, L: Loss> Searches<'a, L> {
    pub fn new(instance: &'a Instance, loss: L) -> Self {
        let services = instance.services.iter();
        let searches = services.map(|service| Search::new(service, loss)).collect();
        Self { instance, searches }
    }

    /// The best plan for each service, of a `size` in all that the limits allow, and their loss.
    pub fn best_of_size(
        &mut self,
        size: usize,
        budget: &mut Budget,
    ) -> Result<(Vec<Vec<u32>>, Estimate<f64>), Error> {
        let extra = size - self.instance.fewest();
        let most = |search: &Search<'_, L>| search.service.most;
        // At first nothing is known, and a loss is taken to fall as the number of tips grows.
        let guess = |search: &Search<'_, L>, size: usize| {
            search.service.clients.len() as f64 / size.max(1) as f64
        };
        let first = self.shares(extra, most, guess, budget);
        let mut best = self.try_sizes(&first.of(extra), budget)?;
        let mut bound = 0.0f64;
        loop {
            let shares = self.shares(extra, most, Search::bound, budget);
            bound = capped(bound.max(shares.bound(extra)), best.loss.value);
            if bound == best.loss.value || budget.is_spent() {
                break;
            }
            let trial = self.try_sizes(&shares.of(extra), budget)?;
            let is_new = trial.is_new;
            if trial.loss.value < best.loss.value {
                best = trial;
            } else if !is_new {
                break;
            }
        }
        Ok((best.plans, Estimate { bound, ..best.loss }))
    }

    /// The fewest tips that lose no more than is `allowed`.
    pub fn fewest_for(&mut self, allowed: f64, budget: &mut Budget) -> Result<Fewest, Error> {
        let fewest = self.instance.fewest();
        let useful: usize = self.searches.iter().map(Search::useful_size).sum();
        let room = useful - fewest;
        let mut extra = 0;
        loop {
            let shares = self.shares(room, Search::useful_size, Search::bound, budget);
            let Some(least) = (extra..=room).find(|&extra| shares.bound(extra) <= allowed) else {
                let loss = shares.bound(room);
                return Ok(Fewest::None { loss });
            };
            extra = least;
            let trial = self.try_sizes(&shares.of(extra), budget)?;
            let is_stuck = budget.is_spent() || !trial.is_new && !trial.loss.is_optimal();
            if trial.loss.value <= allowed || is_stuck {
                let plans = trial.plans;
                let bound = fewest + extra;
                return Ok(Fewest::Found { plans, bound });
            }
            // The best share is solved, and only the rounding of its sum made it seem enough.
            extra += usize::from(!trial.is_new);
        }
    }

    /// The least loss for 1 to the `most` tips; `None` where the minima need more.
    pub fn curve(
        &mut self,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Option<Estimate<f64>>>, Error> {
        let fewest = self.instance.fewest();
        let mut points = vec![None; most];
        let Some(extra) = most.checked_sub(fewest).filter(|_| most > 0) else {
            return Ok(points);
        };
        let last = |search: &Search<'_, L>| search.service.most.min(search.service.least + extra);
        let exact: Vec<_> = budget.lend(budget.share(0.7), |budget| {
            let curve = |search: &Search<'_, L>| search.exact_curve(last(search), budget);
            self.searches.iter().map(curve).collect()
        });
        let mut values = Vec::new();
        let mut bounds = Vec::new();
        for (search, exact) in self.searches.iter_mut().zip(exact) {
            let curve = exact.map_or_else(|| search.rough_curve(last(search), budget), Ok)?;
            values.push(curve.iter().map(Estimate::value).collect());
            bounds.push(curve.iter().map(Estimate::bound).collect());
        }
        let values = Shares::new(&values, extra, budget);
        let bounds = Shares::new(&bounds, extra, budget);
        for size in fewest..=most {
            let value = values.totals[size - fewest];
            let bound = capped(bounds.bound(size - fewest), value);
            points[size - 1] = Some(Estimate { value, bound });
        }
        Ok(points)
    }

    /// Shares out up to so many `extra` tips, by the `loss` of each search at each size up to its
    /// `most`.
    fn shares(
        &self,
        extra: usize,
        most: impl Fn(&Search<'a, L>) -> usize,
        loss: impl Fn(&Search<'a, L>, usize) -> f64,
        budget: &mut Budget,
    ) -> Shares {
        let curve = |search: &Search<'a, L>| {
            let least = search.service.least;
            let sizes = least..=most(search).min(least + extra);
            sizes.map(|size| loss(search, size)).collect()
        };
        let curves: Vec<Vec<f64>> = self.searches.iter().map(curve).collect();
        Shares::new(&curves, extra, budget)
    }

    /// Solves each service with so many `extras`.
    fn try_sizes(&mut self, extras: &[usize], budget: &mut Budget) -> Result<Trial, Error> {
        let mut plans = Vec::new();
        let mut value = Sum::default();
        let mut bound = Sum::default();
        let mut is_new = false;
        for (search, extra) in self.searches.iter_mut().zip(extras) {
            let size = search.service.least + extra;
            is_new |= !search.has_tried(size);
            let attempt = search.solve(size, budget)?;
            plans.push(attempt.best.plan.clone());
            value.add(attempt.best.total);
            bound.add(attempt.bound);
        }
        Ok(Trial {
            plans,
            loss: Estimate {
                value: value.value(),
                bound: bound.value(),
            },
            is_new,
        })
    }
}
