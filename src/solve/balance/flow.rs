//! Tips that are chosen one at a time, so that each set spans the most that its counts allow.
//!
//! This is a flow of least cost. A unit goes from the root to a tip and on to its group, and a
//! branch pays its length for its first unit. A shortest path in the residual network adds a tip,
//! and may then trade a tip of that group for one of another, several times. Trading pays only
//! within a clade that has just the one kept tip, so the paths are found among the groups alone.

use crate::graph::{NONE, Tree, flags};
use crate::problem::groups::GroupLimits;
use crate::problem::prune::Options;

/// The greatest depth, in the whole units that make every comparison exact.
const DEEPEST: f64 = (1u64 << 60) as f64;
const UNREACHED: i64 = i64::MIN / 2;

#[derive(Clone, Copy)]
struct Tip {
    node: u32,
    group: u32,
    is_chosen: bool,
}

/// Where the path from a node to the root meets the chosen tips' paths.
#[derive(Clone, Copy)]
struct Junction {
    depth: i64,
    /// The one chosen tip below there, if there is just one and it may go.
    owner: u32,
}

/// Adding one tip, in place of another unless that is `NONE`.
#[derive(Clone, Copy)]
struct Trade {
    dropped: u32,
    added: u32,
    gain: i64,
}

pub struct Flow {
    /// Every node but the root, after its parent.
    order: Vec<u32>,
    root: usize,
    /// By node; the root's is `NONE`.
    parents: Vec<u32>,
    depths: Vec<i64>,
    unit: f64,
    tips: Vec<Tip>,
    /// By node: how many chosen tips are below it, one that must stay counting twice; and the
    /// exclusive or of their places in `tips`.
    loads: Vec<u32>,
    place_xors: Vec<u32>,
    junctions: Vec<Junction>,
    /// By group: how many are chosen, and what the best path to it gained last time.
    pub counts: Vec<usize>,
    gains: Vec<i64>,
}

impl Flow {
    /// Hangs the tree from any `root`, with the tips that must stay chosen among the `allowed`.
    pub fn new(
        tree: &Tree,
        options: &Options,
        limits: &GroupLimits,
        allowed: &[u32],
        root: u32,
    ) -> Self {
        let nodes = tree.node_count();
        let mut parents = [&[NONE], tree.parents()].concat();
        let mut lengths: Vec<f64> = (0..nodes).map(|node| options.length_of(node)).collect();
        let turned: Vec<u32> =
            std::iter::successors(Some(root), |&node| tree.parent(node)).collect();
        for &[below, above] in turned.array_windows() {
            parents[above as usize] = below;
            lengths[above as usize] = options.length_of(below as usize);
        }
        parents[root as usize] = NONE;
        let mut order = turned[1..].to_vec();
        let is_turned = flags(nodes, &turned);
        order.extend((0..nodes as u32).filter(|&node| !is_turned[node as usize]));

        // A long branch that no plan can hold would make the unit coarse.
        let mut is_usable = flags(nodes, allowed);
        for &node in order.iter().rev() {
            let node = node as usize;
            if is_usable[node] {
                is_usable[parents[node] as usize] = true;
            } else {
                lengths[node] = 0.0;
            }
        }
        let (depths, unit) = whole_depths(&order, &parents, &lengths);
        let tip = |&node: &u32| Tip {
            node,
            group: limits.group_of[node as usize],
            is_chosen: false,
        };
        let at_root = Junction {
            depth: 0,
            owner: NONE,
        };
        let mut flow = Self {
            order,
            root: root as usize,
            parents,
            depths,
            unit,
            tips: allowed.iter().map(tip).collect(),
            loads: vec![0; nodes],
            place_xors: vec![0; nodes],
            junctions: vec![at_root; nodes],
            counts: limits.counts(&options.kept),
            gains: vec![i64::MAX / 2; limits.least.len()],
        };
        flow.pin(allowed, &options.kept);
        flow
    }

    fn pin(&mut self, allowed: &[u32], kept: &[u32]) {
        for &node in kept {
            let place = allowed
                .binary_search(&node)
                .expect("a kept tip is not excluded");
            self.tips[place].is_chosen = true;
            self.loads[node as usize] = 2;
        }
        for &node in self.order.iter().rev() {
            self.loads[self.parents[node as usize] as usize] += self.loads[node as usize];
        }
    }

    /// The chosen tips, ascending.
    pub fn plan(&self) -> Vec<u32> {
        let chosen = self.tips.iter().filter(|tip| tip.is_chosen);
        chosen.map(|tip| tip.node).collect()
    }

    /// The length of the paths from the chosen tips to the root.
    pub fn length(&self) -> f64 {
        let mut units = 0i128;
        for &node in &self.order {
            let node = node as usize;
            if self.loads[node] > 0 {
                units += i128::from(self.depths[node] - self.depths[self.parents[node] as usize]);
            }
        }
        units as f64 * self.unit
    }

