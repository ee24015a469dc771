//! The question that `prune` answers about tips.

use super::groups::GroupLimits;
use super::{TIME_LIMIT, ascending, distinct_leaves, one_for_each_node};
use crate::error::{Error, require};
use crate::graph::{Tree, flags, pick};
use std::sync::Arc;
use std::time::Duration;

/// The lengths of any tree add up to a finite number if none is above this.
pub(crate) const MAX_LENGTH: f64 = 1e290;

/// How a set of tips is measured, and which tips it must, may or must not hold.
///
/// By default every branch has length 1, and the paths from the tips up to the root count.
#[derive(Debug, Clone)]
#[must_use]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Options {
    pub(crate) lengths: Option<Arc<Vec<f64>>>,
    pub(crate) unrooted: bool,
    pub(crate) kept: Vec<u32>,
    pub(crate) excluded: Vec<u32>,
    pub(crate) candidates: Option<Vec<u32>>,
    pub(crate) weights: Option<Arc<Vec<f64>>>,
    pub(crate) serving_groups: Option<Arc<GroupLimits>>,
    pub(crate) time_limit: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// The default measure.
    pub fn new() -> Self {
        Self {
            lengths: None,
            unrooted: false,
            kept: Vec::new(),
            excluded: Vec::new(),
            candidates: None,
            weights: None,
            serving_groups: None,
            time_limit: TIME_LIMIT,
        }
    }

    /// The length of the branch above each node, from node 0 on. The root's entry never counts.
    pub fn lengths(mut self, lengths: impl Into<Vec<f64>>) -> Self {
        self.lengths = Some(Arc::new(lengths.into()));
        self
    }

    /// Counts only the branches between chosen tips. No distance between tips depends on this.
    pub fn unrooted(self, unrooted: bool) -> Self {
        Self { unrooted, ..self }
    }

    /// Tips that are in every plan.
    pub fn keep(mut self, tips: impl Into<Vec<u32>>) -> Self {
        self.kept = ascending(tips);
        self
    }

    /// Tips that are in no plan.
    pub fn exclude(mut self, tips: impl Into<Vec<u32>>) -> Self {
        self.excluded = ascending(tips);
        self
    }

    /// The only tips that may be chosen beside the kept ones. The others stay in the tree.
    pub fn candidates(mut self, tips: impl Into<Vec<u32>>) -> Self {
        self.candidates = Some(ascending(tips));
        self
    }

    /// How much each node, from node 0 on, counts in [`typical`](crate::prune::typical),
    /// [`coverage`](crate::prune::coverage) and [`cover_share`](crate::prune::cover_share). Only
    /// the tips' entries count, and a tip of weight 0 needs no kept one near it.
    pub fn weights(mut self, weights: impl Into<Vec<f64>>) -> Self {
        self.weights = Some(Arc::new(weights.into()));
        self
    }

    /// For the goals that measure distances: a tip is served only by a kept tip of its own group.
    /// Each group keeps a number within its `limits`, and at least one if it may.
    pub fn serve_within(mut self, limits: GroupLimits) -> Self {
        self.serving_groups = Some(Arc::new(limits));
        self
    }

    /// How long a search may take; 10 seconds by default.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// The tips that are not excluded, ascending.
    pub(crate) fn allowed(&self, tree: &Tree) -> Vec<u32> {
        tree.leaves_except(&self.excluded)
    }

    /// The tips that a plan may hold, ascending. Those that it must are among them.
    pub(crate) fn eligible(&self, tree: &Tree) -> Vec<u32> {
        let mut tips = self.allowed(tree);
        if let Some(is_candidate) = self.candidate_flags(tree) {
            tips.retain(|&tip| is_candidate[tip as usize]);
        }
        tips
    }

    /// Whether each node is a candidate or is kept, if candidates are given.
    pub(crate) fn candidate_flags(&self, tree: &Tree) -> Option<Vec<bool>> {
        let named = [&self.candidates.as_ref()?[..], &self.kept].concat();
        Some(flags(tree.node_count(), &named))
    }

    /// The `limits`, each capped at its group's number of candidates. Fails if they cannot be met.
    pub(crate) fn fitted(&self, tree: &Tree, limits: &GroupLimits) -> Result<GroupLimits, Error> {
        self.validate(tree)?;
        limits.fitted(tree, &self.eligible(tree), &self.kept)
    }

    #[inline]
    pub(crate) fn weight_of(&self, tip: u32) -> f64 {
        let weights = self.weights.as_ref();
        weights.map_or(1.0, |weights| weights[tip as usize])
    }

    #[inline]
    pub(crate) fn length_of(&self, node: usize) -> f64 {
        self.lengths.as_ref().map_or(1.0, |lengths| lengths[node])
    }

    pub(crate) fn validate(&self, tree: &Tree) -> Result<(), Error> {
        if let Some(lengths) = &self.lengths {
            one_for_each_node(tree, "the lengths", lengths)?;
            // A fold has no early exit, so it compiles to vector code.
            let in_range = lengths[1..].iter().fold(true, |all, length| {
                all & (0.0..=MAX_LENGTH).contains(length)
            });
            require(in_range, "the lengths", "from 0 to 1e290")?;
        }
        if let Some(weights) = &self.weights {
            self.validate_weights(tree, weights)?;
        }
        distinct_leaves(tree, self.candidates.as_deref().unwrap_or_default(), &[])?;
        distinct_leaves(tree, &self.kept, &self.excluded)
    }

    fn validate_weights(&self, tree: &Tree, weights: &[f64]) -> Result<(), Error> {
        one_for_each_node(tree, "the weights", weights)?;
        let of_tips = pick(weights, &tree.leaves());
        let are_positive = of_tips.iter().all(|&weight| weight >= 0.0);
        require(are_positive, "the weights", "numbers from 0 up")?;
        let length: f64 = (1..tree.node_count()).map(|at| self.length_of(at)).sum();
        let weight: f64 = of_tips.iter().sum();
        require(
            weight * length.max(1.0) <= 1e300,
            "all weights times all lengths",
            "at most 1e300",
        )
    }

    pub(crate) fn require_no_weights(&self) -> Result<(), Error> {
        require(
            self.weights.is_none(),
            "the weights",
            "left out for this goal",
        )
    }

    pub(crate) fn validate_for_length(&self, tree: &Tree) -> Result<(), Error> {
        self.require_no_weights()?;
        let is_unset = self.serving_groups.is_none();
        require(is_unset, "the groups that serve", "left out for a length")?;
        self.validate(tree)
    }
}

/// Refuses a number of nodes to remove that would take the root.
pub(crate) fn validate_removal(tree: &Tree, removed: usize) -> Result<(), Error> {
    require(
        removed < tree.node_count(),
        "the number of nodes to remove",
        "less than the number of nodes",
    )
}

/// Refuses a share that is nothing, more than all, or not a number.
pub(crate) fn validate_share(share: f64) -> Result<(), Error> {
    require(
        0.0 < share && share <= 1.0,
        "the share to retain",
        "above 0% and at most 100%",
    )
}
