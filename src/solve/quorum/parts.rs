//! A vote whose *parts* are priced: the subtrees in which nothing is shared.

use super::goal::weight_to_win;
use super::teams::{NEVER, Offer, Teams, leaf_costs};
use crate::graph::{Children, Tree, flags};
use crate::problem::quorum::Options;

pub struct Parts<'a> {
    pub tree: &'a Tree,
    pub options: &'a Options,
    pub children: Children,
    /// By node: whether it has a shared node below it.
    pub is_gate: Vec<bool>,
    /// By node. A gate's is that of the latest sweep.
    pub prices: Vec<u128>,
    /// By node: whether the given leaves alone win it.
    pub is_settled: Vec<bool>,
}

/// A child that could help to win its parent.
#[derive(Clone, Copy)]
pub struct Member {
    /// The child, or the node that it echoes.
    pub node: u32,
    pub weight: u128,
}

impl<'a> Parts<'a> {
    pub fn new(tree: &'a Tree, options: &'a Options, teams: &mut Teams<'_>) -> Self {
        let count = tree.node_count();
        let mut parts = Self {
            tree,
            options,
            children: tree.children(),
            is_gate: vec![false; count],
            prices: vec![0; count],
            is_settled: flags(count, &options.given),
        };
        for (node, parent) in tree.branches().rev() {
            parts.is_gate[parent] |= parts.is_gate[node] || options.places(node as u32) > 1;
        }
        let cost_of = leaf_costs(tree, options);
        let mut offers = Vec::new();
        for node in options.bottom_up(parts.tree) {
            let at = node as usize;
            let team = parts.children.of(node);
            if team.is_empty() {
                parts.prices[at] = cost_of(node);
                continue;
            }
            parts.is_settled[at] = parts.lacking(node) == 0;
            if !parts.is_gate[at] {
                offers.clear();
                offers.extend(team.iter().map(|&node| Offer {
                    cost: parts.prices[node as usize],
                    node,
                }));
                parts.prices[at] = teams.choose(node, &mut offers);
            }
        }
        parts
    }

    /// The weight that an inner `node` needs beside that of its settled children.
    pub fn lacking(&self, node: u32) -> u128 {
        let mut total = 0;
        let mut settled = 0;
        for member in self.team(node) {
            total += member.weight;
            if self.is_settled[member.node as usize] {
                settled += member.weight;
            }
        }
        let needed = weight_to_win(self.options.threshold_of(node), total, self.options.block);
        needed.saturating_sub(settled)
    }

    /// The children that could make that up.
    pub fn open_members(&self, node: u32) -> impl Iterator<Item = Member> {
        self.team(node).filter(|member| {
            let at = member.node as usize;
            member.weight > 0 && self.prices[at] != NEVER && !self.is_settled[at]
        })
    }

    fn team(&self, node: u32) -> impl Iterator<Item = Member> {
        self.children.of(node).iter().map(|&child| Member {
            node: self.options.original(child),
            weight: self.options.weight_of(child as usize),
        })
    }
}
