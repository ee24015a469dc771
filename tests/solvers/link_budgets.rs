//! A budget of links as a program calls it, against every subset of the pages.

use super::*;
use rootward::Links;
use rootward::reach::{Options, budget, budget_curve, check, check_budget, solve};

#[test]
fn a_budget_gives_the_best_plan_that_its_checker_accepts() {
    let mut rng = Rng::with_seed(1);
    for round in 0..400 {
        let count = rng.u32(1..9);
        let pages = Vec::from_iter(0..count);
        let pairs = Vec::from_iter((0..count).map(|_| (rng.u32(..count), rng.u32(..count))));
        let links = Links::from_pairs(pages.len(), &pairs).unwrap();
        let (ignored, optional) = two_picks(&mut rng, &pages);
        let options = Options::new()
            .clicks(rng.u32(1..4))
            .weights(Vec::from_iter(pages.iter().map(|_| rng.u128(..5))))
            .entry_points(rng.bool())
            .ignore(ignored)
            .optional(optional);
        let valid = subsets(&pages).filter_map(|plan| check(&links, &options, &plan).ok());
        let plan = solve(&links, &options).unwrap().plan();
        assert_eq!(
            check(&links, &options, &plan).ok(),
            valid.min(),
            "round {round}"
        );

        let curve = budget_curve(&links, &options, usize::MAX).unwrap();
        assert_eq!(curve.len(), pages.len() + 1);
        for (most, point) in curve.into_iter().enumerate().take(4) {
            let check = |plan: &[u32]| check_budget(&links, &options, most, plan).ok();
            let best = subsets(&pages).filter_map(|plan| check(&plan)).min();
            let found = budget(&links, &options, most).unwrap();
            assert_eq!(check(&found.plan()), best, "round {round}");
            let figures = [found.value(), found.bound(), point.value(), point.bound()];
            assert_eq!(figures.map(Some), [best; 4], "round {round}");
        }
    }
}

#[test]
fn bad_weights_are_errors() {
    let links = Links::from_targets([1, 0]).unwrap();
    for weights in [vec![1], vec![u128::MAX; 2]] {
        let options = Options::new().weights(weights);
        assert_eq!(
            kind(budget(&links, &options, 1)).err(),
            Some(ErrorKind::BadInput)
        );
        assert_eq!(
            kind(check_budget(&links, &options, 1, &[])),
            Err(ErrorKind::BadInput)
        );
    }
}
