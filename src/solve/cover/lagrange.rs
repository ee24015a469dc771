//! A lower bound on any cover, from a price on each element.
//!
//! Charge each element its price, and let each set cost 1 less the prices in it. A cover pays every
//! price at least once, so it has at least as many sets as the sum of the prices plus all the costs
//! that are negative. That holds for any prices that are not negative, so the search for good ones
//! need not converge. That search is the primal-dual method of Chambolle and Pock: a set is used
//! more while its cost is negative, and an element's price rises while it is not covered.

use super::matrix::Matrix;
use crate::graph::nodes_where;
use crate::solve::budget::Budget;

/// More than the rounding error of any bound.
pub const TOLERANCE: f64 = 1e-6;

/// Usage moves this many times faster than the plain method has it, and prices as much slower.
/// Any number converges; about this one does so soonest.
const BALANCE: f64 = 9.0;
/// So many steps make a round, after which every set is priced and the bound is taken.
const ROUND: usize = 10;
/// An unused set sits a round out unless it costs less than this.
const NEARLY_FREE: f64 = 0.1;
/// Every so many rounds, a brief ascent ends unless `HOPE` times its latest rise would reach the
/// goal.
const WINDOW: usize = 3;
const HOPE: f64 = 12.0;

/// How hard to try: branching is cheaper than the last digits of a bound, but the first bound is
/// reported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Thorough,
    Brief,
}

impl Effort {
    fn rounds(self) -> usize {
        match self {
            Self::Thorough => 100,
            Self::Brief => 25,
        }
    }
}

/// The primal and dual values at one step of an ascent.
#[derive(Clone, Default)]
pub struct Iterate {
    /// By element.
    pub prices: Vec<f64>,
    /// By set: about how much of it the best fractional cover takes.
    pub usage: Vec<f64>,
}

pub struct Relaxation {
    pub bound: f64,
    pub iterate: Iterate,
    /// By set: 1 less the prices in it. Taking a set raises the bound by its cost, and banning it
    /// by minus that.
    pub costs: Vec<f64>,
}

impl Iterate {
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
}

impl Relaxation {
    fn at(matrix: &Matrix, iterate: &Iterate) -> Self {
        let cost = |elements| 1.0 - sum(&iterate.prices, elements);
        let costs: Vec<f64> = matrix.elements_of.iter().map(cost).collect();
        let gains: f64 = costs.iter().map(|cost| cost.min(0.0)).sum();
        Self {
            bound: iterate.prices.iter().sum::<f64>() + gains,
            iterate: iterate.clone(),
            costs,
        }
    }
}

/// The sets that are in use or nearly worth it. A round of steps leaves the others unused, so its
/// steps take less work and can be longer.
struct ActiveSets {
    sets: Vec<u32>,
    /// By element: how far its price moves for each unit of cover that it lacks.
    strides: Vec<f64>,
    step_work: usize,
}

impl ActiveSets {
    fn new(matrix: &Matrix, relaxed: &Relaxation) -> Self {
        let sets = nodes_where(matrix.set_count(), |set| {
            relaxed.iterate.usage[set] > 0.0 || relaxed.costs[set] < NEARLY_FREE
        });
        let mut holders = vec![0u32; matrix.element_count()];
        let mut step_work = 4 * sets.len() + holders.len();
        for &set in &sets {
            let elements = &matrix.elements_of[set as usize];
            step_work += elements.len();
            for &element in elements {
                holders[element as usize] += 1;
            }
        }
        let stride = |&count: &u32| 1.0 / (BALANCE * f64::from(count + 1));
        Self {
            sets,
            strides: holders.iter().map(stride).collect(),
            step_work,
        }
    }

    fn take_round(&self, matrix: &Matrix, iterate: &mut Iterate) {
        let mut lacks = vec![0.0; matrix.element_count()];
        for _ in 0..ROUND {
            self.move_usage(matrix, iterate, &mut lacks);
            for ((price, lack), stride) in iterate.prices.iter_mut().zip(&lacks).zip(&self.strides)
            {
                *price = (*price + lack * stride).clamp(0.0, 1.0);
            }
        }
    }

    /// Leaves in `lacks` how far each element would be from covered, if the usage moved as far
    /// again.
    fn move_usage(&self, matrix: &Matrix, iterate: &mut Iterate, lacks: &mut [f64]) {
        lacks.fill(1.0);
        for &set in &self.sets {
            let elements = &matrix.elements_of[set as usize];
            let usage = &mut iterate.usage[set as usize];
            let cost = 1.0 - sum(&iterate.prices, elements);
            let stride = BALANCE / elements.len().max(1) as f64;
            let next = (*usage - cost * stride).clamp(0.0, 1.0);
            let foreseen = 2.0 * next - *usage;
            *usage = next;
            if foreseen != 0.0 {
                for &element in elements {
                    lacks[element as usize] -= foreseen;
                }
            }
        }
    }
}

/// Raises the bound from this `iterate`, until it passes `goal` or has had the `effort`'s number of
/// rounds.
pub fn ascend(
    matrix: &Matrix,
    mut iterate: Iterate,
    goal: f64,
    effort: Effort,
    budget: &mut Budget,
) -> Relaxation {
    let pricing_work = matrix.sets_of.total() + 4 * (matrix.set_count() + matrix.element_count());
    let mut best = Relaxation::at(matrix, &iterate);
    let mut active = ActiveSets::new(matrix, &best);
    let mut checkpoint = best.bound;
    for round in 1..=effort.rounds() {
        if best.bound > goal || !budget.spend(ROUND * active.step_work + pricing_work) {
            break;
        }
        active.take_round(matrix, &mut iterate);
        let latest = Relaxation::at(matrix, &iterate);
        active = ActiveSets::new(matrix, &latest);
        if latest.bound > best.bound {
            best = latest;
        }
        if effort == Effort::Brief && round.is_multiple_of(WINDOW) {
            if (best.bound - checkpoint) * HOPE < goal - best.bound {
                break;
            }
            checkpoint = best.bound;
        }
    }
    // The bound may fall back, but the usage only gets better.
    best.iterate.usage = iterate.usage;
    best
}

/// The least whole number that a `bound` allows.
pub fn round_up(bound: f64) -> usize {
    (bound - TOLERANCE).ceil().max(0.0) as usize
}

#[inline(always)]
fn sum(values: &[f64], places: &[u32]) -> f64 {
    places.iter().map(|&place| values[place as usize]).sum()
}
