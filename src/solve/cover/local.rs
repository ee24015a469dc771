//! Local search with element weights.
//!
//! It holds one set fewer than the best cover, and swaps sets in and out. Each element that stays
//! uncovered grows heavier, until covering it is worth uncovering others, which leads the search
//! out of local optima.

use super::matrix::Matrix;
use crate::graph::NONE;
use crate::solve::budget::{Budget, Deadline};
use crate::solve::random::Random;
use std::cmp::Reverse;

/// In a larger cover, the set to take out is the best of this many drawn at random.
const SAMPLE: usize = 64;

pub struct LocalSearch {
    chosen: SparseSet,
    uncovered: SparseSet,
    /// By element: how many chosen sets hold it, the exclusive or of their numbers, and its weight.
    holders: Vec<u32>,
    holder_bits: Vec<u32>,
    weights: Vec<u64>,
    /// By set: the weight that only it covers if it is chosen, and otherwise the uncovered weight
    /// that it holds.
    stakes: Vec<u64>,
    moved_at: Vec<u64>,
    step: u64,
    random: Random,
}

impl LocalSearch {
    /// Starts from a greedy cover; `None` if the deadline passes first.
    pub fn new(matrix: &Matrix, deadline: Deadline) -> Option<Self> {
        let elements = matrix.element_count();
        let sets = matrix.set_count();
        let mut search = Self {
            chosen: SparseSet::new(sets),
            uncovered: SparseSet::new(elements),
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
            random: Random::new(),
        };
        for element in 0..elements as u32 {
            search.uncovered.insert(element);
        }
        search.cover_greedily(matrix, deadline)?;
        Some(search)
    }

    /// Puts in the set that holds the most uncovered elements, until none is left.
    fn cover_greedily(&mut self, matrix: &Matrix, deadline: Deadline) -> Option<()> {
        let most = self.stakes.iter().copied().max().unwrap_or(0) as usize;
        let mut by_gain = vec![Vec::new(); most + 1];
        for (set, &gain) in (0..).zip(&self.stakes) {
            by_gain[gain as usize].push(set);
        }
        // Gains only fall, so a set is moved to its proper list only when its turn comes.
        for listed_gain in (1..=most).rev() {
            for set in std::mem::take(&mut by_gain[listed_gain]) {
                let gain = self.stakes[set as usize] as usize;
                if gain < listed_gain {
                    by_gain[gain].push(set);
                } else if deadline.interrupts(self.chosen.items.len()) {
                    return None;
                } else {
                    self.put_in(matrix, set);
                }
            }
        }
        Some(())
    }

    /// The chosen sets, which at the start are a cover.
    pub fn cover(&self) -> &[u32] {
        &self.chosen.items
    }

    /// Improves on the `best` cover until it meets the `bound` or the budget is spent.
    pub fn run(&mut self, matrix: &Matrix, best: &mut Vec<u32>, bound: usize, budget: &mut Budget) {
        let mut work = 0;
        let mut newest = NONE;
        while budget.spend(work) {
            work = 0;
            if self.uncovered.items.is_empty() && self.chosen.items.len() < best.len() {
                best.clone_from(&self.chosen.items);
                work += best.len() / 8;
            }
            if best.len() <= bound.max(1) {
                return;
            }
            self.step += 1;
            if !self.wants_a_set(best.len()) {
                let set = self.least_missed(newest);
                work += self.take_out(matrix, set);
                work += 4 * self.chosen.items.len().min(SAMPLE);
            }
            if self.wants_a_set(best.len()) {
                newest = self.most_wanted(matrix);
                work += self.put_in(matrix, newest);
                work += self.weigh_uncovered(matrix);
            }
        }
    }

    /// Whether something is uncovered, and one more set would still be fewer than `best`.
    fn wants_a_set(&self, best: usize) -> bool {
        !self.uncovered.items.is_empty() && self.chosen.items.len() + 1 < best
    }

