//! A lower bound on any cover, from a price on each element.
//!
//! Charge each element its price, and let each set cost 1 less the prices in it. A cover pays every
//! price at least once, so it has at least as many sets as the sum of the prices plus all the costs
//! that are negative. That holds for any prices that are not negative, so the search for good ones
//! need not converge. That search is the primal-dual method of Chambolle and Pock: a set is used
//! more while its cost is negative, and an element's price rises while it is not covered.

use super::matrix::Matrix;
use crate::solve::budget::Budget;

/// More than the rounding error of any bound.
pub const TOLERANCE: f64 = 1e-6;

/// Usage moves this many times faster than the plain method has it, and prices as much slower.
/// Any number converges; about this one does so soonest.
const BALANCE: f64 = 6.0;
/// Every so many steps, a brief ascent ends unless three times its latest rise would reach the
/// goal.
const WINDOW: usize = 30;

/// How hard to try: branching is cheaper than the last digits of a bound, but the first bound is
/// reported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Thorough,
    Brief,
}

impl Effort {
    fn steps(self) -> usize {
        match self {
            Self::Thorough => 1000,
            Self::Brief => 250,
        }
    }
}

/// Where an ascent starts or ends.
#[derive(Clone, Default)]
pub struct Point {
    /// By element.
    pub prices: Vec<f64>,
    /// By set: about how much of it the best fractional cover takes.
    pub usage: Vec<f64>,
}

pub struct Relaxation {
    pub bound: f64,
    pub point: Point,
    /// By set: 1 less the prices in it. Taking a set raises the bound by its cost, and banning it
    /// by minus that.
    pub costs: Vec<f64>,
}

impl Point {
    /// Prices that no set exceeds in sum: each element's share of the largest set that holds it.
    pub fn first(matrix: &Matrix) -> Self {
        let share = |sets: &[u32]| {
            let sizes = sets
                .iter()
                .map(|&set| matrix.elements_of[set as usize].len());
            1.0 / sizes.max().unwrap_or(1) as f64
        };
        Self {
            prices: matrix.sets_of.iter().map(share).collect(),
            usage: vec![0.0; matrix.set_count()],
        }
    }

    /// Returns the bound at the present prices, and leaves in `foreseen` where each set's usage is
    /// heading.
    fn move_usage(&mut self, matrix: &Matrix, foreseen: &mut [f64]) -> f64 {
        let mut bound: f64 = self.prices.iter().sum();
        let sets = self.usage.iter_mut().zip(foreseen);
        for (elements, (usage, foreseen)) in matrix.elements_of.iter().zip(sets) {
            let cost = 1.0 - sum(&self.prices, elements);
            bound += cost.min(0.0);
            let step = BALANCE / elements.len().max(1) as f64;
            let next = (*usage - step * cost).clamp(0.0, 1.0);
            *foreseen = 2.0 * next - *usage;
            *usage = next;
        }
        bound
    }

    fn move_prices(&mut self, matrix: &Matrix, foreseen: &[f64]) {
        for (sets, price) in matrix.sets_of.iter().zip(&mut self.prices) {
            let lack = 1.0 - sum(foreseen, sets);
            *price = (*price + lack / (BALANCE * sets.len() as f64)).clamp(0.0, 1.0);
        }
    }
}

/// Raises the bound from this `point`, until it passes `goal` or has had the `effort`'s number of
/// steps.
pub fn ascend(
    matrix: &Matrix,
    mut point: Point,
    goal: f64,
    effort: Effort,
    budget: &mut Budget,
) -> Relaxation {
    let step_work = matrix.sets_of.total() + 4 * (matrix.set_count() + matrix.element_count());
    let mut foreseen = vec![0.0; matrix.set_count()];
    let mut best = f64::MIN;
    let mut best_prices = Vec::new();
    let mut checkpoint = best;
    for step in 0..effort.steps() {
        let bound = point.move_usage(matrix, &mut foreseen);
        if bound > best {
            best = bound;
            best_prices.clone_from(&point.prices);
        }
        if best > goal || !budget.spend(step_work) {
            break;
        }
        if step % WINDOW == 0 {
            if effort == Effort::Brief && (best - checkpoint) * 3.0 < goal - best {
                break;
            }
            checkpoint = best;
        }
        point.move_prices(matrix, &foreseen);
    }
    point.prices = best_prices;
    let cost = |elements| 1.0 - sum(&point.prices, elements);
    Relaxation {
        bound: best,
        costs: matrix.elements_of.iter().map(cost).collect(),
        point,
    }
}

/// The least whole number that a `bound` allows.
pub fn round_up(bound: f64) -> usize {
    (bound - TOLERANCE).ceil().max(0.0) as usize
}

#[inline(always)]
fn sum(values: &[f64], places: &[u32]) -> f64 {
    places.iter().map(|&place| values[place as usize]).sum()
}
