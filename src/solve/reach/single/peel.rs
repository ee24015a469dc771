//! Settles the trees from their leaves, for as long as there are enough leaves to keep memory busy.
//!
//! A peeled page hands its spare to its target, and whichever thread makes the last delivery to a
//! page peels it. A page keeps the greatest spare delivered, so the order of deliveries changes
//! nothing.

use super::cell::{Cell, Cells, State};
use crate::machine::prefetch::AHEAD;
use crate::machine::threads;
use std::hint::select_unpredictable;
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

impl Delivery {
    /// What a peeled page hands on. One with no spare gets a link, and so a spare of `clicks`.
    #[inline]
    fn from_page(cell: Cell, clicks: u32) -> Self {
        Self {
            target: cell.target(),
            spare: select_unpredictable(cell.spare() == 0, clicks, cell.spare()) - 1,
        }
    }
}

/// Peels what it can, and returns the number of peeled pages that need a link.
pub fn peel(cells: &Cells, clicks: u32) -> usize {
    threads::map(cells.shares(), |share| peel_from(cells, clicks, share))
        .into_iter()
        .sum()
}

fn peel_from(cells: &Cells, clicks: u32, share: Range<usize>) -> usize {
    let mut links = 0;
    let mut queue = Vec::new();
    let mut buffer = vec![0; STRETCH.min(share.len())];
    let mut stretches = cells.incoming()[share.clone()]
        .chunks(STRETCH)
        .zip((share.start as u32..).step_by(STRETCH));
    loop {
        while queue.len() < STRETCH
            && let Some((incoming, first)) = stretches.next()
        {
            let leaves = find_leaves(incoming, first, &mut buffer);
            let leaves = leaves.iter().map(|&leaf| cells.get(leaf));
            queue.extend(leaves.clone().map(|leaf| Delivery::from_page(leaf, clicks)));
            links += leaves.filter(|leaf| leaf.spare() == 0).count();
        }
        if queue.len() < TOO_FEW {
            // Their targets stay unpeeled, for the runs to take.
            for delivery in queue {
                deliver(cells, delivery, State(0));
            }
            return links;
        }
        links += deliver_round(cells, clicks, &mut queue);
    }
}

/// The pages, numbered from `first`, that have no `incoming` links.
#[inline]
fn find_leaves<'a>(incoming: &[u8], first: u32, buffer: &'a mut [u32]) -> &'a [u32] {
    if !incoming.contains(&0) {
        return &[];
    }
    // To spare a branch, every page is written, and one that is no leaf is overwritten.
    let mut found = 0;
    for (&links, page) in incoming.iter().zip(first..) {
        buffer[found] = page;
        found += usize::from(links == 0);
    }
    &buffer[..found]
}

/// Makes the deliveries in the `queue`, and leaves in it those of the pages that they peel. Returns
/// how many of these pages need a link.
#[inline]
fn deliver_round(cells: &Cells, clicks: u32, queue: &mut Vec<Delivery>) -> usize {
    for delivery in queue.iter().take(AHEAD) {
        cells.prefetch(delivery.target);
    }
    let mut links = 0;
    let mut kept = 0;
    for at in 0..queue.len() {
        if let Some(later) = queue.get(at + AHEAD) {
            cells.prefetch(later.target);
        }
        let cell = deliver(cells, queue[at], State::PEELED);
        // A branch on a cell that has just been loaded would stall the loads behind it.
        let peeled = cell.state() == State::PEELED;
        links += usize::from(peeled & (cell.spare() == 0));
        queue[kept] = Delivery::from_page(cell, clicks);
        kept += usize::from(peeled);
    }
    queue.truncate(kept);
    links
}

/// Makes a delivery and returns the target's new cell, whose state is `when_last` if no more are
/// due.
#[inline]
fn deliver(cells: &Cells, delivery: Delivery, when_last: State) -> Cell {
    loop {
        let old = cells.get(delivery.target);
        // A crowded page has lost count, so it never comes due.
        let due = State(old.state().0 - u8::from(old.state() != State::CROWDED));
        let state = select_unpredictable(due == State(0), when_last, due);
        let new = Cell::new(state, old.target(), old.spare().max(delivery.spare));
        if cells.replace(delivery.target, old, new) {
            return new;
        }
    }
}
