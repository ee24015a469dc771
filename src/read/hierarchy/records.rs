//! The rows of a table, reduced to the columns in use.

use super::columns::{ChosenColumns, Shape};
use super::paths;
use crate::error::Error::TooLarge;
use crate::graph::MAX_NODES;
use crate::message::{Place, Result, Warning};
use crate::named::words::{quote, trim};
use crate::named::{Interner, Strings};
use crate::read::table::header::Header;
use crate::read::table::{Batch, Row, Table};

/// In place of a column that the table lacks. Every row's cell there is empty.
const ABSENT: usize = usize::MAX;
/// Further rows with no id are skipped without a warning of their own.
const MOST_WARNINGS: usize = 5;

/// The rows, a vector for each field. An id is a number in `ids`.
#[derive(Default)]
pub struct Records {
    pub ids: Interner,
    pub id_of_row: Vec<u32>,
    /// The id that each row gives as its parent.
    pub parent_of_row: Vec<u32>,
    pub lines: Vec<u32>,
    /// Empty if there is no label column.
    pub labels: Strings,
    /// For each column of amounts, its cells.
    pub cells: Vec<Strings>,
    pub warnings: Vec<Warning>,
}

impl Records {
    pub fn gather(table: Table, header: &Header, columns: &ChosenColumns<'_>) -> Result<Self> {
        let mut records = Self {
            cells: vec![Strings::default(); columns.amounts.len()],
            ..Self::default()
        };
        table.stream(header.start, |batch| records.take(batch, header, columns))?;
        Ok(records)
    }

    fn take(&mut self, batch: &Batch, header: &Header, columns: &ChosenColumns<'_>) -> Result<()> {
        let id_column = columns.id.unwrap_or(ABSENT);
        let parent_column = columns.parent().unwrap_or(ABSENT);
        // Nested rows are linked by their places, so none may be skipped.
        let may_skip = columns.shape != Shape::Nested;

        // Ids and parents, in turn. Interning them all at once hides the waits for memory.
        let mut keys = Vec::with_capacity(2 * batch.len());
        for row in batch.rows() {
            header.require_width(row)?;
            let mut id = row.get(id_column);
            let parent = row.get(parent_column);
            if may_skip && id.is_empty() {
                self.skip_nameless(row, parent, &header.title(id_column))?;
                continue;
            }
            if may_skip && header.is_repeated_in(row, [id_column, parent_column]) {
                continue;
            }
            if let Shape::Paths(separator) = columns.shape {
                id = paths::without_end(id, separator);
            }
            keys.extend([id, parent]);
            self.take_details(row, columns);
        }
        for &[id, parent] in self.ids.intern_all(&keys).as_chunks().0 {
            self.id_of_row.push(id);
            self.parent_of_row.push(parent);
        }
        if self.len() > MAX_NODES {
            return Err(TooLarge.into());
        }
        Ok(())
    }

    /// Keeps the row's line, label and amounts.
    #[inline]
    fn take_details(&mut self, row: Row<'_>, columns: &ChosenColumns<'_>) {
        self.lines.push(row.line as u32);
        match columns.label[..] {
            [label] => self.labels.push(row.get(label)),
            [first, last] => {
                let full_name = [row.get(first), row.get(last)].join(" ");
                self.labels.push(trim(&full_name));
            }
            _ => {}
        }
        for (cells, &(_, column)) in self.cells.iter_mut().zip(&columns.amounts) {
            cells.push(row.get(column));
        }
    }

    /// A row with neither id nor parent is a note or a total. One with a parent has lost its id.
    fn skip_nameless(&mut self, row: Row<'_>, parent: &str, id_title: &str) -> Result<()> {
        if !parent.is_empty() {
            return Err(row.place().error(format!(
                "{id_title} is empty in a row under {}; give the row an id",
                quote(parent)
            )));
        }
        if self.warnings.len() < MOST_WARNINGS {
            let warning = row.place().warning("this row has no id, and is skipped");
            self.warnings.push(warning);
        }
        Ok(())
    }

    /// Adds a row that the table lacks, with an id and nothing else, and returns it.
    pub fn add_row(&mut self, id: u32, line: u32) -> u32 {
        let row = self.len() as u32;
        self.id_of_row.push(id);
        self.parent_of_row.push(self.ids.intern(""));
        self.lines.push(line);
        if !self.labels.is_empty() {
            self.labels.push("");
        }
        for cells in &mut self.cells {
            cells.push("");
        }
        row
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn id(&self, row: usize) -> &str {
        self.ids.strings().get(self.id_of_row[row] as usize)
    }

    pub fn parent(&self, row: usize) -> &str {
        self.ids.strings().get(self.parent_of_row[row] as usize)
    }

    pub fn place(&self, row: usize) -> Place {
        Place::line(self.lines[row])
    }

    /// Whether two rows have the same label and the same amounts.
    pub fn have_same_details(&self, row: usize, other: usize) -> bool {
        let agrees = |cells: &Strings| cells.get(row) == cells.get(other);
        self.cells.iter().all(agrees) && (self.labels.is_empty() || agrees(&self.labels))
    }
}
