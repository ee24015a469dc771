//! Limits on a search: a deadline, and amounts of work.
//!
//! Whatever steers a search is counted in work, so its result does not depend on the speed of the machine. The
//! clock only ever cuts it short.

use std::time::{Duration, Instant};

/// How much work passes between looks at the clock. A unit is about one visit to an entry of a list.
const BETWEEN_LOOKS: u64 = 1 << 15;

#[derive(Debug, Clone)]
pub struct Budget {
    deadline: Option<Instant>,
    spent: u64,
    /// When the work spent reaches this, the clock is due a look or the work is used up.
    next_look: u64,
    allowed: u64,
}

impl Budget {
    pub fn new(time: Duration) -> Self {
        Self {
            deadline: Instant::now().checked_add(time),
            spent: 0,
            next_look: 0,
            allowed: u64::MAX,
        }
    }

    /// A budget for at most so much `work`, with the same deadline.
    pub fn of_work(&self, work: u64) -> Self {
        Self {
            spent: 0,
            next_look: 0,
            allowed: work.min(self.allowed.saturating_sub(self.spent)),
            ..*self
        }
    }

    /// The same, but with only this `share` of the time left.
    pub fn of_time(&self, share: f64) -> Self {
        Self {
            deadline: self
                .deadline
                .map(|_| Instant::now() + self.time_left().mul_f64(share)),
            ..self.of_work(u64::MAX)
        }
    }

    pub fn time_left(&self) -> Duration {
        self.deadline.map_or(Duration::MAX, |deadline| {
            deadline.saturating_duration_since(Instant::now())
        })
    }

    /// Counts some `work`, and returns whether more may be done.
    #[inline]
    pub fn spend(&mut self, work: usize) -> bool {
        self.spent += work as u64;
        self.spent < self.next_look || self.look()
    }

    pub fn is_spent(&mut self) -> bool {
        !self.look()
    }

    #[cold]
    fn look(&mut self) -> bool {
        if self.time_left().is_zero() {
            self.allowed = 0;
        }
        self.next_look = self.allowed.min(self.spent + BETWEEN_LOOKS);
        self.spent < self.allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_no_more_than_it_says_nor_than_what_is_left() {
        let units = |mut budget: Budget| {
            std::iter::repeat_with(|| budget.spend(1))
                .take_while(|&more| more)
                .count()
        };
        let mut whole = Budget::new(Duration::from_secs(4000)).of_work(100_000);
        assert!(whole.spend(40_000));
        assert_eq!(
            [10, 1 << 40].map(|work| units(whole.of_work(work))),
            [9, 59_999]
        );
        assert!((900..=1000).contains(&whole.of_time(0.25).time_left().as_secs()));
        assert_eq!(units(Budget::new(Duration::ZERO)), 0);
    }
}
