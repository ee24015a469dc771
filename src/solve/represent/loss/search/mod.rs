//! The least loss of one service with so many tips.
//!
//! Give each kept tip a price, and drop the limit on their number. That is quick to solve, and what
//! it costs, less the price of M tips, is a bound on every plan of M. At the right price the
//! cheapest plan usually has just M tips, or ties with one that has, and so meets the bound.
//! Otherwise the program runs again for each size, and keeps only the partial plans that are within
//! a gap of the cheapest. It then finds every plan within that gap of the bound, and the gap grows
//! until there is one.

mod curve;

use super::cross::crossed;
use super::floor::{DISCOUNT, Floor, Sample, capped, estimated_price};
use super::merge::Pass;
use super::program::{Found, Program};
use super::{Loss, ROUNDING, Rated, Way};
use crate::error::Error;
use crate::problem::represent::Service;
use crate::solve::budget::Budget;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

/// The work for each node that a plan still gets when time has run out.
const LAST_POLISH: usize = 32;
/// On real trees, a pass takes less work for each node than this.
const USUAL_PASS: u64 = 200;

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

/// The best plan for one size that has been found, and a bound on all of that size.
#[derive(Clone)]
pub struct Attempt {
    size: usize,
    /// Until the search ends it may have fewer tips. Further ones never add to its loss.
    pub best: Rated,
    pub bound: f64,
}

impl Attempt {
    fn is_proved(&self) -> bool {
        self.bound == self.best.total
    }

    fn raise(&mut self, bound: f64) {
        self.bound = capped(self.bound.max(bound), self.best.total);
    }

    fn offer(&mut self, rated: &Rated) {
        if rated.plan.len() <= self.size && rated.total < self.best.total {
            self.best = rated.clone();
            self.raise(0.0);
        }
    }

