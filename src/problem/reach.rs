//! The question that `reach` answers.

use super::quorum::validate_amounts;
use super::{TIME_LIMIT, all_exist, ascending};
use crate::error::{Error, require};
use crate::graph::Links;
use std::sync::Arc;
use std::time::Duration;

/// How deep pages may be. By default every page must be within 3 clicks of page 0.
#[derive(Debug, Clone)]
#[must_use]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Options {
    pub(crate) clicks: u32,
    pub(crate) home: u32,
    pub(crate) entry_points: bool,
    pub(crate) ignored: Vec<u32>,
    pub(crate) optional: Vec<u32>,
    pub(crate) weights: Option<Arc<Vec<u128>>>,
    pub(crate) time_limit: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// The default limits.
    pub fn new() -> Self {
        Self {
            clicks: 3,
            home: 0,
            entry_points: false,
            ignored: Vec::new(),
            optional: Vec::new(),
            weights: None,
            time_limit: TIME_LIMIT,
        }
    }

    /// The depth allowed, at least 1.
    pub fn clicks(self, clicks: u32) -> Self {
        Self { clicks, ..self }
    }

    /// The page that visitors start from.
    pub fn home(self, home: u32) -> Self {
        Self { home, ..self }
    }

    /// Adds entry points beside home instead of links from it: home is then at depth 1, like each
    /// planned page.
    pub fn entry_points(mut self, entry_points: bool) -> Self {
        self.entry_points = entry_points;
        self
    }

    /// Pages that need not be reached and are never proposed. Clicks may still pass through them.
    pub fn ignore(mut self, pages: impl Into<Vec<u32>>) -> Self {
        self.ignored = ascending(pages);
        self
    }

    /// Pages that need not be reached, but may be proposed.
    pub fn optional(mut self, pages: impl Into<Vec<u32>>) -> Self {
        self.optional = ascending(pages);
        self
    }

    /// What each page, from page 0 on, counts if a [`budget`](crate::reach::budget) of links leaves
    /// it too deep; by default 1.
    pub fn weights(mut self, weights: impl Into<Vec<u128>>) -> Self {
        self.weights = Some(Arc::new(weights.into()));
        self
    }

    /// How long a search may take; 10 seconds by default.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// The depth of home. A planned page is always at depth 1.
    pub(crate) fn home_depth(&self) -> u32 {
        self.entry_points.into()
    }

    pub(crate) fn weight_of(&self, page: u32) -> u128 {
        let weights = self.weights.as_ref();
        weights.map_or(1, |weights| weights[page as usize])
    }

    /// The pages that need not be reached.
    pub(crate) fn spared(&self) -> impl Iterator<Item = u32> {
        self.ignored.iter().chain(&self.optional).copied()
    }

    /// Whether each of so many `pages` must be reached.
    pub(crate) fn required(&self, pages: usize) -> Vec<bool> {
        let mut required = vec![true; pages];
        for page in self.spared() {
            required[page as usize] = false;
        }
        required
    }

    pub(crate) fn validate(&self, links: &Links) -> Result<(), Error> {
        require(self.clicks > 0, "the number of clicks", "at least 1")?;
        if let Some(weights) = &self.weights {
            validate_amounts(links.page_count(), "the weights", weights)?;
        }
        all_exist(links.page_count(), self.spared().chain([self.home]))
    }
}
