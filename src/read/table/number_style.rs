//! The numbers in a column that was read as text, since only a question knows what it is for.

use super::Locale;
use super::notes::{CellNotes, CellType, never_calculated};
use super::numbers::Notation;
use crate::named::{Attribute, NumberReader, Strings};
use crate::options::DecimalMark;
use crate::read::lengths;
use std::sync::{Arc, OnceLock};

/// What a table says of the numbers in all its columns.
#[derive(Clone)]
pub struct NumberStyle {
    pub notes: Arc<CellNotes>,
    /// By row, its line in the file.
    pub lines: Arc<Vec<u32>>,
    pub locale: Locale,
    pub decimal_mark: Option<DecimalMark>,
}

impl NumberStyle {
    /// The `cells` of the `column` at this place. Its rows are still to be matched with nodes.
    pub fn attribute(&self, title: String, column: usize, cells: Arc<Strings>) -> Attribute {
        Attribute {
            title,
            numbers: self.reader(column, cells.clone()),
            cells,
            rows: Arc::default(),
            lines: self.lines.clone(),
            file: None,
            findings: Arc::default(),
        }
    }

    fn reader(&self, column: usize, cells: Arc<Strings>) -> NumberReader {
        let style = self.clone();
        // Most columns are never read as numbers.
        let written = OnceLock::new();
        Arc::new(move |row| {
            let content = |row: usize| style.notes.get(style.lines[row], column).content;
            let settle = || {
                let rows = (0..cells.len()).filter(|&row| content(row) == CellType::Text);
                let texts = rows.map(|row| cells.get(row));
                Notation::of(texts, std::iter::empty(), style.decimal_mark, style.locale)
            };
            let notation = match content(row) {
                CellType::Text => written.get_or_init(settle),
                CellType::Number | CellType::Fraction => &Notation::STORED,
                CellType::Date => return Ok(None),
                CellType::Uncalculated => return Err(never_calculated()),
            };
            let cell = cells.get(row);
            // A mark is in doubt only between digits, and not in a name such as B.1.1.7.
            let is_text = cell.starts_with(char::is_alphabetic);
            Ok(if is_text {
                None
            } else {
                lengths::parse(&notation.plain(cell)?)
            })
        })
    }
}
