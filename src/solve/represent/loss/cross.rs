//! A plan between two that tie at some price.
//!
//! The tips in which they differ fall into regions that share no client. Each region may follow
//! either plan, and as both are the cheapest, so is every mix.

use super::Loss;
use crate::graph::flags;
use crate::problem::represent::Service;
use crate::solve::union_find::UnionFind;

/// A mix of a `small` and a `large` plan, of this `size` or as near below it as is quickly found.
pub fn crossed(
    service: &Service,
    loss: impl Loss,
    [small, large]: [&[u32]; 2],
    size: usize,
) -> Vec<u32> {
    let nodes = service.tree.node_count();
    let [in_small, in_large] = [small, large].map(|plan| flags(nodes, plan));
    let nearest = [small, large].map(|plan| service.nearest(plan));
    let mut groups = UnionFind::new(nodes, 0..nodes as u32);
    for &client in &service.clients {
        let [one, other] = nearest.each_ref().map(|it| it.tips[client as usize]);
        let distances = nearest.each_ref().map(|it| it.distances[client as usize]);
        let has_both = loss.at(distances[0].max(distances[1])) < loss.at(f64::INFINITY);
        if has_both && !in_large[one as usize] && !in_small[other as usize] {
            groups.join(&[other, one]);
        }
    }

    // By region: how many tips more the large plan has, and whether the mix follows that.
    let mut growths = vec![0isize; nodes];
    for (plan, change) in [(small, -1), (large, 1)] {
        for &tip in plan {
            growths[groups.leader(tip) as usize] += change;
        }
    }
    let mut regions = Vec::from_iter((0..nodes).filter(|&region| growths[region] > 0));
    regions.sort_by_key(|&region| -growths[region]);
    let mut is_large = vec![false; nodes];
    let mut room = (size - small.len()) as isize;
    for region in regions {
        is_large[region] = growths[region] <= room;
        room -= growths[region] * isize::from(is_large[region]);
    }

    let mut mix = Vec::new();
    for (plan, side) in [(small, false), (large, true)] {
        mix.extend(
            plan.iter()
                .filter(|&&tip| is_large[groups.leader(tip) as usize] == side),
        );
    }
    mix.sort_unstable();
    mix
}
