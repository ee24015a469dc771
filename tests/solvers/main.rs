//! The library against exhaustive search: every small instance, and seeded larger ones.

mod quorum;
mod reach;
mod removal;
mod sites;
mod tips;

use fastrand::Rng;
use rootward::{Error, ErrorKind, Tree};

/// Every list whose entry `i` is below `limits[i]`.
fn every_list(limits: Vec<u32>) -> impl Iterator<Item = Vec<u32>> {
    std::iter::successors(Some(vec![0; limits.len()]), move |list| {
        let at = (0..list.len()).find(|&at| list[at] + 1 < limits[at])?;
        Some(
            (0..list.len())
                .map(|place| {
                    if place < at {
                        0
                    } else {
                        list[place] + u32::from(place == at)
                    }
                })
                .collect(),
        )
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
    let (mut first, mut second, odds) =
        (Vec::new(), Vec::new(), [rng.f32() - 0.6, rng.f32() - 0.6]);
    for &item in items {
        if rng.f32() < odds[0] {
            first.push(item);
        } else if rng.f32() < odds[1] {
            second.push(item);
        }
    }
    (first, second)
}

fn kind<T>(result: Result<T, Error>) -> Result<T, ErrorKind> {
    result.map_err(|error| error.kind())
}

#[test]
fn malformed_graphs_are_errors() {
    assert!(matches!(
        Tree::from_parents([0, 1, 3]),
        Err(Error::ParentOrder {
            node: 3,
            parent: 3,
            ..
        })
    ));
    assert!(matches!(
        rootward::Links::from_targets([1, 2]),
        Err(Error::NoSuchNode { node: 2, .. })
    ));
    assert!(matches!(
        rootward::Links::from_pairs(2, &[(5, 0)]),
        Err(Error::NoSuchNode { node: 5, .. })
    ));
    assert_eq!(
        kind(rootward::Links::from_targets([])).err(),
        Some(ErrorKind::BadInput)
    );
    assert_eq!(
        rootward::Links::from_pairs(usize::MAX, &[]).err(),
        Some(Error::TooLarge)
    );
}
