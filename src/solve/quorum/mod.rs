//! The cheapest leaves that make the root fire.
//!
//! Subtrees share no leaves, so the price of making one child fire does not depend on the others,
//! and a node's price is that of the cheapest children whose weight meets its threshold. One sweep
//! from the leaves up therefore prices the root exactly. Blocking is the same problem: a node that
//! needs `k` of a total `t` is stopped by `t - k + 1`.

pub(crate) mod goal;
mod headcount;
mod knapsack;
pub(crate) mod list;
mod outward;
mod parts;
#[cfg(feature = "engines")]
mod shared;
mod sweep;
mod tally;
mod teams;

use super::budget::Budget;
use crate::error::Error;
use crate::graph::{Tree, flags, nodes_where};
use crate::problem::estimate::Estimate;
use crate::problem::quorum::Options;
use crate::problem::threshold::Threshold;
use list::{Plans, Wanted};
use parts::Parts;
use teams::Teams;

/// The cheapest leaves that were found, and their cost, which by default is their number.
pub type Solution = super::solution::Solution<u128>;

/// Finds the cheapest leaves that make the root fire or, with [`Options::block`], that stop it.
///
/// The plan is ascending, and has the given leaves too. Of equal siblings the first is chosen.
///
/// # Constraints
/// Costs and weights have an entry for each node, and each sum to less than 2^120. Given and
/// excluded nodes are leaves, and none is both. If no plan exists, [`Error::Unattainable`] names
/// the lowest node to blame.
///
/// # Complexity
/// O(n) time and space where siblings weigh the same. Elsewhere a node is a knapsack. Its search
/// stops at about the [time limit](Options::time_limit), or once it holds 2^22 partial teams at
/// once or has weighed 2^27 in all, and [`Solution::is_optimal`] says whether it finished.
///
/// ```
/// use rootward::Tree;
/// use rootward::quorum::{self, Options};
///
/// // Four shareholders with 7, 5, 5 and 1 votes, who cost 6, 5, 5 and 9 to persuade.
/// let board = Tree::from_parents([0, 0, 0, 0])?;
/// let votes = Options::new().weights([0, 7, 5, 5, 1]);
/// let solution = quorum::solve(&board, &votes.costs([0, 6, 5, 5, 9]))?;
/// assert_eq!((solution.value(), solution.bound()), (10, 10));
/// assert_eq!(solution.plan(), [2, 3]);
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn solve(tree: &Tree, options: &Options) -> Result<Solution, Error> {
    solve_within(tree, options, &mut Budget::new(options.time_limit))
}

/// The same where the plan is nearly sure to be wanted. A head count is then the size of its plan,
/// and takes no sweep of its own.
#[cfg(feature = "files")]
pub(crate) fn solve_for_plan(tree: &Tree, options: &Options) -> Result<Solution, Error> {
    if options.sharing.is_some() || !headcount::applies(options) {
        return solve(tree, options);
    }
    options.validate(tree)?;
    let plan = leaves_needed(tree, &headcount::picks(tree, options), &options.given);
    let estimate = Estimate::exact(plan.len() as u128);
    Ok(Solution::new(estimate, move || plan.clone()))
}

/// The same, with a `budget` in place of the options' time limit.
fn solve_within(tree: &Tree, options: &Options, budget: &mut Budget) -> Result<Solution, Error> {
    options.validate(tree)?;
    #[cfg(feature = "engines")]
    if options.sharing.is_some() {
        return shared::solve(tree, options, budget);
    }
    let tree = tree.clone();
    if headcount::applies(options) {
        let fewest = Estimate::exact(headcount::fewest(&tree, options).into());
        let options = options.clone();
        let plan = move || leaves_needed(&tree, &headcount::picks(&tree, &options), &options.given);
        return Ok(Solution::new(fewest, plan));
    }
    let mut teams = Teams::new(&tree, options, budget);
    let value = teams::cheapest(&tree, &mut teams)?;
    let bound = value.saturating_sub(teams.gap);
    let picked = teams.picked;
    let given = options.given.clone();
    let plan = move || leaves_needed(&tree, &picked, &given);
    Ok(Solution::new(Estimate { value, bound }, plan))
}

