//! Probabilities as costs: a product is greatest where the sum of minus its logarithms is least.
//!
//! A leaf's probability p is that of its agreeing, or occurring. So it does its part in a plan with
//! the chance p, and in a block with the chance 1 - p.

use crate::graph::flags;
use crate::message::{Error, Result};
use crate::named::Hierarchy;
use crate::options::{LIKELIEST, PROBABILITY_COLUMN};
use crate::problem::quorum::Options;
use crate::solve::sum::Sum;

/// All leaves together cost about 2 to this power. That is far more bits than a float has, since
/// the logarithm of 1 - p is as small as p.
const BITS: f64 = 96.0;

/// What one leaf brings to a plan's probability.
#[derive(Clone, Copy)]
pub struct Chance {
    /// Of its agreeing, whichever way the plan goes.
    pub probability: f64,
    pub is_blocking: bool,
}

impl Chance {
    /// That of a `leaf`, which does its part for certain if it is given.
    pub fn of(hierarchy: &Hierarchy, options: &Options, leaf: u32) -> Self {
        let probability = match &hierarchy.probabilities {
            _ if options.given.binary_search(&leaf).is_ok() => f64::from(!options.block),
            Some(each) => each[leaf as usize],
            None => f64::NAN,
        };
        Self {
            probability,
            is_blocking: options.block,
        }
    }

    /// The chance that the leaf does its part.
    pub fn factor(self) -> f64 {
        if !self.is_blocking {
            return self.probability;
        }
        let complement = 1.0 - self.probability;
        if self.probability <= 0.5 {
            return complement;
        }
        // 1 - 0.999999 is wrong from its 11th digit, but has no more decimal places than 0.999999.
        let places = self
            .probability
            .to_string()
            .len()
            .saturating_sub("0.".len());
        format!("{complement:.places$}")
            .parse()
            .unwrap_or(complement)
    }

    /// Minus the logarithm of the factor.
    pub fn surprisal(self) -> f64 {
        if self.is_blocking && self.probability <= 0.5 {
            -(-self.probability).ln_1p()
        } else {
            -self.factor().ln()
        }
    }
}

/// Gives each leaf its cost, and returns the surprisal that a unit of cost stands for. A leaf that
/// cannot do its part is excluded.
pub fn price(hierarchy: &Hierarchy, options: &mut Options) -> Result<f64> {
    let mut surprisals = vec![0.0; hierarchy.tree.node_count()];
    let is_settled = flags(
        surprisals.len(),
        &[&options.given[..], &options.excluded].concat(),
    );
    for leaf in hierarchy.tree.leaves() {
        if is_settled[leaf as usize] || hierarchy.is_echo(leaf as usize) {
            continue;
        }
        match Chance::of(hierarchy, options, leaf).surprisal() {
            f64::INFINITY => options.excluded.push(leaf),
            surprisal if surprisal.is_nan() => {
                return Err(Error::new(format!(
                    "{} has no probability, which {LIKELIEST} needs; give it one, or name the \
                     column with {PROBABILITY_COLUMN}",
                    hierarchy.names.display(leaf)
                )));
            }
            surprisal => surprisals[leaf as usize] = surprisal,
        }
    }
    options.excluded.sort_unstable();
    let total = Sum::of(surprisals.iter().copied());
    // Dividing by a power of two rounds nothing.
    let unit = (total.log2().ceil() - BITS).exp2().max(f64::MIN_POSITIVE);
    // Rounding up leaves only what is certain free.
    let costs = surprisals
        .iter()
        .map(|surprisal| (surprisal / unit).ceil() as u128);
    options.costs = Some(Vec::from_iter(costs).into());
    Ok(unit)
}
