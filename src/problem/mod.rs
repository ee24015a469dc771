//! The questions: options and their constraints. Solvers and checkers both read these, and share
//! nothing else.

pub(crate) mod decimal;
pub(crate) mod estimate;
pub(crate) mod groups;
pub(crate) mod prune;
pub(crate) mod quorum;
pub(crate) mod reach;
pub(crate) mod represent;
pub(crate) mod threshold;
pub(crate) mod written;

use crate::error::{Error, require};
use crate::graph::{Tree, flags};
use std::time::Duration;

/// How long a search may take, unless its options say otherwise.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(10);

/// The `nodes` in ascending order, once each.
pub(crate) fn ascending(nodes: impl Into<Vec<u32>>) -> Vec<u32> {
    let mut nodes = nodes.into();
    nodes.sort_unstable();
    nodes.dedup();
    nodes
}

/// The greatest common divisor.
pub(crate) fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        let remainder = a % b;
        a = b;
        b = remainder;
    }
    a
}

/// Refuses the `entries` of an `option` unless they are as many as the nodes.
fn one_for_each_node<T>(tree: &Tree, option: &'static str, entries: &[T]) -> Result<(), Error> {
    let is_whole = entries.len() == tree.node_count();
    require(is_whole, option, "one for each node, the root included")
}

/// Refuses any of `nodes` that is not below `count`.
fn all_exist(count: usize, mut nodes: impl Iterator<Item = u32>) -> Result<(), Error> {
    match nodes.find(|&node| node as usize >= count) {
        Some(node) => Err(Error::NoSuchNode { node }),
        None => Ok(()),
    }
}

/// Refuses lists of `required` and `excluded` leaves that overlap or hold anything but leaves.
pub(crate) fn distinct_leaves(
    tree: &Tree,
    required: &[u32],
    excluded: &[u32],
) -> Result<(), Error> {
    // The usual case must not pay for a pass over the tree.
    if required.is_empty() && excluded.is_empty() {
        return Ok(());
    }
    let mut named = required.iter().chain(excluded).copied();
    all_exist(tree.node_count(), named.clone())?;
    let leaf = tree.leaf_flags();
    if let Some(node) = named.find(|&node| !leaf[node as usize]) {
        return Err(Error::NotALeaf { node });
    }
    let is_required = flags(tree.node_count(), required);
    if let Some(&node) = excluded.iter().find(|&&node| is_required[node as usize]) {
        return Err(Error::RequiredAndExcluded { node });
    }
    Ok(())
}
