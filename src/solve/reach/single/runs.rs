//! Contracts the pages that were not peeled into runs: chains in which only the first page has any spare or any
//! link from outside the chain.
//!
//! Many walkers take turns, each a step at a time, so that their loads overlap. A walker starts at any page that no
//! run holds, and stops before a page that is taken or must start a run of its own. Where runs are cut depends on
//! the threads' timing, but nothing that is computed from them does.

use super::cell::{Cell, Cells, State};
use crate::machine::prefetch::AHEAD;
use crate::machine::threads;
use std::ops::Range;

const WALKERS: usize = 32;

#[derive(Debug, Clone, Copy)]
pub struct Run {
    first: u32,
    pub length: u32,
    /// The spare of the first page.
    pub spare: u32,
    /// The run that the last page links to; while the walk lasts, the page.
    pub next: u32,
    /// The least page and its offset in the run: a landmark that does not depend on where runs were cut.
    least: u64,
}

impl Run {
    /// The run's least page, and its offset.
    pub fn least(&self) -> (u32, u32) {
        ((self.least >> 32) as u32, self.least as u32)
    }
}

pub fn contract(cells: &Cells) -> Vec<Run> {
    let walked = threads::map(cells.shares(), |share| walk(cells, share)).into_iter();
    let mut runs = walked
        .reduce(|mut all, more| (all.extend(more), all).1)
        .unwrap_or_default();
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
        runs[index].next = place(cells, runs[index].next).0;
    }
    runs
}

/// The run that holds `page`, and the page's offset in it.
///
/// The spare field holds the offset. The target field of a run's first page holds the run's index, and that of any
/// other page holds the first page, since runs get their indices only when the walk is over.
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
    let mut starts = (share.start as u32..share.end as u32).filter_map(|first| {
        let cell = cells.get(first);
        let is_ours = cell.state() < State::PEELED
            && cells.replace(first, cell, Cell::new(State::IN_RUN, first, 0));
        is_ours.then(|| {
            cells.prefetch(cell.target());
            Run {
                first,
                length: 1,
                spare: cell.spare(),
                next: cell.target(),
                least: u64::from(first) << 32,
            }
        })
    });
    let (mut walkers, mut runs): (Vec<Run>, _) =
        (starts.by_ref().take(WALKERS).collect(), Vec::new());
    while !walkers.is_empty() {
        walkers.retain_mut(|run| {
            let (page, cell) = (run.next, cells.get(run.next));
            let is_plain = cell == Cell::new(State(1), cell.target(), 0);
            if is_plain
                && cells.replace(page, cell, Cell::new(State::IN_RUN, run.first, run.length))
            {
                cells.prefetch(cell.target());
                run.least = run.least.min(u64::from(page) << 32 | u64::from(run.length));
                (run.next, run.length) = (cell.target(), run.length + 1);
                return true;
            }
            runs.push(*run);
            starts.next().map(|fresh| *run = fresh).is_some()
        });
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::super::cycle::Cycle;
    use super::{Cells, Run, contract};
    use fastrand::Rng;

    /// The pages that get links on a `ring` of pages that are served or not, cut into runs at random.
    fn linked(mut ring: Vec<(u32, bool)>, clicks: u32, rng: &mut Rng) -> Vec<u32> {
        let turn = rng.usize(..ring.len());
        ring.rotate_left(turn);
        let runs = ring
            .chunk_by(|before, after| (before.1 || !after.1) && rng.bool())
            .map(|pages| {
                let least = pages
                    .iter()
                    .zip(0..)
                    .map(|(page, offset)| u64::from(page.0) << 32 | offset)
                    .min()
                    .unwrap();
                let spare = pages.iter().filter(|page| page.1).count() as u32;
                (
                    Run {
                        first: pages[0].0,
                        length: pages.len() as u32,
                        spare,
                        next: 0,
                        least,
                    },
                    spare,
                )
            });
        let mut cycle = Cycle::default();
        cycle.measure(runs);
        let Some((start, links)) = cycle.best_start(clicks) else {
            return Vec::new();
        };
        cycle
            .links_from(start, clicks)
            .take(links)
            .map(|at| ring[at as usize % ring.len()].0)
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
                .map(|page| (page, rng.u32(..4) < round % 3))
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
