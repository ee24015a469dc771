//! The cheapest leaves that make the root fire.
//!
//! Subtrees share no leaves, so the price of making one child fire does not depend on the others, and a node's price
//! is that of the cheapest children whose weight meets its threshold. One sweep from the leaves up therefore prices
//! the root exactly. Blocking is the same problem: a node that needs `k` of a total `t` is stopped by `t - k + 1`.

mod headcount;
mod knapsack;
mod priced;
mod sweep;

use crate::error::Error;
use crate::graph::{Tree, flags, nodes_where};
use crate::problem::quorum::Options;
use crate::problem::threshold::{Rule, Threshold};
use std::borrow::Cow;

/// The least cost of a vote, and the way to a plan that has it.
#[derive(Debug, Clone)]
pub struct Solution<'a> {
    tree: &'a Tree,
    options: &'a Options,
    value: u128,
    /// Whether each node is in its parent's cheapest team. A plain head count leaves this until the plan is wanted.
    picked: Option<Vec<bool>>,
}

/// Finds the cheapest leaves that make the root fire or, with [`Options::block`], that stop it.
///
/// # Constraints
/// Costs and weights have an entry for each node, and each sum to less than 2^120. Given and excluded nodes are
/// leaves, and none is both. If no plan exists, [`Error::Unattainable`] names the lowest node to blame.
///
/// # Complexity
/// O(n) time and space where siblings weigh the same. Elsewhere a node is a knapsack, which is solved exactly or
/// refused with [`Error::TooMuchWork`] once it holds 2^22 partial teams at once or has weighed 2^27 in all.
///
/// ```
/// use rootward::{Tree, quorum};
///
/// // Four shareholders with 7, 5, 5 and 1 votes, who cost 6, 5, 5 and 9 to persuade.
/// let board = Tree::from_parents([0, 0, 0, 0])?;
/// let options = quorum::Options::new().weights([0, 7, 5, 5, 1]).costs([0, 6, 5, 5, 9]);
/// let solution = quorum::solve(&board, &options)?;
/// assert_eq!((solution.value(), solution.plan()), (10, vec![2, 3]));
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn solve<'a>(tree: &'a Tree, options: &'a Options) -> Result<Solution<'a>, Error> {
    options.validate(tree)?;
    let (value, picked) = if headcount::applies(options) {
        (headcount::fewest(tree, options).into(), None)
    } else {
        let (value, picked) = priced::cheapest(tree, options)?;
        (value, Some(picked))
    };
    Ok(Solution {
        tree,
        options,
        value,
        picked,
    })
}

impl Solution<'_> {
    /// The least cost, which by default is the number of leaves.
    pub fn value(&self) -> u128 {
        self.value
    }

    /// Leaves that have the least cost, ascending, the given ones included. Of equal siblings the first is chosen.
    ///
    /// # Complexity
    /// O(n) time and space.
    pub fn plan(&self) -> Vec<u32> {
        let (tree, options) = (self.tree, self.options);
        let picked = match &self.picked {
            Some(picked) => Cow::Borrowed(picked),
            None => Cow::Owned(headcount::picks(tree, options)),
        };
        let mut needed = vec![true; tree.node_count()];
        for (node, parent) in tree.branches() {
            needed[node] = needed[parent] & picked[node];
        }
        let (leaf, given) = (tree.leaf_flags(), flags(tree.node_count(), &options.given));
        nodes_where(tree.node_count(), |node| {
            leaf[node] & needed[node] | given[node]
        })
    }
}

/// The least weight, of children who weigh `total` in all, that a plan must win. It may be more than `total`.
fn weight_to_win(threshold: Threshold, total: u128, block: bool) -> u128 {
    // `total * numerator / denominator` as a quotient and a remainder, without overflow.
    let share = |numerator: u64, denominator: u64| {
        let (numerator, denominator) = (u128::from(numerator), u128::from(denominator));
        let rest = total % denominator * numerator;
        (
            total / denominator * numerator + rest / denominator,
            rest % denominator,
        )
    };
    let to_fire = match threshold.0 {
        Rule::AtLeast {
            numerator,
            denominator,
        } => {
            let (whole, remainder) = share(numerator, denominator);
            whole + u128::from(remainder > 0)
        }
        Rule::Above {
            numerator,
            denominator,
        } => share(numerator, denominator).0 + 1,
        Rule::Count(weight) => weight,
    };
    if block {
        (total + 1).saturating_sub(to_fire)
    } else {
        to_fire
    }
}
