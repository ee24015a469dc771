//! Finds the names that several nodes have.

use super::Names;
use crate::graph::{Tree, nodes_where, pick};
use crate::machine::prefetch::{AHEAD, prefetch};

impl Names {
    /// Marks the names that need a position to tell them apart, and returns the leaves among them.
    ///
    /// A leaf is marked only if another leaf has its name: a support value of 100 must not rename
    /// the tip called 100.
    pub fn mark_repeats(&mut self, tree: &Tree) -> Vec<u32> {
        let named = nodes_where(self.count, |node| {
            !self.strings.is_blank(self.entry(node as u32) as usize)
        });
        let suspects = pick(&named, &may_repeat(&self.hashes(&named)));
        let is_leaf = tree.leaf_flags();
        let (mut leaves, inner): (Vec<u32>, Vec<u32>) =
            suspects.iter().partition(|&&node| is_leaf[node as usize]);

        // Leaves go first, so that a name which a leaf has is held by a leaf.
        let mut repeated = vec![false; self.count];
        self.index(&[&leaves[..], &inner].concat(), |first, again| {
            repeated[again] = true;
            repeated[first] |= is_leaf[first] == is_leaf[again];
        });
        leaves.retain(|&leaf| repeated[leaf as usize]);
        self.repeated = repeated;
        leaves
    }
}

/// The places of the hashes that occur twice, and of a few others.
///
/// Each hash has a bit for "seen once" and one for "seen twice". Those fit the cache, as an index
/// of every name would not.
fn may_repeat(hashes: &[u32]) -> Vec<u32> {
    let mut cells = vec![[0u16; 2]; hashes.len()];
    let cell_of = |hash: u32| ((u64::from(hash) * hashes.len() as u64) >> 32) as usize;
    let bit_of = |hash: u32| 1 << (hash % 16);
    for (place, &hash) in hashes.iter().enumerate() {
        prefetch(&cells, cell_of(*hashes.get(place + AHEAD).unwrap_or(&0)));
        let [once, twice] = &mut cells[cell_of(hash)];
        *twice |= *once & bit_of(hash);
        *once |= bit_of(hash);
    }
    nodes_where(hashes.len(), |place| {
        let [_, twice] = cells[cell_of(hashes[place])];
        twice & bit_of(hashes[place]) != 0
    })
}
