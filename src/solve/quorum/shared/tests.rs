//! Shared structures against every subset of the leaves.

use super::*;
use crate::check::quorum::check;
use crate::graph::Sharing;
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
        let huge = 10u128.pow(15);
        let ranges = [1..1, 1..1, 0..4, 0..41, 0..1 << 40, huge - 3..huge];
        let range = rng.choice(ranges).filter(|range| !range.is_empty())?;
        Some(Vec::from_iter((0..nodes).map(|_| rng.u128(range.clone()))).into())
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
    let won = solve(tree, options, budget).ok()?;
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

#[test]
fn a_sweep_whose_knapsack_is_cut_short_gives_a_true_bound() {
    let mut rng = Rng::with_seed(5);
    for round in 0..10 {
        // Each holder costs its weight, so the best plan is the one whose sum is the threshold.
        let mut amounts = Vec::from_iter((0..=41).map(|_| rng.u128(1 << 39..1 << 40)));
        amounts[41] = 0;
        let best: u128 = amounts[1..].iter().filter(|_| rng.bool()).sum();
        let tree = Tree::from_parents([0; 41]).unwrap();
        let originals = Vec::from_iter((0..41).chain([1]));
        let mut options = Options::new().costs(amounts.clone()).weights(amounts);
        options = options.threshold(Threshold::count(best));
        options.sharing = Some(Sharing::new(&tree, originals).unwrap().into());

        let budget = &mut unlimited();
        let mut teams = Teams::new(&tree, &options, budget);
        let parts = Parts::new(&tree, &options, &mut teams);
        let mut sweeps = Sweeps::run(parts, teams).unwrap();
        let Estimate { value, bound } = sweeps.best.estimate;
        assert!(bound <= best && best < value, "round {round}");
        assert!(
            sweeps.price_bounds().unwrap().lows[0] <= best,
            "round {round}"
        );
    }
}

#[test]
fn a_price_that_doubles_at_each_level_does_not_overflow() {
    // Each gate needs the next one twice, and the last needs one leaf.
    let levels = 140;
    let parents =
        Vec::from_iter((0..levels).flat_map(|level: u32| [(2 * level).saturating_sub(1); 2]));
    let tree = Tree::from_parents(parents).unwrap();
    let originals = (0..=2 * levels).map(|node| if node > 0 { node - 1 + node % 2 } else { 0 });
    let mut options = Options::new().threshold(Threshold::ALL);
    options.sharing = Some(Sharing::new(&tree, originals.collect()).unwrap().into());
    let won = solved(&tree, &options, &mut unlimited()).unwrap();
    assert_eq!([won.value(), won.bound()], [1; 2]);
}

/// Committees whose members are drawn from a few people, so that many sit on the same ones.
fn committees(rng: &mut Rng) -> (Tree, Options, Vec<u32>) {
    let count = rng.u32(2..5);
    let people = rng.u32(3..11);
    let mut parents = vec![0; count as usize];
    let mut originals = Vec::from_iter(0..=count);
    for person in 0..people {
        let first = originals.len() as u32;
        for seat in 0..rng.u32(1..3) {
            parents.push(
                1 + if person < count && seat == 0 {
                    person
                } else {
                    rng.u32(..count)
                },
            );
            originals.push(first);
        }
    }
    let tree = Tree::from_parents(parents).unwrap();
    let leaves = tree.leaves().into_iter();
    let leaves = leaves
        .filter(|&leaf| originals[leaf as usize] == leaf)
        .collect();
    let costs = Vec::from_iter(originals.iter().map(|_| rng.u128(..4)));
    let mut options = Options::new().costs(costs).block(rng.bool());
    options.sharing = Some(Sharing::new(&tree, originals).unwrap().into());
    (tree, options, leaves)
}

/// Every plan from which no leaf can be dropped, with its cost, the best first.
fn minimal_plans(tree: &Tree, options: &Options, leaves: &[u32]) -> Vec<(u128, Vec<u32>)> {
    let mut leaves = leaves.to_vec();
    leaves.retain(|leaf| !options.given.contains(leaf));
    let costs = Vec::from_iter(subsets(&leaves).map(|plan| check(tree, options, &plan).ok()));
    let mut plans = Vec::new();
    for (bits, mut plan) in subsets(&leaves).enumerate() {
        let is_spare = |at: usize| bits >> at & 1 == 1 && costs[bits ^ 1 << at].is_some();
        if let Some(cost) = costs[bits].filter(|_| !(0..leaves.len()).any(is_spare)) {
            plan.extend(&options.given);
            plan.sort_unstable();
            plans.push((cost, plan));
        }
    }
    plans.sort_by_key(|(cost, plan)| (*cost, plan.len(), plan.clone()));
    plans
}

#[test]
fn a_list_has_just_the_plans_from_which_nothing_can_be_dropped() {
    let mut rng = Rng::with_seed(4);
    let mut cut_short = 0;
    for round in 0..1500 {
        let nodes = 1 + round % 24;
        let (tree, options, leaves) = match round % 3 {
            0 => committees(&mut rng),
            _ => random(&mut rng, nodes, nodes / 2),
        };
        if leaves.len() > 10 {
            continue;
        }
        let all = minimal_plans(&tree, &options, &leaves);
        let list = |most, up_to, mut budget| {
            let plans = plans(&tree, &options, Wanted { most, up_to }, &mut budget).ok()?;
            let each = |plan: &Solution<u128>| (plan.value(), plan.plan());
            assert!(
                plans
                    .solutions()
                    .iter()
                    .all(|plan| plan.bound() <= all[0].0)
            );
            let listed = Vec::from_iter(plans.solutions().iter().map(each));
            let mut below = all.iter().filter(|plan| Some(plan.0) < plans.floor());
            assert!(listed.len() == most || below.all(|plan| listed.contains(plan)));
            Some((listed, plans.is_complete()))
        };
        let Some((up_to, _)) = rng.choice(&all).cloned() else {
            assert_eq!(list(1, u128::MAX, unlimited()), None, "round {round}");
            continue;
        };
        let solution = solved(&tree, &options, &mut unlimited()).unwrap();
        assert_eq!(
            [solution.value(), solution.bound()],
            [all[0].0; 2],
            "round {round}"
        );
        let is_minimal = all.contains(&(solution.value(), solution.plan()));
        assert!(is_minimal, "round {round}");
        let within = all[..all.partition_point(|plan| plan.0 <= up_to)].to_vec();
        assert_eq!(
            list(usize::MAX, up_to, unlimited()),
            Some((within, true)),
            "round {round}"
        );

        let most = rng.usize(1..=all.len() + 1);
        for work in [u64::MAX, rng.u64(..20_000)] {
            let (best, is_complete) = list(most, u128::MAX, unlimited().of_work(work)).unwrap();
            assert!(best.iter().all(|plan| all.contains(plan)), "round {round}");
            assert!(
                best.windows(2).all(|pair| pair[0] != pair[1]),
                "round {round}"
            );
            let is_right =
                (best.iter().map(|plan| plan.0)).eq(all.iter().take(most).map(|plan| plan.0));
            assert!(
                if is_complete {
                    is_right
                } else {
                    work < u64::MAX
                },
                "round {round}"
            );
            cut_short += usize::from(!is_complete);
        }
    }
    assert!(cut_short > 20);
}
