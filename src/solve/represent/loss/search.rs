//! The least loss of one service with so many tips.
//!
//! Give each kept tip a price, and drop the limit on their number. That is quick to solve, and what
//! it costs, less the price of M tips, is a bound on every plan of M. At the right price the
//! cheapest plan usually has just M tips, and so meets the bound. Otherwise the program runs again
//! for each size, and keeps only the partial plans that are within a gap of the cheapest. It then
//! finds every plan within that gap of the bound, and the gap grows until there is one.

use super::floor::{Floor, Sample, TOLERANCE, capped};
use super::program::{Pass, Program};
use super::{Loss, ROUNDING, Rated};
use crate::error::Error;
use crate::problem::estimate::Estimate;
use crate::problem::represent::Service;
use crate::solve::budget::Budget;
use std::collections::BTreeMap;

/// Prices are lowered by this factor, so that a tie goes to the plan with more tips. Its total is
/// the smaller, so no digits cancel in its bound.
const DISCOUNT: f64 = 1.0 - TOLERANCE / 4.0;

/// A service, and all that has been learnt of it. What is learnt for one size bears on the others.
pub struct Search<'a, L> {
    pub service: &'a Service,
    loss: L,
    program: Program<'a, L>,
    /// Each with its cheapest plan. The first is at the price 0.
    floors: Vec<(Floor, Vec<u32>)>,
    /// By size.
    attempts: BTreeMap<usize, Attempt>,
}

/// The best plan of one size that has been found, and a bound on all of that size.
pub struct Attempt {
    pub best: Rated,
    pub bound: f64,
}

impl Attempt {
    fn size(&self) -> usize {
        self.best.plan.len()
    }

    fn is_proved(&self) -> bool {
        self.bound == self.best.total
    }

    fn raise(&mut self, bound: f64) {
        self.bound = capped(self.bound.max(bound), self.best.total);
    }
}

impl<'a, L: Loss> Search<'a, L> {
    pub fn new(service: &'a Service, loss: L) -> Self {
        let all = loss.rated(service, loss.best_of_all(service));
        let floor = Floor {
            price: 0.0,
            cheapest: all.sample(),
        };
        Self {
            service,
            loss,
            program: Program::new(service, loss),
            floors: vec![(floor, all.plan)],
            attempts: BTreeMap::new(),
        }
    }

    /// The size that it may have beyond which further tips gain nothing.
    pub fn useful_size(&self) -> usize {
        let Service { least, most, .. } = *self.service;
        self.floors[0].0.cheapest.size.clamp(least, most)
    }

    pub fn has_tried(&self, size: usize) -> bool {
        self.attempts.contains_key(&size)
    }

    /// Searches for a `size` that the service may have, unless that has been done.
    pub fn solve(&mut self, size: usize, budget: &mut Budget) -> Result<&Attempt, Error> {
        if !self.has_tried(size) {
            let start = self.largest_within(size).map(|(_, plan)| plan.clone());
            let best = self.loss.guess(self.service, start, size, budget)?;
            let mut attempt = Attempt { best, bound: 0.0 };
            attempt.raise(self.bound(size));
            if let Some(floor) = self.find_price(&mut attempt, budget)? {
                self.close_gap(&mut attempt, floor, budget)?;
            }
            self.attempts.insert(size, attempt);
        }
        Ok(&self.attempts[&size])
    }

    /// No plan of this `size` has a smaller loss.
    pub fn bound(&self, size: usize) -> f64 {
        // A further tip never adds to the loss.
        let next = self.attempts.range(size..).next();
        let of_next = next.map_or(0.0, |(_, attempt)| attempt.bound);
        if self.has_tried(size) {
            return of_next;
        }
        let bounds = self.floors.iter().map(|(floor, _)| floor.bound(size));
        self.loss.rounded_up(bounds.fold(of_next, f64::max))
    }

    /// The least loss of each size from the service's least to the `most`, in one pass. `None` if
    /// the `budget` is too small for that.
    pub fn exact_curve(&self, most: usize, budget: &mut Budget) -> Option<Vec<Estimate<f64>>> {
        let least = self.service.least;
        let mut curve = vec![Estimate::exact(self.floors[0].0.cheapest.total); most + 1 - least];
        if self.floors[0].0.cheapest.size > least {
            let most = most.min(self.useful_size()) as u32;
            for way in self.program.run(0.0, Pass::Costs { most }, budget)?.best {
                if let Some(extra) = (way.count as usize).checked_sub(least) {
                    curve[extra] = Estimate::exact(way.cost);
                }
            }
        }
        Some(curve)
    }

