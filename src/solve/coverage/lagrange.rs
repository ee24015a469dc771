//! A bound on what so many sets can cover, from a price on each element.
//!
//! Grant every element its weight less its price, covered or not, and let each set earn the prices
//! in it. No choice covers more than those grants and the earnings of the best sets. That holds for
//! any prices from 0 to the weights, so the search for good ones need not converge.

use super::instance::Instance;
use crate::solve::budget::Budget;

/// The least share of the direction that each step replaces.
const BLEND: f64 = 0.05;
/// The stride shrinks after every so many steps in a row that do not lower the bound.
const PATIENCE: usize = 6;
/// Every so many steps, the descent ends unless four times its latest fall would reach the goal.
const WINDOW: usize = 50;
const MOST_STEPS: usize = 1000;

#[derive(Clone, Default)]
pub struct Relaxation {
    pub bound: f64,
    pub prices: Vec<f64>,
    /// By set.
    pub earnings: Vec<f64>,
    /// The sets, those that count toward the bound first, and then the best of the others.
    pub order: Vec<u32>,
}

/// Lowers the bound for `most` sets, which are fewer than all, until it is below the `goal` or
/// stalls. Also gives about how much of each set the best fractional choice takes.
pub fn descend(
    instance: &Instance,
    most: usize,
    goal: f64,
    budget: &mut Budget,
) -> (Relaxation, Vec<f64>) {
    let weights: Vec<f64> = instance
        .weights
        .iter()
        .map(|&weight| weight as f64)
        .collect();
    let mut latest = Relaxation {
        prices: instance.prices.clone(),
        earnings: vec![0.0; instance.set_count()],
        order: (0..instance.set_count() as u32).collect(),
        bound: 0.0,
    };
    for (element, sets) in instance.sets_of.iter().enumerate() {
        // Only an element of several sets can be counted twice.
        if sets.len() == 1 || latest.prices[element] > weights[element] {
            latest.prices[element] = weights[element];
        }
    }
    latest.evaluate(instance, &weights, most);
    let mut best = latest.clone();
    let mut usage = vec![0.0; instance.set_count()];
    // By element: a running mean of how many chosen sets hold it.
    let mut holders = vec![0.0; weights.len()];
    let mut stride = 0.5;
    let mut failures = 0;
    let mut checkpoint = best.bound;
    for step in 1..=MOST_STEPS {
        let blend = (1.0 / step as f64).max(BLEND);
        for mean in usage.iter_mut().chain(&mut holders) {
            *mean *= 1.0 - blend;
        }
        for &set in &latest.order[..most] {
            usage[set as usize] += blend;
            for &element in &instance.elements_of[set as usize] {
                holders[element as usize] += blend;
            }
        }
        let work = instance.sets_of.total() + 8 * (usage.len() + holders.len());
        if best.bound < goal || !budget.spend(work) {
            break;
        }
        if step % WINDOW == 0 {
            if (checkpoint - best.bound) * 4.0 < best.bound - goal {
                break;
            }
            checkpoint = best.bound;
        }

        // The goal is 1 above the best choice known, which no bound is below.
        let fall = stride * (best.bound - goal + 1.0);
        latest.step_from(&best, &weights, &holders, fall);
        latest.evaluate(instance, &weights, most);
        if latest.bound < best.bound {
            best.clone_from(&latest);
            stride = (stride * 1.2).min(2.0);
            failures = 0;
        } else {
            failures += 1;
            if failures % PATIENCE == 0 {
                stride *= 0.7;
            }
        }
    }
    (best, usage)
}

impl Relaxation {
    fn evaluate(&mut self, instance: &Instance, weights: &[f64], most: usize) {
        for (earning, elements) in self.earnings.iter_mut().zip(instance.elements_of.iter()) {
            *earning = elements
                .iter()
                .map(|&element| self.prices[element as usize])
                .sum();
        }
        let earning = |set: &u32| self.earnings[*set as usize];
        self.order
            .select_nth_unstable_by(most, |one, other| earning(other).total_cmp(&earning(one)));
        let grants = weights
            .iter()
            .zip(&self.prices)
            .map(|(weight, price)| weight - price);
        self.bound = grants.chain(self.order[..most].iter().map(earning)).sum();
    }

    /// Raises the prices of elements that are seldom covered, and lowers those of the crowded, so
    /// that the bound would `fall` so far if it were linear.
    fn step_from(&mut self, best: &Self, weights: &[f64], holders: &[f64], fall: f64) {
        let direction = |element: usize| {
            let slack = 1.0 - holders[element];
            let price = best.prices[element];
            let is_stuck = if slack > 0.0 {
                price >= weights[element]
            } else {
                price <= 0.0
            };
            if is_stuck { 0.0 } else { slack }
        };
        let elements = 0..weights.len();
        let slope: f64 = elements.map(|at| weights[at] * direction(at).powi(2)).sum();
        let length = fall / slope.max(1e-9);
        for (at, price) in self.prices.iter_mut().enumerate() {
            *price =
                (best.prices[at] + length * weights[at] * direction(at)).clamp(0.0, weights[at]);
        }
    }
}
