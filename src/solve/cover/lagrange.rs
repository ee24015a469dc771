//! A lower bound on any cover, from a price on each element.
//!
//! Charge each element its price, and let each set cost 1 less the prices in it. A cover pays every price at least
//! once, so it has at least as many sets as the sum of the prices plus all the costs that are negative. That holds
//! for any prices that are not negative, so the search for good ones (the volume algorithm) need not converge.

use super::matrix::Matrix;
use crate::solve::budget::Budget;

/// More than the rounding error of any bound.
pub const TOLERANCE: f64 = 1e-6;

/// The least share of the direction that each step replaces.
const BLEND: f64 = 0.03;
/// The stride shrinks after every so many steps in a row that do not raise the bound.
const PATIENCE: usize = 4;
/// Every so many steps, a brief ascent ends unless three times its latest rise would reach the goal.
const WINDOW: usize = 30;

/// How hard to try: branching is cheaper than the last digits of a bound, but the first bound is reported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Thorough = 1000,
    Brief = 250,
}

pub struct Relaxation {
    pub bound: f64,
    pub prices: Vec<f64>,
    /// By set: 1 less the prices in it. Taking a set raises the bound by its cost, and banning it by minus that.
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

/// Raises the bound from these `prices`, until it passes `goal` or has had the `effort`'s number of steps.
pub fn ascend(
    matrix: &Matrix,
    prices: Vec<f64>,
    goal: f64,
    effort: Effort,
    budget: &mut Budget,
) -> Relaxation {
    let (mut costs, mut slack) = (vec![0.0; matrix.set_count()], vec![0.0; prices.len()]);
    let bound = evaluate(matrix, &prices, &mut costs, &mut slack);
    let usage = costs.iter().map(|&cost| f64::from(cost < 0.0)).collect();
    let (mut trial, mut direction) = (prices.clone(), slack.clone());
    let mut best = Relaxation {
        bound,
        prices,
        costs: costs.clone(),
        usage,
    };
    let (mut stride, mut failures, mut checkpoint) = (0.1, 0, bound);
    for step in 1..=effort as usize {
        if best.bound > goal
            || !budget.spend(matrix.sets_of.total() + 4 * (costs.len() + slack.len()))
        {
            break;
        }
        if step % WINDOW == 0 {
            if effort == Effort::Brief && (best.bound - checkpoint) * 3.0 < goal - best.bound {
                break;
            }
            checkpoint = best.bound;
        }
        // A price of 0 cannot fall, so that part of the direction must not shorten the step.
        let norm: f64 = direction
            .iter()
            .zip(&best.prices)
            .map(|(&way, &price)| {
                if way < 0.0 && price == 0.0 {
                    0.0
                } else {
                    way * way
                }
            })
            .sum();
        let length = stride * (goal + 0.5 - best.bound) / norm.max(1e-9);
        for ((trial, price), way) in trial.iter_mut().zip(&best.prices).zip(&direction) {
            *trial = (price + length * way).clamp(0.0, 1.0);
        }
        let bound = evaluate(matrix, &trial, &mut costs, &mut slack);
        let agreement: f64 = direction
            .iter()
            .zip(&slack)
            .map(|(way, slack)| way * slack)
            .sum();
        let blend = (1.0 / (step + 1) as f64).max(BLEND);
        direction
            .iter_mut()
            .zip(&slack)
            .for_each(|(way, slack)| *way += blend * (slack - *way));
        best.usage
            .iter_mut()
            .zip(&costs)
            .for_each(|(usage, &cost)| *usage += blend * (f64::from(cost < 0.0) - *usage));
        if bound > best.bound {
            best.bound = bound;
            std::mem::swap(&mut best.prices, &mut trial);
            std::mem::swap(&mut best.costs, &mut costs);
            (stride, failures) = (
                if agreement >= 0.0 {
                    (stride * 1.1).min(2.0)
                } else {
                    stride
                },
                0,
            );
        } else {
            failures += 1;
            if failures % PATIENCE == 0 {
                stride *= 0.66;
            }
        }
    }
    best
}

/// The bound at these `prices`. Sets each set's cost, and each element's slack: 1 less the negative sets that hold it.
fn evaluate(matrix: &Matrix, prices: &[f64], costs: &mut [f64], slack: &mut [f64]) -> f64 {
    slack.fill(1.0);
    let mut bound: f64 = prices.iter().sum();
    for (elements, cost) in matrix.elements_of.iter().zip(costs.iter_mut()) {
        *cost = 1.0
            - elements
                .iter()
                .map(|&element| prices[element as usize])
                .sum::<f64>();
    }
    for (elements, &cost) in matrix
        .elements_of
        .iter()
        .zip(&*costs)
        .filter(|(_, cost)| **cost < 0.0)
    {
        bound += cost;
        elements
            .iter()
            .for_each(|&element| slack[element as usize] -= 1.0);
    }
    bound
}
