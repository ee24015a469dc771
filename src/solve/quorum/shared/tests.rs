//! Shared structures against every subset of the leaves.

use super::*;
use crate::check::quorum::check;
use crate::problem::threshold::Threshold;
use crate::solve::tests::{subsets, unlimited};
use fastrand::Rng;

/// A structure with about so many echoes among its leaves, and any mix of the options.
fn random(rng: &mut Rng, nodes: u32, echoes: u32) -> (Tree, Options, Vec<u32>) {
    let parents: Vec<u32> = (1..nodes).map(|node| rng.u32(..node.div_ceil(2))).collect();
    let tree = Tree::from_parents(parents).unwrap();
    let mut leaves = tree.leaves();
    let mut originals = Vec::from_iter(0..nodes);
    for _ in 0..echoes {
        let mut tried = originals.clone();
        let echo = leaves[rng.usize(..leaves.len())];
        tried[echo as usize] = originals[rng.usize(..nodes as usize)];
        let is_echoed = originals
            .iter()
            .filter(|&&original| original == echo)
            .count()
            > 1;
        if !is_echoed && Sharing::new(&tree, tried.clone()).is_ok() {
            originals = tried;
        }
    }
    leaves.retain(|&leaf| originals[leaf as usize] == leaf);

    let mut options = Options::new().block(rng.bool());
    options.sharing = Some(Sharing::new(&tree, originals).unwrap().into());
    for node in 0..nodes {
        let thresholds = [
            Threshold::ANY,
            Threshold::ALL,
            Threshold::MAJORITY,
            Threshold::count(2),
        ];
        let kinds = if node % 7 == 3 { 4 } else { 3 };
        options = options.node_threshold(node, thresholds[rng.usize(..kinds)]);
    }
    let mut amounts = || {
        let most = [0, 0, 3, 40, 1 << 40][rng.usize(..5)];
        (most > 0).then(|| Vec::from_iter((0..nodes).map(|_| rng.u128(..=most))).into())
    };
    options.costs = amounts();
    options.weights = amounts();
    for &leaf in &leaves {
        match rng.u8(..20) {
            0 => options.given.push(leaf),
            1 => options.excluded.push(leaf),
            _ => {}
        }
    }
    (tree, options, leaves)
}

fn solved(tree: &Tree, options: &Options, budget: &mut Budget) -> Option<Solution<u128>> {
    let won = solve(tree, options, options.sharing.as_ref().unwrap(), budget).ok()?;
    assert_eq!(check(tree, options, &won.plan()), Ok(won.value()));
    Some(won)
}

#[test]
fn the_plan_is_the_cheapest_and_a_bound_is_never_above_it() {
    let mut rng = Rng::with_seed(1);
    let mut unproved = 0;
    for round in 0..1500 {
        let nodes = 1 + round % 24;
        let (tree, options, leaves) = random(&mut rng, nodes, nodes);
        if leaves.len() > 10 {
            continue;
        }
        let best = subsets(&leaves)
            .filter_map(|plan| check(&tree, &options, &plan).ok())
            .min();
        let whole = solved(&tree, &options, &mut unlimited());
        assert_eq!(
            whole.map(|won| [won.value(), won.bound()]),
            best.map(|best| [best; 2]),
            "round {round}"
        );
        if let Some(cut) = solved(&tree, &options, &mut unlimited().of_work(rng.u64(..4000))) {
            assert!(Some(cut.bound()) <= best, "round {round}");
            unproved += usize::from(cut.bound() < cut.value());
        }
    }
    assert!(unproved > 20);
}

#[test]
fn with_nothing_shared_the_sweep_agrees() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100 {
        let (tree, options, _) = random(&mut rng, 150, 0);
        let swept = crate::solve::quorum::solve(&tree, &options).ok();
        let won = solved(&tree, &options, &mut unlimited());
        assert_eq!(
            won.map(|won| won.value()),
            swept.map(|solution| solution.value())
        );
    }
}

#[test]
fn with_a_few_shared_leaves_every_choice_of_them_agrees() {
    let mut rng = Rng::with_seed(3);
    for round in 0..60 {
        let (tree, mut options, leaves) = random(&mut rng, 120, 0);
        options.given.clear();
        options.excluded.clear();
        let mut originals = Vec::from_iter(0..120);
        let shared = &leaves[..5];
        for &echo in leaves[5..].iter().filter(|_| rng.u8(..3) == 0) {
            originals[echo as usize] = shared[echo as usize % 5];
        }
        options.sharing = None;
        let with = |chosen: Vec<u32>| {
            let copies = leaves
                .iter()
                .filter(|&&leaf| shared.contains(&originals[leaf as usize]));
            let (given, excluded): (Vec<u32>, _) =
                copies.partition(|&&leaf| chosen.contains(&originals[leaf as usize]));
            let fixed = options.clone().given(given).exclude(excluded);
            let paid: u128 = chosen
                .iter()
                .map(|&leaf| options.cost_of(leaf as usize))
                .sum();
            Some(crate::solve::quorum::solve(&tree, &fixed).ok()?.value() + paid)
        };
        let best = subsets(shared).filter_map(with).min();
        options.sharing = Some(Sharing::new(&tree, originals).unwrap().into());
        let won = solved(&tree, &options, &mut unlimited());
        assert_eq!(
            won.map(|won| [won.value(), won.bound()]),
            best.map(|best| [best; 2]),
            "round {round}"
        );
    }
}
