//! The circuit as clauses, for the search by cores.
//!
//! That search is the strong one on ANDs and ORs, as in fault trees, and it is exact for any
//! amounts. A plan that is found is forbidden with all that hold it, so the same search goes on to
//! the next.

use super::circuit::Circuit;
use super::draft::Draft;
use super::pool::Pool;
use crate::solve::budget::Budget;
use crate::solve::maxsat::{Engine, Lit, MaxSat, Progress, clauses_for};

pub struct Cores {
    search: MaxSat,
    /// For each variable, the literals that say that its count is at least 1, 2 and so on.
    literals: Vec<Vec<Lit>>,
    /// How much of the pool's history it has seen.
    seen: usize,
}

/// About how many clauses the `circuit` takes.
pub fn size(circuit: &Circuit) -> u64 {
    let mut weights = Vec::new();
    let mut size = 0;
    for gate in circuit.gates() {
        weights.clear();
        for edge in circuit.team(gate) {
            weights.extend((0..circuit.most(edge.member as usize)).map(|_| edge.weight));
        }
        size += clauses_for(&weights, circuit.need(gate));
    }
    size
}

impl Cores {
    /// Writes the clauses, unless the deadline comes first.
    pub fn new(circuit: &Circuit, budget: &Budget) -> Option<Self> {
        let mut engine = Engine::new();
        let mut literals = vec![Vec::new(); circuit.size()];
        let mut costs = Vec::new();
        for variable in (0..circuit.size()).rev() {
            let own = &mut literals[variable];
            own.extend((0..circuit.most(variable)).map(|_| engine.new_literal()));
            for pair in own.windows(2) {
                engine.add_clause([pair[0], !pair[1]]);
            }
            if !circuit.is_gate(variable) {
                let unit_costs = (0..).map(|count| circuit.unit_cost(variable, count));
                costs.extend(own.iter().copied().zip(unit_costs));
            }
        }
        engine.add_clause([literals[circuit.root()][0]]);
        for gate in circuit.gates().rev() {
            let mut terms = Vec::new();
            for edge in circuit.team(gate) {
                let units = literals[edge.member as usize].iter();
                terms.extend(units.map(|&literal| (literal, edge.weight)));
            }
            engine.require_weight(literals[gate][0], &terms, circuit.need(gate));
            if budget.deadline().has_passed() {
                return None;
            }
        }
        Some(Self {
            search: MaxSat::new(engine, costs),
            literals,
            seen: 0,
        })
    }

    /// Searches until the pool's goal is reached by its own bound, which it returns, or by one that
    /// is `known`.
    pub fn run(
        &mut self,
        circuit: &Circuit,
        pool: &mut Pool,
        known: u128,
        budget: &mut Budget,
    ) -> u128 {
        while known < pool.goal() {
            let wanted = pool.history[self.seen..].iter();
            for plan in wanted.filter(|plan| plan.cost < pool.cutoff()) {
                let counts = plan.counts.iter();
                let fewer = |&(input, count)| !self.literals[input as usize][count as usize - 1];
                self.search.engine.add_clause(counts.map(fewer));
            }
            self.seen = pool.history.len();
            if self.search.advance(pool.goal(), pool.cutoff(), budget) != Progress::Model {
                break;
            }
            let holds = |&literal: &Lit| self.search.engine.holds(literal);
            let count = |input: usize| self.literals[input].partition_point(holds) as u32;
            Draft::new(circuit, count).offer(pool, budget);
        }
        self.search.bound()
    }
}
