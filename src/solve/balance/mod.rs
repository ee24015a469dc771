//! The tips that span the greatest length, with so many from each group.
//!
//! Rooted, that is a flow of least cost. Unrooted, a set spans no more than it does from any root,
//! and just as much from one that lies between its tips. So every root gives a bound, which a plan
//! meets if it surrounds that root. Failing that, each tip in turn is kept and made the root.

mod clades;
mod flow;
mod hung;
mod share;
#[cfg(test)]
mod tests;

use super::budget::Budget;
use super::prune::{rank_among, rank_first};
use super::solution::{Choice, Solution};
use crate::error::Error;
use crate::graph::{Tree, flags};
use crate::problem::estimate::Estimate;
use crate::problem::groups::GroupLimits;
use crate::problem::prune::Options;
use flow::Flow;
pub use share::balanced_share;

/// How often the root moves toward the plan, before every tip is tried.
const MOST_MOVES: usize = 3;

/// Finds so many `tips`, or every candidate if there are fewer, that span the greatest length
/// within the `limits`. They come in the order of what each adds.
///
/// # Constraints
/// As for [`rank`](crate::prune::rank). Each tip's group has a range. No plan exists if a group
/// needs more tips than it may have, or if the limits do not allow so many `tips`.
///
/// # Complexity
/// Each tip of the plan takes a look at the clades that it changes, which makes about O(n log n)
/// time in all on real trees, and O(n log n) for each tip at worst. The space is O(n). On an
/// unrooted tree that may be repeated from every tip, at worst. The search stops at about the
/// [time limit](Options::time_limit), and [`Solution::is_optimal`] says whether it finished.
///
/// ```
/// use rootward::{Tree, prune};
///
/// // ((3:1, 4:2):3, 2:4) in Newick.
/// let tree = Tree::from_parents([0, 0, 1, 1])?;
/// let options = prune::Options::new().lengths([0.0, 3.0, 4.0, 1.0, 2.0]);
/// // Of tips 2 and 4, at most one may be kept.
/// let limits = prune::GroupLimits::new([0, 0, 1, 0, 1], [0..=9, 0..=1]);
/// let found = prune::balanced(&tree, &options, &limits, 2)?;
/// assert_eq!((found.value(), found.is_optimal()), (8.0, true));
/// assert!(prune::check_balanced(&tree, &options, &limits, 2, &[2, 4]).is_err());
/// let curve = prune::balanced_curve(&tree, &options, &limits, 9)?;
/// assert!(curve.iter().flatten().map(|point| point.value()).eq([5.0, 8.0]));
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn balanced(
    tree: &Tree,
    options: &Options,
    limits: &GroupLimits,
    tips: usize,
) -> Result<Solution<f64>, Error> {
    let balance = Balance {
        tree,
        options,
        limits: &options.fitted(tree, limits)?,
        candidates: &options.eligible(tree),
    };
    let size = tips.min(balance.candidates.len());
    balance.limits.require_size(&options.kept, size)?;
    let budget = &mut Budget::new(options.time_limit);
    Ok(balance.solve(size, budget)?.finish())
}

/// The value of [`balanced`] for 1 to so many `tips`, or to as many as the `limits` allow; `None`
/// where they need more.
///
/// # Constraints
/// As for [`balanced`], but any number of `tips` will do.
///
/// # Complexity
/// That of one plan of the greatest size on a rooted tree, and at most that of each size on an
/// unrooted one. The sizes share one time limit.
pub fn balanced_curve(
    tree: &Tree,
    options: &Options,
    limits: &GroupLimits,
    tips: usize,
) -> Result<Vec<Option<Estimate<f64>>>, Error> {
    let balance = Balance {
        tree,
        options,
        limits: &options.fitted(tree, limits)?,
        candidates: &options.eligible(tree),
    };
    let most = tips.min(balance.limits.most.iter().sum());
    balance.curve(most, &mut Budget::new(options.time_limit))
}

/// One instance. Its limits can be met with the tips that must stay.
#[derive(Clone, Copy)]
struct Balance<'a> {
    tree: &'a Tree,
    options: &'a Options,
    limits: &'a GroupLimits,
    /// The tips that may be kept, ascending.
    candidates: &'a [u32],
}

impl<'a> Balance<'a> {
    /// The fewest tips that the minima and the kept tips call for.
    fn fewest(&self) -> usize {
        self.limits.needs(&self.options.kept).iter().sum()
    }

    /// The best plan of a `size` that the limits allow.
    fn solve(&self, size: usize, budget: &mut Budget) -> Result<Choice<f64>, Error> {
        let free = rank_first(self.tree, self.options, size)?;
        let mut best = self.rated(self.completed(&self.options.kept, size)?)?;
        best.estimate.bound = free.value(size)?;
        // The best tips of all may be within the limits.
        if free.plan(size)?.iter().eq(&best.plan) {
            return Ok(proved(best));
        }
        let mut root = self.first_root();
        for _ in 0..=MOST_MOVES {
            let (flow, is_done) = self.flow(root, size, budget, |_| true);
            self.improve(&mut best, self.completed(&flow.plan(), size)?)?;
            if !is_done {
                return Ok(best);
            }
            best.estimate.bound = best.estimate.bound.min(flow.length());
            match flow.common_ancestor() {
                Some(ancestor) if self.options.unrooted => root = ancestor,
                _ => return Ok(proved(best)),
            }
        }
        self.try_every_tip(best, size, budget)
    }

