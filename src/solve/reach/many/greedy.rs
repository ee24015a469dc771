//! Plans made on the graph itself, for when the cover is too large or the time too short. Nothing here is optimal.

use super::site::Site;
use crate::graph::{NONE, flags};
use crate::solve::budget::Budget;

/// How often, on average, `hasty` may follow each link before it stops revisiting pages.
const VISITS: usize = 8;

/// Completes the `plan` in linear time: each page still unserved gets a link, upstream pages first.
pub fn hasty(site: &mut Site<'_>, mut plan: Vec<u32>) -> Vec<u32> {
    let unserved = site.unserved(&plan);
    let (outgoing, mut distance) = (site.outgoing, site.spread.distance.clone());
    let (mut allowance, mut queue) = (VISITS * outgoing.total(), std::collections::VecDeque::new());
    for target in upstream_first(site, &unserved) {
        if distance[target as usize] != NONE {
            continue;
        }
        plan.push(target);
        distance[target as usize] = 0;
        queue.push_back(target);
        while let Some(page) = queue.pop_front() {
            let onward = distance[page as usize] + 1;
            for &next in outgoing[page as usize]
                .iter()
                .filter(|_| onward <= site.radius)
            {
                allowance = allowance.saturating_sub(1);
                if distance[next as usize] == NONE
                    || distance[next as usize] > onward && allowance > 0
                {
                    distance[next as usize] = onward;
                    queue.push_back(next);
                }
            }
        }
    }
    plan
}

/// The `pages`, each before those that it leads to unless they lead back: a depth-first search's order, reversed.
fn upstream_first(site: &Site<'_>, pages: &[u32]) -> Vec<u32> {
    let (mut unseen, mut order, mut path) = (flags(site.pages(), pages), Vec::new(), Vec::new());
    for &start in pages {
        path.extend(
            std::mem::take(&mut unseen[start as usize])
                .then(|| (start, site.outgoing[start as usize].iter())),
        );
        while let Some((page, targets)) = path.last_mut() {
            match targets.find(|&&target| std::mem::take(&mut unseen[target as usize])) {
                Some(&target) => path.push((target, site.outgoing[target as usize].iter())),
                None => {
                    order.push(*page);
                    path.pop();
                }
            }
        }
    }
    order.reverse();
    order
}

/// Completes the `plan` with links that each serve nearly the most unserved pages, and drops any that others make
/// needless. What the budget does not cover is left to `hasty`.
pub fn careful(site: &mut Site<'_>, mut plan: Vec<u32>, budget: &mut Budget) -> Vec<u32> {
    let unserved = site.unserved(&plan);
    let (mut is_unserved, mut gains) = (
        flags(site.pages(), &unserved),
        site.count_walks(site.outgoing, &unserved),
    );
    let mut candidates: Vec<u32> =
        crate::graph::nodes_where(site.pages(), |page| gains[page] > 0 && !site.ignored[page]);
    candidates.sort_by_key(|&page| std::cmp::Reverse(gains[page as usize]));
    let (mut bar, mut left) = (u32::MAX, unserved.len());
    while left > 0 && !budget.is_spent() {
        // Gains only fall, so a page whose last known gain is under the bar need not be looked at.
        let most = candidates
            .iter()
            .map(|&page| gains[page as usize])
            .max()
            .unwrap_or(0)
            .min(bar);
        bar = (most - most.div_ceil(3)).max(1);
        for &page in &candidates {
            if gains[page as usize] < bar {
                continue;
            }
            if left == 0 || !budget.spend(site.serve(&[page])) {
                break;
            }
            gains[page as usize] = site
                .spread
                .found
                .iter()
                .filter(|&&page| is_unserved[page as usize])
                .count() as u32;
            if gains[page as usize] >= bar {
                site.spread
                    .found
                    .iter()
                    .for_each(|&page| is_unserved[page as usize] = false);
                left -= std::mem::take(&mut gains[page as usize]) as usize;
                plan.push(page);
            }
        }
    }
    let plan = hasty(site, plan);
    without_needless(site, plan, budget)
}

fn without_needless(site: &mut Site<'_>, mut plan: Vec<u32>, budget: &mut Budget) -> Vec<u32> {
    let mut servers = vec![0u32; site.pages()];
    for &target in &plan {
        if !budget.spend(site.serve(&[target])) {
            return plan;
        }
        site.spread
            .found
            .iter()
            .for_each(|&page| servers[page as usize] += 1);
    }
    plan.retain(|&target| {
        let is_needless = budget.spend(0)
            && budget.spend(site.serve(&[target]))
            && site
                .spread
                .found
                .iter()
                .all(|&page| servers[page as usize] > 1 || !site.needy[page as usize]);
        if is_needless {
            site.spread
                .found
                .iter()
                .for_each(|&page| servers[page as usize] -= 1);
        }
        !is_needless
    });
    plan
}
