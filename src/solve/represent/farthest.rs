//! So many tips that leave the farthest tip as near as it can be.
//!
//! The fewest tips for a radius never grow with it, so the least radius is found by halving. Each
//! sweep also says for which other radii it would have gone the same way. So the two ends move to
//! distances that occur in the tree, and they meet exactly. Groups that serve themselves
//! have a sweep each, and their needs are added.

use super::Instance;
use super::radius::Sweep;
use crate::error::Error;
use crate::graph::Tree;
use crate::problem::estimate::Estimate;
use crate::problem::groups::even_level;
use crate::problem::prune::Options;
use crate::solve::budget::Budget;
use crate::solve::solution::{Choice, Solution};
use std::collections::VecDeque;
use std::ops::Range;

/// Some sizes of plans, whose least radii all lie from `low` to `high`.
#[derive(Clone)]
struct Bracket {
    sizes: Range<usize>,
    low: f64,
    high: f64,
}

/// The size of the smallest plan for every radius from `from` to just below `until`.
struct Need {
    /// `usize::MAX` if some group needs more than it may have.
    size: usize,
    from: f64,
    until: f64,
}

/// Finds so many `tips`, or every candidate if there are fewer, that leave the farthest tip as near
/// to a chosen one as it can be. The value is that distance.
///
/// # Constraints
/// As for [`typical`](crate::prune::typical), but there are no weights.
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
    options.require_no_weights()?;
    let budget = &mut Budget::new(options.time_limit);
    Ok(solve(&Instance::new(tree, options)?, tips, budget)?.finish())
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
    options.require_no_weights()?;
    let budget = &mut Budget::new(options.time_limit);
    trace(&Instance::new(tree, options)?, tips, budget)
}

pub(super) fn solve(
    instance: &Instance,
    tips: usize,
    budget: &mut Budget,
) -> Result<Choice<f64>, Error> {
    instance.require_candidates()?;
    let size = instance.plan_size(tips)?;
    let mut sweeps = Vec::from_iter(instance.services.iter().map(Sweep::new));
    let Estimate { value, bound } = narrow(&mut sweeps, size..size + 1, budget)[0];
    let covers = sweeps.iter_mut().map(|sweep| sweep.cover(value).plan);
    let plans = padded_evenly(instance, covers.collect(), size)?;
    let each = instance.services.iter().zip(&plans);
    let distances = each.map(|(service, plan)| service.greatest_distance(&service.nearest(plan)));
    let measured = distances.fold(0.0, f64::max);
    let estimate = Estimate {
        value: measured,
        // The two sums of one path may differ in their last digit.
        bound: if bound < value {
            bound.min(measured)
        } else {
            measured
        },
    };
    let plan = instance.joined(&plans);
    Ok(Choice { plan, estimate })
}

pub(super) fn trace(
    instance: &Instance,
    tips: usize,
    budget: &mut Budget,
) -> Result<Vec<Option<Estimate<f64>>>, Error> {
    instance.require_candidates()?;
    let most = instance.curve_size(tips)?;
    let fewest = instance.fewest().max(1);
    let mut curve = vec![None; most.min(fewest - 1)];
    let mut sweeps = Vec::from_iter(instance.services.iter().map(Sweep::new));
    let estimates = narrow(&mut sweeps, fewest..most + 1, budget);
    curve.extend(estimates.into_iter().map(Some));
    Ok(curve)
}

/// Fills the `plans` up to this `size` in all. The groups that have fewest get the spare tips.
fn padded_evenly(
    instance: &Instance,
    plans: Vec<Vec<u32>>,
    size: usize,
) -> Result<Vec<Vec<u32>>, Error> {
    let services = &instance.services;
    let each = services.iter().zip(&plans);
    let least = Vec::from_iter(each.map(|(service, plan)| service.least.max(plan.len())));
    let most = Vec::from_iter(services.iter().map(|service| service.most));
    let (level, mut spare) = even_level(&least, &most, size);
    let size_at = |level: usize, at: usize| level.clamp(least[at], most[at]);
    let mut padded = Vec::new();
    for (at, plan) in plans.into_iter().enumerate() {
        let more = spare.min(size_at(level + 1, at) - size_at(level, at));
        spare -= more;
        padded.push(services[at].padded(plan, size_at(level, at) + more)?);
    }
    Ok(padded)
}

fn need(sweeps: &mut [Sweep<'_>], radius: f64) -> Need {
    let mut need = Need {
        size: 0,
        from: 0.0,
        until: f64::INFINITY,
    };
    for sweep in sweeps {
        let cover = sweep.cover(radius);
        need.size = match cover.plan.len().max(sweep.service.least) {
            size if size > sweep.service.most => usize::MAX,
            size => need.size.saturating_add(size),
        };
        need.from = need.from.max(cover.from);
        need.until = need.until.min(cover.until);
    }
    need
}

/// Searches for all the `sizes` at once, since each sweep parts them in two.
fn narrow(
    sweeps: &mut [Sweep<'_>],
    sizes: Range<usize>,
    budget: &mut Budget,
) -> Vec<Estimate<f64>> {
    let least = sweeps.iter().map(Sweep::least_radius).fold(0.0, f64::max);
    let nodes: usize = sweeps.iter().map(|it| it.service.tree.node_count()).sum();
    let whole = Bracket {
        sizes: sizes.clone(),
        low: least,
        high: need(sweeps, f64::MAX).from.max(least),
    };
    let mut estimates = vec![Estimate::exact(0.0); sizes.len()];
    let mut waiting = VecDeque::from([whole]);
    while let Some(bracket) = waiting.pop_front() {
        let Bracket { low, high, .. } = bracket;
        let Range { start, end } = bracket.sizes;
        if start >= end {
            continue;
        }
        if low >= high || !budget.spend(4 * nodes) {
            estimates[start - sizes.start..end - sizes.start].fill(Estimate {
                value: high,
                bound: low.min(high),
            });
            continue;
        }
        let need = need(sweeps, between(low, high));
        let enough = need.size.clamp(start, end);
        waiting.push_back(Bracket {
            sizes: start..enough,
            low: need.until,
            high,
        });
        waiting.push_back(Bracket {
            sizes: enough..end,
            low,
            high: need.from.max(least),
        });
    }
    estimates
}

/// At least `low`, and below `high`. Halving the bits takes few steps at any scale.
fn between(low: f64, high: f64) -> f64 {
    f64::from_bits(low.to_bits().midpoint(high.to_bits()))
}
