//! `reach` with one link a page, and the oracle for any site.

use super::{every_list, kind, subsets, two_picks};
use fastrand::Rng;
use rootward::reach::{Options, check, curve, solve};
use rootward::{Error, ErrorKind, Links};
use std::collections::VecDeque;

/// A site and a question about it.
#[derive(Debug, Default)]
pub struct Instance {
    pub pages: u32,
    pub links: Vec<(u32, u32)>,
    pub clicks: u32,
    pub home: u32,
    pub entry_points: bool,
    pub ignored: Vec<u32>,
}

impl Instance {
    fn of_targets(targets: &[u32], clicks: u32) -> Self {
        Self {
            pages: targets.len() as u32,
            links: (0..).zip(targets.iter().copied()).collect(),
            clicks,
            ..Self::default()
        }
    }

    pub fn with_random_options(self, rng: &mut Rng) -> Self {
        let (ignored, _) = two_picks(rng, &(0..self.pages).collect::<Vec<_>>());
        Self {
            home: rng.u32(..self.pages),
            entry_points: rng.bool(),
            ignored,
            ..self
        }
    }

    pub fn graph(&self) -> Links {
        Links::from_pairs(self.pages as usize, &self.links).unwrap()
    }

    pub fn options(&self) -> Options {
        Options::new()
            .clicks(self.clicks)
            .home(self.home)
            .entry_points(self.entry_points)
            .ignore(&*self.ignored)
    }

    /// Each page's depth once the `plan` is carried out, by breadth-first search.
    fn depths(&self, plan: &[u32]) -> Vec<Option<u32>> {
        let home_depth = if self.entry_points { 1 } else { 0 };
        let mut queue = VecDeque::from([(self.home, home_depth)]);
        for &page in plan {
            queue.push_back((page, 1));
        }
        let mut depths = vec![None; self.pages as usize];
        while let Some((page, depth)) = queue.pop_front() {
            if depths[page as usize].is_some() {
                continue;
            }
            depths[page as usize] = Some(depth);
            for &(source, target) in &self.links {
                if source == page {
                    queue.push_back((target, depth + 1));
                }
            }
        }
        depths
    }

    /// A plan has no ignored page, and puts every other page within the clicks.
    fn is_valid(&self, plan: &[u32]) -> bool {
        let depths = self.depths(plan);
        (0..self.pages).all(|page| {
            if self.ignored.contains(&page) {
                !plan.contains(&page)
            } else {
                depths[page as usize].is_some_and(|depth| depth <= self.clicks)
            }
        })
    }

    /// The checker must agree with the oracle on every plan, and the solver must find the best.
    pub fn compare(&self) {
        let links = self.graph();
        let options = self.options();
        let pages: Vec<u32> = (0..self.pages).collect();
        let mut fewest = usize::MAX;
        for plan in subsets(&pages) {
            let verdict = kind(check(&links, &options, &plan));
            if self.is_valid(&plan) {
                assert_eq!(verdict, Ok(plan.len()), "{self:?} {plan:?}");
                fewest = fewest.min(plan.len());
            } else {
                assert_eq!(verdict, Err(ErrorKind::InvalidPlan), "{self:?} {plan:?}");
            }
        }
        let solution = solve(&links, &options).unwrap();
        let plan = solution.plan();
        assert_eq!(solution.value(), fewest, "{self:?}");
        assert_eq!(solution.bound(), fewest, "{self:?}");
        assert_eq!(check(&links, &options, &plan), Ok(fewest), "{self:?}");
        assert!(
            self.is_valid(&plan) && plan.is_sorted(),
            "{self:?} {plan:?}"
        );
        assert!(solution.is_optimal());
    }

    /// The optimum, which must be proved and have a valid plan.
    pub fn optimum(&self) -> usize {
        let links = self.graph();
        let options = self.options();
        let solution = solve(&links, &options).unwrap();
        assert_eq!(
            check(&links, &options, &solution.plan()),
            Ok(solution.value())
        );
        assert!(solution.is_optimal());
        solution.value()
    }
}

/// Rings on the first pages, with the other pages hanging from them. There is one ring unless
/// `is_cut`.
fn rings_with_trees(rng: &mut Rng, pages: u32, is_cut: bool) -> Vec<u32> {
    let on_rings = rng.u32(1..=pages);
    let mut targets = Vec::new();
    let mut ring_start = 0;
    for page in 0..on_rings {
        if page + 1 == on_rings || (is_cut && rng.u8(0..9) == 0) {
            targets.push(ring_start);
            ring_start = page + 1;
        } else {
            targets.push(page + 1);
        }
    }
    targets.extend((on_rings..pages).map(|page| rng.u32(..page)));
    targets
}

/// One link a page: a random map, a tree, or rings with trees, under shuffled numbers.
pub fn random_site(rng: &mut Rng, pages: u32, clicks: u32) -> Instance {
    let targets: Vec<u32> = match rng.u8(0..5) {
        0 => (0..pages).map(|_| rng.u32(..pages)).collect(),
        1 => (0..pages).map(|page| rng.u32(..=page / 8)).collect(),
        2 => rings_with_trees(rng, pages, true),
        _ => rings_with_trees(rng, pages, false),
    };
    let mut number: Vec<u32> = (0..pages).collect();
    rng.shuffle(&mut number);
    let links = number
        .iter()
        .zip(targets)
        .map(|(&page, target)| (page, number[target as usize]))
        .collect();
    Instance {
        pages,
        links,
        clicks,
        ..Instance::default()
    }
}

