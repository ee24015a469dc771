//! The fewest leaves left after removing k nodes, for every k at once.
//!
//! A path of L nodes has one node of each height below L, so the nodes of height h number the paths longer than h.
//! Counting nodes by height therefore sorts the paths by length, without ever forming them.

use crate::error::Error;
use crate::graph::{Tree, nodes_where};
use crate::machine::prefetch::{AHEAD, prefetch};
use crate::machine::threads;
use crate::problem::prune::validate_removal;
use std::ops::Range;

/// The best removal of any number of nodes from one tree.
#[derive(Debug, Clone)]
pub struct Removals<'a> {
    tree: &'a Tree,
    heights: Heights,
    /// The number of nodes of each height; a leaf's is 0.
    level_sizes: Vec<u32>,
}

/// Most trees are shallow, and heights of one byte stay in the cache four times as long.
#[derive(Debug, Clone)]
enum Heights {
    Shallow(Vec<u8>),
    Deep(Vec<u32>),
}

/// Prepares to remove nodes, each with everything below it, so that as few leaves as possible are left.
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
/// assert_eq!((removals.value(2)?, removals.plan(2)?), (1, vec![2, 4]));
/// assert_eq!(removals.curve(), [3, 2, 1, 1, 1]);
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn removals(tree: &Tree) -> Removals<'_> {
    let (level_sizes, heights) = match sweep(tree) {
        Some(heights) => (count_levels::<4, _>(&heights), Heights::Shallow(heights)),
        None => {
            let heights = sweep(tree).expect("a height is less than the number of nodes");
            (count_levels::<1, _>(&heights), Heights::Deep(heights))
        }
    };
    Removals {
        tree,
        heights,
        level_sizes,
    }
}

/// Each node's height, or `None` if one does not fit in `H`.
fn sweep<H: Copy + Default + Ord + Into<u32> + TryFrom<u32>>(tree: &Tree) -> Option<Vec<H>> {
    let (parents, mut heights) = (tree.parents(), vec![H::default(); tree.node_count()]);
    for (at, &parent) in parents.iter().enumerate().rev() {
        if let Some(&later) = parents.get(at.wrapping_sub(2 * AHEAD)) {
            prefetch(&heights, later as usize);
        }
        let offered = H::try_from(heights[at + 1].into() + 1).ok()?;
        heights[parent as usize] = heights[parent as usize].max(offered);
    }
    Some(heights)
}

/// The number of nodes of each height. Where most have the same few, it pays to take turns at several counters.
fn count_levels<const TURNS: usize, H: Copy + Into<u32> + Sync>(heights: &[H]) -> Vec<u32> {
    let levels = heights[0].into() as usize + 1;
    let count = |share: Range<usize>| {
        let mut sizes = vec![0u32; levels * TURNS];
        let (rounds, rest) = heights[share].as_chunks::<TURNS>();
        let mut count = |round: &[H]| {
            round
                .iter()
                .zip(0..)
                .for_each(|(&height, turn)| sizes[height.into() as usize * TURNS + turn] += 1)
        };
        rounds.iter().for_each(|round| count(round));
        count(rest);
        sizes
    };
    threads::tally(heights.len(), count, |sum, more| sum + more)
        .chunks(TURNS)
        .map(|turns| turns.iter().sum())
        .collect()
}

/// The paths that stay: all longer than `shortest`, and `rest` more nodes from paths of that length.
struct Cut {
    leaves: usize,
    shortest: usize,
    rest: usize,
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
        Ok(self.cut(removed)?.leaves)
    }

    /// The `removed` nodes whose loss leaves the fewest leaves, ascending. Of equal paths the first stays.
    ///
    /// # Constraints
    /// `removed` is less than the number of nodes.
    ///
    /// # Complexity
    /// O(n) time and space.
    pub fn plan(&self, removed: usize) -> Result<Vec<u32>, Error> {
        let Cut {
            shortest, mut rest, ..
        } = self.cut(removed)?;
        let mut nodes_to_keep = |length: usize| {
            if length != shortest {
                return if length > shortest { length } else { 0 };
            }
            let kept = rest.min(length);
            rest -= kept;
            kept
        };
        // For each node, how many nodes of its path stay from it on down; and whether a child continues that path.
        let mut staying = vec![0u32; self.tree.node_count()];
        let mut continued = vec![false; self.tree.node_count()];
        staying[0] = nodes_to_keep(self.height(0) + 1) as u32;
        for (node, parent) in self.tree.branches() {
            let length = self.height(node) + 1;
            staying[node] = if length == self.height(parent) && !continued[parent] {
                continued[parent] = true;
                staying[parent].saturating_sub(1)
            } else {
                nodes_to_keep(length) as u32
            };
        }
        Ok(nodes_where(staying.len(), |node| staying[node] == 0))
    }

    /// The [`value`](Self::value) for each number of nodes removed, from none to all but the root.
    ///
    /// # Complexity
    /// O(n) time and space.
    pub fn curve(&self) -> Vec<usize> {
        let lengths = self
            .paths()
            .flat_map(|(length, paths)| std::iter::repeat_n(length, paths));
        let mut curve: Vec<usize> = lengths
            .zip(1..)
            .flat_map(|(length, leaves)| std::iter::repeat_n(leaves, length))
            .collect();
        curve.reverse();
        curve
    }

    /// Each length of a path in nodes, longest first, with the number of paths that have it.
    fn paths(&self) -> impl Iterator<Item = (usize, usize)> {
        let longer_than = |height: usize| {
            self.level_sizes
                .get(height)
                .map_or(0, |&size| size as usize)
        };
        (1..=self.level_sizes.len())
            .rev()
            .map(move |length| (length, longer_than(length - 1) - longer_than(length)))
    }

    fn cut(&self, removed: usize) -> Result<Cut, Error> {
        validate_removal(self.tree, removed)?;
        let (mut leaves, mut rest) = (0, self.tree.node_count() - removed);
        for (length, paths) in self.paths() {
            if length * paths >= rest {
                return Ok(Cut {
                    leaves: leaves + rest.div_ceil(length),
                    shortest: length,
                    rest,
                });
            }
            leaves += paths;
            rest -= length * paths;
        }
        unreachable!("the paths hold every node")
    }

    fn height(&self, node: usize) -> usize {
        match &self.heights {
            Heights::Shallow(heights) => heights[node].into(),
            Heights::Deep(heights) => heights[node] as usize,
        }
    }
}
