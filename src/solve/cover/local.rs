//! Local search with element weights.
//!
//! It holds one set fewer than the best cover, and swaps sets in and out. Each element that stays uncovered grows
//! heavier, until covering it is worth uncovering others, which leads the search out of local optima.

use super::matrix::Matrix;
use crate::graph::NONE;
use crate::solve::budget::Budget;

/// In a larger cover, the set to take out is the best of this many drawn at random.
const SAMPLE: usize = 64;

pub struct LocalSearch {
    chosen: Bag,
    uncovered: Bag,
    /// By element: how many chosen sets hold it, the exclusive or of their numbers, and its weight.
    holders: Vec<u32>,
    holder_bits: Vec<u32>,
    weights: Vec<u64>,
    /// By set: the weight that only it covers if it is chosen, and otherwise the uncovered weight that it holds.
    stakes: Vec<u64>,
    moved_at: Vec<u64>,
    step: u64,
    random: u64,
}

impl LocalSearch {
    /// Starts from a greedy cover.
    pub fn new(matrix: &Matrix) -> Self {
        let (elements, sets) = (matrix.element_count(), matrix.set_count());
        let mut search = Self {
            chosen: Bag::new(sets),
            uncovered: Bag::new(elements),
            holders: vec![0; elements],
            holder_bits: vec![0; elements],
            weights: vec![1; elements],
            stakes: matrix
                .elements_of
                .iter()
                .map(|elements| elements.len() as u64)
                .collect(),
            moved_at: vec![0; sets],
            step: 1,
            random: 0x9e37_79b9_7f4a_7c15,
        };
        (0..elements as u32).for_each(|element| search.uncovered.insert(element));
        let mut by_gain = vec![
            Vec::new();
            search
                .stakes
                .iter()
                .max()
                .map_or(0, |&most| most as usize + 1)
        ];
        (0..sets).for_each(|set| by_gain[search.stakes[set] as usize].push(set as u32));
        while let Some(sets) = by_gain.pop().filter(|_| !by_gain.is_empty()) {
            for set in sets {
                match by_gain.get_mut(search.stakes[set as usize] as usize) {
                    Some(later) => later.push(set),
                    None => _ = search.put_in(matrix, set),
                }
            }
        }
        search
    }

    /// The chosen sets, which at the start are a cover.
    pub fn cover(&self) -> &[u32] {
        &self.chosen.items
    }

    /// Improves on the `best` cover until it meets the `bound` or the budget is spent.
    pub fn run(&mut self, matrix: &Matrix, best: &mut Vec<u32>, bound: usize, budget: &mut Budget) {
        let (mut work, mut newest) = (0, NONE);
        while budget.spend(std::mem::take(&mut work)) {
            if self.uncovered.items.is_empty() && self.chosen.items.len() < best.len() {
                best.clone_from(&self.chosen.items);
                work += best.len() / 8;
            }
            if best.len() <= bound.max(1) {
                return;
            }
            self.step += 1;
            if self.uncovered.items.is_empty() || self.chosen.items.len() + 1 >= best.len() {
                let set = self.least_missed(newest);
                work += self.take_out(matrix, set) + 4 * self.chosen.items.len().min(SAMPLE);
            }
            if self.uncovered.items.is_empty() || self.chosen.items.len() + 1 >= best.len() {
                continue;
            }
            let drawn = self.draw(self.uncovered.items.len());
            let candidates = matrix.sets_of[self.uncovered.items[drawn] as usize]
                .iter()
                .copied();
            let is_rested = |set: usize| self.moved_at[set] + 2 + self.step % 3 < self.step;
            let merit = |&set: &u32| {
                (
                    is_rested(set as usize),
                    self.stakes[set as usize],
                    !self.moved_at[set as usize],
                )
            };
            newest = candidates
                .max_by_key(merit)
                .expect("every element is in some set");
            work += self.put_in(matrix, newest);
            for &element in &self.uncovered.items {
                self.weights[element as usize] += 1;
                matrix.sets_of[element as usize]
                    .iter()
                    .for_each(|&set| self.stakes[set as usize] += 1);
                work += matrix.sets_of[element as usize].len();
            }
        }
    }

    /// The chosen set that alone covers the least weight; of equals the one that has been in longest.
    fn least_missed(&mut self, spared: u32) -> u32 {
        let (count, mut least) = (self.chosen.items.len(), (true, u64::MAX, 0, NONE));
        for at in 0..count.min(SAMPLE) {
            let at = if count > SAMPLE { self.draw(count) } else { at };
            let set = self.chosen.items[at];
            least = least.min((
                set == spared,
                self.stakes[set as usize],
                self.moved_at[set as usize],
                set,
            ));
        }
        least.3
    }

    /// Returns the work done.
    fn put_in(&mut self, matrix: &Matrix, set: u32) -> usize {
        self.chosen.insert(set);
        self.shift(matrix, set, true)
    }

    fn take_out(&mut self, matrix: &Matrix, set: u32) -> usize {
        self.chosen.remove(set);
        self.shift(matrix, set, false)
    }

    /// Updates the counts and stakes for a set that has come in or gone out. Its own stake stays the same.
    fn shift(&mut self, matrix: &Matrix, set: u32, is_in: bool) -> usize {
        let (stake, mut work) = (self.stakes[set as usize], 0);
        for &element in &matrix.elements_of[set as usize] {
            let at = element as usize;
            let change = if is_in {
                self.weights[at].wrapping_neg()
            } else {
                self.weights[at]
            };
            let (others, other) = if is_in {
                (self.holders[at], self.holder_bits[at])
            } else {
                (self.holders[at] - 1, self.holder_bits[at] ^ set)
            };
            (self.holders[at], self.holder_bits[at]) =
                (others + u32::from(is_in), self.holder_bits[at] ^ set);
            let mut adjust = |set: &u32| {
                self.stakes[*set as usize] = self.stakes[*set as usize].wrapping_add(change)
            };
            if others == 1 {
                adjust(&other);
            } else if others == 0 {
                matrix.sets_of[at].iter().for_each(adjust);
                work += matrix.sets_of[at].len();
                if is_in {
                    self.uncovered.remove(element)
                } else {
                    self.uncovered.insert(element)
                }
            }
        }
        (self.stakes[set as usize], self.moved_at[set as usize]) = (stake, self.step);
        work + 4 * matrix.elements_of[set as usize].len()
    }

    /// A number below `limit`, from a fixed sequence (xorshift), so that runs repeat.
    fn draw(&mut self, limit: usize) -> usize {
        self.random ^= self.random << 13;
        self.random ^= self.random >> 7;
        self.random ^= self.random << 17;
        (((self.random >> 32) * limit as u64) >> 32) as usize
    }
}

/// Numbers that can be added, removed and drawn in constant time.
struct Bag {
    items: Vec<u32>,
    places: Vec<u32>,
}

impl Bag {
    fn new(limit: usize) -> Self {
        Self {
            items: Vec::new(),
            places: vec![0; limit],
        }
    }

    fn insert(&mut self, item: u32) {
        self.places[item as usize] = self.items.len() as u32;
        self.items.push(item);
    }

    fn remove(&mut self, item: u32) {
        let place = self.places[item as usize];
        self.items.swap_remove(place as usize);
        if let Some(&moved) = self.items.get(place as usize) {
            self.places[moved as usize] = place;
        }
    }
}
