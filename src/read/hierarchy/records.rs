//! The rows of a table, reduced to the columns in use.

use crate::graph::NONE;
use crate::message::Place;
use crate::named::words::count;
use crate::named::{Fact, Interner, Strings};

/// In place of a parent: the row is no node.
pub const DROPPED: u32 = NONE - 1;

/// The rows, a vector for each field. An id is a number in `ids`.
#[derive(Default)]
pub struct Records {
    pub ids: Interner,
    pub id_of_row: Vec<u32>,
    /// By row: the length of its name, which is a prefix of its id. Empty where names are whole
    /// ids. The ancestors of a path share its text, which would otherwise take room quadratic in
    /// its depth.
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
    /// By row of a flat list: its cell of weights, which shows a total even if no weight is used.
    pub holdings: Strings,
    /// By row: its id, which may be empty, where rows are placed by their order and their names may
    /// repeat.
    pub identities: Option<Strings>,
    pub facts: Vec<Fact>,
    /// How many of the last rows were added by `add_row`, and are not in the table.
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

    /// What tells the row's node from all others.
    pub fn identity(&self, row: usize) -> &str {
        self.identities
            .as_ref()
            .map_or(self.id(row), |ids| ids.get(row))
    }

    /// By row: a number for its identity, or `NONE` if it has none.
    pub fn identity_numbers(&self) -> Vec<u32> {
        let ids = (0..self.len()).map(|row| self.identity(row));
        let numbers = Interner::default().intern_all(&ids.clone().collect());
        numbers
            .into_iter()
            .zip(ids)
            .map(|(number, id)| if id.is_empty() { NONE } else { number })
            .collect()
    }

    pub fn parent(&self, row: usize) -> &str {
        self.ids.strings().get(self.parent_of_row[row] as usize)
    }

    pub fn place(&self, row: usize) -> Place {
        Place::line(self.lines[row])
    }

    /// By row: whether it is among these `parents`.
    pub fn inner_flags(&self, parents: &[u32]) -> Vec<bool> {
        let mut is_inner = vec![false; self.len()];
        for &parent in parents.iter().filter(|&&parent| parent < DROPPED) {
            is_inner[parent as usize] = true;
        }
        is_inner
    }

    /// Notes for the summary that this many `rows` were skipped, from the `first` on.
    pub fn note_skipped(&mut self, rows: usize, why: &str, first: Place) {
        let rows = count(rows, "row");
        self.facts
            .push(("Skipped", format!("{rows} {why}, from {first} on")));
    }
}
