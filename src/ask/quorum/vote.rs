//! One vote, with the units that its amounts count in.

use super::likelihood::Chance;
use super::listed::Listed;
use crate::ask::solved::{Found, Solved};
use crate::check::quorum::check;
use crate::error::Error;
use crate::named::figure::round_beside;
use crate::named::{Decimal, Figure, Hierarchy, Score};
use crate::options::value::TypedThreshold;
use crate::problem::quorum::Options;
use crate::solve::quorum::{Solution, solve, solve_for_plan};
use crate::solve::sum::Sum;
use std::sync::Arc;

/// Two surprisals that differ by less than this share are the same but for rounding.
pub(super) const SAME_SURPRISAL: f64 = 1e-14;
/// The significant digits of a difference between two probabilities.
const GAP_DIGITS: i32 = 7;

#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Vote {
    pub hierarchy: Arc<Hierarchy>,
    pub options: Options,
    pub threshold: Option<TypedThreshold>,
    pub root_threshold: Option<TypedThreshold>,
    /// The leaves that the user has named, ascending. The options have the constants too.
    pub given: Vec<u32>,
    pub excluded: Vec<u32>,
    /// If the likeliest plan is wanted, the surprisal that a unit of cost stands for.
    pub surprisal_unit: Option<f64>,
    pub listed: Option<Listed>,
    /// Whether the plan is likely to be asked for, and not only its value.
    pub expects_plan: bool,
}

impl Vote {
    pub fn solve(self: Arc<Self>) -> Result<Solved, Error> {
        let tree = &self.hierarchy.tree;
        let solution = match self.expects_plan {
            true => solve_for_plan(tree, &self.options)?,
            false => solve(tree, &self.options)?,
        };
        let score = self.score(&solution);
        Ok(Solved::new(score, move || {
            Found::plain(self.plan(&solution))
        }))
    }

    pub fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        let cost = check(&self.hierarchy.tree, &self.options, plan)?;
        Ok(if self.is_likeliest() {
            Figure::Real(self.probability(plan))
        } else {
            self.cost(cost)
        })
    }

    /// How much less likely a valid `plan` is than the `optimum`, which two probabilities near 0 or
    /// 1 are too coarse to say.
    pub fn fine_gap(&self, plan: &[u32], optimum: Solved) -> Option<f64> {
        if !self.is_likeliest() {
            return None;
        }
        let ours = self.surprisal(&(optimum.found)().plan);
        let theirs = self.surprisal(plan);
        let excess = theirs - ours;
        if excess.abs() <= SAME_SURPRISAL * ours {
            return Some(0.0);
        }
        let gap = -(-excess).exp_m1() * optimum.score.value.to_f64();
        // The gap must not be 0, even if it is too small for a float.
        let size = gap.abs().max(f64::MIN_POSITIVE);
        Some(round_beside(size, size, GAP_DIGITS).copysign(excess))
    }

    /// A constant that goes the plan's way is given, and any other excluded, unless the user has
    /// said otherwise.
    pub fn fix_constants(&mut self) {
        for (&leaf, &truth) in &self.hierarchy.constants {
            if self.is_decided(leaf) {
                continue;
            }
            if truth != self.options.block {
                self.options.given.push(leaf);
            } else {
                self.options.excluded.push(leaf);
            }
        }
        self.options.given.sort_unstable();
        self.options.excluded.sort_unstable();
    }

    /// Whether the `leaf` is given or excluded.
    pub fn is_decided(&self, leaf: u32) -> bool {
        let has_leaf = |leaves: &[u32]| leaves.binary_search(&leaf).is_ok();
        has_leaf(&self.given) || has_leaf(&self.excluded)
    }

    pub fn is_likeliest(&self) -> bool {
        self.surprisal_unit.is_some()
    }

    /// Whether every inner node has a threshold of its own. The common one then changes nothing.
    pub fn has_own_thresholds(&self) -> bool {
        let mut is_settled = self.hierarchy.tree.leaf_flags();
        for &node in self.options.own_thresholds.keys() {
            is_settled[node as usize] = true;
        }
        !is_settled.contains(&false)
    }

    /// The plan of a `solution`, less the constants.
    pub(super) fn plan(&self, solution: &Solution) -> Vec<u32> {
        let has = |leaves: &[u32], leaf: &u32| leaves.binary_search(leaf).is_ok();
        let mut plan = solution.plan();
        plan.retain(|leaf| has(&self.given, leaf) || !has(&self.options.given, leaf));
        plan
    }

    pub fn score(&self, solution: &Solution) -> Score {
        if !self.is_likeliest() {
            return solution.estimate.map(|units| self.cost(units));
        }
        let product = self.probability(&self.plan(solution));
        let bound = if solution.is_optimal() {
            product
        } else {
            // The bound must differ from the value, even if a float cannot show by how little.
            let bound = self.value_of(solution.bound()).to_f64();
            bound.max(product.next_up())
        };
        Score {
            value: Figure::Real(product),
            bound: Figure::Real(bound),
        }
    }

    /// The value of a plan that costs so many `units`.
    pub(super) fn value_of(&self, units: u128) -> Figure {
        let probability = |unit: f64| Figure::Real((-(units as f64) * unit).exp());
        self.surprisal_unit.map_or(self.cost(units), probability)
    }

    pub fn chance(&self, leaf: u32) -> Chance {
        Chance::of(&self.hierarchy, &self.options, leaf)
    }

    /// Minus the logarithm of the `plan`'s probability. Unlike that, it keeps its digits near 0 and
    /// 1.
    pub fn surprisal(&self, plan: &[u32]) -> f64 {
        Sum::of(plan.iter().map(|&leaf| self.chance(leaf).surprisal()))
    }

    pub fn probability(&self, plan: &[u32]) -> f64 {
        // Each factor near 1 is rounded, which adds up where there are many.
        let surprisal = self.surprisal(plan);
        if self.options.block && surprisal < 1.0 {
            return (-surprisal).exp();
        }
        plan.iter()
            .map(|&leaf| self.chance(leaf).factor())
            .product()
    }

    /// Whether the `leaf` is out of every plan because of its probability.
    pub fn is_impossible(&self, leaf: u32) -> bool {
        let is_named = self.excluded.binary_search(&leaf).is_ok();
        self.is_likeliest() && !is_named && self.chance(leaf).factor() == 0.0
    }

    pub fn cost(&self, units: u128) -> Figure {
        let scale = self.hierarchy.costs.as_ref().map_or(0, |costs| costs.scale);
        Figure::Exact(Decimal { units, scale })
    }

    pub fn weight(&self, units: u128) -> Decimal {
        self.hierarchy.weight(units)
    }
}
