//! Branch and bound, depth first from a stack, so that it can stop and go on again.

use super::lagrange::{self, Effort, Relaxation, TOLERANCE};
use super::matrix::Matrix;
use super::reduce::{Reduced, reduce};
use crate::graph::{nodes_where, pick};
use crate::solve::budget::Budget;

/// The covers that have the `taken` sets, and cover the `elements` with some of the `sets`.
#[derive(Clone)]
struct Branch {
    taken: Vec<u32>,
    elements: Vec<u32>,
    prices: Vec<f64>,
    sets: Vec<u32>,
    /// What has been decided and not yet applied, as places in `sets`.
    to_take: Vec<u32>,
    to_ban: Vec<u32>,
    /// None of these covers is smaller.
    bound: usize,
    effort: Effort,
}

/// The branches that may still hold a better cover than the best known.
pub struct BranchAndBound(Vec<Branch>);

impl BranchAndBound {
    pub fn new(matrix: &Matrix) -> Self {
        let ([elements, sets], prices) = (
            [matrix.element_count(), matrix.set_count()].map(|count| (0..count as u32).collect()),
            lagrange::first_prices(matrix),
        );
        let bound = round_up(prices.iter().sum());
        Self(vec![Branch {
            taken: vec![],
            elements,
            prices,
            sets,
            to_take: vec![],
            to_ban: vec![],
            bound,
            effort: Effort::Thorough,
        }])
    }

    /// No cover is smaller than this, given one of the size `best`.
    pub fn bound(&self, best: usize) -> usize {
        self.0
            .iter()
            .map(|branch| branch.bound)
            .fold(best, usize::min)
    }

    pub fn run(&mut self, matrix: &Matrix, best: &mut Vec<u32>, budget: &Budget) {
        let budget = &mut budget.clone();
        while let Some(branch) = self.0.pop_if(|_| budget.spend(64)) {
            if branch.bound < best.len() {
                explore(matrix, branch, best, &mut self.0, budget);
            }
        }
    }
}

/// Settles the `branch`, or puts smaller ones on the `stack` in its place.
fn explore(
    whole: &Matrix,
    mut branch: Branch,
    best: &mut Vec<u32>,
    stack: &mut Vec<Branch>,
    budget: &mut Budget,
) {
    let before = whole.restricted(&branch.elements, &branch.sets);
    budget.spend(8 * before.sets_of.total());
    let reduced = reduce(&before, &branch.to_take, &branch.to_ban, budget);
    if !reduced.is_feasible {
        return;
    }
    let matrix = before.restricted(&reduced.elements, &reduced.sets);
    branch.narrow(&reduced);
    let Some(room) = best.len().checked_sub(branch.taken.len() + 1) else {
        return;
    };
    if branch.elements.is_empty() {
        return *best = branch.taken;
    }

    // A better cover adds at most `room` sets, so whatever has a bound above that can go.
    let goal = room as f64 + TOLERANCE;
    let Relaxation {
        bound,
        prices,
        costs,
        usage,
    } = lagrange::ascend(
        &matrix,
        std::mem::take(&mut branch.prices),
        goal,
        branch.effort,
        budget,
    );
    if bound > goal {
        return;
    }
    (branch.prices, branch.bound) = (
        prices,
        branch.bound.max(branch.taken.len() + round_up(bound)),
    );
    branch.to_take = nodes_where(costs.len(), |set| bound - costs[set] > goal);
    branch.to_ban = nodes_where(costs.len(), |set| bound + costs[set] > goal);
    if budget.is_spent() {
        return stack.push(branch);
    }
    branch.effort = Effort::Brief;
    // The best set to branch on is half taken, and holds many elements that few others do.
    let scarcity = |&element: &u32| 1.0 / matrix.sets_of[element as usize].len() as f64;
    let merit = |set: usize| {
        usage[set] * (1.0 - usage[set]) * matrix.elements_of[set].iter().map(scarcity).sum::<f64>()
    };
    let open = (0..costs.len()).filter(|&set| bound + costs[set].abs() <= goal);
    let pivot = open
        .map(|set| (merit(set), set))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    // Where the costs have decided much, reducing again comes before branching.
    let has_decided_much = 2 * (10 * branch.to_take.len() + branch.to_ban.len()) >= costs.len();
    if let Some((_, set)) = pivot.filter(|_| !has_decided_much) {
        let mut without = branch.clone();
        without.to_ban.push(set as u32);
        stack.push(without);
        branch.to_take.push(set as u32);
    }
    stack.push(branch);
}

impl Branch {
    /// Keeps what a reduction of this branch's own matrix has left.
    fn narrow(&mut self, reduced: &Reduced) {
        self.taken.extend(pick(&self.sets, &reduced.taken));
        (self.elements, self.prices) = (
            pick(&self.elements, &reduced.elements),
            pick(&self.prices, &reduced.elements),
        );
        self.sets = pick(&self.sets, &reduced.sets);
    }
}

fn round_up(bound: f64) -> usize {
    (bound - TOLERANCE).ceil().max(0.0) as usize
}
