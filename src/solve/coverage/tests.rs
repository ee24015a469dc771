//! Maximum coverage against every choice of sets.

use super::*;
use crate::solve::tests::{subsets, unlimited};
use fastrand::Rng;

#[test]
fn the_best_choice_is_found_and_no_bound_is_below_it() {
    let mut rng = Rng::with_seed(1);
    let mut unproved = 0;
    for round in 0..300 {
        let sets = Vec::from_iter(0..rng.u32(1..12));
        let heaviest = [1, 9, 1 << 100][round % 3];
        let mut sets_of = Lists::new();
        let mut weights = Vec::new();
        for _ in 0..rng.usize(..40) {
            sets_of.push(sets.iter().copied().filter(|_| rng.u8(..4) == 0));
            weights.push(rng.u128(1..=heaviest));
        }
        let plain = Instance::new(sets_of.clone(), sets.len(), weights.clone());
        let mut best = vec![0; sets.len() + 1];
        for choice in subsets(&sets) {
            best[choice.len()] = plain.weight_of(&choice).max(best[choice.len()]);
        }
        let coverage = Coverage::new(sets_of, sets.len(), weights, &mut unlimited());
        for (most, best) in best.into_iter().enumerate() {
            let whole = coverage.solve(most, &mut unlimited());
            assert_eq!([whole.weight, whole.bound], [best; 2], "round {round}");
            let cut = coverage.solve(most, &mut unlimited().of_work(rng.u64(..3000)));
            assert!(cut.bound >= best, "round {round}");
            unproved += usize::from(cut.bound > cut.weight);
            for found in [whole, cut] {
                assert!(found.sets.len() <= most);
                assert_eq!(plain.weight_of(&found.sets), found.weight);
            }
        }
    }
    assert!(unproved > 30);
}
