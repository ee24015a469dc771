//! The least loss of all the services together.
//!
//! Each has a curve of its loss by its number of tips. One price for all shares the tips out nearly
//! as the best plan does, and a knapsack does the rest. A whole curve is dear and little of it
//! matters, so the knapsack runs on the curves' bounds. The points that it picks are then solved,
//! which raises the bounds there and nearby. Once it picks only points that are solved, their plan
//! meets a bound on every share.

use super::Loss;
use super::floor::capped;
use super::market::{Demand, Market, Target, between};
use super::search::Search;
use super::shares::Shares;
use crate::error::Error;
use crate::problem::estimate::Estimate;
use crate::problem::represent::Service;
use crate::solve::budget::Budget;
use crate::solve::represent::Instance;
use crate::solve::sum::Sum;

/// Far more than the share of a sum of priced bounds that is rounding.
const SLACK: f64 = 1e-9;

/// A search for each service. A number of *extra* tips counts those beyond the minima.
pub struct Searches<'a, L> {
    instance: &'a Instance,
    market: Market<'a, L>,
}

/// What a search for the fewest tips has come to.
pub enum Fewest {
    /// A plan for each service, and a bound on the size of any that is enough. If time ran out,
    /// these are not enough yet.
    Found { plans: Vec<Vec<u32>>, bound: usize },
    /// No plan is enough, since each has at least this loss.
    Impossible { loss: f64 },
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
        let market = Market::new(searches);
        Self { instance, market }
    }

    /// The best plan for each service, of a `size` in all that the limits allow, and their loss.
    pub fn best_of_size(
        &mut self,
        size: usize,
        budget: &mut Budget,
    ) -> Result<(Vec<Vec<u32>>, Estimate<f64>), Error> {
        let (price, sizes) = self.first_sizes(size, budget)?;
        let mut best = self.try_sizes(&sizes, budget)?;
        let mut bound = 0.0f64;
        loop {
            let (starts, curves) = self.bounds_that_matter(size, price, best.loss.value);
            let extra = size - starts.iter().sum::<usize>();
            let shares = Shares::new(&curves, extra, budget);
            bound = capped(bound.max(shares.bound(extra)), best.loss.value);
            if bound == best.loss.value || budget.is_spent() {
                break;
            }
            let each = starts.iter().zip(shares.of(extra));
            let sizes: Vec<usize> = each.map(|(start, extra)| start + extra).collect();
            let trial = self.try_sizes(&sizes, budget)?;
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
        let useful = self.market.searches.iter().map(Search::useful_size);
        let useful: Vec<usize> = useful.collect();
        let all = self.try_sizes(&useful, budget)?;
        if all.loss.bound > allowed {
            let loss = all.loss.bound;
            return Ok(Fewest::Impossible { loss });
        }
        let [large, small] = self.market.around(Target::Loss(allowed), budget)?;
        let mut bound = self.instance.fewest();
        loop {
            bound = bound.max(self.fewest_at(large.price, allowed));
            if bound >= large.size() || budget.is_spent() {
                let nearest = if bound >= large.size() { large } else { small };
                let plans = self.try_sizes(&nearest.sizes, budget)?.plans;
                return Ok(Fewest::Found { plans, bound });
            }
            let (plans, loss) = self.best_of_size(bound, budget)?;
            if loss.bound <= allowed {
                return Ok(Fewest::Found { plans, bound });
            }
            bound += 1;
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
            let curve = |search: &mut Search<'_, L>| search.exact_curve(last(search), budget);
            self.market.searches.iter_mut().map(curve).collect()
        });
        let mut values = Vec::new();
        let mut bounds = Vec::new();
        for (search, exact) in self.market.searches.iter_mut().zip(exact) {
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

    /// A price for all services, and sizes near to their demand that add up to this `size`.
    fn first_sizes(
        &mut self,
        size: usize,
        budget: &mut Budget,
    ) -> Result<(f64, Vec<usize>), Error> {
        // A search finds its own price, and proves more as it goes.
        if self.market.searches.len() == 1 {
            return Ok((0.0, vec![size]));
        }
        let [large, small] = self.market.around(Target::Size(size), budget)?;
        if large.size() < size {
            let most = self.instance.services.iter().map(|service| service.most);
            return Ok((0.0, between(&large.sizes, &Vec::from_iter(most), size)));
        }
        let Demand { price, sizes } = large;
        Ok((price, between(&small.sizes, &sizes, size)))
    }

    /// By service, the bounds on its loss from its least size on, with up to so many `extra` tips.
    fn bounds(&self, extra: usize) -> Vec<Vec<f64>> {
        let curve = |search: &Search<'a, L>| {
            let Service { least, most, .. } = *search.service;
            let sizes = least..=most.min(least + extra);
            sizes.map(|size| search.bound(size)).collect()
        };
        self.market.searches.iter().map(curve).collect()
    }

    /// No plan with fewer tips loses as little as is `allowed`, as this `price` shows.
    fn fewest_at(&self, price: f64, allowed: f64) -> usize {
        if price == 0.0 {
            return 0;
        }
        let curves = self.bounds(self.instance.most());
        let least = Sum::of(curves.iter().map(|curve| cheapest(curve, price)));
        let extra = (least * (1.0 - SLACK) - allowed) / price;
        self.instance.fewest() + extra.ceil() as usize
    }

    /// By service, the least size that it has in any plan of this `size` and at most this `loss`,
    /// and its bounds from there to the greatest such size. Any `price` is right, and a good one
    /// leaves few sizes.
    fn bounds_that_matter(
        &self,
        size: usize,
        price: f64,
        loss: f64,
    ) -> (Vec<usize>, Vec<Vec<f64>>) {
        let extra = size - self.instance.fewest();
        let mut curves = self.bounds(extra);
        let least = Sum::of(curves.iter().map(|curve| cheapest(curve, price)));
        let gap = (loss + price * extra as f64) * (1.0 + SLACK) - least;
        let mut starts = Vec::new();
        for (service, curve) in self.instance.services.iter().zip(&mut curves) {
            let most = cheapest(curve, price) + gap;
            let mut near = (0..curve.len()).filter(|&at| curve[at] + price * at as f64 <= most);
            let first = near.next().expect("the plan with this loss has a size");
            curve.truncate(near.next_back().unwrap_or(first) + 1);
            curve.drain(..first);
            starts.push(service.least + first);
        }
        (starts, curves)
    }

    /// Solves each service with one of the `sizes`.
    fn try_sizes(&mut self, sizes: &[usize], budget: &mut Budget) -> Result<Trial, Error> {
        let mut each = self.market.searches.iter().zip(sizes);
        let is_new = each.any(|(search, &size)| !search.has_tried(size));
        let mut plans = Vec::new();
        let mut value = Sum::default();
        let mut bound = Sum::default();
        for attempt in self.market.solve(sizes, budget)? {
            plans.push(attempt.best.plan);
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

/// The least of a `curve` with its extra tips at this `price`.
fn cheapest(curve: &[f64], price: f64) -> f64 {
    let each = curve.iter().enumerate();
    let costs = each.map(|(extra, loss)| loss + price * extra as f64);
    costs.fold(f64::INFINITY, f64::min)
}
