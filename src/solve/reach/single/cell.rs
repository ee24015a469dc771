//! All that is known of a page, in one word, so that visiting it costs one load and threads can
//! share the array.

use crate::machine::prefetch::{prefetch, scatter};
use crate::machine::threads;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Bits for a page's number or a spare, neither of which passes `MAX_NODES + 1`.
const FIELD: u32 = 30;
const MASK: u64 = (1 << FIELD) - 1;

/// The number of links into a page from pages not yet peeled, or one of the marks below.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct State(pub u8);

impl State {
    /// Too many links to count. The page is never peeled, and is left to the runs.
    pub const CROWDED: Self = Self(13);
    /// Settled, and linked if its spare is 0.
    pub const PEELED: Self = Self(14);
    /// In a run. The two fields then say where; see [`super::runs::place`].
    pub const IN_RUN: Self = Self(15);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell(u64);

impl Cell {
    #[inline]
    pub fn new(state: State, target: u32, spare: u32) -> Self {
        Self(u64::from(state.0) << (2 * FIELD) | u64::from(spare) << FIELD | u64::from(target))
    }

    #[inline]
    pub fn state(self) -> State {
        State((self.0 >> (2 * FIELD)) as u8)
    }

    #[inline]
    pub fn target(self) -> u32 {
        (self.0 & MASK) as u32
    }

    #[inline]
    pub fn spare(self) -> u32 {
        (self.0 >> FIELD & MASK) as u32
    }
}

/// A cell for each page. Each carries its whole meaning, so no access needs ordering against
/// another.
#[derive(Debug)]
pub struct Cells {
    words: Vec<AtomicU64>,
    /// Kept so that the leaves can be found without reading every cell.
    incoming: Vec<u8>,
    /// Whether several threads work on the cells.
    shared: bool,
}

/// With fewer pages the cells stay in the cache, where locked updates cost more than a second
/// thread gains.
const WORTH_SHARING: usize = 1 << 21;

impl Cells {
    /// Pages with no spare. Those that no link leads to start out peeled.
    pub fn new(targets: &[u32]) -> Self {
        // Counting in bytes, apart from the cells, keeps the scattered writes within the cache for
        // longer.
        let count = |share: Range<usize>| {
            let mut incoming = vec![0u8; targets.len()];
            scatter(&mut incoming, &targets[share], |links| {
                links.saturating_add(1)
            });
            incoming
        };
        let incoming = threads::tally(targets.len(), count, u8::saturating_add);
        let shares = threads::shares(targets.len());
        let mut words: Vec<AtomicU64> = std::iter::repeat_with(|| AtomicU64::new(0))
            .take(targets.len())
            .collect();
        let size = shares[0].len();
        let parts = words
            .chunks_mut(size)
            .zip(targets.chunks(size))
            .zip(incoming.chunks(size));
        threads::map(parts.collect(), |((words, targets), incoming)| {
            for ((word, &target), &links) in words.iter_mut().zip(targets).zip(incoming) {
                // Whether a page is a leaf is a coin toss, so there is no branch on it.
                let state = select_unpredictable(
                    links == 0,
                    State::PEELED,
                    State(links.min(State::CROWDED.0)),
                );
                *word.get_mut() = Cell::new(state, target, 0).0;
            }
        });
        Self {
            words,
            incoming,
            shared: shares.len() > 1 && targets.len() >= WORTH_SHARING,
        }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// The pages that each thread starts from.
    pub fn shares(&self) -> Vec<Range<usize>> {
        if self.shared {
            threads::shares(self.len())
        } else {
            std::iter::once(0..self.len()).collect()
        }
    }

    /// How many links led to each page at the start, up to 255.
    pub fn incoming(&self) -> &[u8] {
        &self.incoming
    }

    #[inline]
    pub fn get(&self, page: u32) -> Cell {
        Cell(self.words[page as usize].load(Relaxed))
    }

    #[inline]
    pub fn set(&self, page: u32, cell: Cell) {
        self.words[page as usize].store(cell.0, Relaxed);
    }

    /// Replaces the cell unless another thread has changed it since it was `old`.
    #[inline]
    pub fn replace(&self, page: u32, old: Cell, new: Cell) -> bool {
        if !self.shared {
            self.set(page, new);
            return true;
        }
        self.words[page as usize]
            .compare_exchange(old.0, new.0, Relaxed, Relaxed)
            .is_ok()
    }

    /// Gives a page its `spare` before the work starts.
    pub fn grant(&self, page: u32, spare: u32) {
        let cell = self.get(page);
        self.set(page, Cell::new(cell.state(), cell.target(), spare));
    }

    #[inline]
    pub fn prefetch(&self, page: u32) {
        prefetch(&self.words, page as usize);
    }
}
