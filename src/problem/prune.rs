//! The question that `prune` answers about tips.

use super::distinct_leaves;
use crate::error::{Error, require};
use crate::graph::Tree;

/// How the length that a set of tips spans is measured, and which tips it must or must not hold.
///
/// By default every branch has length 1, and the paths from the tips up to the root count.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) lengths: Option<std::sync::Arc<Vec<f64>>>,
    pub(crate) unrooted: bool,
    pub(crate) kept: Vec<u32>,
    pub(crate) excluded: Vec<u32>,
}

impl Options {
    /// The default measure.
    pub fn new() -> Self {
        Self::default()
    }

    /// The length of the branch above each node, from node 0 on. The root's entry never counts.
    pub fn lengths(self, lengths: impl Into<Vec<f64>>) -> Self {
        Self {
            lengths: Some(std::sync::Arc::new(lengths.into())),
            ..self
        }
    }

    /// Counts only the branches between chosen tips.
    pub fn unrooted(self, unrooted: bool) -> Self {
        Self { unrooted, ..self }
    }

    /// Tips that are in every plan.
    pub fn keep(self, tips: impl Into<Vec<u32>>) -> Self {
        Self {
            kept: tips.into(),
            ..self
        }
    }

    /// Tips that are in no plan.
    pub fn exclude(self, tips: impl Into<Vec<u32>>) -> Self {
        Self {
            excluded: tips.into(),
            ..self
        }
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
            let in_range = lengths[1..]
                .iter()
                .fold(true, |all, length| all & (0.0..=1e290).contains(length));
            require(in_range, "the lengths", "from 0 to 1e290")?;
        }
        distinct_leaves(tree, &self.kept, &self.excluded)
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

/// The most of the `whole` length that a plan may lose and still retain the `share`.
///
/// Judging the loss, not what is kept, makes a share of 1 exact: it may lose nothing, however short. Below 1 a
/// plan that lands on the share, as decimal lengths can, must not fail by a rounding error, so it gets some slack.
pub(crate) fn allowed_loss(whole: f64, share: f64) -> Result<f64, Error> {
    require(
        0.0 < share && share <= 1.0,
        "the share to retain",
        "above 0% and at most 100%",
    )?;
    Ok(if share < 1.0 {
        (1.0 - share + 1e-13) * whole
    } else {
        0.0
    })
}

/// A sum whose rounding errors do not grow with the number of terms (Kahan and Neumaier's method).
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Length {
    sum: f64,
    lost: f64,
}

impl Length {
    /// Adds a `term` that is not negative, and returns the sum so far.
    pub fn add(&mut self, term: f64) -> f64 {
        let sum = self.sum + term;
        self.lost += (self.sum.max(term) - sum) + self.sum.min(term);
        self.sum = sum;
        sum + self.lost
    }

    pub fn of(terms: impl Iterator<Item = f64>) -> f64 {
        let mut length = Self::default();
        terms.fold(0.0, |_, term| length.add(term))
    }
}
