//! Holds the vote.

use super::{forbid, members};
use crate::error::Error;
use crate::graph::{Tree, flags};
use crate::machine::prefetch::{AHEAD, prefetch};
use crate::problem::quorum::Options;
use crate::problem::threshold::{Rule, Threshold};

/// Holds the vote with the leaves of `plan` (and the given ones), and returns the plan's cost if it
/// wins.
///
/// # Constraints
/// As for [`solve`](crate::quorum::solve). A plan that loses, or holds a repeated, excluded or
/// inner node, gives an error of the kind [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n) time and space.
///
/// ```
/// use rootward::{Tree, quorum};
///
/// let team = Tree::from_parents([0, 0, 0])?;
/// let majority = quorum::Options::new();
/// assert_eq!(quorum::check(&team, &majority, &[1, 3])?, 2);
/// assert!(quorum::check(&team, &majority, &[1]).is_err());
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn check(tree: &Tree, options: &Options, plan: &[u32]) -> Result<u128, Error> {
    options.validate(tree)?;
    let planned = members(tree.node_count(), plan)?;
    let leaf = tree.leaf_flags();
    forbid(plan, "is not a leaf", |node| {
        !leaf[node] || options.original(node as u32) != node as u32
    })?;
    forbid(&options.excluded, "is excluded", |node| planned[node])?;

    let vote = vote(tree, options, plan);
    let must_fire = !options.block;
    if vote.fires[0] != must_fire {
        let Tally { agreeing, total } = vote.tallies[0];
        return Err(Error::WrongOutcome {
            agreeing,
            total,
            blocking: options.block,
        });
    }

    let given = flags(tree.node_count(), &options.given);
    let mut cost = 0;
    for &node in plan {
        if !given[node as usize] {
            cost += options.cost_of(node as usize);
        }
    }
    Ok(cost)
}

/// For each node, whether it fires, and the tally of its children.
pub(crate) struct Vote {
    pub fires: Vec<bool>,
    pub tallies: Vec<Tally>,
}

/// The weight of the children that agree, and of them all.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub agreeing: u128,
    pub total: u128,
}

/// The vote in which the planned and the given leaves agree and no others do; or, when blocking,
/// the reverse.
pub(crate) fn vote(tree: &Tree, options: &Options, plan: &[u32]) -> Vote {
    let count = tree.node_count();
    let leaf = tree.leaf_flags();
    let mut fires = vec![options.block; count];
    let mut tallies = vec![Tally::default(); count];
    for &node in plan.iter().chain(&options.given) {
        fires[node as usize] = !options.block;
    }
    // Either order has children first, so a node's tally is complete when its turn comes.
    let order = options.sharing.as_ref().map(|sharing| sharing.order());
    for turn in 0..count {
        let node = order.map_or(count - 1 - turn, |order| order[turn] as usize);
        let later = node.saturating_sub(AHEAD) as u32;
        prefetch(&tallies, tree.parent(later).unwrap_or(0) as usize);
        fires[node] = if leaf[node] {
            fires[options.original(node as u32) as usize]
        } else {
            is_met(options.threshold_of(node as u32), tallies[node])
        };
        if let Some(parent) = tree.parent(node as u32) {
            let weight = options.weight_of(node);
            let tally = &mut tallies[parent as usize];
            tally.total += weight;
            tally.agreeing += weight * u128::from(fires[node]);
        }
    }
    Vote { fires, tallies }
}

/// Shares are compared by cross-multiplying, which leaves nothing to round.
fn is_met(threshold: Threshold, tally: Tally) -> bool {
    let Tally { agreeing, total } = tally;
    match threshold.0 {
        Rule::AtLeast {
            numerator,
            denominator,
        } => times(agreeing, denominator) >= times(total, numerator),
        Rule::Above {
            numerator,
            denominator,
        } => times(agreeing, denominator) > times(total, numerator),
        Rule::Count(weight) => agreeing >= weight,
    }
}

/// A product that cannot overflow, the high half first so that two compare as numbers.
fn times(weight: u128, factor: u64) -> (u128, u128) {
    let (low, high) = weight.carrying_mul(factor.into(), 0);
    (high, low)
}
