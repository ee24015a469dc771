//! Counts that can be changed and changed back, with the tally of each gate kept exact.
//!
//! Every plan passes through here on its way to the pool, whichever search has proposed it.

use super::circuit::Circuit;
use super::pool::{Plan, Pool};
use super::ranges::longest;
use crate::solve::budget::Budget;

/// So much work is done even when no time is left.
const FREE_WORK: usize = 1 << 22;

pub struct Draft<'a> {
    pub circuit: &'a Circuit,
    /// By variable.
    pub counts: Vec<u32>,
    /// By gate, from the first.
    tallies: Vec<u128>,
    pub cost: u128,
    /// Each input that was changed, and its count before.
    pub journal: Vec<(u32, u32)>,
    /// The variables whose change has yet to reach their gates, each with its step.
    changing: Vec<(usize, i64)>,
    /// The work that is not yet charged to a budget.
    pub work: usize,
}

impl<'a> Draft<'a> {
    /// A draft in which each input has this `count`.
    pub fn new(circuit: &'a Circuit, count: impl Fn(usize) -> u32) -> Self {
        let mut counts = Vec::from_iter(circuit.inputs().map(count));
        let cost = |(input, &count)| circuit.cost(input, 0..count);
        let cost = counts.iter().enumerate().map(cost).sum();
        let mut tallies = Vec::new();
        for gate in circuit.gates() {
            let tally = circuit.tally(gate, |member| counts[member]);
            counts.push(u32::from(tally >= circuit.need(gate)));
            tallies.push(tally);
        }
        Self {
            circuit,
            counts,
            tallies,
            cost,
            journal: Vec::new(),
            changing: Vec::new(),
            work: 2 * circuit.edges.len(),
        }
    }

    pub fn of(circuit: &'a Circuit, plan: &Plan) -> Self {
        let mut counts = vec![0; circuit.inputs().len()];
        for &(input, count) in &plan.counts {
            counts[input as usize] = count;
        }
        Self::new(circuit, |input| counts[input])
    }

    pub fn wins(&self) -> bool {
        self.counts[self.circuit.root()] == 1
    }

    pub fn tally(&self, gate: usize) -> u128 {
        self.tallies[gate - self.circuit.gates().start]
    }

    pub fn lacking(&self, gate: usize) -> u128 {
        self.circuit.need(gate).saturating_sub(self.tally(gate))
    }

    pub fn set(&mut self, input: usize, count: u32) {
        self.journal.push((input as u32, self.counts[input]));
        self.change(input, count);
    }

    /// Goes back to when the journal had this `length`.
    pub fn undo(&mut self, length: usize) {
        while self.journal.len() > length
            && let Some((input, count)) = self.journal.pop()
        {
            self.change(input as usize, count);
        }
    }

    fn change(&mut self, input: usize, count: u32) {
        let circuit = self.circuit;
        let before = std::mem::replace(&mut self.counts[input], count);
        self.cost = self.cost + circuit.cost(input, 0..count) - circuit.cost(input, 0..before);
        self.changing
            .push((input, i64::from(count) - i64::from(before)));
        while let Some((variable, step)) = self.changing.pop() {
            for edge in circuit.seats(variable) {
                let gate = edge.gate as usize;
                let tally = &mut self.tallies[gate - circuit.gates().start];
                *tally = tally.strict_add_signed(edge.weight as i128 * i128::from(step));
                let is_won = u32::from(*tally >= circuit.need(gate));
                if std::mem::replace(&mut self.counts[gate], is_won) != is_won {
                    self.changing.push((gate, step.signum()));
                }
                self.work += 3;
            }
        }
    }

    /// Lowers the count of an `input` as far as the root stays won, and says whether it fell.
    pub fn lower(&mut self, input: usize) -> bool {
        let before = self.counts[input];
        let mut fits = |step| {
            self.change(input, before - step);
            self.wins()
        };
        // Most inputs have nothing to give.
        let step = match before > 0 && fits(1) {
            true => 1 + longest(before - 1, |more| fits(1 + more)),
            false => 0,
        };
        self.change(input, before - step);
        if step > 0 {
            self.journal.push((input as u32, before));
        }
        step > 0
    }

    /// Whether a long task should give up. A short one is finished at any time, since a list must
    /// have its first plan.
    pub fn is_overdue(&self, budget: &Budget) -> bool {
        self.work > FREE_WORK + 60 * self.circuit.edges.len() && budget.deadline().has_passed()
    }

    /// Drops all that the root can do without, the dearest first, and offers the rest to the
    /// `pool`. A draft that loses is not offered, nor one that the deadline leaves unfinished.
    pub fn offer(&mut self, pool: &mut Pool, budget: &mut Budget) {
        if !self.wins() {
            return;
        }
        let circuit = self.circuit;
        let is_vital = self.vital();
        let is_loose = |&input: &usize| self.counts[input] > 0 && !is_vital[input];
        let last_cost = |input| (circuit.unit_cost(input, self.counts[input] - 1), input);
        let mut loose = Vec::from_iter(circuit.inputs().filter(is_loose).map(last_cost));
        loose.sort_unstable();
        self.work += 20 * loose.len() + 2 * circuit.edges.len();
        for &(_, input) in loose.iter().rev() {
            if self.is_overdue(budget) {
                return;
            }
            self.lower(input);
        }
        budget.spend(std::mem::take(&mut self.work));
        if self.cost < pool.cutoff() {
            let counts = (0..).zip(self.counts[circuit.inputs()].iter().copied());
            pool.offer(Plan {
                cost: self.cost,
                counts: counts.filter(|&(_, count)| count > 0).collect(),
            });
        }
    }

    /// By variable: whether it is plain that the root is lost with one less of it.
    fn vital(&self) -> Vec<bool> {
        let circuit = self.circuit;
        let mut is_vital = vec![false; circuit.size()];
        is_vital[circuit.root()] = true;
        for gate in circuit.gates().rev() {
            if is_vital[gate] {
                let surplus = self.tally(gate) - circuit.need(gate);
                for edge in circuit.team(gate) {
                    let member = edge.member as usize;
                    is_vital[member] |= self.counts[member] > 0 && edge.weight > surplus;
                }
            }
        }
        is_vital
    }
}
