//! The branches that are still open. The one with the lowest bound is taken up, and followed down.

use super::rows::Cut;
use crate::solve::quorum::shared::ranges::Range;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Once the waiting branches hold so many ranges, the latest is taken up first, which adds few.
const MOST_RANGES: usize = 1 << 24;
/// The memory that a branch takes beside its ranges, counted as so many ranges more.
const OVERHEAD: usize = 64;
/// Enough branches to keep a fork busy for a turn.
const MOST_FORKED: usize = 1024;

#[derive(Clone)]
pub struct Branch {
    pub ranges: Vec<Range>,
    pub cuts: Vec<Cut>,
    /// None of its plans costs less.
    pub bound: u128,
    /// The cost of its latest relaxation.
    pub level: f64,
    /// How it was split off, until its relaxation shows what that gained.
    pub origin: Option<Origin>,
    pub is_first: bool,
    /// How many times it has been relaxed.
    pub rounds: usize,
}

#[derive(Clone, Copy)]
pub struct Origin {
    pub variable: usize,
    pub is_upward: bool,
    /// How far the variable's count was moved.
    pub distance: f64,
}

impl Branch {
    pub fn new(ranges: Vec<Range>) -> Self {
        Self {
            ranges,
            cuts: Vec::new(),
            bound: 0,
            level: 0.0,
            origin: None,
            is_first: true,
            rounds: 0,
        }
    }
}

pub struct Frontier {
    followed: Option<Branch>,
    /// By bound, and of equals the latest first.
    waiting: BTreeMap<(u128, Reverse<u64>), Branch>,
    postponed: u64,
    pub most_waiting: usize,
    /// Those that came while too many were waiting, each with the lowest bound up to it.
    overflow: Vec<(u128, Branch)>,
}

impl Frontier {
    pub fn new(first: Branch) -> Self {
        Self {
            most_waiting: MOST_RANGES / (first.ranges.len() + OVERHEAD),
            followed: Some(first),
            waiting: BTreeMap::new(),
            postponed: 0,
            overflow: Vec::new(),
        }
    }

    /// The lowest bound of a branch.
    pub fn bound(&self) -> u128 {
        let bounds = [
            self.followed.as_ref().map(|branch| branch.bound),
            self.waiting.keys().next().map(|&(bound, _)| bound),
            self.overflow.last().map(|&(bound, _)| bound),
        ];
        bounds.into_iter().flatten().min().unwrap_or(u128::MAX)
    }

    /// The branch to work on. None is followed beyond the `goal`.
    pub fn next(&mut self, goal: u128) -> Option<Branch> {
        if let Some(branch) = self.followed.take_if(|branch| branch.bound >= goal) {
            self.postpone(branch);
        }
        let latest = self
            .followed
            .take()
            .or_else(|| Some(self.overflow.pop()?.1));
        latest.or_else(|| Some(self.waiting.pop_first()?.1))
    }

    /// Takes every other one of the best branches that wait, unless there are too few.
    pub fn fork(&mut self) -> Option<Self> {
        let others = self.waiting.keys().take(2 * MOST_FORKED).skip(1).step_by(2);
        let keys = Vec::from_iter(others.copied());
        let waiting = keys.iter().filter_map(|key| self.waiting.remove_entry(key));
        let waiting = BTreeMap::from_iter(waiting);
        (!waiting.is_empty()).then(|| Self {
            followed: None,
            waiting,
            postponed: self.postponed,
            most_waiting: self.most_waiting / 4,
            overflow: Vec::new(),
        })
    }

    /// Takes back all the branches of a `fork`.
    pub fn join(&mut self, fork: Self) {
        let overflow = fork.overflow.into_iter().map(|(_, branch)| branch);
        let waiting = fork.waiting.into_values().rev();
        for branch in waiting.chain(overflow).chain(fork.followed) {
            self.postpone(branch);
        }
    }

    pub fn follow(&mut self, branch: Branch) {
        self.followed = Some(branch);
    }

    pub fn postpone(&mut self, branch: Branch) {
        if self.waiting.len() < self.most_waiting {
            self.postponed += 1;
            let key = (branch.bound, Reverse(self.postponed));
            self.waiting.insert(key, branch);
        } else {
            let lowest = self.overflow.last().map_or(u128::MAX, |&(bound, _)| bound);
            self.overflow.push((lowest.min(branch.bound), branch));
        }
    }
}
