//! So many tips that make the sum of all tips' distances the least: the k-median.

use super::Instance;
use super::loss::{Distance, Searches};
use crate::error::Error;
use crate::graph::Tree;
use crate::problem::estimate::Estimate;
use crate::problem::prune::Options;
use crate::solve::budget::Budget;
use crate::solve::solution::{Choice, Solution};

/// Finds so many `tips`, or every candidate if there are fewer, that make the sum of all tips'
/// distances to a chosen one the least, each times its [weight](Options::weights). The value is
/// that sum, and is exact to about 13 digits.
///
/// # Constraints
/// As for [`rank`](crate::prune::rank), but tips may have weights from 0 up, and groups may
/// [serve themselves](Options::serve_within). Excluded tips need no kept one near them. `tips` is
/// at least 1. No plan exists if it is less than the number kept, if the groups' limits do not
/// allow it, or if some tips have no candidate.
///
/// # Complexity
/// A pass over the tree, and a shorter one for each price that is tried. A pass sorts the partial
/// plans that may still be best, which on real trees are a few for each node, and holds at most
/// 512 MiB of them on each thread. The search stops at about the
/// [time limit](Options::time_limit), and [`Solution::is_optimal`] says whether it finished.
///
/// ```
/// use rootward::{Tree, prune};
///
/// // ((3:1, 4:2):3, 2:4) in Newick.
/// let tree = Tree::from_parents([0, 0, 1, 1])?;
/// let options = prune::Options::new().lengths([0.0, 3.0, 4.0, 1.0, 2.0]);
/// let found = prune::typical(&tree, &options, 1)?;
/// assert_eq!((found.plan(), found.value()), (vec![3], 11.0));
/// assert_eq!(prune::check_typical(&tree, &options, 1, &[4])?, 12.0);
/// let curve = prune::typical_curve(&tree, &options, 3)?;
/// assert!(curve.iter().flatten().map(|point| point.value()).eq([11.0, 3.0, 0.0]));
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn typical(tree: &Tree, options: &Options, tips: usize) -> Result<Solution<f64>, Error> {
    let budget = &mut Budget::new(options.time_limit);
    Ok(solve(&Instance::new(tree, options)?, tips, budget)?.finish())
}

/// The value of [`typical`] for 1 to so many `tips`, or to every candidate; `None` where more must
/// be kept.
///
/// # Constraints
/// As for [`typical`].
///
/// # Complexity
/// One pass that keeps a cost for every size. If that would take most of the time limit, the points
/// come from a search for `tips`, and may miss their bounds.
pub fn typical_curve(
    tree: &Tree,
    options: &Options,
    tips: usize,
) -> Result<Vec<Option<Estimate<f64>>>, Error> {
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
    let (plans, estimate) = Searches::new(instance, Distance).best_of_size(size, budget)?;
    let plan = instance.joined(&plans);
    Ok(Choice { plan, estimate })
}

pub(super) fn trace(
    instance: &Instance,
    tips: usize,
    budget: &mut Budget,
) -> Result<Vec<Option<Estimate<f64>>>, Error> {
    instance.require_candidates()?;
    Searches::new(instance, Distance).curve(instance.curve_size(tips)?, budget)
}
