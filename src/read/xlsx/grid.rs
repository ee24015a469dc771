//! The filled cells of a sheet, and the rows that they make.
//!
//! Blank cells are not kept, and rows are laid out only as they are read, so memory does not follow
//! the distance between cells.

use crate::message::{Error, Result};
use crate::named::Strings;
use crate::read::allowance::Allowance;
use crate::read::sheet_room::{ColumnSizes, require_held};
use crate::read::table::header::TITLE_ROWS;
use crate::read::table::notes::{CellNote, CellNotes};
use crate::read::table::{Batch, Locale, Table};
use calamine::Dimensions;

/// Merging may make a sheet at most this many times larger.
const MAX_GROWTH: usize = 64;

/// About how many bytes a cell takes beside its text, with its note and the room to sort it.
const CELL_COST: usize = 2 * size_of::<Cell>();

/// A row and a column, each from 0.
pub type Position = (u32, u32);

pub struct Grid {
    allowance: Allowance,
    /// Where each of the `texts` stands. One may stand in many cells.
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
    note: CellNote,
}

impl Cell {
    fn position(&self) -> Position {
        (self.row, self.column)
    }
}

impl Grid {
    pub fn new(allowance: Allowance) -> Self {
        Self {
            allowance,
            cells: Vec::new(),
            texts: Strings::default(),
            units: Strings::default(),
        }
    }

    /// Keeps a `text` for some cells, and returns its number.
    pub fn add_text(&mut self, text: &str) -> u32 {
        self.texts.push(text);
        self.texts.len() as u32 - 1
    }

    /// Fills a cell with the `text` of this number. Of two texts for one cell, the later counts.
    pub fn set(&mut self, (row, column): Position, text: u32, note: CellNote) -> Result<()> {
        self.cells.push(Cell {
            row,
            column,
            text,
            note,
        });
        self.require_room(0)
    }

    /// Refuses a sheet that would be too large with so many `more` cells.
    fn require_room(&self, more: usize) -> Result<()> {
        let bytes = (self.cells.len() + more) * CELL_COST + self.texts.size();
        require_held(&self.allowance, bytes as u64, "cells")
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
            self.require_room(copies.len())?;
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

    fn take_notes(&mut self) -> CellNotes {
        let noted = self
            .cells
            .iter()
            .filter(|cell| cell.note != CellNote::default());
        CellNotes {
            cells: noted
                .map(|cell| ((cell.row + 1, cell.column), cell.note))
                .collect(),
            units: std::mem::take(&mut self.units),
        }
    }

    pub fn into_table(mut self) -> Result<Table> {
        self.sort();
        let notes = self.take_notes();
        let sizes = ColumnSizes::new(self.column_sizes(), self.allowance.clone())?;
        let batches = Box::new(self.batches());
        let table = Table::new(batches, "an Excel workbook", Locale::ByCell)?;
        Ok(Table {
            notes,
            sizes,
            ..table
        })
    }

    fn width(&self) -> usize {
        let last_column = self.cells.iter().map(|cell| cell.column as usize).max();
        last_column.map_or(0, |column| column + 1)
    }

    fn column_sizes(&self) -> Vec<u64> {
        let mut sizes = vec![0; self.width()];
        for cell in &self.cells {
            sizes[cell.column as usize] += self.texts.get(cell.text as usize).len() as u64;
        }
        sizes
    }

    /// The rows of a sorted grid.
    fn batches(self) -> impl Iterator<Item = Result<Batch>> {
        let width = self.width();
        let mut next_cell = 0;
        let mut rows_done = 0;
        std::iter::from_fn(move || {
            let mut batch = Batch::default();
            let rest = &self.cells[next_cell..];
            for row in rest.chunk_by(|cell, next| cell.row == next.row) {
                for cell in row {
                    batch.pad(cell.column as usize);
                    batch.push(self.texts.get(cell.text as usize));
                }
                // A possible header is padded to the full width, so that a note beside the table
                // falls in an untitled column and is not refused as an extra cell.
                if rows_done < TITLE_ROWS && row.len() > 1 {
                    batch.pad(width);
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
