//! Branch and bound, and each search and bound beside it, on its own: against every setting of a
//! circuit's inputs.

use super::proof::Proof;
use super::rows::Known;
use super::{Branching, linear};
use crate::solve::quorum::shared::circuit::Circuit;
use crate::solve::quorum::shared::cores::Cores;
use crate::solve::quorum::shared::draft::Draft;
use crate::solve::quorum::shared::local::Local;
use crate::solve::quorum::shared::pool::Pool;
use crate::solve::quorum::shared::{ranges, required};
use crate::solve::tests::unlimited;
use fastrand::Rng;

/// A circuit of a few inputs, whose amounts may be large and nearly equal.
fn random_circuit(rng: &mut Rng) -> Circuit {
    let huge = 10u128.pow(15);
    let kinds = [
        1..2,
        1..4,
        1..100,
        1..huge,
        huge - 4..huge,
        (1 << 100) - 9..1 << 100,
    ];
    let costs = rng.choice(kinds.clone()).unwrap();
    let weights = rng.choice(kinds).unwrap();
    let mut circuit = Circuit::new();
    for _ in 0..rng.usize(2..8) {
        let count = rng.usize(1..4).min(rng.usize(1..4));
        let mut units = Vec::from_iter((0..count).map(|_| rng.u128(costs.clone()) - 1));
        units.sort_unstable();
        circuit.add_input(units);
    }
    for _ in 0..rng.usize(1..6) {
        let last = circuit.size() - 1;
        let members = Vec::from_iter((0..=last).filter(|&member| member == last || rng.bool()));
        let weigh = |&member: &usize| (member as u32, rng.u128(weights.clone()));
        let members = Vec::from_iter(members.iter().map(weigh));
        // A need at some sum, or one above it, is where a tolerance goes wrong.
        let sum = |share: &mut dyn FnMut(u32) -> u32| -> u128 {
            let part = |&(member, weight): &(u32, u128)| {
                weight * u128::from(share(circuit.most(member as usize)))
            };
            members.iter().map(part).sum()
        };
        let need = sum(&mut |most| rng.u32(..=most)) + rng.u128(..2);
        let need = need.clamp(1, sum(&mut |most| most));
        circuit.add_gate(need, members);
    }
    circuit.finish()
}

/// Every way to set the inputs that wins the root.
fn winning(circuit: &Circuit) -> Vec<Draft<'_>> {
    let mut all = vec![Vec::new()];
    for input in circuit.inputs() {
        let with = |counts: &Vec<u32>| {
            Vec::from_iter((0..=circuit.most(input)).map(|count| [&counts[..], &[count]].concat()))
        };
        all = all.iter().flat_map(with).collect();
    }
    let drafts = all
        .iter()
        .map(|counts| Draft::new(circuit, |input| counts[input]));
    drafts.filter(Draft::wins).collect()
}

#[test]
fn each_exact_search_lists_a_circuit_on_its_own() {
    let mut rng = Rng::with_seed(5);
    for round in 0..900 {
        let circuit = random_circuit(&mut rng);
        let is_minimal = |draft: &Draft<'_>| {
            let less = |at| {
                Draft::new(&circuit, |input| {
                    draft.counts[input] - u32::from(input == at)
                })
            };
            circuit
                .inputs()
                .all(|at| draft.counts[at] == 0 || !less(at).wins())
        };
        let minimal = winning(&circuit).into_iter().filter(is_minimal);
        let mut costs = Vec::from_iter(minimal.map(|draft| draft.cost));
        costs.sort_unstable();
        let most = [1, 1, 3, 100][round / 3 % 4];
        costs.truncate(most);

        let budget = &mut unlimited();
        let mut pool = Pool::new(most, u128::MAX);
        let mut cores = Cores::new(&circuit, budget).unwrap();
        let mut branching = Branching::new(&circuit);
        branching.frontier.most_waiting = [0, 2, 1000][round % 3];
        // Most turns are then halved while a few branches wait.
        branching.work_alone = rng.u64(..30_000);
        let mut next = || {
            let bound = match round % 3 {
                0 => cores.run(&circuit, &mut pool, 0, budget),
                _ => branching.run(&mut pool, 0, budget),
            };
            assert!(bound >= pool.goal(), "round {round}");
            pool.take().map(|plan| plan.cost)
        };
        let listed = Vec::from_iter(std::iter::from_fn(&mut next).take(most));
        assert_eq!(listed, costs, "round {round}");
    }
}

#[test]
fn local_search_alone_offers_true_plans_and_nearly_always_the_best() {
    let mut rng = Rng::with_seed(7);
    let mut misses = 0;
    for round in 0..300 {
        let circuit = random_circuit(&mut rng);
        let best = winning(&circuit)
            .iter()
            .map(|plan| plan.cost)
            .min()
            .unwrap();
        let mut pool = Pool::new(1, u128::MAX);
        let everything = Draft::new(&circuit, |input| circuit.most(input));
        Local::new(everything).run(&mut pool, best, &mut unlimited().of_work(30_000));
        for plan in &pool.history {
            let draft = Draft::of(&circuit, plan);
            assert!(draft.wins() && draft.cost == plan.cost, "round {round}");
        }
        misses += usize::from(pool.goal() > best);
    }
    assert!(misses <= 3, "{misses}");
}

#[test]
fn no_prices_prove_more_than_is_true() {
    let mut rng = Rng::with_seed(6);
    let mut tight = 0;
    let mut tight_knapsacks = 0;
    for round in 0..1500 {
        let circuit = random_circuit(&mut rng);
        let mut ranges = ranges::widest(&circuit);
        assert!(ranges::narrow(&circuit, &mut ranges));
        let known = Known {
            circuit: &circuit,
            ranges: &ranges,
            is_open: &ranges::open(&circuit, &ranges),
        };
        let first = linear::relax(known, &known.rows(&[]), &mut unlimited());
        let rows = known.rows(&known.violated(&first.counts));
        let mut prices = linear::relax(known, &rows, &mut unlimited()).prices;
        if let Some(price) = rng.choice(&mut prices).filter(|_| round % 2 == 0) {
            *price *= [-1.0, 0.5, 1.0 + 1e-15, 3.0, 1e300, f64::NAN][round / 2 % 6];
        }
        let proof = Proof::new(known, &rows, &prices);
        let plans = winning(&circuit);
        for plan in &plans {
            let narrowed = proof.narrowed(plan.cost + 1);
            for variable in known.undecided() {
                let count = plan.counts[variable];
                let range = narrowed[variable];
                assert!((range.low..=range.high).contains(&count), "round {round}");
                let only = ranges::Range {
                    low: count,
                    high: count,
                };
                assert!(
                    proof.bound_within(variable, only) <= plan.cost,
                    "round {round}"
                );
            }
        }
        let best = plans.iter().map(|plan| plan.cost).min().unwrap();
        assert!(proof.bound() <= best, "round {round}");
        let by_knapsacks = required::bound(&circuit, &mut Pool::new(1, 0), &mut unlimited());
        assert!(by_knapsacks <= best, "round {round}");
        tight_knapsacks += usize::from(by_knapsacks == best && best > 0);
        tight += usize::from(proof.bound() == best && best > 0);
    }
    assert!(tight > 200);
    assert!(tight_knapsacks > 200, "{tight_knapsacks}");
}
