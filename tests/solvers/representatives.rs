//! Radius, farthest, typical and groups as a program calls them, against every subset of the tips.

use super::*;
use rootward::prune::{self, GroupLimits, Options};
use rootward::{Estimate, Solution};
use std::collections::BTreeSet;

/// A tree, its tips, and options. In every other round the lengths are whole and often tied, and
/// otherwise of very different sizes.
fn example(rng: &mut Rng, round: u32) -> (Tree, Vec<u32>, Options) {
    let nodes = 1 + round / 2 % 15;
    let parents = random_tree(rng, nodes);
    let tips = leaves(&parents);
    let [least, most] = [[-9, 6], [-9, 6], [-4, 4], [-40, 40]][rng.usize(..4)];
    let rarity = rng.u32(..8);
    let is_tied = rng.bool();
    let length = |_| {
        let power = match rarity {
            _ if round.is_multiple_of(2) => return rng.u32(..6).into(),
            0 | 1 => rng.i32(least..=most),
            _ if rng.u32(..rarity) == 0 => most,
            _ => least,
        };
        let digits = if is_tied {
            rng.u32(..4).into()
        } else {
            rng.f64()
        };
        digits * 10f64.powi(power)
    };
    let lengths = Vec::from_iter((0..nodes).map(length));
    let (kept, excluded) = two_picks(rng, &tips);
    // A tip that is named twice is kept once.
    let options = Options::new().lengths(lengths).keep(kept.repeat(2));
    (tree(&parents), tips, options.exclude(excluded))
}

/// Asserts that all the `figures` are the `best` to 13 digits, or that none exists if it does not.
#[track_caller]
fn assert_best(figures: &[Option<f64>], best: Option<f64>, round: u32) {
    let is_best = |figure: &Option<f64>| match (figure, best) {
        (Some(figure), Some(best)) => (figure - best).abs() <= 1e-13 * best,
        (figure, best) => figure.is_none() && best.is_none(),
    };
    assert!(
        figures.iter().all(is_best),
        "round {round}: {figures:?} for {best:?}"
    );
}

/// Asserts that what was `found` has and proves the fewest `tips` that pass the `check`, or that
/// none do.
#[track_caller]
fn assert_fewest(
    found: Result<Solution<usize>, Error>,
    tips: &[u32],
    check: impl Fn(&[u32]) -> Option<usize>,
    round: u32,
) {
    let fewest = subsets(tips).filter_map(|plan| check(&plan)).min();
    let found = found.ok();
    let measured = found.as_ref().and_then(|found| check(&found.plan()));
    let bound = found.map(|found| found.bound());
    assert_eq!([bound, measured], [fewest; 2], "round {round}");
}

/// The value of a search that must have finished.
fn proved(found: &Solution<f64>) -> f64 {
    assert!(found.is_optimal(), "{found:?}");
    found.value()
}

fn last(curve: Result<Vec<Option<Estimate<f64>>>, Error>) -> Option<f64> {
    let point = curve.ok()?.pop()??;
    assert!(point.is_optimal(), "{point:?}");
    Some(point.value())
}

#[test]
fn each_distance_goal_gives_the_best_plan_that_its_checker_accepts() {
    let mut rng = Rng::with_seed(1);
    for round in 0..2400 {
        let (tree, tips, mut options) = example(&mut rng, round);
        if rng.bool() {
            options = options.candidates(
                tips.iter()
                    .copied()
                    .filter(|_| rng.bool())
                    .collect::<Vec<_>>(),
            );
        }
        let size = rng.usize(1..=tips.len() + 1);
        let mut radius = rng.u32(..12).into();
        for goal in [1, 0] {
            let solve = [prune::farthest, prune::typical][goal];
            let curve = [prune::farthest_curve, prune::typical_curve][goal];
            let check = [prune::check_farthest, prune::check_typical][goal];
            let check = |plan: &[u32]| check(&tree, &options, size, plan).ok();
            let best = subsets(&tips)
                .filter_map(|plan| check(&plan))
                .reduce(f64::min);
            let found = solve(&tree, &options, size).ok();
            let measured = found.as_ref().and_then(|found| check(&found.plan()));
            assert_best(&[found.as_ref().map(proved), measured], best, round);
            if found.is_some_and(|found| !found.plan().is_empty()) {
                assert_best(&[last(curve(&tree, &options, size))], best, round);
            }
            // The least radius for some size is where a rounding error would show.
            radius = best.filter(|_| rng.bool()).unwrap_or(radius);
        }

        let check = |plan: &[u32]| prune::check_radius(&tree, &options, radius, plan).ok();
        assert_fewest(prune::radius(&tree, &options, radius), &tips, check, round);
    }
}

