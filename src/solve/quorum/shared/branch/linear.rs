//! The linear relaxation of a branch.
//!
//! It is solved in floating point, so nothing that comes of it is believed. Its counts steer the
//! search, and its prices go to a [proof](super::proof).

use super::rows::{Known, Row};
use crate::solve::budget::Budget;
use crate::solve::linear::Program;
use crate::solve::quorum::outward::nearest;
use crate::solve::quorum::shared::circuit::Circuit;
use crate::solve::quorum::shared::ranges::Range;

/// The units of an input are offered in at most so many lots, each at its mean cost.
const MOST_LOTS: u32 = 32;

pub struct Relaxation {
    /// By variable.
    pub counts: Vec<f64>,
    /// By row: the price of a unit of weight.
    pub prices: Vec<f64>,
}

pub fn relax(known: Known<'_>, rows: &[Row], budget: &mut Budget) -> Relaxation {
    let Known {
        circuit, ranges, ..
    } = known;
    let mut program = Program::default();
    let mut sizes = Vec::new();
    let mut columns = vec![0..0; circuit.size()];
    for variable in known.undecided() {
        let start = sizes.len();
        for (size, cost) in lots(circuit, variable, ranges[variable]) {
            program.add_column(cost);
            sizes.push(size);
        }
        columns[variable] = start..sizes.len();
    }
    for row in rows {
        let need = nearest(row.need);
        let sizes = &sizes;
        let lots = |&(member, weight): &(usize, u128)| {
            let share = nearest(weight) / need;
            let columns = columns[member].clone();
            columns.map(move |column| (column, share * sizes[column]))
        };
        let gate = columns[row.gate].clone().next();
        let worth = circuit.rate(row.gate) * need;
        program.add_row(row.terms.iter().flat_map(lots), gate, worth);
    }

    let solved = program.solve(budget);
    let count = |variable: usize| {
        let taken = |column: usize| solved.shares[column] * sizes[column];
        f64::from(ranges[variable].low) + columns[variable].clone().map(taken).sum::<f64>()
    };
    let price = |(price, row): (&f64, &Row)| price / nearest(row.need);
    Relaxation {
        counts: (0..circuit.size()).map(count).collect(),
        prices: solved.prices.iter().zip(rows).map(price).collect(),
    }
}

/// The size and the cost of each lot of a `variable` within a `range`.
fn lots(circuit: &Circuit, variable: usize, range: Range) -> impl Iterator<Item = (f64, f64)> {
    let cost = move |count| circuit.unit_cost(variable, count);
    let is_flat = cost(range.low) == cost(range.high - 1);
    let step = range.width().div_ceil(if is_flat { 1 } else { MOST_LOTS });
    let lot = move |start: u32| {
        let size = step.min(range.high - start);
        let cost = circuit.cost(variable, start..start + size);
        (f64::from(size), nearest(cost))
    };
    (range.low..range.high).step_by(step as usize).map(lot)
}
