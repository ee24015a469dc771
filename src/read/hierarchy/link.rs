//! Finds the row of each row's parent by its id.

use super::records::Records;
use super::total::{self, is_total};
use crate::graph::{NONE, pick};
use crate::message::{Error, Result};
use crate::named::matcher::{Match, Matcher, Respelled, folded};
use crate::named::words::{self, printable, quote, shorten};
use crate::options::{DEPTH_COLUMN, LEVEL_COLUMNS, SUBTREE};
use crate::read::table::vocabulary::is_null;
use std::mem::replace;

/// Parents that mean "none" in a table of numbers, unless some row has that id.
const NO_PARENT: [f64; 2] = [0.0, -1.0];

/// Each row's parent, and which rows are the same node.
pub struct Linked {
    /// By row: another row, or `NONE` for a root.
    pub parents: Vec<u32>,
    /// By row: a number that the rows of one node have in common, or `NONE`. It may be empty if
    /// each node has one row.
    pub keys: Vec<u32>,
}

/// Links each row to the one whose id it gives. The `subtree`'s top need not have a known parent,
/// nor a row.
pub fn by_ids(records: &mut Records, subtree: Option<&str>) -> Result<Linked> {
    total::detach(records);
    if let Some(top) = subtree.and_then(|top| records.ids.find(top))
        && !records.id_of_row.contains(&top)
    {
        records.add_row(top, 1);
    }

    let mut row_of_id = vec![NONE; records.ids.strings().len()];
    let mut has_repeats = false;
    for (row, &id) in records.id_of_row.iter().enumerate().rev() {
        has_repeats |= replace(&mut row_of_id[id as usize], row as u32) != NONE;
    }
    let mut parents = pick(&row_of_id, &records.parent_of_row);
    let mut strays = match_the_rest(records, &row_of_id, &mut parents)?;
    strays.retain(|&row| subtree != Some(records.id(row)));
    if !strays.is_empty() {
        add_top(records, &mut parents, &strays)?;
    }
    let keys = if has_repeats {
        records.id_of_row.clone()
    } else {
        Vec::new()
    };
    Ok(Linked { parents, keys })
}

/// Finds the parents that are spelled unlike their ids, and makes a root of a row that is its own.
/// Returns the rows whose parent is no id.
fn match_the_rest(
    records: &mut Records,
    row_of_id: &[u32],
    parents: &mut [u32],
) -> Result<Vec<usize>> {
    // Most tables never need the matcher, which is slow to build.
    let mut matcher = None;
    let mut respelled = Respelled::default();
    let mut strays = Vec::new();
    for (row, parent) in parents.iter_mut().enumerate() {
        if *parent == NONE && !is_null(records.parent(row)) {
            let name = records.parent(row);
            let ids = records.ids.strings().iter().zip(row_of_id.iter().copied());
            let ids = ids.filter(|&(_, row)| row != NONE);
            match matcher.get_or_insert_with(|| Matcher::of(ids)).find(name) {
                Match::One(found) => {
                    respelled.add(name, records.id(found as usize));
                    *parent = found;
                }
                Match::Several(rows) => return Err(several_parents(records, row, rows)),
                Match::None if name.parse().is_ok_and(|number| NO_PARENT.contains(&number)) => {}
                Match::None => strays.push(row),
            }
        }
        if *parent == row as u32 || records.parent_of_row[row] == records.id_of_row[row] {
            *parent = NONE;
        }
    }
    if let Some(fact) = respelled.describe("parent") {
        records.facts.push(("Matched", fact));
    }
    Ok(strays)
}

/// If no row is a root and the `strays` all have one parent, that is the root.
fn add_top(records: &mut Records, parents: &mut Vec<u32>, strays: &[usize]) -> Result<()> {
    let first = strays[0];
    let is_top = |&row: &usize| parents[row] == NONE && !is_total(records, row);
    if (0..parents.len()).filter(is_top).count() > strays.len() {
        return Err(unknown_parent(records, first, "correct it, or add its row"));
    }
    let top = records.parent(first);
    let key = folded(top);
    if let Some(&other) = strays
        .iter()
        .find(|&&row| folded(records.parent(row)) != key)
    {
        let advice = format!(
            "nor is {} on line {}, so correct one, or pass {}; if no column holds parents, \
             pass {LEVEL_COLUMNS} or {DEPTH_COLUMN}",
            quote(top),
            records.lines[first],
            SUBTREE.to(printable(&shorten(top, 80)))
        );
        return Err(unknown_parent(records, other, &advice));
    }
    let fact = format!("{}, the only parent that has no row", quote(top));
    records.facts.push(("Top", fact));
    let top = records.add_row(records.parent_of_row[first], records.lines[first]);
    for &row in strays {
        parents[row] = top;
    }
    parents.push(NONE);
    Ok(())
}

fn unknown_parent(records: &Records, row: usize, advice: &str) -> Error {
    let parent = records.parent(row);
    let others = (0..records.len()).filter(|&other| other != row);
    let nearest = words::suggest(parent, others.map(|other| records.id(other)));
    records.place(row).error(format!(
        "{}, the parent of {}, is not an id in the table{nearest}; {advice}",
        quote(parent),
        quote(records.id(row))
    ))
}

fn several_parents(records: &Records, row: usize, matches: [u32; 2]) -> Error {
    let [one, other] = matches.map(|row| quote(records.id(row as usize)));
    records.place(row).error(format!(
        "{}, the parent of {}, may be {one} or {other}; spell it as one of them",
        quote(records.parent(row)),
        quote(records.id(row))
    ))
}
