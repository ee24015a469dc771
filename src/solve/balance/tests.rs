//! Balanced plans against every subset of the tips.

use super::*;
use crate::check::groups::{check_balanced, check_balanced_share};
use crate::solve::represent::tests::{Example, ladder};
use crate::solve::tests::{subsets, unlimited};
use fastrand::Rng;

fn random_limits(rng: &mut Rng, example: &Example) -> GroupLimits {
    let groups = rng.usize(1..5);
    let nodes = example.tree.node_count();
    let mut limits = GroupLimits {
        group_of: (0..nodes).map(|_| rng.u32(..groups as u32)).collect(),
        least: vec![0; groups],
        most: Vec::new(),
    };
    let sizes = limits.counts(&example.service.clients);
    let kept = limits.counts(&example.options.kept);
    limits.most = (0..groups)
        .map(|at| rng.usize(kept[at]..=sizes[at]))
        .collect();
    limits.least = limits
        .most
        .iter()
        .map(|&most| rng.usize(..=most) * rng.usize(..2))
        .collect();
    limits
}

#[test]
fn every_size_is_the_best_within_the_limits() {
    let mut rng = Rng::with_seed(1);
    for round in 0..2500 {
        let example = Example::random(&mut rng, 1 + round % 17).without_candidates();
        let limits = &random_limits(&mut rng, &example);
        let balance = Balance {
            tree: &example.tree,
            options: &example.options.clone().unrooted(rng.bool()),
            limits,
            candidates: &example.service.clients,
        };
        let most = limits.most.iter().sum();
        let length = |plan: &[u32]| {
            check_balanced(balance.tree, balance.options, limits, plan.len(), plan).ok()
        };
        let mut best = vec![None::<f64>; balance.candidates.len() + 1];
        for plan in subsets(balance.candidates) {
            let known = best[plan.len()];
            best[plan.len()] = known.into_iter().chain(length(&plan)).reduce(f64::max);
        }
        let exact: Vec<_> = best.iter().map(|best| best.map(Estimate::exact)).collect();
        assert_eq!(
            balance.curve(most, &mut unlimited()).unwrap(),
            exact[1..=most],
            "round {round}"
        );
        let little = &mut unlimited().of_work(rng.u64(..60));
        let rough = balance.curve(most, little).unwrap();
        for (size, best) in best.into_iter().enumerate() {
            let Some(best) = best else { continue };
            if size > 0 {
                let Estimate { value, bound } = rough[size - 1].unwrap();
                assert!(value <= best && best <= bound, "round {round}");
            }
            if size > 0 && balance.options.unrooted && balance.options.kept.is_empty() {
                // Moving the root mostly finds the best plan first, so this starts from a poor one.
                let mut poor = balance
                    .rated(balance.completed(&[], size).unwrap())
                    .unwrap();
                poor.estimate.bound = f64::INFINITY;
                let tried = balance.try_every_tip(poor, size, &mut unlimited());
                assert_eq!(tried.unwrap().estimate, Estimate::exact(best));
            }
            let whole = balance.solve(size, &mut unlimited()).unwrap();
            assert_eq!(whole.estimate, Estimate::exact(best), "round {round}");
            let cut = balance
                .solve(size, &mut unlimited().of_work(rng.u64(..60)))
                .unwrap();
            assert!(cut.estimate.bound >= best, "round {round}");
            for choice in [whole, cut] {
                assert_eq!(choice.plan.len(), size);
                assert_eq!(length(&choice.plan), Some(choice.estimate.value));
            }
        }
    }
}

#[test]
fn a_share_that_is_cut_short_has_a_valid_plan_and_a_true_bound() {
    let mut rng = Rng::with_seed(2);
    let mut unproved = 0;
    for round in 0..600 {
        let example = Example::random(&mut rng, 60).without_candidates();
        let limits = &random_limits(&mut rng, &example);
        let balance = Balance {
            tree: &example.tree,
            options: &example.options.clone().unrooted(rng.bool()),
            limits,
            candidates: &example.service.clients,
        };
        let share = 0.5 + rng.f64() / 2.0;
        let best = balance.fewest_for(share, &mut unlimited());
        let best = best.ok().map(|best| best.estimate.value);
        match balance.fewest_for(share, &mut unlimited().of_work(rng.u64(..300))) {
            Ok(Choice { plan, estimate }) => {
                let size =
                    check_balanced_share(balance.tree, balance.options, limits, share, &plan);
                assert_eq!(size, Ok(estimate.value), "round {round}");
                assert!(estimate.bound <= best.unwrap(), "round {round}");
                unproved += usize::from(!estimate.is_optimal());
            }
            Err(error) => assert!(best.is_none() || error == Error::OutOfTime),
        }
    }
    assert!(unproved > 5, "{unproved}");
}

