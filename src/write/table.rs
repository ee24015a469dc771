//! Results as titled columns, for CSV, TSV and data frames.

use crate::named::words::guarded;
use crate::named::{Figure, Names};
use std::borrow::Cow;
use std::fmt;

/// A result as titled columns, whose cells are made as they are asked for.
pub struct Table<'a> {
    names: &'a Names,
    rows: usize,
    columns: Vec<(&'static str, Source<'a>)>,
}

/// Makes the cell of each row.
enum Source<'a> {
    /// A node, which each kind of output spells in its own way.
    Nodes(Box<dyn Fn(usize) -> Option<u32> + Send + Sync + 'a>),
    Cells(Box<dyn Fn(usize) -> Cell<'a> + Send + Sync + 'a>),
}

/// One cell of a [`Table`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Cell<'a> {
    /// No value.
    Empty,
    /// A name or a word.
    Text(Cow<'a, str>),
    /// A number.
    Figure(Figure),
    /// Yes or no.
    Flag(bool),
}

impl From<Option<Figure>> for Cell<'_> {
    fn from(figure: Option<Figure>) -> Self {
        figure.map_or(Self::Empty, Self::Figure)
    }
}

impl<'a> Table<'a> {
    pub(crate) fn new(names: &'a Names, rows: usize) -> Self {
        Self {
            names,
            rows,
            columns: Vec::new(),
        }
    }

    /// Starts with the `name` of each row's `node`, and its `label` if the input has labels.
    pub(crate) fn of_nodes(
        names: &'a Names,
        rows: usize,
        node: impl Fn(usize) -> u32 + Clone + Send + Sync + 'a,
    ) -> Self {
        let mut table = Self::new(names, rows);
        let named = node.clone();
        table.add_nodes("name", move |row| Some(named(row)));
        if names.has_labels() {
            table.add("label", move |row| {
                Cell::Text(names.label(node(row)).into())
            });
        }
        table
    }

    pub(crate) fn add(
        &mut self,
        title: &'static str,
        cell: impl Fn(usize) -> Cell<'a> + Send + Sync + 'a,
    ) {
        self.columns.push((title, Source::Cells(Box::new(cell))));
    }

    pub(crate) fn add_nodes(
        &mut self,
        title: &'static str,
        node: impl Fn(usize) -> Option<u32> + Send + Sync + 'a,
    ) {
        self.columns.push((title, Source::Nodes(Box::new(node))));
    }

    /// The title of each column.
    pub fn titles(&self) -> impl ExactSizeIterator<Item = &'static str> {
        self.columns.iter().map(|&(title, _)| title)
    }

    /// The number of rows.
    pub fn row_count(&self) -> usize {
        self.rows
    }

    /// The cells of the column with this number from 0; none for a number that is no column.
    pub fn column(&self, column: usize) -> impl Iterator<Item = Cell<'a>> {
        let sources = self.columns.get(column).into_iter();
        sources.flat_map(move |(_, source)| {
            (0..self.rows).map(move |row| match source {
                Source::Nodes(node) => {
                    node(row).map_or(Cell::Empty, |node| Cell::Text(self.names.spell(node)))
                }
                Source::Cells(cell) => cell(row),
            })
        })
    }

    /// The cells of a `row`, in which no text can be taken for a spreadsheet's formula.
    pub(super) fn guarded_row(&self, row: usize) -> impl Iterator<Item = Cell<'a>> {
        self.columns.iter().map(move |(_, source)| match source {
            Source::Nodes(node) => {
                node(row).map_or(Cell::Empty, |node| Cell::Text(self.names.spell_cell(node)))
            }
            Source::Cells(cell) => match cell(row) {
                Cell::Text(text) => Cell::Text(guarded(&text).into_owned().into()),
                other => other,
            },
        })
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Table")
            .field("titles", &self.titles().collect::<Vec<_>>())
            .field("rows", &self.rows)
            .finish()
    }
}
