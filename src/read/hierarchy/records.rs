//! The rows of a table, reduced to the columns in use.

use crate::message::{Place, Warning};
use crate::named::{Interner, Strings};

/// The rows, a vector for each field. An id is a number in `ids`.
#[derive(Default)]
pub struct Records {
    pub ids: Interner,
    pub id_of_row: Vec<u32>,
    /// How much of its id is each row's name, where that is not all. The ancestors of a path share
    /// its text, which would otherwise take room quadratic in its depth.
    pub id_lengths: Vec<u32>,
    /// The id that each row gives as its parent.
    pub parent_of_row: Vec<u32>,
    /// The id in each column of levels, row after row.
    pub levels: Vec<u32>,
    pub lines: Vec<u32>,
    /// Empty if there is no label column.
    pub labels: Strings,
    /// For each column of amounts, its cells.
    pub cells: Vec<Strings>,
    /// The same for each attribute.
    pub attributes: Vec<Strings>,
    /// By row: a number for its id, or `NONE`, where rows are named by another column.
    pub identities: Option<Vec<u32>>,
    pub warnings: Vec<Warning>,
    /// How many of the rows, at the end, the table lacks.
    pub added: usize,
}

impl Records {
    /// Adds a row that the table lacks, with an id and nothing else, and returns it.
    pub fn add_row(&mut self, id: u32, line: u32) -> u32 {
        let row = self.len() as u32;
        self.added += 1;
        self.id_of_row.push(id);
        self.parent_of_row.push(self.ids.intern(""));
        self.lines.push(line);
        if !self.labels.is_empty() {
            self.labels.push("");
        }
        for cells in self.cells.iter_mut().chain(&mut self.attributes) {
            cells.push("");
        }
        row
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn id(&self, row: usize) -> &str {
        let whole = self.ids.strings().get(self.id_of_row[row] as usize);
        match self.id_lengths.get(row) {
            Some(&length) => &whole[..length as usize],
            None => whole,
        }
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
