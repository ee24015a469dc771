//! The time limit of one case, which its plan and its report's curve share.

use crate::solve::budget::Budget;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// The most that a report's curve may search, out of what the plan has left of the time limit.
const REPORT_TIME: Duration = Duration::from_secs(3);

pub struct Clock {
    limit: Duration,
    /// How long the plan took.
    searched: OnceLock<Duration>,
}

impl Clock {
    pub fn new(limit: Duration) -> Self {
        Self {
            limit,
            searched: OnceLock::new(),
        }
    }

    /// Runs the `search` for a plan or for a whole curve.
    pub fn search<T>(&self, search: impl FnOnce(&mut Budget) -> T) -> T {
        let started = Instant::now();
        let found = search(&mut Budget::new(self.limit));
        self.searched.get_or_init(|| started.elapsed());
        found
    }

    pub fn time_for_report(&self) -> Duration {
        let searched = self.searched.get().copied().unwrap_or_default();
        self.limit.saturating_sub(searched).min(REPORT_TIME)
    }

    pub fn budget_for_report(&self) -> Budget {
        Budget::new(self.time_for_report())
    }
}
