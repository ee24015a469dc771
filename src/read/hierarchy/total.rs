//! Rows that sum others, and are no nodes.

use super::records::{DROPPED, Records};
use crate::named::Decimal;
use crate::options::DecimalMark;
use crate::read::table::Locale;
use crate::read::table::numbers::Notation;
use crate::read::table::vocabulary::{is_one_of, normalized};
use std::cmp::Ordering;
use std::iter::empty;

/// Whether this is the table's last row, and is called "Total".
pub fn is_total(records: &Records, row: usize) -> bool {
    row + 1 == records.len() - records.added && is_called_total(records.id(row))
}

pub fn is_called_total(name: &str) -> bool {
    is_one_of(&normalized(name), "total totals grandtotal sum")
}

/// A cell's number with each decimal mark, since totals are found before the mark is settled. It is
/// not a number where the cell holds none.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    values: [f64; 2],
    /// One in the last place that is written, which bounds what rounding has taken.
    units: [f64; 2],
}

impl Reading {
    pub fn of(cell: &str) -> Self {
        if let Ok(whole) = cell.parse::<u64>() {
            return Self {
                values: [whole as f64; 2],
                units: [1.0; 2],
            };
        }
        let plain = [DecimalMark::Point, DecimalMark::Comma].map(|mark| {
            let notation = Notation::of(empty(), empty(), Some(mark), Locale::Unknown);
            notation.plain(cell).unwrap_or_default()
        });
        let unit = |text: &str| Decimal::parse(text).map_or(0.0, |it| 0.1f64.powi(it.scale as i32));
        Self {
            values: plain
                .each_ref()
                .map(|text| text.parse().unwrap_or(f64::NAN)),
            units: plain.each_ref().map(|text| unit(text)),
        }
    }

    pub fn add(&mut self, other: Self) {
        for mark in 0..2 {
            self.values[mark] += other.values[mark];
            self.units[mark] += other.units[mark];
        }
    }

    /// Its value with the first mark that reads it.
    pub fn number(self) -> Option<f64> {
        self.values.into_iter().find(|value| !value.is_nan())
    }

    pub fn is_unknown(self) -> bool {
        self.number().is_none()
    }

    pub fn is_positive(self) -> bool {
        self.values.iter().any(|&value| value > 0.0)
    }

    /// Whether it is less than the `other`, with each mark that reads both.
    pub fn is_below(self, other: Self) -> bool {
        let orders = [0, 1].map(|mark| self.values[mark].partial_cmp(&other.values[mark]));
        orders != [None; 2] && orders.into_iter().flatten().all(Ordering::is_lt)
    }

    /// Whether this sum is the `total` with either mark, if each part may be off by so much of its
    /// unit. Rounding is never taken to explain much over 1 in 100.
    pub fn is_near(self, total: Self, rounding: f64) -> bool {
        (0..2).any(|mark| {
            let total = total.values[mark];
            let slack = (rounding * self.units[mark]).min(0.011 * total);
            (self.values[mark] - total).abs() < slack + 1e-9 * total.abs()
        })
    }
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
    let mut of_all = Reading::default();
    let mut of_siblings = Reading::default();
    for row in 0..last {
        let number = Reading::of(cell(row));
        if number.is_unknown() {
            continue;
        }
        of_all.add(number);
        if parents[row] == parents[last] {
            of_siblings.add(number);
        }
    }
    let total = Reading::of(cell(last));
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
