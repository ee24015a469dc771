//! One id on several rows. Under one parent it is one node, if the amounts that are used agree.

use super::records::{DROPPED, Records};
use crate::graph::NONE;
use crate::message::{Error, Result, setting};
use crate::named::words::quote;
use crate::named::{Decimal, Role};
use crate::read::table::notes::{Content, Notes};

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
        for (row, &id) in ids.iter().enumerate().filter(|&(_, &id)| id != NONE) {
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

/// Refuses an id in this `column` that may repeat only because a spreadsheet took it for a number,
/// which loses the difference between 1.1 and 1.10.
pub fn require_unrounded(
    records: &Records,
    repeats: &[Repeat],
    notes: &Notes,
    column: usize,
) -> Result<()> {
    for &Repeat { row, first } in repeats {
        let id = records.id(row);
        let note = notes.get(records.lines[row], column);
        let is_stored = note.content == Content::Number && !note.is_copy;
        if is_stored || id.contains("E+") && Decimal::parse(id).is_some() {
            return Err(records.place(row).error(format!(
                "the id {} is on line {} too, but a spreadsheet drops the last zeros and digits of \
                 a number; store the column as text",
                quote(id),
                records.lines[first]
            )));
        }
    }
    Ok(())
}

/// Makes one node of the rows of each id, whose amounts have these `roles`. Rows that contradict
/// each other are refused, also in their attributes if those `are_used`.
pub fn merge(
    records: &mut Records,
    parents: &mut [u32],
    repeats: &[Repeat],
    roles: &[Role],
    are_used: bool,
) -> Result<()> {
    let Some(earliest) = repeats.first() else {
        return Ok(());
    };
    // In an outline, each of the rows may have children of its own.
    let mut node_of_row = Vec::from_iter(0..parents.len() as u32);
    for repeat in repeats {
        node_of_row[repeat.row] = repeat.first as u32;
    }
    for parent in parents.iter_mut().filter(|parent| **parent < DROPPED) {
        *parent = node_of_row[*parent as usize];
    }

    let is_inner = records.inner_flags(parents);
    for &Repeat { row, first } in repeats {
        // A root that names itself as its parent is, in its second row, linked to its first.
        let is_own_parent = parents[row] as usize == first && !records.parent(row).is_empty();
        let parent = if is_own_parent { NONE } else { parents[row] };
        if parent != parents[first] {
            return Err(two_parents(records, [row, first], [parent, parents[first]]));
        }
        for (&role, cells) in roles.iter().zip(&records.cells) {
            let is_used = role.counts_for(!is_inner[first], parent == NONE);
            if is_used && !agree(cells.get(row), cells.get(first)) {
                return Err(conflict(records, row, first, &role.word()));
            }
        }
        let mut attributes = records.attributes.iter().filter(|_| are_used);
        if attributes.any(|cells| cells.get(row) != cells.get(first)) {
            return Err(conflict(records, row, first, "group"));
        }
        parents[row] = DROPPED;
    }
    records.note_skipped(
        repeats.len(),
        "with the id of an earlier one",
        records.place(earliest.row),
    );
    Ok(())
}

/// Whether two cells say the same.
pub fn agree(one: &str, other: &str) -> bool {
    one == other || Decimal::parse(one).is_some_and(|one| Some(one) == Decimal::parse(other))
}

/// The error for a `row` that differs from the `first` of its id in some `detail`.
pub fn conflict(records: &Records, row: usize, first: usize, detail: &str) -> Error {
    records.place(row).error(format!(
        "{} is also on line {}, with another {detail}; make them the same, or give each its own id",
        quote(records.id(row)),
        records.lines[first],
    ))
}

fn two_parents(records: &Records, [row, first]: [usize; 2], parents: [u32; 2]) -> Error {
    let [here, there] = parents.map(|parent| match parent {
        NONE => "at the top".into(),
        parent => format!("under {}", quote(records.id(parent as usize))),
    });
    let mut text = format!(
        "{} is {here} here and {there} on line {}; if it is one node that counts toward both, pass \
         {} to quorum; if not, give each its own id",
        quote(records.identity(row)),
        records.lines[first],
        setting("shared"),
    );
    if records.identities.is_some() {
        text += &format!(", or pass a column of names to {}", Role::Id.setting());
    }
    records.place(row).error(text)
}
