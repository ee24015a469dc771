//! A lower bound on any cover, from a price on each element.
//!
//! Charge each element its price, and let each set cost 1 less the prices in it. A cover pays every
//! price at least once, so it has at least as many sets as the sum of the prices plus all the costs
//! that are negative. That holds for any prices that are not negative, so the search for good ones
//! (the volume algorithm) need not converge.

use super::matrix::Matrix;
use crate::solve::budget::Budget;

/// More than the rounding error of any bound.
pub const TOLERANCE: f64 = 1e-6;

/// The least share of the direction that each step replaces.
const BLEND: f64 = 0.03;
/// The stride shrinks after every so many steps in a row that do not raise the bound.
const PATIENCE: usize = 4;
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

pub struct Relaxation {
    pub bound: f64,
    pub prices: Vec<f64>,
    /// By set: 1 less the prices in it. Taking a set raises the bound by its cost, and banning it
    /// by minus that.
    pub costs: Vec<f64>,
    /// By set: about how much of it the best fractional cover takes.
    pub usage: Vec<f64>,
}

/// Prices that no set exceeds in sum: each element's share of the largest set that holds it.
pub fn first_prices(matrix: &Matrix) -> Vec<f64> {
    let largest = |sets: &[u32]| {
        sets.iter()
            .map(|&set| matrix.elements_of[set as usize].len())
            .max()
            .unwrap_or(1)
    };
    matrix
        .sets_of
        .iter()
        .map(|sets| 1.0 / largest(sets) as f64)
        .collect()
}

/// Raises the bound from these `prices`, until it passes `goal` or has had the `effort`'s number of
/// steps.
pub fn ascend(
    matrix: &Matrix,
    prices: Vec<f64>,
    goal: f64,
    effort: Effort,
    budget: &mut Budget,
) -> Relaxation {
    let step_work = matrix.sets_of.total() + 4 * (matrix.set_count() + matrix.element_count());
    let mut ascent = Ascent::new(matrix, prices);
    let mut checkpoint = ascent.best.bound;
    for step in 1..=effort.steps() {
        let bound = ascent.best.bound;
        if bound > goal || !budget.spend(step_work) {
            break;
        }
        if step % WINDOW == 0 {
            if effort == Effort::Brief && (bound - checkpoint) * 3.0 < goal - bound {
                break;
            }
            checkpoint = bound;
        }
        // At first the direction is the plain mean of the slacks; later, recent ones count more.
        let blend = (1.0 / (step + 1) as f64).max(BLEND);
        ascent.step(matrix, goal, blend);
    }
    ascent.best
}

struct Ascent {
    best: Relaxation,
    /// The latest prices tried, and what `evaluate` made of them.
    prices: Vec<f64>,
    costs: Vec<f64>,
    slack: Vec<f64>,
    /// By element: a running mean of its slack.
    direction: Vec<f64>,
    stride: f64,
    /// How many steps in a row have not raised the bound.
    failures: usize,
}

impl Ascent {
    fn new(matrix: &Matrix, prices: Vec<f64>) -> Self {
        let mut costs = vec![0.0; matrix.set_count()];
        let mut slack = vec![0.0; prices.len()];
        let bound = evaluate(matrix, &prices, &mut costs, &mut slack);
        let best = Relaxation {
            bound,
            prices: prices.clone(),
            costs: costs.clone(),
            usage: costs.iter().map(|&cost| f64::from(cost < 0.0)).collect(),
        };
        Self {
            best,
            prices,
            costs,
            direction: slack.clone(),
            slack,
            stride: 0.1,
            failures: 0,
        }
    }

    /// Tries prices a stride from the best, and keeps them if they are better.
    fn step(&mut self, matrix: &Matrix, goal: f64, blend: f64) {
        self.move_prices(goal);
        let bound = evaluate(matrix, &self.prices, &mut self.costs, &mut self.slack);
        let is_still_uphill = self.slope() >= 0.0;
        self.blend_in(blend);
        if bound > self.best.bound {
            self.best.bound = bound;
            std::mem::swap(&mut self.best.prices, &mut self.prices);
            std::mem::swap(&mut self.best.costs, &mut self.costs);
            self.failures = 0;
            if is_still_uphill {
                self.stride = (self.stride * 1.1).min(2.0);
            }
        } else {
            self.failures += 1;
            if self.failures.is_multiple_of(PATIENCE) {
                self.stride *= 0.66;
            }
        }
    }

    /// Moves from the best prices along the direction: the farther from the `goal`, the more.
    fn move_prices(&mut self, goal: f64) {
        let mut norm = 0.0;
        for (&way, &price) in self.direction.iter().zip(&self.best.prices) {
            // A price of 0 cannot fall, so that part of the direction must not shorten the step.
            let is_blocked = way < 0.0 && price == 0.0;
            norm += if is_blocked { 0.0 } else { way * way };
        }
        let length = self.stride * (goal + 0.5 - self.best.bound) / f64::max(norm, 1e-9);
        let moves = self.best.prices.iter().zip(&self.direction);
        for (price, (from, way)) in self.prices.iter_mut().zip(moves) {
            *price = (from + length * way).clamp(0.0, 1.0);
        }
    }

    /// How fast the bound rises along the direction, at the latest prices.
    fn slope(&self) -> f64 {
        let pairs = self.direction.iter().zip(&self.slack);
        pairs.map(|(way, slack)| way * slack).sum()
    }

    /// Gives the latest trial the share `blend` of the running means.
    fn blend_in(&mut self, blend: f64) {
        for (way, slack) in self.direction.iter_mut().zip(&self.slack) {
            *way += blend * (slack - *way);
        }
        for (usage, &cost) in self.best.usage.iter_mut().zip(&self.costs) {
            *usage += blend * (f64::from(cost < 0.0) - *usage);
        }
    }
}

/// The bound at these `prices`. Sets each set's cost, and each element's slack: 1 less the negative
/// sets that hold it.
fn evaluate(matrix: &Matrix, prices: &[f64], costs: &mut [f64], slack: &mut [f64]) -> f64 {
    slack.fill(1.0);
    let mut bound: f64 = prices.iter().sum();
    for (elements, cost) in matrix.elements_of.iter().zip(costs.iter_mut()) {
        let charged: f64 = elements
            .iter()
            .map(|&element| prices[element as usize])
            .sum();
        *cost = 1.0 - charged;
    }
    // In a pass of its own, the unpredictable branch does not hold up the sums above.
    for (elements, &cost) in matrix.elements_of.iter().zip(&*costs) {
        if cost < 0.0 {
            bound += cost;
            for &element in elements {
                slack[element as usize] -= 1.0;
            }
        }
    }
    bound
}
