//! Counts the kept tips of each group.

use super::prune::{check_retain, check_tips};
use crate::error::Error;
use crate::graph::Tree;
use crate::problem::groups::GroupLimits;
use crate::problem::prune::Options;

/// Returns the length that the `plan` spans, if it has so many `tips` and meets the `limits`.
///
/// # Constraints
/// As for [`balanced`](crate::prune::balanced).
/// A plan that fails gives an error of the kind [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n) time and space.
pub fn check_balanced(
    tree: &Tree,
    options: &Options,
    limits: &GroupLimits,
    tips: usize,
    plan: &[u32],
) -> Result<f64, Error> {
    let limits = options.fitted(tree, limits)?;
    let length = check_tips(tree, options, tips, plan)?;
    require_limits(&limits, plan)?;
    Ok(length)
}

/// Returns the number of tips in the `plan`, if it spans the `share` and meets the `limits`.
///
/// # Constraints
/// As for [`balanced_share`](crate::prune::balanced_share).
/// A plan that fails gives an error of the kind [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n) time and space.
pub fn check_balanced_share(
    tree: &Tree,
    options: &Options,
    limits: &GroupLimits,
    share: f64,
    plan: &[u32],
) -> Result<usize, Error> {
    let limits = options.fitted(tree, limits)?;
    let size = check_retain(tree, options, share, plan)?;
    require_limits(&limits, plan)?;
    Ok(size)
}

/// The `limits` are fitted, and the `plan` holds only tips.
pub(super) fn require_limits(limits: &GroupLimits, plan: &[u32]) -> Result<(), Error> {
    for (group, size) in limits.counts(plan).into_iter().enumerate() {
        let limit = size.clamp(limits.least[group], limits.most[group]);
        if size != limit {
            let group = group as u32;
            return Err(Error::GroupSize { group, size, limit });
        }
    }
    Ok(())
}
