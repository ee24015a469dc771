//! Limits on a search: a deadline, and amounts of work.
//!
//! Whatever steers a search is counted in work, so its result does not depend on the speed of the
//! machine. The clock only ever cuts the whole search short. A unit of work is about one visit to
//! an entry of a list.

use crate::machine::{control, threads};
use std::time::{Duration, Instant};

/// How much work passes between looks at the clock.
const WORK_BETWEEN_LOOKS: u64 = 1 << 15;
/// How many steps pass between looks at the clock, in a loop whose work is not counted.
const STEPS_BETWEEN_LOOKS: usize = 64;
/// What a second of the time limit is taken to be worth when it is shared out, on any machine.
const WORK_PER_SECOND: f64 = 2.5e8;

/// When a search must end. Cancelling the call brings that forward to now.
#[derive(Debug, Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// Once true, it stays true.
    pub fn has_passed(self) -> bool {
        control::is_cancelled() || self.0.is_some_and(|end| Instant::now() >= end)
    }

    #[cfg(feature = "engines")]
    pub fn time_left(self) -> Option<Duration> {
        let left = |end: Instant| end.saturating_duration_since(Instant::now());
        self.0.map(left)
    }

    /// Whether a loop should give up at this `step`. Most steps do not look at the clock.
    #[inline]
    pub fn interrupts(self, step: usize) -> bool {
        (step + 1).is_multiple_of(STEPS_BETWEEN_LOOKS) && self.has_passed()
    }
}

#[derive(Debug, Clone)]
pub struct Budget {
    deadline: Deadline,
    /// The work that the search can expect to do. It sets the size of shares, and limits nothing.
    expected: u64,
    allowed: u64,
    spent: u64,
    /// When the work spent reaches this, the clock is due a look or the work is used up.
    next_look: u64,
}

impl Budget {
    /// A budget for any amount of work within so much `time`.
    pub fn new(time: Duration) -> Self {
        Self {
            deadline: Deadline(Instant::now().checked_add(time)),
            expected: (time.as_secs_f64() * WORK_PER_SECOND) as u64,
            allowed: u64::MAX,
            spent: 0,
            next_look: 0,
        }
    }

    pub fn deadline(&self) -> Deadline {
        self.deadline
    }

    /// This `fraction` of the work that the whole search can expect to do.
    pub fn share(&self, fraction: f64) -> u64 {
        (self.expected as f64 * fraction) as u64
    }

    /// A budget for at most so much `work`, with the same deadline. Its spending is its own.
    pub fn of_work(&self, work: u64) -> Self {
        Self {
            allowed: work.min(self.allowed.saturating_sub(self.spent)),
            spent: 0,
            next_look: 0,
            ..*self
        }
    }

    /// As `of_work`, for one of several whole searches: `share` then gives fractions of that
    /// `work`.
    pub fn of_search(&self, work: u64) -> Self {
        Self {
            expected: work,
            ..self.of_work(work)
        }
    }

    /// Runs a `phase` on at most so much `work`, and counts what it spends.
    pub fn lend<T>(&mut self, work: u64, phase: impl FnOnce(&mut Self) -> T) -> T {
        let mut loan = self.of_work(work);
        let result = phase(&mut loan);
        self.spent += loan.spent;
        result
    }

    /// Does the `jobs` on up to so many `threads`, and counts what they spend. Each may use all the
    /// work that is left, so none depends on how far the others are.
    pub fn share_out<J: Send, R: Send>(
        &mut self,
        jobs: Vec<J>,
        threads: usize,
        work: impl Fn(J, &mut Self) -> R + Sync,
    ) -> Vec<R> {
        let done = threads::queue(jobs, threads, |job| {
            let mut own = self.of_work(u64::MAX);
            (work(job, &mut own), own.spent)
        });
        self.spent += done.iter().map(|(_, spent)| spent).sum::<u64>();
        done.into_iter().map(|(result, _)| result).collect()
    }

    /// Counts some `work`, and returns whether more may be done.
    #[inline]
    pub fn spend(&mut self, work: usize) -> bool {
        self.spent += work as u64;
        self.spent < self.next_look || self.look()
    }

    #[cfg(feature = "engines")]
    pub fn work_done(&self) -> u64 {
        self.spent
    }

    #[cfg(feature = "engines")]
    pub fn work_left(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }

    pub fn is_spent(&mut self) -> bool {
        !self.look()
    }

    #[cold]
    fn look(&mut self) -> bool {
        if self.deadline.has_passed() {
            self.allowed = 0;
        }
        self.next_look = self.allowed.min(self.spent + WORK_BETWEEN_LOOKS);
        self.spent < self.allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::control::Monitor;
    use crate::solve::tests::watched_by;

    /// How many single units can be spent with more still allowed.
    fn units(budget: &mut Budget) -> u64 {
        let mut count = 0;
        while budget.spend(1) {
            count += 1;
        }
        count
    }

    #[test]
    fn a_part_is_no_more_than_it_says_nor_than_what_is_left() {
        let mut whole = Budget::new(Duration::MAX).of_work(100_000);
        assert!(whole.spend(40_000));
        assert_eq!(units(&mut whole.of_work(10)), 9);
        assert_eq!(units(&mut whole.of_work(1 << 40)), 59_999);
        assert_eq!(whole.lend(10_000, units), 9_999);
        assert_eq!(units(&mut whole), 49_999);
        assert_eq!(units(&mut Budget::new(Duration::ZERO)), 0);
    }

    #[test]
    fn a_share_follows_from_the_time_limit_alone() {
        let whole = Budget::new(Duration::from_secs(4));
        assert_eq!(whole.share(0.25), WORK_PER_SECOND as u64);
        assert_eq!(whole.of_search(1000).share(0.25), 250);
    }

    #[test]
    fn cancelling_ends_a_budget_at_its_next_look() {
        let monitor = Monitor::new();
        let control = watched_by(&monitor);
        control.apply(|| {
            let mut budget = Budget::new(Duration::MAX);
            assert!(!budget.is_spent());
            monitor.cancel();
            assert!(units(&mut budget) < WORK_BETWEEN_LOOKS);
        });
    }
}