    /// Of the sets that hold an uncovered element drawn at random, the one that would cover the
    /// most weight; of equals the one that has been out longest.
    fn most_wanted(&mut self, matrix: &Matrix) -> u32 {
        let drawn = self.random.below(self.uncovered.items.len());
        let element = self.uncovered.items[drawn];
        let merit = |&set: &u32| {
            let moved_at = self.moved_at[set as usize];
            // A set that has just gone out waits a few steps, lest the search go round in circles.
            let is_rested = moved_at + 2 + self.step % 3 < self.step;
            (is_rested, self.stakes[set as usize], Reverse(moved_at))
        };
        let holders = matrix.sets_of[element as usize].iter().copied();
        holders
            .max_by_key(merit)
            .expect("every element is in some set")
    }

    /// The chosen set that alone covers the least weight; of equals the one that has been in
    /// longest. It is the `spared` one only if there is no other.
    fn least_missed(&mut self, spared: u32) -> u32 {
        let count = self.chosen.items.len();
        let mut least = Loss::GREATEST;
        for at in 0..count.min(SAMPLE) {
            let at = if count > SAMPLE {
                self.random.below(count)
            } else {
                at
            };
            let set = self.chosen.items[at];
            least = least.min(Loss {
                is_spared: set == spared,
                stake: self.stakes[set as usize],
                moved_at: self.moved_at[set as usize],
                set,
            });
        }
        least.set
    }

    /// Makes each uncovered element heavier, and returns the work done.
    fn weigh_uncovered(&mut self, matrix: &Matrix) -> usize {
        let mut work = 0;
        for &element in &self.uncovered.items {
            self.weights[element as usize] += 1;
            let sets = &matrix.sets_of[element as usize];
            for &set in sets {
                self.stakes[set as usize] += 1;
            }
            work += sets.len();
        }
        work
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

    /// Updates the counts and stakes for a set that has come in or gone out. Its own stake stays
    /// the same.
    fn shift(&mut self, matrix: &Matrix, set: u32, is_in: bool) -> usize {
        let stake = self.stakes[set as usize];
        let mut work = 0;
        for &element in &matrix.elements_of[set as usize] {
            let at = element as usize;
            let change = if is_in {
                self.weights[at].wrapping_neg()
            } else {
                self.weights[at]
            };
            // The chosen sets that hold the element, apart from this one.
            let mut others = self.holders[at];
            let mut other_bits = self.holder_bits[at];
            if !is_in {
                others -= 1;
                other_bits ^= set;
            }
            self.holders[at] = others + u32::from(is_in);
            self.holder_bits[at] ^= set;
            if others == 1 {
                // The exclusive or of one number is that number.
                self.change_stake(other_bits, change);
            } else if others == 0 {
                for &holder in &matrix.sets_of[at] {
                    self.change_stake(holder, change);
                }
                work += matrix.sets_of[at].len();
                if is_in {
                    self.uncovered.remove(element);
                } else {
                    self.uncovered.insert(element);
                }
            }
        }
        self.stakes[set as usize] = stake;
        self.moved_at[set as usize] = self.step;
        work + 4 * matrix.elements_of[set as usize].len()
    }

    /// A fall is a `change` that wraps around.
    #[inline]
    fn change_stake(&mut self, set: u32, change: u64) {
        let stake = &mut self.stakes[set as usize];
        *stake = stake.wrapping_add(change);
    }
}

/// What speaks against taking a set out, weightiest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Loss {
    is_spared: bool,
    stake: u64,
    moved_at: u64,
    set: u32,
}

impl Loss {
    const GREATEST: Self = Self {
        is_spared: true,
        stake: u64::MAX,
        moved_at: u64::MAX,
        set: NONE,
    };
}

/// Numbers that can be added, removed and drawn in constant time.
struct SparseSet {
    items: Vec<u32>,
    places: Vec<u32>,
}

impl SparseSet {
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
