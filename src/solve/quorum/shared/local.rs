//! A local search, which finds good plans where no proof is in reach.
//!
//! A move gives up a few units, or takes one more input or gate. Then it mends the root, and drops
//! what has become spare nearby. A move that costs a little is kept too, so that the search does not
//! stick.

use super::circuit::Circuit;
use super::draft::Draft;
use super::mend::{Mender, SAMPLE};
use super::pool::Pool;
use crate::solve::budget::Budget;
use crate::solve::quorum::outward::nearest;
use std::cmp::Reverse;

/// What a move may cost on average, as a share of a unit's cost. It cools to nothing and starts
/// again, in so many moves for each input.
const HEAT: f64 = 0.2;
const MOVES_TO_COOL: usize = 16;
const WORK_OF_A_MOVE: usize = 20;
/// A plan of a larger circuit takes many moves' work to offer, so that waits for the turn's end.
const FEW_EDGES: usize = 4096;

pub struct Local<'a> {
    circuit: &'a Circuit,
    /// Between turns it is the best plan that this search knows.
    draft: Draft<'a>,
    mender: Mender<'a>,
    moves: usize,
}

impl<'a> Local<'a> {
    pub fn new(draft: Draft<'a>) -> Self {
        Self {
            circuit: draft.circuit,
            mender: Mender::new(draft.circuit),
            draft,
            moves: 0,
        }
    }

    /// Makes moves until the pool's goal is reached by a bound that is `known`.
    pub fn run(&mut self, pool: &mut Pool, known: u128, budget: &mut Budget) {
        let circuit = self.circuit;
        if let Some(plan) = pool.best().filter(|plan| plan.cost < self.draft.cost) {
            self.draft = Draft::of(circuit, plan);
        }
        let counts = self.draft.counts[circuit.inputs()].iter();
        let units: f64 = counts.map(|&count| f64::from(count)).sum();
        let heat = HEAT * nearest(self.draft.cost) / units;
        let mut best = self.draft.cost;
        self.draft.journal.clear();
        while known < pool.goal() && budget.spend(std::mem::take(&mut self.draft.work)) {
            self.try_move(heat, budget);
            if self.draft.cost < pool.cutoff() && circuit.edges.len() <= FEW_EDGES {
                self.draft.offer(pool, budget);
            }
            if self.draft.cost <= best {
                best = self.draft.cost;
                self.draft.journal.clear();
            }
        }
        self.draft.undo(0);
        self.draft.offer(pool, budget);
    }

    fn try_move(&mut self, heat: f64, budget: &Budget) {
        let cycle = MOVES_TO_COOL * self.circuit.inputs().len();
        self.moves = (self.moves + 1) % cycle;
        let warmth = 1.0 - self.moves as f64 / cycle as f64;
        let luck = -(1.0 - self.mender.random.fraction()).ln();
        let allowed = self.draft.cost + (heat * warmth * warmth * luck) as u128;
        let length = self.draft.journal.len();
        self.draft.work += WORK_OF_A_MOVE;
        self.mender.avoided.clear();
        self.disturb(budget);
        self.mender
            .win(&mut self.draft, self.circuit.root(), budget);
        if self.draft.wins() {
            self.tidy(length);
        }
        if !self.draft.wins() || self.draft.cost > allowed {
            self.draft.undo(length);
        }
    }

    fn disturb(&mut self, budget: &Budget) {
        let circuit = self.circuit;
        let random = &mut self.mender.random;
        let gate = circuit.gates().start + random.below(circuit.gates().len());
        let input = random.below(circuit.inputs().len());
        let count = self.draft.counts[input];
        match random.below(8) {
            0 if self.draft.counts[gate] == 0 => self.mender.win(&mut self.draft, gate, budget),
            1 | 2 if count < circuit.most(input) => self.draft.set(input, count + 1),
            _ => self.give_up_some(),
        }
    }

    /// Gives up one to three units, each from a gate that the one before has served.
    fn give_up_some(&mut self) {
        let mut gate = self.circuit.root();
        for _ in 0..=self.mender.random.below(3) {
            let Some(input) = self.taken_under(gate) else {
                return;
            };
            self.draft.set(input, self.draft.counts[input] - 1);
            self.mender.avoided.push(input);
            let mut seats = self.circuit.seats(input);
            let seat = seats.nth(self.mender.random.below(seats.len()));
            gate = seat.map_or(gate, |edge| edge.gate as usize);
        }
    }

    /// Some input that is taken, and is the `variable` or counts toward it.
    fn taken_under(&mut self, mut variable: usize) -> Option<usize> {
        while self.circuit.is_gate(variable) {
            let team = self.mender.rotated_team(variable);
            let mut members = team.map(|edge| edge.member as usize);
            variable = members.find(|&member| {
                self.draft.work += 1;
                self.draft.counts[member] > 0
            })?;
        }
        Some(variable)
    }

    /// Drops what is spare near the changes since the journal had this `length`, and near those
    /// drops in turn.
    fn tidy(&mut self, length: usize) {
        let mut done = length;
        while done < self.draft.journal.len().min(length + 4 * SAMPLE) {
            let changes = self.draft.journal[done..].iter().take(SAMPLE);
            let changed = Vec::from_iter(changes.map(|&(input, _)| input as usize));
            done = self.draft.journal.len();
            let mut suspects = self.suspects(&changed);
            // To drop first what was just taken would only undo the move.
            suspects.sort_by_key(|&input| {
                let cost = self.circuit.unit_cost(input, self.draft.counts[input] - 1);
                (changed.contains(&input), Reverse(cost))
            });
            self.draft.work += 10 * suspects.len();
            for input in suspects {
                self.draft.lower(input);
            }
        }
    }

    /// Some inputs that the root, or a gate of those that have `changed`, does not need.
    fn suspects(&mut self, changed: &[usize]) -> Vec<usize> {
        let circuit = self.circuit;
        let seats = changed
            .iter()
            .flat_map(|&input| circuit.seats(input).take(SAMPLE));
        let mut gates = Vec::from_iter(seats.map(|edge| edge.gate as usize));
        gates.push(circuit.root());
        gates.sort_unstable();
        gates.dedup();
        let mut suspects = Vec::new();
        for gate in gates {
            let surplus = self.draft.tally(gate).checked_sub(circuit.need(gate));
            let enough = suspects.len() + SAMPLE;
            for edge in self.mender.rotated_team(gate).take(8 * SAMPLE) {
                self.draft.work += 1;
                let is_spare = surplus.is_none_or(|surplus| edge.weight <= surplus);
                if is_spare && self.draft.counts[edge.member as usize] > 0 {
                    suspects.extend(self.taken_under(edge.member as usize));
                }
                if suspects.len() == enough {
                    break;
                }
            }
        }
        suspects
    }
}
