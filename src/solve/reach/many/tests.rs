//! What the public interface cannot reach: a cover with too little room, and the plans made on the graph.

use super::site::Site;
use super::{ROOM, Room, greedy, solve};
use crate::check::reach::check;
use crate::graph::{Links, Lists, Targets};
use crate::problem::reach::Options;
use crate::solve::budget::Budget;
use fastrand::Rng;
use std::time::Duration;

fn sites() -> impl Iterator<Item = (Links, Lists, Options)> {
    let mut rng = Rng::with_seed(12);
    (0..300).map(move |round| {
        let pages = 10 + round % 70;
        let mut pairs = vec![(1, 2), (1, 3)];
        pairs
            .extend((0..pages * (2 + round % 4) / 2).map(|_| (rng.u32(..pages), rng.u32(..pages))));
        let links = Links::from_pairs(pages as usize, &pairs).unwrap();
        let Targets::Many(lists) = links.0.clone() else {
            unreachable!("page 1 has two links")
        };
        let ignored: Vec<u32> = (0..pages).filter(|_| rng.u8(..12) == 0).collect();
        (
            links,
            lists,
            Options::new()
                .clicks([2, 2, 3, 4, 9][round as usize % 5])
                .ignore(ignored)
                .time_limit(Duration::MAX),
        )
    })
}

#[test]
fn with_little_room_the_plan_is_valid_and_the_bound_true() {
    let (mut proved, mut unproved) = ([0; 3], [0; 3]);
    for (links, lists, options) in sites() {
        let optimum = solve(&links, &lists, &options, ROOM).sets.len();
        for (at, (first, most)) in [(8, 1 << 20), (8, 40), (0, 0)].into_iter().enumerate() {
            let cover = solve(&links, &lists, &options, Room { first, most });
            assert_eq!(check(&links, &options, &cover.sets), Ok(cover.sets.len()));
            assert!(cover.bound <= optimum);
            *if cover.bound == cover.sets.len() {
                &mut proved[at]
            } else {
                &mut unproved[at]
            } += 1;
        }
    }
    assert!(
        unproved[0] == 0 && unproved[1] > 0 && proved[1] > proved[2],
        "{proved:?} {unproved:?}"
    );
}

#[test]
fn plans_on_the_graph_are_valid_and_care_makes_them_smaller() {
    let mut totals = [0; 4];
    for (links, lists, options) in sites() {
        let mut site = Site::new(&links, &lists, &options);
        let (forced, needy) = (site.forced.clone(), site.unserved(&[]));
        let careful = greedy::careful(&mut site, Vec::new(), &mut Budget::new(Duration::MAX));
        let hasty = greedy::hasty(&mut site, Vec::new());
        let is_valid = |plan: &[u32]| check(&links, &options, &[plan, &forced].concat()).is_ok();
        assert!(is_valid(&hasty) && is_valid(&careful));
        assert!(
            (0..careful.len()).all(|at| !is_valid(&[&careful[..at], &careful[at + 1..]].concat()))
        );
        let optimum = solve(&links, &lists, &options, ROOM).sets.len() - forced.len();
        assert!(site.counting_bound(&needy) <= optimum);
        let sizes = [
            site.counting_bound(&needy),
            optimum,
            careful.len(),
            hasty.len(),
        ];
        totals
            .iter_mut()
            .zip(sizes)
            .for_each(|(total, size)| *total += size);
    }
    let [bound, optimum, careful, hasty] = totals;
    let percent = [bound, careful, hasty].map(|total| total * 100 / optimum);
    assert!(
        percent[0] >= 79 && percent[1] <= 102 && percent[2] <= 120,
        "{percent:?}"
    );
}
