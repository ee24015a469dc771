//! Linear programs of covering, solved in floating point. It knows nothing of their meaning.
//!
//! A share from 0 to 1 is taken of each column, at that share of its cost. Each row must get 1 from
//! its entries, or as much as is taken of its *switch* if it has one.

mod gradient;
#[cfg(test)]
mod tests;

use super::budget::Budget;
use microlp::{ComparisonOp, OptimizationDirection, Problem, SolveOptions};
use std::ops::Range;

/// The engine's work grows with the square of a program's size, and it looks at the clock only once
/// in 1,000 steps. So a larger program than this goes to gradient steps.
const MOST_ENTRIES: usize = 6_000;
/// The engine cannot work with a smaller entry than this.
const LEAST_ENTRY: f64 = 1e-8;

#[derive(Default)]
pub struct Program {
    costs: Vec<f64>,
    rows: Vec<Row>,
    /// A column and what all of it gives. That of a switch is -1.
    entries: Vec<(u32, f64)>,
}

struct Row {
    entries: Range<usize>,
    need: f64,
    /// A guess at its price.
    worth: f64,
}

/// A solution that may be far from the best, and even miss some rows.
pub struct Solved {
    /// By column.
    pub shares: Vec<f64>,
    /// By row.
    pub prices: Vec<f64>,
}

impl Program {
    pub fn add_column(&mut self, cost: f64) {
        self.costs.push(cost);
    }

    /// Adds a row whose price may be about its `worth`, which is above 0.
    pub fn add_row(
        &mut self,
        entries: impl Iterator<Item = (usize, f64)>,
        switch: Option<usize>,
        worth: f64,
    ) {
        let start = self.entries.len();
        let entries = entries.chain(switch.map(|column| (column, -1.0)));
        self.entries
            .extend(entries.map(|(column, entry)| (column as u32, entry)));
        self.rows.push(Row {
            entries: start..self.entries.len(),
            need: f64::from(switch.is_none()),
            worth,
        });
    }

    pub fn solve(&self, budget: &mut Budget) -> Solved {
        let is_small = self.entries.len() + self.costs.len() <= MOST_ENTRIES;
        let best = is_small.then(|| self.by_engine(budget)).flatten();
        best.unwrap_or_else(|| gradient::solve(self, budget))
    }

    /// The best solution, unless the engine fails or the time runs out.
    fn by_engine(&self, budget: &mut Budget) -> Option<Solved> {
        let scale = self.costs.iter().copied().fold(1.0, f64::max);
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let add = |cost: &f64| problem.add_var(cost / scale, (0.0, 1.0));
        let columns = Vec::from_iter(self.costs.iter().map(add));
        for row in &self.rows {
            let term = |&(column, entry): &(u32, f64)| {
                let size = entry.abs().max(LEAST_ENTRY);
                (columns[column as usize], size.copysign(entry))
            };
            let terms = self.entries[row.entries.clone()].iter().map(term);
            problem.add_constraint(terms, ComparisonOp::Ge, row.need);
        }
        let mut options = SolveOptions::default();
        options.presolve = false;
        options.time_limit = budget.deadline().time_left();
        let solution = problem.solve_with(options).ok()?.into_solution().ok()?;
        let steps = solution.stats().lp_iterations as usize;
        budget.spend(2000 + (self.entries.len() + columns.len()) * (60 + 2 * steps));
        Some(Solved {
            shares: solution
                .iter()
                .map(|(_, share)| share.clamp(0.0, 1.0))
                .collect(),
            prices: solution.duals()?.iter().map(|dual| dual * scale).collect(),
        })
    }
}
