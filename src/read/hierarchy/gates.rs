//! A column of gates such as `AND` and `OR`, which is recognised by its cells whatever its title.

use crate::message::{Place, Result};
use crate::named::words::quote;
use crate::named::{Role, WrittenThreshold};
use crate::options::THRESHOLD_COLUMN;
use crate::read::table::Table;
use crate::read::table::header::Header;

/// The columns that have a gate in their first rows.
pub fn candidates(table: &Table, header: &Header) -> Vec<usize> {
    let mut columns: Vec<usize> = (0..header.width).collect();
    columns.retain(|&column| header.sample(table).any(|row| is_gate(row.get(column))));
    columns
}

/// The one of the `candidates` that has a gate for every inner node. `cells` gives a column's cell
/// and line for each of those nodes.
pub fn choose<'a, Cells: Iterator<Item = (&'a str, u32)>>(
    header: &Header,
    candidates: &[usize],
    cells: impl Fn(usize) -> Cells,
) -> Result<Option<usize>> {
    let mut found = Vec::new();
    for &column in candidates {
        let (gates, others): (Vec<_>, Vec<_>) = cells(column).partition(|(cell, _)| is_gate(cell));
        match others.first() {
            None if !gates.is_empty() => found.push(column),
            // A column that is mostly gates has a typo. Ignoring it would silently give the wrong
            // thresholds.
            Some(&(cell, line)) if gates.len() >= others.len() => {
                return Err(Place::line(line).error(format!(
                    "{} holds gates, but {} is none; write AND, OR or the like of 2 of 3, or pass \
                     {} or {}",
                    header.title(column),
                    quote(cell),
                    THRESHOLD_COLUMN.to(column + 1),
                    THRESHOLD_COLUMN.to("none"),
                )));
            }
            _ => {}
        }
    }
    header.only(&found, Role::Threshold)
}

pub fn is_gate(cell: &str) -> bool {
    let words = ["and", "or", "and gate", "or gate"];
    // A count such as "2 of 3" holds an "o". Testing for it avoids parsing the many plain numbers.
    let may_count = matches!(cell.as_bytes(), [b'0'..=b'9', ..]) && cell.contains(['o', 'O']);
    let is_out_of =
        |written| matches!(written, WrittenThreshold::Count { out_of, .. } if out_of.is_some());
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
        || may_count && WrittenThreshold::parse(cell).is_ok_and(is_out_of)
}
