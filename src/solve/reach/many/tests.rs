//! What the public interface cannot reach: a cover with too little room, and the plans made on the
//! graph.

use super::demand::Demand;
use super::{PAIR_LIMITS, PairLimits, greedy, solve};
use crate::check::reach::check;
use crate::graph::{Links, Lists, Targets};
use crate::machine::control::Monitor;
use crate::problem::reach::Options;
use crate::solve::tests::{unlimited, watched_by};
use fastrand::Rng;
use std::thread;
use std::time::Duration;

fn site_of(pages: u32, pairs: &[(u32, u32)]) -> (Links, Lists) {
    let links = Links::from_pairs(pages as usize, pairs).unwrap();
    let Targets::Many(lists) = links.outgoing.clone() else {
        panic!("no page has two links")
    };
    (links, lists)
}

fn sites() -> impl Iterator<Item = (Links, Lists, Options)> {
    let mut rng = Rng::with_seed(12);
    (0..300).map(move |round| {
        let pages = 10 + round % 70;
        let mut pairs = vec![(1, 2), (1, 3)];
        pairs
            .extend((0..pages * (2 + round % 4) / 2).map(|_| (rng.u32(..pages), rng.u32(..pages))));
        let (links, lists) = site_of(pages, &pairs);
        let ignored: Vec<u32> = (0..pages).filter(|_| rng.u8(..12) == 0).collect();
        let clicks = [2, 2, 3, 4, 9][round as usize % 5];
        (links, lists, Options::new().clicks(clicks).ignore(ignored))
    })
}

/// How many of the sites stay unproved with these `limits`. Each must get a valid plan and a true
/// bound.
fn unproved_with(limits: PairLimits) -> usize {
    let mut unproved = 0;
    for (links, lists, options) in sites() {
        let optimum = solve(&links, &lists, &options, PAIR_LIMITS, &mut unlimited())
            .sets
            .len();
        let cover = solve(&links, &lists, &options, limits, &mut unlimited());
        assert_eq!(check(&links, &options, &cover.sets), Ok(cover.sets.len()));
        assert!(cover.bound <= optimum);
        unproved += usize::from(cover.bound < cover.sets.len());
    }
    unproved
}

#[test]
fn with_little_room_the_plan_is_valid_and_the_bound_true() {
    assert_eq!(
        unproved_with(PairLimits {
            first: 8,
            most: 1 << 20
        }),
        0
    );
    let with_little = unproved_with(PairLimits { first: 8, most: 40 });
    let with_none = unproved_with(PairLimits { first: 0, most: 0 });
    assert!(
        (1..with_none).contains(&with_little),
        "{with_little} {with_none}"
    );
}

#[test]
fn plans_on_the_graph_are_valid_and_care_makes_them_smaller() {
    let mut optimum_total = 0;
    let mut bound_total = 0;
    let mut by_gain_total = 0;
    let mut by_fit_total = 0;
    for (links, lists, options) in sites() {
        let mut demand = Demand::new(&links, &lists, &options);
        let needy = demand.unserved(&[]);
        let greatest_gain = greedy::greatest_gain(&mut demand, Vec::new(), &mut unlimited());
        let first_fit = greedy::first_fit(&mut demand, Vec::new());
        let is_valid =
            |plan: &[u32]| check(&links, &options, &[plan, &demand.forced].concat()).is_ok();
        assert!(is_valid(&first_fit) && is_valid(&greatest_gain));
        for at in 0..greatest_gain.len() {
            let mut smaller = greatest_gain.clone();
            smaller.remove(at);
            assert!(!is_valid(&smaller));
        }
        let best = solve(&links, &lists, &options, PAIR_LIMITS, &mut unlimited());
        let optimum = best.sets.len() - demand.forced.len();
        let bound = demand.counting_bound(&needy);
        assert!(bound <= optimum);
        optimum_total += optimum;
        bound_total += bound;
        by_gain_total += greatest_gain.len();
        by_fit_total += first_fit.len();
    }
    let percent = |total: usize| total * 100 / optimum_total;
    assert!(percent(bound_total) >= 79, "{}", percent(bound_total));
    assert!(percent(by_gain_total) <= 102, "{}", percent(by_gain_total));
    assert!(percent(by_fit_total) <= 120, "{}", percent(by_fit_total));
}

/// A site whose best plan for two clicks no search will prove.
fn hard_site() -> (Links, Lists) {
    let mut rng = Rng::with_seed(13);
    let pairs: Vec<_> = (0..18_000)
        .map(|link| (link / 6, rng.u32(..3000)))
        .collect();
    site_of(3000, &pairs)
}

#[test]
fn a_search_that_runs_out_of_work_at_any_stage_is_valid_and_repeats() {
    let (links, lists) = hard_site();
    let options = Options::new().clicks(2);
    let limits = PairLimits {
        first: 2000,
        most: 8000,
    };
    for work in (0..24).map(|power| 1 << power) {
        let search = || {
            solve(
                &links,
                &lists,
                &options,
                limits,
                &mut unlimited().of_search(work),
            )
        };
        let cover = search();
        assert_eq!(check(&links, &options, &cover.sets), Ok(cover.sets.len()));
        assert_eq!(search().sets, cover.sets);
    }
}

#[test]
fn cancelling_ends_a_search_that_has_no_time_limit() {
    let (links, lists) = hard_site();
    let options = Options::new().clicks(2);
    // The pauses only vary the stage at which the search is caught.
    for pause in [0, 2, 10, 50].map(Duration::from_millis) {
        let monitor = Monitor::new();
        let control = watched_by(&monitor);
        let cover = thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(pause);
                monitor.cancel();
            });
            control.apply(|| solve(&links, &lists, &options, PAIR_LIMITS, &mut unlimited()))
        });
        assert_eq!(check(&links, &options, &cover.sets), Ok(cover.sets.len()));
        assert!(cover.bound < cover.sets.len());
    }
}
