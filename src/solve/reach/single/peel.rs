//! Settles the trees from their leaves, for as long as there are enough leaves to keep memory busy.
//!
//! A peeled page hands its spare to its target, and whichever thread makes the last delivery to a
//! page peels it. A page keeps the greatest spare delivered, so the order of deliveries changes
//! nothing.

use super::cell::{Cell, Cells, State};
use crate::machine::prefetch::AHEAD;
use crate::machine::threads;
use std::ops::Range;

/// How many pages are searched for leaves between rounds of deliveries.
const STRETCH: usize = 4096;
/// With fewer deliveries than this in a round, the runs do better.
const TOO_FEW: usize = 4;

/// Peels what it can, and returns the number of peeled pages that need a link.
pub fn peel(cells: &Cells, clicks: u32) -> usize {
    threads::map(cells.shares(), |share| peel_from(cells, clicks, share))
        .into_iter()
        .sum()
}

fn peel_from(cells: &Cells, clicks: u32, share: Range<usize>) -> usize {
    let mut links = 0;
    // The cells of peeled pages that have yet to deliver.
    let mut queue = Vec::new();
    let mut stretches = cells.incoming()[share.clone()]
        .chunks(STRETCH)
        .zip((share.start as u32..).step_by(STRETCH));
    loop {
        while queue.len() < STRETCH
            && let Some((incoming, first)) = stretches.next()
        {
            if incoming.contains(&0) {
                let start = queue.len();
                queue.extend(cells.stretch(first, incoming.len()));
                // Another thread may be peeling pages here, so the cells do not show the leaves.
                keep(&mut queue, start, |at, _| incoming[at] == 0);
            }
        }
        links += queue.iter().filter(|cell| !cell.has_spare()).count();
        if queue.len() < TOO_FEW {
            // Their targets stay unpeeled, for the runs to take.
            for cell in queue {
                deliver(cells, cell.handed_on(clicks), State(0));
            }
            return links;
        }
        deliver_round(cells, clicks, &mut queue);
        keep(&mut queue, 0, |_, cell| cell.is_peeled());
    }
}

/// From the `start` of the `queue` on, keeps the cells that are `wanted`, given their place after
/// the start. To spare a branch, every cell is written, and one that is not wanted is overwritten.
#[inline(always)]
fn keep(queue: &mut Vec<Cell>, start: usize, wanted: impl Fn(usize, Cell) -> bool) {
    let cells = &mut queue[start..];
    let mut kept = 0;
    for at in 0..cells.len() {
        let cell = cells[at];
        cells[kept] = cell;
        kept += usize::from(wanted(at, cell));
    }
    queue.truncate(start + kept);
}

/// Makes the deliveries of the pages in the `queue`, and puts its target's new cell in the place of
/// each.
#[inline(never)]
fn deliver_round(cells: &Cells, clicks: u32, queue: &mut [Cell]) {
    for cell in queue.iter().take(AHEAD) {
        cells.prefetch(cell.target());
    }
    for at in 0..queue.len() {
        if let Some(later) = queue.get(at + AHEAD) {
            cells.prefetch(later.target());
        }
        queue[at] = deliver(cells, queue[at].handed_on(clicks), State::PEELED);
    }
}

/// Delivers what a page has `handed` on, and returns the target's new cell.
#[inline]
fn deliver(cells: &Cells, handed: Cell, when_last: State) -> Cell {
    loop {
        let old = cells.get(handed.target());
        let new = old.after(handed, when_last);
        if cells.replace(handed.target(), old, new) {
            return new;
        }
    }
}
