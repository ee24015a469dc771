//! The cheapest leaves where a node may be under several parents, which is NP-hard.
//!
//! A part that shares nothing has a price of its own, as in a tree. Paying for a shared node in
//! each place gives a first plan, and paying a share in each gives a bound. If they differ,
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
mod shares;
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
use shares::Shares;

/// How many sweeps in a row may leave the gap about as it is, after several that did not.
const MOST_PATIENCE: usize = 10;
/// The most of the work that goes to those sweeps.
const SHARE_OF_SWEEPS: f64 = 0.1;

struct Solver<'a> {
    parts: Parts<'a>,
    teams: Teams<'a>,
    best: Choice<u128>,
    /// By node: whether the best plan of the sweeps calls on it.
    is_called: Vec<bool>,
    has_counting: bool,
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
        has_counting: false,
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
        parts.has_counting(),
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
        self.has_counting = self.parts.has_counting();
        let highs = self.parts.prices.clone();
        self.offer_picked(self.called_on(&[0]));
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
        self.gap() == 0 || self.teams.budget.is_spent()
    }

    /// Bounds the cost by sweeps in which each place of a shared node pays a share, for as long as
    /// they close the gap. That alone proves most deep hierarchies.
    fn share_prices(&mut self) {
        let mut shares = Shares::new(&self.parts, self.best.estimate.value);
        let last = self.teams.budget.work_done() + self.teams.budget.share(SHARE_OF_SWEEPS);
        let mut patience = 1;
        while patience > 0 && !self.is_over() {
            let gap = self.gap();
            let charge = |place, price| shares.charge(place, price);
            self.parts.sweep(&mut self.teams, Lean::Low, charge);
            let bound = self.parts.prices[0].div_ceil(shares.scale);
            self.best.estimate.bound = self.best.estimate.bound.max(bound);
            let is_called = self.called_on(&[0]);
            // Where nothing counts, the search by cores is quicker.
            let goes_on = self.has_counting && self.teams.budget.work_done() < last;
            if goes_on {
                shares.shift(&self.parts, &is_called, &self.teams.picked);
            }
            self.offer_picked(is_called);
            patience = match self.gap() < gap - gap / 20 {
                _ if !goes_on => 0,
                true => MOST_PATIENCE.min(patience + 3),
                false => patience - 1,
            };
        }
    }

    fn gap(&self) -> u128 {
        let Estimate { value, bound } = self.best.estimate;
        value.saturating_sub(bound)
    }

    /// Offers the plan that calls on these nodes, and then the best that wins the same shared nodes
    /// or swaps some for others.
    fn offer_picked(&mut self, is_called: Vec<bool>) {
        let options = self.parts.options;
        if self.offer(is_called) && !self.is_over() {
            let is_won = |place| self.is_called[options.original(place) as usize];
            let is_paid = |place| options.places(place) > 1 && is_won(place);
            let charge = |place, price| if is_paid(place) { 0 } else { price };
            self.parts.sweep(&mut self.teams, Lean::High, charge);
            self.offer(self.called_on(&[0]));
        }
    }

    fn called_on(&self, first: &[u32]) -> Vec<bool> {
        self.parts.called_on(first, &self.teams.picked)
    }

    /// Offers the plan that calls on these nodes, and says whether it is the best so far.
    fn offer(&mut self, is_called: Vec<bool>) -> bool {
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
        if self.is_over() {
            return;
        }
        let pool = Pool::new(1, self.best.estimate.value.div_ceil(legend.unit));
        let counts = legend.counts(&circuit, &self.is_called);
        let mut search = Search::new(
            &circuit,
            pool,
            &counts,
            self.has_counting,
            self.teams.budget,
        );
        let bound = search.run(self.teams.budget);
        let bound = bound.saturating_mul(legend.unit);
        self.best.estimate.bound = self.best.estimate.bound.max(bound);
        if let Some(plan) = search.pool.best() {
            let draws = legend.draws(plan).into_iter();
            let cheapest = |(class, size)| &legend.classes[class as usize][..size as usize];
            let drawn = Vec::from_iter(draws.flat_map(cheapest).copied());
            self.offer(self.called_on(&drawn));
        }
    }
}
