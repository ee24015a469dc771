//! Columns of text about the nodes, such as a country or a year.

use super::Strings;
use crate::message::{Error, Place};
use std::sync::Arc;

/// One column of text.
#[derive(Clone)]
pub struct Attribute {
    /// Spelled as the user gave it, or else as the table has it.
    pub title: String,
    /// By row.
    pub cells: Arc<Strings>,
    /// By node, its row.
    pub rows: Arc<Vec<u32>>,
    /// By row, its line in the file.
    pub lines: Arc<Vec<u32>>,
    /// The name of its table, if that is not the input.
    pub file: Option<String>,
}

impl Attribute {
    pub fn of(&self, node: u32) -> &str {
        self.cells.get(self.rows[node as usize] as usize)
    }

    /// An error about the cell of this `node`.
    pub fn error(&self, node: u32, why: &str) -> Error {
        let line = self.lines[self.rows[node as usize] as usize];
        let error = Place::line(line).error(why);
        match &self.file {
            Some(file) => error.within(file, None),
            None => error,
        }
    }
}
