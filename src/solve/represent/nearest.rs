//! The nearest of some tips to every node.

use crate::graph::{NONE, Tree, flags};
use crate::problem::prune::Options;
use crate::problem::represent::Service;

/// By node. With no tips to choose from, each has `NONE` at an infinite distance.
pub struct Nearest {
    pub tips: Vec<u32>,
    pub distances: Vec<f64>,
}

impl Nearest {
    /// Each of the `chosen` is its own nearest, and other ties go by order. If groups serve
    /// themselves, a tip's nearest is of its own group, and only the tips' entries count.
    pub fn of(tree: &Tree, options: &Options, chosen: &[u32]) -> Self {
        let mut nearest = Self {
            tips: vec![NONE; tree.node_count()],
            distances: vec![f64::INFINITY; tree.node_count()],
        };
        if chosen.is_empty() {
            return nearest;
        }
        if options.serving_groups.is_some() {
            nearest.fill_by_group(tree, options, chosen);
            return nearest;
        }
        for &tip in chosen {
            nearest.tips[tip as usize] = tip;
            nearest.distances[tip as usize] = 0.0;
        }
        // A path goes up and then down, so one sweep each way finds the shortest.
        for (node, parent) in tree.branches().rev() {
            nearest.offer(node, parent, options.length_of(node));
        }
        for (node, parent) in tree.branches() {
            if nearest.tips[node] != node as u32 {
                nearest.offer(parent, node, options.length_of(node));
            }
        }
        nearest
    }

    fn fill_by_group(&mut self, tree: &Tree, options: &Options, chosen: &[u32]) {
        let is_chosen = flags(tree.node_count(), chosen);
        for service in Service::all(tree, options).expect("a plan's options are valid") {
            let own = Self::of(&service.tree, &service.options, &service.own(&is_chosen));
            for tip in service.tree.leaves() {
                let node = service.original(tip) as usize;
                self.tips[node] = service.original(own.tips[tip as usize]);
                self.distances[node] = own.distances[tip as usize];
            }
        }
    }

    #[inline]
    fn offer(&mut self, from: usize, to: usize, length: f64) {
        let offered = (self.distances[from] + length, self.tips[from]);
        if offered < (self.distances[to], self.tips[to]) {
            self.distances[to] = offered.0;
            self.tips[to] = offered.1;
        }
    }
}
