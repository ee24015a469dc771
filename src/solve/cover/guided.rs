//! A short local search among the sets that a fractional cover uses.
//!
//! On a large sparse cover, the best one is close to the best fractional one. Local search alone
//! strays among the many sets that no good cover has, and stops a little above the optimum.

use super::local::LocalSearch;
use super::matrix::Matrix;
use super::reduce::reduce;
use crate::graph::{nodes_where, pick};
use crate::solve::budget::Budget;

/// A set that is used more than `MUCH` is taken, and one that is used less than `LITTLE` is banned.
const MUCH: f64 = 0.9;
const LITTLE: f64 = 0.03;
/// The work of the search, for each pair of an element and a set that is left.
const WORK_PER_PAIR: u64 = 1000;

/// A cover of at `most` so many sets, if one is found. The `usage` is each set's part in the
/// fractional cover.
pub fn search(
    matrix: &Matrix,
    usage: &[f64],
    most: usize,
    budget: &mut Budget,
) -> Option<Vec<u32>> {
    let deadline = budget.deadline();
    let taken = nodes_where(usage.len(), |set| usage[set] > MUCH);
    let banned = nodes_where(usage.len(), |set| usage[set] < LITTLE);
    let reduced = reduce(matrix, &taken, &banned, budget);
    if !reduced.is_feasible {
        return None;
    }
    let room = most.checked_sub(reduced.taken.len())?;
    let rest = matrix.restricted(&reduced.elements, &reduced.sets, deadline)?;
    let mut local = LocalSearch::new(&rest, deadline)?;
    let mut cover = local.cover().to_vec();
    budget.lend(WORK_PER_PAIR * rest.sets_of.total() as u64, |budget| {
        local.run(&rest, &mut cover, 0, budget);
    });
    (cover.len() <= room).then(|| [reduced.taken, pick(&rest.set_ids, &cover)].concat())
}
