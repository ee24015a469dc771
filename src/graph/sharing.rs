//! Nodes that are under several parents.
#![cfg_attr(
    not(feature = "files"),
    allow(dead_code, reason = "only the readers share nodes")
)]

use super::Tree;

/// A node is in its tree once. Under each further parent it has an *echo*: a leaf that stands for
/// it there, and has only its own weight.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Sharing {
    /// By node: the node that it echoes, or else itself.
    originals: Vec<u32>,
    /// By node: in how many places it stands.
    places: Vec<u32>,
    /// Every node, after its children and after the node that it echoes.
    order: Vec<u32>,
}

impl Sharing {
    /// Fails with the members of a cycle, each under the next.
    pub fn new(tree: &Tree, originals: Vec<u32>) -> Result<Self, Vec<u32>> {
        const NEW: u8 = 0;
        const OPEN: u8 = 1;
        const DONE: u8 = 2;
        let children = tree.children();
        let mut places = vec![0; originals.len()];
        for &original in &originals {
            places[original as usize] += 1;
        }
        let mut states = vec![NEW; originals.len()];
        let mut order = Vec::with_capacity(originals.len());
        // The path from the root: each node, and how many of those below it are done.
        let mut path = vec![(0, 0)];
        while let Some((node, seen)) = path.pop() {
            states[node as usize] = OPEN;
            let original = &originals[node as usize];
            let below = if *original == node {
                children.of(node)
            } else {
                std::slice::from_ref(original)
            };
            let Some(&next) = below.get(seen) else {
                states[node as usize] = DONE;
                order.push(node);
                continue;
            };
            path.push((node, seen + 1));
            match states[next as usize] {
                NEW => path.push((next, 0)),
                OPEN => {
                    let members = path
                        .iter()
                        .map(|&(node, _)| node)
                        .skip_while(|&node| node != next);
                    let mut cycle: Vec<u32> = members
                        .filter(|&node| originals[node as usize] == node)
                        .collect();
                    cycle.reverse();
                    return Err(cycle);
                }
                _ => {}
            }
        }
        Ok(Self {
            originals,
            places,
            order,
        })
    }

    #[inline]
    pub fn original(&self, node: u32) -> u32 {
        self.originals[node as usize]
    }

    pub fn is_echo(&self, node: u32) -> bool {
        self.original(node) != node
    }

    /// In how many places the `node`, or the one that it echoes, stands.
    pub fn places(&self, node: u32) -> u32 {
        self.places[self.original(node) as usize]
    }

    pub fn echo_count(&self) -> usize {
        self.places.iter().filter(|&&places| places == 0).count()
    }

    /// How many nodes stand in several places.
    pub fn shared_count(&self) -> usize {
        self.places.iter().filter(|&&places| places > 1).count()
    }

    pub fn order(&self) -> &[u32] {
        &self.order
    }
}
