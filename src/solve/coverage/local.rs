//! Good choices of sets: greedy ones, and then swaps.

use super::instance::Instance;
use crate::solve::budget::Budget;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What each set would add to those that are chosen.
struct MarginalGains<'a> {
    instance: &'a Instance,
    /// By element: how many chosen sets hold it.
    holders: Vec<u32>,
    /// By set: the weight that it would add.
    gains: Vec<u128>,
}

/// Fills a `start` up to `most` sets, and swaps each for the best other while that helps. The
/// filling is not cut short.
pub fn improved(instance: &Instance, start: &[u32], most: usize, budget: &mut Budget) -> Vec<u32> {
    let weight = |&element: &u32| instance.weights[element as usize];
    let gains = instance
        .elements_of
        .iter()
        .map(|elements| elements.iter().map(weight).sum());
    let mut marginal = MarginalGains {
        instance,
        holders: vec![0; instance.weights.len()],
        gains: gains.collect(),
    };
    let mut sets = start.to_vec();
    for &set in start {
        marginal.add(set);
    }
    marginal.fill(&mut sets, most);
    budget.spend(4 * instance.sets_of.total());

    let mut unchanged = 0;
    let mut at = 0;
    while unchanged < sets.len() && !budget.is_spent() {
        let work = marginal.remove(sets[at]);
        let best = (0..instance.set_count() as u32).max_by_key(|&set| marginal.rank(set));
        let is_better =
            |&best: &u32| marginal.gains[best as usize] > marginal.gains[sets[at] as usize];
        match best.filter(is_better) {
            Some(better) => {
                sets[at] = better;
                unchanged = 0;
            }
            None => unchanged += 1,
        }
        marginal.add(sets[at]);
        budget.spend(2 * work + instance.set_count());
        at = (at + 1) % sets.len();
    }
    sets
}

/// The `sets` less those that add nothing to the others.
pub fn trimmed(instance: &Instance, mut sets: Vec<u32>) -> Vec<u32> {
    let mut holders = vec![0u32; instance.weights.len()];
    for &set in &sets {
        for &element in &instance.elements_of[set as usize] {
            holders[element as usize] += 1;
        }
    }
    sets.retain(|&set| {
        let elements = &instance.elements_of[set as usize];
        let is_needed = elements
            .iter()
            .any(|&element| holders[element as usize] == 1);
        if !is_needed {
            for &element in elements {
                holders[element as usize] -= 1;
            }
        }
        is_needed
    });
    sets
}

impl MarginalGains<'_> {
    fn rank(&self, set: u32) -> (u128, Reverse<u32>) {
        (self.gains[set as usize], Reverse(set))
    }

    /// Gains only fall meanwhile, so a set whose rank is still true is the best.
    fn fill(&mut self, sets: &mut Vec<u32>, most: usize) {
        let ranks = (0..self.instance.set_count() as u32).map(|set| self.rank(set));
        let mut waiting: BinaryHeap<_> = ranks.collect();
        while sets.len() < most
            && let Some(rank @ (1.., Reverse(set))) = waiting.pop()
        {
            if rank == self.rank(set) {
                self.add(set);
                sets.push(set);
            } else {
                waiting.push(self.rank(set));
            }
        }
    }

    fn add(&mut self, set: u32) {
        for &element in &self.instance.elements_of[set as usize] {
            let element = element as usize;
            self.holders[element] += 1;
            if self.holders[element] == 1 {
                for &holder in &self.instance.sets_of[element] {
                    self.gains[holder as usize] -= self.instance.weights[element];
                }
            }
        }
    }

    /// Returns the work done.
    fn remove(&mut self, set: u32) -> usize {
        let mut work = 0;
        for &element in &self.instance.elements_of[set as usize] {
            let element = element as usize;
            self.holders[element] -= 1;
            work += 1;
            if self.holders[element] == 0 {
                work += self.instance.sets_of[element].len();
                for &holder in &self.instance.sets_of[element] {
                    self.gains[holder as usize] += self.instance.weights[element];
                }
            }
        }
        work
    }
}
