//! Set cover: the fewest sets that hold every element. This module knows nothing of pages.
//!
//! Reductions that keep the optimum shrink the instance, and what is left falls into components that share nothing.
//! In each, a local search finds good covers, and branch and bound proves that no smaller one exists: it drops a
//! branch only when a Lagrangian bound shows that it cannot beat the best cover known. The two take turns with growing
//! amounts of work, so whenever time runs out there is a cover and a true bound.

mod branch;
mod lagrange;
mod local;
mod matrix;
mod reduce;
#[cfg(test)]
mod tests;

use super::budget::Budget;
use crate::graph::Lists;
use branch::BranchAndBound;
use local::LocalSearch;
use matrix::Matrix;

/// The work of the first turn; each later one has half as much again.
const FIRST_TURN: u64 = 1 << 16;

#[derive(Debug, Clone)]
pub struct Cover {
    pub sets: Vec<u32>,
    /// No cover has fewer sets.
    pub bound: usize,
}

/// Covers the elements, given as the ascending list of the sets that hold each. Every element is in some set.
pub fn solve(sets_of: Lists, set_count: usize, budget: &mut Budget) -> Cover {
    let whole = Matrix::new(sets_of, set_count);
    let reduced = reduce::reduce(&whole, &[], &[], &mut budget.of_time(0.5));
    let mut parts: Vec<Part> = whole
        .components(&reduced.elements, &reduced.sets)
        .into_iter()
        .map(Part::new)
        .collect();
    drop(whole);

    let (mut open, mut turn): (Vec<&mut Part>, _) = (parts.iter_mut().collect(), FIRST_TURN);
    while !open.is_empty() && !budget.is_spent() {
        open.retain_mut(|part| budget.spend(turn as usize) && part.take_turn(turn, budget));
        turn += turn / 2;
    }
    let mut cover = Cover {
        bound: reduced.taken.len(),
        sets: reduced.taken,
    };
    for part in parts {
        cover.bound += part.search.bound(part.best.len());
        cover.sets.extend(
            part.best
                .iter()
                .map(|&set| part.matrix.set_ids[set as usize]),
        );
    }
    cover
}

/// One component, and the state of the work on it.
struct Part {
    matrix: Matrix,
    best: Vec<u32>,
    local: LocalSearch,
    /// How many turns ago the local search last found a better cover.
    idle_turns: u32,
    search: BranchAndBound,
}

impl Part {
    fn new(matrix: Matrix) -> Self {
        let (local, search) = (LocalSearch::new(&matrix), BranchAndBound::new(&matrix));
        Self {
            best: local.cover().to_vec(),
            matrix,
            local,
            idle_turns: 0,
            search,
        }
    }

    /// Returns whether the best cover is still unproved.
    fn take_turn(&mut self, work: u64, budget: &Budget) -> bool {
        let (before, bound) = (self.best.len(), self.search.bound(self.best.len()));
        // Once the local search has stopped finding better covers, most of the work goes into the proof.
        let share = work >> (self.idle_turns / 4).min(3);
        self.local.run(
            &self.matrix,
            &mut self.best,
            bound,
            &mut budget.of_work(share),
        );
        self.idle_turns = if self.best.len() < before {
            0
        } else {
            self.idle_turns + 1
        };
        self.search
            .run(&self.matrix, &mut self.best, &budget.of_work(2 * work));
        self.search.bound(self.best.len()) < self.best.len()
    }
}
