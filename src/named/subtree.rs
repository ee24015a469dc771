//! The part of a hierarchy under one node.

use super::{Amounts, Hierarchy};
use crate::graph::{NONE, Sharing, Tree, pick};
use std::sync::Arc;

/// The nodes of the part, each by its number in the whole.
#[derive(Default)]
struct Part {
    /// Whose name and details each has.
    nodes: Vec<u32>,
    /// Whose weight and length each has: the node or the echo that was in this place.
    places: Vec<u32>,
    parents: Vec<u32>,
    /// By node of the whole: its number in the part, or `NONE`.
    numbers: Vec<u32>,
}

impl Hierarchy {
    /// The part from `top` down, with all that it shares with the rest.
    pub fn subtree(mut self, top: u32) -> Self {
        let Part {
            nodes,
            places,
            parents,
            numbers,
        } = self.part_under(top);
        let tree = Tree::from_checked(parents);
        if let Some(sharing) = self.sharing.take() {
            let originals = nodes
                .iter()
                .map(|&node| numbers[sharing.original(node) as usize]);
            let within = Sharing::new(&tree, originals.collect()).expect("the whole has no cycle");
            self.sharing = (within.echo_count() > 0).then(|| Arc::new(within));
        }
        let select = |amounts: Amounts, nodes: &[u32]| Amounts {
            units: pick(&amounts.units, nodes).into(),
            ..amounts
        };
        let mut part = Self {
            tree,
            names: self.names.select(&nodes),
            costs: self.costs.map(|costs| select(costs, &nodes)),
            weights: self.weights.map(|weights| select(weights, &places)),
            thresholds: moved(self.thresholds, &numbers),
            constants: moved(self.constants, &numbers),
            lengths: self.lengths.map(|lengths| pick(&lengths, &places).into()),
            probabilities: self.probabilities.map(|each| pick(&each, &nodes)),
            ..self
        };
        for attribute in &mut part.attributes {
            attribute.rows = pick(&attribute.rows, &nodes).into();
        }
        part.facts.push(("Subtree", part.names.display(0)));
        part
    }

    fn part_under(&self, top: u32) -> Part {
        let mut part = Part {
            numbers: vec![NONE; self.tree.node_count()],
            ..Part::default()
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

        // A shared node takes the first of its places, and the echo that was there takes the node's.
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

impl Part {
    fn add(&mut self, node: u32, place: u32) {
        self.numbers[node as usize] = self.nodes.len() as u32;
        self.nodes.push(node);
        self.places.push(place);
    }
}

/// The `entries` of the nodes that are in the part, by their new `numbers`.
fn moved<T>(entries: Vec<(u32, T)>, numbers: &[u32]) -> Vec<(u32, T)> {
    let entries = entries
        .into_iter()
        .map(|(node, entry)| (numbers[node as usize], entry));
    entries.filter(|&(node, _)| node != NONE).collect()
}
