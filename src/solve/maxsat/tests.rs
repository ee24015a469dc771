//! Each encoding of a sum against plain addition.

use super::engine::SatResult;
use super::engine::adder;
use super::{Engine, Lit};
use crate::solve::tests::unlimited;
use fastrand::Rng;

fn random_terms(rng: &mut Rng, engine: &mut Engine, count: usize, most: u128) -> Vec<(Lit, u128)> {
    (0..count)
        .map(|_| (engine.new_literal(), rng.u128(1..=most)))
        .collect()
}

/// The weight of the `terms` that are `chosen`, by their bits.
fn weight(terms: &[(Lit, u128)], chosen: u32) -> u128 {
    let held = (0..terms.len()).filter(|at| chosen >> at & 1 == 1);
    held.map(|at| terms[at].1).sum()
}

/// Whether the `switches` can hold with just the `terms` that are `chosen`.
fn allows(engine: &mut Engine, switches: &[Lit], terms: &[(Lit, u128)], chosen: u32) -> bool {
    let mut denied: Vec<Lit> = switches.iter().map(|&switch| !switch).collect();
    for (at, &(term, _)) in terms.iter().enumerate() {
        denied.push(if chosen >> at & 1 == 1 { !term } else { term });
    }
    match engine.solve(&denied, u64::MAX, &mut unlimited()) {
        SatResult::Satisfied => true,
        SatResult::Refuted(_) => false,
        SatResult::Undecided => panic!("the search has no limit"),
    }
}

#[test]
fn the_adder_allows_just_the_sums_up_to_its_limit() {
    let mut rng = Rng::with_seed(1);
    for round in 0..60 {
        let mut engine = Engine::new();
        let terms = random_terms(&mut rng, &mut engine, 6, [1, 9, 1 << 40][round % 3]);
        // A limit at some sum, or one below it, is where an encoding goes wrong.
        let most = weight(&terms, rng.u32(1..64)) - rng.u128(..2);
        let switches = adder::at_most(&mut engine, &terms, most);
        for chosen in 0..64 {
            let is_allowed = allows(&mut engine, &switches, &terms, chosen);
            assert_eq!(is_allowed, weight(&terms, chosen) <= most, "round {round}");
        }
    }
}

#[test]
fn a_required_weight_is_met_by_just_the_sums_that_reach_it() {
    let mut rng = Rng::with_seed(2);
    for round in 0..90 {
        let mut engine = Engine::new();
        // Many large weights go to the adder, and the others to the unary encodings.
        let count = [5, 16][round % 2];
        let terms = random_terms(&mut rng, &mut engine, count, [1, 9, 1 << 40][round % 3]);
        let witness = rng.u32(1..1 << count);
        let needed = weight(&terms, witness);
        let condition = engine.new_literal();
        engine.require_weight(condition, &terms, needed);
        let neighbours = (0..count).map(|at| witness ^ (1 << at));
        for chosen in neighbours.chain([witness, rng.u32(..1 << count)]) {
            let is_allowed = allows(&mut engine, &[condition], &terms, chosen);
            assert_eq!(
                is_allowed,
                weight(&terms, chosen) >= needed,
                "round {round}"
            );
        }
    }
}
