//! The question that `quorum` answers.

use super::threshold::Threshold;
use super::{TIME_LIMIT, all_exist, ascending, distinct_leaves};
use crate::error::{Error, require};
use crate::graph::{Sharing, Tree};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// Costs, and weights, must each sum to less than this, which leaves the solver room for signs and
/// differences.
pub(crate) const MAX_SUM: u128 = 1 << 120;

/// The rules of a vote. By default every node needs a majority, and every cost and weight is 1.
///
/// Costs and weights are whole numbers, so that results are exact: scale decimals by a power of
/// ten.
#[derive(Debug, Clone)]
#[must_use]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Options {
    pub(crate) threshold: Threshold,
    pub(crate) own_thresholds: BTreeMap<u32, Threshold>,
    pub(crate) costs: Option<Arc<Vec<u128>>>,
    pub(crate) weights: Option<Arc<Vec<u128>>>,
    pub(crate) block: bool,
    pub(crate) given: Vec<u32>,
    pub(crate) excluded: Vec<u32>,
    pub(crate) sharing: Option<Arc<Sharing>>,
    pub(crate) time_limit: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// The default rules.
    pub fn new() -> Self {
        Self {
            threshold: Threshold::MAJORITY,
            own_thresholds: BTreeMap::new(),
            costs: None,
            weights: None,
            block: false,
            given: vec![],
            excluded: vec![],
            sharing: None,
            time_limit: TIME_LIMIT,
        }
    }

    /// The threshold of every node that has none of its own, the root included.
    pub fn threshold(self, threshold: Threshold) -> Self {
        Self { threshold, ..self }
    }

    /// Gives `node` its own threshold. The root is node 0; a leaf's threshold is ignored.
    pub fn node_threshold(mut self, node: u32, threshold: Threshold) -> Self {
        self.own_thresholds.insert(node, threshold);
        self
    }

    /// What it costs to put each node in the plan, from node 0 on. Only the leaves' entries are
    /// used.
    pub fn costs(mut self, costs: impl Into<Vec<u128>>) -> Self {
        self.costs = Some(Arc::new(costs.into()));
        self
    }

    /// What each node counts toward its parent's threshold, from node 0 on.
    pub fn weights(mut self, weights: impl Into<Vec<u128>>) -> Self {
        self.weights = Some(Arc::new(weights.into()));
        self
    }

    /// Asks instead for the leaves whose refusal stops the root, though all others agree.
    pub fn block(self, block: bool) -> Self {
        Self { block, ..self }
    }

    /// Leaves that are in every plan, at no cost.
    pub fn given(mut self, leaves: impl Into<Vec<u32>>) -> Self {
        self.given = ascending(leaves);
        self
    }

    /// Leaves that are in no plan.
    pub fn exclude(mut self, leaves: impl Into<Vec<u32>>) -> Self {
        self.excluded = ascending(leaves);
        self
    }

    /// How long to search where siblings' weights differ; 10 seconds by default.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    pub(crate) fn threshold_of(&self, node: u32) -> Threshold {
        *self.own_thresholds.get(&node).unwrap_or(&self.threshold)
    }

    /// The node that `node` stands for, which is itself unless it is an echo.
    pub(crate) fn original(&self, node: u32) -> u32 {
        self.sharing
            .as_ref()
            .map_or(node, |sharing| sharing.original(node))
    }

    /// In how many places the `node`, or the one that it echoes, stands.
    pub(crate) fn places(&self, node: u32) -> u32 {
        self.sharing
            .as_ref()
            .map_or(1, |sharing| sharing.places(node))
    }

    /// Every node of the `tree`, after its children and after the node that it echoes.
    pub(crate) fn bottom_up(&self, tree: &Tree) -> impl DoubleEndedIterator<Item = u32> {
        let order = self.sharing.as_ref().map(|sharing| sharing.order());
        let last = tree.node_count() - 1;
        (0..last + 1).map(move |turn| order.map_or((last - turn) as u32, |order| order[turn]))
    }

    pub(crate) fn cost_of(&self, leaf: usize) -> u128 {
        self.costs.as_ref().map_or(1, |costs| costs[leaf])
    }

    pub(crate) fn weight_of(&self, node: usize) -> u128 {
        self.weights.as_ref().map_or(1, |weights| weights[node])
    }

    pub(crate) fn validate(&self, tree: &Tree) -> Result<(), Error> {
        if let Some(costs) = &self.costs {
            validate_amounts(tree.node_count(), "the costs", costs)?;
        }
        if let Some(weights) = &self.weights {
            validate_amounts(tree.node_count(), "the weights", weights)?;
        }
        all_exist(tree.node_count(), self.own_thresholds.keys().copied())?;
        distinct_leaves(tree, &self.given, &self.excluded)
    }
}

/// Refuses `amounts` that are not one for each of so many `nodes`, or whose sum is too great.
pub(super) fn validate_amounts(
    nodes: usize,
    option: &'static str,
    amounts: &[u128],
) -> Result<(), Error> {
    require(
        amounts.len() == nodes,
        option,
        "one for each node, from node 0 on",
    )?;
    let sum = amounts.iter().copied().fold(0, u128::saturating_add);
    require(sum < MAX_SUM, option, "of at most 36 digits when summed")
}
