//! Covers the gaps of one cycle with the fewest arcs of K pages, in time linear in its length.
//!
//! From a given first arc, placing each next one on the first page still unserved is best. Some
//! optimal cover has an arc that starts between any unserved page and the place of the arc that
//! would follow one there, so at most K + 1 starts need trying, each for about length / K steps.
//! The attempts never overtake each other, so when they take turns one cursor over the gaps serves
//! them all, and the first to complete its lap wins.

use super::runs::Run;
use std::ops::Range;

/// Positions count pages from the start of the cycle's first run, and go on counting over later
/// laps.
#[derive(Default)]
pub struct Cycle {
    length: u64,
    /// The unserved stretches of one lap, ascending and apart, from the first that starts at or
    /// after the least page.
    gaps: Vec<Range<u64>>,
}

/// A cover in the making: where its first link is, and its latest.
struct Attempt {
    start: u64,
    position: u64,
}

impl Cycle {
    /// Finds the gaps of the cycle made of these runs, each with the spare that reaches its first
    /// page.
    pub fn measure(&mut self, runs: impl Iterator<Item = (Run, u32)>) {
        self.gaps.clear();
        self.length = 0;
        let mut least_page = u32::MAX;
        let mut origin = 0;
        for (run, spare) in runs {
            let start = self.length;
            self.length += u64::from(run.length);
            self.add_gap(start + u64::from(spare)..self.length);
            let (page, offset) = run.least();
            if page < least_page {
                least_page = page;
                origin = start + u64::from(offset);
            }
        }
        // Starting from the least page makes the plan the same wherever the runs were cut.
        self.start_lap_at(origin);
    }

    fn add_gap(&mut self, gap: Range<u64>) {
        if gap.is_empty() {
            return;
        }
        match self.gaps.last_mut() {
            Some(last) if last.end == gap.start => last.end = gap.end,
            _ => self.gaps.push(gap),
        }
    }

    /// Joins a gap that the end of the lap cuts in two, and moves the gaps before the `origin` to
    /// the next lap.
    fn start_lap_at(&mut self, origin: u64) {
        let length = self.length;
        match &mut self.gaps[..] {
            [whole] if *whole == (0..length) => *whole = origin..origin + length,
            [first, .., last] if first.start == 0 && last.end == length => {
                last.end += first.end;
                self.gaps.remove(0);
            }
            _ => {}
        }
        let before = self.gaps.partition_point(|gap| gap.start < origin);
        for gap in &mut self.gaps[..before] {
            gap.start += length;
            gap.end += length;
        }
        self.gaps.rotate_left(before);
    }

    /// Where the first of the fewest links goes, and their number; `None` if there is no gap.
    pub fn best_start(&self, clicks: u32) -> Option<(u64, usize)> {
        let first = self.gaps.first()?;
        let clicks = u64::from(clicks);
        if self.gaps.len() == 1 || clicks >= self.length {
            let links = (first.end - first.start).div_ceil(clicks);
            return Some((first.start, links as usize));
        }
        let mut attempts = self.attempts(first.start, clicks);
        let mut unserved_from = self.cursor();
        for links in 1.. {
            for Attempt { start, position } in &mut attempts {
                *position = unserved_from(*position + clicks);
                if *position >= *start + self.length {
                    return Some((*start, links));
                }
            }
        }
        unreachable!("every attempt completes its lap")
    }

    /// An attempt from each unserved position, from the `first` to where its second link would go.
    fn attempts(&self, first: u64, clicks: u64) -> Vec<Attempt> {
        let mut unserved_from = self.cursor();
        let mut attempts = Vec::new();
        let mut start = first;
        while start < first + self.length {
            attempts.push(Attempt {
                start,
                position: start,
            });
            if start >= first + clicks {
                break;
            }
            start = unserved_from(start + 1);
        }
        attempts
    }

    /// The positions of the links when the first is at `start`, without end.
    pub fn links_from(&self, start: u64, clicks: u32) -> impl Iterator<Item = u64> {
        let mut unserved_from = self.cursor();
        let arc = self.length.min(clicks.into());
        std::iter::successors(Some(start), move |position| {
            Some(unserved_from(position + arc))
        })
    }

    /// Finds the first unserved position at or after each of a series of positions that never
    /// falls.
    fn cursor(&self) -> impl FnMut(u64) -> u64 {
        let mut at = 0;
        let mut lap = 0;
        move |position| {
            while lap + self.gaps[at].end <= position {
                at += 1;
                if at == self.gaps.len() {
                    at = 0;
                    lap += self.length;
                }
            }
            position.max(lap + self.gaps[at].start)
        }
    }
}
