//! Rows that sum others, and are no nodes.

use super::records::{DROPPED, Records};
use super::rough::RoughNumber;

use crate::read::table::vocabulary::{is_one_of, normalized};

/// Whether this is the table's last row, and is called "Total".
pub fn is_total(records: &Records, row: usize) -> bool {
    row + 1 == records.len() - records.added && is_called_total(records.id(row))
}

pub fn is_called_total(name: &str) -> bool {
    is_one_of(&normalized(name), "total totals grandtotal sum")
}

/// Clears the parent of a last row called "Total", if one of its cells is the sum of its column.
/// That may be the parent's own cell, where ids are numbers.
pub fn detach(records: &mut Records) {
    let last = records.len().saturating_sub(1);
    let parents = &records.parent_of_row;
    if last == 0 || !is_total(records, last) || parents.contains(&records.id_of_row[last]) {
        return;
    }
    let mut amounts = records.cells.iter();
    if is_sum(parents, |row| records.parent(row))
        || amounts.any(|cells| is_sum(parents, |row| cells.get(row)))
    {
        records.parent_of_row[last] = records.ids.intern("");
    }
}

/// Whether the last row's `cell` is the sum of all other rows or of its siblings, with either
/// decimal mark.
fn is_sum<'a>(parents: &[u32], cell: impl Fn(usize) -> &'a str) -> bool {
    let last = parents.len() - 1;
    let mut of_all = RoughNumber::default();
    let mut of_siblings = RoughNumber::default();
    for row in 0..last {
        let number = RoughNumber::of(cell(row));
        if number.is_unknown() {
            continue;
        }
        of_all.add(number);
        if parents[row] == parents[last] {
            of_siblings.add(number);
        }
    }
    let total = RoughNumber::of(cell(last));
    of_all.is_near(total, 0.0) || of_siblings.is_near(total, 0.0)
}

/// Drops a last row called "Total" that has no parent and no children, so that it is not a second
/// root.
pub fn drop(records: &mut Records, parents: &mut [u32], roots: &mut Vec<u32>) {
    let total = roots.iter().position(|&it| is_total(records, it as usize));
    if let Some(at) = total.filter(|&at| roots.len() > 1 && !parents.contains(&roots[at])) {
        let row = roots.remove(at) as usize;
        parents[row] = DROPPED;
        records.note_skipped(1, "of totals", records.place(row));
    }
}
