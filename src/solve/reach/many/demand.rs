//! The graph, and the pages on it that are still to be served once the forced links are in.

use crate::graph::{Links, Lists, NONE, flags, nodes_where};
use crate::problem::reach::Options;
use crate::solve::reach::spread::Spread;
use std::cell::Cell;

/// Estimates look at most this many links away, which keeps them linear in time.
const ESTIMATE_RADIUS: u32 = 6;

/// What a plan must serve, and the means to find out what it does serve.
pub struct Demand<'a> {
    links: &'a Links,
    pub outgoing: &'a Lists,
    /// How many links from its target a new link still serves.
    pub radius: u32,
    pub ignored: Vec<bool>,
    /// Too-deep pages that no other page could serve, so that every plan has them.
    pub forced: Vec<u32>,
    /// Whether each page is too deep even with those.
    pub needy: Vec<bool>,
    pub spread: Spread,
}

impl<'a> Demand<'a> {
    pub fn new(links: &'a Links, outgoing: &'a Lists, options: &Options) -> Self {
        let pages = outgoing.len();
        let radius = options.clicks - 1;
        let is_linked = flags(pages, outgoing.items());
        let mut spread = Spread::new(pages);
        let mut needy = spread.too_deep(links, options);
        let forced = nodes_where(pages, |page| {
            needy[page] && (radius == 0 || !is_linked[page])
        });
        spread.fill(|page| &outgoing[page as usize], &forced, radius);
        for &page in &spread.found {
            needy[page as usize] = false;
        }
        Self {
            links,
            outgoing,
            radius,
            ignored: flags(pages, &options.ignored),
            forced,
            needy,
            spread,
        }
    }

    /// The links turned round, which is put off since the forced links may be all that it takes.
    pub fn incoming(&self) -> &'a Lists {
        self.links.sources()
    }

    pub fn pages(&self) -> usize {
        self.needy.len()
    }

    /// Leaves in `spread` the pages that links to the `targets` serve, and returns the work done.
    pub fn serve(&mut self, targets: &[u32]) -> usize {
        let outgoing = self.outgoing;
        let work = Cell::new(1);
        let next = |page: u32| {
            work.set(work.get() + outgoing[page as usize].len());
            &outgoing[page as usize]
        };
        self.spread.fill(next, targets, self.radius);
        work.get()
    }

    /// The pages that the latest call of `serve` found.
    pub fn served(&self) -> impl Iterator<Item = usize> {
        self.spread.found.iter().map(|&page| page as usize)
    }

    /// The needy pages that the `plan` leaves unserved.
    pub fn unserved(&mut self, plan: &[u32]) -> Vec<u32> {
        self.serve(plan);
        nodes_where(self.pages(), |page| {
            self.needy[page] && self.spread.distance[page] == NONE
        })
    }

    /// For each page, the number of short walks from it along the `lists` that end on one of the
    /// `ends`. Within the radius of estimates, no more of the `ends` than that are within reach.
    pub fn count_walks(&self, lists: &Lists, ends: &[u32]) -> Vec<u32> {
        let is_end = flags(self.pages(), ends);
        let most = ends.len() as u64;
        let mut walks: Vec<u32> = is_end.iter().map(|&is_end| is_end.into()).collect();
        for _ in 0..self.radius.min(ESTIMATE_RADIUS) {
            let longer = |(next, &is_end): (&[u32], &bool)| {
                let onward: u64 = next
                    .iter()
                    .map(|&page| u64::from(walks[page as usize]))
                    .sum();
                (u64::from(is_end) + onward).min(most) as u32
            };
            walks = lists.iter().zip(&is_end).map(longer).collect();
        }
        walks
    }

    /// Lowers each page's gain to the most unserved pages that it could serve, and returns the work
    /// done.
    pub fn lower_gains(&self, gains: &mut [u32], is_unserved: &[bool]) -> usize {
        if self.radius > ESTIMATE_RADIUS {
            return 0;
        }
        let unserved = nodes_where(self.pages(), |page| is_unserved[page]);
        for (gain, most) in gains
            .iter_mut()
            .zip(self.count_walks(self.outgoing, &unserved))
        {
            *gain = most.min(*gain);
        }
        self.radius as usize * self.outgoing.total()
    }

    /// A bound that needs no cover written down. Each of the `needy` pages is at least its share of
    /// the most that a link which serves it can serve, and no link's shares add up to more than 1.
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
            most = self.incoming().iter().zip(&most).map(nearby).collect();
        }
        let shares: f64 = needy
            .iter()
            .map(|&page| 1.0 / f64::from(most[page as usize]))
            .sum();
        // Rounding errors must not lift the sum past a whole number.
        (shares * (1.0 - 1e-7)).ceil() as usize
    }
}
