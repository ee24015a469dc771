//! Finds each row's parent row.

use super::records::Records;
use crate::graph::NONE;
use crate::named::Decimal;
use crate::named::words::{self, count, quote};
use crate::read::table::vocabulary::is_null;
use crate::read::{Error, Result};
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

/// In place of a parent: the row is no node.
pub const DROPPED: u32 = NONE - 1;

/// The parent of each row: another row, `NONE` for a root, or `DROPPED`. The `subtree`'s top need not have a known
/// parent, nor a row.
pub fn parent_rows(records: &mut Records, subtree: Option<&str>) -> Result<Vec<u32>> {
    if let Some(top) = subtree
        .and_then(|top| records.ids.find(top))
        .filter(|top| !records.id_of_row.contains(top))
    {
        records.add_row(top, 1);
    }
    let (mut row_of_id, mut repeats) = (vec![NONE; records.ids.strings().len()], Vec::new());
    for (row, &id) in records.id_of_row.iter().enumerate() {
        match row_of_id[id as usize] {
            NONE => row_of_id[id as usize] = row as u32,
            first => repeats.push((row, first as usize)),
        }
    }
    let mut parents: Vec<u32> = records
        .parent_of_row
        .iter()
        .map(|&id| row_of_id[id as usize])
        .collect();

    let mut forgiven = None;
    for (row, parent) in parents.iter_mut().enumerate() {
        let name = || records.parent(row);
        if *parent == NONE && !is_null(name()) {
            let key = forgiving(name());
            *parent = match forgiven
                .get_or_insert_with(|| forgiving_index(records))
                .get(&key)
            {
                Some(&found) if found != NONE => found,
                None if key == "0"
                    || key == "-1"
                    || key == "-1.0"
                    || subtree == Some(records.id(row)) =>
                {
                    NONE
                }
                _ => return Err(unknown_parent(records, row)),
            };
        }
        if *parent == row as u32 {
            *parent = NONE;
        }
    }

    for &(row, first) in &repeats {
        let first_parent = parents[first];
        let parent = Some(std::mem::replace(&mut parents[row], DROPPED))
            .filter(|&parent| parent as usize != first)
            .unwrap_or(NONE);
        let mut columns = records
            .cells
            .iter()
            .chain(Some(&records.labels).filter(|labels| !labels.is_empty()));
        if parent != first_parent || columns.any(|cells| cells.get(row) != cells.get(first)) {
            return Err(conflict(records, row, first, parent != first_parent));
        }
    }
    if let Some(&(row, first)) = repeats.first() {
        let (rows, line, earlier) = (
            count(repeats.len(), "repeated row"),
            records.lines[row],
            records.lines[first],
        );
        records.warnings.push(crate::message::Warning::new(format!(
            "{rows} counted once, such as line {line}, which repeats line {earlier}"
        )));
    }
    Ok(parents)
}

/// An id without the differences that exports bring between one column and another: `007`, `7.0`, `7e0` and `'7`
/// are all `7`, accents are composed, and a space that does not break is a space.
pub fn forgiving(id: &str) -> String {
    let is_numeric = |digits: &str| digits.starts_with(|letter: char| letter.is_ascii_digit());
    let digits = Some(id.trim_start_matches('\'')).filter(|digits| is_numeric(digits));
    match digits
        .and_then(|digits| Decimal::parse(digits.strip_suffix(",0").unwrap_or(digits)))
        .filter(|number| number.scale == 0)
    {
        Some(number) => number.to_string(),
        None if id.is_ascii() => id.into(),
        None => id.replace('\u{a0}', " ").nfc().collect(),
    }
}

/// The row for each forgiving id, or `NONE` if several ids have it.
fn forgiving_index(records: &Records) -> HashMap<String, u32, foldhash::fast::FixedState> {
    let mut rows = HashMap::with_capacity_and_hasher(records.lines.len(), Default::default());
    for (row, &id) in records.id_of_row.iter().enumerate() {
        let first: &mut u32 = rows.entry(forgiving(records.id(row))).or_insert(row as u32);
        if records.id_of_row.get(*first as usize) != Some(&id) {
            *first = NONE;
        }
    }
    rows
}

fn unknown_parent(records: &Records, row: usize) -> Error {
    let (id, parent, rows) = (records.id(row), records.parent(row), 0..records.lines.len());
    let nearest = words::suggest(
        parent,
        rows.clone()
            .filter(|&other| other != row)
            .map(|other| records.id(other)),
    );
    let has_root = rows
        .clone()
        .any(|row| is_null(records.parent(row)) || records.parent(row) == records.id(row));
    let advice = if has_root {
        "correct it, or add its row".into()
    } else {
        format!(
            "if it is the top, add its row or pass --subtree {}",
            quote(parent)
        )
    };
    records.place(row).error(format!(
        "{}, the parent of {}, is not an id in the table{nearest}; {advice}",
        quote(parent),
        quote(id)
    ))
}

fn conflict(records: &Records, row: usize, first: usize, in_parent: bool) -> Error {
    let (id, line) = (records.id(row), records.lines[first]);
    let fault = if in_parent {
        let [here, there] = [row, first].map(|row| quote(records.parent(row)));
        format!(
            "is under {here} here and under {there} on line {line}; a shared node makes this a different problem, on which the tree method is wrong"
        )
    } else {
        format!("is also on line {line}, with another name or other amounts")
    };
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
