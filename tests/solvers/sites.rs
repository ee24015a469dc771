//! `reach` with many links a page.

use super::reach::{Site, random_site};
use super::*;
use rootward::reach::{check, solve};
use std::time::Duration;

/// Pages that link to their neighbours in a square, and a home apart from them.
fn grid(side: u32) -> Site {
    let right = (0..side * side)
        .filter(|page| page % side > 0)
        .map(|page| (page - 1, page));
    let down = (side..side * side).map(|page| (page - side, page));
    let links = right
        .chain(down)
        .flat_map(|(a, b)| [(a, b), (b, a)])
        .collect();
    Site {
        pages: side * side + 1,
        links,
        clicks: 2,
        home: side * side,
        ..Site::default()
    }
}

/// The same question for the other method: an ignored page that nothing leads to gets two links.
fn with_a_fork(mut site: Site) -> Site {
    site.links.extend([(site.pages, 0), (site.pages, 1)]);
    site.ignored.push(site.pages);
    Site {
        pages: site.pages + 1,
        ..site
    }
}

#[test]
fn every_site_of_four_pages() {
    let pairs: Vec<u32> = (0..16).filter(|pair| pair / 4 != pair % 4).collect();
    for (chosen, clicks) in subsets(&pairs).flat_map(|chosen| [(chosen.clone(), 1), (chosen, 2)]) {
        let links = chosen.iter().map(|pair| (pair / 4, pair % 4)).collect();
        Site {
            pages: 4,
            links,
            clicks,
            ..Site::default()
        }
        .compare();
    }
}

#[test]
fn random_sites_with_options() {
    let mut rng = Rng::with_seed(2);
    for round in 0..1200 {
        let pages = 5 + round % 7;
        let links = (0..rng.u32(..3 * pages))
            .map(|_| (rng.u32(..pages), rng.u32(..pages)))
            .collect();
        Site {
            pages,
            links,
            clicks: 1 + round % 4,
            ..Site::default()
        }
        .with_random_options(&mut rng)
        .compare();
    }
}

#[test]
fn both_methods_agree_on_one_link_sites() {
    let mut rng = Rng::with_seed(3);
    for round in 0..400 {
        let mut site =
            random_site(&mut rng, 20 + round, 1 + round % 9).with_random_options(&mut rng);
        // Some sites have pages that more links lead to than the linear method counts.
        site.links
            .iter_mut()
            .filter(|_| rng.u32(..8) < round % 3)
            .for_each(|link| link.1 = 5 + link.0 % 3);
        assert_eq!(site.optimum(), with_a_fork(site).optimum(), "round {round}");
    }
}

#[test]
fn many_copies_of_a_site_need_as_many_times_the_links() {
    // Large enough for the linear method to share its work between threads.
    let (mut rng, copies) = (Rng::with_seed(4), 2200);
    for clicks in [2, 5, 40] {
        let mut small = random_site(&mut rng, 1000, clicks);
        let mut number: Vec<u32> = (0..1000 * copies).collect();
        rng.shuffle(&mut number);
        let copy = |at: u32| {
            small
                .links
                .iter()
                .map(move |&(from, to)| [from, to].map(|page| (at * 1000 + page) as usize))
        };
        let links = (0..copies)
            .flat_map(copy)
            .map(|[from, to]| (number[from], number[to]))
            .collect();
        let large = Site {
            pages: 1000 * copies + 1,
            links,
            clicks,
            home: 1000 * copies,
            ..Site::default()
        };
        (small.home, small.pages) = (1000, 1001);
        assert_eq!(
            large.optimum(),
            copies as usize * with_a_fork(small).optimum()
        );
    }
}

#[test]
fn greedy_is_not_enough() {
    // Page 3 serves the most, but pages 1 and 2 serve everything between them.
    let targets: [(u32, &[u32]); 3] = [(1, &[4, 5, 6]), (2, &[7, 8, 9]), (3, &[4, 5, 7, 8])];
    let links = targets
        .iter()
        .flat_map(|&(from, all)| all.iter().flat_map(move |&to| [(10, from), (from, to)]));
    let site = Site {
        pages: 11,
        links: links.chain([(0, 10)]).collect(),
        clicks: 2,
        ..Site::default()
    };
    assert_eq!(
        solve(&site.graph(), &site.options()).unwrap().plan(),
        [1, 2]
    );
}

#[test]
fn grids_need_their_known_domination_numbers() {
    assert_eq!(
        [4, 5, 6, 7, 8, 9].map(|side| grid(side).optimum()),
        [4, 7, 10, 12, 16, 20]
    );
}

#[test]
fn a_run_that_is_cut_short_gives_a_valid_plan_and_a_true_bound() {
    let site = grid(40);
    let optimum = 42 * 42 / 5 - 4; // Gonçalves, Pinlou, Rao and Thomassé (2011).
    for limit in [0, 1, 30].map(Duration::from_millis) {
        let solution = solve(&site.graph(), &site.options().time_limit(limit)).unwrap();
        assert_eq!(
            check(&site.graph(), &site.options(), &solution.plan()),
            Ok(solution.value())
        );
        assert!((1600 / 5..=optimum).contains(&solution.bound()) && !solution.is_optimal());
    }
}
