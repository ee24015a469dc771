//! The questions of `prune` in which kept tips stand for the others.

use super::groups::GroupLimits;
use super::prune::Options;
use crate::error::{Error, require};
use crate::graph::{Induced, Tree, flags, nodes_where, pick};

/// A distance that passes a radius by less than this share of it is within it, since sums of
/// lengths are rounded.
const TOLERANCE: f64 = 1e-9;

/// Tips that serve only each other: those of one group, on a tree of their own, or else all tips.
#[derive(Debug, Clone)]
pub struct Service {
    pub tree: Tree,
    pub options: Options,
    /// The tips that need a kept one near them, ascending.
    pub clients: Vec<u32>,
    /// The tips that may be kept, ascending. Those that must be are among them.
    pub candidates: Vec<u32>,
    pub group: u32,
    /// The fewest and the most tips that it may keep.
    pub least: usize,
    pub most: usize,
    /// By node, its number in the whole tree. Empty if this is the whole tree.
    originals: Vec<u32>,
}

impl Service {
    /// One for each group that has a tip, or else one for the whole tree.
    pub fn all(tree: &Tree, options: &Options) -> Result<Vec<Self>, Error> {
        let Some(limits) = &options.serving_groups else {
            options.validate(tree)?;
            return Ok(vec![Self::of(tree.clone(), options.clone())]);
        };
        let limits = options.fitted(tree, limits)?.with_one_each();
        let is_kept = flags(tree.node_count(), &options.kept);
        let is_eligible = flags(tree.node_count(), &options.eligible(tree));
        let group_of = |tip: u32| limits.group_of[tip as usize];
        let length_of = |node: usize| options.length_of(node);
        let parts = Induced::by_group(tree, length_of, &options.allowed(tree), group_of);
        let service = |(group, part): (u32, Induced)| {
            let nodes = &part.originals;
            let those = |flags: &[bool]| nodes_where(nodes.len(), |at| flags[nodes[at] as usize]);
            let mut own = Options::new()
                .lengths(part.lengths)
                .keep(those(&is_kept))
                .candidates(those(&is_eligible));
            if let Some(weights) = &options.weights {
                own = own.weights(pick(weights, nodes));
            }
            Self::of(part.tree, own).of_group(group, &limits, part.originals)
        };
        Ok(parts.into_iter().map(service).collect())
    }

    fn of(tree: Tree, options: Options) -> Self {
        let mut clients = options.allowed(&tree);
        clients.retain(|&tip| options.weight_of(tip) > 0.0);
        let candidates = options.eligible(&tree);
        Self {
            group: 0,
            least: options.kept.len().max(1).min(candidates.len()),
            most: candidates.len(),
            originals: Vec::new(),
            tree,
            options,
            clients,
            candidates,
        }
    }

    fn of_group(mut self, group: u32, limits: &GroupLimits, originals: Vec<u32>) -> Self {
        self.group = group;
        self.least = limits.least[group as usize].max(self.options.kept.len());
        self.most = limits.most[group as usize];
        self.originals = originals;
        if self.most == 0 {
            self.candidates.clear();
        }
        self
    }

    /// The number that a `node` has in the whole tree.
    pub fn original(&self, node: u32) -> u32 {
        *self.originals.get(node as usize).unwrap_or(&node)
    }

    /// Its own numbers for those of its tips that are flagged in the whole tree.
    pub fn own(&self, is_chosen: &[bool]) -> Vec<u32> {
        let mut tips = self.tree.leaves();
        tips.retain(|&tip| is_chosen[self.original(tip) as usize]);
        tips
    }
}

pub fn validate_radius(radius: f64) -> Result<(), Error> {
    let is_distance = (0.0..f64::INFINITY).contains(&radius);
    require(is_distance, "the radius", "a distance from 0 up")
}

/// The greatest distance that counts as within the `radius`.
pub fn with_tolerance(radius: f64) -> f64 {
    (radius * (1.0 + TOLERANCE)).min(f64::MAX)
}
