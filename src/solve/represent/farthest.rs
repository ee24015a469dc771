//! So many tips that leave the farthest tip as near as it can be.
//!
//! The fewest tips for a radius never grow with it, so the least radius is found by halving. Each
//! sweep also says for which other radii it would have gone the same way. So the two ends move to
//! distances that occur in the tree, and they meet exactly.

use super::radius::Sweep;
use super::{Choice, Estimate, Instance, Solution, with_instance};
use crate::error::Error;
use crate::graph::Tree;
use crate::problem::prune::Options;
use crate::solve::budget::Budget;
use std::collections::VecDeque;
use std::ops::Range;

/// Some sizes of plans, whose least radii all lie from `low` to `high`.
#[derive(Clone)]
struct Bracket {
    sizes: Range<usize>,
    low: f64,
    high: f64,
}

/// Finds so many `tips`, or every candidate if there are fewer, that leave the farthest tip as near
/// to a chosen one as it can be. The value is that distance.
///
/// # Constraints
/// As for [`typical`](crate::prune::typical).
///
/// # Complexity
/// At most 65 sweeps of O(n) time, and usually about 25; O(n) space. The search stops at about the
/// [time limit](Options::time_limit), and [`Solution::is_optimal`] says whether it finished.
///
/// ```
/// use rootward::{Tree, prune};
///
/// // ((3:1, 4:2):3, 2:4) in Newick.
/// let tree = Tree::from_parents([0, 0, 1, 1])?;
/// let options = prune::Options::new().lengths([0.0, 3.0, 4.0, 1.0, 2.0]);
/// let found = prune::farthest(&tree, &options, 1)?;
/// assert_eq!((found.plan(), found.value()), (vec![3], 8.0));
/// assert_eq!(prune::check_farthest(&tree, &options, 1, &[4])?, 9.0);
/// let curve = prune::farthest_curve(&tree, &options, 3)?;
/// assert!(curve.iter().flatten().map(|point| point.value()).eq([8.0, 3.0, 0.0]));
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn farthest(tree: &Tree, options: &Options, tips: usize) -> Result<Solution<f64>, Error> {
    with_instance(tree, options, |instance, budget| {
        solve(instance, tips, budget).map(Choice::finish)
    })
}

/// The value of [`farthest`] for 1 to so many `tips`, or to every candidate; `None` where more must
/// be kept.
///
/// # Constraints
/// As for [`farthest`].
///
/// # Complexity
/// At most that of [`farthest`] for each size, since the sizes share their sweeps. They share one
/// time limit too.
pub fn farthest_curve(
    tree: &Tree,
    options: &Options,
    tips: usize,
) -> Result<Vec<Option<Estimate<f64>>>, Error> {
    with_instance(tree, options, |instance, budget| {
        trace(instance, tips, budget)
    })
}

pub(super) fn solve(
    instance: Instance<'_>,
    tips: usize,
    budget: &mut Budget,
) -> Result<Choice<f64>, Error> {
    let size = instance.plan_size(tips)?;
    let mut sweep = Sweep::new(instance);
    let Estimate { value, bound } = narrow(instance, &mut sweep, size..size + 1, budget)[0];
    let plan = instance.padded(sweep.cover(value).plan, size)?;
    let measured = instance.greatest_distance(&instance.nearest(&plan));
    let estimate = Estimate {
        value: measured,
        // The two sums of one path may differ in their last digit.
        bound: if bound < value {
            bound.min(measured)
        } else {
            measured
        },
    };
    Ok(Choice { plan, estimate })
}

pub(super) fn trace(
    instance: Instance<'_>,
    tips: usize,
    budget: &mut Budget,
) -> Result<Vec<Option<Estimate<f64>>>, Error> {
    let most = instance.plan_size(tips)?;
    let fewest = instance.options.kept.len().max(1);
    let mut curve = vec![None; fewest - 1];
    let mut sweep = Sweep::new(instance);
    let estimates = narrow(instance, &mut sweep, fewest..most + 1, budget);
    curve.extend(estimates.into_iter().map(Some));
    Ok(curve)
}

/// Searches for all the `sizes` at once, since each sweep parts them in two.
fn narrow(
    instance: Instance<'_>,
    sweep: &mut Sweep<'_>,
    sizes: Range<usize>,
    budget: &mut Budget,
) -> Vec<Estimate<f64>> {
    let least = sweep.least_radius();
    let whole = Bracket {
        sizes: sizes.clone(),
        low: least,
        high: sweep.cover(f64::MAX).from.max(least),
    };
    let mut estimates = vec![Estimate::exact(0.0); sizes.len()];
    let mut waiting = VecDeque::from([whole]);
    while let Some(bracket) = waiting.pop_front() {
        let Bracket { low, high, .. } = bracket;
        let Range { start, end } = bracket.sizes;
        if start >= end {
            continue;
        }
        if low >= high || !budget.spend(4 * instance.tree.node_count()) {
            estimates[start - sizes.start..end - sizes.start].fill(Estimate {
                value: high,
                bound: low.min(high),
            });
            continue;
        }
        let cover = sweep.cover(between(low, high));
        let enough = cover.plan.len().clamp(start, end);
        waiting.push_back(Bracket {
            sizes: start..enough,
            low: cover.until,
            high,
        });
        waiting.push_back(Bracket {
            sizes: enough..end,
            low,
            high: cover.from.max(least),
        });
    }
    estimates
}

/// At least `low`, and below `high`. Halving the bits takes few steps at any scale.
fn between(low: f64, high: f64) -> f64 {
    f64::from_bits(low.to_bits().midpoint(high.to_bits()))
}
