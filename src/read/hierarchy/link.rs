//! Finds each row's parent: another row, `NONE` for a root, or `DROPPED`.

use super::key::forgiving;
use super::records::Records;
use crate::graph::{NONE, pick};
use crate::message::{Error, Result, setting, setting_to};
use crate::named::words::{self, count, printable, quote, shorten};
use crate::named::{Decimal, Role};
use crate::read::table::vocabulary::is_null;
use foldhash::fast::FixedState;
use std::collections::HashMap;

/// In place of a parent: the row is no node.
pub const DROPPED: u32 = NONE - 1;

/// Parents that mean "none" in a table of numbers, unless some row has that id.
const NO_PARENT: [&str; 3] = ["0", "-1", "-1.0"];

/// A row with the id of an earlier one.
#[derive(Clone, Copy)]
pub struct Repeat {
    row: usize,
    first: usize,
}

impl Repeat {
    /// The repeats among rows that have these `ids`. It notes the first row of each id.
    pub fn all_in(ids: &[u32], row_of_id: &mut [u32]) -> Vec<Self> {
        let mut repeats = Vec::new();
        for (row, &id) in ids.iter().enumerate() {
            match row_of_id[id as usize] {
                NONE => row_of_id[id as usize] = row as u32,
                first => repeats.push(Self {
                    row,
                    first: first as usize,
                }),
            }
        }
        repeats
    }
}

/// Links each row to the one whose id it gives. The `subtree`'s top need not have a known parent,
/// nor a row.
pub fn by_ids(records: &mut Records, subtree: Option<&str>, is_shared: bool) -> Result<Vec<u32>> {
    if let Some(top) = subtree.and_then(|top| records.ids.find(top))
        && !records.id_of_row.contains(&top)
    {
        records.add_row(top, 1);
    }

    let mut row_of_id = vec![NONE; records.ids.strings().len()];
    let repeats = Repeat::all_in(&records.id_of_row, &mut row_of_id);
    let mut parents = pick(&row_of_id, &records.parent_of_row);
    settle_the_rest(records, &mut parents, subtree)?;
    if !is_shared {
        drop_repeats(records, &mut parents, &repeats)?;
    }
    Ok(parents)
}

/// Finds the parents that are spelled unlike their ids, and makes a root of a row that is its own.
fn settle_the_rest(records: &Records, parents: &mut [u32], subtree: Option<&str>) -> Result<()> {
    // Most tables never need this index, which is slow to build.
    let mut index = None;
    for (row, parent) in parents.iter_mut().enumerate() {
        if *parent == NONE && !is_null(records.parent(row)) {
            let index = index.get_or_insert_with(|| forgiving_index(records));
            let key = forgiving(records.parent(row));
            match index.get(&key) {
                Some(&found) if found != NONE => *parent = found,
                None if NO_PARENT.contains(&key.as_str()) => {}
                None if subtree == Some(records.id(row)) => {}
                _ => return Err(unknown_parent(records, row)),
            }
        }
        if *parent == row as u32 {
            *parent = NONE;
        }
    }
    Ok(())
}

/// The row for each forgiving id, or `NONE` if several ids have it.
fn forgiving_index(records: &Records) -> HashMap<String, u32, FixedState> {
    let mut rows = HashMap::with_capacity_and_hasher(records.len(), FixedState::default());
    for (row, &id) in records.id_of_row.iter().enumerate() {
        let first = rows.entry(forgiving(records.id(row))).or_insert(row as u32);
        if records.id_of_row.get(*first as usize) != Some(&id) {
            *first = NONE;
        }
    }
    rows
}

/// Drops the rows that only say again what an earlier one does, and refuses any that contradict it.
pub fn drop_repeats(records: &mut Records, parents: &mut [u32], repeats: &[Repeat]) -> Result<()> {
    for &repeat in repeats {
        let Repeat { row, first } = repeat;
        // A root that names itself as its parent is, in its second row, linked to its first.
        let parent = if parents[row] as usize == first {
            NONE
        } else {
            parents[row]
        };
        if parent != parents[first] {
            return Err(two_parents(records, repeat));
        }
        if !records.have_same_details(row, first) {
            let line = records.lines[first];
            let fault = format!("is also on line {line}, with another name or other amounts");
            return Err(conflict(records, row, &fault));
        }
        parents[row] = DROPPED;
    }
    if let Some(&Repeat { row, first }) = repeats.first() {
        let warning = records.place(row).warning(format!(
            "this row repeats line {}; {} counted once",
            records.lines[first],
            count(repeats.len(), "repeated row"),
        ));
        records.warnings.push(warning);
    }
    Ok(())
}

fn unknown_parent(records: &Records, row: usize) -> Error {
    let parent = records.parent(row);
    let others = (0..records.len()).filter(|&other| other != row);
    let nearest = words::suggest(parent, others.map(|other| records.id(other)));
    let is_root = |row| is_null(records.parent(row)) || records.parent(row) == records.id(row);
    let advice = if (0..records.len()).any(is_root) {
        "correct it, or add its row".into()
    } else {
        let subtree = setting_to("subtree", printable(&shorten(parent, 80)));
        let levels = Role::Level.setting();
        let depth = Role::Depth.setting();
        format!(
            "if it is the top, add its row or pass {subtree}; if no column holds parents, pass \
             {levels} or {depth}"
        )
    };
    records.place(row).error(format!(
        "{}, the parent of {}, is not an id in the table{nearest}; {advice}",
        quote(parent),
        quote(records.id(row))
    ))
}

fn two_parents(records: &Records, Repeat { row, first }: Repeat) -> Error {
    let fault = format!(
        "is under {} here and under {} on line {}; if it is one node that counts toward \
         both, pass {} to quorum",
        quote(records.parent(row)),
        quote(records.parent(first)),
        records.lines[first],
        setting("shared"),
    );
    conflict(records, row, &fault)
}

/// The error for a row that is at odds with an earlier one of the same id.
fn conflict(records: &Records, row: usize, fault: &str) -> Error {
    let id = records.id(row);
    let was_rounded = id.contains("E+") && Decimal::parse(id).is_some();
    let advice = if was_rounded {
        "Excel has rounded these ids, so export them as text"
    } else {
        "keep one row, or give each its own id"
    };
    records
        .place(row)
        .error(format!("{} {fault}; {advice}", quote(id)))
}
