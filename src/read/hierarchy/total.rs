//! A last row that sums the table, and is no node.

use super::records::{DROPPED, Records};
use crate::options::DecimalMark;
use crate::read::table::Locale;
use crate::read::table::numbers::Notation;
use crate::read::table::vocabulary::normalized;
use std::iter::empty;

/// Whether this is the table's last row, and is called "Total".
pub fn is_total(records: &Records, row: usize) -> bool {
    const TOTALS: [&str; 4] = ["total", "totals", "grandtotal", "sum"];
    row + 1 == records.len() - records.added
        && TOTALS.contains(&normalized(records.id(row)).as_str())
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
    DecimalMark::ALL.iter().any(|&mark| {
        let notation = Notation::of(empty(), empty(), Some(mark), Locale::Unknown);
        let number = |row| notation.plain(cell(row)).ok()?.parse::<f64>().ok();
        let siblings = (0..last).filter(|&row| parents[row] == parents[last]);
        let of_siblings: f64 = siblings.filter_map(number).sum();
        let of_all: f64 = (0..last).filter_map(number).sum();
        let is_total = |sum: f64| number(last).is_some_and(|it| (sum / it - 1.0).abs() < 1e-9);
        is_total(of_all) || is_total(of_siblings)
    })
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