#[test]
fn each_goal_of_coverage_gives_the_best_plan_that_its_checker_accepts() {
    let mut rng = Rng::with_seed(3);
    for round in (0..1200).step_by(2) {
        let (tree, tips, options) = example(&mut rng, round);
        let weights = Vec::from_iter((0..tree.node_count()).map(|_| f64::from(rng.u32(..4))));
        let options = options.weights(weights);
        let radius = rng.u32(..12).into();
        let size = rng.usize(1..=tips.len());
        let check = |plan: &[u32]| prune::check_coverage(&tree, &options, radius, size, plan).ok();
        let best = subsets(&tips)
            .filter_map(|plan| check(&plan))
            .reduce(f64::max);
        let found = prune::coverage(&tree, &options, radius, size).ok();
        let measured = found.as_ref().and_then(|found| check(&found.plan()));
        assert_best(&[found.as_ref().map(proved), measured], best, round);

        let share = [0.25, 0.5, 0.75, 1.0][rng.usize(..4)];
        let check =
            |plan: &[u32]| prune::check_cover_share(&tree, &options, radius, share, plan).ok();
        let found = prune::cover_share(&tree, &options, radius, share);
        assert_fewest(found, &tips, check, round);
    }
}

#[test]
fn a_share_that_is_not_covered_says_how_much_is() {
    let options = Options::new().weights([0.0, 2.0, 3.0, 7.0]);
    let error = prune::check_cover_share(&tree(&[0, 0, 0]), &options, 1.0, 0.75, &[2]);
    let expected = "the plan has 3 within the radius, short of 9";
    assert_eq!(error.unwrap_err().to_string(), expected);

    let options = options.serve_within(GroupLimits::new([0; 4], [0..=1]));
    let error = prune::cover_share(&tree(&[0, 0, 0]), &options, 1.0, 0.75).unwrap_err();
    assert!(error.to_string().ends_with("about 58.33%"), "{error}");
}

#[test]
fn neighbours_are_the_nearest_by_a_table_of_distances() {
    let mut rng = Rng::with_seed(4);
    for round in 0..1500 {
        let parents = random_tree(&mut rng, 2 + round % 40);
        // Floats hold no tenths, so ties among their sums are easily lost.
        let tenths =
            Vec::from_iter((0..=parents.len()).map(|_| rng.u32(..6) * 10u32.pow(rng.u32(..3))));
        let distance = |mut one: u32, mut other: u32| {
            let mut sum = 0;
            while one != other {
                let later = if one > other { &mut one } else { &mut other };
                sum += tenths[*later as usize];
                *later = parents[*later as usize - 1];
            }
            sum
        };
        let mut among = leaves(&parents);
        let focal = Vec::from_iter(among.iter().copied().filter(|_| rng.u8(..4) == 0));
        among.retain(|_| rng.u8(..4) > 0);
        rng.shuffle(&mut among);
        let count = rng.usize(..5);
        let mut expected = BTreeSet::new();
        for &tip in &focal {
            let mut others = Vec::from_iter(among.iter().copied().filter(|&other| other != tip));
            others.sort_by_key(|&other| distance(tip, other));
            expected.extend(others.into_iter().take(count));
        }
        let lengths = Vec::from_iter(tenths.iter().map(|&length| f64::from(length) / 10.0));
        let options = Options::new().lengths(lengths);
        let found = prune::neighbours(&tree(&parents), &options, &focal, &among, count);
        assert_eq!(found, Ok(Vec::from_iter(expected)), "round {round}");
    }
}

#[test]
fn typical_tips_are_proved_on_the_smallest_lengths() {
    let tiny = f64::from_bits(1);
    let tree = Tree::from_parents([0, 0, 0]).unwrap();
    let options = prune::Options::new().lengths([0.0, 0.0, 0.0, tiny]);
    assert_eq!(proved(&prune::typical(&tree, &options, 1).unwrap()), tiny);
}