    /// Whether the unit is small enough beside that length for rounding not to matter. That holds
    /// once any tip could have been chosen.
    pub fn is_precise(&self) -> bool {
        self.length() >= self.unit * DEEPEST / 16.0
    }

    /// The lowest node above all the chosen tips, unless no length lies between it and the root.
    pub fn common_ancestor(&self) -> Option<u32> {
        let has_all = |node: &&u32| self.loads[**node as usize] == self.loads[self.root];
        let lowest = *self.order.iter().rfind(has_all)?;
        (self.depths[lowest as usize] > 0).then_some(lowest)
    }

    /// Gives one more tip to a group that is `open`, of which one must have a tip to spare.
    pub fn grow(&mut self, is_open: impl Fn(usize, usize) -> bool) {
        self.find_junctions();
        let arrivals = self.best_paths();
        let open = (0..self.counts.len()).filter(|&group| is_open(group, self.counts[group]));
        let best = open.max_by_key(|&group| (self.gains[group], -i64::from(arrivals[group].added)));
        let mut group = best.expect("the limits leave room");
        self.counts[group] += 1;
        loop {
            let Trade { dropped, added, .. } = arrivals[group];
            self.toggle(added);
            if dropped == NONE {
                return;
            }
            self.toggle(dropped);
            group = self.tips[dropped as usize].group as usize;
        }
    }

    fn find_junctions(&mut self) {
        let own = |node: usize| Junction {
            depth: self.depths[node],
            owner: if self.loads[node] == 1 {
                self.place_xors[node]
            } else {
                NONE
            },
        };
        self.junctions[self.root] = own(self.root);
        for &node in &self.order {
            let node = node as usize;
            self.junctions[node] = match self.loads[node] {
                0 => self.junctions[self.parents[node] as usize],
                _ => own(node),
            };
        }
    }

    /// Sets the `gains` by Bellman and Ford's method, and returns the last trade on each path.
    fn best_paths(&mut self) -> Vec<Trade> {
        let none = Trade {
            dropped: NONE,
            added: NONE,
            gain: UNREACHED,
        };
        let mut arrivals = vec![none; self.counts.len()];
        let mut trades = Vec::new();
        for (added, tip) in (0..).zip(&self.tips).filter(|(_, tip)| !tip.is_chosen) {
            let depth = self.depths[tip.node as usize];
            let junction = self.junctions[tip.node as usize];
            let arrival = &mut arrivals[tip.group as usize];
            if depth - junction.depth > arrival.gain {
                arrival.added = added;
                arrival.gain = depth - junction.depth;
            }
            let Some(owner) = self.tips.get(junction.owner as usize) else {
                continue;
            };
            let gain = depth - self.depths[owner.node as usize];
            // No path gains more than it did last time, which rules out most trades.
            if self.gains[owner.group as usize] + gain > arrival.gain {
                let dropped = junction.owner;
                trades.push(Trade {
                    dropped,
                    added,
                    gain,
                });
            }
        }

        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for trade in &trades {
                let from = arrivals[self.tips[trade.dropped as usize].group as usize].gain;
                let to = &mut arrivals[self.tips[trade.added as usize].group as usize];
                // A tie keeps the direct way, which cannot count a branch twice.
                if from != UNREACHED && from + trade.gain > to.gain {
                    *to = Trade {
                        gain: from + trade.gain,
                        ..*trade
                    };
                    has_changed = true;
                }
            }
        }
        self.gains = arrivals.iter().map(|arrival| arrival.gain).collect();
        arrivals
    }

    fn toggle(&mut self, place: u32) {
        let tip = &mut self.tips[place as usize];
        tip.is_chosen ^= true;
        let change = if tip.is_chosen { 1 } else { -1 };
        let mut node = tip.node;
        while node != NONE {
            let load = &mut self.loads[node as usize];
            *load = load.wrapping_add_signed(change);
            self.place_xors[node as usize] ^= place;
            node = self.parents[node as usize];
        }
    }
}

/// Each node's depth in whole units, and the length of a unit, which is a power of two.
fn whole_depths(order: &[u32], parents: &[u32], lengths: &[f64]) -> (Vec<i64>, f64) {
    let branches = order
        .iter()
        .map(|&node| (node as usize, parents[node as usize] as usize));
    let mut real = vec![0.0; parents.len()];
    for (node, parent) in branches.clone() {
        real[node] = real[parent] + lengths[node];
    }
    let deepest = real.into_iter().fold(1e-280, f64::max);
    let unit = deepest.log2().ceil().exp2() / DEEPEST;
    let mut depths = vec![0; parents.len()];
    for (node, parent) in branches {
        depths[node] = depths[parent] + (lengths[node] / unit).round() as i64;
    }
    (depths, unit)
}
