//! Radius, farthest, typical and groups as a program calls them, against every subset of the tips.

use super::*;
use rootward::prune::{self, GroupLimits, Options};

/// A tree, its tips, and options with whole lengths, whose sums are exact.
fn example(rng: &mut Rng, nodes: u32) -> (Tree, Vec<u32>, Options) {
    let parents = random_tree(rng, nodes);
    let tips = leaves(&parents);
    let lengths: Vec<f64> = (0..nodes).map(|_| rng.u32(..6).into()).collect();
    let (kept, excluded) = two_picks(rng, &tips);
    // A tip that is named twice is kept once.
    let options = Options::new().lengths(lengths).keep(kept.repeat(2));
    (tree(&parents), tips, options.exclude(excluded))
}

#[test]
fn each_distance_goal_gives_the_best_plan_that_its_checker_accepts() {
    let mut rng = Rng::with_seed(1);
    for round in 0..600 {
        let (tree, tips, mut options) = example(&mut rng, 1 + round % 11);
        if rng.bool() {
            options = options.candidates(two_picks(&mut rng, &tips).1);
        }
        let radius = rng.u32(..12).into();
        let check = |plan: &[u32]| prune::check_radius(&tree, &options, radius, plan).ok();
        let fewest = subsets(&tips).filter_map(|plan| check(&plan)).min();
        let found = prune::radius(&tree, &options, radius).ok();
        assert_eq!(
            found.as_ref().map(|found| found.bound()),
            fewest,
            "round {round}"
        );
        assert_eq!(
            found.and_then(|found| check(found.plan())),
            fewest,
            "round {round}"
        );

        let size = rng.usize(1..5);
        let checkers = [prune::check_farthest, prune::check_typical];
        for (solve, check) in [prune::farthest, prune::typical].into_iter().zip(checkers) {
            let check = |plan: &[u32]| check(&tree, &options, size, plan).ok();
            let best = subsets(&tips)
                .filter_map(|plan| check(&plan))
                .reduce(f64::min);
            let found = solve(&tree, &options, size).ok();
            assert_eq!(
                found.as_ref().map(|found| found.bound()),
                best,
                "round {round}"
            );
            assert_eq!(
                found.and_then(|found| check(found.plan())),
                best,
                "round {round}"
            );
        }
    }
}

#[test]
fn any_limits_on_groups_give_the_best_plan_or_none() {
    let mut rng = Rng::with_seed(2);
    let mut refused = 0;
    for round in 0..1500 {
        let (tree, tips, options) = example(&mut rng, 1 + round % 11);
        let options = options.unrooted(rng.bool());
        let groups: Vec<u32> = (0..tree.node_count()).map(|_| rng.u32(..3)).collect();
        let limits = GroupLimits::new(groups, (0..3).map(|_| rng.usize(..2)..=rng.usize(..5)));
        let size = rng.usize(..6);
        let check = |plan: &[u32]| prune::check_balanced(&tree, &options, &limits, size, plan).ok();
        let best = subsets(&tips)
            .filter_map(|plan| check(&plan))
            .reduce(f64::max);
        match prune::balanced(&tree, &options, &limits, size) {
            Ok(found) => {
                assert_eq!(
                    [Some(found.bound()), check(found.plan())],
                    [best; 2],
                    "round {round}"
                );
                let curve = prune::balanced_curve(&tree, &options, &limits, size).unwrap();
                assert_eq!(curve.len(), found.plan().len());
                assert!(
                    curve
                        .last()
                        .is_none_or(|last| last.map(|last| last.value()) == best)
                );
            }
            Err(error) => {
                assert_eq!(
                    (error.kind(), best),
                    (ErrorKind::NoPlan, None),
                    "round {round}"
                );
                refused += 1;
            }
        }
    }
    assert!((200..1300).contains(&refused), "{refused}");
}

#[test]
fn bad_options_are_errors() {
    let tree = tree(&[0, 0, 1, 1]);
    let plain = Options::new();
    let with = |candidates: [u32; 1]| Options::new().candidates(candidates);
    let balanced = |groups: &[u32], options| {
        prune::balanced(&tree, &options, &GroupLimits::new(groups, [0..=2]), 1).err()
    };
    let errors = [
        prune::radius(&tree, &plain, -1.0).err(),
        prune::radius(&tree, &plain, f64::NAN).err(),
        prune::check_radius(&tree, &plain, f64::NAN, &[2]).err(),
        prune::farthest(&tree, &plain, 0).err(),
        prune::typical_curve(&tree, &plain, 0).err(),
        prune::typical(&tree, &with([1]), 1).err(),
        prune::check_typical(&tree, &with([9]), 1, &[2]).err(),
        prune::rank(&tree, &with([2])).err(),
        balanced(&[0; 4], Options::new()),
        balanced(&[1; 5], Options::new()),
        balanced(&[0; 5], Options::new().exclude([9])),
    ];
    for (at, error) in errors.into_iter().enumerate() {
        assert_eq!(
            error.map(|error| error.kind()),
            Some(ErrorKind::BadInput),
            "case {at}"
        );
    }
}
