//! The graph, and the pages on it that are still to be served once the forced links are in.

use crate::graph::{Links, Lists, NONE, flags, nodes_where};
use crate::problem::reach::Options;
use crate::solve::reach::spread::Spread;

/// Estimates look at most this many links away, which keeps them linear in time.
const ESTIMATE_RADIUS: u32 = 6;

pub struct Site<'a> {
    pub outgoing: &'a Lists,
    pub incoming: Lists,
    /// How many links from its target a new link still serves.
    pub radius: u32,
    pub ignored: Vec<bool>,
    /// Too-deep pages that no other page could serve, so that every plan has them.
    pub forced: Vec<u32>,
    /// Whether each page is too deep even with those.
    pub needy: Vec<bool>,
    pub spread: Spread,
}

impl<'a> Site<'a> {
    pub fn new(links: &Links, outgoing: &'a Lists, options: &Options) -> Self {
        let (pages, radius) = (outgoing.len(), options.clicks - 1);
        let (mut spread, incoming) = (Spread::new(pages), outgoing.transposed(pages));
        let mut needy = spread.too_deep(links, options);
        let forced = nodes_where(pages, |page| {
            needy[page] && (radius == 0 || incoming[page].is_empty())
        });
        spread.search(
            |page| &outgoing[page as usize],
            &forced,
            radius,
            |_, _| true,
        );
        spread
            .found
            .iter()
            .for_each(|&page| needy[page as usize] = false);
        Self {
            outgoing,
            incoming,
            radius,
            ignored: flags(pages, &options.ignored),
            forced,
            needy,
            spread,
        }
    }

    pub fn pages(&self) -> usize {
        self.needy.len()
    }

    /// Leaves in `spread` the pages that links to the `targets` serve, and returns the work done.
    pub fn serve(&mut self, targets: &[u32]) -> usize {
        let (outgoing, work) = (self.outgoing, std::cell::Cell::new(1));
        let next = |page: u32| {
            work.set(work.get() + outgoing[page as usize].len());
            &outgoing[page as usize]
        };
        self.spread.search(next, targets, self.radius, |_, _| true);
        work.get()
    }

    /// The needy pages that the `plan` leaves unserved.
    pub fn unserved(&mut self, plan: &[u32]) -> Vec<u32> {
        self.serve(plan);
        nodes_where(self.pages(), |page| {
            self.needy[page] && self.spread.distance[page] == NONE
        })
    }

    /// For each page, the number of short walks from it along the `lists` that end on one of the `ends`. Within the
    /// radius of estimates, no more of the `ends` than that are within reach.
    pub fn count_walks(&self, lists: &Lists, ends: &[u32]) -> Vec<u32> {
        let (is_end, most) = (flags(self.pages(), ends), ends.len() as u64);
        let mut walks: Vec<u32> = is_end.iter().map(|&is_end| is_end.into()).collect();
        for _ in 0..self.radius.min(ESTIMATE_RADIUS) {
            let longer = |(next, &is_end): (&[u32], &bool)| {
                next.iter().fold(u64::from(is_end), |sum, &page| {
                    sum + u64::from(walks[page as usize])
                })
            };
            walks = lists
                .iter()
                .zip(&is_end)
                .map(|page| longer(page).min(most) as u32)
                .collect();
        }
        walks
    }

    /// A bound that needs no cover written down. Each of the `needy` pages is at least its share of the most that a
    /// link which serves it can serve, and no link's shares add up to more than 1.
    pub fn counting_bound(&self, needy: &[u32]) -> usize {
        if self.radius > ESTIMATE_RADIUS || needy.is_empty() {
            return needy.len().min(1);
        }
        let mut most = self.count_walks(self.outgoing, needy);
        for _ in 0..self.radius {
            let nearby = |(sources, &own): (&[u32], &u32)| {
                sources
                    .iter()
                    .map(|&source| most[source as usize])
                    .fold(own, u32::max)
            };
            most = self.incoming.iter().zip(&most).map(nearby).collect();
        }
        let shares: f64 = needy
            .iter()
            .map(|&page| 1.0 / f64::from(most[page as usize]))
            .sum();
        (shares * (1.0 - 1e-7)).ceil() as usize
    }
}
