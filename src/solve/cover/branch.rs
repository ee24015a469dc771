//! Branch and bound from a stack, so that it can stop and go on again.
//!
//! It dives depth first, and starts each new dive at the branch with the lowest
//! bound. Otherwise one bad choice near the top could take all the time.

use super::guided;
use super::lagrange::{self, Effort, Iterate, Relaxation, TOLERANCE, round_up};
use super::matrix::Matrix;
use super::reduce::reduce;
use crate::graph::{nodes_where, pick};
use crate::solve::budget::Budget;

/// The work of taking up a branch, however small.
const BRANCH_WORK: usize = 64;
/// One in so many branches looks for a cover near its fractional one.
const GUIDED_EVERY: usize = 16;
/// New dives make the stack grow, so they wait while it may have so many elements and sets in all.
const MOST_WAITING: usize = 1 << 23;

/// The covers that have the `taken` sets, and cover the `elements` with some of the `sets`.
#[derive(Clone)]
struct Branch {
    taken: Vec<u32>,
    elements: Vec<u32>,
    sets: Vec<u32>,
    iterate: Iterate,
    /// What has been decided and not yet applied, as places in `sets`.
    to_take: Vec<u32>,
    to_ban: Vec<u32>,
    /// None of these covers is smaller.
    bound: f64,
    effort: Effort,
}

/// The branches that may still hold a better cover than the best known.
pub struct BranchAndBound {
    stack: Vec<Branch>,
    explored: usize,
}

impl BranchAndBound {
    pub fn new(matrix: &Matrix) -> Self {
        let iterate = Iterate::first(matrix);
        let root = Branch {
            taken: Vec::new(),
            elements: (0..matrix.element_count() as u32).collect(),
            sets: (0..matrix.set_count() as u32).collect(),
            to_take: Vec::new(),
            to_ban: Vec::new(),
            bound: iterate.prices.iter().sum(),
            iterate,
            effort: Effort::Thorough,
        };
        Self {
            stack: vec![root],
            explored: 0,
        }
    }

    /// No cover is smaller than this, given one of the size `best`.
    pub fn bound(&self, best: usize) -> usize {
        self.stack
            .iter()
            .map(|branch| round_up(branch.bound))
            .fold(best, usize::min)
    }

    /// Improves on the `best` cover until it is proved or the budget is spent.
    pub fn run(&mut self, matrix: &Matrix, best: &mut Vec<u32>, budget: &mut Budget) {
        while !self.stack.is_empty() && budget.spend(BRANCH_WORK) {
            let others = self.stack.len() - 1;
            if let Some(branch) = self.stack.pop()
                && round_up(branch.bound) < best.len()
            {
                self.explore(matrix, branch, best, budget);
            }
            let has_dive_ended = self.stack.len() == others;
            let size = matrix.element_count() + matrix.set_count();
            if has_dive_ended && others * size < MOST_WAITING {
                self.lift_lowest();
            }
        }
    }

    /// Puts the branch with the lowest bound on top.
    fn lift_lowest(&mut self) {
        let bounds = self.stack.iter().map(|branch| branch.bound).enumerate();
        if let Some((lowest, _)) = bounds.min_by(|(_, one), (_, other)| one.total_cmp(other)) {
            self.stack[lowest..].rotate_left(1);
        }
    }

