//! Counts the leaves that a removal leaves, and measures what a set of tips spans.

use super::{forbid, members};
use crate::error::Error;
use crate::graph::{Tree, flags};
use crate::problem::prune::{Length, Options, allowed_loss, validate_removal};

/// Removes the nodes of `plan`, and returns the number of leaves left.
///
/// # Constraints
/// `removed` is less than the number of nodes. A valid plan names exactly that many, and with each node all its
/// children; any other gives an error of the kind [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n) time and space.
///
/// ```
/// let tree = rootward::Tree::from_parents([0, 0, 1, 1])?;
/// assert_eq!(rootward::prune::check_removal(&tree, 2, &[3, 4])?, 2);
/// assert!(rootward::prune::check_removal(&tree, 2, &[1, 3]).is_err()); // node 4 has lost its parent
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn check_removal(tree: &Tree, removed: usize, plan: &[u32]) -> Result<usize, Error> {
    validate_removal(tree, removed)?;
    let gone = members(tree.node_count(), plan)?;
    forbid(plan, "is the root, which must stay", |node| node == 0)?;
    let mut leaf: Vec<bool> = gone.iter().map(|gone| !gone).collect();
    for (node, parent) in tree.branches().filter(|&(node, _)| !gone[node]) {
        if gone[parent] {
            return Err(Error::ParentGone {
                node: node as u32,
                parent: parent as u32,
            });
        }
        leaf[parent] = false;
    }
    has_size(plan, removed)?;
    Ok(leaf.iter().filter(|&&leaf| leaf).count())
}

/// Returns the length that the tips of `plan` span.
///
/// # Constraints
/// As for [`rank`](crate::prune::rank). A valid plan names exactly `tips` tips (or all that are not excluded, if
/// those are fewer), every kept tip among them; any other gives an error of the kind
/// [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n) time and space.
///
/// ```
/// use rootward::{Tree, prune};
///
/// let tree = Tree::from_parents([0, 0, 1, 1])?;
/// assert_eq!(prune::check_tips(&tree, &prune::Options::new(), 2, &[3, 4])?, 3.0);
/// assert_eq!(prune::check_tips(&tree, &prune::Options::new().unrooted(true), 2, &[3, 4])?, 2.0);
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn check_tips(tree: &Tree, options: &Options, tips: usize, plan: &[u32]) -> Result<f64, Error> {
    let (planned, allowed) = planned_and_allowed(tree, options, plan)?;
    has_size(
        plan,
        tips.min(allowed.iter().filter(|&&allowed| allowed).count()),
    )?;
    let spanned = spanned(tree, options, &planned);
    Ok(length_where(tree, options, |node| spanned[node]))
}

/// Returns the number of tips in `plan`, if they span the `share` of what all tips not excluded span.
///
/// # Constraints
/// As for [`rank`](crate::prune::rank), and `share` is above 0 and at most 1. A plan that spans less or lacks a kept
/// tip gives an error of the kind [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n) time and space.
///
/// ```
/// use rootward::{Tree, prune};
///
/// let tree = Tree::from_parents([0, 0, 1, 1])?;
/// assert_eq!(prune::check_retain(&tree, &prune::Options::new(), 0.75, &[2, 4])?, 2);
/// assert!(prune::check_retain(&tree, &prune::Options::new(), 0.75, &[4]).is_err());
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn check_retain(
    tree: &Tree,
    options: &Options,
    share: f64,
    plan: &[u32],
) -> Result<usize, Error> {
    let (planned, allowed) = planned_and_allowed(tree, options, plan)?;
    let (ours, all) = (
        spanned(tree, options, &planned),
        spanned(tree, options, &allowed),
    );
    let whole = length_where(tree, options, |node| all[node]);
    if length_where(tree, options, |node| all[node] && !ours[node]) > allowed_loss(whole, share)? {
        return Err(Error::TooShort {
            length: length_where(tree, options, |node| ours[node]),
            wanted: share * whole,
        });
    }
    Ok(plan.len())
}

fn has_size(plan: &[u32], wanted: usize) -> Result<(), Error> {
    if plan.len() == wanted {
        Ok(())
    } else {
        Err(Error::WrongSize {
            size: plan.len(),
            wanted,
        })
    }
}

/// Flags for the tips in the plan and for those that could be.
fn planned_and_allowed(
    tree: &Tree,
    options: &Options,
    plan: &[u32],
) -> Result<(Vec<bool>, Vec<bool>), Error> {
    options.validate(tree)?;
    let (leaf, planned) = (tree.leaf_flags(), members(tree.node_count(), plan)?);
    let excluded = flags(tree.node_count(), &options.excluded);
    forbid(plan, "is not a tip", |node| !leaf[node])?;
    forbid(plan, "is excluded", |node| excluded[node])?;
    if let Some(&node) = options.kept.iter().find(|&&node| !planned[node as usize]) {
        return Err(Error::Missing { node });
    }
    Ok((
        planned,
        leaf.iter()
            .zip(excluded)
            .map(|(&leaf, excluded)| leaf && !excluded)
            .collect(),
    ))
}

/// Whether the branch above each node counts: it has a chosen tip below it and, if unrooted, one elsewhere too.
pub(crate) fn spanned(tree: &Tree, options: &Options, chosen: &[bool]) -> Vec<bool> {
    let mut below: Vec<u32> = chosen.iter().map(|&chosen| chosen.into()).collect();
    for (node, parent) in tree.branches().rev() {
        below[parent] += below[node];
    }
    below
        .iter()
        .map(|&tips| tips > 0 && !(options.unrooted && tips == below[0]))
        .collect()
}

fn length_where(tree: &Tree, options: &Options, counts: impl Fn(usize) -> bool) -> f64 {
    Length::of(
        (1..tree.node_count())
            .filter(|&node| counts(node))
            .map(|node| options.length_of(node)),
    )
}
