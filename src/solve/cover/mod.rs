//! Set cover: the fewest sets that hold every element. This module knows nothing of pages.
//!
//! Reductions that keep the optimum shrink the instance, and what is left falls into components
//! that share nothing. In each, a local search finds good covers, and branch and bound proves that
//! no smaller one exists: it drops a branch only when a Lagrangian bound shows that it cannot beat
//! the best cover known. A search by cores, which proves other covers than the linear bound does,
//! runs beside it on a second thread. They all take turns with growing amounts of work, and share
//! their covers and bounds after each, so whenever time runs out there is a cover and a true bound.

mod branch;
#[cfg(feature = "engines")]
mod cores;
mod guided;
mod lagrange;
mod local;
mod matrix;
mod reduce;
#[cfg(test)]
mod tests;

use super::budget::{Budget, Deadline};
use crate::graph::{Lists, pick};
use crate::machine::threads;
use branch::BranchAndBound;
use lagrange::{Effort, Iterate};
use local::LocalSearch;
use matrix::Matrix;
use reduce::reduce;

/// The work of the first turn; each later one has half as much again.
const FIRST_TURN: u64 = 1 << 16;
/// Most covers are proved in turns shorter than this, which repay neither clauses nor a thread.
const LONG_TURN: u64 = 1 << 19;
/// The most of a search that the first reductions may take.
const REDUCTION_SHARE: f64 = 0.5;

#[derive(Debug, Clone)]
pub struct Cover {
    pub sets: Vec<u32>,
    /// No cover has fewer sets.
    pub bound: usize,
}

/// Covers the elements, given as the ascending list of the sets that hold each. Every element is in
/// some set.
///
/// `None` if the deadline passes before there is a first cover.
pub fn solve(sets_of: Lists, set_count: usize, budget: &mut Budget) -> Option<Cover> {
    let deadline = budget.deadline();
    let whole = Matrix::new(sets_of, set_count, deadline)?;
    let mut share = budget.of_work(budget.share(REDUCTION_SHARE));
    let reduced = reduce(&whole, &[], &[], &mut share);
    let mut components = Vec::new();
    for matrix in whole.components(&reduced.elements, &reduced.sets, deadline)? {
        components.push(Component::new(matrix, deadline)?);
    }
    drop(whole);
    take_turns(&mut components, budget);

    let mut bound = reduced.taken.len();
    let mut sets = reduced.taken;
    for component in components {
        bound += component.bound();
        sets.extend(pick(&component.matrix.set_ids, &component.best));
    }
    Some(Cover { sets, bound })
}

/// A bound alone, with no search: that of the best fractional cover, as far as the budget goes.
pub fn bound(sets_of: Lists, set_count: usize, budget: &mut Budget) -> usize {
    let Some(matrix) = Matrix::new(sets_of, set_count, budget.deadline()) else {
        return 0;
    };
    let start = Iterate::first(&matrix);
    let relaxed = lagrange::ascend(&matrix, start, f64::INFINITY, Effort::Thorough, budget);
    lagrange::round_up(relaxed.bound)
}

/// Works on each of the `components` in turn, until all are proved or the budget is spent.
fn take_turns(components: &mut [Component], budget: &mut Budget) {
    let mut open: Vec<&mut Component> = components.iter_mut().collect();
    let mut turn = FIRST_TURN;
    while !open.is_empty() && !budget.is_spent() {
        for component in &mut open {
            if !budget.spend(turn as usize) {
                return;
            }
            component.take_turn(turn, budget);
        }
        open.retain(|component| component.bound() < component.best.len());
        turn += turn / 2;
    }
}

/// One component, and the state of the work on it.
struct Component {
    matrix: Matrix,
    best: Vec<u32>,
    local: LocalSearch,
    /// How many turns ago the local search last found a better cover.
    idle_turns: u32,
    proof: BranchAndBound,
    #[cfg(feature = "engines")]
    cores: cores::Cores,
}

impl Component {
    fn new(matrix: Matrix, deadline: Deadline) -> Option<Self> {
        let local = LocalSearch::new(&matrix, deadline)?;
        Some(Self {
            best: local.cover().to_vec(),
            local,
            idle_turns: 0,
            proof: BranchAndBound::new(&matrix),
            #[cfg(feature = "engines")]
            cores: cores::Cores::default(),
            matrix,
        })
    }

    fn bound(&self) -> usize {
        let bound = self.proof.bound(self.best.len());
        #[cfg(feature = "engines")]
        let bound = bound.max(self.cores.bound().min(self.best.len()));
        bound
    }

    /// Each side works on its own copy of the best cover, so threads change no result.
    fn take_turn(&mut self, work: u64, budget: &Budget) {
        let bound = self.bound();
        let mut branched = self.best.clone();
        let mut branch = || {
            self.proof
                .run(&self.matrix, &mut branched, &mut budget.of_work(2 * work));
        };
        let mut search = || {
            let size_before = self.best.len();
            // Once the local search stops finding better covers, it gets less of the work.
            let for_local = work >> (self.idle_turns / 4).min(3);
            let share = &mut budget.of_work(for_local);
            self.local.run(&self.matrix, &mut self.best, bound, share);
            if self.best.len() < size_before {
                self.idle_turns = 0;
            } else {
                self.idle_turns += 1;
            }
            #[cfg(feature = "engines")]
            if work >= LONG_TURN && bound < self.best.len() {
                let for_cores = &budget.of_work(2 * work - for_local);
                self.cores.run(&self.matrix, &mut self.best, for_cores);
            }
        };
        if work >= LONG_TURN {
            threads::both(branch, search);
        } else {
            search();
            branch();
        }
        if branched.len() < self.best.len() {
            self.best = branched;
        }
    }
}
