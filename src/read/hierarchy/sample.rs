//! The first rows of a table, by which its columns are judged.

use crate::message::Result;
use crate::named::Role;
use crate::read::table::header::{Header, SAMPLE_ROWS};
use crate::read::table::vocabulary::{RANKS, is_number, is_one_of, normalized};
use crate::read::table::{Row, Table};

/// The first rows of data, with their header.
pub struct SampleRows<'a> {
    pub header: &'a Header,
    pub rows: Vec<Row<'a>>,
    /// Whether these are all the rows. If not, the root and many parents may be missing.
    pub is_whole: bool,
}

impl<'a> SampleRows<'a> {
    pub fn of(table: &'a Table, header: &'a Header) -> Result<Self> {
        let rows: Vec<Row<'_>> = header.sample(table).collect();
        if rows.is_empty() && table.is_whole {
            return Err(header.no_rows());
        }
        let is_whole = table.is_whole && rows.len() < SAMPLE_ROWS;
        Ok(Self {
            header,
            rows,
            is_whole,
        })
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(move |row| row.get(column))
    }

    /// Whether most of the `column` is plain numbers. A row of totals or a note may be the rest.
    pub fn has_numbers(&self, column: usize) -> bool {
        2 * self.cells(column).filter(|cell| is_number(cell)).count() > self.rows.len()
    }

    /// Whether the `column` only counts or ranks the rows, under a title such as `Rank` or `#`.
    pub fn numbers_rows(&self, column: usize) -> bool {
        let title = normalized(self.header.text(column));
        let is_titled =
            title.is_empty() && !self.header.titles.is_empty() || is_one_of(&title, RANKS);
        is_titled && self.has_numbers(column)
    }

    /// The columns with a usual title for ids, and then those with one for labels.
    pub fn usual_names(&self) -> Vec<usize> {
        [self.header.usual(Role::Id), self.header.usual(Role::Label)].concat()
    }

    /// The columns whose titles do not say that they hold amounts or depths.
    pub fn besides_amounts(&self) -> Vec<usize> {
        let roles = Role::AMOUNTS.into_iter().chain([Role::Depth]);
        let amounts: Vec<usize> = roles.flat_map(|role| self.header.usual(role)).collect();
        let mut columns: Vec<usize> = (0..self.header.width).collect();
        columns.retain(|column| !amounts.contains(column));
        columns
    }
}
