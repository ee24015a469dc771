//! A tree from edges in any order.

use super::{Lists, MAX_NODES, NONE, Tree};
use crate::error::{Error, require};

/// How [`Tree::from_edges`] renumbered the nodes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Renumbering {
    old_numbers: Vec<u32>,
    new_numbers: Vec<u32>,
}

impl Renumbering {
    /// For each node of the tree, its number in the edges. This reads a plan back, and puts costs,
    /// weights and lengths in the tree's order.
    pub fn old_numbers(&self) -> &[u32] {
        &self.old_numbers
    }

    /// For each number in the edges, its node in the tree.
    pub fn new_numbers(&self) -> &[u32] {
        &self.new_numbers
    }
}

impl Tree {
    /// Builds a tree of `nodes` nodes from `(child, parent)` pairs in any order, with any node as
    /// the root.
    ///
    /// The nodes are renumbered so that parents come first. Siblings keep the order of their
    /// numbers, and if every parent comes first already no number changes.
    ///
    /// # Constraints
    /// There is a root and at most [`MAX_NODES`] nodes more, and every pair names two of them. A
    /// pair may be repeated. Pairs that make no tree give [`Error::TwoParents`],
    /// [`Error::SeveralRoots`] or [`Error::Cycle`], which name nodes as the pairs do.
    ///
    /// # Complexity
    /// O(n + m) time for m pairs, and O(n) space.
    ///
    /// ```
    /// use rootward::{Tree, quorum};
    ///
    /// let names = ["Ann", "Sales", "Board", "Bo"];
    /// let (tree, renumbering) = Tree::from_edges(4, &[(0, 1), (3, 2), (1, 2)])?;
    /// assert_eq!(renumbering.new_numbers()[2], 0); // the root
    ///
    /// let name = |node: u32| names[renumbering.old_numbers()[node as usize] as usize];
    /// let plan = quorum::solve(&tree, &quorum::Options::new())?.plan();
    /// assert!(plan.into_iter().map(name).eq(["Ann", "Bo"]));
    /// # Ok::<(), rootward::Error>(())
    /// ```
    pub fn from_edges(nodes: usize, edges: &[(u32, u32)]) -> Result<(Self, Renumbering), Error> {
        require(nodes > 0, "the number of nodes", "at least 1")?;
        if nodes - 1 > MAX_NODES {
            return Err(Error::TooLarge);
        }
        let parent_of = parent_of_each(nodes, edges)?;
        at_most_one_root(&parent_of)?;
        let renumbering = parents_first(&parent_of);
        // A node that the root does not lead to is on a cycle, or hangs from one.
        if let Some(stray) = renumbering.new_numbers.iter().position(|&new| new == NONE) {
            return Err(Error::Cycle {
                node: cycle_above(&parent_of, stray as u32),
            });
        }
        let new_parent = |&old: &u32| renumbering.new_numbers[parent_of[old as usize] as usize];
        let parents = renumbering.old_numbers[1..]
            .iter()
            .map(new_parent)
            .collect();
        Ok((Self::from_checked(parents), renumbering))
    }
}

/// The parent of each node, or `NONE`.
fn parent_of_each(nodes: usize, edges: &[(u32, u32)]) -> Result<Vec<u32>, Error> {
    let mut parent_of = vec![NONE; nodes];
    for &(child, parent) in edges {
        let greater = child.max(parent);
        if greater as usize >= nodes {
            return Err(Error::NoSuchNode { node: greater });
        }
        let known = parent_of[child as usize];
        if known != NONE && known != parent {
            return Err(Error::TwoParents {
                node: child,
                first: known,
                second: parent,
            });
        }
        parent_of[child as usize] = parent;
    }
    Ok(parent_of)
}

fn at_most_one_root(parent_of: &[u32]) -> Result<(), Error> {
    let mut roots = (0..parent_of.len() as u32).filter(|&node| parent_of[node as usize] == NONE);
    if let Some(first) = roots.next()
        && let Some(second) = roots.next()
    {
        return Err(Error::SeveralRoots { first, second });
    }
    Ok(())
}

/// Numbers the nodes in their own order, except that each waits for its parent. One that the root
/// does not lead to keeps the new number `NONE`.
fn parents_first(parent_of: &[u32]) -> Renumbering {
    let pairs = parent_of.iter().copied().zip(0..);
    let branches = pairs.filter(|&(parent, _)| parent != NONE);
    let children = Lists::grouped(parent_of.len(), branches);
    let mut old_numbers = Vec::with_capacity(parent_of.len());
    let mut new_numbers = vec![NONE; parent_of.len()];
    let mut numbered = 0;
    for (node, &parent) in (0..).zip(parent_of) {
        if parent != NONE && new_numbers[parent as usize] == NONE {
            continue;
        }
        // The end of the list is a queue: a node frees the children that were passed over for it.
        old_numbers.push(node);
        while let Some(&old) = old_numbers.get(numbered) {
            new_numbers[old as usize] = numbered as u32;
            numbered += 1;
            old_numbers.extend(children[old as usize].iter().filter(|&&child| child < node));
        }
    }
    Renumbering {
        old_numbers,
        new_numbers,
    }
}

/// The first node that a climb from `node` meets twice. The climb never meets a root.
fn cycle_above(parent_of: &[u32], mut node: u32) -> u32 {
    let mut is_met = vec![false; parent_of.len()];
    while !is_met[node as usize] {
        is_met[node as usize] = true;
        node = parent_of[node as usize];
    }
    node
}
