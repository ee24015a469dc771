//! Some nodes of a scene, in the order in which they stand down the page.

use super::scene::{Layout, Scene};
use crate::graph::NONE;

/// Nodes in preorder. Other fields go by the place in that order.
pub struct Excerpt {
    pub nodes: Vec<u32>,
    /// The place of the nearest node above that is in the excerpt, or `NONE`.
    pub parents: Vec<u32>,
}

impl Excerpt {
    /// The nodes that are `held`, their tops, and the forks between them. So it has at most twice
    /// as many nodes as are held, however deep the scene is.
    pub fn of(scene: &Scene<'_>, mut is_held: Vec<bool>) -> Self {
        // By node: how many of the excerpt's nodes are at or below it.
        let mut sizes = vec![0u32; is_held.len()];
        for &node in scene.order.iter().rev() {
            let node = node as usize;
            let parent = scene.parents[node];
            is_held[node] |= parent == NONE && sizes[node] > 0;
            sizes[node] += u32::from(is_held[node]);
            if parent != NONE && sizes[node] > 0 {
                is_held[parent as usize] |= sizes[parent as usize] > 0;
                sizes[parent as usize] += sizes[node];
            }
        }

        let count = is_held.iter().filter(|&&is_held| is_held).count();
        let mut excerpt = Self {
            nodes: vec![NONE; count],
            parents: vec![NONE; count],
        };
        // By node: the place of the nearest held node at or above it, and the next free place
        // below it.
        let mut below = vec![(NONE, 0); is_held.len()];
        let mut tops = (NONE, 0);
        for &node in &scene.order {
            let siblings = match scene.parents[node as usize] {
                NONE => &mut tops,
                parent => &mut below[parent as usize],
            };
            let (parent, place) = *siblings;
            siblings.1 += sizes[node as usize];
            below[node as usize] = (parent, place);
            if is_held[node as usize] {
                excerpt.nodes[place as usize] = node;
                excerpt.parents[place as usize] = parent;
                below[node as usize] = (place, place + 1);
            }
        }
        excerpt
    }

    /// Whether the node at this `place` has a row of its own.
    pub fn has_row(&self, layout: Layout, place: usize) -> bool {
        layout == Layout::Outline || self.parents.get(place + 1) != Some(&(place as u32))
    }

    /// The number of rows, and the middle of each node's row. One without stands midway between
    /// its first child and its last.
    pub fn rows(&self, layout: Layout) -> (usize, Vec<f64>) {
        let mut count = 0;
        let mut rows = vec![f64::NAN; self.nodes.len()];
        for place in (0..rows.len()).filter(|&place| self.has_row(layout, place)) {
            rows[place] = count as f64 + 0.5;
            count += 1;
        }
        for place in (0..rows.len()).rev() {
            if !self.has_row(layout, place) {
                rows[place] = rows[place].midpoint(rows[place + 1]);
            }
            // Backward, the last child comes first.
            if let Some(parent) = rows.get(self.parents[place] as usize)
                && parent.is_nan()
            {
                rows[self.parents[place] as usize] = rows[place];
            }
        }
        (count, rows)
    }
}
