use super::*;
use rootward::quorum::{Options, Threshold, check, solve};

#[derive(Debug, Clone, Copy)]
enum Rule {
    AtLeast(u128, u128),
    Above(u128, u128),
    Count(u128),
}

impl Rule {
    fn random(rng: &mut Rng, unit: u128) -> Self {
        let denominator = rng.u128(1..8);
        match rng.u8(0..5) {
            0 => Self::Count(rng.u128(0..4 * unit)),
            1 | 2 => Self::Above(rng.u128(0..denominator), denominator),
            _ => Self::AtLeast(rng.u128(1..=denominator), denominator),
        }
    }

    fn threshold(self) -> Threshold {
        match self {
            Self::AtLeast(part, whole) => Threshold::at_least(part as u64, whole as u64).unwrap(),
            Self::Above(part, whole) => Threshold::above(part as u64, whole as u64).unwrap(),
            Self::Count(weight) => Threshold::count(weight),
        }
    }
}

#[derive(Debug, Default)]
struct Vote {
    parents: Vec<u32>,
    /// The rule for all, and then nodes' own.
    rules: Vec<(Option<u32>, Rule)>,
    costs: Option<Vec<u128>>,
    weights: Option<Vec<u128>>,
    block: bool,
    given: Vec<u32>,
    excluded: Vec<u32>,
}

impl Vote {
    fn fires(&self, node: u32, plan: &[u32]) -> bool {
        let children = || {
            (1..=self.parents.len() as u32)
                .filter(|&child| self.parents[child as usize - 1] == node)
        };
        if children().count() == 0 {
            return (plan.contains(&node) || self.given.contains(&node)) != self.block;
        }
        let weight = |child: u32| {
            self.weights
                .as_ref()
                .map_or(1, |weights| weights[child as usize])
        };
        let total: u128 = children().map(weight).sum();
        let agreeing: u128 = children()
            .filter(|&child| self.fires(child, plan))
            .map(weight)
            .sum();
        match self
            .rules
            .iter()
            .rfind(|(own, _)| own.is_none_or(|own| own == node))
            .unwrap()
            .1
        {
            Rule::AtLeast(part, whole) => agreeing * whole >= part * total,
            Rule::Above(part, whole) => agreeing * whole > part * total,
            Rule::Count(count) => agreeing >= count,
        }
    }

    fn worth(&self, plan: &[u32]) -> Option<u128> {
        let wins = self.fires(0, plan) != self.block
            && !plan.iter().any(|leaf| self.excluded.contains(leaf));
        let cost = |&leaf: &u32| self.costs.as_ref().map_or(1, |costs| costs[leaf as usize]);
        wins.then(|| {
            plan.iter()
                .filter(|leaf| !self.given.contains(leaf))
                .map(cost)
                .sum()
        })
    }

    fn options(&self) -> Options {
        let mut options = Options::new()
            .block(self.block)
            .given(&*self.given)
            .exclude(&*self.excluded);
        for &(node, rule) in &self.rules {
            options = match node {
                Some(node) => options.node_threshold(node, rule.threshold()),
                None => options.threshold(rule.threshold()),
            };
        }
        let options = self
            .costs
            .iter()
            .fold(options, |options, costs| options.costs(&**costs));
        self.weights
            .iter()
            .fold(options, |options, weights| options.weights(&**weights))
    }

    /// The checker must agree with the oracle on every plan, and the solver must find the best of them.
    fn compare(&self) {
        let (tree, options) = (tree(&self.parents), self.options());
        let judge = |plan: Vec<u32>| {
            let worth = self.worth(&plan);
            assert_eq!(
                kind(check(&tree, &options, &plan)),
                worth.ok_or(ErrorKind::InvalidPlan),
                "{self:?} {plan:?}"
            );
            worth
        };
        let best = subsets(&leaves(&self.parents)).filter_map(judge).min();
        let solution = kind(solve(&tree, &options));
        assert_eq!(
            solution.clone().map(|solution| solution.value()),
            best.ok_or(ErrorKind::NoPlan),
            "{self:?}"
        );
        if let Ok(plan) = solution.map(|solution| solution.plan()) {
            assert!(plan.is_sorted() && self.given.iter().all(|leaf| plan.contains(leaf)));
            assert_eq!(judge(plan), best, "{self:?}");
        }
    }
}

