//! Maximum coverage: so many sets that hold the greatest weight. This module knows nothing of
//! pages.
//!
//! Sets that lie within others are dropped, and elements that are in the same sets are merged. Then
//! branch and bound drops a branch, or decides a set, only where a Lagrangian bound shows that
//! nothing better than the best choice known is lost. So whenever it stops, the greatest bound of
//! the open branches is true.

mod instance;
mod lagrange;
mod local;
#[cfg(test)]
mod tests;

use super::budget::Budget;
use crate::graph::{Lists, pick};
use instance::Instance;
use lagrange::Relaxation;
use std::rc::Rc;

/// More than the relative rounding error of any bound.
const ROUNDING: f64 = 1e-11;
/// The most of a search that the first reductions may take.
const REDUCTION_SHARE: f64 = 0.3;

/// An instance, reduced once for any number of sets.
pub struct Coverage(Rc<Instance>);

#[derive(Debug)]
pub struct Covered {
    pub sets: Vec<u32>,
    pub weight: u128,
    /// No choice holds more weight.
    pub bound: u128,
}

/// The choices that have the `taken` sets, which hold this `weight`, and some of an `instance`.
#[derive(Clone)]
struct Branch {
    instance: Rc<Instance>,
    taken: Vec<u32>,
    weight: u128,
    /// What has been decided and not yet applied, as sets of the instance.
    to_take: Vec<u32>,
    to_ban: Vec<u32>,
    bound: u128,
}

struct Search {
    most: usize,
    best: Covered,
    stack: Vec<Branch>,
}

impl Coverage {
    /// Each element is given as the ascending list of the sets that hold it, and weighs more than
    /// 0.
    pub fn new(sets_of: Lists, set_count: usize, weights: Vec<u128>, budget: &mut Budget) -> Self {
        let merged = Instance::new(sets_of, set_count, weights).without(&[], &[], budget);
        let share = budget.share(REDUCTION_SHARE);
        Self(Rc::new(budget.lend(share, |budget| merged.reduced(budget))))
    }

    /// The best choice of at `most` so many sets. None of them could be spared.
    pub fn solve(&self, most: usize, budget: &mut Budget) -> Covered {
        let whole = &self.0;
        let start = budget.lend(budget.share(0.1), |budget| {
            local::improved(whole, &[], most, budget)
        });
        let root = Branch {
            instance: whole.clone(),
            taken: Vec::new(),
            weight: 0,
            to_take: Vec::new(),
            to_ban: Vec::new(),
            bound: whole.weights.iter().sum(),
        };
        let mut search = Search {
            most,
            best: Covered {
                weight: whole.weight_of(&start),
                sets: pick(&whole.ids, &start),
                bound: 0,
            },
            stack: Vec::new(),
        };
        // Even with no time left, this gives a first bound.
        search.explore(root, budget);
        while !budget.is_spent()
            && let Some(branch) = search.stack.pop()
        {
            search.explore(branch, budget);
        }

        let Search { best, stack, .. } = search;
        let place = |id: &u32| whole.ids.partition_point(|other| other < id) as u32;
        let needed = local::trimmed(whole, best.sets.iter().map(place).collect());
        Covered {
            sets: pick(&whole.ids, &needed),
            weight: best.weight,
            bound: stack
                .iter()
                .map(|branch| branch.bound)
                .fold(best.weight, u128::max),
        }
    }
}

impl Search {
    /// Settles the `branch`, or puts smaller ones on the stack in its place.
    fn explore(&mut self, mut branch: Branch, budget: &mut Budget) {
        let taken = branch.taken.len() + branch.to_take.len();
        if taken > self.most || branch.bound <= self.best.weight {
            return;
        }
        let room = self.most - taken;
        let mut instance = branch.narrow(budget);
        if room == 0 || room >= instance.set_count() {
            let all = Vec::from_iter(0..room.min(instance.set_count()) as u32);
            self.offer(&branch, &instance, &all);
            return;
        }

        let (mut relaxed, usage) = lagrange::descend(&instance, room, self.goal(&branch), budget);
        if relaxed.bound >= self.goal(&branch) && !budget.is_spent() {
            let mut likely = relaxed.order.clone();
            likely.sort_by(|&one, &other| usage[other as usize].total_cmp(&usage[one as usize]));
            let work = 50 * instance.sets_of.total() as u64;
            let sets = budget.lend(work, |budget| {
                local::improved(&instance, &likely[..room], room, budget)
            });
            self.offer(&branch, &instance, &sets);
        }
        let goal = self.goal(&branch);
        if relaxed.bound < goal {
            return;
        }
        let bound = (relaxed.bound * (1.0 + ROUNDING)) as u128;
        branch.bound = branch.bound.min(branch.weight + bound);
        let open = branch.decide(&relaxed, room, goal);
        let has_decided_much = open.len() * 10 <= instance.set_count() * 9;
        let merit = |&set: &u32| {
            let set = set as usize;
            usage[set] * (1.0 - usage[set]) * relaxed.earnings[set]
        };
        let pivot = open
            .into_iter()
            .max_by(|one, other| merit(one).total_cmp(&merit(other)));
        instance.prices = std::mem::take(&mut relaxed.prices);
        branch.instance = Rc::new(instance);
        if !has_decided_much && let Some(set) = pivot {
            let mut without = branch.clone();
            without.to_ban.push(set);
            self.stack.push(without);
            branch.to_take.push(set);
        }
        self.stack.push(branch);
    }

    /// What the rest of a `branch` must hold to beat the best choice, less any rounding.
    fn goal(&self, branch: &Branch) -> f64 {
        (self.best.weight + 1).saturating_sub(branch.weight) as f64 * (1.0 - ROUNDING)
    }

    fn offer(&mut self, branch: &Branch, instance: &Instance, sets: &[u32]) {
        let weight = branch.weight + instance.weight_of(sets);
        if weight > self.best.weight {
            self.best.weight = weight;
            self.best.sets = [&branch.taken[..], &pick(&instance.ids, sets)].concat();
        }
    }
}

impl Branch {
    /// Applies what has been decided, and gives what is left.
    fn narrow(&mut self, budget: &mut Budget) -> Instance {
        let to_take = std::mem::take(&mut self.to_take);
        let to_ban = std::mem::take(&mut self.to_ban);
        self.weight += self.instance.weight_of(&to_take);
        self.taken.extend(pick(&self.instance.ids, &to_take));
        let rest = self.instance.without(&to_take, &to_ban, budget);
        let work = 30 * rest.sets_of.total() as u64;
        budget.lend(work, |budget| rest.reduced(budget))
    }

    /// Decides each set whose other choice would take the bound below the `goal`, and returns the
    /// rest.
    fn decide(&mut self, relaxed: &Relaxation, room: usize, goal: f64) -> Vec<u32> {
        let earning = |set: &u32| relaxed.earnings[*set as usize];
        let (inside, outside) = relaxed.order.split_at(room);
        let weakest_in = inside.iter().map(earning).fold(f64::INFINITY, f64::min);
        let strongest_out = earning(&outside[0]);
        let spare = relaxed.bound - goal;
        let mut open = Vec::new();
        for set in inside {
            if earning(set) - strongest_out > spare {
                self.to_take.push(*set);
            } else {
                open.push(*set);
            }
        }
        for set in outside {
            if weakest_in - earning(set) > spare {
                self.to_ban.push(*set);
            } else {
                open.push(*set);
            }
        }
        open
    }
}
