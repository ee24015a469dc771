//! What a workbook knows about its cells that their text does not show.

use crate::message::{Place, Result};
use crate::named::Strings;

/// The text of a cell whose formula has no result.
pub const UNCALCULATED: &str = "(a formula that was never calculated)";
const HOW_TO_CALCULATE: &str = "open the workbook in a spreadsheet, recalculate it and save it";

/// Why such a cell is no amount.
pub fn never_calculated() -> String {
    format!("the formula was never calculated; {HOW_TO_CALCULATE}")
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CellType {
    /// Text, or a whole number that reads the same as text.
    #[default]
    Text,
    /// A stored number, whose point is a decimal point in any locale.
    Number,
    /// A stored number that is shown as a fraction.
    Fraction,
    /// A date or a time, whose text is as ISO writes it.
    Date,
    Uncalculated,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CellNote {
    pub content: CellType,
    /// Whether the cell has its value from one above, with which it is merged.
    pub is_copy: bool,
    /// The format of a number, as a place among the `units` of [`CellNotes`].
    pub format: Option<u32>,
}

/// Empty for every format but workbooks.
#[derive(Default)]
pub struct CellNotes {
    /// The line and column of each cell whose note is not the default, in order.
    pub cells: Vec<((u32, u32), CellNote)>,
    /// By format, the currency or other unit that it shows beside a number.
    pub units: Strings,
}

impl CellNotes {
    #[inline]
    pub fn get(&self, line: u32, column: usize) -> CellNote {
        let place = (line, column as u32);
        match self.cells.binary_search_by_key(&place, |&(place, _)| place) {
            Ok(at) => self.cells[at].1,
            Err(_) => CellNote::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The unit that a cell's format shows; empty if there is none.
    pub fn unit(&self, note: CellNote) -> &str {
        note.format.map_or("", |at| self.units.get(at as usize))
    }

    /// Refuses a formula without a result in one of these `columns` of names, from `first_line` on.
    pub fn require_names(&self, columns: &[usize], first_line: u64) -> Result<()> {
        for &((line, column), note) in &self.cells {
            let is_read = u64::from(line) >= first_line && columns.contains(&(column as usize));
            if is_read && note.content == CellType::Uncalculated {
                return Err(Place::line(line).error(format!(
                    "the formula in column {} was never calculated; {HOW_TO_CALCULATE}",
                    column + 1
                )));
            }
        }
        Ok(())
    }
}