#[test]
fn every_small_link_map() {
    for pages in 1..=5 {
        for targets in every_list(vec![pages; pages as usize]) {
            for clicks in 1..=pages {
                let mut site = Instance::of_targets(&targets, clicks);
                site.compare();
                site.entry_points = true;
                site.compare();
            }
        }
    }
}

#[test]
fn random_link_maps_with_options() {
    let mut rng = Rng::with_seed(1);
    for round in 0..1200 {
        random_site(&mut rng, 6 + round % 5, 1 + round % 7)
            .with_random_options(&mut rng)
            .compare();
    }
}

/// The fewest arcs of `clicks` pages that cover the ascending `gaps` of a ring: the best of a
/// greedy lap from each gap.
fn fewest_arcs(gaps: &[u32], length: u32, clicks: u32) -> usize {
    let next_lap = gaps.iter().map(|gap| gap + length);
    let two_laps: Vec<u32> = gaps.iter().copied().chain(next_lap).collect();
    let arcs_from = |start: usize| {
        let mut arcs = 0;
        let mut end = 0;
        for &gap in &two_laps[start..start + gaps.len()] {
            if gap >= end {
                arcs += 1;
                end = gap + clicks;
            }
        }
        arcs
    };
    (0..gaps.len()).map(arcs_from).min().unwrap_or(0)
}

#[test]
fn every_pattern_of_gaps_on_a_ring() {
    for length in 2..=11 {
        let ring: Vec<u32> = (0..length).collect();
        // Home is the page after the ring, and links only to itself.
        let targets: Vec<u32> = (1..length).chain([0, length]).collect();
        for ignored in subsets(&ring) {
            let gaps: Vec<u32> = (0..length).filter(|page| !ignored.contains(page)).collect();
            for clicks in 1..=5 {
                let site = Instance {
                    home: length,
                    ignored: ignored.clone(),
                    ..Instance::of_targets(&targets, clicks)
                };
                assert_eq!(
                    site.optimum(),
                    fewest_arcs(&gaps, length, clicks),
                    "{site:?}"
                );
            }
        }
    }
}

#[test]
fn a_curve_has_the_optimum_for_each_number_of_clicks_up_to_that_of_the_pages() {
    let mut rng = Rng::with_seed(3);
    for round in 0..200 {
        let pages = 1 + round % 20;
        let clicks = [1, 4, 25, u32::MAX][round as usize / 50];
        let mut site = random_site(&mut rng, pages, clicks).with_random_options(&mut rng);
        for _ in 0..round % 3 {
            site.links.push((rng.u32(..pages), rng.u32(..pages)));
        }
        let points = curve(&site.graph(), &site.options()).unwrap();
        assert_eq!(points.len(), clicks.min(pages) as usize);
        assert_eq!(points.last().unwrap().value(), site.optimum(), "{site:?}");
        for (point, clicks) in points.iter().zip(1..) {
            site.clicks = clicks;
            assert_eq!(point.value(), site.optimum(), "{site:?}");
            assert_eq!(point.bound(), point.value());
            assert!(point.is_optimal());
        }
    }
}

#[test]
fn a_chain_and_rings_of_a_million() {
    let pages = 1_000_000;
    let ring: Vec<u32> = (1..pages).chain([0]).collect();
    let chain: Vec<u32> = (1..pages).chain([pages - 1]).collect();
    assert_eq!(Instance::of_targets(&chain, 3).optimum(), 333_332);
    assert_eq!(Instance::of_targets(&ring, 1000).optimum(), 999);
    assert_eq!(Instance::of_targets(&ring, u32::MAX).optimum(), 0);
    // Trying each of the 250,000 starts for a whole lap would take minutes.
    let gaps = Instance {
        ignored: (0..pages).step_by(2).collect(),
        ..Instance::of_targets(&ring, 250_000)
    };
    assert_eq!(gaps.optimum(), 3);
}

#[test]
fn bad_options_and_corrupted_plans_are_errors() {
    let links = Links::from_targets([1, 2, 2, 3]).unwrap();
    let new = Options::new;
    for options in [new().clicks(0), new().home(4), new().ignore([4])] {
        assert_eq!(
            kind(solve(&links, &options)).err(),
            Some(ErrorKind::BadInput)
        );
        assert_eq!(kind(curve(&links, &options)), Err(ErrorKind::BadInput));
    }
    assert!(matches!(
        check(&links, &new().clicks(1), &[3]),
        Err(Error::TooDeep {
            page: 2,
            depth: Some(2),
            clicks: 1,
            ..
        })
    ));
    assert!(matches!(
        check(&links, &new().clicks(u32::MAX), &[]),
        Err(Error::TooDeep {
            page: 3,
            depth: None,
            ..
        })
    ));
    for plan in [[3, 3], [3, 4]] {
        assert_eq!(
            kind(check(&links, &new(), &plan)),
            Err(ErrorKind::InvalidPlan)
        );
    }
}

#[test]
fn a_long_tail_into_a_ring_whose_pages_come_in_no_order() {
    let mut path: Vec<u32> = (0..3000).collect();
    Rng::with_seed(2).shuffle(&mut path[1..]);
    let mut targets = vec![path[1500]; 3000];
    for step in path.windows(2) {
        targets[step[0] as usize] = step[1];
    }
    assert_eq!(
        Instance::of_targets(&targets, 7).optimum(),
        (3000 - 8usize).div_ceil(7)
    );
}
