//! The tree that some tips span, with their distances unchanged.

use super::{NONE, Tree};

/// Only the tips, and the nodes at which their paths fork. The nodes keep their order.
pub(crate) struct Induced {
    pub tree: Tree,
    /// By node: the length of the branch above it, and its number in the whole tree.
    pub lengths: Vec<f64>,
    pub originals: Vec<u32>,
}

impl Induced {
    /// The tree of each group that has some of the `tips`, by ascending group.
    ///
    /// Halving the groups takes O(n log g) time. It only ever adds lengths, where a difference of
    /// depths would lose the digits of short branches.
    pub fn by_group(
        tree: &Tree,
        length_of: impl Fn(usize) -> f64,
        tips: &[u32],
        group_of: impl Fn(u32) -> u32,
    ) -> Vec<(u32, Self)> {
        let mut parts = Vec::new();
        let mut waiting = Vec::from_iter(Self::of(tree, length_of, tips));
        while let Some(part) = waiting.pop() {
            let tips = part.tree.leaves();
            let group = |tip: &u32| group_of(part.originals[*tip as usize]);
            let first = tips.iter().map(group).fold(u32::MAX, u32::min);
            let last = tips.iter().map(group).fold(0, u32::max);
            if first == last {
                parts.push((first, part));
                continue;
            }
            let is_early = |tip: &&u32| group(tip) <= first.midpoint(last);
            let (early, late): (Vec<u32>, Vec<u32>) = tips.iter().partition(is_early);
            waiting.extend(part.narrowed(&late));
            waiting.extend(part.narrowed(&early));
        }
        parts
    }

    fn narrowed(&self, tips: &[u32]) -> Option<Self> {
        let mut part = Self::of(&self.tree, |node| self.lengths[node], tips)?;
        for node in &mut part.originals {
            *node = self.originals[*node as usize];
        }
        Some(part)
    }

    /// `None` if there are no `tips`.
    fn of(tree: &Tree, length_of: impl Fn(usize) -> f64, tips: &[u32]) -> Option<Self> {
        // By node: how many children lead to a tip. A tip counts as a fork, since it stays too.
        let mut forks = vec![0u32; tree.node_count()];
        for &tip in tips {
            forks[tip as usize] = 2;
        }
        for (node, parent) in tree.branches().rev() {
            forks[parent] += u32::from(forks[node] > 0);
        }

        let mut parents = Vec::new();
        let mut lengths = Vec::new();
        let mut originals = Vec::new();
        // By node: the new number of the nearest node at or above it that stays, and how far it is.
        let mut anchors = vec![(NONE, 0.0); tree.node_count()];
        for node in (0..tree.node_count()).filter(|&node| forks[node] > 0) {
            if let Some(parent) = tree.parent(node as u32) {
                let (anchor, distance) = anchors[parent as usize];
                anchors[node] = (anchor, distance + length_of(node));
            }
            if forks[node] > 1 {
                let (anchor, distance) = anchors[node];
                anchors[node] = (originals.len() as u32, 0.0);
                parents.extend((anchor != NONE).then_some(anchor));
                lengths.push(distance);
                originals.push(node as u32);
            }
        }
        (!originals.is_empty()).then(|| Self {
            tree: Tree::from_checked(parents),
            lengths,
            originals,
        })
    }
}
