//! Numbers the rows so that parents come first, and refuses rows that are not one tree.

use super::link::DROPPED;
use super::records::Records;
use crate::graph::{NONE, nodes_where};
use crate::machine::prefetch::{AHEAD, prefetch};
use crate::named::words::{self, count, quote};
use crate::read::table::vocabulary::plain;
use crate::read::{Error, Result};

/// Returns the row of each node, and the parents of nodes 1 on. With `any_roots`, a new root is put above them all.
///
/// Rows keep their order, except that a parent moves up to just before the first row that needs it. So leaves are
/// numbered as the input has them, which is what settles ties.
pub fn parents_first(
    records: &mut Records,
    mut parents: Vec<u32>,
    any_roots: bool,
) -> Result<(Vec<u32>, Vec<u32>)> {
    let mut roots = nodes_where(parents.len(), |row| parents[row] == NONE);
    drop_total(records, &mut parents, &mut roots);
    if any_roots {
        let nameless = records.ids.intern("");
        let top = records.add_row(nameless, 1);
        roots.iter().for_each(|&root| parents[root as usize] = top);
        parents.push(NONE);
    } else if let [_, second, ..] = roots[..] {
        let names = words::list(roots.iter().map(|&root| records.id(root as usize)));
        let advice = "give all but one a parent, or pick one with --subtree NAME";
        return Err(records.place(second as usize).error(format!(
            "there are {}: {names}; {advice}",
            count(roots.len(), "root")
        )));
    }

    const CLIMBING: u32 = NONE - 1;
    let (mut node_of_row, mut climbed) = (vec![NONE; parents.len()], Vec::new());
    let (mut rows, mut node_parents) = (
        Vec::with_capacity(parents.len()),
        Vec::with_capacity(parents.len()),
    );
    for start in (0..parents.len()).filter(|&row| parents[row] != DROPPED) {
        // Each of the next three levels is fetched once the one below it has arrived.
        for (levels, ahead) in [(1, AHEAD), (2, AHEAD / 2), (3, AHEAD / 4)] {
            let ancestor = (0..levels).fold(start + ahead, |row, _| {
                *parents.get(row).unwrap_or(&0) as usize
            });
            prefetch(&node_of_row, ancestor);
            prefetch(&parents, ancestor);
        }
        let mut row = start as u32;
        while row != NONE && node_of_row[row as usize] == NONE {
            node_of_row[row as usize] = CLIMBING;
            climbed.push(row);
            row = parents[row as usize];
        }
        let mut above = node_of_row.get(row as usize).copied();
        if above == Some(CLIMBING) {
            return Err(cycle(
                records,
                climbed
                    .into_iter()
                    .skip_while(|&member| member != row)
                    .collect(),
            ));
        }
        while let Some(row) = climbed.pop() {
            node_of_row[row as usize] = rows.len() as u32;
            node_parents.extend(above.replace(rows.len() as u32));
            rows.push(row);
        }
    }
    if rows.is_empty() {
        Err(Error::new(
            "no row has an id; check --id-column and the export",
        ))
    } else {
        Ok((rows, node_parents))
    }
}

/// A last row called "Total", with no parent and no children, sums the table and is not a second root.
fn drop_total(records: &mut Records, parents: &mut [u32], roots: &mut Vec<u32>) {
    let [_, .., last] = roots[..] else { return };
    let is_total = ["total", "totals", "grandtotal", "sum"]
        .contains(&plain(records.id(last as usize)).as_str());
    if is_total && last as usize + 1 == parents.len() && !parents.contains(&last) {
        records.warnings.push(crate::message::Warning::new(format!(
            "line {} is taken for a row of totals, and is skipped",
            records.lines[last as usize]
        )));
        parents[last as usize] = DROPPED;
        roots.pop();
    }
}

fn cycle(records: &Records, members: Vec<u32>) -> Error {
    const SHOWN: usize = 20;
    let mut names: Vec<String> = members
        .iter()
        .take(SHOWN)
        .map(|&row| quote(records.id(row as usize)))
        .collect();
    if members.len() > SHOWN {
        names.push(format!("{} more", words::grouped(members.len() - SHOWN)));
    }
    let (chain, first) = (names.join(", under "), &names[0]);
    records.place(members[0] as usize).error(format!(
        "the parents form a cycle: {chain}, under {first}; change one of them"
    ))
}
