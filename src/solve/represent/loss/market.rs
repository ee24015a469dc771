//! One price for the tips of all services, which shares them out nearly as the best plan does.
//!
//! This only steers. Every proof rests on the searches' own bounds.

use super::Loss;
use super::floor::{DISCOUNT, Floor, Sample, estimated_price};
use super::search::{Attempt, Search};
use crate::error::Error;
use crate::machine::threads;
use crate::solve::budget::Budget;

const MOST_ROUNDS: usize = 24;
/// The step up from a price when the last one changed nothing.
const LEAP: f64 = 4.0;
/// The first guess at the share of the useful tips that is enough for some loss.
const USUAL_SHARE: usize = 32;

/// What the services' sizes should come to.
#[derive(Clone, Copy)]
pub enum Target {
    Size(usize),
    Loss(f64),
}

/// A price, and the size that each service then takes within its limits.
#[derive(Clone)]
pub struct Demand {
    pub price: f64,
    pub sizes: Vec<usize>,
}

pub struct Market<'a, L> {
    pub searches: Vec<Search<'a, L>>,
    /// By ascending price, from 0 to infinity.
    demands: Vec<Demand>,
}

impl Target {
    /// About its size, if that is between those of a `large` and a `small` floor.
    fn size_between(self, large: Floor, small: Floor) -> Option<usize> {
        let between = small.cheapest.size + 1..large.cheapest.size;
        let allowed = match self {
            Self::Size(size) => return between.contains(&size).then_some(size),
            Self::Loss(allowed) => allowed,
        };
        let miss = |floor: &Floor| (floor.cheapest.total / allowed).ln().abs();
        let priced = [small, large].into_iter().filter(|it| it.price.is_normal());
        let nearest = priced.min_by(|one, other| miss(one).total_cmp(&miss(other)));
        let size = nearest.map_or(between.end / USUAL_SHARE, |Floor { price, cheapest }| {
            let size = cheapest.size as f64 + (cheapest.total - allowed) / price;
            (size as usize).max(cheapest.size / LEAP as usize)
        });
        (!between.is_empty()).then(|| size.clamp(between.start, between.end - 1))
    }
}

impl Demand {
    pub fn size(&self) -> usize {
        self.sizes.iter().sum()
    }
}

impl<'a, L: Loss> Market<'a, L> {
    pub fn new(searches: Vec<Search<'a, L>>) -> Self {
        let free = Demand {
            price: 0.0,
            sizes: searches.iter().map(Search::useful_size).collect(),
        };
        let dearest = Demand {
            price: f64::INFINITY,
            sizes: searches.iter().map(|search| search.service.least).collect(),
        };
        let demands = vec![free, dearest];
        Self { searches, demands }
    }

    /// Solves each service with one of the `sizes`.
    pub fn solve(&mut self, sizes: &[usize], budget: &mut Budget) -> Result<Vec<Attempt>, Error> {
        let attempts = self.each(budget, |at, search, budget| {
            search.solve(sizes[at], budget).cloned()
        });
        attempts.into_iter().collect()
    }

    /// Does some `work` on each search and its number, on all threads.
    fn each<R: Send>(
        &mut self,
        budget: &mut Budget,
        work: impl Fn(usize, &mut Search<'a, L>, &mut Budget) -> R + Sync,
    ) -> Vec<R> {
        let nodes = self.searches.iter().map(|it| it.service.tree.node_count());
        let threads = threads::shares(nodes.sum()).len();
        let jobs = self.searches.iter_mut().enumerate().collect();
        budget.share_out(jobs, threads, |(at, search), budget| {
            work(at, search, budget)
        })
    }

    /// The demands on either side of the `target`, the larger first, as near to it as they can be
    /// brought. For a loss, the free demand must be solved and be enough.
    pub fn around(&mut self, target: Target, budget: &mut Budget) -> Result<[Demand; 2], Error> {
        let mut has_moved = true;
        for _ in 0..MOST_ROUNDS {
            let place = self.place(target);
            let [large, small] = [place - 1, place].map(|at| self.floor(&self.demands[at]));
            let Some(size) = target.size_between(large, small) else {
                break;
            };
            let known = Some(small).filter(|small| small.price.is_finite());
            let estimate = match self.demands.len() {
                2 => self.first_guess(size)?.usual_price(),
                _ => estimated_price(large, known, size).filter(|_| has_moved),
            };
            let price = estimate.unwrap_or_else(|| match known {
                Some(small) => DISCOUNT * small.cheapest.price_against(large.cheapest),
                None => LEAP * large.price,
            });
            if !(large.price < price && price < small.price) {
                break;
            }
            let sizes = self.each(budget, |_, search, budget| search.size_at(price, budget));
            let Some(sizes) = sizes.into_iter().collect::<Option<Vec<_>>>() else {
                break;
            };
            if let Target::Loss(_) = target {
                self.solve(&sizes, budget)?;
            }
            let demand = Demand { price, sizes };
            has_moved = ![large.cheapest.size, small.cheapest.size].contains(&demand.size());
            self.demands.insert(place, demand);
            if !has_moved && estimate.is_none() && known.is_some() {
                break;
            }
        }
        let place = self.place(target);
        Ok([place - 1, place].map(|at| self.demands[at].clone()))
    }

    /// The place of the first demand that is on the small side of the `target`, from 1 on.
    fn place(&self, target: Target) -> usize {
        let is_large = |demand: &Demand| match target {
            Target::Size(size) => demand.size() > size,
            Target::Loss(allowed) => self.floor(demand).cheapest.total <= allowed,
        };
        1 + self.demands[1..self.demands.len() - 1].partition_point(is_large)
    }

    /// A plan of this `size` with no search.
    fn first_guess(&self, size: usize) -> Result<Sample, Error> {
        let sizes = between(&self.demands[1].sizes, &self.demands[0].sizes, size);
        let mut total = 0.0;
        for (search, size) in self.searches.iter().zip(sizes) {
            total += search.first_guess(size)?.total;
        }
        Ok(Sample { size, total })
    }

    fn floor(&self, demand: &Demand) -> Floor {
        let each = self.searches.iter().zip(&demand.sizes);
        let total = each.map(|(search, &size)| search.bound(size)).sum();
        let size = demand.size();
        Floor {
            price: demand.price,
            cheapest: Sample { size, total },
        }
    }
}

/// Sizes that add up to this `size`, each as far on from the `small` to the `large` as the others.
pub fn between(small: &[usize], large: &[usize], size: usize) -> Vec<usize> {
    let pairs = small.iter().zip(large);
    let rooms = pairs.map(|(small, large)| large.saturating_sub(*small));
    let room = rooms.clone().sum::<usize>().max(1) as u64;
    let extra = (size - small.iter().sum::<usize>()) as u64;
    let mut passed = 0;
    let mut sizes = small.to_vec();
    for (size, own) in sizes.iter_mut().zip(rooms) {
        let before = passed * extra / room;
        passed += own as u64;
        *size += (passed * extra / room - before) as usize;
    }
    sizes
}
