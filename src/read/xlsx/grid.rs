//! The filled cells of a sheet, and the rows that they make.
//!
//! Blank cells are not kept, and rows are laid out only as they are read, so memory does not follow
//! the distance between cells.

use crate::message::{Error, Result};
use crate::named::Strings;
use crate::read::table::notes::{Note, Notes};
use crate::read::table::{Batch, Locale, Table};
use calamine::Dimensions;

/// The header is among this many rows at the top.
const TOP_ROWS: usize = 50;

/// Merging may make a sheet at most this many times larger.
const MAX_GROWTH: usize = 64;

/// A row and a column, each from 0.
pub type Position = (u32, u32);

#[derive(Default)]
pub struct Grid {
    /// Where each of the `texts` stands.
    cells: Vec<Cell>,
    texts: Strings,
    /// The unit of each format that a note may name.
    pub units: Strings,
}

#[derive(Clone, Copy)]
struct Cell {
    row: u32,
    column: u32,
    text: u32,
    note: Note,
}

impl Cell {
    fn position(&self) -> Position {
        (self.row, self.column)
    }
}

impl Grid {
    /// Fills a cell. Of two texts for one cell, the later counts.
    pub fn set(&mut self, (row, column): Position, text: &str, note: Note) {
        self.cells.push(Cell {
            row,
            column,
            text: self.texts.len() as u32,
            note,
        });
        self.texts.push(text);
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Gives the value of each merged region to the further rows that it covers.
    ///
    /// Further columns stay blank, as under a title, and a row with no cell of its own is only the
    /// lower part of the row above.
    pub fn fill_merged(&mut self, regions: &[Dimensions]) -> Result<()> {
        self.sort();
        let mut filled_rows: Vec<u32> = self.cells.iter().map(|cell| cell.row).collect();
        filled_rows.dedup();
        let mut copies = Vec::new();
        for region in regions {
            let Ok(at) = self
                .cells
                .binary_search_by_key(&region.start, Cell::position)
            else {
                continue;
            };
            let mut copy = self.cells[at];
            copy.note.is_copy = true;
            let below = &filled_rows[filled_rows.partition_point(|&row| row <= copy.row)..];
            for &row in below.iter().take_while(|&&row| row <= region.end.0) {
                copies.push(Cell { row, ..copy });
            }
            if copies.len() > MAX_GROWTH * self.cells.len() {
                return Err(Error::new(
                    "the merged cells cover far more than the sheet holds; unmerge them",
                ));
            }
        }
        self.cells.append(&mut copies);
        Ok(())
    }

    /// Puts the cells in reading order, and keeps the latest in each position.
    fn sort(&mut self) {
        self.cells.reverse();
        self.cells.sort_by_key(Cell::position);
        self.cells.dedup_by_key(|cell| cell.position());
    }

    fn take_notes(&mut self) -> Notes {
        let noted = self
            .cells
            .iter()
            .filter(|cell| cell.note != Note::default());
        Notes {
            cells: noted
                .map(|cell| ((cell.row + 1, cell.column), cell.note))
                .collect(),
            units: std::mem::take(&mut self.units),
        }
    }

    pub fn into_table(mut self) -> Result<Table> {
        self.sort();
        let notes = self.take_notes();
        let batches = Box::new(self.batches());
        let table = Table::new(batches, "an Excel workbook", Locale::ByCell)?;
        Ok(Table { notes, ..table })
    }

    /// The rows of a sorted grid.
    fn batches(self) -> impl Iterator<Item = Result<Batch>> {
        let last_column = self.cells.iter().map(|cell| cell.column as usize).max();
        let width = last_column.map_or(0, |column| column + 1);
        let mut next_cell = 0;
        let mut rows_done = 0;
        std::iter::from_fn(move || {
            let mut batch = Batch::default();
            let rest = &self.cells[next_cell..];
            for row in rest.chunk_by(|cell, next| cell.row == next.row) {
                for cell in row {
                    pad(&mut batch, cell.column as usize);
                    batch.push(self.texts.get(cell.text as usize));
                }
                // A possible header is padded to the full width, so that a note beside the table
                // falls in an untitled column and is not refused as an extra cell.
                if rows_done < TOP_ROWS && row.len() > 1 {
                    pad(&mut batch, width);
                }
                batch.end_row(u64::from(row[0].row) + 1);
                next_cell += row.len();
                rows_done += 1;
                if batch.is_full() {
                    break;
                }
            }
            (!rest.is_empty()).then_some(Ok(batch))
        })
    }
}

/// Adds empty cells until the open row has this `width`.
fn pad(batch: &mut Batch, width: usize) {
    for _ in batch.open_cells()..width {
        batch.push("");
    }
}
