//! Numbers the rows so that parents come first, and refuses rows that are not one tree.

use super::records::{DROPPED, Records};
use super::total;
use crate::graph::{NONE, nodes_where};
use crate::machine::prefetch::{AHEAD, prefetch};
use crate::message::{Error, Result};
use crate::named::words::{self, count, quote};
use crate::options::{ID_COLUMN, JOIN_ROOTS, SUBTREE};

/// In place of a node: the row is on the path that is being climbed.
const CLIMBING: u32 = NONE - 1;

/// The rows as the nodes of a tree.
pub struct Numbering {
    /// The row of each node.
    pub rows: Vec<u32>,
    /// The parents of nodes 1 on.
    pub parents: Vec<u32>,
}

/// What a climb reads of a row, side by side so that it waits for memory once.
struct Step {
    parent: u32,
    node: u32,
}

/// What becomes of the rows that have no parent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Roots {
    /// There must be just one.
    One,
    /// If there are several, a new root is put above them.
    Joined,
}

/// Numbers rows that have these `parents`.
///
/// Rows keep their order, except that a parent moves up to just before the first row that needs it.
/// So leaves are numbered as the input has them, which is what settles ties.
pub fn parents_first(
    records: &mut Records,
    mut parents: Vec<u32>,
    allowed: Roots,
) -> Result<Numbering> {
    let mut roots = nodes_where(parents.len(), |row| parents[row] == NONE);
    total::drop(records, &mut parents, &mut roots);
    if roots.len() > 1 {
        if allowed == Roots::One {
            return Err(several_roots(records, &roots));
        }
        join_roots(records, &mut parents, &roots);
    }
    let numbering = number(records, &parents)?;
    if numbering.rows.is_empty() {
        return Err(Error::new(format!(
            "no row has an id; check {ID_COLUMN} and the export"
        )));
    }
    Ok(numbering)
}

/// Hangs the `roots` under a new row with no name.
pub fn join_roots(records: &mut Records, parents: &mut Vec<u32>, roots: &[u32]) {
    let nameless = records.ids.intern("");
    let top = records.add_row(nameless, 1);
    for &root in roots {
        parents[root as usize] = top;
    }
    parents.push(NONE);
}

/// Climbs from each row to an ancestor that has a number, and numbers the path on the way down.
fn number(records: &Records, parent_rows: &[u32]) -> Result<Numbering> {
    let unnumbered = |&parent| Step { parent, node: NONE };
    let mut steps: Vec<Step> = parent_rows.iter().map(unnumbered).collect();
    let mut climbed = Vec::new();
    let mut rows = Vec::with_capacity(parent_rows.len());
    let mut parents = Vec::with_capacity(parent_rows.len());
    for start in (0..parent_rows.len()).filter(|&row| parent_rows[row] != DROPPED) {
        prefetch_ancestors(&steps, start);
        let mut row = start as u32;
        while row != NONE && steps[row as usize].node == NONE {
            steps[row as usize].node = CLIMBING;
            climbed.push(row);
            row = steps[row as usize].parent;
        }
        // There is nothing above a climb that has passed the root.
        let mut above = steps.get(row as usize).map(|step| step.node);
        if above == Some(CLIMBING) {
            let lead_in = climbed.iter().take_while(|&&member| member != row).count();
            return Err(cycle(records, &climbed[lead_in..]));
        }
        while let Some(row) = climbed.pop() {
            let node = rows.len() as u32;
            steps[row as usize].node = node;
            rows.push(row);
            if let Some(parent) = above {
                parents.push(parent);
            }
            above = Some(node);
        }
    }
    Ok(Numbering { rows, parents })
}

/// Fetches three levels above the rows that follow `start`, each once the one below has arrived.
#[inline]
fn prefetch_ancestors(steps: &[Step], start: usize) {
    for (levels, ahead) in [(1, AHEAD), (2, AHEAD / 2), (3, AHEAD / 4)] {
        let mut ancestor = start + ahead;
        for _ in 0..levels {
            ancestor = steps.get(ancestor).map_or(0, |step| step.parent as usize);
        }
        prefetch(steps, ancestor);
    }
}

fn several_roots(records: &Records, roots: &[u32]) -> Error {
    records.place(roots[1] as usize).error(format!(
        "there are {}: {}; give all but one a parent, pick one with {SUBTREE}, or pass \
         {JOIN_ROOTS}",
        count(roots.len(), "root"),
        words::list(roots.iter().map(|&root| records.id(root as usize)))
    ))
}

pub fn cycle(records: &Records, members: &[u32]) -> Error {
    const SHOWN: usize = 20;
    let shown = members.iter().take(SHOWN);
    let mut names: Vec<String> = shown.map(|&row| quote(records.id(row as usize))).collect();
    if members.len() > SHOWN {
        names.push(format!("{} more", words::grouped(members.len() - SHOWN)));
    }
    records.place(members[0] as usize).error(format!(
        "the parents form a cycle: {}, under {}; change one of them",
        names.join(", under "),
        names[0],
    ))
}
