//! Covers the gaps of one cycle with the fewest arcs of K pages, in time linear in its length.
//!
//! From a given first arc, placing each next one on the first page still unserved is best. Some optimal cover has an
//! arc that starts between any unserved page and the place of the arc that would follow one there, so at most K + 1
//! starts need trying, each for about length / K steps. The tries never overtake each other, so when they take turns
//! one cursor over the gaps serves them all, and the first to complete its lap wins.

use super::runs::Run;

use std::ops::Range;

/// Positions count pages from the start of the cycle's first run, and go on counting over later laps.
#[derive(Default)]
pub struct Cycle {
    length: u64,
    /// The unserved stretches of one lap, ascending and apart, from the first that starts at or after the least page.
    gaps: Vec<Range<u64>>,
}

impl Cycle {
    /// Finds the gaps of the cycle made of these runs, each with the spare that reaches its first page.
    pub fn measure(&mut self, runs: impl Iterator<Item = (Run, u32)>) {
        let (gaps, mut length, mut least) = (&mut self.gaps, 0, (u32::MAX, 0));
        gaps.clear();
        for (run, spare) in runs {
            let gap = length + u64::from(spare)..length + u64::from(run.length);
            let (page, offset) = run.least();
            least = least.min((page, length + u64::from(offset)));
            length = gap.end;
            match gaps.last_mut() {
                _ if gap.is_empty() => {}
                Some(last) if last.end == gap.start => last.end = gap.end,
                _ => gaps.push(gap),
            }
        }
        self.length = length;
        // Starting from the least page makes the plan the same wherever the runs were cut.
        let (_, origin) = least;
        match &mut gaps[..] {
            [whole] if *whole == (0..length) => *whole = origin..origin + length,
            [first, .., last] if first.start == 0 && last.end == length => {
                last.end += first.end;
                gaps.remove(0);
            }
            _ => {}
        }
        let before = gaps.partition_point(|gap| gap.start < origin);
        gaps[..before]
            .iter_mut()
            .for_each(|gap| *gap = gap.start + length..gap.end + length);
        gaps.rotate_left(before);
    }

    /// Where the first of the fewest links goes, and their number; `None` if there is no gap.
    pub fn best_start(&self, clicks: u32) -> Option<(u64, usize)> {
        let (first, clicks) = (self.gaps.first()?, u64::from(clicks));
        if self.gaps.len() == 1 || clicks >= self.length {
            return Some((
                first.start,
                (first.end - first.start).div_ceil(clicks) as usize,
            ));
        }
        let mut unserved_from = self.cursor();
        let (mut tries, mut start) = (Vec::new(), first.start);
        while start < first.start + self.length {
            tries.push((start, start));
            if start >= first.start + clicks {
                break;
            }
            start = unserved_from(start + 1);
        }
        let mut unserved_from = self.cursor();
        for links in 1.. {
            for (start, position) in &mut tries {
                *position = unserved_from(*position + clicks);
                if *position >= *start + self.length {
                    return Some((*start, links));
                }
            }
        }
        unreachable!("every try completes its lap")
    }

    /// The positions of the links when the first is at `start`, without end.
    pub fn links_from(&self, start: u64, clicks: u32) -> impl Iterator<Item = u64> {
        let (mut unserved_from, arc) = (self.cursor(), self.length.min(clicks.into()));
        std::iter::successors(Some(start), move |position| {
            Some(unserved_from(position + arc))
        })
    }

    /// Finds the first unserved position at or after each of a series of positions that never falls.
    fn cursor(&self) -> impl FnMut(u64) -> u64 {
        let (mut at, mut lap) = (0, 0);
        move |position| {
            while lap + self.gaps[at].end <= position {
                at += 1;
                if at == self.gaps.len() {
                    (at, lap) = (0, lap + self.length);
                }
            }
            position.max(lap + self.gaps[at].start)
        }
    }
}
