//! Sets of tips that share their parts, so that a union takes constant time and room.

use super::Ways;
use crate::graph::NONE;

pub const EMPTY: u32 = NONE;
/// The unions of one pass take at most 256 MiB.
const MOST_UNIONS: usize = 1 << 25;

/// A set is `EMPTY`, a tip's own number, or the number of a union, which come after the nodes'.
pub struct TipSets {
    nodes: u32,
    unions: Vec<[u32; 2]>,
}

impl TipSets {
    pub fn new(nodes: usize) -> Self {
        Self {
            nodes: nodes as u32,
            unions: Vec::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.unions.len() >= MOST_UNIONS
    }

    pub fn union(&mut self, parts: [u32; 2]) -> u32 {
        match parts {
            [only, EMPTY] | [EMPTY, only] => only,
            _ => {
                self.unions.push(parts);
                self.nodes + self.unions.len() as u32 - 1
            }
        }
    }

    /// Takes over the sets of an `other`, and gives its `ways` their new numbers.
    pub fn absorb(&mut self, other: Self, ways: &mut Ways) {
        let unions = self.nodes..EMPTY;
        let offset = self.unions.len() as u32;
        let moved = |set: u32| set + offset * u32::from(unions.contains(&set));
        let parts = other.unions.into_iter();
        self.unions.extend(parts.map(|parts| parts.map(moved)));
        for way in ways.outward.iter_mut().chain(&mut ways.inward) {
            way.parts = way.parts.map(moved);
        }
    }

    /// The tips of a `set`, ascending.
    pub fn tips(&self, set: u32) -> Vec<u32> {
        let mut tips = Vec::new();
        let mut waiting = vec![set];
        while let Some(set) = waiting.pop() {
            if set < self.nodes {
                tips.push(set);
            } else if set != EMPTY {
                waiting.extend(self.unions[(set - self.nodes) as usize]);
            }
        }
        tips.sort_unstable();
        tips
    }
}
