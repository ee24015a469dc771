//! Contracts the pages that were not peeled into runs: chains in which only the first page has any
//! spare or any link from outside the chain.
//!
//! Many walkers take turns, each a step at a time, so that their loads overlap. A walker starts at
//! any page that no run holds, and stops before a page that is taken or must start a run of its
//! own. Where runs are cut depends on the threads' timing, but nothing that is computed from them
//! does.

use super::cell::{Cell, Cells, State};
use crate::machine::prefetch::AHEAD;
use crate::machine::threads;
use std::ops::Range;

/// Enough to keep memory busy.
const WALKERS: usize = 32;

#[derive(Debug, Clone, Copy)]
pub struct Run {
    first: u32,
    pub length: u32,
    /// The spare of the first page.
    pub spare: u32,
    /// The run that the last page links to; while the walk lasts, the page.
    pub next: u32,
    /// The least page and its offset in the run: a landmark that does not depend on where runs were
    /// cut.
    least: u64,
}

impl Run {
    /// Starts a run at the page `first`, unless it is peeled or another run has it.
    #[inline]
    fn start(cells: &Cells, first: u32) -> Option<Self> {
        let cell = cells.get(first);
        let is_free = cell.state() < State::PEELED;
        if !is_free || !cells.replace(first, cell, Cell::new(State::IN_RUN, first, 0)) {
            return None;
        }
        cells.prefetch(cell.target());
        Some(Self {
            first,
            length: 1,
            spare: cell.spare(),
            next: cell.target(),
            least: landmark(first, 0),
        })
    }

    /// Takes in the next page, unless that is taken or must start a run. Returns whether it did.
    #[inline]
    fn grow(&mut self, cells: &Cells) -> bool {
        let page = self.next;
        let cell = cells.get(page);
        // One comparison shows that the page has one link into it and no spare.
        let is_plain = cell == Cell::new(State(1), cell.target(), 0);
        let claimed = Cell::new(State::IN_RUN, self.first, self.length);
        if !is_plain || !cells.replace(page, cell, claimed) {
            return false;
        }
        cells.prefetch(cell.target());
        self.least = self.least.min(landmark(page, self.length));
        self.next = cell.target();
        self.length += 1;
        true
    }

    /// The run's least page, and its offset.
    pub fn least(&self) -> (u32, u32) {
        ((self.least >> 32) as u32, self.least as u32)
    }
}

/// A page and its offset in one word, so that keeping the least takes no branch.
#[inline]
fn landmark(page: u32, offset: u32) -> u64 {
    u64::from(page) << 32 | u64::from(offset)
}

/// Puts every page that is not peeled in a run.
pub fn contract(cells: &Cells) -> Vec<Run> {
    let mut walked = threads::map(cells.shares(), |share| walk(cells, share)).into_iter();
    let mut runs = walked.next().unwrap_or_default();
    for more in walked {
        runs.extend(more);
    }
    // Only now do the runs have indices, by which they can refer to each other.
    for (index, run) in runs.iter().enumerate() {
        if let Some(later) = runs.get(index + AHEAD) {
            cells.prefetch(later.first);
        }
        cells.set(run.first, Cell::new(State::IN_RUN, index as u32, 0));
    }
    for index in 0..runs.len() {
        if let Some(later) = runs.get(index + AHEAD) {
            cells.prefetch(later.next);
        }
        let (next, _) = place(cells, runs[index].next);
        runs[index].next = next;
    }
    runs
}

/// The run that holds `page`, and the page's offset in it.
///
/// The spare field holds the offset. The target field of a run's first page holds the run's index,
/// and that of any other page holds the first page, since runs get their indices only when the walk
/// is over.
pub fn place(cells: &Cells, page: u32) -> (u32, u32) {
    let cell = cells.get(page);
    let first = if cell.spare() == 0 {
        cell
    } else {
        cells.get(cell.target())
    };
    (first.target(), cell.spare())
}

/// Walks until every page of the `share` is in a run.
fn walk(cells: &Cells, share: Range<usize>) -> Vec<Run> {
    let pages = share.start as u32..share.end as u32;
    let mut starts = pages.filter_map(|first| Run::start(cells, first));
    let mut walkers: Vec<Run> = starts.by_ref().take(WALKERS).collect();
    let mut runs = Vec::new();
    while !walkers.is_empty() {
        // A walker whose run has ended starts another, and retires if there is none to start.
        walkers.retain_mut(|run| {
            if run.grow(cells) {
                return true;
            }
            runs.push(*run);
            let Some(fresh) = starts.next() else {
                return false;
            };
            *run = fresh;
            true
        });
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::{Cells, Run, contract, landmark};
    use crate::solve::reach::single::cycle::Cycle;
    use fastrand::Rng;

    #[derive(Clone, Copy)]
    struct Page {
        number: u32,
        is_served: bool,
    }

    /// The run of these `pages`, of which the served ones come first.
    fn run_of(pages: &[Page]) -> Run {
        let landmarks = (0..)
            .zip(pages)
            .map(|(offset, page)| landmark(page.number, offset));
        Run {
            first: pages[0].number,
            length: pages.len() as u32,
            spare: pages.iter().filter(|page| page.is_served).count() as u32,
            next: 0,
            least: landmarks.min().unwrap(),
        }
    }

    /// The pages that get links on a `ring` that is cut into runs at random.
    fn linked(mut ring: Vec<Page>, clicks: u32, rng: &mut Rng) -> Vec<u32> {
        let turn = rng.usize(..ring.len());
        ring.rotate_left(turn);
        let runs = ring
            .chunk_by(|before, after| (before.is_served || !after.is_served) && rng.bool())
            .map(run_of)
            .map(|run| (run, run.spare));
        let mut cycle = Cycle::default();
        cycle.measure(runs);
        let Some((start, links)) = cycle.best_start(clicks) else {
            return Vec::new();
        };
        cycle
            .links_from(start, clicks)
            .take(links)
            .map(|at| ring[at as usize % ring.len()].number)
            .collect()
    }

    #[test]
    fn each_run_knows_its_least_page() {
        let mut targets: Vec<u32> = (0..500).collect();
        Rng::with_seed(2).shuffle(&mut targets);
        let runs = contract(&Cells::new(&targets));
        assert_eq!(runs.iter().map(|run| run.length).sum::<u32>(), 500);
        for run in runs {
            let pages =
                std::iter::successors(Some(run.first), |&page| Some(targets[page as usize]));
            assert_eq!(pages.zip(0..run.length).min(), Some(run.least()));
        }
    }

    #[test]
    fn where_a_cycle_is_cut_does_not_change_its_plan() {
        let mut rng = Rng::with_seed(1);
        for round in 0..5000 {
            let mut ring: Vec<_> = (0..1 + round % 17)
                .map(|number| Page {
                    number,
                    is_served: rng.u32(..4) < round % 3,
                })
                .collect();
            rng.shuffle(&mut ring);
            let clicks = 1 + round % 5;
            assert_eq!(
                linked(ring.clone(), clicks, &mut rng),
                linked(ring, clicks, &mut rng)
            );
        }
    }
}
