//! Columns of text about the nodes, such as a country or a year.

use super::Strings;
use super::words::quote;
use crate::machine::prefetch::AHEAD;
use crate::message::{Error, Place};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

/// Gives the number in a row's cell, if it holds one, by the notation of the table. An error says
/// why it cannot be told.
pub type NumberReader = Arc<dyn Fn(usize) -> Result<Option<f64>, String> + Send + Sync>;

/// One column of text.
#[derive(Clone)]
pub struct Attribute {
    /// Spelled as the user gave it, or else as the table has it.
    pub title: String,
    /// By row.
    pub cells: Arc<Strings>,
    pub numbers: NumberReader,
    /// By node, its row.
    pub rows: Arc<Vec<u32>>,
    /// By row, its line in the file.
    pub lines: Arc<Vec<u32>>,
    /// The name of its table, if that is not the input.
    pub file: Option<String>,
    pub findings: Arc<Findings>,
}

/// What has been learnt by going through all the cells of a column. The trees of a file share their
/// metadata, and so go through it only once.
#[derive(Default)]
pub struct Findings {
    /// Whether the day may come first in its dates, and whether the month may.
    pub date_orders: OnceLock<[bool; 2]>,
    /// By the value that a condition compares the cells with.
    pub values: Mutex<HashMap<String, Arc<ValueFindings>>>,
}

/// How the cells of a column compare with one value.
#[derive(Default)]
pub struct ValueFindings {
    /// The cells that would be in one group with the value. Empty unless one is spelled just as the
    /// value is.
    pub spellings: Vec<String>,
    /// Whether the column is of numbers or flags, among which `NA` is no value.
    pub has_figures: bool,
    /// If no cell has the value, a clause that suggests what was meant.
    pub hint: Option<String>,
    /// A cell that differs from the value only in the case of a code, and is taken to differ.
    pub other_spelling: Option<String>,
}

impl Attribute {
    pub fn of(&self, node: u32) -> &str {
        self.cells.get(self.rows[node as usize] as usize)
    }

    /// Fetches the cells of the `nodes` that come soon after the one `at` hand. Rows are seldom in
    /// the order of the tree, so each cell would be a wait for memory.
    #[inline]
    pub fn prefetch(&self, nodes: &[u32], at: usize) {
        if let Some(&later) = nodes.get(at + AHEAD) {
            let row = |node: u32| self.rows[node as usize] as usize;
            self.cells.prefetch_place(row(later));
            self.cells.prefetch_text(row(nodes[at + AHEAD / 2]));
        }
    }

    /// The `nodes`, each with its cell fetched.
    pub fn fetched(&self, nodes: &[u32]) -> impl Iterator<Item = u32> {
        (0..nodes.len()).map(|at| {
            self.prefetch(nodes, at);
            nodes[at]
        })
    }

    /// The number in the `node`'s cell. The error for any other cell says that it is `what`.
    pub fn require_number(&self, node: u32, what: &str) -> Result<f64, Error> {
        match (self.numbers)(self.rows[node as usize] as usize) {
            Ok(Some(number)) => Ok(number),
            Ok(None) => Err(self.cell_is(node, what)),
            Err(why) => Err(self.error(node, &format!("in {}, {why}", quote(&self.title)))),
        }
    }

    /// The error that the `node`'s cell is `what` it should not be.
    pub fn cell_is(&self, node: u32, what: &str) -> Error {
        let cell = quote(self.of(node));
        self.error(
            node,
            &format!("in {}, {cell} is {what}", quote(&self.title)),
        )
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
