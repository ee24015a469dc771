//! The cheapest leaves where a node may be under several parents, which is NP-hard.
//!
//! A part that shares nothing has a price of its own, as in a tree. Paying for a shared node in
//! each place gives a first plan, and paying an equal share in each gives a bound. If they differ,
//! the open choices become a [circuit], on which four searches take [turns](search).

mod branch;
mod circuit;
mod cores;
mod draft;
mod frontier;
mod linear;
mod local;
mod mend;
mod pool;
mod prices;
mod proof;
mod ranges;
mod reduce;
mod required;
mod rows;
mod search;
mod settle;
mod splits;
#[cfg(test)]
mod tests;

use super::list::{self, Next, Plans, Start, Wanted};
use super::parts::Parts;
use super::teams::{NEVER, Teams};
use crate::error::Error;
use crate::graph::Tree;
use crate::problem::estimate::Estimate;
use crate::problem::quorum::Options;
use crate::solve::budget::Budget;
use crate::solve::solution::{Choice, Solution};
use pool::{Plan, Pool};
use prices::Lean;
use reduce::reduce;
use search::Search;
use settle::Outlook;

/// Shares of a price are counted in fractions of a unit, which every number up to 16 divides.
const FRACTIONS: u128 = 720_720;

struct Solver<'a> {
    parts: Parts<'a>,
    teams: Teams<'a>,
    best: Choice<u128>,
    /// By node: whether the best plan of the sweeps calls on it.
    is_called: Vec<bool>,
}

pub fn solve(tree: &Tree, options: &Options, budget: &mut Budget) -> Result<Solution<u128>, Error> {
    let mut teams = Teams::new(tree, options, budget);
    let parts = Parts::new(tree, options, &mut teams);
    // The rest is solved as if the parts cost what was found for them.
    let gap = teams.gap;
    let mut solver = Solver {
        parts,
        teams,
        best: Choice {
            plan: Vec::new(),
            estimate: Estimate {
                value: NEVER,
                bound: 0,
            },
        },
        is_called: Vec::new(),
    };
    solver.run()?;
    solver.drop_free_spares();
    let mut best = solver.best;
    let Estimate { value, bound } = best.estimate;
    best.estimate.bound = bound.min(value).saturating_sub(gap);
    Ok(best.finish())
}

pub fn plans(
    tree: &Tree,
    options: &Options,
    wanted: Wanted,
    budget: &mut Budget,
) -> Result<Plans, Error> {
    let mut teams = Teams::new(tree, options, budget);
    let mut parts = Parts::new(tree, options, &mut teams);
    if !parts.is_gate[0] || parts.is_settled[0] {
        return list::of_tree(&parts, teams, wanted);
    }
    let gap = teams.gap;
    parts.sweep(&mut teams, Lean::High, |_, price| price);
    if parts.prices[0] == NEVER {
        return Err(teams.blame());
    }
    teams.gap = gap;
    let (circuit, legend) = reduce(&parts, None);
    let too_dear = (wanted.up_to / legend.unit).saturating_add(1);
    let counts = legend.counts(&circuit, &parts.called_on(&[0], &teams.picked));
    let mut search = Search::new(
        &circuit,
        Pool::new(wanted.most, too_dear),
        &counts,
        teams.budget,
    );
    let next = |budget: &mut Budget| {
        let bound = search.run(budget);
        let is_proved = bound >= search.pool.goal();
        let start = |plan: &Plan| Start {
            cost: plan.cost * legend.unit,
            draws: legend.draws(plan),
        };
        Next {
            start: search.pool.take().as_deref().map(start),
            floor: (!is_proved).then(|| bound * legend.unit),
        }
    };
    list::list(&parts, teams, &legend.classes, next, wanted)
}

