//! The inequalities that say what it takes to win a gate.
//!
//! The plain one asks the members for the gate's need times the gate. A gate that is half won could
//! then live on half of its members, each taken whole. A *cut* forbids that: it grants the gate
//! some members for nothing, and asks the others for what is still lacking, times the gate.

use crate::solve::quorum::outward::nearest;
use crate::solve::quorum::shared::circuit::{Circuit, Edge};
use crate::solve::quorum::shared::ranges::Range;
use std::sync::Arc;

/// A cut is worth its place if the relaxation misses it by this share of its need.
const LEAST_VIOLATION: f64 = 0.01;
/// A gate with more members than this is sooner decided by a split.
const LARGEST_CUT: usize = 64;

#[derive(Clone)]
pub struct Cut {
    gate: usize,
    /// The places of the edges that it does not grant.
    asked: Arc<[u32]>,
}

/// The terms, each times its variable's count above the least, weigh the `need` if the gate is won.
pub struct Row {
    pub gate: usize,
    pub terms: Vec<(usize, u128)>,
    pub need: u128,
    pub cut: Option<Cut>,
}

/// What a branch knows.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub circuit: &'a Circuit,
    pub ranges: &'a [Range],
    pub is_open: &'a [bool],
}

impl Known<'_> {
    /// The variables that still matter, and whose counts are not known.
    pub fn undecided(self) -> impl Iterator<Item = usize> {
        (0..self.circuit.size()).filter(move |&variable| self.is_undecided(variable))
    }

    /// The rows of the open gates, and of those `cuts` that still say more.
    pub fn rows(self, cuts: &[Cut]) -> Vec<Row> {
        let mut rows = Vec::new();
        for gate in self.circuit.gates().filter(|&gate| self.is_open[gate]) {
            // A member that the gate cannot spare gets a row of its own, which is stronger.
            let spare = self.spare(gate);
            let team = self.circuit.team(gate).iter();
            let is_due = |edge: &&Edge| edge.weight > spare;
            for due in team.clone().filter(is_due) {
                rows.extend(self.row(gate, spare, [due].into_iter()));
            }
            rows.extend(self.row(gate, spare, team.filter(|edge| !is_due(edge))));
        }
        for cut in cuts.iter().filter(|cut| self.is_undecided(cut.gate)) {
            if let Some(mut row) = self.row_of(cut) {
                row.cut = Some(cut.clone());
                rows.push(row);
            }
        }
        rows
    }

    /// The cuts that these `counts` violate most, one for each gate.
    pub fn violated(self, counts: &[f64]) -> Vec<Cut> {
        let above = |member: usize| counts[member] - f64::from(self.ranges[member].low);
        let mut cuts = Vec::new();
        let is_small = |&gate: &usize| self.circuit.team(gate).len() <= LARGEST_CUT;
        let gates = self.circuit.gates().filter(is_small);
        for gate in gates.filter(|&gate| self.is_undecided(gate)) {
            let is_asked = |&place: &usize| {
                let member = self.circuit.edges[place].member as usize;
                above(member) < counts[gate] * f64::from(self.ranges[member].width())
            };
            let asked = self.circuit.places(gate).filter(is_asked);
            let asked = asked.map(|place| place as u32).collect();
            let cut = Cut { gate, asked };
            if let Some(row) = self.row_of(&cut) {
                let given = |&(member, weight): &(usize, u128)| nearest(weight) * above(member);
                let share = row.terms.iter().map(given).sum::<f64>() / nearest(row.need);
                if share < counts[gate] - LEAST_VIOLATION {
                    cuts.push(cut);
                }
            }
        }
        cuts
    }

    fn is_undecided(self, variable: usize) -> bool {
        self.is_open[variable] && self.ranges[variable].width() > 0
    }

    fn spare(self, gate: usize) -> u128 {
        self.circuit.tally(gate, |member| self.ranges[member].high) - self.circuit.need(gate)
    }

    fn row_of(self, cut: &Cut) -> Option<Row> {
        let asked = cut.asked.iter();
        let edges = asked.map(|&place| &self.circuit.edges[place as usize]);
        self.row(cut.gate, self.spare(cut.gate), edges)
    }

    /// The row that asks only some edges of a `gate`, which has so much to `spare`, if they must
    /// give anything. No weight counts for more than the need.
    fn row<'e>(
        self,
        gate: usize,
        spare: u128,
        asked: impl Iterator<Item = &'e Edge>,
    ) -> Option<Row> {
        let mut terms = Vec::new();
        let mut total = 0;
        for edge in asked {
            let width = self.ranges[edge.member as usize].width();
            if width > 0 {
                terms.push((edge.member as usize, edge.weight));
                total += edge.weight * u128::from(width);
            }
        }
        let mut need = total.checked_sub(spare).filter(|&need| need > 0)?;
        for (_, weight) in &mut terms {
            *weight = need.min(*weight);
        }
        let each = terms[0].1;
        if terms.iter().all(|&(_, weight)| weight == each) {
            need = need.next_multiple_of(each);
        }
        Some(Row {
            gate,
            terms,
            need,
            cut: None,
        })
    }
}
