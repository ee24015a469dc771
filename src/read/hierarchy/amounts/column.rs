//! One column of amounts, and the cells of it that count.

use crate::graph::Sharing;
use crate::message::{Error, Place, Result};
use crate::named::words::quote;
use crate::named::{Role, Strings};
use crate::read::table::notes::{CellNote, CellNotes, CellType, never_calculated};
use crate::read::table::numbers::Notation;
use crate::read::table::vocabulary::is_null;
use std::borrow::Cow;
use std::sync::Arc;

/// `cells` and `lines` are indexed by row, and `rows` by node.
pub struct AmountColumn<'a> {
    pub role: Role,
    pub title: String,
    /// Its place in the table, from 0.
    pub index: usize,
    pub cells: &'a Strings,
    /// The cells of every column of amounts.
    pub all_amounts: &'a [Strings],
    pub notes: &'a CellNotes,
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
    pub fn note(&self, node: usize) -> CellNote {
        // Only workbooks have notes. Other tables skip the lookup of the line, which often misses
        // the cache.
        if self.notes.is_empty() {
            return CellNote::default();
        }
        self.notes.get(self.line(node), self.index)
    }

    /// False only if no node's cell passes the `test`. Metadata may have far more rows than a tree
    /// has nodes.
    pub fn may_have(&self, test: impl Fn(&str) -> bool) -> bool {
        if self.rows.len() < self.cells.len() {
            (0..self.rows.len()).any(|node| test(self.cell(node)))
        } else {
            self.cells.iter().any(test)
        }
    }

    /// The cells that hold text, and not a stored number.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let cells = self.cells.iter().zip(self.lines);
        cells
            .filter(|&(_, &line)| self.notes.get(line, self.index).content == CellType::Text)
            .map(|(cell, _)| cell)
    }

    pub fn is_in_percent(&self) -> bool {
        let title = self.title.to_lowercase();
        title.contains('%') || title.contains("pct") || title.contains("percent")
    }

    pub fn error(&self, node: usize, why: &str) -> Error {
        Place::line(self.line(node)).error(format!("in {}, {why}", self.title))
    }

    pub fn no_number(&self, node: usize) -> Error {
        let cell = self.cell(node);
        let fault = if cell.starts_with(['-', '−']) && self.role != Role::Length {
            "is negative"
        } else {
            "is not a number of at most 36 digits"
        };
        let none = self.role.option().to("none");
        let why = format!(
            "{} {fault}; write a plain number, or pass {none}",
            quote(cell)
        );
        self.error(node, &why)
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
    /// The nodes whose cells count, with those cells. No other cell is read.
    fn counted(&self) -> impl Iterator<Item = (usize, &str)> {
        let role = self.column.role;
        let is_price = matches!(role, Role::Cost | Role::Probability);
        let sharing = self.sharing.as_ref().filter(|_| is_price);
        let counts = move |&node: &usize| {
            role.counts_for(self.is_leaf[node], node == 0)
                && sharing.is_none_or(|sharing| !sharing.is_echo(node as u32))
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
    fn notation(&self, node: usize) -> &Notation {
        match self.column.note(node).content {
            CellType::Text => &self.notation,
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

    /// Refuses a workbook's cell that is an uncalculated formula, a date, or merged with the row
    /// above.
    pub fn require_plain_cells(&self) -> Result<()> {
        if self.column.notes.is_empty() {
            return Ok(());
        }
        for (node, cell) in self.filled() {
            let note = self.column.note(node);
            let why = match note.content {
                CellType::Uncalculated => never_calculated(),
                CellType::Date => format!(
                    "{} is a date or a time, as Excel makes of a typed 2/3; format the cell as \
                     text, and type it again",
                    quote(cell)
                ),
                // Thresholds are not added up, so they may share a cell.
                _ if note.is_copy && self.column.role != Role::Threshold => String::from(
                    "this cell is merged with the one above, so its amount may be each row's or \
                     their total; unmerge them, and write each row's own",
                ),
                _ => continue,
            };
            return Err(self.column.error(node, &why));
        }
        Ok(())
    }
}
