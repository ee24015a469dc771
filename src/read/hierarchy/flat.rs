//! A flat list: its holders are one team, and its totals are no holders.

use super::link::Linked;
use super::order::join_roots;
use super::records::{DROPPED, Records};
use super::rough::RoughNumber;
use super::total::is_called_total;
use crate::graph::{NONE, nodes_where};
use crate::message::{Error, Result};
use crate::named::Interner;
use crate::named::spellings::identity;
use crate::named::words::quote;
use crate::options::{GROUP_BY, LEVEL_COLUMNS};
use crate::read::table::vocabulary::{is_null, is_one_of};

/// Words that suggest a total in any row, as in "Total common stock".
const TOTALS: &str =
    "total totals subtotal totaal totale totalt summe gesamt insgesamt итого 合計 合计";
/// Words that do so only in the last row, since holders have them too.
const WHOLES: &str = "all sum overall outstanding issued diluted combined everyone together";

/// Puts the holders under an added root. Their names are in the column with this `title`.
pub fn link(records: &mut Records, title: &str) -> Result<Linked> {
    let mut parents = vec![NONE; records.len()];
    let skipped = totals(records, title)?;
    for &row in &skipped {
        parents[row] = DROPPED;
    }
    if let Some(&first) = skipped.first() {
        records.note_skipped(skipped.len(), "of totals", records.place(first));
    }
    let holders = nodes_where(parents.len(), |row| parents[row] == NONE);
    if holders.is_empty() {
        return Err(Error::new("the list has no holder; check the export"));
    }
    join_roots(records, &mut parents, &holders);
    Ok(Linked {
        parents,
        keys: Vec::new(),
    })
}

/// The error for the first holder that has a second row, which may be a second holding or a copy.
pub fn first_repeat(records: &Records, parents: &[u32], title: &str) -> Option<Error> {
    let mut names = Interner::default();
    let mut first_rows = Vec::new();
    for row in (0..parents.len()).filter(|&row| parents[row] < DROPPED) {
        let name = names.intern(&identity(records.id(row)));
        if let Some(&first) = first_rows.get(name as usize) {
            return Some(records.place(row).error(format!(
                "{} is also on line {}; pass {} to add up each holder's rows, or delete a row that \
                 is a copy",
                quote(records.id(row)),
                records.lines[first],
                GROUP_BY.to(title)
            )));
        }
        first_rows.push(row);
    }
    None
}

/// The rows that sum others, and the notes below a total of all.
fn totals(records: &Records, title: &str) -> Result<Vec<usize>> {
    let cell = |row: usize| records.holdings.get(row);
    let last = (0..records.len()).rfind(|&row| !is_null(cell(row)));
    let mut totals = Vec::new();
    let mut all = Holdings::default();
    let mut section = Holdings::default();
    let mut is_closed = false;
    for row in 0..records.len() {
        let name = records.id(row);
        let is_last = Some(row) == last;
        let is_no_holder = name.is_empty() || is_called_total(name);
        let own = RoughNumber::of(cell(row));
        let is_total = if is_closed && last.is_some_and(|last| row > last) {
            true
        } else if row == 0 && (is_no_holder || has_word(name, TOTALS)) {
            // A total on top is checked against the rest, once that is known.
            true
        } else if is_no_holder {
            if !section.could_make(records, row) {
                all.require_total(records, row)?;
            }
            true
        } else if has_word(name, TOTALS) {
            // Only one that is less than the rows above it is sure to be a holder.
            let above = if section.rows > 0 { &section } else { &all };
            let is_holder = own.is_below(above.sum) && !section.make(own) && !all.make(own);
            if !is_holder && !section.could_make(records, row) {
                all.require_total(records, row)?;
            }
            !is_holder
        } else if is_last && all.rows > 1 && has_word(name, WHOLES) {
            section.make(own) || all.make(own)
        } else if is_last && all.rows > 1 && all.sum.is_near(own, 0.0) {
            return Err(records.place(row).error(format!(
                "{} has the sum of the rows above, so it may be their total or a holder; call it \
                 Total, or if it is a holder move it up or pass {}",
                quote(name),
                LEVEL_COLUMNS.to(title)
            )));
        } else {
            false
        };
        is_closed = is_total && row > 0;
        if is_total {
            totals.push(row);
            section = Holdings::default();
        } else if is_null(cell(row)) {
            all.has_gap = true;
        } else {
            all.add(own);
            section.add(own);
        }
    }
    if totals.first() == Some(&0) {
        all.require_total(records, 0)?;
    }
    Ok(totals)
}

fn has_word(name: &str, list: &str) -> bool {
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    // Most words of an address are shorter than any in a list.
    words.any(|word| word.len() > 2 && is_one_of(&word.to_lowercase(), list))
}

/// The weights of some holders together.
#[derive(Default)]
struct Holdings {
    sum: RoughNumber,
    rows: usize,
    /// Whether some holder lacks a weight, which is then the fault to report.
    has_gap: bool,
}

impl Holdings {
    fn add(&mut self, weight: RoughNumber) {
        self.sum.add(weight);
        self.rows += 1;
    }

    /// Whether they add up to this `total`, but for the rounding of each.
    fn make(&self, total: RoughNumber) -> bool {
        self.rows > 0 && self.sum.is_near(total, 0.5)
    }

    /// Whether this `row` may be their total. A formula that was never calculated leaves no number
    /// to compare, or 0. A row without a name that only repeats one other may be a holder.
    fn could_make(&self, records: &Records, row: usize) -> bool {
        let total = RoughNumber::of(records.holdings.get(row));
        let is_evident = self.rows > 1 || !records.id(row).is_empty();
        is_evident && (self.make(total) || self.sum.is_unknown()) || !total.is_positive()
    }

    /// Refuses a `row` that is no holder, unless it is their total. A share of the list would not
    /// be that share of the whole.
    fn require_total(&self, records: &Records, row: usize) -> Result<()> {
        if self.has_gap || self.could_make(records, row) {
            return Ok(());
        }
        let weight = quote(records.holdings.get(row));
        Err(records.place(row).error(match records.id(row) {
            "" => format!("this row has {weight}, which is no total, and no name; give it one"),
            name => format!(
                "{} is {weight}, which is not the sum of the holders; add a row for any that are \
                 left out, or delete this row, or rename it if it is a holder",
                quote(name)
            ),
        }))
    }
}
