//! The part of a hierarchy under one node.

use super::Hierarchy;
use crate::graph::{NONE, Sharing, Tree, pick};
use std::sync::Arc;

/// The nodes of the part, each by its number in the whole.
#[derive(Default)]
pub struct SubtreeNodes {
    /// By node of the part: the node whose name and details it has.
    pub nodes: Vec<u32>,
    /// By node of the part: the node or echo that was in its place, whose weight and length it has.
    pub places: Vec<u32>,
    parents: Vec<u32>,
    /// By node of the whole: its number in the part, or `NONE`.
    numbers: Vec<u32>,
}

impl Hierarchy {
    /// The part from `top` down, with all that it shares with the rest, and which nodes those were.
    /// A table's columns are read after this, so that no cell outside the part matters.
    pub fn subtree(mut self, top: u32) -> (Self, SubtreeNodes) {
        let mut kept = self.part_under(top);
        let tree = Tree::from_checked(std::mem::take(&mut kept.parents));
        if let Some(sharing) = self.sharing.take() {
            let number = |&node: &u32| kept.numbers[sharing.original(node) as usize];
            let originals = kept.nodes.iter().map(number).collect();
            let within = Sharing::new(&tree, originals).expect("the whole has no cycle");
            self.sharing = (within.echo_count() > 0).then(|| Arc::new(within));
        }
        let mut part = Self {
            tree,
            names: self.names.select(&kept.nodes),
            lengths: self
                .lengths
                .map(|lengths| pick(&lengths, &kept.places).into()),
            annotations: self
                .annotations
                .and_then(|all| all.select(&kept.nodes))
                .map(Arc::new),
            ..self
        };
        part.facts.push(("Subtree", part.names.display(0)));
        (part, kept)
    }

    fn part_under(&self, top: u32) -> SubtreeNodes {
        let mut part = SubtreeNodes {
            numbers: vec![NONE; self.tree.node_count()],
            ..SubtreeNodes::default()
        };
        part.add(top, top);
        if self.sharing.is_none() {
            // The nodes keep their order, which settles ties.
            for (node, parent) in self.tree.branches().skip(top as usize) {
                if part.numbers[parent] != NONE {
                    part.parents.push(part.numbers[parent]);
                    part.add(node as u32, node as u32);
                }
            }
            return part;
        }

        // A shared node swaps with the echo in the first of its places, since its own place may be
        // outside the part.
        let children = self.tree.children();
        let mut parent = 0;
        while let Some(&above) = part.nodes.get(parent) {
            for &place in children.of(above) {
                let original = self.original(place);
                let node = match part.numbers[original as usize] {
                    NONE => original,
                    first if place == original => part.places[first as usize],
                    _ => place,
                };
                part.parents.push(parent as u32);
                part.add(node, place);
            }
            parent += 1;
        }
        part
    }
}

impl SubtreeNodes {
    fn add(&mut self, node: u32, place: u32) {
        self.numbers[node as usize] = self.nodes.len() as u32;
        self.nodes.push(node);
        self.places.push(place);
    }
}
