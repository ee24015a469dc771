//! Each part of the search against trying every cover.

use super::Cover;
use super::branch::BranchAndBound;
use super::guided;
use super::lagrange::{self, Effort, Iterate, TOLERANCE};
use super::local::LocalSearch;
use super::matrix::Matrix;
use super::reduce::reduce;
use crate::graph::Lists;
use crate::machine::control::{Control, Monitor};
use crate::solve::budget::{Budget, Deadline};
use crate::solve::tests::{unlimited, watched_by};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::time::Duration;

fn never() -> Deadline {
    unlimited().deadline()
}

fn solve(matrix: &Matrix, work: u64) -> Cover {
    let mut budget = unlimited().of_work(work);
    super::solve(matrix.sets_of.clone(), matrix.set_count(), &mut budget).unwrap()
}

fn matrix(sets_of: &[&[u32]], sets: usize) -> Matrix {
    let mut lists = Lists::new();
    for holders in sets_of {
        lists.push(holders.iter().copied());
    }
    Matrix::new(lists, sets, never()).unwrap()
}

fn random_matrix(rng: &mut Rng, elements: usize, sets: u32, most: usize) -> Matrix {
    let mut lists = Lists::new();
    for _ in 0..elements {
        let holders: BTreeSet<u32> = (0..rng.usize(2..=most)).map(|_| rng.u32(..sets)).collect();
        lists.push(holders);
    }
    Matrix::new(lists, sets as usize, never()).unwrap()
}

fn small_matrices() -> impl Iterator<Item = Matrix> {
    let mut rng = Rng::with_seed(7);
    (0..1500)
        .map(move |round| random_matrix(&mut rng, round % 40, 2 + round as u32 % 11, 2 + round % 3))
}

fn mask(sets: &[u32]) -> u32 {
    sets.iter().fold(0, |mask, set| mask | 1 << set)
}

/// The size of the best cover that has the `taken` sets and none of the `banned`, by trying all.
fn optimum(matrix: &Matrix, taken: &[u32], banned: &[u32]) -> Option<usize> {
    let holders: Vec<u32> = matrix.sets_of.iter().map(mask).collect();
    let taken = mask(taken);
    let banned = mask(banned);
    let is_valid = |&cover: &u32| {
        cover & taken == taken
            && cover & banned == 0
            && holders.iter().all(|sets| sets & cover != 0)
    };
    (0..1u32 << matrix.set_count())
        .filter(is_valid)
        .map(|cover| cover.count_ones() as usize)
        .min()
}

fn covers(matrix: &Matrix, sets: &[u32]) -> bool {
    matrix
        .sets_of
        .iter()
        .all(|holders| holders.iter().any(|set| sets.contains(set)))
}

#[test]
fn the_cover_is_the_smallest_and_is_proved() {
    for matrix in small_matrices() {
        let cover = solve(&matrix, u64::MAX);
        assert_eq!(Some(cover.sets.len()), optimum(&matrix, &[], &[]));
        assert_eq!(cover.bound, cover.sets.len());
        assert!(covers(&matrix, &cover.sets));
    }
}

#[test]
fn each_reduction_applies() {
    let left = |sets_of: &[&[u32]], sets| {
        let reduced = reduce(&matrix(sets_of, sets), &[], &[], &mut unlimited());
        (reduced.taken, reduced.elements, reduced.sets)
    };
    let triangle = (vec![], vec![0, 1, 2], vec![0, 1, 2]);
    assert_eq!(left(&[&[0, 1], &[1, 2], &[0, 2]], 3), triangle);
    assert_eq!(
        left(&[&[0, 1], &[1, 2], &[0, 2], &[3]], 4),
        (vec![3], vec![0, 1, 2], vec![0, 1, 2]),
        "forced set"
    );
    assert_eq!(
        left(&[&[0, 1, 3], &[1, 2], &[0, 2]], 4),
        triangle,
        "dominated set"
    );
    assert_eq!(
        left(&[&[0, 1, 3], &[1, 2], &[0, 2, 3]], 4),
        triangle,
        "of equal sets the first stays"
    );
    assert_eq!(
        left(&[&[0, 1], &[1, 2], &[0, 2], &[0, 1, 2]], 3),
        triangle,
        "dominated element"
    );
}

#[test]
fn reductions_keep_the_optimum_wherever_they_stop() {
    let mut rng = Rng::with_seed(8);
    for matrix in small_matrices() {
        let taken = &[0][..rng.usize(..2)];
        let banned = &[1][..rng.usize(..2)];
        let work = if rng.bool() { u64::MAX } else { rng.u64(..300) };
        let reduced = reduce(&matrix, taken, banned, &mut unlimited().of_work(work));
        let rest = reduced.is_feasible.then(|| {
            let parts = matrix
                .components(&reduced.elements, &reduced.sets, never())
                .unwrap();
            parts
                .iter()
                .map(|part| optimum(part, &[], &[]).unwrap())
                .sum::<usize>()
        });
        assert_eq!(
            rest.map(|rest| rest + reduced.taken.len()),
            optimum(&matrix, taken, banned)
        );
    }
}

