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
const SPARE: u64 = MASK << FIELD;

/// The number of links into a page from pages not yet peeled, or one of the marks below.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct State(pub u8);

impl State {
    /// Too many links to count. The page is never peeled, and is left to the runs.
    const CROWDED: Self = Self(13);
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

    // The methods below run once for every page, so they work on the word without unpacking it.

    /// What a peeled page hands to its target: a spare that is one less. A page with none gets a
    /// link, and so a spare of `clicks`.
    #[inline]
    pub fn handed_on(self, clicks: u32) -> Self {
        let linked = self.0 | u64::from(clicks) << FIELD;
        Self(select_unpredictable(self.has_spare(), self.0, linked) - (1 << FIELD))
    }

    #[inline]
    pub fn has_spare(self) -> bool {
        self.0 & SPARE != 0
    }

    /// The page once it has been `handed` a spare. Its state is `when_last` if no more are due.
    #[inline]
    pub fn after(self, handed: Self, when_last: State) -> Self {
        let lowest = |state| Self::new(state, 0, 0).0;
        // A crowded page has lost count, so it never comes due.
        let is_counting = self.0 < lowest(State::CROWDED);
        let counted = self.0 - select_unpredictable(is_counting, lowest(State(1)), 0);
        let word = counted.max(counted & !SPARE | handed.0 & SPARE);
        Self(select_unpredictable(
            word < lowest(State(1)),
            word | lowest(when_last),
            word,
        ))
    }

    /// As `state() == State::PEELED`, while no page is in a run.
    #[inline]
    pub fn is_peeled(self) -> bool {
        self.0 >= Self::new(State::PEELED, 0, 0).0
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
        let shares = threads::light_shares(targets.len());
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
            shared: shares.len() > 1,
        }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// The pages that each thread starts from.
    pub fn shares(&self) -> Vec<Range<usize>> {
        threads::light_shares(self.len())
    }

    /// How many links led to each page at the start, up to 255.
    pub fn incoming(&self) -> &[u8] {
        &self.incoming
    }

    #[inline]
    pub fn get(&self, page: u32) -> Cell {
        Cell(self.words[page as usize].load(Relaxed))
    }

    /// The cells of so many pages from the `first` on.
    #[inline]
    pub fn stretch(&self, first: u32, count: usize) -> impl Iterator<Item = Cell> {
        let words = &self.words[first as usize..][..count];
        words.iter().map(|word| Cell(word.load(Relaxed)))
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
