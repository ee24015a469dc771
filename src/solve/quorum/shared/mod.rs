//! The cheapest leaves where a node may be under several parents, which is NP-hard.
//!
//! A part that shares nothing has a price of its own, as in a tree. Paying for a shared node in
//! each place gives a first plan, and paying a share in each gives a bound. If they differ,
//! the open choices become a [circuit], on which four searches take [turns](search).

mod branch;
mod circuit;
mod cores;
mod draft;
mod local;
mod mend;
mod pool;
mod ranges;
mod reduce;
mod required;
mod search;
mod settle;
mod sweeps;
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
use circuit::Circuit;
use pool::{Plan, Pool};
use reduce::{Legend, reduce};
use search::Search;
use sweeps::Sweeps;

pub fn solve(tree: &Tree, options: &Options, budget: &mut Budget) -> Result<Solution<u128>, Error> {
    let mut teams = Teams::new(tree, options, budget);
    let parts = Parts::new(tree, options, &mut teams);
    let mut sweeps = Sweeps::run(parts, teams)?;
    improve(&mut sweeps);
    drop_free_spares(&mut sweeps);
    let Choice { plan, estimate } = sweeps.best;
    let value = estimate.value;
    let bound = estimate.bound.min(value).saturating_sub(sweeps.teams.gap);
    let estimate = Estimate { value, bound };
    Ok(Choice { plan, estimate }.finish())
}

pub fn plans(
    tree: &Tree,
    options: &Options,
    wanted: Wanted,
    budget: &mut Budget,
) -> Result<Plans, Error> {
    let mut teams = Teams::new(tree, options, budget);
    let parts = Parts::new(tree, options, &mut teams);
    if !parts.is_gate[0] || parts.is_settled[0] {
        return list::of_tree(&parts, teams, wanted);
    }
    let mut sweeps = Sweeps::run(parts, teams)?;
    let (circuit, legend) = reduce(&sweeps.parts, None, None).expect("it has no deadline");
    let pool = Pool::new(wanted.most, (wanted.up_to / legend.unit).saturating_add(1));
    let mut search = start(&mut sweeps, &circuit, &legend, pool);
    let next = |budget: &mut Budget| {
        let bound = search.run(budget);
        let floor = (bound < search.pool.goal()).then(|| bound * legend.unit);
        let start = |plan: &Plan| Start {
            cost: plan.cost * legend.unit,
            draws: legend.draws(plan),
        };
        let start = search.pool.take().as_deref().map(start);
        Next { start, floor }
    };
    list::list(&sweeps.parts, sweeps.teams, &legend.classes, next, wanted)
}

/// A search of the `circuit` that starts from the plan and the bound of the `sweeps`.
fn start<'a>(
    sweeps: &mut Sweeps<'_>,
    circuit: &'a Circuit,
    legend: &Legend,
    pool: Pool,
) -> Search<'a> {
    let counts = legend.counts(circuit, &sweeps.is_called);
    let budget = &mut *sweeps.teams.budget;
    let mut search = Search::new(circuit, pool, &counts, sweeps.has_counting, budget);
    search.bound = sweeps.best.estimate.bound.div_ceil(legend.unit);
    search
}

/// Searches for a better plan than that of the `sweeps`.
fn improve(sweeps: &mut Sweeps<'_>) {
    let deadline = Some(sweeps.teams.budget.deadline());
    let bounds = sweeps.price_bounds();
    let reduced = bounds.and_then(|bounds| reduce(&sweeps.parts, Some(&bounds), deadline));
    let Some((circuit, legend)) = reduced else {
        return;
    };
    let pool = Pool::new(1, sweeps.best.estimate.value.div_ceil(legend.unit));
    let mut search = start(sweeps, &circuit, &legend, pool);
    let bound = search.run(sweeps.teams.budget);
    sweeps.best.estimate.bound = bound.saturating_mul(legend.unit);
    if let Some(plan) = search.pool.best() {
        let draws = legend.draws(plan).into_iter();
        let cheapest = |(class, size)| &legend.classes[class as usize][..size as usize];
        let drawn = Vec::from_iter(draws.flat_map(cheapest).copied());
        sweeps.offer(sweeps.called_on(&drawn));
    }
}

/// A leaf that costs nothing does not make a plan worse, but it must not be there for nothing.
fn drop_free_spares(sweeps: &mut Sweeps<'_>) {
    let Parts { tree, options, .. } = sweeps.parts;
    let best = &mut sweeps.best;
    let is_given = |leaf: &u32| options.given.binary_search(leaf).is_ok();
    let is_free = |leaf: &u32| sweeps.parts.prices[*leaf as usize] == 0 && !is_given(leaf);
    if !best.plan.iter().any(is_free) {
        return;
    }
    let within = options.clone().exclude(tree.leaves_except(&best.plan));
    let first = Wanted {
        most: 1,
        up_to: NEVER,
    };
    // A list has its first plan without any search.
    let budget = &mut sweeps.teams.budget.of_work(0);
    if let Ok(plans) = plans(tree, &within, first, budget) {
        best.plan = plans.solutions()[0].plan();
        best.estimate.value = plans.solutions()[0].value();
    }
}