#[test]
fn reductions_go_on_until_none_applies() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..40 {
        let whole = random_matrix(&mut rng, 260, 200, 5);
        let reduced = reduce(&whole, &[], &[], &mut unlimited());
        let rest = whole
            .restricted(&reduced.elements, &reduced.sets, never())
            .unwrap();
        for lists in [&rest.sets_of, &rest.elements_of] {
            let holders = |list: &[u32]| {
                lists
                    .iter()
                    .filter(|other| list.iter().all(|item| other.contains(item)))
                    .count()
            };
            assert!(
                lists
                    .iter()
                    .all(|list| list.len() > 1 && holders(list) == 1)
            );
        }
    }
}

#[test]
fn no_bound_passes_the_optimum() {
    for matrix in small_matrices().step_by(5) {
        let best = optimum(&matrix, &[], &[]).unwrap() as f64;
        let start = Iterate::first(&matrix);
        assert!(start.prices.iter().sum::<f64>() <= best + TOLERANCE);
        let relaxed = lagrange::ascend(&matrix, start, best + 1.0, Effort::Brief, &mut unlimited());
        assert!(relaxed.bound <= best + TOLERANCE);
        for (set, cost) in (0..).zip(&relaxed.costs) {
            let holds = |bound: f64, best: Option<usize>| {
                best.is_none_or(|best| bound <= best as f64 + TOLERANCE)
            };
            assert!(holds(
                relaxed.bound + cost.max(0.0),
                optimum(&matrix, &[set], &[])
            ));
            assert!(holds(
                relaxed.bound - cost.min(0.0),
                optimum(&matrix, &[], &[set])
            ));
        }
    }
}

#[test]
fn the_bound_comes_near_the_fractional_optimum() {
    // A wheel: the spokes' ends make a ring of 9, which half of each covers, and the hub takes
    // another half.
    let edges: Vec<[u32; 2]> = (0..9)
        .flat_map(|at| [[at.min((at + 1) % 9), at.max((at + 1) % 9)], [at, 9]])
        .collect();
    let wheel = matrix(&edges.iter().map(|edge| &edge[..]).collect::<Vec<_>>(), 10);
    let relaxed = lagrange::ascend(
        &wheel,
        Iterate::first(&wheel),
        5.0,
        Effort::Thorough,
        &mut unlimited(),
    );
    assert!(
        (4.97..=5.0 + TOLERANCE).contains(&relaxed.bound),
        "{}",
        relaxed.bound
    );
    assert!(
        relaxed
            .iterate
            .usage
            .iter()
            .all(|usage| (0.3..0.7).contains(usage)),
        "{:?}",
        relaxed.iterate.usage
    );
}

#[test]
fn branching_alone_finds_the_optimum_and_is_right_at_every_stop() {
    for matrix in small_matrices() {
        let wanted = optimum(&matrix, &[], &[]).unwrap();
        let mut search = BranchAndBound::new(&matrix);
        let mut best: Vec<u32> = (0..matrix.set_count() as u32).collect();
        let mut work = 100;
        while search.bound(best.len()) < best.len() {
            search.run(&matrix, &mut best, &mut unlimited().of_work(work));
            assert!(search.bound(best.len()) <= wanted && covers(&matrix, &best));
            work += work / 2;
        }
        assert_eq!(best.len(), wanted);
    }
}

#[cfg(feature = "engines")]
#[test]
fn cores_alone_find_the_optimum_and_are_right_at_every_stop() {
    for matrix in small_matrices().step_by(3) {
        let wanted = optimum(&matrix, &[], &[]).unwrap();
        let mut search = super::cores::Cores::default();
        let mut best: Vec<u32> = (0..matrix.set_count() as u32).collect();
        let mut work = 100;
        while search.bound() < best.len() {
            search.run(&matrix, &mut best, &unlimited().of_work(work));
            assert!(search.bound() <= wanted && covers(&matrix, &best));
            work += work / 2;
        }
        assert_eq!(best.len(), wanted);
    }
}

#[test]
fn a_guided_search_follows_the_fractional_cover_and_keeps_within_its_room() {
    // A ring of six, which every second set covers.
    let ring = matrix(&[&[0, 1], &[1, 2], &[2, 3], &[3, 4], &[4, 5], &[0, 5]], 6);
    let search = |usage: [f64; 6], most| {
        let cover = guided::search(&ring, &usage, most, &mut unlimited())?;
        assert!(covers(&ring, &cover));
        Some(mask(&cover))
    };
    assert_eq!(search([1.0, 0.5, 0.5, 0.5, 0.5, 0.5], 3), Some(0b010101));
    assert_eq!(search([0.0, 0.5, 0.5, 0.5, 0.5, 0.5], 3), Some(0b101010));
    assert_eq!(search([0.5; 6], 3).map(u32::count_ones), Some(3));
    assert_eq!(search([0.5; 6], 2), None);
    assert_eq!(search([0.0, 0.0, 0.5, 0.5, 0.5, 0.5], 6), None);
}

