//! The shapes of generated trees and sites.

use super::dice::Dice;
use crate::options::choices::choices;

choices! {
    /// The shape of a generated input. In a site, a tree's branches are links toward its root.
    pub enum Shape {
        /// Each node's parent is any earlier node.
        Random = "random",
        /// Each node's parent is one of the 20 before it.
        Deep = "deep",
        /// One chain.
        Path = "path",
        /// Every node is a child of the root.
        Star = "star",
        /// A complete binary tree.
        Binary = "binary",
        /// A chain of half the nodes, with the rest at its end.
        Broom = "broom",
        /// A chain with a leaf on every node.
        Caterpillar = "caterpillar",
        /// Sites only: each page links to any other.
        Map = "map",
        /// Sites only: one cycle.
        Ring = "ring",
        /// Sites only: cycles of about 50 pages.
        Rings = "rings",
        /// Sites only: a cycle of half the pages, with random trees that lead into it.
        Tails = "tails",
    }
}

impl Shape {
    pub(super) fn is_tree(self) -> bool {
        !matches!(self, Self::Map | Self::Ring | Self::Rings | Self::Tails)
    }

    /// The parent of a `node` other than the root.
    pub(super) fn parent(self, node: u32, count: u32, dice: &mut Dice) -> u32 {
        match self {
            Self::Deep => node - 1 - dice.below(node.min(20)),
            Self::Path => node - 1,
            Self::Star => 0,
            Self::Binary => (node - 1) / 2,
            Self::Broom => (node - 1).min(count / 2),
            Self::Caterpillar => (node - 1) & !1,
            _ => dice.below(node),
        }
    }
}

/// Each page's target, from 1. Pages are shuffled, so their numbers say nothing of the shape.
pub fn site(shape: Shape, count: u32, dice: &mut Dice) -> Vec<u32> {
    let mut pages = Vec::from_iter(0..count);
    for place in (1..count).rev() {
        pages.swap(place as usize, dice.below(place + 1) as usize);
    }
    let mut targets = vec![0; pages.len()];
    let mut ring_start = 0;
    let half = (count / 2).max(2);
    for place in 0..count {
        let next = match shape {
            Shape::Map => (place + 1 + dice.below(count - 1)) % count,
            Shape::Ring => (place + 1) % count,
            Shape::Rings => {
                // No ring may be left with one page.
                let may_close = place > ring_start && place + 2 < count;
                if place + 1 == count || (may_close && dice.below(50) == 0) {
                    std::mem::replace(&mut ring_start, place + 1)
                } else {
                    place + 1
                }
            }
            Shape::Tails if place < half => (place + 1) % half,
            _ if place == 0 => count - 1,
            _ => shape.parent(place, count, dice),
        };
        targets[pages[place as usize] as usize] = pages[next as usize] + 1;
    }
    targets
}
