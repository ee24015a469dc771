//! Removals, against every set of nodes and against a slow greedy method.

use super::*;
use rootward::prune::{check_removal, removals};

/// The leaves left once the nodes of `plan` are gone, if what is left is a tree.
fn leaves_left(parents: &[u32], plan: &[u32]) -> Option<usize> {
    let staying: Vec<u32> = (0..=parents.len() as u32)
        .filter(|node| !plan.contains(node))
        .collect();
    let needed: Vec<u32> = staying
        .iter()
        .filter_map(|&node| parent(parents, node))
        .collect();
    let is_tree = staying.contains(&0) && needed.iter().all(|parent| staying.contains(parent));
    is_tree.then(|| staying.iter().filter(|node| !needed.contains(node)).count())
}

/// The checker must agree with the oracle on every plan, and the solver must find the best.
fn compare(parents: &[u32]) {
    let tree = tree(parents);
    let nodes: Vec<u32> = (0..=parents.len() as u32).collect();
    let mut best = vec![usize::MAX; nodes.len()];
    for plan in subsets(&nodes).filter(|plan| plan.len() < nodes.len()) {
        let left = leaves_left(parents, &plan);
        let verdict = kind(check_removal(&tree, plan.len(), &plan));
        assert_eq!(verdict, left.ok_or(ErrorKind::InvalidPlan));
        if let Some(left) = left {
            best[plan.len()] = best[plan.len()].min(left);
        }
    }
    let removals = removals(&tree);
    assert_eq!(removals.curve(), best, "{parents:?}");
    for (removed, &best) in best.iter().enumerate() {
        assert_eq!(removals.value(removed), Ok(best));
        let plan = removals.plan(removed).unwrap();
        assert_eq!(
            check_removal(&tree, removed, &plan),
            Ok(best),
            "{parents:?} {removed}"
        );
    }
}

#[test]
fn every_small_tree() {
    for parents in every_tree(8) {
        compare(&parents);
    }
}

#[test]
fn random_trees() {
    let mut rng = Rng::with_seed(1);
    for round in 0..60 {
        compare(&random_tree(&mut rng, 9 + round % 5));
    }
}

/// The nodes from `tip` up to the first fork, and that fork. There are other tips, so there is one.
fn twig(parents: &[u32], child_counts: &[usize], tip: u32) -> (usize, u32) {
    let mut length = 1;
    let mut above = parent(parents, tip).unwrap();
    while child_counts[above as usize] == 1 {
        length += 1;
        above = parent(parents, above).unwrap();
    }
    (length, above)
}

/// The leaves left after each removal, if the shortest twig is always cut next.
fn curve_by_cutting_twigs(parents: &[u32]) -> Vec<usize> {
    let mut child_counts = vec![0; parents.len() + 1];
    for &parent in parents {
        child_counts[parent as usize] += 1;
    }
    let mut tips = leaves(parents);
    let mut curve = Vec::new();
    while tips.len() > 1 {
        tips.sort_by_key(|&tip| twig(parents, &child_counts, tip));
        let (length, fork) = twig(parents, &child_counts, tips[0]);
        curve.extend(vec![tips.len(); length]);
        tips.remove(0);
        child_counts[fork as usize] -= 1;
    }
    curve.resize(parents.len() + 1, 1);
    curve
}

#[test]
fn large_trees_of_every_height_match_cutting_the_shortest_twig_again_and_again() {
    let mut rng = Rng::with_seed(2);
    // Past a height of 255 the solver changes to wider numbers.
    for stem in [0, 100, 245, 250, 254, 255, 256, 400] {
        let mut parents: Vec<u32> = (0..stem).collect();
        parents.extend((stem + 1..stem + 150).map(|node| rng.u32(..node)));
        assert_eq!(
            removals(&tree(&parents)).curve(),
            curve_by_cutting_twigs(&parents)
        );
    }
}

#[test]
fn a_chain_of_a_million_and_a_tree_that_threads_share() {
    let chain = (0..999_999).collect();
    let random = random_tree(&mut Rng::with_seed(3), 300_001);
    for parents in [chain, random] {
        let tree = tree(&parents);
        let removals = removals(&tree);
        for removed in [0, 123_456] {
            let plan = removals.plan(removed).unwrap();
            assert_eq!(
                check_removal(&tree, removed, &plan),
                removals.value(removed)
            );
        }
    }
}

#[test]
fn ties_keep_the_first_and_the_count_must_be_right() {
    let tree = tree(&[0, 0, 0, 1, 1]);
    assert_eq!(removals(&tree).plan(2), Ok(vec![3, 5]));
    assert_eq!(kind(removals(&tree).value(6)), Err(ErrorKind::BadInput));
    assert!(matches!(
        check_removal(&tree, 2, &[3]),
        Err(Error::WrongSize {
            size: 1,
            wanted: 2,
            ..
        })
    ));
    assert!(matches!(
        check_removal(&tree, 2, &[1, 4]),
        Err(Error::ParentGone {
            node: 5,
            parent: 1,
            ..
        })
    ));
}
