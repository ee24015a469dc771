//! Counts the leaves that a removal leaves, and measures what a set of tips spans.

use super::{forbid, members};
use crate::error::Error;
use crate::graph::{Tree, flags};
use crate::problem::prune::{Options, validate_removal, validate_share};

/// The part of the whole by which a plan may miss its share, since decimal amounts and shares are
/// rounded to floats.
const TOLERANCE: f64 = 1e-13;

/// Removes the nodes of `plan`, and returns the number of leaves left.
///
/// # Constraints
/// `removed` is less than the number of nodes. A valid plan names exactly that many, and with each
/// node all its children; any other gives an error of the kind
/// [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n) time and space.
///
/// ```
/// use rootward::{Tree, prune};
///
/// let tree = Tree::from_parents([0, 0, 1, 1])?;
/// assert_eq!(prune::check_removal(&tree, 2, &[3, 4])?, 2);
/// assert!(prune::check_removal(&tree, 2, &[1, 3]).is_err()); // node 4 has lost its parent
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn check_removal(tree: &Tree, removed: usize, plan: &[u32]) -> Result<usize, Error> {
    validate_removal(tree, removed)?;
    let gone = members(tree.node_count(), plan)?;
    forbid(plan, "is the root, which must stay", |node| node == 0)?;
    // A node that stays is a leaf until a child of it is seen to stay.
    let mut leaf: Vec<bool> = gone.iter().map(|gone| !gone).collect();
    for (node, parent) in tree.branches() {
        if gone[node] {
            continue;
        }
        if gone[parent] {
            return Err(Error::ParentGone {
                node: node as u32,
                parent: parent as u32,
            });
        }
        leaf[parent] = false;
    }
    require_size(plan, removed)?;
    Ok(count_set(&leaf))
}

/// Returns the length that the tips of `plan` span.
///
/// # Constraints
/// As for [`rank`](crate::prune::rank). A valid plan names exactly `tips` tips (or every
/// candidate, if those are fewer), every kept tip among them; any other gives an error of the kind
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
    options.validate_for_length(tree)?;
    let planned = planned(tree, options, plan)?;
    require_size(plan, tips.min(options.eligible(tree).len()))?;
    let spanned = spanned(tree, options, &planned);
    Ok(length_where(tree, options, |node| spanned[node]))
}

/// Returns the number of tips in `plan`, if they span the `share` of what all tips not excluded
/// span.
///
/// # Constraints
/// As for [`rank`](crate::prune::rank), and `share` is above 0 and at most 1. A plan that spans
/// less or lacks a kept tip gives an error of the kind
/// [`InvalidPlan`](crate::ErrorKind::InvalidPlan). A share below 1 may be missed by 10^-13 of the
/// whole, to allow for rounding.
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
    options.validate_for_length(tree)?;
    let planned = planned(tree, options, plan)?;
    validate_share(share)?;
    let allowed = flags(tree.node_count(), &options.allowed(tree));
    let by_plan = spanned(tree, options, &planned);
    let by_all = spanned(tree, options, &allowed);
    let whole = length_where(tree, options, |node| by_all[node]);
    // What is missed is summed by itself, or a tiny branch would vanish beside the whole.
    let missed = length_where(tree, options, |node| by_all[node] && !by_plan[node]);
    if !is_enough(missed, whole, share) {
        return Err(Error::TooShort {
            length: length_where(tree, options, |node| by_plan[node]),
            wanted: share * whole,
        });
    }
    Ok(plan.len())
}

/// Whether a plan that has `missed` so much of the `whole` still has the `share`.
pub(super) fn is_enough(missed: f64, whole: f64, share: f64) -> bool {
    if share == 1.0 {
        missed == 0.0
    } else {
        missed <= whole * (1.0 - share + TOLERANCE)
    }
}

pub(super) fn require_size(plan: &[u32], wanted: usize) -> Result<(), Error> {
    if plan.len() != wanted {
        return Err(Error::WrongSize {
            size: plan.len(),
            wanted,
        });
    }
    Ok(())
}

fn count_set(flags: &[bool]) -> usize {
    flags.iter().filter(|&&flag| flag).count()
}

/// Whether each node is in the `plan`. Refuses one that holds anything but candidates, or lacks a
/// kept tip.
pub(super) fn planned(tree: &Tree, options: &Options, plan: &[u32]) -> Result<Vec<bool>, Error> {
    let planned = members(tree.node_count(), plan)?;
    let leaf = tree.leaf_flags();
    let excluded = flags(tree.node_count(), &options.excluded);
    forbid(plan, "is not a tip", |node| !leaf[node])?;
    forbid(plan, "is excluded", |node| excluded[node])?;
    if let Some(&node) = options.kept.iter().find(|&&node| !planned[node as usize]) {
        return Err(Error::Missing { node });
    }
    if let Some(is_candidate) = options.candidate_flags(tree) {
        forbid(plan, "is not a candidate", |node| !is_candidate[node])?;
    }
    Ok(planned)
}

/// Whether the branch above each node counts: it has a chosen tip below it and, if unrooted, one
/// elsewhere too.
pub(crate) fn spanned(tree: &Tree, options: &Options, chosen: &[bool]) -> Vec<bool> {
    let mut below: Vec<u32> = chosen.iter().map(|&chosen| chosen.into()).collect();
    for (node, parent) in tree.branches().rev() {
        below[parent] += below[node];
    }
    let all = below[0];
    below
        .iter()
        .map(|&tips| tips > 0 && (!options.unrooted || tips < all))
        .collect()
}

/// The length of the branches above the nodes that count.
fn length_where(tree: &Tree, options: &Options, counts: impl Fn(usize) -> bool) -> f64 {
    let nodes = (1..tree.node_count()).filter(|&node| counts(node));
    sum(nodes.map(|node| options.length_of(node)))
}

/// A million plain additions drift by more than the tolerance, so the error of each is recovered
/// exactly (Knuth's two-sum) and added at the end.
pub(super) fn sum(lengths: impl IntoIterator<Item = f64>) -> f64 {
    let mut total = 0.0;
    let mut error = 0.0;
    for length in lengths {
        let next = total + length;
        let from_length = next - total;
        let from_total = next - from_length;
        error += (total - from_total) + (length - from_length);
        total = next;
    }
    total + error
}
