//! The best plans from which no leaf can be dropped, the best first.
//!
//! A tree has one start, which is its root. With shared nodes a search supplies the starts: how
//! many parts to draw from each class of alike ones. Each start has its [variants].

mod teams;
mod variants;

pub use variants::Start;

use super::parts::Parts;
use super::teams::{NEVER, Teams};
use crate::error::Error;
use crate::graph::Lists;
use crate::problem::estimate::Estimate;
use crate::solve::budget::Budget;
use crate::solve::solution::{Choice, Solution};
use variants::Variants;

/// A list ends at so many plans, or once they have so many leaves in all.
pub const MOST_PLANS: usize = 1_000_000;
pub const MOST_LEAVES: usize = 50_000_000;
/// So much work is done even when no time is left, which lists what is known already.
const FREE_WORK: usize = 1 << 22;

/// The best plans of a vote. See [`plans`](crate::quorum::plans).
#[derive(Debug, Clone)]
pub struct Plans {
    solutions: Vec<Solution<u128>>,
    floor: Option<u128>,
}

impl Plans {
    /// The plans, the best first. The bound of each is that of the best plan of all.
    pub fn solutions(&self) -> &[Solution<u128>] {
        &self.solutions
    }

    /// Whether it is proved that no plan is missing. Of those that tie for the last place of so
    /// many, any may be left out.
    pub fn is_complete(&self) -> bool {
        self.floor.is_none()
    }

    /// If the list is not complete, the least that a plan could cost that is missing from it.
    pub fn floor(&self) -> Option<u128> {
        self.floor
    }
}

#[derive(Clone, Copy)]
pub struct Wanted {
    pub most: usize,
    pub up_to: u128,
}

/// What a search says when it is asked for the next start.
pub struct Next {
    pub start: Option<Start>,
    /// If a better one may have been missed, the least that this could cost.
    pub floor: Option<u128>,
}

/// Lists the plans of `parts` whose root shares nothing, or is settled.
pub fn of_tree(parts: &Parts<'_>, teams: Teams<'_>, wanted: Wanted) -> Result<Plans, Error> {
    if parts.prices[0] == NEVER {
        return Err(teams.blame());
    }
    let mut classes = Lists::new();
    classes.push([0]);
    let draws = Vec::from_iter((!parts.is_settled[0]).then_some((0, 1)));
    let cost = parts.prices[0];
    let mut only = Some(Start { cost, draws });
    let next = |_: &mut Budget| Next {
        start: only.take(),
        floor: None,
    };
    list(parts, teams, &classes, next, wanted)
}

/// Lists the plans that come from the starts, of which `next` gives one after another by cost.
pub fn list(
    parts: &Parts<'_>,
    teams: Teams<'_>,
    classes: &Lists,
    mut next: impl FnMut(&mut Budget) -> Next,
    wanted: Wanted,
) -> Result<Plans, Error> {
    let budget = teams.budget;
    let mut variants = Variants::new(parts, &teams.picked, classes);
    let mut listed: Vec<(u128, Vec<u32>)> = Vec::new();
    let mut leaves = 0;
    let mut late_work = 0;
    let mut floors = Vec::new();
    // No start that is yet to come costs less than this, if any is to come.
    let mut coming = Some(0);
    while listed.len() < wanted.most {
        let mut cheapest = variants.peek(budget);
        if coming.is_some_and(|coming| cheapest.is_none_or(|cheapest| coming < cheapest)) {
            let Next { start, floor } = next(budget);
            floors.extend(floor);
            coming = start.as_ref().map(|start| start.cost);
            if let Some(start) = start {
                variants.add(start);
            }
            cheapest = variants.peek(budget);
        }
        let Some(cheapest) = cheapest.filter(|&cheapest| cheapest <= wanted.up_to) else {
            break;
        };
        let work = std::mem::take(&mut variants.work);
        if !budget.spend(work) {
            late_work += work;
        }
        if late_work > FREE_WORK || listed.len() == MOST_PLANS || leaves >= MOST_LEAVES {
            floors.push(cheapest);
            break;
        }
        let mut plan = variants.take().expect("the next plan has a cost");
        let cost = plan.iter().map(|&leaf| parts.prices[leaf as usize]).sum();
        plan.extend(&parts.options.given);
        plan.sort_unstable();
        leaves += plan.len();
        listed.push((cost, plan));
    }
    listed.sort_unstable_by(|(cost, plan), (other_cost, other)| {
        (cost, plan.len(), plan).cmp(&(other_cost, other.len(), other))
    });
    let first = listed.first().map(|&(cost, _)| cost);
    // A knapsack that is not proved leaves the whole order in doubt.
    if teams.gap > 0 || !variants.is_exact() {
        floors.push(first.unwrap_or(wanted.up_to));
    }
    let floor = floors.into_iter().min();
    let floor = floor.map(|floor| floor.saturating_sub(teams.gap));
    if listed.is_empty() && floor.is_some() {
        return Err(Error::OutOfTime);
    }
    let bound = first.into_iter().chain(floor).min().unwrap_or(0);
    let solution = |(value, plan)| {
        let estimate = Estimate { value, bound };
        Choice { plan, estimate }.finish()
    };
    let solutions = listed.into_iter().map(solution).collect();
    Ok(Plans { solutions, floor })
}
