//! The cheapest leaves where a node may be under several parents, which is NP-hard.
//!
//! A part that shares nothing has a price of its own, as in a tree. The rest is a choice of the
//! shared nodes to win: given that, a sweep finds every team. Paying for a shared node in each
//! place gives a first plan, and paying an equal part in each gives a bound. If they differ, the
//! open choices become clauses, whose cheapest model is the best plan.

mod formula;
mod prices;
#[cfg(test)]
mod tests;

use super::teams::{NEVER, Teams};
use crate::error::Error;
use crate::graph::{Sharing, Tree};
use crate::problem::estimate::Estimate;
use crate::problem::quorum::Options;
use crate::solve::budget::Budget;
use crate::solve::maxsat::Progress;
use crate::solve::solution::{Choice, Solution};
use formula::Formula;
use prices::Structure;

struct Search<'a> {
    structure: Structure<'a>,
    teams: Teams<'a>,
    best: Choice<u128>,
}

pub fn solve(
    tree: &Tree,
    options: &Options,
    sharing: &Sharing,
    budget: &mut Budget,
) -> Result<Solution<u128>, Error> {
    let mut teams = Teams::new(tree, options, budget);
    let structure = Structure::new(tree, options, sharing, &mut teams);
    // The rest is solved as if the unshared parts cost what was found for them.
    let gap = teams.gap;
    let mut search = Search {
        structure,
        teams,
        best: Choice {
            plan: Vec::new(),
            estimate: Estimate {
                value: NEVER,
                bound: 0,
            },
        },
    };
    search.run()?;
    let mut best = search.best;
    best.estimate.bound = best
        .estimate
        .bound
        .min(best.estimate.value)
        .saturating_sub(gap);
    Ok(best.finish())
}

impl Search<'_> {
    fn run(&mut self) -> Result<(), Error> {
        self.structure
            .sweep(&mut self.teams, false, |_, price| price);
        if self.structure.prices[0] == NEVER {
            return Err(self.teams.blame());
        }
        let highs = self.structure.prices.clone();
        self.offer_picked();

        let sharing = self.structure.sharing;
        let part = |node, price: u128| price / u128::from(sharing.places(node));
        self.structure.sweep(&mut self.teams, true, part);
        self.best.estimate.bound = self.structure.prices[0];
        self.offer_picked();
        if self.best.estimate.bound >= self.best.estimate.value || self.teams.budget.is_spent() {
            return Ok(());
        }

        self.structure.sweep(&mut self.teams, true, |_, _| 0);
        let Formula {
            mut search,
            literals,
        } = Formula::new(&self.structure, &highs);
        while search.advance(self.best.estimate.value, self.teams.budget) == Progress::Model {
            let is_won = |node| {
                literals
                    .get(&node)
                    .is_some_and(|&literal| search.engine.holds(literal))
            };
            let charge = |node, _| if is_won(node) { 0 } else { NEVER };
            self.structure.sweep(&mut self.teams, false, charge);
            self.offer_picked();
        }
        self.best.estimate.bound = self.best.estimate.bound.max(search.bound());
        Ok(())
    }

    /// Offers the plan of the teams that are picked, and then the best that wins the same shared
    /// nodes or swaps some for others.
    fn offer_picked(&mut self) {
        for _ in 0..2 {
            let is_called = self.structure.called_on(&self.teams.picked);
            let (plan, value) = self.structure.plan(&is_called);
            if value >= self.best.estimate.value {
                return;
            }
            self.best.plan = plan;
            self.best.estimate.value = value;
            let charge = |node: u32, price| if is_called[node as usize] { 0 } else { price };
            self.structure.sweep(&mut self.teams, false, charge);
        }
    }
}
