//! Wins a gate from any counts, by taking what looks cheapest until it has enough.

use super::circuit::{Circuit, Edge};
use super::draft::Draft;
use super::pool::Pool;
use crate::solve::budget::Budget;
use crate::solve::quorum::outward::nearest;
use crate::solve::random::Random;

/// How many members of a team are looked at for one choice.
pub const SAMPLE: usize = 24;
/// By how much chance may raise the cost that a member seems to have.
const NOISE: f64 = 0.4;
/// What weight is taken to be worth to another gate that it wins, as a share of that gate's rate.
const SIDE_BENEFIT: f64 = 0.6;
/// An input gives this fraction of its useful units in one step.
const STEPS_OF_AN_INPUT: u32 = 16;

pub struct Mender<'a> {
    circuit: &'a Circuit,
    pub random: Random,
    /// The inputs that it takes only if it sees no other.
    pub avoided: Vec<usize>,
}

impl<'a> Mender<'a> {
    pub fn new(circuit: &'a Circuit) -> Self {
        Self {
            circuit,
            random: Random::new(),
            avoided: Vec::new(),
        }
    }

    /// Makes a plan of a `draft`, and offers it to the `pool`.
    pub fn finish(&mut self, draft: &mut Draft<'_>, pool: &mut Pool, budget: &mut Budget) {
        self.win(draft, self.circuit.root(), budget);
        draft.offer(pool, budget);
    }

    /// Raises counts until a `gate` is won, unless the deadline comes first.
    pub fn win(&mut self, draft: &mut Draft<'_>, gate: usize, budget: &Budget) {
        // The gates that are being won, each a member of the one before.
        let mut path = vec![gate];
        while let Some(&gate) = path.last()
            && !draft.is_overdue(budget)
        {
            if draft.lacking(gate) == 0 {
                path.pop();
                continue;
            }
            let edge = self.most_promising(draft, gate);
            let member = edge.member as usize;
            if self.circuit.is_gate(member) {
                path.push(member);
                continue;
            }
            let left = self.circuit.most(member) - draft.counts[member];
            let useful = draft.lacking(gate).div_ceil(edge.weight).min(left.into()) as u32;
            let step = useful.div_ceil(STEPS_OF_AN_INPUT);
            draft.set(member, draft.counts[member] + step);
        }
    }

    /// The edges of a `gate`, from a random one on.
    pub fn rotated_team(&mut self, gate: usize) -> impl Iterator<Item = &'a Edge> + use<'a> {
        let team = self.circuit.team(gate);
        let (before, after) = team.split_at(self.random.below(team.len()));
        after.iter().chain(before)
    }

    /// The member that seems to give a `gate` most for its cost, of some that have more to give.
    fn most_promising(&mut self, draft: &mut Draft<'_>, gate: usize) -> &'a Edge {
        let circuit = self.circuit;
        let mut work = 0;
        let has_more = |edge: &&Edge| {
            work += 1;
            draft.counts[edge.member as usize] < circuit.most(edge.member as usize)
        };
        let sample = self.rotated_team(gate).filter(has_more).take(SAMPLE);
        let mut seats = 0;
        let rated = sample.map(|edge| {
            let member = edge.member as usize;
            seats += circuit.seats(member).len().min(SAMPLE);
            let rate = rate(draft, edge) * (1.0 + NOISE * self.random.fraction());
            // Floats that are not negative are in the order of their bits.
            ((self.avoided.contains(&member), rate.to_bits()), edge)
        });
        let best = rated.min_by_key(|&(key, _)| key);
        draft.work += work + 4 * seats;
        best.expect("every gate can be won").1
    }
}

/// What more of the member of an `edge` seems to cost, over what its gates would gain.
fn rate(draft: &Draft<'_>, edge: &Edge) -> f64 {
    let circuit = draft.circuit;
    let member = edge.member as usize;
    let cost = match circuit.is_gate(member) {
        true => circuit.rate(member) * nearest(draft.lacking(member)),
        false => nearest(circuit.unit_cost(member, draft.counts[member])),
    };
    let worth = |edge: &Edge| {
        let gate = edge.gate as usize;
        circuit.rate(gate) * nearest(edge.weight.min(draft.lacking(gate)))
    };
    let mut gain = worth(edge);
    let others = circuit.seats(member).filter(|seat| seat.gate != edge.gate);
    for seat in others.take(SAMPLE) {
        // Weight is of use to another gate only if that is nearly won.
        let gate = seat.gate as usize;
        let nearness = nearest(draft.tally(gate) + seat.weight) / nearest(circuit.need(gate));
        gain += SIDE_BENEFIT * worth(seat) * nearness.min(1.0).powi(4);
    }
    cost / gain
}
