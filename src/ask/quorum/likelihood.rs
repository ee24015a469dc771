//! Probabilities as costs: a product is greatest where the sum of minus its logarithms is least.

use crate::graph::flags;
use crate::message::{Error, Result, setting};
use crate::named::Hierarchy;
use crate::problem::quorum::Options;

/// The units of cost in a factor of e. Rounding to them moves a product by at most a two-trillionth
/// for each leaf.
const UNITS: f64 = 1e12;

/// Gives each leaf its cost. One that cannot occur is excluded.
pub fn price(hierarchy: &Hierarchy, options: &mut Options) -> Result<()> {
    let mut costs = vec![0; hierarchy.tree.node_count()];
    let is_settled = flags(
        costs.len(),
        &[&options.given[..], &options.excluded].concat(),
    );
    for leaf in hierarchy.tree.leaves() {
        if is_settled[leaf as usize] || hierarchy.original(leaf) != leaf {
            continue;
        }
        match of(hierarchy, leaf) {
            0.0 => options.excluded.push(leaf),
            probability if probability.is_nan() => {
                return Err(Error::new(format!(
                    "{} has no probability, which {} needs; give it one, or name the column with {}",
                    hierarchy.names.display(leaf),
                    setting("likeliest"),
                    setting("probability_column")
                )));
            }
            probability => costs[leaf as usize] = (-probability.ln() * UNITS).round() as u128,
        }
    }
    options.excluded.sort_unstable();
    options.costs = Some(costs.into());
    Ok(())
}

pub fn of(hierarchy: &Hierarchy, leaf: u32) -> f64 {
    hierarchy
        .probabilities
        .as_ref()
        .map_or(f64::NAN, |each| each[leaf as usize])
}

/// The factor by which a `cost` makes a plan less likely.
pub fn factor(cost: u128) -> f64 {
    (cost as f64 / UNITS).exp()
}
