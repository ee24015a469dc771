//! The questions of `prune` in which kept tips stand for the others, or are shared among groups.

use super::prune::Options;
use crate::error::Error;
use crate::graph::{Tree, flags, nodes_where};

/// A distance that passes a radius by less than this share of it is within it, since sums of
/// lengths are rounded.
const TOLERANCE: f64 = 1e-9;

/// Which tips are to be served, and which may serve them.
#[derive(Debug, Clone)]
pub struct Service {
    /// The tips that are not excluded, ascending.
    pub clients: Vec<u32>,
    /// The clients that may be kept, ascending. Those that must be are among them.
    pub candidates: Vec<u32>,
}

impl Service {
    /// Without `candidates`, every client is one.
    pub fn new(tree: &Tree, options: &Options, candidates: Option<&[u32]>) -> Result<Self, Error> {
        options.validate(tree)?;
        let is_leaf = tree.leaf_flags();
        let is_excluded = flags(tree.node_count(), &options.excluded);
        let clients = nodes_where(is_leaf.len(), |node| is_leaf[node] & !is_excluded[node]);
        let mut allowed = clients.clone();
        if let Some(candidates) = candidates {
            if let Some(&node) = candidates.iter().find(|&&node| !is_leaf[node as usize]) {
                return Err(Error::NotALeaf { node });
            }
            let may_serve = flags(is_leaf.len(), &[candidates, &options.kept].concat());
            allowed.retain(|&tip| may_serve[tip as usize]);
        }
        Ok(Self {
            clients,
            candidates: allowed,
        })
    }
}

/// The greatest distance that counts as within the `radius`.
pub fn reach_of(radius: f64) -> f64 {
    (radius * (1.0 + TOLERANCE)).min(f64::MAX)
}

/// How many tips of each group a plan must and may hold.
#[derive(Debug, Clone)]
pub struct Limits {
    /// By node; only a tip's entry counts.
    pub group_of: Vec<u32>,
    /// By group. Neither is more than the group's tips that are not excluded.
    pub least: Vec<usize>,
    pub most: Vec<usize>,
}

impl Limits {
    /// How many of the `tips` each group has.
    pub fn counts(&self, tips: &[u32]) -> Vec<usize> {
        let mut counts = vec![0; self.least.len()];
        for &tip in tips {
            counts[self.group_of[tip as usize] as usize] += 1;
        }
        counts
    }
}
