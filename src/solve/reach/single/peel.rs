//! Settles the trees from their leaves, for as long as there are enough leaves to keep memory busy.
//!
//! A peeled page hands its spare to its target, and whichever thread makes the last delivery to a page peels it. A
//! page keeps the greatest spare delivered, so the order of deliveries changes nothing.

use super::cell::{Cell, Cells, State};
use crate::machine::prefetch::AHEAD;
use crate::machine::threads;
use std::ops::Range;

/// How many pages are searched for leaves between rounds of deliveries.
const STRETCH: usize = 4096;
/// With fewer deliveries than this in a round, the runs do better.
const TOO_FEW: usize = 4;

#[derive(Clone, Copy)]
struct Delivery {
    target: u32,
    spare: u32,
}

/// Peels what it can, and returns the number of peeled pages that need a link.
pub fn peel(cells: &Cells, clicks: u32) -> usize {
    threads::map(cells.shares(), |share| peel_from(cells, clicks, share))
        .into_iter()
        .sum()
}

fn peel_from(cells: &Cells, clicks: u32, share: Range<usize>) -> usize {
    let onward = |cell: Cell| Delivery {
        target: cell.target(),
        spare: std::hint::select_unpredictable(cell.spare() == 0, clicks, cell.spare()) - 1,
    };
    let (mut links, mut queue, mut leaves) = (0, Vec::new(), vec![0; STRETCH.min(share.len())]);
    let mut stretches = cells.incoming()[share.clone()]
        .chunks(STRETCH)
        .zip((share.start as u32..).step_by(STRETCH));
    loop {
        while queue.len() < STRETCH {
            let Some((incoming, first)) = stretches.next() else {
                break;
            };
            if !incoming.contains(&0) {
                continue;
            }
            let mut found = 0;
            for (&incoming, page) in incoming.iter().zip(first..) {
                leaves[found] = page;
                found += usize::from(incoming == 0);
            }
            let leaves = leaves[..found].iter().map(|&leaf| cells.get(leaf));
            queue.extend(leaves.clone().map(onward));
            links += leaves.filter(|leaf| leaf.spare() == 0).count();
        }
        if queue.len() < TOO_FEW {
            for delivery in queue {
                deliver(cells, delivery, State(0));
            }
            return links;
        }
        queue
            .iter()
            .take(AHEAD)
            .for_each(|delivery| cells.prefetch(delivery.target));
        let mut kept = 0;
        for at in 0..queue.len() {
            if let Some(later) = queue.get(at + AHEAD) {
                cells.prefetch(later.target);
            }
            let cell = deliver(cells, queue[at], State::PEELED);
            let peeled = cell.state() == State::PEELED;
            links += usize::from(peeled & (cell.spare() == 0));
            queue[kept] = onward(cell);
            kept += usize::from(peeled);
        }
        queue.truncate(kept);
    }
}

/// Makes a delivery and returns the target's new cell, whose state is `when_last` if no more are due.
#[inline]
fn deliver(cells: &Cells, delivery: Delivery, when_last: State) -> Cell {
    loop {
        let old = cells.get(delivery.target);
        let due = State(old.state().0 - u8::from(old.state() != State::CROWDED));
        let state = std::hint::select_unpredictable(due == State(0), when_last, due);
        let new = Cell::new(state, old.target(), old.spare().max(delivery.spare));
        if cells.replace(delivery.target, old, new) {
            return new;
        }
    }
}
