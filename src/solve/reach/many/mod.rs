//! Sites with several links a page: a set cover, in which each page that is too deep must lie
//! within K - 1 links of some planned page.
//!
//! The whole cover can be far too large to write down. So pages that nothing links to are planned
//! first, on the graph, and of the pages that they leave unserved only some are written down as
//! elements, as many as fit. A bound for some of the pages holds for all, and a best plan for some
//! that happens to serve all is a best plan. Otherwise pages that it misses are added, and the
//! cover is solved again.

mod demand;
mod greedy;
mod model;
#[cfg(test)]
mod tests;

use crate::graph::{Links, Lists};
use crate::machine::threads;
use crate::problem::reach::Options;
use crate::solve::budget::Budget;
use crate::solve::cover::{self, Cover};
use demand::Demand;
use model::Model;

/// How many pairs of a page and a page that would serve it are written down: at first, and at most.
#[derive(Clone, Copy)]
pub struct PairLimits {
    pub first: usize,
    pub most: usize,
}

/// A pair takes about 24 bytes at the peak.
pub const PAIR_LIMITS: PairLimits = PairLimits {
    first: 1 << 22,
    most: 1 << 25,
};
/// The work for a cover that lacks some pages, for each pair that there is room for.
const WORK_PER_PAIR: u64 = 32;
/// The most of a search that one round of writing pages down may take.
const WRITING_SHARE: f64 = 0.3;
/// The most of a search that the greedy plan for a site too large to write down may take.
const GREEDY_SHARE: f64 = 0.6;
/// The most that the bound for such a site may take.
const BOUND_SHARE: f64 = 0.3;

pub fn solve(
    links: &Links,
    outgoing: &Lists,
    options: &Options,
    limits: PairLimits,
    budget: &mut Budget,
) -> Cover {
    let mut search = Search::new(Demand::new(links, outgoing, options));
    search.run(limits, budget);
    let Search {
        mut best, demand, ..
    } = search;
    best.bound += demand.forced.len();
    best.sets.extend(demand.forced);
    best.sets.sort_unstable();
    best
}

/// The search for the links that a plan needs beside the forced ones.
struct Search<'a> {
    demand: Demand<'a>,
    needy_count: usize,
    model: Model,
    /// The needy pages that the latest cover of the model leaves unserved.
    missed: Vec<u32>,
    best: Cover,
}

impl<'a> Search<'a> {
    /// Starts with a plan and a bound that take linear time, since there may be time for no more.
    fn new(mut demand: Demand<'a>) -> Self {
        let missed = demand.unserved(&[]);
        let best = Cover {
            sets: greedy::first_fit(&mut demand, Vec::new()),
            bound: demand.counting_bound(&missed),
        };
        Self {
            needy_count: missed.len(),
            model: Model::new(&demand),
            demand,
            missed,
            best,
        }
    }

    /// Solves ever larger models, until the best plan is proved or the room or budget is used up.
    fn run(&mut self, limits: PairLimits, budget: &mut Budget) {
        let mut pairs = limits.first;
        let mut has_tried_greedy = false;
        while self.best.bound < self.best.sets.len() && !budget.is_spent() {
            let more_pairs = pairs.min(limits.most.saturating_sub(self.model.pairs()));
            let has_grown = budget.lend(budget.share(WRITING_SHARE), |budget| {
                self.model
                    .add(&mut self.demand, &self.missed, more_pairs, budget)
            });
            if !has_tried_greedy && self.estimated_pairs() > limits.most {
                has_tried_greedy = true;
                self.plan_and_bound_apart(budget);
            }
            if budget.is_spent() {
                return;
            }
            // With nothing more to add, the cover may have all the time; until then, only so much
            // work.
            let is_last = self.model.pages() == self.needy_count || !has_grown;
            let work = WORK_PER_PAIR * pairs as u64;
            let cover_work = if is_last { u64::MAX } else { work };
            let cover_model = |budget: &mut Budget| {
                cover::solve(self.model.servers(), self.demand.pages(), budget)
            };
            let Some(cover) = budget.lend(cover_work, cover_model) else {
                return;
            };
            budget.lend(work, |budget| self.learn_from(cover, budget));
            if is_last && self.model.pairs() >= limits.most {
                return;
            }
            pairs = limits.most.min(2 * pairs);
        }
    }

    /// For a site that is too large to write down: a greedy plan on the graph, and meanwhile a
    /// bound from the pages that are written.
    fn plan_and_bound_apart(&mut self, budget: &mut Budget) {
        let pages = self.demand.pages();
        let mut for_bound = budget.of_work(budget.share(BOUND_SHARE));
        let mut bound = 0;
        let mut plan = Vec::new();
        budget.lend(budget.share(GREEDY_SHARE), |budget| {
            threads::both(
                || plan = greedy::greatest_gain(&mut self.demand, Vec::new(), budget),
                || bound = cover::bound(self.model.servers(), pages, &mut for_bound),
            );
        });
        self.best.bound = self.best.bound.max(bound);
        self.offer(plan);
    }

    /// How many pairs the whole cover has, if the pages written down are typical.
    fn estimated_pairs(&self) -> usize {
        self.model.pairs() / self.model.pages().max(1) * self.needy_count
    }

    /// Takes from a `cover` of the model a bound, a plan, and the pages to write down next.
    fn learn_from(&mut self, cover: Cover, budget: &mut Budget) {
        self.best.bound = self.best.bound.max(cover.bound);
        self.missed = self.demand.unserved(&cover.sets);
        if self.missed.is_empty() {
            self.offer(cover.sets);
        } else {
            let completed = greedy::greatest_gain(&mut self.demand, cover.sets, budget);
            self.offer(completed);
        }
    }

    fn offer(&mut self, plan: Vec<u32>) {
        if plan.len() < self.best.sets.len() {
            self.best.sets = plan;
        }
    }
}
