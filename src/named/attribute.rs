//! Columns of text about the nodes, such as a country or a year.

use super::Strings;
use std::sync::Arc;

/// One column.
#[derive(Clone)]
pub struct Attribute {
    /// As the user asked for it, or else as the table has it.
    pub title: String,
    /// By row.
    pub cells: Arc<Strings>,
    /// By node.
    pub rows: Arc<Vec<u32>>,
}

impl Attribute {
    pub fn of(&self, node: u32) -> &str {
        self.cells.get(self.rows[node as usize] as usize)
    }
}
