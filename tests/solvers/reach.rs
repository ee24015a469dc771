use super::*;
use rootward::Links;
use rootward::reach::{Options, check, solve};

#[derive(Debug, Default)]
pub struct Site {
    pub pages: u32,
    pub links: Vec<(u32, u32)>,
    pub clicks: u32,
    pub home: u32,
    pub entry_points: bool,
    pub ignored: Vec<u32>,
}

impl Site {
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

    fn is_valid(&self, plan: &[u32]) -> bool {
        let mask = |pages: &[u32]| pages.iter().fold(0u32, |mask, page| mask | 1 << page);
        let click = |seen: u32| {
            self.links
                .iter()
                .fold(seen, |more, &(from, to)| more | (seen >> from & 1) << to)
        };
        let first = mask(plan)
            | if self.entry_points {
                1 << self.home
            } else {
                click(1 << self.home)
            };
        let seen = (1..self.clicks).fold(first, |seen, _| click(seen));
        mask(plan) & mask(&self.ignored) == 0
            && (seen | mask(&self.ignored)).count_ones() == self.pages
    }

    /// The checker must agree with the oracle on every plan, and the solver must find the best of them.
    pub fn compare(&self) {
        let (links, options) = (self.graph(), self.options());
        let judge = |plan: Vec<u32>| {
            let worth = self.is_valid(&plan).then_some(plan.len());
            assert_eq!(
                kind(check(&links, &options, &plan)),
                worth.ok_or(ErrorKind::InvalidPlan),
                "{self:?} {plan:?}"
            );
            worth
        };
        let best = subsets(&(0..self.pages).collect::<Vec<_>>())
            .filter_map(judge)
            .min();
        let solution = solve(&links, &options).unwrap();
        assert_eq!(
            [
                Some(solution.value()),
                Some(solution.bound()),
                judge(solution.plan())
            ],
            [best; 3],
            "{self:?}"
        );
        assert!(solution.is_optimal() && solution.plan().is_sorted());
    }

    /// The optimum, which must be proved and have a valid plan.
    pub fn optimum(&self) -> usize {
        let (links, options) = (self.graph(), self.options());
        let solution = solve(&links, &options).unwrap();
        assert_eq!(
            check(&links, &options, &solution.plan()),
            Ok(solution.value())
        );
        assert!(solution.is_optimal());
        solution.value()
    }
}

/// One link a page: a random map, a tree, or rings with pages that hang from them, under shuffled numbers.
pub fn random_site(rng: &mut Rng, pages: u32, clicks: u32) -> Site {
    let (shape, on_rings, mut ring_start) = (rng.u8(0..5), rng.u32(1..=pages), 0);
    let mut target = |page: u32| match shape {
        0 => rng.u32(..pages),
        1 => rng.u32(..=page / 8),
        _ if page >= on_rings => rng.u32(..page),
        _ if page + 1 == on_rings || shape == 2 && rng.u8(0..9) == 0 => {
            std::mem::replace(&mut ring_start, page + 1)
        }
        _ => page + 1,
    };
    let targets: Vec<u32> = (0..pages).map(&mut target).collect();
    let mut number: Vec<u32> = (0..pages).collect();
    rng.shuffle(&mut number);
    let links = number
        .iter()
        .zip(targets)
        .map(|(&page, target)| (page, number[target as usize]))
        .collect();
    Site {
        pages,
        links,
        clicks,
        ..Site::default()
    }
}

#[test]
fn every_small_link_map() {
    for pages in 1..=5 {
        for targets in every_list(vec![pages; pages as usize]) {
            for (clicks, entry_points) in
                (1..=pages).flat_map(|clicks| [(clicks, false), (clicks, true)])
            {
                Site {
                    entry_points,
                    ..Site::of_targets(&targets, clicks)
                }
                .compare();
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

#[test]
fn every_pattern_of_gaps_on_a_ring() {
    for length in 2..=11 {
        for (ignored, clicks) in subsets(&(0..length).collect::<Vec<_>>())
            .flat_map(|ignored| (1..=5).map(move |clicks| (ignored.clone(), clicks)))
        {
            let gaps: Vec<u32> = (0..length).filter(|page| !ignored.contains(page)).collect();
            let greedy = |start: usize| {
                let lap = gaps[start..]
                    .iter()
                    .copied()
                    .chain(gaps[..start].iter().map(|page| page + length));
                lap.fold((0, 0), |(links, end), page| {
                    if page < end {
                        (links, end)
                    } else {
                        (links + 1, page + clicks)
                    }
                })
                .0
            };
            let ring: Vec<u32> = (1..length).chain([0, length]).collect();
            let site = Site {
                home: length,
                ignored,
                ..Site::of_targets(&ring, clicks)
            };
            assert_eq!(
                site.optimum(),
                (0..gaps.len()).map(greedy).min().unwrap_or(0),
                "{site:?}"
            );
        }
    }
}

#[test]
fn a_chain_and_rings_of_a_million() {
    let pages = 1_000_000;
    let ring: Vec<u32> = (1..pages).chain([0]).collect();
    let chain: Vec<u32> = (1..pages).chain([pages - 1]).collect();
    assert_eq!(Site::of_targets(&chain, 3).optimum(), 333_332);
    assert_eq!(Site::of_targets(&ring, 1000).optimum(), 999);
    assert_eq!(Site::of_targets(&ring, u32::MAX).optimum(), 0);
    // Trying each of the 250,000 starts for a whole lap would take minutes.
    let gaps = Site {
        ignored: (0..pages).step_by(2).collect(),
        ..Site::of_targets(&ring, 250_000)
    };
    assert_eq!(gaps.optimum(), 3);
}

#[test]
fn bad_options_and_corrupted_plans_are_errors() {
    let (links, new) = (Links::from_targets([1, 2, 2, 3]).unwrap(), Options::new);
    for options in [new().clicks(0), new().home(4), new().ignore([4])] {
        assert_eq!(
            kind(solve(&links, &options)).err(),
            Some(ErrorKind::BadInput)
        );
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
    path.windows(2)
        .for_each(|step| targets[step[0] as usize] = step[1]);
    assert_eq!(
        Site::of_targets(&targets, 7).optimum(),
        (3000 - 8usize).div_ceil(7)
    );
}