    /// The same from a search for the `most`, and from guesses. It may miss its bounds.
    pub fn rough_curve(
        &mut self,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Estimate<f64>>, Error> {
        let least = self.service.least;
        let mut samples = vec![self.solve(most, budget)?.best.sample()];
        samples.extend(self.floors.iter().map(|(floor, _)| floor.cheapest));
        let doubling = std::iter::successors(Some(least), |size| Some(size * 2 + 1));
        for size in doubling.take_while(|&size| size < most) {
            samples.push(self.loss.guess(self.service, None, size, budget)?.sample());
        }
        let estimate = |size: usize| {
            let fitting = samples.iter().filter(|sample| sample.size <= size);
            let value = fitting.map(|it| it.total).fold(f64::INFINITY, f64::min);
            let bound = capped(self.bound(size), value);
            Estimate { value, bound }
        };
        Ok((least..=most).map(estimate).collect())
    }

    /// The floor with the largest plan that has at most this `size`.
    fn largest_within(&self, size: usize) -> Option<&(Floor, Vec<u32>)> {
        let within = self.floors.iter().filter(|(_, plan)| plan.len() <= size);
        within.max_by_key(|(_, plan)| plan.len())
    }

    fn offer(
        &self,
        attempt: &mut Attempt,
        plan: Vec<u32>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let size = attempt.size();
        let rated = self.loss.guess(self.service, Some(plan), size, budget)?;
        if rated.total < attempt.best.total {
            attempt.best = rated;
        }
        Ok(())
    }

    /// The price with the highest bound, unless the search ends first. Each round tries the price
    /// at which a plan that is too large ties with one that is not.
    fn find_price(
        &mut self,
        attempt: &mut Attempt,
        budget: &mut Budget,
    ) -> Result<Option<Floor>, Error> {
        let size = attempt.size();
        let known = self.floors.iter().map(|(floor, _)| floor.cheapest);
        let larger = known.filter(|sample| sample.size > size);
        let Some(mut large) = larger.min_by_key(|sample| sample.size) else {
            // The best plan of all fits.
            attempt.raise(attempt.best.total);
            return Ok(None);
        };
        let mut small = self.largest_within(size).map(|(floor, _)| floor.cheapest);
        while !attempt.is_proved() {
            let rivals = small.into_iter().chain([attempt.best.sample()]);
            let prices = rivals.map(|sample: Sample| sample.price_against(large));
            let price = DISCOUNT * prices.fold(f64::INFINITY, f64::min);
            let Some(found) = self.program.run(price, Pass::AnySize, budget) else {
                break;
            };
            let plan = found.tip_sets.tips(found.best[0].parts[0]);
            let rated = self.loss.rated(self.service, plan);
            let cheapest = rated.sample();
            if cheapest.size <= size {
                self.offer(attempt, rated.plan.clone(), budget)?;
            }
            let floor = Floor { price, cheapest };
            self.floors.push((floor, rated.plan));
            attempt.raise(self.loss.rounded_up(floor.bound(size)));
            let saved = large.total_at(size, price) - floor.least(size);
            if saved <= ROUNDING * floor.scale(size) {
                return Ok(Some(floor));
            }
            if cheapest.size > size {
                large = cheapest;
            } else {
                small = Some(cheapest);
            }
        }
        Ok(None)
    }

    fn close_gap(
        &self,
        attempt: &mut Attempt,
        floor: Floor,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let least = floor.least(attempt.size());
        // A gap that rounds to 0 would never grow.
        let mut gap = ((attempt.best.total - least) / 256.0).max(f64::MIN_POSITIVE);
        while !attempt.is_proved() {
            // The slack only keeps more plans, and those of one size are compared without prices.
            let slack = ROUNDING * (floor.least(0) + gap);
            let pass = Pass::EachSize {
                most: attempt.size() as u32,
                gap: gap + slack,
            };
            let Some(found) = self.program.run(floor.price, pass, budget) else {
                break;
            };
            if let Some(largest) = found.best.last() {
                self.offer(attempt, found.tip_sets.tips(largest.parts[0]), budget)?;
            }
            attempt.raise(self.loss.rounded_up(least + gap));
            gap = (4.0 * gap).min(attempt.best.total - least);
        }
        Ok(())
    }
}
