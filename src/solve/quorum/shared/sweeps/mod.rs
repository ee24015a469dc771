//! What sweeps alone can find: a good plan, and a bound.

mod prices;
mod shares;

use super::settle::PriceBounds;
use crate::error::Error;
use crate::problem::estimate::Estimate;
use crate::solve::quorum::parts::Parts;
use crate::solve::quorum::teams::{NEVER, Teams};
use crate::solve::solution::Choice;
use prices::Lean;
use shares::Shares;

/// A sweep that closes this fraction of the gap earns so many more, up to the most.
const GOOD_STEP: u128 = 20;
const EARNED_SWEEPS: usize = 3;
const MOST_PATIENCE: usize = 10;
/// The most of the work that goes to those sweeps.
const SHARE_OF_SWEEPS: f64 = 0.1;

pub struct Sweeps<'a> {
    pub parts: Parts<'a>,
    pub teams: Teams<'a>,
    /// As if the parts cost what was found for them.
    pub best: Choice<u128>,
    /// By node: whether the best plan calls on it.
    pub is_called: Vec<bool>,
    pub has_counting: bool,
    /// By node: its price if a shared node is paid for in every place.
    highs: Vec<u128>,
}

impl<'a> Sweeps<'a> {
    pub fn run(mut parts: Parts<'a>, mut teams: Teams<'a>) -> Result<Self, Error> {
        // This sweep must give a plan, whatever the time.
        parts.sweep(&mut teams, Lean::High, None, |_, price| price);
        if parts.prices[0] == NEVER {
            return Err(teams.blame());
        }
        let mut sweeps = Self {
            highs: parts.prices.clone(),
            has_counting: parts.has_counting(),
            parts,
            teams,
            best: Choice {
                plan: Vec::new(),
                estimate: Estimate {
                    value: NEVER,
                    bound: 0,
                },
            },
            is_called: Vec::new(),
        };
        sweeps.offer_picked(sweeps.called_on(&[0]));
        sweeps.share_prices();
        Ok(sweeps)
    }

    /// The high and the low prices, if there is time and they are still of use.
    pub fn price_bounds(&mut self) -> Option<PriceBounds> {
        let options = self.parts.options;
        let if_unshared = |place, price| if options.places(place) > 1 { 0 } else { price };
        let is_priced = !self.is_over()
            && self
                .parts
                .try_sweep(&mut self.teams, Lean::Low, if_unshared);
        is_priced.then(|| PriceBounds {
            highs: std::mem::take(&mut self.highs),
            lows: self.parts.prices.clone(),
        })
    }

    fn is_over(&mut self) -> bool {
        self.gap() == 0 || self.teams.budget.is_spent()
    }

    /// Bounds the cost by sweeps in which each place of a shared node pays a share, for as long as
    /// they close the gap. That alone proves most deep hierarchies.
    fn share_prices(&mut self) {
        let mut shares = Shares::new(&self.parts, self.best.estimate.value);
        let last = self.teams.budget.work_done() + self.teams.budget.share(SHARE_OF_SWEEPS);
        let mut patience = 1;
        while patience > 0 && !self.is_over() {
            let gap = self.gap();
            let charge = |place, price| shares.charge(place, price);
            if !self.parts.try_sweep(&mut self.teams, Lean::Low, charge) {
                return;
            }
            let bound = self.parts.prices[0].div_ceil(shares.scale);
            self.best.estimate.bound = self.best.estimate.bound.max(bound);
            let is_called = self.called_on(&[0]);
            // Where nothing counts, the search by cores is quicker.
            let goes_on =
                self.has_counting && self.teams.budget.work_done() < last && !self.is_over();
            if goes_on {
                shares.shift(&self.parts, &is_called, &self.teams.picked);
            }
            self.offer_picked(is_called);
            patience = match self.gap() < gap - gap / GOOD_STEP {
                _ if !goes_on => 0,
                true => MOST_PATIENCE.min(patience + EARNED_SWEEPS),
                false => patience - 1,
            };
        }
    }

    fn gap(&self) -> u128 {
        let Estimate { value, bound } = self.best.estimate;
        value.saturating_sub(bound)
    }

    /// Offers the plan that calls on these nodes, and then the best that wins the same shared nodes
    /// or swaps some for others.
    fn offer_picked(&mut self, is_called: Vec<bool>) {
        let options = self.parts.options;
        if self.offer(is_called) && !self.is_over() {
            let is_won = |place| self.is_called[options.original(place) as usize];
            let is_paid = |place| options.places(place) > 1 && is_won(place);
            let charge = |place, price| if is_paid(place) { 0 } else { price };
            if self.parts.try_sweep(&mut self.teams, Lean::High, charge) {
                self.offer(self.called_on(&[0]));
            }
        }
    }

    pub fn called_on(&self, first: &[u32]) -> Vec<bool> {
        self.parts.called_on(first, &self.teams.picked)
    }

    /// Offers the plan that calls on these nodes, and says whether it is the best so far.
    pub fn offer(&mut self, is_called: Vec<bool>) -> bool {
        let (plan, value) = self.parts.plan(&is_called);
        let is_best = value < self.best.estimate.value;
        if is_best {
            self.best.plan = plan;
            self.best.estimate.value = value;
            self.is_called = is_called;
        }
        is_best
    }
}