impl Solver<'_> {
    fn run(&mut self) -> Result<(), Error> {
        self.parts
            .sweep(&mut self.teams, Lean::High, |_, price| price);
        if self.parts.prices[0] == NEVER {
            return Err(self.teams.blame());
        }
        let highs = self.parts.prices.clone();
        self.offer_picked();
        self.share_prices();
        if self.is_over() {
            return Ok(());
        }
        let options = self.parts.options;
        let if_unshared = |node, price| if options.places(node) > 1 { 0 } else { price };
        self.parts.sweep(&mut self.teams, Lean::Low, if_unshared);
        if !self.is_over() {
            let lows = self.parts.prices.clone();
            self.search(&Outlook { highs, lows });
        }
        Ok(())
    }

    /// A leaf that costs nothing does not make a plan worse, but it must not be there for nothing.
    fn drop_free_spares(&mut self) {
        let Parts { tree, options, .. } = self.parts;
        let is_given = |leaf: &u32| options.given.binary_search(leaf).is_ok();
        let is_free = |leaf: &u32| self.parts.prices[*leaf as usize] == 0 && !is_given(leaf);
        if !self.best.plan.iter().any(is_free) {
            return;
        }
        let within = options.clone().exclude(tree.leaves_except(&self.best.plan));
        let first = Wanted {
            most: 1,
            up_to: NEVER,
        };
        // A list has its first plan without any search.
        let budget = &mut self.teams.budget.of_work(0);
        if let Ok(plans) = plans(tree, &within, first, budget) {
            self.best.plan = plans.solutions()[0].plan();
            self.best.estimate.value = plans.solutions()[0].value();
        }
    }

    fn is_over(&mut self) -> bool {
        self.best.estimate.bound >= self.best.estimate.value || self.teams.budget.is_spent()
    }

    /// Bounds the cost by a sweep in which each place of a shared node pays an equal share.
    fn share_prices(&mut self) {
        let options = self.parts.options;
        let is_gate = self.parts.is_gate.clone();
        let scale = if self.best.estimate.value < u128::from(u64::MAX) && is_gate[0] {
            FRACTIONS
        } else {
            1
        };
        let share = |node: u32, price: u128| {
            let scale = if is_gate[node as usize] { 1 } else { scale };
            price.saturating_mul(scale).min(NEVER - 1) / u128::from(options.places(node))
        };
        self.parts.sweep(&mut self.teams, Lean::Low, share);
        self.best.estimate.bound = self.parts.prices[0].div_ceil(scale);
        self.offer_picked();
    }

    /// Offers the plan of the teams that are picked, and then the best that wins the same shared
    /// nodes or swaps some for others.
    fn offer_picked(&mut self) {
        let options = self.parts.options;
        if self.offer(&[0]) && !self.is_over() {
            let is_paid = |node: u32| self.is_called[node as usize] && options.places(node) > 1;
            let charge = |node, price| if is_paid(node) { 0 } else { price };
            self.parts.sweep(&mut self.teams, Lean::High, charge);
            self.offer(&[0]);
        }
    }

    /// Offers the plan in which the `first` nodes call on the teams that are picked, and says
    /// whether it is the best so far.
    fn offer(&mut self, first: &[u32]) -> bool {
        let is_called = self.parts.called_on(first, &self.teams.picked);
        let (plan, value) = self.parts.plan(&is_called);
        let is_best = value < self.best.estimate.value;
        if is_best {
            self.best.plan = plan;
            self.best.estimate.value = value;
            self.is_called = is_called;
        }
        is_best
    }

    fn search(&mut self, outlook: &Outlook) {
        let (circuit, legend) = reduce(&self.parts, Some(outlook));
        let pool = Pool::new(1, self.best.estimate.value.div_ceil(legend.unit));
        let counts = legend.counts(&circuit, &self.is_called);
        let mut search = Search::new(&circuit, pool, &counts, self.teams.budget);
        let bound = search.run(self.teams.budget);
        let bound = bound.saturating_mul(legend.unit);
        self.best.estimate.bound = self.best.estimate.bound.max(bound);
        if let Some(plan) = search.pool.best() {
            let draws = legend.draws(plan).into_iter();
            let cheapest = |(class, size)| &legend.classes[class as usize][..size as usize];
            self.offer(&Vec::from_iter(draws.flat_map(cheapest).copied()));
        }
    }
}
