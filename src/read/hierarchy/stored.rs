//! Ids that a workbook stores as numbers, which loses the difference between 1.1 and 1.10.

use super::records::Records;
use crate::message::Warning;
use crate::named::words::quote;
use crate::read::table::notes::{Content, Notes};
use std::collections::HashMap;

/// A warning about the first such id that two rows of the `column` have.
pub fn doubt_of_ids(records: &Records, notes: &Notes, column: usize) -> Option<Warning> {
    if notes.is_empty() {
        return None;
    }
    let mut line_of_id = HashMap::new();
    for (row, &line) in records.lines.iter().enumerate() {
        let note = notes.get(line, column);
        if note.content != Content::Number || note.is_copy {
            continue;
        }
        if let Some(earlier) = line_of_id.insert(records.id(row), line) {
            return Some(records.place(row).warning(format!(
                "the id {} is on line {earlier} too, but a cell that holds a number drops its last \
                 zeros and digits; if these are two ids, store the column as text",
                quote(records.id(row))
            )));
        }
    }
    None
}
