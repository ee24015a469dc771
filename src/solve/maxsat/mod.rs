//! The cheapest model of some clauses, by cores (OLL, with strata). It knows nothing of their
//! meaning.
//!
//! Assume that no literal with a cost holds. If that cannot be, the engine names a *core*: some of
//! them, of which one must hold. So the least of their costs is due, and goes to the bound. It is
//! taken off each, and put on a new literal that says that a second one holds, and in time a third.
//! That leaves the cost of every model as it was. So once the assumptions can all be met, the model
//! costs just the bound, and is the cheapest.

mod engine;
#[cfg(test)]
mod tests;

pub use engine::{Engine, clauses_for};
pub use rustsat::types::Lit;

use super::budget::Budget;
use engine::SatResult;
use rustsat::encodings::card::Totalizer;
use std::collections::BTreeMap;

/// The conflicts that may go to showing that a core needs one literal, or that a sum is higher.
const BRIEF_CONFLICTS: u64 = 100;
/// A core of more literals than this is not worth shrinking one by one.
const LARGEST_SHRUNK: usize = 64;

/// A search that can stop and go on again.
pub struct MaxSat {
    pub engine: Engine,
    /// What is still to pay for each literal.
    costs: BTreeMap<Lit, u128>,
    /// For a literal that says that a sum is above some number: the sum's place, and the number.
    outputs: BTreeMap<Lit, (usize, usize)>,
    sums: Vec<CoreSum>,
    /// Cores whose sums are not made yet, with their costs. Those that share no literal come first.
    pending: Vec<(Vec<Lit>, u128)>,
    /// Only literals that cost at least this much are assumed false.
    stratum: u128,
    stage: Stage,
    bound: u128,
}

/// How many literals of a core hold. Each after the first has this `cost`.
struct CoreSum {
    totalizer: Totalizer,
    size: usize,
    cost: u128,
    /// The greatest number that there is an output for.
    counted: usize,
}

#[derive(PartialEq, Eq)]
enum Stage {
    New,
    Searching,
    HasModel,
}

#[derive(PartialEq, Eq)]
pub enum Progress {
    /// The engine has a model, which may cost less than the best known.
    Model,
    /// The bound has reached the goal.
    Finished,
    OutOfWork,
}

impl MaxSat {
    /// Each of the literals that have `costs` is paid for if it holds.
    pub fn new(engine: Engine, costs: impl IntoIterator<Item = (Lit, u128)>) -> Self {
        Self {
            engine,
            costs: costs.into_iter().filter(|&(_, cost)| cost > 0).collect(),
            outputs: BTreeMap::new(),
            sums: Vec::new(),
            pending: Vec::new(),
            stratum: u128::MAX,
            stage: Stage::New,
            bound: 0,
        }
    }

    /// No model that is below the cutoff costs less.
    pub fn bound(&self) -> u128 {
        self.bound
    }

    /// Searches for what costs less than the `goal`, and forgets all that costs the `cutoff` or
    /// more. After a model that costs just the bound, the goal must fall to that or the model be
    /// forbidden.
    pub fn advance(&mut self, goal: u128, cutoff: u128, budget: &mut Budget) -> Progress {
        if self.stage != Stage::Searching && self.bound < goal {
            self.next_stratum(cutoff, budget);
        }
        while self.bound < goal {
            let dear = self.costs.iter().filter(|&(_, &cost)| cost >= self.stratum);
            let denied: Vec<Lit> = dear.map(|(&literal, _)| literal).collect();
            if budget.is_spent() {
                return Progress::OutOfWork;
            }
            match self.engine.solve(&denied, u64::MAX, budget) {
                SatResult::Undecided => return Progress::OutOfWork,
                SatResult::Satisfied => {
                    self.stage = Stage::HasModel;
                    return Progress::Model;
                }
                SatResult::Refuted(core) if core.is_empty() => self.bound = cutoff,
                SatResult::Refuted(core) => {
                    let core = self.shrunk(core, budget);
                    self.pay(core);
                }
            }
        }
        Progress::Finished
    }

