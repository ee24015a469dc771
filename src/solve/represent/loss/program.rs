//! The dynamic program, from the tips up.
//!
//! Tips cross the branch above a subtree in one direction only: out to one kept tip, or in to one.
//! The subtree's cost then depends on one figure of the rest of the tree, so only the ways on a
//! front matter.
//!
//! Where all that a subtree's clients can lose is less than the price, it keeps one tip at most,
//! and its ways at a higher price are among those at a lower. Such a *bundle* is solved once for
//! all passes, which then take time for the size of the plan and not for that of the tree.

use super::merge::{Merger, Pass};
use super::schedule::{CLADES, Schedule};
use super::tip_sets::{EMPTY, TipSets};
use super::{Loss, Way, Ways};
use crate::graph::{NONE, flags};
use crate::machine::threads;
use crate::problem::represent::Service;
use crate::solve::budget::Budget;
use std::ops::Range;

/// A subtree of fewer steps is solved again sooner than it is stored.
const FEWEST_IN_A_BUNDLE: usize = 15;
const FEWEST_IN_A_BATCH: usize = 64;
/// Bundles are made for this share of the price, to serve the lower ones that may follow.
const MARGIN: f64 = 0.4;
/// At so many times their price, larger ones repay their making.
const MOST_RISE: f64 = 32.0;

pub struct Program<'a, L> {
    service: &'a Service,
    loss: L,
    schedule: Schedule,
    is_client: Vec<bool>,
    is_candidate: Vec<bool>,
    is_kept: Vec<bool>,
    /// Each with its steps, ascending. They hold from their price up.
    bundles: Vec<(Range<usize>, Ways)>,
    bundle_price: f64,
}

/// The best way of each size that a pass has found for the whole tree.
pub struct Found {
    pub best: Vec<Way>,
    pub tip_sets: TipSets,
}

impl<'a, L: Loss> Program<'a, L> {
    pub fn new(service: &'a Service, loss: L) -> Self {
        let nodes = service.tree.node_count();
        Self {
            service,
            loss,
            schedule: Schedule::new(service),
            is_client: flags(nodes, &service.clients),
            is_candidate: flags(nodes, &service.candidates),
            is_kept: flags(nodes, &service.options.kept),
            bundles: Vec::new(),
            bundle_price: f64::INFINITY,
        }
    }

    /// Each kept tip costs the `price`. `None` if the time, the work or the room runs out.
    pub fn run(&mut self, price: f64, pass: Pass, budget: &mut Budget) -> Option<Found> {
        // A way that a bundle lacks must be worse by more than the gap.
        let lowest = (price - pass.gap()).max(0.0);
        if !(self.bundle_price..=MOST_RISE * self.bundle_price).contains(&lowest) {
            self.bundle(MARGIN * lowest, budget)?;
        }
        let clades = &self.schedule.clades;
        let steps = self.schedule.steps.len();
        let solved = budget.share_out(clades.clone(), self.threads(), |clade, budget| {
            let mut merger = self.merger(price, pass);
            self.take(clade, &mut merger, budget)?;
            Some((merger.pop(), merger.tip_sets))
        });

        let mut merger = self.merger(price, pass);
        let mut next = 0;
        for (clade, solved) in clades.iter().zip(solved) {
            let (mut ways, tip_sets) = solved?;
            self.take(next..clade.start, &mut merger, budget)?;
            merger.tip_sets.absorb(tip_sets, &mut ways);
            merger.push(ways, 0.0)?;
            next = clade.end;
        }
        self.take(next..steps, &mut merger, budget)?;
        let whole = merger.pop();
        let best = pass.fronts(&whole.inward).map(|front| front[0]);
        Some(Found {
            best: best.collect(),
            tip_sets: merger.tip_sets,
        })
    }

    fn threads(&self) -> usize {
        threads::shares(self.schedule.steps.len()).len()
    }

    fn merger(&self, price: f64, pass: Pass) -> Merger<L> {
        Merger::new(self.loss, pass, price, self.service.tree.node_count())
    }

    fn weight(&self, tip: u32) -> f64 {
        f64::from(self.is_client[tip as usize]) * self.service.options.weight_of(tip)
    }

    /// Finds and solves the bundles for this `price`.
    fn bundle(&mut self, price: f64, budget: &mut Budget) -> Option<()> {
        self.bundles.clear();
        self.bundle_price = f64::INFINITY;
        // A tip that must stay could be a second one.
        let weight = |tip: u32| match self.is_kept[tip as usize] {
            true => f64::INFINITY,
            false => self.weight(tip),
        };
        let is_light = |weight: f64, height: f64| weight * self.loss.at_stake(height) < price;
        let mut subtrees = self.schedule.largest(weight, is_light);
        subtrees.retain(|steps| steps.len() >= FEWEST_IN_A_BUNDLE);
        let batches = subtrees.chunks(FEWEST_IN_A_BATCH.max(subtrees.len() / CLADES));
        let solved = budget.share_out(batches.collect(), self.threads(), |batch, budget| {
            let mut merger = self.merger(price, Pass::AnySize);
            let solve = |steps: &Range<usize>| {
                self.take(steps.clone(), &mut merger, budget)?;
                Some((steps.clone(), merger.pop_copy()))
            };
            batch.iter().map(solve).collect::<Option<Vec<_>>>()
        });
        for batch in solved {
            self.bundles.extend(batch?);
        }
        self.bundle_price = price;
        Some(())
    }

    /// Does some `steps`, or takes the bundles that stand for them.
    fn take(&self, steps: Range<usize>, merger: &mut Merger<L>, budget: &mut Budget) -> Option<()> {
        let earlier = self.bundles.partition_point(|it| it.0.start < steps.start);
        let mut bundles = self.bundles[earlier..].iter().peekable();
        let mut next = steps.start;
        while next < steps.end {
            if let Some((steps, ways)) = bundles.next_if(|(steps, _)| steps.start == next) {
                merger.add_leaf(ways.outward.iter().copied(), &ways.inward, 0.0)?;
                next = steps.end;
                continue;
            }
            let step = self.schedule.steps[next];
            if step.tip == NONE {
                merger.merge(step.length, budget)?;
            } else {
                self.add_tip(step.tip, step.length, merger)?;
            }
            next += 1;
        }
        Some(())
    }

    fn add_tip(&self, tip: u32, length: f64, merger: &mut Merger<L>) -> Option<()> {
        let dropped = |(burden, cost)| Way {
            burden,
            cost,
            from: 0.0,
            count: 0,
            parts: [EMPTY; 2],
        };
        let kept = |burden| Way {
            count: 1,
            parts: [tip, EMPTY],
            ..dropped((burden, 0.0))
        };
        let may_go = !self.is_kept[tip as usize];
        let may_stay = self.is_candidate[tip as usize];
        let without = self.loss.dropped(self.weight(tip)).filter(|_| may_go);
        let outward = without
            .map(dropped)
            .chain(may_stay.then(|| kept(L::CLOSED)));
        merger.add_leaf(outward, may_stay.then(|| kept(0.0)).as_slice(), length)
    }
}
