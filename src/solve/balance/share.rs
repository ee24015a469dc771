//! The fewest tips within the limits that span a share of the length.
//!
//! The best length never falls as a plan grows, so this is the first size whose best plan is
//! enough. No size before the one at which the flow reaches the share can be.

use super::Balance;
use crate::error::Error;
use crate::graph::Tree;
use crate::problem::estimate::Estimate;
use crate::problem::groups::GroupLimits;
use crate::problem::prune::Options;
use crate::solve::budget::Budget;
use crate::solve::prune::{allowed_loss, missed_length, rank};
use crate::solve::solution::{Choice, Solution};

/// More than the share of a flow's length that its whole units lose.
const ROUNDING: f64 = 1e-9;

/// Finds the fewest tips within the `limits` that span the `share` of what all tips span.
///
/// # Constraints
/// As for [`balanced`](crate::prune::balanced), and `share` is above 0 and at most 1. No plan
/// exists if the candidates or the maxima allow only less.
///
/// # Complexity
/// About that of [`balanced`](crate::prune::balanced) for the size that is found.
///
/// ```
/// use rootward::{Tree, prune};
///
/// // ((3:1, 4:2):3, 2:4) in Newick.
/// let tree = Tree::from_parents([0, 0, 1, 1])?;
/// let options = prune::Options::new().lengths([0.0, 3.0, 4.0, 1.0, 2.0]);
/// // Tip 3 is a group of its own, which needs a tip.
/// let limits = prune::GroupLimits::new([0, 0, 0, 1, 0], [0..=9, 1..=1]);
/// assert_eq!(prune::balanced_share(&tree, &options, &limits, 0.9)?.value(), 3);
/// assert!(prune::check_balanced_share(&tree, &options, &limits, 0.9, &[2, 4]).is_err());
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn balanced_share(
    tree: &Tree,
    options: &Options,
    limits: &GroupLimits,
    share: f64,
) -> Result<Solution<usize>, Error> {
    let balance = Balance {
        tree,
        options,
        limits: &options.fitted(tree, limits)?,
        candidates: &options.eligible(tree),
    };
    let budget = &mut Budget::new(options.time_limit);
    Ok(balance.fewest_for(share, budget)?.finish())
}

impl Balance<'_> {
    pub(super) fn fewest_for(
        &self,
        share: f64,
        budget: &mut Budget,
    ) -> Result<Choice<usize>, Error> {
        let free = rank(self.tree, self.options)?;
        let whole = free.whole();
        let most: usize = self.limits.most.iter().sum();
        let mut bound = free.tips_to_retain(share)?.max(self.fewest()).min(most);
        let is_enough = |plan: &[u32]| {
            let missed = missed_length(self.tree, self.options, plan)?;
            Ok::<_, Error>(missed <= allowed_loss(whole, share))
        };

        let mut plan = self.completed(&self.options.kept, bound)?;
        let mut is_done = is_enough(&plan)?;
        if !is_done {
            let (flow, _) = self.flow(self.first_root(), most, budget, |flow| {
                flow.size < bound || flow.length() < share * whole * (1.0 - ROUNDING)
            });
            let start = flow.plan();
            bound = bound.max(start.len());
            plan = self.completed(&start, bound)?;
            is_done = is_enough(&plan)?;
        }
        while !is_done && !budget.is_spent() {
            let best = self.solve(bound, budget)?;
            plan = best.plan;
            is_done = is_enough(&plan)?;
            if !is_done && best.estimate.is_optimal() {
                if bound == most {
                    let most = best.estimate.value / whole;
                    return Err(Error::ShareOutOfReach { most });
                }
                bound += 1;
            }
        }
        if !is_done {
            plan = self.extended(&plan, most, is_enough)?;
        }
        let value = plan.len();
        let estimate = Estimate { value, bound };
        Ok(Choice { plan, estimate })
    }

    /// A `start` that meets the minima, with as few further tips as make it enough.
    fn extended(
        &self,
        start: &[u32],
        most: usize,
        is_enough: impl Fn(&[u32]) -> Result<bool, Error>,
    ) -> Result<Vec<u32>, Error> {
        let mut plan = self.completed(start, most)?;
        if !is_enough(&plan)? {
            return Err(Error::OutOfTime);
        }
        let mut too_few = start.len();
        while too_few + 1 < plan.len() {
            let size = too_few.midpoint(plan.len());
            if is_enough(&plan[..size])? {
                plan.truncate(size);
            } else {
                too_few = size;
            }
        }
        Ok(plan)
    }
}
