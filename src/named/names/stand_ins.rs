//! What teams without a name are called: `(all)` at the top, and `(set 1)` and so on below it.

use super::Names;
use crate::graph::{Tree, nodes_where};

const TOP: &str = "(all)";

/// The positions of the teams that have a stand-in for a name.
#[derive(Debug, Clone, Default)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct StandIns {
    top: Option<usize>,
    /// Ascending.
    sets: Vec<usize>,
}

impl StandIns {
    pub fn name_at(&self, position: usize) -> Option<String> {
        if self.top == Some(position) {
            return Some(TOP.into());
        }
        let earlier = self.sets.binary_search(&position).ok()?;
        Some(format!("(set {})", earlier + 1))
    }

    pub fn position_of(&self, name: &str) -> Option<usize> {
        if name == TOP {
            return self.top;
        }
        let number = name.strip_prefix("(set ")?.strip_suffix(')')?;
        let earlier = number.parse::<usize>().ok()?.checked_sub(1)?;
        self.sets.get(earlier).copied()
    }
}

impl Names {
    /// Gives a stand-in to each inner node of the `tree` that has no name, unless a name in the
    /// input could be taken for one.
    pub fn add_stand_ins(&mut self, tree: &Tree) {
        let is_leaf = tree.leaf_flags();
        let is_unnamed = |node: usize| !is_leaf[node] && self.text(node as u32).is_empty();
        let mut stand_ins = StandIns::default();
        for node in nodes_where(self.count, is_unnamed) {
            match node {
                0 => stand_ins.top = Some(self.position(node)),
                _ => stand_ins.sets.push(self.position(node)),
            }
        }
        stand_ins.sets.sort_unstable();
        let is_taken = |node: u32| stand_ins.position_of(self.text(node)).is_some();
        if !self.nodes().any(is_taken) {
            self.stand_ins = stand_ins;
        }
    }
}
