//! Plans made on the graph itself, for when the cover is too large or the time too short. Nothing
//! here is optimal.

use super::demand::Demand;
use crate::graph::{NONE, flags, nodes_where};
use crate::solve::budget::Budget;
use std::cmp::Reverse;
use std::collections::VecDeque;

/// How often, on average, `first_fit` may follow each link before it stops revisiting pages.
const VISITS: usize = 8;
/// A search from one page follows a link about this many times slower than a sweep over all does.
const WASTE_SHARE: usize = 4;

/// Completes the `plan` in linear time: each page still unserved gets a link, upstream pages first.
pub fn first_fit(demand: &mut Demand<'_>, mut plan: Vec<u32>) -> Vec<u32> {
    let unserved = demand.unserved(&plan);
    // By page: how many links it lies from the nearest planned page, as far as is known.
    let mut distance = demand.spread.distance.clone();
    let mut allowance = VISITS * demand.outgoing.total();
    let mut queue = VecDeque::new();
    for target in upstream_first(demand, &unserved) {
        if distance[target as usize] != NONE {
            continue;
        }
        plan.push(target);
        distance[target as usize] = 0;
        queue.push_back(target);
        while let Some(page) = queue.pop_front() {
            let onward = distance[page as usize] + 1;
            if onward > demand.radius {
                continue;
            }
            for &next in &demand.outgoing[page as usize] {
                allowance = allowance.saturating_sub(1);
                // A page that is served already passes more on if this link is nearer to it.
                let known = distance[next as usize];
                if known == NONE || (known > onward && allowance > 0) {
                    distance[next as usize] = onward;
                    queue.push_back(next);
                }
            }
        }
    }
    plan
}

/// The `pages`, each before those that it leads to unless they lead back: a depth-first search's
/// order, reversed.
fn upstream_first(demand: &Demand<'_>, pages: &[u32]) -> Vec<u32> {
    let mut unseen = flags(demand.pages(), pages);
    let mut order = Vec::new();
    // Each page on the way down, with the links from it that are still to be followed.
    let mut path = Vec::new();
    for &start in pages {
        if !unseen[start as usize] {
            continue;
        }
        unseen[start as usize] = false;
        path.push((start, demand.outgoing[start as usize].iter()));
        while let Some((page, targets)) = path.last_mut() {
            if let Some(&target) = targets.find(|&&target| unseen[target as usize]) {
                unseen[target as usize] = false;
                path.push((target, demand.outgoing[target as usize].iter()));
            } else {
                order.push(*page);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}

/// Completes the `plan` with links that each serve nearly the most unserved pages, and drops any
/// that others make needless. What the budget does not cover is left to `first_fit`.
pub fn greatest_gain(demand: &mut Demand<'_>, mut plan: Vec<u32>, budget: &mut Budget) -> Vec<u32> {
    let unserved = demand.unserved(&plan);
    let mut is_unserved = flags(demand.pages(), &unserved);
    let mut left = unserved.len();
    // By page: how many unserved pages its link would serve, as last estimated or counted.
    let mut gains = demand.count_walks(demand.outgoing, &unserved);
    let mut candidates = nodes_where(demand.pages(), |page| {
        gains[page] > 0 && !demand.ignored[page]
    });
    candidates.sort_by_key(|&page| Reverse(gains[page as usize]));
    // Each pass plans every link that gains at least the bar, which falls by an eighth each time.
    let mut bar = u32::MAX;
    // The work spent on pages that fell short. Once it would pay for a sweep, one rules out others.
    let mut wasted = 0;
    while left > 0 && !budget.is_spent() {
        let greatest = candidates.iter().map(|&page| gains[page as usize]).max();
        bar = bar.min(greatest.unwrap_or(0));
        bar = (bar - bar.div_ceil(8)).max(1);
        for &page in &candidates {
            if wasted > demand.outgoing.total() / WASTE_SHARE + demand.pages() {
                wasted = 0;
                budget.spend(demand.lower_gains(&mut gains, &is_unserved));
            }
            // Gains only fall, so a page whose last known gain is under the bar need not be looked
            // at.
            let gain = &mut gains[page as usize];
            if *gain < bar {
                continue;
            }
            let work = demand.serve(&[page]);
            if left == 0 || !budget.spend(work) {
                break;
            }
            *gain = demand
                .served()
                .filter(|&served| is_unserved[served])
                .count() as u32;
            if *gain >= bar {
                for served in demand.served() {
                    is_unserved[served] = false;
                }
                left -= *gain as usize;
                *gain = 0;
                plan.push(page);
            } else {
                wasted += work;
            }
        }
    }
    let plan = first_fit(demand, plan);
    without_needless(demand, plan, budget)
}

/// Drops each link whose needy pages all have another, for as long as the budget lasts.
fn without_needless(demand: &mut Demand<'_>, plan: Vec<u32>, budget: &mut Budget) -> Vec<u32> {
    let mut servers = vec![0u32; demand.pages()];
    for &target in &plan {
        if !budget.spend(demand.serve(&[target])) {
            return plan;
        }
        for page in demand.served() {
            servers[page] += 1;
        }
    }
    let mut kept = Vec::with_capacity(plan.len());
    for (at, &target) in plan.iter().enumerate() {
        if !budget.spend(demand.serve(&[target])) {
            kept.extend(&plan[at..]);
            break;
        }
        if demand
            .served()
            .any(|page| servers[page] == 1 && demand.needy[page])
        {
            kept.push(target);
        } else {
            for page in demand.served() {
                servers[page] -= 1;
            }
        }
    }
    kept
}
