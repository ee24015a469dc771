//! A last row that sums the table, and is no node.

use super::records::{DROPPED, Records};
use crate::read::table::vocabulary::plain;

/// Whether this is the table's last row, and is called "Total".
pub fn is_total(records: &Records, row: usize) -> bool {
    const TOTALS: [&str; 4] = ["total", "totals", "grandtotal", "sum"];
    row + 1 == records.len() - records.added && TOTALS.contains(&plain(records.id(row)).as_str())
}

/// Takes the parent from such a row, if one of its cells is the sum of those above it: of all, or
/// of its siblings'. A spreadsheet sums even a column of parents.
pub fn detach(records: &mut Records) {
    let last = records.len().saturating_sub(1);
    let parents = &records.parent_of_row;
    if last == 0 || !is_total(records, last) || parents.contains(&records.id_of_row[last]) {
        return;
    }
    let is_sum = |cell: &dyn Fn(usize) -> f64| {
        let siblings = (0..last).filter(|&row| parents[row] == parents[last]);
        let sums: [f64; 2] = [(0..last).map(cell).sum(), siblings.map(cell).sum()];
        sums.iter().any(|sum| (sum / cell(last) - 1.0).abs() < 1e-9)
    };
    let number = |cell: &str| cell.replace([',', '%'], "").parse().unwrap_or(0.0);
    let mut amounts = records.cells.iter();
    if is_sum(&|row| number(records.parent(row)))
        || amounts.any(|cells| is_sum(&|row| number(cells.get(row))))
    {
        records.parent_of_row[last] = records.ids.intern("");
    }
}

/// Such a row, with no parent and no children, is no second root.
pub fn drop(records: &mut Records, parents: &mut [u32], roots: &mut Vec<u32>) {
    let total = roots.iter().position(|&it| is_total(records, it as usize));
    if let Some(at) = total.filter(|&at| roots.len() > 1 && !parents.contains(&roots[at])) {
        let row = roots.remove(at) as usize;
        parents[row] = DROPPED;
        records.note_skipped(1, "of totals", records.place(row));
    }
}
