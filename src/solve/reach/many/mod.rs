//! Sites with several links a page: a set cover, in which each page that is too deep must lie within K - 1 links of
//! some planned page.
//!
//! The whole cover can be far too large to write down. So pages that nothing links to are planned first, on the graph,
//! and of the pages that they leave unserved only some are written down as elements, as many as fit. A bound for some
//! of the pages holds for all, and a best plan for some that happens to serve all is a best plan. Otherwise pages that
//! it misses are added, and the cover is solved again.

mod greedy;
mod model;
mod site;
#[cfg(test)]
mod tests;

use crate::graph::{Links, Lists};
use crate::problem::reach::Options;
use crate::solve::budget::Budget;
use crate::solve::cover::{self, Cover};
use model::Model;
use site::Site;
use std::time::Instant;

/// How many pairs of a page and a page that would serve it are written down: at first, and at most.
#[derive(Clone, Copy)]
pub struct Room {
    pub first: usize,
    pub most: usize,
}

/// A pair takes about 24 bytes at the peak.
pub const ROOM: Room = Room {
    first: 1 << 22,
    most: 1 << 25,
};
/// The work for a cover that lacks some pages, for each pair that there is room for.
const WORK_PER_PAIR: u64 = 32;

pub fn solve(links: &Links, outgoing: &Lists, options: &Options, room: Room) -> Cover {
    let budget = &mut Budget::new(options.time_limit);
    let mut site = Site::new(links, outgoing, options);
    let (forced, mut missed) = (site.forced.clone(), site.unserved(&[]));
    let mut best = Cover {
        sets: greedy::hasty(&mut site, Vec::new()),
        bound: site.counting_bound(&missed),
    };
    let (mut model, mut pairs, mut has_tried_greedy) = (Model::new(&site), room.first, false);
    let wanted = missed.len();
    while best.bound < best.sets.len() && !budget.is_spent() {
        let started = Instant::now();
        let has_grown = model.add(
            &mut site,
            &missed,
            pairs.min(room.most.saturating_sub(model.pairs())),
            &mut budget.of_time(0.3),
        );
        if !has_tried_greedy && model.pairs() / model.pages().max(1) * wanted > room.most {
            has_tried_greedy = true;
            let plan = greedy::careful(&mut site, Vec::new(), &mut budget.of_time(0.6));
            best.sets = std::cmp::min_by_key(best.sets, plan, Vec::len);
        }
        if budget.is_spent() {
            break;
        }
        // With nothing more to add, the cover may have all the time; until then, only so much work.
        let is_last = model.pages() == wanted || !has_grown;
        let mut share = budget.of_work(if is_last {
            u64::MAX
        } else {
            WORK_PER_PAIR * pairs as u64
        });
        let found = cover::solve(model.servers(), outgoing.len(), &mut share);
        missed = site.unserved(&found.sets);
        best.bound = best.bound.max(found.bound);
        let plan = if missed.is_empty() {
            found.sets
        } else {
            greedy::careful(
                &mut site,
                found.sets,
                &mut budget.of_work(WORK_PER_PAIR * pairs as u64),
            )
        };
        best.sets = std::cmp::min_by_key(best.sets, plan, Vec::len);
        // Setting up a cover cannot be interrupted, and the next would be larger.
        if is_last && model.pairs() >= room.most || budget.time_left() < started.elapsed() / 2 {
            break;
        }
        pairs = room.most.min(2 * pairs);
    }
    best.sets.extend(&forced);
    best.sets.sort_unstable();
    Cover {
        bound: best.bound + forced.len(),
        ..best
    }
}