    /// The best length for 1 to `most` tips; `None` where the minima need more.
    fn curve(&self, most: usize, budget: &mut Budget) -> Result<Vec<Option<Estimate<f64>>>, Error> {
        let needed = self.fewest();
        let fewest = needed.max(1);
        let mut curve = vec![None; most];
        if most < fewest {
            return Ok(curve);
        }
        self.flow(self.first_root(), most, budget, |flow| {
            let size = flow.size;
            // The minima may leave no room for the tips that the unit was chosen for.
            let is_exact = size > needed || (size == needed && flow.is_precise());
            let spans_root = || !self.options.unrooted || flow.common_ancestor().is_none();
            if size > 0 && is_exact && spans_root() {
                curve[size - 1] = Some(Estimate::exact(flow.length()));
            }
            true
        });
        let bounds = rank_first(self.tree, self.options, most)?.spans(most);
        let mut value = None;
        for size in fewest..=most {
            let estimate = match (curve[size - 1], value) {
                (Some(estimate), _) => estimate,
                // A further tip never spans less.
                (None, Some(value)) if budget.is_spent() => Estimate {
                    value,
                    bound: bounds[size - 1].max(value),
                },
                (None, _) => self.solve(size, budget)?.estimate,
            };
            value = Some(estimate.value);
            curve[size - 1] = Some(estimate);
        }
        Ok(curve)
    }

    fn first_root(&self) -> u32 {
        let kept = self.options.kept.first().filter(|_| self.options.unrooted);
        kept.copied().unwrap_or(0)
    }

    /// The tips that some plan holds, if each group is filled up to its `limit`. The best plan is
    /// then as long as the path to any of them, so lengths can be rounded beside the longest.
    fn eligible(&self, limit: &[usize]) -> Vec<u32> {
        let counts = self.limits.counts(&self.options.kept);
        let is_kept = flags(self.tree.node_count(), &self.options.kept);
        let mut tips = self.candidates.to_vec();
        tips.retain(|&tip| {
            let group = self.limits.group_of[tip as usize] as usize;
            is_kept[tip as usize] || counts[group] < limit[group]
        });
        tips
    }

    /// Grows a flow to this `size`, the minima first, for as long as it `goes_on`. Also says
    /// whether the `budget` was enough.
    fn flow(
        &self,
        root: u32,
        size: usize,
        budget: &mut Budget,
        mut goes_on: impl FnMut(&Flow) -> bool,
    ) -> (Flow<'a>, bool) {
        let GroupLimits { least, most, .. } = self.limits;
        let fewest = self.fewest();
        let tips = self.eligible(if size > fewest { most } else { least });
        let mut flow = Flow::new(self.tree, self.options, self.limits, &tips, root);
        while goes_on(&flow) && flow.size < size {
            if flow.size == fewest {
                flow.allow(most);
            }
            if !flow.grow(budget) {
                return (flow, false);
            }
        }
        (flow, true)
    }

    /// Every plan has a tip of a group that has a minimum, so the smallest such is enough to try.
    fn try_every_tip(
        &self,
        mut best: Choice<f64>,
        size: usize,
        budget: &mut Budget,
    ) -> Result<Choice<f64>, Error> {
        let GroupLimits {
            group_of,
            least,
            most,
        } = self.limits;
        let sizes = self.limits.counts(self.candidates);
        let needed = (0..sizes.len()).filter(|&group| least[group] > 0);
        let smallest = needed.min_by_key(|&group| sizes[group]);
        for &tip in self.candidates {
            let group = group_of[tip as usize] as usize;
            if most[group] == 0 || smallest.is_some_and(|smallest| smallest != group) {
                continue;
            }
            if best.estimate.value >= best.estimate.bound {
                break;
            }
            let options = &self.options.clone().keep([tip]);
            let (flow, is_done) = Balance { options, ..*self }.flow(tip, size, budget, |_| true);
            if !is_done || !budget.spend(8 * self.tree.node_count()) {
                return Ok(best);
            }
            self.improve(&mut best, flow.plan())?;
        }
        Ok(proved(best))
    }

    /// Fills a `start` up to this `size` within the limits, in the order of what tips add to it.
    fn completed(&self, start: &[u32], size: usize) -> Result<Vec<u32>, Error> {
        let mut plan = start.to_vec();
        if plan.len() == size {
            return Ok(plan);
        }
        let ranking = rank_first(self.tree, &self.options.clone().keep(start), usize::MAX)?;
        let order = ranking.plan(usize::MAX)?;
        let mut counts = self.limits.counts(start);
        let mut is_chosen = flags(self.tree.node_count(), start);
        for limit in [&self.limits.least, &self.limits.most] {
            for &tip in order {
                let group = self.limits.group_of[tip as usize] as usize;
                if plan.len() < size && !is_chosen[tip as usize] && counts[group] < limit[group] {
                    is_chosen[tip as usize] = true;
                    counts[group] += 1;
                    plan.push(tip);
                }
            }
        }
        Ok(plan)
    }

    /// The `plan` in the order of what its tips add, and its length.
    fn rated(&self, plan: Vec<u32>) -> Result<Choice<f64>, Error> {
        let ranking = rank_among(self.tree, self.options, &plan)?;
        Ok(Choice {
            plan: ranking.plan(plan.len())?.to_vec(),
            estimate: Estimate::exact(ranking.value(plan.len())?),
        })
    }

    fn improve(&self, best: &mut Choice<f64>, plan: Vec<u32>) -> Result<(), Error> {
        let rated = self.rated(plan)?;
        if rated.estimate.value > best.estimate.value {
            best.plan = rated.plan;
            best.estimate.value = rated.estimate.value;
            best.estimate.bound = best.estimate.bound.max(rated.estimate.value);
        }
        Ok(())
    }
}

fn proved(choice: Choice<f64>) -> Choice<f64> {
    Choice {
        estimate: Estimate::exact(choice.estimate.value),
        ..choice
    }
}
