//! A trie of paths. Finding a path takes time linear in its length, since each node is found by its
//! parent and its last part alone.

use super::link::Linked;
use super::records::Records;
use crate::graph::NONE;
use foldhash::fast::FixedState;
use std::collections::HashMap;

/// A path, or a prefix of one.
#[derive(Clone, Copy)]
pub struct Node {
    /// `NONE` at the top.
    pub parent: u32,
    /// Its name is the first `length` bytes of this id.
    pub id: u32,
    pub length: u32,
}

#[derive(Default)]
pub struct Trie<'a> {
    by_last_part: HashMap<(u32, &'a str), u32, FixedState>,
    nodes: Vec<Node>,
}

impl<'a> Trie<'a> {
    /// The number of the `node` that this `part` leads to from its parent. It is added if it is
    /// new.
    pub fn reach(&mut self, node: Node, part: &'a str) -> u32 {
        let entry = self.by_last_part.entry((node.parent, part));
        *entry.or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        })
    }

    pub fn into_nodes(self) -> Vec<Node> {
        self.nodes
    }
}

/// Names each row after its node, and adds rows for the `nodes` that have none.
pub fn link_rows(records: &mut Records, nodes: &[Node], mut node_of_row: Vec<u32>) -> Linked {
    let mut row_of_node = vec![NONE; nodes.len()];
    for (row, &node) in node_of_row.iter().enumerate().rev() {
        row_of_node[node as usize] = row as u32;
    }
    let mut parents = Vec::with_capacity(nodes.len());
    // The rows that are added need parents in their turn.
    while let Some(&node) = node_of_row.get(parents.len()) {
        let row = parents.len();
        let Node { parent, id, length } = nodes[node as usize];
        records.id_of_row[row] = id;
        records.id_lengths.push(length);
        if parent == NONE {
            parents.push(NONE);
            continue;
        }
        if row_of_node[parent as usize] == NONE {
            row_of_node[parent as usize] = records.add_row(id, records.lines[row]);
            node_of_row.push(parent);
        }
        parents.push(row_of_node[parent as usize]);
    }
    Linked {
        parents,
        keys: node_of_row,
    }
}
