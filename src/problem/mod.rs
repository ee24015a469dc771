//! The questions: options and their constraints. Solvers and checkers both read these, and share nothing else.

pub(crate) mod prune;
pub(crate) mod quorum;
pub(crate) mod reach;
pub(crate) mod threshold;

use crate::error::Error;
use crate::graph::{Tree, flags};

/// Refuses any of `nodes` that is not below `count`.
fn all_exist(count: usize, mut nodes: impl Iterator<Item = u32>) -> Result<(), Error> {
    nodes
        .find(|&node| node as usize >= count)
        .map_or(Ok(()), |node| Err(Error::NoSuchNode { node }))
}

/// Refuses lists of `required` and `excluded` leaves that overlap or hold anything but leaves.
fn distinct_leaves(tree: &Tree, required: &[u32], excluded: &[u32]) -> Result<(), Error> {
    if required.is_empty() && excluded.is_empty() {
        return Ok(());
    }
    let named = || required.iter().chain(excluded).copied();
    all_exist(tree.node_count(), named())?;
    let (leaf, is_required) = (tree.leaf_flags(), flags(tree.node_count(), required));
    if let Some(node) = named().find(|&node| !leaf[node as usize]) {
        return Err(Error::NotALeaf { node });
    }
    excluded
        .iter()
        .find(|&&node| is_required[node as usize])
        .map_or(Ok(()), |&node| Err(Error::RequiredAndExcluded { node }))
}
