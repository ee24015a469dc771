//! The best removals from a tree that is borrowed.

use super::Levels;
use crate::error::Error;
use crate::graph::Tree;

/// The best removal of any number of nodes from one tree.
#[derive(Debug, Clone)]
pub struct Removals<'a> {
    tree: &'a Tree,
    levels: Levels,
}

/// Prepares to remove nodes, each with everything below it, so that as few leaves as possible are
/// left.
///
/// # Constraints
/// None. A root that is left alone counts as a leaf.
///
/// # Complexity
/// O(n) time and space.
///
/// ```
/// let tree = rootward::Tree::from_parents([0, 0, 1, 1])?;
/// let removals = rootward::prune::removals(&tree);
/// assert_eq!(removals.value(2)?, 1);
/// assert_eq!(removals.plan(2)?, [2, 4]);
/// assert_eq!(removals.curve(), [3, 2, 1, 1, 1]);
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn removals(tree: &Tree) -> Removals<'_> {
    Removals {
        tree,
        levels: Levels::of(tree),
    }
}

impl Removals<'_> {
    /// The fewest leaves left when exactly `removed` nodes go.
    ///
    /// # Constraints
    /// `removed` is less than the number of nodes.
    ///
    /// # Complexity
    /// O(h) time for a tree of height h.
    pub fn value(&self, removed: usize) -> Result<usize, Error> {
        self.levels.value(self.tree, removed)
    }

    /// The `removed` nodes whose loss leaves the fewest leaves, ascending. Of equal paths the first
    /// stays.
    ///
    /// # Constraints
    /// `removed` is less than the number of nodes.
    ///
    /// # Complexity
    /// O(n) time and space.
    pub fn plan(&self, removed: usize) -> Result<Vec<u32>, Error> {
        self.levels.plan(self.tree, removed)
    }

    /// The [`value`](Self::value) for each number of nodes removed, from none to all but the root.
    ///
    /// # Complexity
    /// O(n) time and space.
    pub fn curve(&self) -> Vec<usize> {
        self.levels.curve(self.tree)
    }
}
