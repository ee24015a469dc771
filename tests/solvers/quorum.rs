//! Votes on trees, against a recursive count of every set of leaves.

use super::*;
use rootward::quorum::{Options, Threshold, check, curve, plans, solve};
use std::collections::BTreeMap;

#[derive(Debug, Clone, Copy)]
enum Rule {
    AtLeast(u128, u128),
    Above(u128, u128),
    Count(u128),
}

impl Rule {
    /// A rule for weights of about the size `unit`.
    fn random(rng: &mut Rng, unit: u128) -> Self {
        let denominator = rng.u128(1..8);
        match rng.u8(0..5) {
            0 => Self::Count(rng.u128(0..4 * unit)),
            1 | 2 => Self::Above(rng.u128(0..denominator), denominator),
            _ => Self::AtLeast(rng.u128(1..=denominator), denominator),
        }
    }

    fn is_met(self, agreeing: u128, total: u128) -> bool {
        match self {
            Self::AtLeast(part, whole) => agreeing * whole >= part * total,
            Self::Above(part, whole) => agreeing * whole > part * total,
            Self::Count(count) => agreeing >= count,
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

#[derive(Debug)]
struct Vote {
    parents: Vec<u32>,
    rule: Rule,
    own_rules: BTreeMap<u32, Rule>,
    costs: Option<Vec<u128>>,
    weights: Option<Vec<u128>>,
    block: bool,
    given: Vec<u32>,
    excluded: Vec<u32>,
}

/// Usually an amount for each node, of about the size `unit`.
fn random_amounts(rng: &mut Rng, nodes: u32, unit: u128) -> Option<Vec<u128>> {
    if rng.u8(0..4) == 0 {
        return None;
    }
    Some((0..nodes).map(|_| rng.u128(0..=3 * unit)).collect())
}

fn amount_of(amounts: Option<&[u128]>, node: u32) -> u128 {
    amounts.map_or(1, |amounts| amounts[node as usize])
}

impl Vote {
    fn plain(parents: &[u32], rule: Rule) -> Self {
        Self {
            parents: parents.to_vec(),
            rule,
            own_rules: BTreeMap::new(),
            costs: None,
            weights: None,
            block: false,
            given: Vec::new(),
            excluded: Vec::new(),
        }
    }

    fn random(rng: &mut Rng) -> Self {
        let nodes = rng.u32(1..12);
        let unit = *rng.choice(&[1, 3, 1 << 22, 1 << 100]).unwrap();
        let parents = random_tree(rng, nodes);
        let costs = random_amounts(rng, nodes, unit);
        let weights = random_amounts(rng, nodes, unit);
        let weight_unit = if weights.is_some() { unit } else { 1 };
        let mut own_rules = BTreeMap::new();
        for _ in 0..rng.u8(0..4) {
            own_rules.insert(rng.u32(..nodes), Rule::random(rng, weight_unit));
        }
        let (given, excluded) = two_picks(rng, &leaves(&parents));
        Self {
            parents,
            rule: Rule::random(rng, weight_unit),
            own_rules,
            costs,
            weights,
            block: rng.bool(),
            given,
            excluded,
        }
    }

    fn fires(&self, node: u32, plan: &[u32]) -> bool {
        let children = children(&self.parents, node);
        if children.is_empty() {
            let is_chosen = plan.contains(&node) || self.given.contains(&node);
            return is_chosen != self.block;
        }
        let mut total = 0;
        let mut agreeing = 0;
        for child in children {
            let weight = amount_of(self.weights.as_deref(), child);
            total += weight;
            if self.fires(child, plan) {
                agreeing += weight;
            }
        }
        let rule = self.own_rules.get(&node).unwrap_or(&self.rule);
        rule.is_met(agreeing, total)
    }

    /// The cost of the `plan`, if it is allowed and wins.
    fn worth(&self, plan: &[u32]) -> Option<u128> {
        let wins = self.fires(0, plan) != self.block;
        if !wins || plan.iter().any(|leaf| self.excluded.contains(leaf)) {
            return None;
        }
        let paid = plan.iter().filter(|leaf| !self.given.contains(leaf));
        Some(
            paid.map(|&leaf| amount_of(self.costs.as_deref(), leaf))
                .sum(),
        )
    }

    fn least_cost(&self) -> Option<u128> {
        subsets(&leaves(&self.parents))
            .filter_map(|plan| self.worth(&plan))
            .min()
    }

    fn options(&self) -> Options {
        let mut options = Options::new()
            .threshold(self.rule.threshold())
            .block(self.block)
            .given(self.given.clone())
            .exclude(self.excluded.clone());
        for (&node, rule) in &self.own_rules {
            options = options.node_threshold(node, rule.threshold());
        }
        if let Some(costs) = &self.costs {
            options = options.costs(costs.clone());
        }
        if let Some(weights) = &self.weights {
            options = options.weights(weights.clone());
        }
        options
    }

    /// The checker must agree with the oracle on every plan, and the solver must find the best.
    fn compare(&self) {
        let tree = tree(&self.parents);
        let options = self.options();
        let mut worths = Vec::new();
        for plan in subsets(&leaves(&self.parents)) {
            let worth = self.worth(&plan);
            let verdict = kind(check(&tree, &options, &plan));
            assert_eq!(
                verdict,
                worth.ok_or(ErrorKind::InvalidPlan),
                "{self:?} {plan:?}"
            );
            worths.push(worth);
        }
        let solution = kind(solve(&tree, &options));
        let Some(best) = worths.into_iter().flatten().min() else {
            assert_eq!(solution.err(), Some(ErrorKind::NoPlan), "{self:?}");
            return;
        };
        let solution = solution.unwrap_or_else(|error| panic!("{self:?}: {error:?}"));
        let plan = solution.plan();
        assert_eq!(solution.value(), best, "{self:?}");
        assert_eq!(self.worth(&plan), Some(best), "{self:?}");
        assert_eq!(check(&tree, &options, &plan), Ok(best), "{self:?}");
        assert!(plan.is_sorted());
        assert!(self.given.iter().all(|leaf| plan.contains(leaf)));
        self.compare_lists();
    }

    /// Each plan from which only given leaves could be dropped, with its cost, the best first.
    fn minimal_plans(&self) -> Vec<(u128, Vec<u32>)> {
        let is_minimal = |plan: &Vec<u32>| {
            let without =
                |leaf| Vec::from_iter(plan.iter().copied().filter(|&other| other != leaf));
            let mut own = plan.iter().filter(|leaf| !self.given.contains(leaf));
            self.given.iter().all(|leaf| plan.contains(leaf))
                && own.all(|&leaf| self.worth(&without(leaf)).is_none())
        };
        let leaves = leaves(&self.parents);
        let winning = subsets(&leaves).filter_map(|plan| Some((self.worth(&plan)?, plan)));
        let mut all = Vec::from_iter(winning.filter(|(_, plan)| is_minimal(plan)));
        all.sort_by_key(|(cost, plan)| (*cost, plan.len(), plan.clone()));
        all
    }

    fn compare_lists(&self) {
        let all = self.minimal_plans();
        let list = |most, up_to| {
            let list = plans(&tree(&self.parents), &self.options(), most, up_to).unwrap();
            assert!(list.is_complete(), "{self:?}");
            let solutions = list.solutions().iter();
            assert!(solutions.clone().all(|each| each.bound() == all[0].0));
            Vec::from_iter(solutions.map(|each| (each.value(), each.plan())))
        };
        assert_eq!(list(usize::MAX, u128::MAX), all, "{self:?}");
        let middle = all.len() / 2;
        if let Some(up_to) = all[middle].0.checked_sub(1) {
            let cheaper = all.partition_point(|(cost, _)| *cost <= up_to);
            assert_eq!(list(usize::MAX, up_to), all[..cheaper], "{self:?}");
        }
        let best = list(middle, u128::MAX);
        assert_eq!(best.len(), middle, "{self:?}");
        for (plan, (cost, _)) in best.iter().zip(&all) {
            assert!(plan.0 == *cost && all.contains(plan), "{self:?}");
        }
    }
}

#[test]
fn the_teams_of_one_weighted_vote_are_listed_in_order() {
    let mut rng = Rng::with_seed(9);
    for round in 0..150 {
        let unit = [2, 30, 10u128.pow(15)][round % 3];
        let weights = Vec::from_iter((0..10).map(|_| rng.u128(1..=unit)));
        // Costs are all the same, follow the weights closely or loosely, or do not at all.
        let cost = |&weight: &u128| {
            let costs = [1, weight, weight + rng.u128(..3), rng.u128(..=unit)];
            costs[round % 4]
        };
        let mut vote = Vote::plain(&[0; 9], Rule::AtLeast(1 + round as u128 % 5, 6));
        vote.costs = Some(weights.iter().map(cost).collect());
        vote.weights = Some(weights);
        vote.compare_lists();
    }
}

#[test]
fn every_small_tree() {
    for parents in every_tree(7) {
        for percent in [1, 33, 34, 50, 51, 67, 100] {
            let mut vote = Vote::plain(&parents, Rule::AtLeast(percent, 100));
            vote.compare();

            vote.block = true;
            vote.compare();

            vote.block = false;
            vote.own_rules.insert(0, Rule::Above(0, 1));
            vote.compare();
        }
    }
}

#[test]
fn random_costs_weights_thresholds_and_options() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..4000 {
        Vote::random(&mut rng).compare();
    }
}

#[test]
fn a_curve_has_the_optimum_of_each_percentage() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..60 {
        let mut vote = Vote::random(&mut rng);
        let found = curve(&tree(&vote.parents), &vote.options());
        let mut expected = Vec::new();
        for percent in 1..=100 {
            vote.rule = Rule::AtLeast(percent, 100);
            expected.push(vote.least_cost());
        }
        let proved = |point: Option<rootward::Estimate<u128>>| {
            point.map(|point| (point.value(), point.bound()))
        };
        let expected = expected.into_iter().map(|least| least.zip(least));
        assert!(
            found.unwrap().into_iter().map(proved).eq(expected),
            "{vote:?}"
        );
    }
}

#[test]
fn head_counts_agree_with_the_priced_sweep_on_large_trees() {
    let mut rng = Rng::with_seed(2);
    for nodes in (2..1400).step_by(7).chain([300_000]) {
        let tree = tree(&random_tree(&mut rng, nodes));
        let threshold = Threshold::percent(rng.u32(1..=100)).unwrap();
        let plain = Options::new().threshold(threshold).block(rng.bool());
        let priced = plain.clone().costs(vec![1; nodes as usize]);
        let solution = solve(&tree, &plain).unwrap();
        assert_eq!(solution.value(), solve(&tree, &priced).unwrap().value());
        assert_eq!(check(&tree, &plain, &solution.plan()), Ok(solution.value()));
    }
}

#[test]
fn ties_go_to_the_first_and_a_solution_outlives_its_options() {
    let team = tree(&[0; 9]);
    let solution = solve(&team, &Options::new()).unwrap();
    assert_eq!(solution.plan(), [1, 2, 3, 4, 5]);
}

#[test]
fn a_chain_of_a_million() {
    let parents: Vec<u32> = (0..1_000_000).collect();
    let chain = tree(&parents);
    let solution = solve(&chain, &Options::new()).unwrap();
    assert_eq!(solution.value(), 1);
    assert_eq!(solution.plan(), [1_000_000]);
    assert_eq!(check(&chain, &Options::new(), &[1_000_000]), Ok(1));
}

#[test]
fn no_plan_blames_the_node_that_is_the_cause() {
    // Two teams, 1 and 2, of two members each.
    let tree = tree(&[0, 0, 1, 1, 2, 2]);
    let all = || Options::new().threshold(Threshold::ALL);
    let first_team_weightless = all().weights([1, 0, 1, 1, 1, 1, 1]);
    let root_needs_three = all().node_threshold(0, Threshold::count(3));
    for (options, blame) in [
        (all().exclude([5]), "node 2 needs 2 and can get at most 1"),
        (
            all().exclude([3, 4, 5]),
            "node 1 needs 2 and can get at most 0",
        ),
        (
            first_team_weightless.exclude([3, 5]),
            "node 2 needs 2 and can get at most 1",
        ),
        (
            root_needs_three.exclude([5]),
            "node 0 needs 3 and can get at most 1",
        ),
    ] {
        let error = solve(&tree, &options).unwrap_err();
        assert!(matches!(error, Error::Unattainable { .. }));
        assert_eq!(error.to_string(), blame);
    }
}

#[test]
fn bad_options_are_errors() {
    let tree = tree(&[0, 0, 1]);
    for options in [
        Options::new().costs([1]),
        Options::new().weights([u128::MAX; 4]),
        Options::new().given([1]),
        Options::new().exclude([9]),
        Options::new().given([2]).exclude([2]),
        Options::new().node_threshold(4, Threshold::ANY),
    ] {
        assert_eq!(
            kind(solve(&tree, &options)).err(),
            Some(ErrorKind::BadInput)
        );
        assert_eq!(kind(curve(&tree, &options)), Err(ErrorKind::BadInput));
        assert_eq!(
            kind(check(&tree, &options, &[2, 3])),
            Err(ErrorKind::BadInput)
        );
    }
}

#[test]
fn corrupted_plans_are_invalid() {
    let tree = tree(&[0, 0, 1]);
    for plan in [[2, 3, 3], [1, 2, 3], [2, 3, 4]] {
        let verdict = kind(check(&tree, &Options::new(), &plan));
        assert_eq!(verdict, Err(ErrorKind::InvalidPlan));
    }
}
