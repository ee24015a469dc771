//! One vote, with the units that its amounts count in.

use super::likelihood::Chance;
use crate::ask::clock::Clock;
use crate::error::Error;
use crate::named::{Decimal, Hierarchy, Quota};
use crate::problem::quorum::Options;
use crate::solve::budget::Budget;
use crate::solve::prune::Sum;
use crate::solve::quorum::shared::{self, Won};
use crate::solve::quorum::{Priced, price};
use crate::write::{Figure, Score};
use std::sync::Arc;

/// A threshold, and how it was typed.
#[derive(Debug, Clone)]
pub struct TypedQuota {
    pub quota: Quota,
    pub text: String,
}

pub struct NamedVote {
    pub hierarchy: Arc<Hierarchy>,
    pub options: Options,
    pub threshold: Option<TypedQuota>,
    pub root_threshold: Option<TypedQuota>,
    /// The leaves that the user has given, and those excluded. The options have the constants too.
    pub named: [Vec<u32>; 2],
    pub is_likeliest: bool,
    /// For the likeliest plan: the surprisal that a unit of cost stands for.
    pub unit: f64,
    pub clock: Clock,
}

/// What a search has found.
pub enum Found {
    Swept(Priced),
    Searched(Won),
}

impl NamedVote {
    /// A constant that goes the plan's way is given, and any other excluded, unless the user has
    /// said otherwise.
    pub fn fix_constants(&mut self) {
        for &(leaf, truth) in &self.hierarchy.constants {
            if self.named.iter().any(|leaves| leaves.contains(&leaf)) {
                continue;
            }
            let options = &mut self.options;
            if truth != options.block {
                &mut options.given
            } else {
                &mut options.excluded
            }
            .push(leaf);
        }
        self.options.given.sort_unstable();
        self.options.excluded.sort_unstable();
    }

    /// Solves the vote with these `options`, which may have other thresholds than its own.
    pub fn search(&self, options: &Options, budget: &mut Budget) -> Result<Found, Error> {
        let tree = &self.hierarchy.tree;
        match &options.sharing {
            Some(sharing) => shared::solve(tree, options, sharing, budget).map(Found::Searched),
            None => price(tree, options, Some(budget)).map(Found::Swept),
        }
    }

    /// The plan that was `found`, less the constants.
    pub fn plan(&self, found: &Found, options: &Options) -> Vec<u32> {
        let mut plan = match found {
            Found::Swept(priced) => priced.plan(&self.hierarchy.tree, options),
            Found::Searched(won) => won.plan.clone(),
        };
        let [given, _] = &self.named;
        let has = |leaves: &[u32], leaf: &u32| leaves.binary_search(leaf).is_ok();
        plan.retain(|leaf| has(given, leaf) || !has(&options.given, leaf));
        plan
    }

    pub fn score(&self, found: &Found, options: &Options) -> Score {
        let (value, gap) = match found {
            Found::Swept(priced) => (priced.value(), priced.gap),
            Found::Searched(won) => (won.value, won.value - won.bound),
        };
        if !self.is_likeliest {
            return Score {
                value: self.cost(value),
                bound: self.cost(value.saturating_sub(gap)),
            };
        }
        let product = self.probability(&self.plan(found, options));
        let bound = if gap == 0 {
            product
        } else {
            // A gap that is too small for a float to show is a gap all the same.
            let surprisal = value.saturating_sub(gap) as f64 * self.unit;
            (-surprisal).exp().max(product.next_up())
        };
        Score {
            value: Figure::Real(product),
            bound: Figure::Real(bound),
        }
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
        let is_named = self.named[1].binary_search(&leaf).is_ok();
        self.is_likeliest && !is_named && self.chance(leaf).factor() == 0.0
    }

    /// The decimal places of the unit of cost.
    pub fn cost_scale(&self) -> u32 {
        self.hierarchy.costs.as_ref().map_or(0, |costs| costs.scale)
    }

    pub fn cost(&self, units: u128) -> Figure {
        Figure::Exact(Decimal {
            units,
            scale: self.cost_scale(),
        })
    }

    pub fn weight(&self, units: u128) -> Decimal {
        self.hierarchy.weight(units)
    }
}
