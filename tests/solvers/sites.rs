//! `reach` with many links a page.

use super::reach::{Instance, random_site};
use super::subsets;
use fastrand::Rng;
use rootward::reach::{check, solve};
use std::time::Duration;

/// Pages that link to their neighbours in a square, and a home apart from them.
fn grid(side: u32) -> Instance {
    let right = (0..side * side)
        .filter(|page| page % side > 0)
        .map(|page| (page - 1, page));
    let down = (side..side * side).map(|page| (page - side, page));
    let links = right
        .chain(down)
        .flat_map(|(a, b)| [(a, b), (b, a)])
        .collect();
    Instance {
        pages: side * side + 1,
        links,
        clicks: 2,
        home: side * side,
        ..Instance::default()
    }
}

/// The same question for the other method: an ignored page that nothing leads to gets two links.
fn with_a_fork(mut site: Instance) -> Instance {
    site.links.extend([(site.pages, 0), (site.pages, 1)]);
    site.ignored.push(site.pages);
    Instance {
        pages: site.pages + 1,
        ..site
    }
}

#[test]
fn every_site_of_four_pages() {
    // The link from page a to page b has the number 4a + b.
    let possible: Vec<u32> = (0..16).filter(|link| link / 4 != link % 4).collect();
    for chosen in subsets(&possible) {
        for clicks in [1, 2] {
            let links = chosen.iter().map(|link| (link / 4, link % 4)).collect();
            let site = Instance {
                pages: 4,
                links,
                clicks,
                ..Instance::default()
            };
            site.compare();
        }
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
        Instance {
            pages,
            links,
            clicks: 1 + round % 4,
            ..Instance::default()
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
        for (source, target) in &mut site.links {
            if rng.u32(..8) < round % 3 {
                *target = 5 + *source % 3;
            }
        }
        assert_eq!(site.optimum(), with_a_fork(site).optimum(), "round {round}");
    }
}

#[test]
fn many_copies_of_a_site_need_as_many_times_the_links() {
    // Large enough for the linear method to share its work between threads.
    let copies = 2200;
    let mut rng = Rng::with_seed(4);
    for clicks in [2, 5, 40] {
        let mut small = random_site(&mut rng, 1000, clicks);
        let mut number: Vec<u32> = (0..1000 * copies).collect();
        rng.shuffle(&mut number);
        let mut links = Vec::new();
        for copy in number.chunks(1000) {
            for &(source, target) in &small.links {
                links.push((copy[source as usize], copy[target as usize]));
            }
        }
        let large = Instance {
            pages: 1000 * copies + 1,
            links,
            clicks,
            home: 1000 * copies,
            ..Instance::default()
        };
        // Like the large site, the small one gets a home apart from its other pages.
        small.home = 1000;
        small.pages = 1001;
        assert_eq!(
            large.optimum(),
            copies as usize * with_a_fork(small).optimum()
        );
    }
}

#[test]
fn greedy_is_not_enough() {
    // Page 3 serves the most, but pages 1 and 2 serve everything between them.
    let served: [(u32, &[u32]); 3] = [(1, &[4, 5, 6]), (2, &[7, 8, 9]), (3, &[4, 5, 7, 8])];
    let mut links = vec![(0, 10)];
    for (page, targets) in served {
        links.push((10, page));
        links.extend(targets.iter().map(|&target| (page, target)));
    }
    let site = Instance {
        pages: 11,
        links,
        clicks: 2,
        ..Instance::default()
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
