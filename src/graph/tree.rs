//! A rooted tree as an array of parents.

use super::{Lists, MAX_NODES, nodes_where};
use crate::error::Error;
use std::sync::Arc;

/// A rooted tree. Node 0 is the root, and every other node has a greater number than its parent.
///
/// That order lets a backward sweep meet children before parents, so no solver needs recursion.
/// [`Tree::from_edges`] puts any other numbering into it. A clone shares its data.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Tree {
    parents: Arc<Vec<u32>>,
}

impl Tree {
    /// Builds a tree from the parents of nodes 1, 2, 3 and so on. No parents give a root alone.
    ///
    /// # Constraints
    /// The parent of node `i` is less than `i`. There are at most [`MAX_NODES`] parents.
    ///
    /// # Complexity
    /// O(n) time; a `Vec` is not copied.
    ///
    /// ```
    /// let tree = rootward::Tree::from_parents([0, 0, 1])?;
    /// assert_eq!(tree.node_count(), 4);
    /// assert_eq!(tree.parent(3), Some(1));
    /// assert_eq!(tree.parent(0), None);
    /// assert!(rootward::Tree::from_parents([0, 2]).is_err());
    /// # Ok::<(), rootward::Error>(())
    /// ```
    pub fn from_parents(parents: impl Into<Vec<u32>>) -> Result<Self, Error> {
        let parents = parents.into();
        if parents.len() > MAX_NODES {
            return Err(Error::TooLarge);
        }
        match Self::first_late_parent(1, &parents) {
            Some(at) => Err(Error::ParentOrder {
                node: at as u32 + 1,
                parent: parents[at],
            }),
            None => Ok(Self::from_checked(parents)),
        }
    }

    /// For parents that are known to pass [`Tree::from_parents`].
    pub(crate) fn from_checked(parents: Vec<u32>) -> Self {
        debug_assert_eq!(Self::first_late_parent(1, &parents), None);
        Self {
            parents: parents.into(),
        }
    }

    /// Among the parents of nodes `first_node..`, the index of the first that does not precede its
    /// child.
    pub(crate) fn first_late_parent(first_node: u32, parents: &[u32]) -> Option<usize> {
        let mut is_late = parents
            .iter()
            .zip(first_node..)
            .map(|(&parent, node)| parent >= node);
        // A fold has no early exit, so it compiles to vector code.
        let any_is_late = is_late.clone().fold(false, |any, late| any | late);
        if !any_is_late {
            return None;
        }
        is_late.position(|late| late)
    }

    /// The number of nodes, the root included.
    pub fn node_count(&self) -> usize {
        self.parents.len() + 1
    }

    /// The parent of `node`; `None` for the root and for a number that is no node.
    pub fn parent(&self, node: u32) -> Option<u32> {
        self.parents.get((node as usize).wrapping_sub(1)).copied()
    }

    /// The children of every node. A tree holds only parents, so keep the result for as long as it
    /// is needed.
    ///
    /// # Constraints
    /// None.
    ///
    /// # Complexity
    /// O(n) time and space, and then O(1) for each node.
    ///
    /// ```
    /// let children = rootward::Tree::from_parents([0, 0, 1])?.children();
    /// assert_eq!(children.of(0), [1, 2]);
    /// assert!(children.of(2).is_empty());
    /// # Ok::<(), rootward::Error>(())
    /// ```
    pub fn children(&self) -> Children {
        let pairs = self.parents.iter().copied().zip(1..);
        Children(Lists::grouped(self.node_count(), pairs))
    }

    /// The nodes that have no children, ascending.
    ///
    /// # Constraints
    /// None. A root alone is a leaf.
    ///
    /// # Complexity
    /// O(n) time and space.
    ///
    /// ```
    /// assert_eq!(rootward::Tree::from_parents([0, 0, 1])?.leaves(), [2, 3]);
    /// # Ok::<(), rootward::Error>(())
    /// ```
    pub fn leaves(&self) -> Vec<u32> {
        self.leaves_except(&[])
    }

    /// The leaves that are not among the `others`, ascending.
    pub(crate) fn leaves_except(&self, others: &[u32]) -> Vec<u32> {
        let mut is_wanted = self.leaf_flags();
        for &node in others {
            is_wanted[node as usize] = false;
        }
        nodes_where(is_wanted.len(), |node| is_wanted[node])
    }

    /// The parents of nodes 1, 2, 3 and so on.
    pub(crate) fn parents(&self) -> &[u32] {
        &self.parents
    }

    /// Each `(node, parent)`, parents first; reversed, children first.
    pub(crate) fn branches(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> + Clone {
        self.parents
            .iter()
            .enumerate()
            .map(|(at, &parent)| (at + 1, parent as usize))
    }

    /// Whether each node is a leaf. A root alone is one.
    pub(crate) fn leaf_flags(&self) -> Vec<bool> {
        let mut leaf = vec![true; self.node_count()];
        for &parent in self.parents() {
            leaf[parent as usize] = false;
        }
        leaf
    }
}

/// The children of every node of a tree, from [`Tree::children`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Children(Lists);

impl Children {
    /// The children of `node`, ascending; none for a number that is no node.
    pub fn of(&self, node: u32) -> &[u32] {
        self.0.get(node as usize).unwrap_or_default()
    }
}