#[test]
fn every_small_tree() {
    for parents in every_tree(7) {
        for percent in [1, 33, 34, 50, 51, 67, 100] {
            for (block, root) in [
                (false, None),
                (true, None),
                (false, Some((Some(0), Rule::Above(0, 1)))),
            ] {
                let rules = [(None, Rule::AtLeast(percent, 100))]
                    .into_iter()
                    .chain(root)
                    .collect();
                Vote {
                    parents: parents.clone(),
                    rules,
                    block,
                    ..Vote::default()
                }
                .compare();
            }
        }
    }
}

#[test]
fn random_costs_weights_thresholds_and_options() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..4000 {
        let (nodes, unit) = (
            rng.u32(1..12),
            *rng.choice(&[1, 3, 1 << 22, 1 << 100]).unwrap(),
        );
        let parents = random_tree(&mut rng, nodes);
        let mut amounts =
            || (rng.u8(0..4) > 0).then(|| (0..nodes).map(|_| rng.u128(0..=3 * unit)).collect());
        let (costs, weights): (_, Option<_>) = (amounts(), amounts());
        let unit = if weights.is_some() { unit } else { 1 };
        let rules = (0..rng.u8(1..5))
            .map(|at| {
                (
                    (at > 0).then(|| rng.u32(..nodes)),
                    Rule::random(&mut rng, unit),
                )
            })
            .collect();
        let (given, excluded) = two_picks(&mut rng, &leaves(&parents));
        Vote {
            parents,
            rules,
            costs,
            weights,
            block: rng.bool(),
            given,
            excluded,
        }
        .compare();
    }
}

#[test]
fn head_counts_agree_with_the_priced_sweep_on_large_trees() {
    let mut rng = Rng::with_seed(2);
    for nodes in (0..200).map(|round| 2 + round * 7).chain([300_000]) {
        let tree = tree(&random_tree(&mut rng, nodes));
        let plain = Options::new()
            .threshold(Threshold::percent(rng.u32(1..=100)).unwrap())
            .block(rng.bool());
        let priced = plain.clone().costs(vec![1; nodes as usize]);
        let solution = solve(&tree, &plain).unwrap();
        assert_eq!(solution.value(), solve(&tree, &priced).unwrap().value());
        assert_eq!(check(&tree, &plain, &solution.plan()), Ok(solution.value()));
    }
}

/// One team under the root.
fn knapsack(weights: &[u128], costs: &[u128], needed: u128) -> Result<(u128, Vec<u32>), Error> {
    let tree = tree(&vec![0; weights.len()]);
    let options = Options::new()
        .threshold(Threshold::count(needed))
        .weights([&[0], weights].concat())
        .costs([&[0], costs].concat());
    let solution = solve(&tree, &options)?;
    assert_eq!(
        check(&tree, &options, &solution.plan()),
        Ok(solution.value())
    );
    Ok((solution.value(), solution.plan()))
}

#[test]
fn large_teams_agree_with_a_table_over_weights() {
    let mut rng = Rng::with_seed(3);
    for round in 0..400 {
        let weights: Vec<u128> = (0..rng.usize(5..45))
            .map(|_| rng.u128(1..300) * (1 + round % 2))
            .collect();
        let cost = |&weight: &u128| {
            [
                rng.u128(0..300),
                weight + 30,
                weight,
                weight / 2 + 1,
                weight * 9 + rng.u128(0..4),
            ][round as usize % 5]
        };
        let costs: Vec<u128> = weights.iter().map(cost).collect();
        let needed = rng.u128(1..=weights.iter().sum()) as usize;
        let mut least = vec![u128::MAX; needed + 1];
        least[0] = 0;
        for (&weight, &cost) in weights.iter().zip(&costs) {
            for goal in (1..=needed).rev() {
                least[goal] = least[goal]
                    .min(least[goal.saturating_sub(weight as usize)].saturating_add(cost));
            }
        }
        assert_eq!(
            knapsack(&weights, &costs, needed as u128).unwrap().0,
            least[needed]
        );
    }
}

