//! A small sum of distances in linear time, for a start and for when time runs out.

use super::Rated;
use crate::graph::flags;
use crate::problem::represent::Service;
use crate::solve::budget::Budget;
use crate::solve::represent::Nearest;

const MOST_ROUNDS: usize = 8;

/// The tips that must stay, and others at even steps, which in Newick's order lie in even clades.
pub fn spread(service: &Service, size: usize) -> Vec<u32> {
    let mut plan = service.options.kept.clone();
    let is_kept = flags(service.tree.node_count(), &plan);
    let mut others = service.candidates.clone();
    others.retain(|&tip| !is_kept[tip as usize]);
    let steps = size - plan.len();
    plan.extend((0..steps).map(|step| others[(2 * step + 1) * others.len() / (2 * steps)]));
    plan
}

/// Moves each tip of the `plan` to the middle of those that it serves, while that helps.
pub fn improved(
    service: &Service,
    plan: Vec<u32>,
    total_of: impl Fn(&Nearest) -> f64,
    budget: &mut Budget,
) -> Rated {
    let mut nearest = service.nearest(&plan);
    let total = total_of(&nearest);
    let mut best = Rated { plan, total };
    for _ in 0..MOST_ROUNDS {
        if best.total == 0.0 || !budget.spend(8 * service.tree.node_count()) {
            break;
        }
        let plan = middles(service, &best.plan, &nearest);
        nearest = service.nearest(&plan);
        let total = total_of(&nearest);
        if total >= best.total {
            break;
        }
        best = Rated { plan, total };
    }
    best
}

/// The nodes that one tip is `nearest` to form a subtree, its cell.
fn middles(service: &Service, plan: &[u32], nearest: &Nearest) -> Vec<u32> {
    let Service { tree, options, .. } = service;
    let cell = |node: usize| nearest.tips[node] as usize;
    let inside = tree
        .branches()
        .filter(|&(node, parent)| cell(node) == cell(parent));
    let mut below = vec![0.0; tree.node_count()];
    let mut members = vec![0.0; tree.node_count()];
    for &tip in &service.clients {
        below[tip as usize] = options.weight_of(tip);
        members[cell(tip as usize)] += options.weight_of(tip);
    }
    for (node, parent) in inside.clone().rev() {
        below[parent] += below[node];
    }
    // By node: how much greater the cell's total distance is from there than from the cell's top.
    let mut extra = vec![0.0; tree.node_count()];
    for (node, parent) in inside {
        let net = members[cell(node)] - 2.0 * below[node];
        extra[node] = extra[parent] + net * options.length_of(node);
    }
    let is_kept = flags(tree.node_count(), &options.kept);
    let mut middle = nearest.tips.clone();
    for &tip in &service.candidates {
        let cell = cell(tip as usize);
        if !is_kept[cell] && extra[tip as usize] < extra[middle[cell] as usize] {
            middle[cell] = tip;
        }
    }
    plan.iter().map(|&tip| middle[tip as usize]).collect()
}
