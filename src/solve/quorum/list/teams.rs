//! The teams that win one node and have no member to spare, the cheapest first.
//!
//! Take members from the heaviest down, and stop as soon as the need is met: that gives just the
//! teams with no one to spare. Any other team first differs from a known one at some member, and
//! the best that does so is a knapsack of the members after that one. It is solved only when a
//! bound says that it could be next.

use crate::solve::budget::Budget;
use crate::solve::quorum::knapsack::{self, Item};
use crate::solve::quorum::outward::{above, below, nearest, whole};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const WORK_OF_A_CANDIDATE: usize = 20;
/// The teams of so few are ranked exactly even when no time is left.
const FEW_CANDIDATES: usize = 16;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub node: u32,
    pub weight: u128,
    pub cost: u128,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Team {
    cost: u128,
    /// The places of its members, ascending.
    places: Vec<u32>,
    /// The teams that come from this one agree with it before this place.
    fixed: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Waiting {
    Solved(Team),
    /// The teams that first differ from the one of this rank at this place.
    Bounded {
        rank: Reverse<usize>,
        place: usize,
    },
}

pub struct RankedTeams {
    /// The heaviest first, and of equals the cheapest.
    candidates: Vec<Candidate>,
    need: u128,
    found: Vec<Team>,
    /// How many of those have had their first variant put among the waiting.
    varied: usize,
    waiting: BinaryHeap<Reverse<(u128, Waiting)>>,
    /// Whether every knapsack was proved.
    pub is_exact: bool,
}

/// What is quickly known of the candidates from each place on.
struct Tails {
    weights: Vec<u128>,
    costs: Vec<u128>,
    /// From this place on no candidate is dearer than a lighter one, so the first few are best.
    ordered: usize,
    /// A price for weight, and an upper bound on what the candidates gain by selling at it.
    price: f64,
    gains: Vec<f64>,
}

impl RankedTeams {
    /// The candidates that `is_picked` are a cheapest team, though some may be spare.
    pub fn new(
        mut candidates: Vec<Candidate>,
        need: u128,
        is_picked: impl Fn(u32) -> bool,
    ) -> Self {
        candidates.sort_unstable_by_key(|each| (Reverse(each.weight), each.cost, each.node));
        let picked = (0..candidates.len()).filter(|&place| is_picked(candidates[place].node));
        let picked = Vec::from_iter(picked.map(|place| place as u32));
        let mut ranking = Self {
            candidates,
            need,
            found: Vec::new(),
            varied: 0,
            waiting: BinaryHeap::new(),
            is_exact: true,
        };
        ranking.found.push(ranking.team(picked, 0));
        ranking
    }

    /// The nodes of the team that was found with this `rank`, from 0.
    pub fn members(&self, rank: usize) -> impl Iterator<Item = u32> {
        let places = self.found[rank].places.iter();
        places.map(|&place| self.candidates[place as usize].node)
    }

    /// How much more the team with this `rank` costs than the one before, if there is such a team.
    pub fn step(&mut self, rank: usize, budget: &mut Budget) -> Option<u128> {
        if rank == self.found.len() && (self.varied < rank || !self.waiting.is_empty()) {
            self.find_next(budget);
        }
        let cost = self.found.get(rank)?.cost;
        Some(cost.saturating_sub(self.found[rank - 1].cost))
    }

    fn find_next(&mut self, budget: &mut Budget) {
        let tails = Tails::new(&self.candidates, self.need);
        self.queue_variant(&tails, self.varied, None);
        self.varied += 1;
        while let Some(Reverse((bound, next))) = self.waiting.pop() {
            match next {
                Waiting::Solved(team) => return self.found.push(team),
                Waiting::Bounded { rank, place } => {
                    let team = self.best_variant(&tails, rank.0, place, budget);
                    self.waiting
                        .push(Reverse((team.cost, Waiting::Solved(team))));
                    // Once the time is up, the best of those that are solved has to do.
                    let count = self.candidates.len();
                    let is_quick = tails.ordered == 0 || count <= FEW_CANDIDATES;
                    if budget.spend(WORK_OF_A_CANDIDATE * count) || is_quick {
                        self.queue_variant(&tails, rank.0, Some((bound, place)));
                    } else {
                        self.is_exact = false;
                    }
                }
            }
        }
    }

    /// Queues the variant of the team with this `rank` that has the lowest bound and place, of
    /// those that come `after` these.
    fn queue_variant(&mut self, tails: &Tails, rank: usize, after: Option<(u128, usize)>) {
        let team = &self.found[rank];
        let mut members = team.places.iter().peekable();
        let mut lacking = self.need;
        let mut cost = 0;
        let mut best = None;
        for (place, candidate) in self.candidates.iter().enumerate() {
            if members.peek().is_none() {
                break;
            }
            let without = (lacking, cost);
            let with = (
                lacking.saturating_sub(candidate.weight),
                cost + candidate.cost,
            );
            let is_member = members.next_if_eq(&&(place as u32)).is_some();
            let (same, changed) = if is_member {
                (with, without)
            } else {
                (without, with)
            };
            (lacking, cost) = same;
            if place >= team.fixed
                && let Some(rest) = tails.bound(place + 1, changed.0)
            {
                let key = Some((team.cost.max(changed.1 + rest), place));
                if key > after && (best.is_none() || key < best) {
                    best = key;
                }
            }
        }
        if let Some((bound, place)) = best {
            let rank = Reverse(rank);
            self.waiting
                .push(Reverse((bound, Waiting::Bounded { rank, place })));
        }
    }

    /// The cheapest team that first differs at this `place` from the one with this `rank`.
    fn best_variant(
        &mut self,
        tails: &Tails,
        rank: usize,
        place: usize,
        budget: &mut Budget,
    ) -> Team {
        let known = &self.found[rank].places;
        let same = known.partition_point(|&member| (member as usize) < place);
        let mut places = known[..same].to_vec();
        if known[same] as usize != place {
            places.push(place as u32);
        }
        let weights = places.iter().map(|&at| self.candidates[at as usize].weight);
        let lacking = self.need.saturating_sub(weights.sum());
        let start = place + 1;
        if start >= tails.ordered || lacking == 0 {
            places.extend(start as u32..tails.end(start, lacking) as u32);
        } else {
            let items = self.candidates[start..].iter().map(|candidate| Item {
                weight: candidate.weight as i128,
                cost: candidate.cost as i128,
            });
            let mut rest = knapsack::cheapest(items.collect(), lacking as i128, budget);
            self.is_exact &= rest.gap == 0;
            rest.members.sort_unstable();
            places.extend(rest.members.iter().map(|at| (start + at) as u32));
        }
        self.team(places, start)
    }

    /// The team of the first of these ascending `places` that meet the need.
    fn team(&self, mut places: Vec<u32>, fixed: usize) -> Team {
        let mut weight = 0;
        let mut cost = 0;
        places.retain(|&place| {
            let is_needed = weight < self.need;
            if is_needed {
                weight += self.candidates[place as usize].weight;
                cost += self.candidates[place as usize].cost;
            }
            is_needed
        });
        Team {
            cost,
            places,
            fixed,
        }
    }
}

impl Tails {
    fn new(candidates: &[Candidate], need: u128) -> Self {
        let is_out_of_order = |pair: &[Candidate]| pair[0].cost > pair[1].cost;
        let ordered = candidates.windows(2).rposition(is_out_of_order);
        let count = candidates.len();
        let mut tails = Self {
            weights: vec![0; count + 1],
            costs: vec![0; count + 1],
            ordered: ordered.map_or(0, |place| place + 1),
            price: ordered.map_or(0.0, |_| marginal_rate(candidates, need)),
            gains: vec![0.0; count + 1],
        };
        for (place, candidate) in candidates.iter().enumerate().rev() {
            tails.weights[place] = tails.weights[place + 1] + candidate.weight;
            tails.costs[place] = tails.costs[place + 1] + candidate.cost;
            let earned = (tails.price * above(candidate.weight)).next_up();
            let gain = (earned - below(candidate.cost)).next_up().max(0.0);
            tails.gains[place] = (tails.gains[place + 1] + gain).next_up();
        }
        tails
    }

    /// Where the candidates from the `start` on have made up what is `lacking`, which they can.
    fn end(&self, start: usize, lacking: u128) -> usize {
        let left = self.weights[start] - lacking;
        start + self.weights[start..].partition_point(|&weight| weight > left)
    }

    /// A lower bound on the cost of making up what is `lacking` from the `start` on, if that can be
    /// done.
    fn bound(&self, start: usize, lacking: u128) -> Option<u128> {
        if self.weights[start] < lacking {
            return None;
        }
        if start >= self.ordered || lacking == 0 {
            return Some(self.costs[start] - self.costs[self.end(start, lacking)]);
        }
        let worth = (self.price * below(lacking)).next_down();
        Some(whole((worth - self.gains[start]).next_down()))
    }
}

/// The cost for its weight of the candidate with which the best bargains meet the `need`.
fn marginal_rate(candidates: &[Candidate], need: u128) -> f64 {
    let rate = |each: &Candidate| (nearest(each.cost) / nearest(each.weight), each.weight);
    let mut rates = Vec::from_iter(candidates.iter().map(rate));
    rates.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    let mut weight = 0;
    let last = rates.iter().find(|(_, more)| {
        weight += more;
        weight >= need
    });
    last.map_or(0.0, |&(rate, _)| rate)
}
