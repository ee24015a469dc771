use super::*;
use rootward::prune::{Options, check_retain, check_tips, rank};

/// Lengths are whole numbers here, so that the oracle's sums are exact.
fn span(parents: &[u32], lengths: &[u32], unrooted: bool, tips: &[u32]) -> u32 {
    let is_below = |tip: u32, top: u32| {
        std::iter::successors(Some(tip), |&node| {
            parents.get((node as usize).wrapping_sub(1)).copied()
        })
        .any(|node| node == top)
    };
    let counts = |&node: &u32| {
        tips.iter().any(|&tip| is_below(tip, node))
            && !(unrooted && tips.iter().all(|&tip| is_below(tip, node)))
    };
    (1..=parents.len() as u32)
        .filter(counts)
        .map(|node| lengths[node as usize])
        .sum()
}

/// `unit` scales the lengths that the library sees; a tenth makes them inexact, as in real files.
fn compare(
    parents: &[u32],
    lengths: &[u32],
    unit: f64,
    unrooted: bool,
    (kept, excluded): (Vec<u32>, Vec<u32>),
) {
    let context = format!("{parents:?} {lengths:?} {unrooted} {kept:?} {excluded:?}");
    let scaled: Vec<f64> = lengths
        .iter()
        .map(|&length| f64::from(length) * unit)
        .collect();
    let (tree, options) = (
        tree(parents),
        Options::new()
            .lengths(scaled)
            .unrooted(unrooted)
            .keep(&*kept)
            .exclude(&*excluded),
    );
    let whole_units =
        |length: Result<f64, Error>| kind(length).map(|length| (length / unit).round() as u32);
    let allowed: Vec<u32> = leaves(parents)
        .into_iter()
        .filter(|tip| !excluded.contains(tip))
        .collect();
    let span = |tips: &[u32]| span(parents, lengths, unrooted, tips);

    let mut best = vec![None; allowed.len() + 1];
    for plan in subsets(&leaves(parents)) {
        let is_valid = kept.iter().all(|tip| plan.contains(tip))
            && plan.iter().all(|tip| allowed.contains(tip));
        let worth = is_valid.then(|| span(&plan));
        assert_eq!(
            whole_units(check_tips(&tree, &options, plan.len(), &plan)),
            worth.ok_or(ErrorKind::InvalidPlan),
            "{context}"
        );
        let retains = worth.is_some_and(|worth| worth * 100 >= span(&allowed) * 60);
        assert_eq!(
            check_retain(&tree, &options, 0.6, &plan).ok(),
            retains.then_some(plan.len()),
            "{context} {plan:?}"
        );
        if is_valid {
            best[plan.len()] = best[plan.len()].max(worth);
        }
    }
    let ranking = rank(&tree, &options).unwrap();
    let order = ranking.plan(usize::MAX).unwrap();
    assert_eq!(order.len(), allowed.len());
    for (tips, &best) in best.iter().enumerate() {
        assert_eq!(
            whole_units(ranking.value(tips)),
            best.ok_or(ErrorKind::NoPlan),
            "{context} {tips}"
        );
        assert_eq!(
            whole_units(Ok(ranking.gains()[..tips].iter().sum())),
            Ok(span(&order[..tips])),
            "{context} {tips}"
        );
        if let Some(best) = best {
            assert_eq!(
                whole_units(check_tips(
                    &tree,
                    &options,
                    tips,
                    ranking.plan(tips).unwrap()
                )),
                Ok(best),
                "{context}"
            );
        }
    }
    for percent in [1, 25, 50, 60, 75, 90, 100] {
        let fewest = best
            .iter()
            .position(|best| best.is_some_and(|best| best * 100 >= span(&allowed) * percent));
        assert_eq!(
            ranking.tips_to_retain(f64::from(percent) / 100.0).ok(),
            fewest,
            "{context} {percent}%"
        );
    }
}