#[test]
fn threads_change_no_cover() {
    let matrix = random_matrix(&mut Rng::with_seed(15), 500, 150, 6);
    let [one, two] = [1, 2].map(|threads| {
        let control = Control {
            threads: std::num::NonZeroUsize::new(threads),
            monitor: None,
        };
        control.apply(|| solve(&matrix, 16 * super::LONG_TURN))
    });
    assert!(one.bound < one.sets.len(), "the long turns are not reached");
    assert_eq!((one.sets, one.bound), (two.sets, two.bound));
}

#[test]
fn local_search_alone_beats_greedy_and_nearly_always_finds_the_optimum() {
    let mut rng = Rng::with_seed(10);
    let mut greedy_excess = 0;
    let mut local_excess = 0;
    for _ in 0..12 {
        let matrix = random_matrix(&mut rng, 300, 190, 4);
        let wanted = solve(&matrix, 1 << 28);
        let mut search = LocalSearch::new(&matrix, never()).unwrap();
        let mut best = search.cover().to_vec();
        assert!(covers(&matrix, &best) && wanted.bound == wanted.sets.len());
        greedy_excess += best.len() - wanted.bound;
        search.run(
            &matrix,
            &mut best,
            wanted.bound,
            &mut unlimited().of_work(1 << 21),
        );
        assert!(covers(&matrix, &best));
        local_excess += best.len() - wanted.bound;
    }
    assert!((12..100).contains(&greedy_excess), "{greedy_excess}");
    assert!(local_excess <= 1, "{local_excess}");
}

#[test]
fn a_search_that_is_cut_short_gives_a_cover_and_a_true_bound() {
    let matrix = random_matrix(&mut Rng::with_seed(11), 400, 120, 6);
    let covers_by_work = [0, 1 << 12, 1 << 18, 1 << 22].map(|work| solve(&matrix, work));
    let [first, .., last] = &covers_by_work;
    assert!(
        covers_by_work
            .iter()
            .all(|cover| covers(&matrix, &cover.sets) && cover.bound <= last.sets.len())
    );
    assert!(first.bound < last.bound && last.sets.len() < first.sets.len());
}

#[test]
fn nothing_is_set_up_after_the_deadline_and_no_branch_is_lost() {
    let matrix = random_matrix(&mut Rng::with_seed(14), 400, 300, 3);
    let mut late = Budget::new(Duration::ZERO);
    let elements: Vec<u32> = (0..400).collect();
    let sets: Vec<u32> = (0..300).collect();
    assert!(
        matrix
            .restricted(&elements, &sets, late.deadline())
            .is_none()
    );
    assert!(
        matrix
            .components(&elements, &sets, late.deadline())
            .is_none()
    );
    assert!(LocalSearch::new(&matrix, late.deadline()).is_none());
    assert!(super::solve(matrix.sets_of.clone(), 300, &mut late).is_none());

    // The budget looks at the deadline only now and then, so this call takes up a branch.
    let monitor = Monitor::new();
    let control = watched_by(&monitor);
    let mut budget = unlimited();
    assert!(!budget.is_spent());
    monitor.cancel();
    let mut search = BranchAndBound::new(&matrix);
    let bound = search.bound(sets.len());
    let mut best = sets;
    control.apply(|| search.run(&matrix, &mut best, &mut budget));
    assert_eq!(search.bound(best.len()), bound);
}

/// Work is counted, so this does not depend on the machine. A fault in how a search is steered
/// shows only here.
#[test]
fn neither_search_needs_more_work_than_it_should() {
    let mut rng = Rng::with_seed(13);
    let mut proof_turns = 0;
    let mut local_turns = 0;
    for _ in 0..16 {
        let matrix = random_matrix(&mut rng, 290, 115, 5);
        let mut proof = BranchAndBound::new(&matrix);
        let mut local = LocalSearch::new(&matrix, never()).unwrap();
        let mut best = local.cover().to_vec();
        let mut found = best.clone();
        let mut work = 1 << 18;
        while proof.bound(best.len()) < best.len() {
            proof.run(&matrix, &mut best, &mut unlimited().of_work(work));
            proof_turns += work >> 18;
            work += work / 4;
        }
        while found.len() > best.len() {
            local.run(
                &matrix,
                &mut found,
                best.len(),
                &mut unlimited().of_work(1 << 14),
            );
            local_turns += 1;
        }
    }
    assert!(proof_turns < 2700, "{proof_turns}");
    assert!(local_turns < 260, "{local_turns}");
}
