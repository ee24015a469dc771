//! The tips that a plan may hold, hung from any root and numbered so that a clade is a range.

use crate::graph::{NONE, Tree, flags};
use crate::problem::prune::Options;

/// The greatest depth, in the whole units that make every comparison exact.
pub const DEEPEST: i64 = 1 << 60;

#[derive(Clone, Copy, Default)]
pub struct Node {
    pub depth: i64,
    pub parent: u32,
    /// The first node after its clade.
    pub end: u32,
    /// `NONE` unless it is a tip.
    pub group: u32,
    /// Its number in the tree as it was given.
    pub original: u32,
}

/// Node 0 is an added one at the root's place, so a root that is a tip still has no children.
pub struct Hung {
    pub nodes: Vec<Node>,
    /// The length of a unit of depth, which is a power of two.
    pub unit: f64,
}

impl Hung {
    /// Only the paths to the `tips` stay. A long branch that no plan can hold would make the unit
    /// coarse.
    pub fn new(tree: &Tree, options: &Options, group_of: &[u32], tips: &[u32], root: u32) -> Self {
        let top = tree.node_count();
        let branches = branches_from(tree, options, root);
        let is_tip = flags(top + 1, tips);
        let mut sizes: Vec<u32> = is_tip.iter().map(|&is_tip| u32::from(is_tip)).collect();
        for &(node, parent, _) in branches.iter().rev() {
            let size = sizes[node as usize];
            if size > 0 {
                sizes[parent as usize] = sizes[parent as usize].max(1) + size;
            }
        }
        let is_used = |&&(node, ..): &&(u32, u32, f64)| sizes[node as usize] > 0;
        let used = branches.iter().filter(is_used);

        let mut lengths = vec![0.0; top + 1];
        for &(node, parent, length) in used.clone() {
            lengths[node as usize] = lengths[parent as usize] + length;
        }
        let deepest = lengths.into_iter().fold(1e-280, f64::max);
        let unit = deepest.log2().ceil().exp2() / DEEPEST as f64;

        let mut nodes = vec![Node::default(); sizes[top].max(1) as usize];
        nodes[0].end = 1;
        let mut places = vec![0; top + 1];
        for &(original, parent, length) in used {
            let node = original as usize;
            let parent = places[parent as usize];
            // Until all of a node's children have come, its end is where the next one goes.
            let above = &mut nodes[parent as usize];
            let place = above.end;
            above.end += sizes[node];
            places[node] = place;
            nodes[place as usize] = Node {
                depth: above.depth + (length / unit).round() as i64,
                parent,
                end: place + 1,
                group: if is_tip[node] { group_of[node] } else { NONE },
                original,
            };
        }
        Self { nodes, unit }
    }

    pub fn node(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }

    /// Whether the `node` is in the clade under `top`. `NONE` is in none.
    pub fn holds(&self, top: u32, node: u32) -> bool {
        (top..self.node(top).end).contains(&node)
    }
}

/// Each node after its parent, with that parent and the length between them. The added node has the
/// number after the tree's last.
fn branches_from(tree: &Tree, options: &Options, root: u32) -> Vec<(u32, u32, f64)> {
    let top = tree.node_count() as u32;
    let turned: Vec<u32> = std::iter::successors(Some(root), |&node| tree.parent(node)).collect();
    let mut branches = Vec::with_capacity(tree.node_count());
    branches.push((root, top, 0.0));
    for &[below, above] in turned.array_windows() {
        let parent = if below == root { top } else { below };
        branches.push((above, parent, options.length_of(below as usize)));
    }
    let is_turned = flags(tree.node_count(), &turned);
    for (node, parent) in tree.branches().filter(|&(node, _)| !is_turned[node]) {
        branches.push((node as u32, parent as u32, options.length_of(node)));
    }
    branches
}
