//! The cheapest leaves that make the root fire.
//!
//! Subtrees share no leaves, so the price of making one child fire does not depend on the others,
//! and a node's price is that of the cheapest children whose weight meets its threshold. One sweep
//! from the leaves up therefore prices the root exactly. Blocking is the same problem: a node that
//! needs `k` of a total `t` is stopped by `t - k + 1`.

pub(crate) mod goal;
mod headcount;
mod knapsack;
#[cfg(feature = "files")]
pub(crate) mod shared;
mod sweep;
mod tally;
mod teams;

use super::budget::Budget;
use crate::error::Error;
use crate::graph::{Tree, flags, nodes_where};
use crate::problem::quorum::Options;
use crate::problem::threshold::Threshold;
use std::borrow::Cow;
use std::time::Duration;
use teams::Teams;

/// The least cost of a vote, and the way to a plan that has it.
#[derive(Debug, Clone)]
pub struct Solution<'a> {
    tree: &'a Tree,
    options: Options,
    priced: Priced,
}

/// Finds the cheapest leaves that make the root fire or, with [`Options::block`], that stop it.
///
/// # Constraints
/// Costs and weights have an entry for each node, and each sum to less than 2^120. Given and
/// excluded nodes are leaves, and none is both. If no plan exists, [`Error::Unattainable`] names
/// the lowest node to blame.
///
/// # Complexity
/// O(n) time and space where siblings weigh the same. Elsewhere a node is a knapsack, which is
/// solved exactly or refused with [`Error::TooMuchWork`] once it holds 2^22 partial teams at once
/// or has weighed 2^27 in all.
///
/// ```
/// use rootward::Tree;
/// use rootward::quorum::{self, Options};
///
/// // Four shareholders with 7, 5, 5 and 1 votes, who cost 6, 5, 5 and 9 to persuade.
/// let board = Tree::from_parents([0, 0, 0, 0])?;
/// let votes = Options::new().weights([0, 7, 5, 5, 1]);
/// let solution = quorum::solve(&board, &votes.costs([0, 6, 5, 5, 9]))?;
/// assert_eq!(solution.value(), 10);
/// assert_eq!(solution.plan(), [2, 3]);
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn solve<'a>(tree: &'a Tree, options: &Options) -> Result<Solution<'a>, Error> {
    let priced = price(tree, options, None)?;
    Ok(Solution {
        tree,
        options: options.clone(),
        priced,
    })
}

impl Solution<'_> {
    /// The least cost, which by default is the number of leaves.
    pub fn value(&self) -> u128 {
        self.priced.value()
    }

    /// Leaves that have the least cost, ascending, the given ones included. Of equal siblings the
    /// first is chosen.
    ///
    /// # Complexity
    /// O(n) time and space.
    pub fn plan(&self) -> Vec<u32> {
        self.priced.plan(self.tree, &self.options)
    }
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
/// 100 times that of [`solve`] in time, and the same in space.
///
/// ```
/// use rootward::{Tree, quorum};
///
/// // A team of four, one of whom never agrees.
/// let team = Tree::from_parents([0, 0, 0, 0])?;
/// let curve = quorum::curve(&team, &quorum::Options::new().exclude([4]))?;
/// assert_eq!(curve[49], Some(2)); // 50%
/// assert_eq!(curve[50], Some(3));
/// assert_eq!(curve[75], None);
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn curve(tree: &Tree, options: &Options) -> Result<Vec<Option<u128>>, Error> {
    let mut options = options.clone();
    let mut values = Vec::new();
    for percent in 1..=100 {
        options.threshold = Threshold::percent(percent)?;
        match price(tree, &options, None) {
            Ok(priced) => values.push(Some(priced.value())),
            Err(Error::Unattainable { .. }) => values.push(None),
            Err(error) => return Err(error),
        }
    }
    Ok(values)
}

/// What the sweep leaves behind. It borrows nothing, so it can be kept beside its tree.
#[derive(Debug, Clone)]
pub(crate) struct Priced {
    value: u128,
    /// By how much a cheaper plan may exist.
    #[cfg_attr(
        not(feature = "files"),
        allow(dead_code, reason = "only `ask` settles for a bound")
    )]
    pub gap: u128,
    /// Whether each node is in its parent's cheapest team. A plain head count leaves this until the
    /// plan is wanted.
    picked: Option<Vec<bool>>,
}

/// Prices the root of a tree that shares no node. With a `budget`, a knapsack that is too hard
/// gives its best team and a gap.
pub(crate) fn price(
    tree: &Tree,
    options: &Options,
    budget: Option<&mut Budget>,
) -> Result<Priced, Error> {
    options.validate(tree)?;
    if headcount::applies(options) {
        return Ok(Priced {
            value: headcount::fewest(tree, options).into(),
            gap: 0,
            picked: None,
        });
    }
    let goes_on = budget.is_some();
    let unlimited = &mut Budget::new(Duration::MAX);
    let mut teams = Teams::new(tree, options, budget.unwrap_or(unlimited));
    teams.goes_on = goes_on;
    let value = teams::cheapest(tree, &mut teams);
    match teams.too_hard {
        Some(node) if !goes_on => Err(Error::TooMuchWork { node }),
        _ => Ok(Priced {
            value: value?,
            gap: teams.gap,
            picked: Some(teams.picked),
        }),
    }
}

impl Priced {
    pub fn value(&self) -> u128 {
        self.value
    }

    /// As [`Solution::plan`], given the `tree` and `options` that were priced.
    pub fn plan(&self, tree: &Tree, options: &Options) -> Vec<u32> {
        let picked = match &self.picked {
            Some(picked) => Cow::Borrowed(picked),
            None => Cow::Owned(headcount::picks(tree, options)),
        };
        // Every node has a cheapest team, but it is called on only if the node itself is needed.
        // `&` and `|` leave no branch to mispredict.
        let mut needed = vec![true; tree.node_count()];
        for (node, parent) in tree.branches() {
            needed[node] = needed[parent] & picked[node];
        }
        let leaf = tree.leaf_flags();
        let given = flags(tree.node_count(), &options.given);
        nodes_where(tree.node_count(), |node| {
            (leaf[node] & needed[node]) | given[node]
        })
    }
}
