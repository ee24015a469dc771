//! Many lists of numbers in two flat arrays.

use crate::machine::prefetch::{fits_in_cache, prefetch};
use crate::machine::threads;
use std::mem::replace;
use std::ops::Index;

/// How many pairs have their places prefetched together.
const BATCH: usize = 128;

/// Lists of numbers: children by parent, links by page, sets by element.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Lists {
    starts: Vec<usize>,
    items: Vec<u32>,
}

impl Lists {
    pub fn new() -> Self {
        Self {
            starts: vec![0],
            items: Vec::new(),
        }
    }

    /// Sorts `(list, item)` pairs into `count` lists, keeping their order within each.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        // Sizes are counted two places on, so that their sums put each list's start one place on.
        // That serves as its cursor, and ends as the start of the next list.
        let mut starts = vec![0; count + 2];
        // The pairs often come from a `flat_map`, which only `for_each` compiles to nested loops.
        pairs
            .clone()
            .for_each(|(list, _)| starts[list as usize + 2] += 1);
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let items = vec![0; starts[count + 1]];
        let mut lists = Self { starts, items };
        if fits_in_cache(&lists.items) {
            pairs.for_each(|pair| lists.place(pair));
        } else {
            let mut batch = Vec::with_capacity(BATCH);
            pairs.for_each(|pair| {
                batch.push(pair);
                if batch.len() == BATCH {
                    lists.place_all(&mut batch);
                }
            });
            lists.place_all(&mut batch);
        }
        lists.starts.pop();
        lists
    }

    /// Puts an item at its list's cursor, and moves that on.
    #[inline]
    fn place(&mut self, (list, item): (u32, u32)) {
        let cursor = &mut self.starts[list as usize + 1];
        self.items[*cursor] = item;
        *cursor += 1;
    }

    /// Empties the `batch`. Its places are fetched together, since writes would wait one by one.
    fn place_all(&mut self, batch: &mut Vec<(u32, u32)>) {
        for &(list, _) in batch.iter() {
            prefetch(&self.items, self.starts[list as usize + 1]);
        }
        for pair in batch.drain(..) {
            self.place(pair);
        }
    }

    /// Sorts each list, and drops its repeats.
    pub fn sort_and_dedup(&mut self) {
        let mut parts = Vec::new();
        let mut rest = &mut self.items[..];
        for lists in threads::shares(self.starts.len() - 1) {
            let starts = &self.starts[lists.start..=lists.end];
            let (part, later) = rest.split_at_mut(starts[lists.len()] - starts[0]);
            parts.push((starts, part));
            rest = later;
        }
        threads::map(parts, |(starts, part)| {
            for ends in starts.windows(2) {
                part[ends[0] - starts[0]..ends[1] - starts[0]].sort_unstable();
            }
        });

        let mut start = 0;
        let mut kept = 0;
        for end in &mut self.starts[1..] {
            let mut latest = None;
            for at in start..*end {
                let item = self.items[at];
                self.items[kept] = item;
                kept += usize::from(latest != Some(item));
                latest = Some(item);
            }
            start = replace(end, kept);
        }
        self.items.truncate(kept);
        self.items.shrink_to_fit();
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.starts.push(self.items.len());
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn get(&self, list: usize) -> Option<&[u32]> {
        (list < self.len()).then(|| &self[list])
    }

    /// The number of items in all lists together.
    pub fn total(&self) -> usize {
        self.items.len()
    }

    /// The items of all lists, one list after another.
    pub fn items(&self) -> &[u32] {
        &self.items
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.starts
            .windows(2)
            .map(|ends| &self.items[ends[0]..ends[1]])
    }

    /// For each item below `count`, the lists that hold it, ascending.
    pub fn transposed(&self, count: usize) -> Self {
        let pairs = self
            .iter()
            .zip(0..)
            .flat_map(|(items, list)| items.iter().map(move |&item| (item, list)));
        Self::grouped(count, pairs)
    }
}

impl Index<usize> for Lists {
    type Output = [u32];

    #[inline]
    fn index(&self, list: usize) -> &[u32] {
        &self.items[self.starts[list]..self.starts[list + 1]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::control::Control;
    use std::collections::BTreeSet;

    #[test]
    fn sorted_lists_are_sets_on_any_number_of_threads() {
        let mut random = fastrand::Rng::with_seed(1);
        for (count, threads) in [(0, 1), (1, 2), (100, 2), (200_003, 1), (200_003, 3)] {
            let mut lists = Lists::new();
            let mut sets = Lists::new();
            for _ in 0..count {
                let list: Vec<u32> = (0..random.u8(..6)).map(|_| random.u32(..8)).collect();
                sets.push(BTreeSet::from_iter(list.clone()));
                lists.push(list);
            }
            let control = Control::on_threads(threads);
            control.apply(|| lists.sort_and_dedup());
            assert_eq!(lists, sets);
        }
    }

    #[test]
    fn pairs_keep_their_order_on_both_sides_of_the_size_of_the_cache() {
        for total in [10, crate::machine::prefetch::CACHED as u32 / 4 + 77] {
            let lists = Lists::grouped(8, (0..total).map(|item| (item % 7, item)));
            for list in 0..7 {
                let expected: Vec<u32> = (list..total).step_by(7).collect();
                assert_eq!(lists[list as usize], expected);
            }
            assert!(lists[7].is_empty());
        }
    }
}
