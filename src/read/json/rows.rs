//! The cells of a JSON text as they are met, and the table that they make.

use crate::graph::Lists;
use crate::message::{Place, Result};
use crate::named::{Interner, Strings};
use crate::read::table::vocabulary::normalized;
use crate::read::table::{Batch, Table};
use std::borrow::Cow;
use std::collections::HashSet;

/// Further distinct keys than this are not read.
pub const MAX_COLUMNS: u32 = 256;

/// What a tree from Nextstrain is called.
pub const AUSPICE: &str = "an Auspice tree";

struct Cell<'a> {
    row: u32,
    column: u32,
    value: Cow<'a, str>,
}

#[derive(Default)]
pub struct JsonRows<'a> {
    text: &'a str,
    /// The offset up to which lines have been counted, and the line there.
    counted: usize,
    line: u64,
    /// The keys, each numbered as its column.
    keys: Interner,
    /// The keys under which objects nest, and whether each of `keys` is one.
    child_keys: &'static [&'static str],
    holds_children: Vec<bool>,
    /// In no order: a name may follow the children.
    cells: Vec<Cell<'a>>,
    /// By row.
    parents: Vec<u32>,
    lines: Vec<u64>,
    /// Whether some row has a list of children.
    pub is_nested: bool,
    pub is_auspice: bool,
    /// The columns whose cells were taken out.
    taken: Vec<u32>,
    /// The rows that are a plain string, and those strings.
    references: Vec<(u32, String)>,
}

impl<'a> JsonRows<'a> {
    pub fn new(text: &'a str, child_keys: &'static [&'static str]) -> Self {
        Self {
            text,
            line: 1,
            child_keys,
            ..Self::default()
        }
    }

    /// Where a `part` of the text starts in it.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Counts the lines up to `token`, a part of the text that the parser has come to.
    pub fn advance_to(&mut self, token: &str) {
        let offset = self.offset_of(token);
        let passed = &self.text.as_bytes()[self.counted..offset];
        self.line += memchr::memchr_iter(b'\n', passed).count() as u64;
        self.counted = offset;
    }

    /// Starts a row on the current line, and returns it. A top row's `parent` is `NONE`.
    pub fn add_row(&mut self, parent: u32) -> u32 {
        self.parents.push(parent);
        self.lines.push(self.line);
        self.parents.len() as u32 - 1
    }

    /// Adds a row under `parent` that is nothing but an `id`.
    pub fn add_reference(&mut self, parent: u32, id: &str) {
        let row = self.add_row(parent);
        self.references.push((row, id.into()));
    }

    /// Makes cells of the plain strings. An object without an id is the same node as a string if it
    /// has that name.
    pub fn fill_references(&mut self) {
        if self.references.is_empty() {
            return;
        }
        let references = std::mem::take(&mut self.references);
        let titled = |title: &str| {
            let mut keys = self.keys().iter();
            Some(keys.position(|key| normalized(key) == title)? as u32)
        };
        let names = titled("name");
        let ids = titled("id").unwrap_or_else(|| self.column("id"));
        let mut own_ids = self.take_column(ids);
        let strings: HashSet<&str> = references.iter().map(|(_, id)| id.as_str()).collect();
        for cell in self.cells.iter().filter(|cell| Some(cell.column) == names) {
            let id = &mut own_ids[cell.row as usize];
            if id.is_empty() && strings.contains(&*cell.value) {
                id.clone_from(&cell.value);
            }
        }
        for (row, id) in references {
            own_ids[row as usize] = id.clone().into();
            if let Some(names) = names {
                self.add_cell(row, names, id.into());
            }
        }
        for (row, id) in (0..).zip(own_ids) {
            self.add_cell(row, ids, id);
        }
    }

    /// The column for a `key`, which is added if it is new.
    pub fn column(&mut self, key: &str) -> u32 {
        let column = self.keys.intern(key);
        if column as usize == self.holds_children.len() {
            let holds_children = self.child_keys.contains(&normalized(key).as_str());
            self.holds_children.push(holds_children);
        }
        column
    }

    pub fn find_column(&self, key: &str) -> Option<u32> {
        self.keys.find(key)
    }

    pub fn keys(&self) -> &Strings {
        self.keys.strings()
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn place(&self, row: usize) -> Place {
        Place::line(self.lines[row])
    }

    pub fn parent(&self, row: u32) -> u32 {
        self.parents[row as usize]
    }

    /// Removes the cells of a `column`, and returns one for each row.
    pub fn take_column(&mut self, column: u32) -> Vec<Cow<'a, str>> {
        let mut values = vec![Cow::default(); self.lines.len()];
        for cell in self.cells.extract_if(.., |cell| cell.column == column) {
            values[cell.row as usize] = cell.value;
        }
        self.taken.push(column);
        values
    }

    pub fn holds_children(&self, column: u32) -> bool {
        self.holds_children[column as usize]
    }

    pub fn add_cell(&mut self, row: u32, column: u32, value: Cow<'a, str>) {
        if column < MAX_COLUMNS {
            self.cells.push(Cell { row, column, value });
        }
    }

    pub fn into_table(mut self) -> Result<Table> {
        self.fill_references();
        let has_header = !self.keys.strings().is_empty();
        let mut batch = Batch::default();
        if has_header {
            for (key, column) in self.keys().iter().zip(0..MAX_COLUMNS) {
                // A column without a title is neither suggested in errors nor listed as unused.
                let is_spent = self.holds_children(column) || self.is_emptied(column);
                batch.push(if is_spent { "" } else { key });
            }
            batch.keep_row(1);
        }
        self.fill(&mut batch);

        let format = if self.is_auspice {
            AUSPICE
        } else if self.is_nested {
            "nested JSON"
        } else {
            "JSON rows"
        };
        let mut table = Table::of_batch(batch, format)?;
        table.has_header = has_header;
        table.nesting = self.is_nested.then_some(self.parents);
        Ok(table)
    }

    fn is_emptied(&self, column: u32) -> bool {
        self.taken.contains(&column) && self.cells.iter().all(|cell| cell.column != column)
    }

    /// Adds the rows to the `batch`, each with its cells in the order of the columns.
    fn fill(&self, batch: &mut Batch) {
        let places = self.cells.iter().zip(0..).map(|(cell, at)| (cell.row, at));
        let cells_of_row = Lists::grouped(self.lines.len(), places);
        let mut values = Vec::new();
        for (places, &line) in cells_of_row.iter().zip(&self.lines) {
            for &at in places {
                let cell = &self.cells[at as usize];
                let column = cell.column as usize;
                if column >= values.len() {
                    values.resize(column + 1, "");
                }
                values[column] = &cell.value;
            }
            for value in values.drain(..) {
                batch.push(value);
            }
            if self.is_nested {
                // An object with no values is still a node.
                batch.keep_row(line);
            } else {
                batch.end_row(line);
            }
        }
    }
}
