//! The fewest leaves left after removing k nodes, for every k at once.
//!
//! A path of L nodes has one node of each height below L, so the nodes of height h number the paths
//! longer than h. Counting nodes by height therefore sorts the paths by length, without ever
//! forming them.

use crate::error::Error;
use crate::graph::{Tree, nodes_where};
use crate::machine::prefetch::{AHEAD, fits_in_cache, prefetch};
use crate::machine::threads;
use crate::problem::prune::validate_removal;
use std::cmp::Ordering;
use std::iter::repeat_n;

/// The best removal of any number of nodes from one tree.
#[derive(Debug, Clone)]
pub struct Removals {
    tree: Tree,
    heights: Heights,
    /// The number of nodes of each height; a leaf's is 0.
    sizes: Vec<u32>,
}

/// Most trees are shallow, and heights of one byte stay in the cache four times as long.
#[derive(Debug, Clone)]
enum Heights {
    Shallow(Vec<u8>),
    Deep(Vec<u32>),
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
pub fn removals(tree: &Tree) -> Removals {
    let (sizes, heights) = match heights::<u8>(tree) {
        Some(heights) => (count_levels::<4, _>(&heights), Heights::Shallow(heights)),
        None => {
            let heights = heights::<u32>(tree).expect("a height is less than the number of nodes");
            (count_levels::<1, _>(&heights), Heights::Deep(heights))
        }
    };
    Removals {
        tree: tree.clone(),
        heights,
        sizes,
    }
}

impl Removals {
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

    /// The `removed` nodes whose loss leaves the fewest leaves, ascending. Of equal paths the first
    /// stays.
    ///
    /// # Constraints
    /// `removed` is less than the number of nodes.
    ///
    /// # Complexity
    /// O(n) time and space.
    pub fn plan(&self, removed: usize) -> Result<Vec<u32>, Error> {
        let tree = &self.tree;
        let mut cut = self.cut(removed)?;
        // For each node, how many nodes of its path stay from it on down.
        let mut staying = vec![0u32; tree.node_count()];
        // Of several tallest children, only the first continues its parent's path.
        let mut continued = vec![false; tree.node_count()];
        staying[0] = cut.keep_from(self.height(0) + 1) as u32;
        for (node, parent) in tree.branches() {
            let length = self.height(node) + 1;
            if length == self.height(parent) && !continued[parent] {
                continued[parent] = true;
                staying[node] = staying[parent].saturating_sub(1);
            } else {
                staying[node] = cut.keep_from(length) as u32;
            }
        }
        Ok(nodes_where(staying.len(), |node| staying[node] == 0))
    }

    /// The [`value`](Self::value) for each number of nodes removed, from none to all but the root.
    ///
    /// # Complexity
    /// O(n) time and space.
    pub fn curve(&self) -> Vec<usize> {
        let mut curve = Vec::with_capacity(self.tree.node_count());
        let mut leaves = self.paths_longer_than(0);
        // The shortest path goes first, and its leaf counts until its last node is gone.
        for length in 1..=self.sizes.len() {
            for _ in 0..self.paths_of(length) {
                curve.extend(repeat_n(leaves, length));
                leaves -= 1;
            }
        }
        curve
    }

    /// Keeps the longest paths, until they hold all nodes but the `removed`.
    fn cut(&self, removed: usize) -> Result<Cut, Error> {
        validate_removal(&self.tree, removed)?;
        let mut rest = self.tree.node_count() - removed;
        for length in (1..=self.sizes.len()).rev() {
            let nodes = length * self.paths_of(length);
            if nodes >= rest {
                return Ok(Cut {
                    leaves: self.paths_longer_than(length) + rest.div_ceil(length),
                    shortest: length,
                    rest,
                });
            }
            rest -= nodes;
        }
        unreachable!("the paths hold every node")
    }

    /// The number of paths of exactly `length` nodes.
    fn paths_of(&self, length: usize) -> usize {
        self.paths_longer_than(length - 1) - self.paths_longer_than(length)
    }

    fn paths_longer_than(&self, length: usize) -> usize {
        self.sizes.get(length).map_or(0, |&size| size as usize)
    }

    fn height(&self, node: usize) -> usize {
        match &self.heights {
            Heights::Shallow(heights) => heights[node].into(),
            Heights::Deep(heights) => heights[node] as usize,
        }
    }
}

/// The paths that stay: all longer than `shortest`, and `rest` more nodes from paths of that
/// length.
struct Cut {
    leaves: usize,
    shortest: usize,
    rest: usize,
}

impl Cut {
    /// How many nodes stay of the next path, which has this `length`.
    #[inline]
    fn keep_from(&mut self, length: usize) -> usize {
        match length.cmp(&self.shortest) {
            Ordering::Less => 0,
            Ordering::Greater => length,
            Ordering::Equal => {
                let kept = self.rest.min(length);
                self.rest -= kept;
                kept
            }
        }
    }
}

/// Each node's height, or `None` if one does not fit in `H`.
fn heights<H: Copy + Default + Ord + Into<u32> + TryFrom<u32>>(tree: &Tree) -> Option<Vec<H>> {
    let parents = tree.parents();
    let mut heights = vec![H::default(); tree.node_count()];
    let is_cached = fits_in_cache(&heights);
    for (at, &parent) in parents.iter().enumerate().rev() {
        if !is_cached && let Some(&later) = parents.get(at.wrapping_sub(2 * AHEAD)) {
            prefetch(&heights, later as usize);
        }
        let offered = H::try_from(heights[at + 1].into() + 1).ok()?;
        heights[parent as usize] = heights[parent as usize].max(offered);
    }
    Some(heights)
}

/// The number of nodes of each height.
///
/// Where most have the same few, each increment would wait for the one before, so it pays to take
/// `TURNS` at several counters.
fn count_levels<const TURNS: usize, H: Copy + Into<u32> + Sync>(heights: &[H]) -> Vec<u32> {
    let levels = heights[0].into() as usize + 1;
    let counters = threads::tally(
        heights.len(),
        |share| count_in_turns::<TURNS, H>(&heights[share], levels),
        |sum, more| sum + more,
    );
    counters
        .chunks(TURNS)
        .map(|turns| turns.iter().sum())
        .collect()
}

/// For each of the `levels`, `TURNS` counters that sum to the number of `heights` on it.
fn count_in_turns<const TURNS: usize, H: Copy + Into<u32>>(
    heights: &[H],
    levels: usize,
) -> Vec<u32> {
    let mut counters = vec![0u32; levels * TURNS];
    let (rounds, rest) = heights.as_chunks::<TURNS>();
    for round in rounds {
        for (turn, &height) in round.iter().enumerate() {
            counters[height.into() as usize * TURNS + turn] += 1;
        }
    }
    for &height in rest {
        counters[height.into() as usize * TURNS] += 1;
    }
    counters
}