/// The `given` leaves, and those that are `picked` all the way up to the root.
fn leaves_needed(tree: &Tree, picked: &[bool], given: &[u32]) -> Vec<u32> {
    // `&` and `|` leave no branch to mispredict.
    let mut needed = vec![true; tree.node_count()];
    for (node, parent) in tree.branches() {
        needed[node] = needed[parent] & picked[node];
    }
    let leaf = tree.leaf_flags();
    let given = flags(tree.node_count(), given);
    nodes_where(tree.node_count(), |node| {
        (leaf[node] & needed[node]) | given[node]
    })
}

/// Lists the cheapest plans from which no leaf can be dropped: at `most` so many, of those that
/// cost `up_to` so much.
///
/// Each plan is ascending, and has the given leaves too. Of plans that cost the same, the one with
/// fewer leaves comes first, and then the one with the earlier leaf.
///
/// # Constraints
/// As for [`solve`]. A list is cut short at the [time limit](Options::time_limit),
/// at 1,000,000 plans, and once its plans have 50,000,000 leaves in all. If it is then empty, the
/// error is [`Error::OutOfTime`].
///
/// # Complexity
/// That of `solve`, and for each plan O(m log m) time, where its teams are picked from m nodes. A
/// team whose members differ in weight and in cost may take some knapsacks for each plan.
///
/// ```
/// use rootward::Tree;
/// use rootward::quorum::{self, Options};
///
/// // Any two of three will do, and they cost 1, 2 and 4.
/// let team = Tree::from_parents([0, 0, 0])?;
/// let plans = quorum::plans(&team, &Options::new().costs([0, 1, 2, 4]), usize::MAX, 5)?;
/// let listed = plans.solutions().iter().map(|each| (each.value(), each.plan()));
/// assert_eq!(Vec::from_iter(listed), [(3, vec![1, 2]), (5, vec![1, 3])]);
/// assert!(plans.is_complete());
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn plans(tree: &Tree, options: &Options, most: usize, up_to: u128) -> Result<Plans, Error> {
    let budget = &mut Budget::new(options.time_limit);
    plans_within(tree, options, Wanted { most, up_to }, budget)
}

fn plans_within(
    tree: &Tree,
    options: &Options,
    wanted: Wanted,
    budget: &mut Budget,
) -> Result<Plans, Error> {
    options.validate(tree)?;
    #[cfg(feature = "engines")]
    if options.sharing.is_some() {
        return shared::plans(tree, options, wanted, budget);
    }
    let mut teams = Teams::new(tree, options, budget);
    let parts = Parts::new(tree, options, &mut teams);
    list::of_tree(&parts, teams, wanted)
}

/// The least cost at each threshold from 1 to 100 percent, or `None` where no plan exists.
///
/// Entry `i` is for `i + 1` percent, which takes the place of [`Options::threshold`]. A node that
/// has a threshold of its own keeps it.
///
/// # Constraints
/// As for [`solve`].
///
/// # Complexity
/// 100 times that of [`solve`] in time, and the same in space. The points share one time limit.
///
/// ```
/// use rootward::{Tree, quorum};
///
/// // A team of four, one of whom never agrees.
/// let team = Tree::from_parents([0, 0, 0, 0])?;
/// let curve = quorum::curve(&team, &quorum::Options::new().exclude([4]))?;
/// let value = |percent: usize| curve[percent - 1].map(|point| point.value());
/// assert_eq!([value(50), value(51), value(76)], [Some(2), Some(3), None]);
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn curve(tree: &Tree, options: &Options) -> Result<Vec<Option<Estimate<u128>>>, Error> {
    let percents = Vec::from_iter(1..=100);
    trace(tree, options, &percents, Options::threshold, |found| {
        found.estimate
    })
}

/// Solves for each of the `percents`, which `set` puts into the options, and keeps what `rate`
/// makes of each solution.
pub(crate) fn trace<T>(
    tree: &Tree,
    options: &Options,
    percents: &[u32],
    set: fn(Options, Threshold) -> Options,
    rate: impl Fn(&Solution) -> T,
) -> Result<Vec<Option<T>>, Error> {
    let mut budget = Budget::new(options.time_limit);
    // Most points need far less than their share, so each may take several shares.
    let each = budget.share(3.0 / percents.len() as f64);
    let mut options = options.clone();
    let mut points = Vec::new();
    for &percent in percents {
        options = set(options, Threshold::percent(percent)?);
        match budget.lend(each, |budget| solve_within(tree, &options, budget)) {
            Ok(solution) => points.push(Some(rate(&solution))),
            Err(Error::Unattainable { .. }) => points.push(None),
            Err(error) => return Err(error),
        }
    }
    Ok(points)
}
