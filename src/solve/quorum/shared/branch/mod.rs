//! Branch and bound on the linear relaxation, which is the strong search where gates count.
//!
//! A branch is dropped only if its ranges contradict the gates, if a proved bound reaches the
//! pool's cutoff, or if its least counts hold a plan, since any other in it has something to spare.

mod frontier;
mod linear;
mod proof;
mod rows;
mod splits;
#[cfg(test)]
mod tests;

use super::circuit::Circuit;
use super::draft::Draft;
use super::mend::Mender;
use super::pool::{Plan, Pool};
use super::ranges::{self, Range};
use crate::machine::threads;
use crate::solve::budget::Budget;
use crate::solve::quorum::outward::nearest;
use frontier::{Branch, Frontier};
use linear::relax;
use proof::Proof;
use rows::Known;
use splits::{NEARLY, Splits};

/// The first branch is solved again with more cuts while they close this share of the gap. Any
/// other hands its cuts on to its parts.
const LEAST_RISE: f64 = 0.02;
/// A branch is held against so many of the known plans, since each takes time.
const MOST_PLANS: usize = 2000;
/// A turn is halved after so much work, which takes longer than starting a thread.
const WORK_ALONE: u64 = 1 << 17;

pub struct Branching<'a> {
    circuit: &'a Circuit,
    frontier: Frontier,
    mender: Mender<'a>,
    splits: Splits,
    work_alone: u64,
}

impl<'a> Branching<'a> {
    pub fn new(circuit: &'a Circuit) -> Self {
        Self {
            circuit,
            frontier: Frontier::new(Branch::new(ranges::widest(circuit))),
            mender: Mender::new(circuit),
            splits: Splits::new(circuit),
            work_alone: WORK_ALONE,
        }
    }

    /// Searches until the pool's goal is reached by its own bound, which it returns, or by one that
    /// is `known`.
    ///
    /// A long turn goes on in two halves, each with a copy of the pool. There are two on any number
    /// of threads, so the plans do not depend on that.
    pub fn run(&mut self, pool: &mut Pool, known: u128, budget: &mut Budget) -> u128 {
        let bound = budget.lend(self.work_alone, |budget| self.search(pool, known, budget));
        if known.max(bound) >= pool.goal() || budget.is_spent() {
            return bound;
        }
        let is_quick_to_copy = pool.history.len() <= MOST_PLANS;
        let Some(frontier) = is_quick_to_copy.then(|| self.frontier.fork()).flatten() else {
            return self.search(pool, known, budget);
        };
        let mut fork = Self {
            frontier,
            mender: Mender::new(self.circuit),
            splits: self.splits.clone(),
            ..*self
        };
        let mut copy = pool.clone();
        let old_plans = pool.history.len();
        let halves = vec![(&mut *self, &mut *pool), (&mut fork, &mut copy)];
        budget.share_out(halves, threads::available(), |(half, pool), budget| {
            half.search(pool, known, budget)
        });
        self.frontier.join(fork.frontier);
        for plan in &copy.history[old_plans..] {
            pool.offer(Plan::clone(plan));
        }
        self.frontier.bound()
    }

    fn search(&mut self, pool: &mut Pool, known: u128, budget: &mut Budget) -> u128 {
        while known.max(self.frontier.bound()) < pool.goal()
            && !budget.is_spent()
            && let Some(branch) = self.frontier.next(pool.goal())
        {
            if branch.bound < pool.cutoff() {
                self.work_on(branch, pool, budget);
            }
        }
        self.frontier.bound()
    }

    /// Drops a `branch`, or puts it back tighter or in parts.
    fn work_on(&mut self, mut branch: Branch, pool: &mut Pool, budget: &mut Budget) {
        let circuit = self.circuit;
        let plans = pool.history.iter().take(MOST_PLANS);
        budget.spend(20 * circuit.edges.len() + 4 * plans.len());
        if !ranges::avoid(plans.map(|plan| &plan.counts[..]), &mut branch.ranges)
            || !ranges::narrow(circuit, &mut branch.ranges)
        {
            return;
        }
        let known = Known {
            circuit,
            ranges: &branch.ranges.clone(),
            is_open: &ranges::open(circuit, &branch.ranges),
        };
        if known.is_open.contains(&true) {
            return self.bound(branch, known, pool, budget);
        }
        Draft::new(circuit, |input| branch.ranges[input].low).offer(pool, budget);
        // The deadline may have kept the plan from the pool.
        if budget.deadline().has_passed() {
            self.frontier.follow(branch);
        }
    }

    /// Relaxes a `branch` that has choices left, and rounds that to a plan.
    fn bound(
        &mut self,
        mut branch: Branch,
        known: Known<'_>,
        pool: &mut Pool,
        budget: &mut Budget,
    ) {
        let circuit = self.circuit;
        let rows = known.rows(&branch.cuts);
        if budget.deadline().has_passed() {
            return self.frontier.follow(branch);
        }
        let relaxation = relax(known, &rows, budget);
        let proof = Proof::new(known, &rows, &relaxation.prices);
        let rise = (proof.level() - branch.level).max(0.0);
        self.splits.learn(branch.origin.take(), rise);
        branch.level = proof.level();
        branch.bound = branch.bound.max(proof.bound());
        if budget.deadline().has_passed() {
            return self.frontier.follow(branch);
        }
        let counts = &relaxation.counts;
        if branch.bound < pool.cutoff() {
            let rounded = |input: usize| (counts[input].round() as u32).min(circuit.most(input));
            let mut draft = Draft::new(circuit, rounded);
            self.mender.finish(&mut draft, pool, budget);
        }
        if branch.bound >= pool.cutoff() {
            return;
        }

        let priced = rows.into_iter().zip(&relaxation.prices);
        let binding = priced.filter(|&(_, &price)| price > 0.0 || branch.is_first);
        branch.cuts = binding.filter_map(|(row, _)| row.cut).collect();
        let violated = known.violated(counts);
        let gap = nearest(pool.goal()) - branch.level;
        let is_rising = branch.rounds == 0 || rise > LEAST_RISE * gap;
        let is_worth_cutting = branch.is_first && is_rising && !violated.is_empty();
        branch.cuts.extend(violated);
        branch.rounds += 1;
        branch.ranges = proof.narrowed(pool.cutoff());
        if is_worth_cutting || is_outdated(counts, known.ranges, &branch.ranges) {
            self.frontier.follow(branch);
        } else {
            self.splits
                .split(branch, known, counts, &proof, &mut self.frontier);
        }
    }
}

/// Whether a relaxation with these `counts` would differ, now that the ranges are `narrowed`. It
/// does if they no longer fit, or if the lots of the inputs have become much finer.
fn is_outdated(counts: &[f64], before: &[Range], narrowed: &[Range]) -> bool {
    let is_outside = |(&count, range): (&f64, &Range)| {
        count < f64::from(range.low) - NEARLY || count > f64::from(range.high) + NEARLY
    };
    let widest = |ranges: &[Range]| ranges.iter().map(|range| range.width()).max().unwrap_or(0);
    counts.iter().zip(narrowed).any(is_outside) || widest(before) > 2 * widest(narrowed).max(16)
}