    /// Settles the `branch`, or puts smaller ones on the stack in its place.
    fn explore(
        &mut self,
        whole: &Matrix,
        mut branch: Branch,
        best: &mut Vec<u32>,
        budget: &mut Budget,
    ) {
        let matrix = match branch.narrow(whole, budget) {
            Narrowed::To(matrix) => matrix,
            Narrowed::Infeasible => return,
            Narrowed::OutOfTime => {
                self.stack.push(branch);
                return;
            }
        };
        let Some(room) = best.len().checked_sub(branch.taken.len() + 1) else {
            return;
        };
        if branch.elements.is_empty() {
            *best = branch.taken;
            return;
        }

        // A better cover adds at most `room` sets, so whatever has a bound above that can go.
        let goal = room as f64 + TOLERANCE;
        let start = std::mem::take(&mut branch.iterate);
        let relaxed = lagrange::ascend(&matrix, start, goal, branch.effort, budget);
        if relaxed.bound > goal {
            return;
        }
        branch.decide(&relaxed, goal);
        // An ascent that was cut short goes on at the next turn, before any branching.
        if !budget.is_spent() {
            branch.effort = Effort::Brief;
            if self.explored.is_multiple_of(GUIDED_EVERY)
                && let Some(rest) = guided::search(&matrix, &relaxed.iterate.usage, room, budget)
            {
                *best = [&branch.taken[..], &pick(&branch.sets, &rest)].concat();
            }
            self.explored += 1;
            if !branch.has_decided_much()
                && let Some(set) = pivot(&matrix, &relaxed, goal)
            {
                let mut without = branch.clone();
                without.to_ban.push(set);
                self.stack.push(without);
                branch.to_take.push(set);
            }
        }
        self.stack.push(branch);
    }
}

/// The best undecided set to branch on: it is half taken, and holds many elements that few others
/// do.
fn pivot(matrix: &Matrix, relaxed: &Relaxation, goal: f64) -> Option<u32> {
    let scarcity = |&element: &u32| 1.0 / matrix.sets_of[element as usize].len() as f64;
    let merit = |set: usize| {
        let usage = relaxed.iterate.usage[set];
        usage * (1.0 - usage) * matrix.elements_of[set].iter().map(scarcity).sum::<f64>()
    };
    let (_, set) = (0..matrix.set_count())
        .filter(|&set| relaxed.bound + relaxed.costs[set].abs() <= goal)
        .map(|set| (merit(set), set))
        .max_by(|(one, _), (other, _)| one.total_cmp(other))?;
    Some(set as u32)
}

enum Narrowed {
    /// What the branch has left to cover and to choose from.
    To(Matrix),
    Infeasible,
    /// The branch is as it was.
    OutOfTime,
}

impl Branch {
    /// Applies what has been decided, and keeps what the reductions then leave.
    fn narrow(&mut self, whole: &Matrix, budget: &mut Budget) -> Narrowed {
        let deadline = budget.deadline();
        let Some(before) = whole.restricted(&self.elements, &self.sets, deadline) else {
            return Narrowed::OutOfTime;
        };
        budget.spend(8 * before.sets_of.total());
        let reduced = reduce(&before, &self.to_take, &self.to_ban, budget);
        if !reduced.is_feasible {
            return Narrowed::Infeasible;
        }
        let Some(after) = before.restricted(&reduced.elements, &reduced.sets, deadline) else {
            return Narrowed::OutOfTime;
        };
        self.taken.extend(pick(&self.sets, &reduced.taken));
        self.elements = pick(&self.elements, &reduced.elements);
        self.iterate.prices = pick(&self.iterate.prices, &reduced.elements);
        self.iterate.usage = pick(&self.iterate.usage, &reduced.sets);
        self.sets = pick(&self.sets, &reduced.sets);
        Narrowed::To(after)
    }

    /// Takes on the bound, and decides each set whose other choice would lift it past the `goal`.
    fn decide(&mut self, relaxed: &Relaxation, goal: f64) {
        let Relaxation {
            bound,
            costs,
            iterate,
        } = relaxed;
        self.iterate = iterate.clone();
        self.bound = self.bound.max(self.taken.len() as f64 + bound);
        self.to_take = nodes_where(costs.len(), |set| bound - costs[set] > goal);
        self.to_ban = nodes_where(costs.len(), |set| bound + costs[set] > goal);
    }

    /// Whether reducing again should come before branching. A set taken counts as ten banned.
    fn has_decided_much(&self) -> bool {
        2 * (10 * self.to_take.len() + self.to_ban.len()) >= self.sets.len()
    }
}
