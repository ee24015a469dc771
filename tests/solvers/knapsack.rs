//! Single teams whose members weigh differently, too large for exhaustive search.

use super::*;
use rootward::quorum::{Options, Threshold, check, curve, solve};

struct Team {
    cost: u128,
    members: Vec<u32>,
}

/// A vote among the children of the root, whose own entries come first.
fn board(weights: &[u128], costs: &[u128]) -> (Tree, Options) {
    let options = Options::new()
        .weights([&[0], weights].concat())
        .costs([&[0], costs].concat());
    (tree(&vec![0; weights.len()]), options)
}

fn cheapest(weights: &[u128], costs: &[u128], needed: u128) -> Result<Team, Error> {
    let (tree, options) = board(weights, costs);
    let options = options.threshold(Threshold::count(needed));
    let solution = solve(&tree, &options)?;
    let team = Team {
        cost: solution.value(),
        members: solution.plan(),
    };
    assert_eq!(check(&tree, &options, &team.members), Ok(team.cost));
    Ok(team)
}

/// The textbook method: the least cost of each weight up to the one `needed`.
fn cheapest_by_table(weights: &[u128], costs: &[u128], needed: usize) -> u128 {
    let mut least = vec![u128::MAX; needed + 1];
    least[0] = 0;
    for (&weight, &cost) in weights.iter().zip(costs) {
        for goal in (1..=needed).rev() {
            let without = least[goal.saturating_sub(weight as usize)];
            least[goal] = least[goal].min(without.saturating_add(cost));
        }
    }
    least[needed]
}

#[test]
fn large_teams_agree_with_a_table_over_weights() {
    let mut rng = Rng::with_seed(3);
    for round in 0..400 {
        let unit = 1 + round % 2;
        let weights: Vec<u128> = (0..rng.usize(5..45))
            .map(|_| rng.u128(1..300) * unit)
            .collect();
        // The closer that costs follow weights, the less a bound helps.
        let cost = |&weight: &u128| match round % 5 {
            0 => rng.u128(0..300),
            1 => weight + 30,
            2 => weight,
            3 => weight / 2 + 1,
            _ => weight * 9 + rng.u128(0..4),
        };
        let costs: Vec<u128> = weights.iter().map(cost).collect();
        let needed = rng.u128(1..=weights.iter().sum());
        assert_eq!(
            cheapest(&weights, &costs, needed).unwrap().cost,
            cheapest_by_table(&weights, &costs, needed as usize)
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
        // Weights are multiples of 10, so no team lies between the goal and the planted one.
        let planted: u128 = weights.iter().step_by(2).sum();
        let team = cheapest(&weights, &costs, planted - 9).unwrap();
        assert_eq!(team.cost, planted * 7);
    }
}

#[test]
fn a_hopeless_knapsack_gives_a_plan_and_a_bound() {
    let mut rng = Rng::with_seed(5);
    let weights: Vec<u128> = (0..100).map(|_| rng.u128(1 << 90..1 << 100)).collect();
    let (tree, options) = board(&weights, &weights);
    let solution = solve(&tree, &options).unwrap();
    assert_eq!(
        check(&tree, &options, &solution.plan()),
        Ok(solution.value())
    );
    assert!(solution.bound() < solution.value() && !solution.is_optimal());
    assert!(solution.bound() > weights.iter().sum::<u128>() / 2);

    // A curve must not pass a hard threshold off as one that has no plan.
    let hurried = options.time_limit(std::time::Duration::ZERO);
    assert!(curve(&tree, &hurried).unwrap().iter().all(Option::is_some));
}

#[test]
fn ties_go_to_the_first() {
    let team = cheapest(&[2, 5, 2, 2, 2], &[2, 9, 2, 2, 2], 3).unwrap();
    assert_eq!(team.members, [1, 3]);
}

#[test]
fn nobody_joins_for_nothing() {
    let team = cheapest(&[1, 1, 9], &[0, 0, 4], 9).unwrap();
    assert_eq!(team.members, [3]);
}