#[test]
fn every_small_tree_with_every_choice_of_options() {
    let mut rng = Rng::with_seed(1);
    for parents in every_tree(6) {
        let tips = leaves(&parents);
        for (roles, unrooted) in every_list(vec![3; tips.len()])
            .flat_map(|roles| [(roles.clone(), false), (roles, true)])
        {
            let with_role = |role| {
                tips.iter()
                    .zip(&roles)
                    .filter(|&(_, &own)| own == role)
                    .map(|(&tip, _)| tip)
                    .collect()
            };
            let lengths: Vec<u32> = (0..=parents.len()).map(|_| rng.u32(0..3)).collect();
            compare(
                &parents,
                &lengths,
                1.0,
                unrooted,
                (with_role(1), with_role(2)),
            );
        }
    }
}

#[test]
fn random_trees_with_zero_lengths_and_ties() {
    let mut rng = Rng::with_seed(2);
    for round in 0..1500 {
        let parents = random_tree(&mut rng, 6 + round % 7);
        let lengths: Vec<u32> = (0..=parents.len())
            .map(|_| rng.u32(0..2 + round % 9))
            .collect();
        let picks = two_picks(&mut rng, &leaves(&parents));
        compare(
            &parents,
            &lengths,
            [1.0, 0.1][rng.usize(..2)],
            rng.bool(),
            picks,
        );
    }
}

#[test]
fn retaining_everything_keeps_a_tip_too_short_to_change_the_sum() {
    let (tree, options) = (
        tree(&[0, 0, 0]),
        Options::new().lengths([0.0, 1e20, 1e-20, 0.0]),
    );
    assert_eq!(rank(&tree, &options).unwrap().tips_to_retain(1.0), Ok(2));
    assert!(matches!(
        check_retain(&tree, &options, 1.0, &[1]),
        Err(Error::TooShort { wanted: 1e20, .. })
    ));
    assert!(matches!(
        check_retain(&tree, &options, 0.5, &[3]),
        Err(Error::TooShort {
            length: 0.0,
            wanted: 5e19,
            ..
        })
    ));
}

#[test]
fn a_deep_ladder_sums_without_drift_and_ranks_ties_in_order() {
    let rungs = 200_000;
    let tree = tree(&(0..2 * rungs).map(|at| at / 2 * 2).collect::<Vec<_>>());
    let options = Options::new().lengths(
        (0..=2 * rungs)
            .map(|node| [1.0, 0.1][node as usize % 2])
            .collect::<Vec<_>>(),
    );
    for (unrooted, first) in [(false, vec![2 * rungs]), (true, vec![1, 2 * rungs])] {
        let ranking = rank(&tree, &options.clone().unrooted(unrooted)).unwrap();
        let plan = ranking.plan(usize::MAX).unwrap();
        assert!(plan.starts_with(&first) && plan[first.len()..].is_sorted());
        assert_eq!(ranking.value(usize::MAX), Ok(220_000.0));
    }
}

#[test]
fn bad_options_and_corrupted_plans_are_errors() {
    let (tree, new) = (tree(&[0, 0, 1]), Options::new);
    let lengths = [f64::NAN, -1.0, f64::INFINITY].map(|bad| new().lengths([0.0, 1.0, bad, 1.0]));
    for options in lengths.into_iter().chain([
        new().lengths([]),
        new().keep([1]),
        new().keep([2]).exclude([2]),
    ]) {
        assert_eq!(kind(rank(&tree, &options)).err(), Some(ErrorKind::BadInput));
    }
    for share in [0.0, 1.01, f64::NAN] {
        assert_eq!(
            kind(rank(&tree, &new()).unwrap().tips_to_retain(share)),
            Err(ErrorKind::BadInput)
        );
    }
    for plan in [&[2, 2][..], &[1, 2], &[2, 4], &[2]] {
        assert_eq!(
            kind(check_tips(&tree, &new(), 2, plan)),
            Err(ErrorKind::InvalidPlan)
        );
    }
    assert_eq!(check_tips(&tree, &new(), 9, &[2, 3]), Ok(3.0));
}