    fn sample(&self) -> Sample {
        Sample {
            size: self.size,
            total: self.best.total,
        }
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
            let best = match self.largest_within(size) {
                Some((floor, plan)) => Rated {
                    plan: plan.clone(),
                    total: floor.cheapest.total,
                },
                None => self.first_guess(size)?,
            };
            let mut attempt = Attempt {
                size,
                best,
                bound: 0.0,
            };
            attempt.raise(self.bound(size));
            if let Some(floor) = self.find_price(&mut attempt, budget) {
                self.cross(&mut attempt);
                self.close_gap(&mut attempt, floor, budget);
            }
            self.complete(&mut attempt)?;
            self.attempts.insert(size, attempt);
        }
        Ok(&self.attempts[&size])
    }

    /// A plan of this `size` with no search.
    pub fn first_guess(&self, size: usize) -> Result<Rated, Error> {
        let none = &mut Budget::new(Duration::ZERO);
        self.loss.guess(self.service, None, size, none)
    }

    /// The size that it may have which is nearest to that of the cheapest plan at a `price`. `None`
    /// if the `budget` runs out.
    pub fn size_at(&mut self, price: f64, budget: &mut Budget) -> Option<usize> {
        let mut least = self.service.least;
        let mut most = self.useful_size();
        // Sizes fall as prices rise, so the floors on either side may settle it.
        for (floor, _) in &self.floors {
            let size = floor.cheapest.size.clamp(least, most);
            if floor.price < price {
                most = size;
            } else {
                least = size;
            }
        }
        if least == most {
            return Some(least);
        }
        let (floor, _) = self.add_floor(price, budget)?;
        Some(floor.cheapest.size.clamp(least, most))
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

    /// The floor with the largest plan that has at most this `size`.
    fn largest_within(&self, size: usize) -> Option<&(Floor, Vec<u32>)> {
        let within = self.floors.iter().filter(|(_, plan)| plan.len() <= size);
        within.max_by_key(|(_, plan)| plan.len())
    }

    /// The floor with the smallest plan that has more than this `size`; of several, the dearest.
    fn smallest_beyond(&self, size: usize) -> Option<&(Floor, Vec<u32>)> {
        let beyond = self.floors.iter().filter(|(_, plan)| plan.len() > size);
        beyond.min_by_key(|(floor, plan)| (plan.len(), Reverse(floor.price.to_bits())))
    }

    /// Fills the best plan up to its size. If the search was cut short, it gets a last polish.
    fn complete(&self, attempt: &mut Attempt) -> Result<(), Error> {
        if attempt.is_proved() && attempt.best.plan.len() == attempt.size {
            return Ok(());
        }
        let polish = if attempt.is_proved() { 0 } else { LAST_POLISH };
        let work = polish * self.service.tree.node_count();
        let budget = &mut Budget::new(Duration::MAX).of_work(work as u64);
        let start = std::mem::take(&mut attempt.best.plan);
        let size = attempt.size;
        attempt.best = self.loss.guess(self.service, Some(start), size, budget)?;
        attempt.raise(0.0);
        Ok(())
    }

    /// The price with the highest bound, unless the search ends first.
    ///
    /// The first prices are estimates, for as long as those find new sizes. Each later one is that
    /// at which a plan that is too large ties with one that is not.
    fn find_price(&mut self, attempt: &mut Attempt, budget: &mut Budget) -> Option<Floor> {
        let size = attempt.size;
        let Some(&(mut large, _)) = self.smallest_beyond(size) else {
            // The best plan of all fits.
            attempt.raise(attempt.best.total);
            return None;
        };
        let mut small = self.largest_within(size).map(|&(floor, _)| floor);
        let mut may_estimate = true;
        let usual_work = USUAL_PASS * self.service.tree.node_count() as u64;
        let most_for_an_estimate = budget.share(0.2).max(usual_work);
        while !attempt.is_proved() {
            let rivals = small.iter().map(|it| it.cheapest).chain([attempt.sample()]);
            let ties = rivals.map(|sample| sample.price_against(large.cheapest));
            let tie = DISCOUNT * ties.fold(f64::INFINITY, f64::min);
            let estimate = match self.floors.len() {
                1 => attempt.sample().usual_price(),
                _ => estimated_price(large, small, size),
            };
            let estimate = estimate.filter(|_| may_estimate);
            let price = estimate.unwrap_or(tie);
            let work = estimate.map_or(u64::MAX, |_| most_for_an_estimate);
            let Some((floor, rated)) = budget.lend(work, |budget| self.add_floor(price, budget))
            else {
                // On a deep tree a high price takes long. Ties start low, and so give some bound.
                estimate?;
                may_estimate = false;
                continue;
            };
            attempt.offer(&rated);
            let cheapest = floor.cheapest;
            attempt.raise(self.loss.rounded_up(floor.bound(size)));
            let saved = large.cheapest.total_at(size, price) - floor.least(size);
            if estimate.is_none() && saved <= ROUNDING * floor.scale(size) {
                return Some(floor);
            }
            let replaced = if cheapest.size > size {
                Some(std::mem::replace(&mut large, floor))
            } else {
                small.replace(floor)
            };
            may_estimate &= replaced.is_none_or(|old| old.cheapest.size != cheapest.size);
        }
        None
    }

    fn add_floor(&mut self, price: f64, budget: &mut Budget) -> Option<(Floor, Rated)> {
        let found = self.program.run(price, Pass::AnySize, budget)?;
        let rated = self.rated(&found, &found.best[0]);
        let cheapest = rated.sample();
        let floor = Floor { price, cheapest };
        self.floors.push((floor, rated.plan.clone()));
        Some((floor, rated))
    }

    /// Offers a mix of the plans on either side of the size. With whole lengths or weights, many
    /// sizes tie at one price.
    fn cross(&self, attempt: &mut Attempt) {
        let size = attempt.size;
        if !attempt.is_proved()
            && let Some((_, small)) = self.largest_within(size)
            && let Some((_, large)) = self.smallest_beyond(size)
        {
            let mix = crossed(self.service, self.loss, [small, large], size);
            attempt.offer(&self.loss.rated(self.service, mix));
        }
    }

    fn close_gap(&mut self, attempt: &mut Attempt, floor: Floor, budget: &mut Budget) {
        let least = floor.least(attempt.size);
        // A gap that rounds to 0 would never grow.
        let mut gap = ((attempt.best.total - least) / 256.0).max(f64::MIN_POSITIVE);
        while !attempt.is_proved() {
            // The slack only keeps more plans, and those of one size are compared without prices.
            let slack = ROUNDING * (floor.least(0) + gap);
            let pass = Pass::EachSize {
                most: attempt.size as u32,
                gap: gap + slack,
            };
            let Some(found) = self.program.run(floor.price, pass, budget) else {
                break;
            };
            if let Some(largest) = found.best.last() {
                attempt.offer(&self.rated(&found, largest));
            }
            attempt.raise(self.loss.rounded_up(least + gap));
            gap = (4.0 * gap).min(attempt.best.total - least);
        }
    }

    fn rated(&self, found: &Found, way: &Way) -> Rated {
        let plan = found.tip_sets.tips(way.parts[0]);
        self.loss.rated(self.service, plan)
    }
}