#[test]
fn shares_in_the_millions_at_one_price_are_exact() {
    let mut rng = Rng::with_seed(4);
    for holders in [24, 36, 60, 2000] {
        let weights: Vec<u128> = (0..holders)
            .map(|_| 10 * rng.u128(1_000_000..90_000_000))
            .collect();
        let costs: Vec<u128> = weights.iter().map(|weight| weight * 7).collect();
        let planted: u128 = weights.iter().step_by(2).sum();
        assert_eq!(
            knapsack(&weights, &costs, planted - 9).unwrap().0,
            planted * 7
        );
    }
}

#[test]
fn a_hopeless_knapsack_is_refused() {
    let mut rng = Rng::with_seed(5);
    let weights: Vec<u128> = (0..100).map(|_| rng.u128(1 << 90..1 << 100)).collect();
    let refusal = knapsack(&weights, &weights, weights.iter().sum::<u128>() / 2).unwrap_err();
    assert!(
        matches!(refusal, Error::TooMuchWork { node: 0, .. })
            && refusal.kind() == ErrorKind::TooHard
    );
}

#[test]
fn ties_go_to_the_first_and_nobody_joins_for_nothing() {
    assert_eq!(
        solve(&tree(&[0; 9]), &Options::new()).unwrap().plan(),
        [1, 2, 3, 4, 5]
    );
    assert_eq!(
        knapsack(&[2, 5, 2, 2, 2], &[2, 9, 2, 2, 2], 3).unwrap().1,
        [1, 3]
    );
    assert_eq!(knapsack(&[1, 1, 9], &[0, 0, 4], 9).unwrap().1, [3]);
}

#[test]
fn every_percentage_of_every_team_size_is_exact() {
    for (team, percent) in
        (1..=100u32).flat_map(|team| (1..=100).map(move |percent| (team, percent)))
    {
        let options = Options::new().threshold(Threshold::percent(percent).unwrap());
        assert_eq!(
            solve(&tree(&vec![0; team as usize]), &options)
                .unwrap()
                .value(),
            (team * percent).div_ceil(100).into()
        );
    }
}

#[test]
fn a_chain_of_a_million() {
    let (tree, options) = (tree(&(0..1_000_000).collect::<Vec<_>>()), Options::new());
    let solution = solve(&tree, &options).unwrap();
    assert_eq!((solution.value(), solution.plan()), (1, vec![1_000_000]));
    assert_eq!(check(&tree, &options, &[1_000_000]), Ok(1));
}

#[test]
fn no_plan_blames_the_node_that_is_the_cause() {
    let tree = tree(&[0, 0, 1, 1, 2, 2]);
    let blame = |options: Options| match solve(&tree, &options.threshold(Threshold::ALL)) {
        Err(Error::Unattainable {
            node,
            needed,
            available,
            ..
        }) => (node, needed, available),
        other => panic!("{other:?}"),
    };
    assert_eq!(blame(Options::new().exclude([5])), (2, 2, 1));
    assert_eq!(blame(Options::new().exclude([3, 4, 5])), (1, 2, 0));
    assert_eq!(
        blame(
            Options::new()
                .exclude([3, 5])
                .weights([1, 0, 1, 1, 1, 1, 1])
        ),
        (2, 2, 1)
    );
    assert_eq!(
        blame(
            Options::new()
                .exclude([5])
                .node_threshold(0, Threshold::count(3))
        ),
        (0, 3, 1)
    );
}

#[test]
fn bad_options_and_corrupted_plans_are_errors() {
    let (tree, new) = (tree(&[0, 0, 1]), Options::new);
    let bad = [
        new().costs([1]),
        new().weights([u128::MAX; 4]),
        new().given([1]),
        new().exclude([9]),
        new().given([2]).exclude([2]),
        new().node_threshold(4, Threshold::ANY),
    ];
    for options in bad {
        assert_eq!(
            kind(solve(&tree, &options)).err(),
            Some(ErrorKind::BadInput)
        );
        assert_eq!(
            kind(check(&tree, &options, &[2, 3])),
            Err(ErrorKind::BadInput)
        );
    }
    assert!(
        [
            Threshold::percent(0),
            Threshold::percent(101),
            Threshold::at_least(1, 0),
            Threshold::above(1, 1)
        ]
        .iter()
        .all(Result::is_err)
    );
    for plan in [&[2, 3, 3][..], &[1, 2, 3], &[2, 3, 4]] {
        assert_eq!(
            kind(check(&tree, &new(), plan)),
            Err(ErrorKind::InvalidPlan)
        );
    }
}
