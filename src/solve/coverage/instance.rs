//! Sets and weighted elements, with all that makes no difference left out.

use crate::graph::{Lists, NONE, flags};
use crate::solve::budget::Budget;
use std::collections::HashMap;

pub struct Instance {
    /// Both ascending.
    pub sets_of: Lists,
    pub elements_of: Lists,
    pub weights: Vec<u128>,
    /// By element: the part of its weight that the bound charges to its sets.
    pub prices: Vec<f64>,
    /// Each set's number in the first instance.
    pub ids: Vec<u32>,
}

impl Instance {
    pub fn new(sets_of: Lists, set_count: usize, weights: Vec<u128>) -> Self {
        Self {
            elements_of: sets_of.transposed(set_count),
            sets_of,
            prices: weights.iter().map(|&weight| weight as f64 / 2.0).collect(),
            weights,
            ids: (0..set_count as u32).collect(),
        }
    }

    pub fn set_count(&self) -> usize {
        self.elements_of.len()
    }

    /// Whether each element is in one of the `sets`.
    fn covered(&self, sets: &[u32]) -> Vec<bool> {
        let mut is_covered = vec![false; self.weights.len()];
        for &set in sets {
            for &element in &self.elements_of[set as usize] {
                is_covered[element as usize] = true;
            }
        }
        is_covered
    }

    pub fn weight_of(&self, sets: &[u32]) -> u128 {
        let weights = self.weights.iter().zip(self.covered(sets));
        weights
            .filter(|&(_, is_covered)| is_covered)
            .map(|(weight, _)| weight)
            .sum()
    }

    /// What is left once some sets are `taken` and some `banned`. Elements that are then in the
    /// same sets become one.
    pub fn without(&self, taken: &[u32], banned: &[u32], budget: &mut Budget) -> Self {
        budget.spend(8 * self.sets_of.total());
        let is_covered = self.covered(taken);
        let is_banned = flags(self.set_count(), banned);
        let mut numbers = vec![NONE; self.set_count()];
        let mut ids = Vec::new();
        for (set, elements) in self.elements_of.iter().enumerate() {
            if !is_banned[set]
                && elements
                    .iter()
                    .any(|&element| !is_covered[element as usize])
            {
                numbers[set] = ids.len() as u32;
                ids.push(self.ids[set]);
            }
        }
        let mut rest = Lists::new();
        for (sets, &is_covered) in self.sets_of.iter().zip(&is_covered) {
            let left = sets.iter().map(|&set| numbers[set as usize]);
            rest.push(left.filter(|&set| set != NONE && !is_covered));
        }

        let mut merged = HashMap::new();
        let mut sets_of = Lists::new();
        let mut weights = Vec::new();
        let mut prices = Vec::new();
        for (element, sets) in rest.iter().enumerate().filter(|(_, sets)| !sets.is_empty()) {
            let number = *merged.entry(sets).or_insert(weights.len());
            if number == weights.len() {
                sets_of.push(sets.iter().copied());
                weights.push(0);
                prices.push(0.0);
            }
            weights[number] += self.weights[element];
            prices[number] += self.prices[element];
        }
        Self {
            elements_of: sets_of.transposed(ids.len()),
            sets_of,
            weights,
            prices,
            ids,
        }
    }

    /// Drops every set that lies within another, since it can be swapped for that one.
    pub fn reduced(mut self, budget: &mut Budget) -> Self {
        loop {
            let dominated = self.dominated(budget);
            if dominated.is_empty() {
                return self;
            }
            let was_worth_it = dominated.len() * 20 > self.set_count();
            self = self.without(&[], &dominated, budget);
            if !was_worth_it {
                return self;
            }
        }
    }

    /// Of equal sets, the first stays.
    fn dominated(&self, budget: &mut Budget) -> Vec<u32> {
        let mut dominated = Vec::new();
        for (set, elements) in (0..).zip(self.elements_of.iter()) {
            let holders = elements
                .iter()
                .map(|&element| &self.sets_of[element as usize]);
            let rivals = holders.min_by_key(|sets| sets.len()).unwrap_or_default();
            let mut work = elements.len();
            let holds_all = |&rival: &u32| {
                let theirs = &self.elements_of[rival as usize];
                work += 1;
                (theirs.len(), set) > (elements.len(), rival)
                    && elements.iter().all(|element| {
                        work += 8;
                        theirs.binary_search(element).is_ok()
                    })
            };
            if rivals.iter().any(holds_all) {
                dominated.push(set);
            }
            if !budget.spend(work) {
                break;
            }
        }
        dominated
    }
}
