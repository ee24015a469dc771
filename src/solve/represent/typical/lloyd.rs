//! A good plan in linear time, for a start and for when time runs out.

use crate::graph::flags;
use crate::solve::budget::Budget;
use crate::solve::represent::{Instance, Nearest};

const MOST_ROUNDS: usize = 8;

/// A plan, and its total distance.
#[derive(Clone)]
pub struct Rated {
    pub plan: Vec<u32>,
    pub total: f64,
}

/// The tips that must stay, and others at even steps, which in Newick's order lie in even clades.
pub fn spread(instance: Instance<'_>, size: usize) -> Vec<u32> {
    let mut plan = instance.options.kept.clone();
    let is_kept = flags(instance.tree.node_count(), &plan);
    let mut others = instance.service.candidates.clone();
    others.retain(|&tip| !is_kept[tip as usize]);
    let steps = size - plan.len();
    plan.extend((0..steps).map(|step| others[(2 * step + 1) * others.len() / (2 * steps)]));
    plan
}

/// Moves each tip of the `plan` to the middle of those that it serves, while that helps.
pub fn improved(instance: Instance<'_>, plan: Vec<u32>, budget: &mut Budget) -> Rated {
    let mut nearest = instance.nearest(&plan);
    let total = instance.total_distance(&nearest);
    let mut best = Rated { plan, total };
    for _ in 0..MOST_ROUNDS {
        if best.total == 0.0 || !budget.spend(8 * instance.tree.node_count()) {
            break;
        }
        let plan = middles(instance, &best.plan, &nearest);
        nearest = instance.nearest(&plan);
        let total = instance.total_distance(&nearest);
        if total >= best.total {
            break;
        }
        best = Rated { plan, total };
    }
    best
}

/// The nodes that one tip is `nearest` to form a subtree, its cell.
fn middles(instance: Instance<'_>, plan: &[u32], nearest: &Nearest) -> Vec<u32> {
    let Instance { tree, options, .. } = instance;
    let cell = |node: usize| nearest.tips[node] as usize;
    let inside = tree
        .branches()
        .filter(|&(node, parent)| cell(node) == cell(parent));
    let mut below = vec![0u32; tree.node_count()];
    let mut members = vec![0u32; tree.node_count()];
    for &tip in &instance.service.clients {
        below[tip as usize] = 1;
        members[cell(tip as usize)] += 1;
    }
    for (node, parent) in inside.clone().rev() {
        below[parent] += below[node];
    }
    // By node: how much greater the cell's total distance is from there than from the cell's top.
    let mut extra = vec![0.0; tree.node_count()];
    for (node, parent) in inside {
        let net = f64::from(members[cell(node)]) - 2.0 * f64::from(below[node]);
        extra[node] = extra[parent] + net * options.length_of(node);
    }
    let is_kept = flags(tree.node_count(), &options.kept);
    let mut middle = nearest.tips.clone();
    for &tip in &instance.service.candidates {
        let cell = cell(tip as usize);
        if !is_kept[cell] && extra[tip as usize] < extra[middle[cell] as usize] {
            middle[cell] = tip;
        }
    }
    plan.iter().map(|&tip| middle[tip as usize]).collect()
}
