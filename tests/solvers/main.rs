//! The library against exhaustive search: every small instance, and seeded larger ones.

mod graphs;
mod knapsack;
mod link_budgets;
mod quorum;
mod reach;
mod removal;
mod representatives;
mod sites;
#[cfg(feature = "files")]
mod study;
mod thresholds;
mod tips;

use fastrand::Rng;
use rootward::{Error, ErrorKind, Tree};

/// Every list whose entry `i` is below `limits[i]`, counted as an odometer counts.
fn every_list(limits: Vec<u32>) -> impl Iterator<Item = Vec<u32>> {
    std::iter::successors(Some(vec![0; limits.len()]), move |list| {
        let at = (0..list.len()).find(|&at| list[at] + 1 < limits[at])?;
        let mut next = list.clone();
        next[..at].fill(0);
        next[at] += 1;
        Some(next)
    })
}

/// The parents of every tree of up to `most` nodes.
fn every_tree(most: u32) -> impl Iterator<Item = Vec<u32>> {
    (1..=most).flat_map(|nodes| every_list((1..nodes).collect()))
}

/// The parents of a tree that is bushy, deep or flat.
fn random_tree(rng: &mut Rng, nodes: u32) -> Vec<u32> {
    let shape = rng.u8(0..3);
    let parent = |node: u32| match shape {
        0 => rng.u32(..node),
        1 => node - 1 - rng.u32(..node.min(3)),
        _ => rng.u32(..node.div_ceil(4)),
    };
    (1..nodes).map(parent).collect()
}

fn tree(parents: &[u32]) -> Tree {
    Tree::from_parents(parents).unwrap()
}

fn parent(parents: &[u32], node: u32) -> Option<u32> {
    (node > 0).then(|| parents[node as usize - 1])
}

fn children(parents: &[u32], node: u32) -> Vec<u32> {
    (1..=parents.len() as u32)
        .filter(|&child| parent(parents, child) == Some(node))
        .collect()
}

fn leaves(parents: &[u32]) -> Vec<u32> {
    (0..=parents.len() as u32)
        .filter(|node| !parents.contains(node))
        .collect()
}

fn subsets(items: &[u32]) -> impl Iterator<Item = Vec<u32>> {
    (0..1u32 << items.len()).map(move |mask| {
        (0..items.len())
            .filter(|at| mask >> at & 1 == 1)
            .map(|at| items[at])
            .collect()
    })
}

/// Two lists of some of the `items`, with none in both.
fn two_picks(rng: &mut Rng, items: &[u32]) -> (Vec<u32>, Vec<u32>) {
    // More often than not the odds are negative, and the list stays empty.
    let first_odds = rng.f32() - 0.6;
    let second_odds = rng.f32() - 0.6;
    let mut first = Vec::new();
    let mut second = Vec::new();
    for &item in items {
        if rng.f32() < first_odds {
            first.push(item);
        } else if rng.f32() < second_odds {
            second.push(item);
        }
    }
    (first, second)
}

fn kind<T>(result: Result<T, Error>) -> Result<T, ErrorKind> {
    result.map_err(|error| error.kind())
}
