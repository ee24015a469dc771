//! The chosen tips, and what each group could gain beside them.
//!
//! A branch above two chosen tips, or above one that must stay, is spanned for good. Below those
//! branches hang clades with one chosen tip or none. Adding or trading a tip changes only its own
//! clade, so only that one is looked at again.

use super::hung::Hung;
use crate::graph::{NONE, flags};

/// The best way in one clade to give a tip to a `group`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offer {
    pub gain: i64,
    pub tip: u32,
    pub group: u32,
    /// The group whose tip it takes the place of, or `NONE` if it is a further tip.
    pub source: u32,
    pub clade: u32,
}

struct Clade {
    top: u32,
    /// Its chosen tip, or `NONE`.
    owner: u32,
}

/// Of one group in one clade, each with its length: the deepest tip, and the one that adds most.
#[derive(Clone, Copy)]
struct Best {
    deepest: (i64, u32),
    longest: (i64, u32),
}

const NO_TIP: Best = Best {
    deepest: (-1, NONE),
    longest: (-1, NONE),
};

pub struct Clades {
    pub tree: Hung,
    /// A clade that changes gets a new number, so its old offers are known by theirs.
    clades: Vec<Clade>,
    is_current: Vec<bool>,
    /// How many clades have made their offers.
    surveyed: usize,
    is_chosen: Vec<bool>,
    /// The lowest node above all the chosen tips, or `NONE`.
    pub ancestor: u32,
    /// The length of the paths from the chosen tips to the root.
    pub units: i128,
    /// By group. All are `NO_TIP` between surveys.
    best: Vec<Best>,
}

impl Clades {
    /// Starts with the tips that are `kept`, by their numbers in a tree of so many `nodes`.
    pub fn new(tree: Hung, kept: &[u32], nodes: usize, groups: usize) -> Self {
        let count = tree.nodes.len();
        let mut clades = Self {
            tree,
            clades: Vec::new(),
            is_current: Vec::new(),
            surveyed: 0,
            is_chosen: vec![false; count],
            ancestor: NONE,
            units: 0,
            best: vec![NO_TIP; groups],
        };
        let is_kept = flags(nodes, kept);
        let mut is_spanned = flags(count, &[0]);
        for node in (1..count).rev() {
            let at = clades.tree.nodes[node];
            if is_kept[at.original as usize] {
                clades.choose(node as u32);
                is_spanned[node] = true;
            }
            is_spanned[at.parent as usize] |= is_spanned[node];
        }
        for node in 1..count {
            let at = clades.tree.nodes[node];
            if is_spanned[node] {
                clades.units += i128::from(at.depth - clades.tree.node(at.parent).depth);
            } else if is_spanned[at.parent as usize] {
                clades.open(node as u32, NONE);
            }
        }
        clades
    }

    /// The chosen tips, ascending.
    pub fn plan(&self) -> Vec<u32> {
        let nodes = self.tree.nodes.iter().zip(&self.is_chosen);
        let chosen = nodes.filter(|(_, is_chosen)| **is_chosen);
        let mut plan: Vec<u32> = chosen.map(|(node, _)| node.original).collect();
        plan.sort_unstable();
        plan
    }

    pub fn stands(&self, offer: &Offer) -> bool {
        self.is_current[offer.clade as usize]
    }

    /// Takes up some `trades` and a `further` tip, which may share a clade with one of them.
    pub fn accept(&mut self, trades: &[Offer], further: Offer) {
        let Clade { top, mut owner } = self.clades[further.clade as usize];
        for offer in trades.iter().chain([&further]) {
            self.is_current[offer.clade as usize] = false;
            self.units += i128::from(offer.gain);
        }
        for trade in trades {
            let clade = &self.clades[trade.clade as usize];
            self.is_chosen[clade.owner as usize] = false;
            if self.ancestor == clade.owner {
                self.ancestor = NONE;
            }
            if trade.clade == further.clade {
                owner = trade.tip;
            } else {
                self.open(clade.top, trade.tip);
            }
            self.choose(trade.tip);
        }
        self.choose(further.tip);
        self.divide(top, [owner, further.tip]);
    }

    /// Adds to the `offers` those of a clade that has made none yet. Returns its size, or `None` if
    /// there is no such clade.
    pub fn survey(&mut self, offers: &mut Vec<Offer>) -> Option<usize> {
        let &Clade { top, owner } = self.clades.get(self.surveyed)?;
        let clade = self.surveyed as u32;
        self.surveyed += 1;
        let first = offers.len();
        let tree = &self.tree;
        let nodes = top..tree.node(top).end;
        // The depth at which the path from a node to the root meets the chosen tips' paths.
        let mut junction = tree.node(tree.node(top).parent).depth;
        for tip in nodes.clone().filter(|&node| node != owner) {
            let node = tree.node(tip);
            if tree.holds(node.parent, owner) {
                junction = tree.node(node.parent).depth;
            }
            let Some(best) = self.best.get_mut(node.group as usize) else {
                continue;
            };
            if best.deepest.1 == NONE {
                offers.push(Offer {
                    gain: 0,
                    tip,
                    group: node.group,
                    source: NONE,
                    clade,
                });
            }
            if node.depth > best.deepest.0 {
                best.deepest = (node.depth, tip);
            }
            if node.depth - junction > best.longest.0 {
                best.longest = (node.depth - junction, tip);
            }
        }
        for at in first..offers.len() {
            let offer = &mut offers[at];
            let best = std::mem::replace(&mut self.best[offer.group as usize], NO_TIP);
            (offer.gain, offer.tip) = best.longest;
            let rival = tree.nodes.get(owner as usize);
            if let Some(rival) = rival.filter(|rival| rival.group != offer.group) {
                let trade = Offer {
                    gain: best.deepest.0 - rival.depth,
                    tip: best.deepest.1,
                    source: rival.group,
                    ..*offer
                };
                offers.push(trade);
            }
        }
        Some(nodes.len())
    }

    fn choose(&mut self, tip: u32) {
        self.is_chosen[tip as usize] = true;
        if self.ancestor == NONE {
            self.ancestor = tip;
        }
        while !self.tree.holds(self.ancestor, tip) {
            self.ancestor = self.tree.node(self.ancestor).parent;
        }
    }

    fn open(&mut self, top: u32, owner: u32) {
        self.clades.push(Clade { top, owner });
        self.is_current.push(true);
    }

    /// Cuts the clade under `top` into those that have at most one of its `owners`.
    fn divide(&mut self, top: u32, owners: [u32; 2]) {
        let mut node = top;
        while node < self.tree.node(top).end {
            let mut held = owners.iter().filter(|&&tip| self.tree.holds(node, tip));
            let owner = held.next().copied();
            if held.next().is_some() {
                node += 1;
            } else {
                self.open(node, owner.unwrap_or(NONE));
                node = self.tree.node(node).end;
            }
        }
    }
}
