//! The question that `prune` answers about tips.

use super::{TIME_LIMIT, ascending, distinct_leaves};
use crate::error::{Error, require};
use crate::graph::Tree;
use std::sync::Arc;
use std::time::Duration;

/// How the length that a set of tips spans is measured, and which tips it must or must not hold.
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

    /// The only tips that may be chosen beside the kept ones, for the radius, farthest and typical
    /// goals.
    pub fn candidates(mut self, tips: impl Into<Vec<u32>>) -> Self {
        self.candidates = Some(ascending(tips));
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

    #[inline]
    pub(crate) fn length_of(&self, node: usize) -> f64 {
        self.lengths.as_ref().map_or(1.0, |lengths| lengths[node])
    }

    pub(crate) fn validate(&self, tree: &Tree) -> Result<(), Error> {
        if let Some(lengths) = &self.lengths {
            require(
                lengths.len() == tree.node_count(),
                "the lengths",
                "one for each node, the root included",
            )?;
            // A fold has no early exit, so it compiles to vector code.
            let in_range = lengths[1..]
                .iter()
                .fold(true, |all, length| all & (0.0..=1e290).contains(length));
            require(in_range, "the lengths", "from 0 to 1e290")?;
        }
        distinct_leaves(tree, self.candidates.as_deref().unwrap_or_default(), &[])?;
        distinct_leaves(tree, &self.kept, &self.excluded)
    }

    pub(crate) fn validate_for_length(&self, tree: &Tree) -> Result<(), Error> {
        let is_unset = self.candidates.is_none();
        require(
            is_unset,
            "the candidates",
            "left out for the greatest length",
        )?;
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

/// Refuses a share of the length that is nothing, more than all, or not a number.
pub(crate) fn validate_share(share: f64) -> Result<(), Error> {
    require(
        0.0 < share && share <= 1.0,
        "the share to retain",
        "above 0% and at most 100%",
    )
}
