//! The filled cells of a sheet, and the rows that they make.
//!
//! Blank cells are not kept, and rows are laid out only as they are read, so memory does not follow
//! the distance between cells.

use crate::message::Result;
use crate::named::Strings;
use crate::read::table::{Batch, Locale, Table};
use std::cmp::Reverse;

/// The header is among so many rows at the top.
const TOP_ROWS: usize = 50;

/// A row and a column, each from 0.
pub type Position = (u32, u32);

#[derive(Default)]
pub struct Grid {
    /// Where each of the `texts` stands.
    cells: Vec<Cell>,
    texts: Strings,
}

#[derive(Clone, Copy)]
struct Cell {
    row: u32,
    column: u32,
    text: usize,
}

impl Grid {
    /// Fills a cell. Of two texts for one cell, the later counts.
    pub fn set(&mut self, (row, column): Position, text: &str) {
        self.cells.push(Cell {
            row,
            column,
            text: self.texts.len(),
        });
        self.texts.push(text);
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn into_table(mut self) -> Result<Table> {
        self.cells
            .sort_by_key(|cell| (cell.row, cell.column, Reverse(cell.text)));
        self.cells.dedup_by_key(|cell| (cell.row, cell.column));
        let last_column = self.cells.iter().map(|cell| cell.column as usize).max();
        let rows = Rows {
            grid: self,
            width: last_column.map_or(0, |column| column + 1),
            next_cell: 0,
            rows_done: 0,
        };
        Table::new(Box::new(rows), "an Excel workbook", Locale::Typed)
    }
}

/// Gives the rows of a sorted grid in batches.
struct Rows {
    grid: Grid,
    width: usize,
    next_cell: usize,
    rows_done: usize,
}

impl Iterator for Rows {
    type Item = Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        let rest = &self.grid.cells[self.next_cell..];
        if rest.is_empty() {
            return None;
        }
        let mut batch = Batch::default();
        for row in rest.chunk_by(|cell, next| cell.row == next.row) {
            for cell in row {
                pad(&mut batch, cell.column as usize);
                batch.push(self.grid.texts.get(cell.text));
            }
            // A note beside the table is in a column with no title, and has shifted no cell.
            if self.rows_done < TOP_ROWS && row.len() > 1 {
                pad(&mut batch, self.width);
            }
            batch.end_row(u64::from(row[0].row) + 1);
            self.next_cell += row.len();
            self.rows_done += 1;
            if batch.is_full() {
                break;
            }
        }
        Some(Ok(batch))
    }
}

/// Adds empty cells until the open row has this `width`.
fn pad(batch: &mut Batch, width: usize) {
    for _ in batch.open_cells()..width {
        batch.push("");
    }
}
