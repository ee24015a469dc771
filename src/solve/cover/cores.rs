//! The cover as clauses, for the search by cores.
//!
//! That search is the strong one where sets overlap only with their neighbours, as on road maps and
//! grids, and the linear bound is weak.

use super::matrix::Matrix;
use crate::graph::nodes_where;
use crate::solve::budget::Budget;
use crate::solve::maxsat::{Engine, Lit, MaxSat, Progress};

/// A larger matrix is beyond the search, and its clauses would take much memory.
const MOST_PAIRS: usize = 1 << 18;

#[derive(Default)]
pub struct Cores {
    /// The search, and for each set the literal that says that it is taken. Most covers are proved
    /// before this is needed.
    started: Option<Box<(MaxSat, Vec<Lit>)>>,
}

impl Cores {
    /// No cover is smaller, unless the best known is.
    pub fn bound(&self) -> usize {
        self.started
            .as_ref()
            .map_or(0, |started| started.0.bound() as usize)
    }

    /// Improves on the `best` cover until it is proved or the budget is spent.
    pub fn run(&mut self, matrix: &Matrix, best: &mut Vec<u32>, budget: &Budget) {
        if matrix.sets_of.total() > MOST_PAIRS {
            return;
        }
        // The engine counts propagations, and each takes longer as the clauses grow. Without this
        // the other thread would mostly wait.
        let slowness = 1 + matrix.sets_of.total().isqrt() as u64 / 8;
        let budget = &mut budget.of_work(budget.work_left() / slowness);
        let (search, literals) = &mut **self.started.get_or_insert_with(|| start(matrix).into());
        while search.advance(best.len() as u128, best.len() as u128, budget) == Progress::Model {
            let cover = nodes_where(literals.len(), |set| search.engine.holds(literals[set]));
            if cover.len() < best.len() {
                *best = cover;
            }
        }
    }
}

fn start(matrix: &Matrix) -> (MaxSat, Vec<Lit>) {
    let mut engine = Engine::new();
    let literals: Vec<Lit> = (0..matrix.set_count())
        .map(|_| engine.new_literal())
        .collect();
    for sets in matrix.sets_of.iter() {
        engine.add_clause(sets.iter().map(|&set| literals[set as usize]));
    }
    let costs = literals.iter().map(|&literal| (literal, 1));
    (MaxSat::new(engine, costs), literals)
}