    /// Makes the sums that wait, rules out what cannot beat the `cutoff`, and picks the next
    /// literals to assume: those that cost about as much as the dearest that the latest model has.
    fn next_stratum(&mut self, cutoff: u128, budget: &mut Budget) {
        let is_first = self.stage == Stage::New;
        let held = self
            .costs
            .iter()
            .filter(|&(&literal, _)| is_first || self.engine.holds(literal));
        let unpaid = self.pending.iter().map(|&(_, cost)| cost);
        if let Some(dearest) = held.map(|(_, &cost)| cost).chain(unpaid).max() {
            self.stratum = self.stratum.min(dearest / 2);
        }
        self.stage = Stage::Searching;
        for (core, cost) in std::mem::take(&mut self.pending) {
            self.add_sum(core, cost, budget);
        }
        let room = cutoff.saturating_sub(self.bound);
        for (literal, _) in self.costs.extract_if(.., |_, cost| *cost >= room) {
            self.engine.add_clause([!literal]);
        }
    }

    /// The `core` less the literals that it is soon seen not to need.
    fn shrunk(&mut self, mut core: Vec<Lit>, budget: &mut Budget) -> Vec<Lit> {
        if core.len() > LARGEST_SHRUNK {
            return core;
        }
        // The cheapest go first, so that the rest raise the bound by more.
        core.sort_by_key(|literal| (std::cmp::Reverse(self.costs[literal]), *literal));
        let mut needed = Vec::new();
        while let Some(literal) = core.pop() {
            let others = [&needed[..], &core].concat();
            if others.is_empty() || budget.is_spent() {
                return [others, vec![literal]].concat();
            }
            match self.engine.solve(&others, BRIEF_CONFLICTS, budget) {
                SatResult::Refuted(smaller) if !smaller.is_empty() => {
                    core.retain(|each| smaller.contains(each))
                }
                _ => needed.push(literal),
            }
        }
        needed
    }

    fn pay(&mut self, core: Vec<Lit>) {
        let cost = core
            .iter()
            .map(|literal| self.costs[literal])
            .min()
            .expect("a core is not empty");
        self.bound += cost;
        for literal in &core {
            let left = self.costs[literal] - cost;
            if left > 0 {
                self.costs.insert(*literal, left);
            } else {
                self.costs.remove(literal);
            }
            if let Some(&(sum, above)) = self.outputs.get(literal) {
                self.add_output(sum, above + 1);
            }
        }
        self.engine.add_clause(core.iter().copied());
        if core.len() > 1 {
            self.pending.push((core, cost));
        }
    }

    /// Counts the literals of a `core`, and pays at once for as many as are soon seen to hold.
    fn add_sum(&mut self, core: Vec<Lit>, cost: u128, budget: &mut Budget) {
        let sum = self.sums.len();
        self.sums.push(CoreSum {
            size: core.len(),
            totalizer: core.into_iter().collect(),
            cost,
            counted: 0,
        });
        for above in 1.. {
            let Some(output) = self.add_output(sum, above) else {
                return;
            };
            if budget.is_spent() {
                return;
            }
            let result = self.engine.solve(&[output], BRIEF_CONFLICTS, budget);
            if !matches!(result, SatResult::Refuted(_)) {
                return;
            }
            self.bound += cost;
            self.costs.remove(&output);
            self.engine.add_clause([output]);
        }
    }

    /// Puts a cost on more than `above` literals of a `sum` holding, unless that is done or cannot
    /// be.
    fn add_output(&mut self, place: usize, above: usize) -> Option<Lit> {
        let sum = &mut self.sums[place];
        if above <= sum.counted || above >= sum.size {
            return None;
        }
        sum.counted = above;
        let output = self.engine.exceeds(&mut sum.totalizer, above);
        self.costs.insert(output, sum.cost);
        self.outputs.insert(output, (place, above));
        Some(output)
    }
}