#[test]
fn a_share_within_limits_is_checked_for_its_length_and_its_groups() {
    let tree = tree(&[0, 0, 0]);
    let options = Options::new().lengths([0.0, 1.0, 4.0, 5.0]);
    let limits = GroupLimits::new([0, 0, 1, 1], [0..=1, 0..=1]);
    let check = |plan: &[u32]| {
        kind(prune::check_balanced_share(
            &tree, &options, &limits, 0.6, plan,
        ))
    };
    assert_eq!(check(&[1, 3]), Ok(2));
    assert_eq!(
        [check(&[1, 2]), check(&[2, 3])],
        [Err(ErrorKind::InvalidPlan); 2]
    );
}

/// The long branches are often those that no plan can hold.
#[test]
fn any_limits_on_groups_give_the_best_plan_or_none() {
    let mut rng = Rng::with_seed(2);
    let mut solved = 0;
    for round in 0..8000 {
        let (tree, tips, options) = example(&mut rng, round);
        let options = options.unrooted(rng.bool());
        let groups: Vec<u32> = (0..tree.node_count()).map(|_| rng.u32(..3)).collect();
        let limits = GroupLimits::new(groups, (0..3).map(|_| rng.usize(..2)..=rng.usize(..6)));
        let size = rng.usize(..7);
        let plans = || subsets(&tips).filter(|plan| plan.len() <= size);

        let free = plans().filter_map(|plan| prune::check_tips(&tree, &options, size, &plan).ok());
        let ranked = prune::rank(&tree, &options).unwrap().value(size).ok();
        assert_best(&[ranked], free.reduce(f64::max), round);

        let check = |plan: &[u32]| prune::check_balanced(&tree, &options, &limits, size, plan).ok();
        let best = plans().filter_map(|plan| check(&plan)).reduce(f64::max);
        match prune::balanced(&tree, &options, &limits, size) {
            Ok(found) if found.plan().is_empty() => assert_eq!(best, Some(0.0), "round {round}"),
            Ok(found) => {
                let traced = last(prune::balanced_curve(&tree, &options, &limits, size));
                assert_best(
                    &[Some(proved(&found)), check(&found.plan()), traced],
                    best,
                    round,
                );
                // A longer curve is worked out in a coarser unit, which must not show here.
                let longer = prune::balanced_curve(&tree, &options, &limits, tips.len()).unwrap();
                let point = longer[found.plan().len() - 1];
                assert_best(&[point.map(|point| point.value())], best, round);
                solved += 1;
            }
            Err(error) => {
                let expected = (ErrorKind::NoPlan, None);
                assert_eq!((error.kind(), best), expected, "round {round}");
                let curve = prune::balanced_curve(&tree, &options, &limits, size);
                let point = curve
                    .ok()
                    .and_then(|curve| *curve.get(size.checked_sub(1)?)?);
                assert_eq!(point, None, "round {round}");
            }
        }
    }
    assert!((2000..7000).contains(&solved), "{solved}");
}

#[test]
fn bad_options_are_errors() {
    let tree = tree(&[0, 0, 1, 1]);
    let plain = Options::new();
    let with = |candidates: [u32; 1]| Options::new().candidates(candidates);
    let weighted = |weights: [f64; 5]| Options::new().weights(weights);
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
        prune::rank(&tree, &with([1])).err(),
        prune::rank(&tree, &weighted([1.0; 5])).err(),
        prune::radius(&tree, &weighted([1.0; 5]), 1.0).err(),
        prune::farthest(&tree, &weighted([1.0; 5]), 1).err(),
        prune::typical(&tree, &weighted([-1.0; 5]), 1).err(),
        prune::typical(&tree, &weighted([f64::NAN; 5]), 1).err(),
        prune::typical(&tree, &weighted([1e308; 5]), 1).err(),
        prune::typical(&tree, &Options::new().weights([1.0]), 1).err(),
        prune::coverage(&tree, &plain, -1.0, 1).err(),
        prune::cover_share(&tree, &plain, 1.0, 0.0).err(),
        prune::neighbours(&tree, &plain, &[1], &[2, 3], 1).err(),
        prune::neighbours(&tree, &plain, &[2], &[9], 1).err(),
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