/// Whether some cycle in the residual network of a rooted `plan` gains length, by Bellman and
/// Ford's method. The groups are numbered after the nodes, and the sink after those.
fn can_be_improved(balance: &Balance, plan: &[u32]) -> bool {
    let Balance {
        tree,
        options,
        limits,
        ..
    } = *balance;
    let nodes = tree.node_count();
    let sink = nodes + limits.least.len();
    let mut arcs = Vec::new();
    let mut loads = vec![0; nodes];
    for &tip in balance.candidates {
        let group = nodes + limits.group_of[tip as usize] as usize;
        if !plan.contains(&tip) {
            arcs.push((tip as usize, group, 0.0));
            continue;
        }
        loads[tip as usize] = 1;
        if !options.kept.contains(&tip) {
            arcs.push((group, tip as usize, 0.0));
        }
    }
    for (node, parent) in tree.branches().rev() {
        loads[parent] += loads[node];
        let paid_at = |load| f64::from(loads[node] == load) * options.length_of(node);
        arcs.push((parent, node, paid_at(0)));
        arcs.extend((loads[node] > 0).then_some((node, parent, -paid_at(1))));
    }
    for (group, count) in limits.counts(plan).into_iter().enumerate() {
        arcs.extend((count < limits.most[group]).then_some((nodes + group, sink, 0.0)));
        arcs.extend((count > limits.least[group]).then_some((sink, nodes + group, 0.0)));
    }
    let mut gains = vec![0.0; sink + 1];
    (0..=sink + 1).all(|_| {
        let before = gains.clone();
        for &(from, to, gain) in &arcs {
            gains[to] = f64::max(gains[to], gains[from] + gain);
        }
        gains != before
    })
}

#[test]
fn no_cycle_improves_a_flow_among_many_groups() {
    let mut rng = Rng::with_seed(3);
    let mut improvable = 0;
    for round in 0..1000 {
        let example = Example::random(&mut rng, 400).without_candidates();
        let groups = rng.u32(2..60);
        let group_of = Vec::from_iter((0..400).map(|_| rng.u32(..groups)));
        let sizes = (0..groups).map(|_| rng.usize(..2)..=rng.usize(1..5));
        let limits = GroupLimits::new(group_of, sizes);
        let Ok(limits) = &example.options.fitted(&example.tree, &limits) else {
            continue;
        };
        let balance = Balance {
            tree: &example.tree,
            options: &example.options,
            limits,
            candidates: &example.service.clients,
        };
        let size = rng.usize(balance.fewest()..=limits.most.iter().sum());
        let (flow, _) = balance.flow(0, size, &mut unlimited(), |_| true);
        let plan = flow.plan();
        let length = check_balanced(balance.tree, balance.options, limits, size, &plan);
        assert_eq!(length, Ok(flow.length()), "round {round}");
        assert!(!can_be_improved(&balance, &plan), "round {round}");
        let greedy = balance.completed(&example.options.kept, size).unwrap();
        improvable += usize::from(can_be_improved(&balance, &greedy));
    }
    assert!(improvable > 100, "{improvable}");
}

#[test]
fn a_ladder_needs_no_stack() {
    let example = ladder();
    let balance = Balance {
        tree: &example.tree,
        options: &example.options,
        limits: &GroupLimits {
            group_of: (0..=2_000_000)
                .map(|node| u32::from(node > 1_000_000))
                .collect(),
            least: vec![0, 0],
            most: vec![2, 0],
        },
        candidates: &example.service.clients,
    };
    let choice = balance.solve(2, &mut unlimited()).unwrap();
    assert_eq!(choice.estimate, Estimate::exact(500_001.0));
}
