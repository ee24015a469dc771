//! One column of amounts, and the cells of it that count.

use crate::graph::Sharing;
use crate::message::{Error, Place, Result, Warning};
use crate::named::words::quote;
use crate::named::{Role, Strings};
use crate::read::table::notes::{Content, HOW_TO_CALCULATE, Note, Notes};
use crate::read::table::numbers::Notation;
use crate::read::table::vocabulary::is_null;
use std::borrow::Cow;
use std::sync::Arc;

/// `cells` and `lines` go by row, and `rows` by node.
pub struct AmountColumn<'a> {
    pub role: Role,
    pub title: String,
    /// Its place in the table, from 0.
    pub index: usize,
    pub cells: &'a Strings,
    /// The cells of every column of amounts.
    pub beside: &'a [Strings],
    pub notes: &'a Notes,
    pub lines: &'a [u32],
    pub rows: &'a [u32],
}

impl AmountColumn<'_> {
    pub fn cell(&self, node: usize) -> &str {
        self.cells.get(self.rows[node] as usize)
    }

    pub fn line(&self, node: usize) -> u32 {
        self.lines[self.rows[node] as usize]
    }

    #[inline]
    pub fn note(&self, node: usize) -> Note {
        // Other tables than workbooks are spared a look at the line, which is seldom in the cache.
        if self.notes.is_empty() {
            return Note::default();
        }
        self.notes.get(self.line(node), self.index)
    }

    /// The cells that hold text, and not a stored number.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let cells = self.cells.iter().zip(self.lines);
        cells
            .filter(|&(_, &line)| self.notes.get(line, self.index).content == Content::Text)
            .map(|(cell, _)| cell)
    }

    pub fn error(&self, node: usize, why: &str) -> Error {
        Place::line(self.line(node)).error(format!("in {}, {why}", self.title))
    }

    pub fn warning(&self, node: usize, why: &str) -> Warning {
        Place::line(self.line(node)).warning(format!("in {}, {why}", self.title))
    }

    pub fn no_number(&self, node: usize) -> Error {
        let cell = self.cell(node);
        let fault = if cell.starts_with(['-', '−']) && self.role != Role::Length {
            "is negative"
        } else {
            "is not a number of at most 36 digits"
        };
        let advice = "write a plain number, or leave the cell empty";
        self.error(node, &format!("{} {fault}; {advice}", quote(cell)))
    }
}

/// A column, with what it takes to read its cells.
pub struct AmountReader<'a> {
    pub column: &'a AmountColumn<'a>,
    pub notation: Notation,
    pub is_leaf: Vec<bool>,
    pub sharing: Option<Arc<Sharing>>,
}

impl AmountReader<'_> {
    /// The nodes whose cells count, with those cells: a cost on a leaf, a threshold above one, and
    /// the others below the root. No other cell is read.
    fn counted(&self) -> impl Iterator<Item = (usize, &str)> {
        let counts = |&node: &usize| match self.column.role {
            Role::Cost | Role::Probability => {
                self.is_leaf[node]
                    && self
                        .sharing
                        .as_ref()
                        .is_none_or(|sharing| !sharing.is_echo(node as u32))
            }
            Role::Threshold => !self.is_leaf[node],
            _ => node > 0,
        };
        (0..self.is_leaf.len())
            .filter(counts)
            .map(|node| (node, self.column.cell(node)))
    }

    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.counted().filter(|(_, cell)| !is_null(cell))
    }

    pub fn gaps(&self) -> impl Iterator<Item = (usize, &str)> {
        self.counted().filter(|(_, cell)| is_null(cell))
    }

    /// The notation of the node's cell.
    #[inline]
    pub fn notation(&self, node: usize) -> &Notation {
        match self.column.note(node).content {
            Content::Text => &self.notation,
            _ => &Notation::STORED,
        }
    }

    /// The node's `cell` in the form that programs read.
    #[inline]
    pub fn plain<'c>(&self, node: usize, cell: &'c str) -> Result<Cow<'c, str>> {
        self.notation(node)
            .plain(cell)
            .map_err(|why| self.column.error(node, &why))
    }

    /// The first node whose cell counts and has a note of some kind.
    pub fn first_noted(&self, is_of_kind: fn(Note) -> bool) -> Option<usize> {
        if self.column.notes.is_empty() {
            return None;
        }
        let mut nodes = self.filled().map(|(node, _)| node);
        nodes.find(|&node| is_of_kind(self.column.note(node)))
    }

    pub fn require_calculated(&self) -> Result<()> {
        let Some(node) = self.first_noted(|note| note.content == Content::Uncalculated) else {
            return Ok(());
        };
        let why = format!("the formula was never calculated; {HOW_TO_CALCULATE}");
        Err(self.column.error(node, &why))
    }
}
