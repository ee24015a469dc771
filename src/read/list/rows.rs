//! A list as the rows of a table, and the column that has its names.

use crate::message::Result;
use crate::named::words::is_address;
use crate::named::{List, Parting, Role, filled_lines};
use crate::read::table::header::{Header, SAMPLE_ROWS, Wanted};
use crate::read::table::vocabulary::{HOLDERS, is_number, is_title_of_numbers, is_titled};
use crate::read::table::{Batch, Row, Table};
use std::iter::empty;
use std::mem::replace;

pub struct ListRows {
    /// Its first rows are in the table, and the others in `rest`.
    pub table: Table,
    pub header: Header,
    rest: Vec<Batch>,
    /// Empty unless the table is text.
    text: String,
    pub(super) has_guards: bool,
}

impl ListRows {
    pub(super) fn of(mut table: Table, text: &str) -> Result<Self> {
        table.sizes.require_room_for_all()?;
        let rest = replace(&mut table.rest, Box::new(empty()));
        Ok(Self {
            header: Header::find(&table, &Wanted::list(&[]))?,
            table,
            rest: rest.collect::<Result<_>>()?,
            text: text.into(),
            has_guards: true,
        })
    }

    fn all_rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.table
            .first
            .rows()
            .chain(self.rest.iter().flat_map(Batch::rows))
    }

    /// The rows below the header, less those that repeat it.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        let rows = self.all_rows().skip(self.header.start);
        rows.filter(|&row| !self.is_header(row))
    }

    /// A plan may name a node that is called "name", so a repeated header has several titles.
    fn is_header(&self, row: Row<'_>) -> bool {
        self.header.titles.len() > 1 && self.header.is_repeated_in(row, [0, 1])
    }

    /// The first column with a usual title, or else the first of all. If that holds ranks or
    /// amounts, it is the column of holders, or the first that does not.
    pub fn name_column(&self) -> usize {
        let titles = || self.header.titles.iter();
        let first = titles().position(|title| !is_title_of_numbers(title));
        let holders = titles().position(|title| is_titled(title, HOLDERS));
        let usual = self.header.usual(Role::Name).into_iter().min();
        let holders = holders.filter(|_| first > Some(0));
        usual.or(holders).or(first).unwrap_or(0)
    }

    /// A column of addresses comes first, since a "Name" may hold headings and an "ID" numbers.
    pub fn page_column(&self) -> usize {
        let usual = self.header.usual(Role::Name);
        let mut all = usual.iter().copied().chain(0..self.header.width);
        let addresses = all.find(|&column| self.has_most(column, is_address));
        let is_word = |cell: &str| !cell.is_empty() && !is_number(cell);
        let words = usual
            .into_iter()
            .find(|&column| self.has_most(column, is_word));
        addresses.or(words).unwrap_or_else(|| self.name_column())
    }

    /// Whether most of the first cells of a `column` pass the `test`.
    pub fn has_most(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let rows = self
            .rows()
            .take(SAMPLE_ROWS)
            .filter(|row| !row.is_comment());
        let passing = rows.clone().filter(|row| test(row.get(column))).count();
        passing > 0 && 2 * passing >= rows.count()
    }

    /// A cell of this `column` for each of some `rows`, even an empty one.
    pub fn cells<'a>(&self, rows: impl Iterator<Item = Row<'a>>, column: usize) -> List {
        let mut list = List::new(Parting::Cells);
        list.has_guards = self.has_guards;
        for row in rows {
            list.push("", row.get(column), row.line, true);
        }
        list
    }

    /// All the names in this `column`.
    pub fn names(&self, column: usize) -> Result<List> {
        self.list(column, |_| Ok(true))
    }

    /// The names in this `column` of the rows that a caller wants to `keep`.
    pub fn list(
        &self,
        column: usize,
        mut keep: impl FnMut(Row<'_>) -> Result<bool>,
    ) -> Result<List> {
        let header = &self.header;
        self.table.require_names(header.start, &[column])?;
        let has_header = !header.titles.is_empty();
        let mut list = List::new(self.parting());
        list.has_guards = self.has_guards;
        list.may_have_title = !has_header && header.width > 1 && self.parting() == Parting::Cells;
        // In a declared table with a header, a whole line is never tried as a name.
        let is_table = has_header && self.table.is_declared;
        let mut lines = filled_lines(&self.text).peekable();
        for (at, row) in self.all_rows().enumerate() {
            while let Some((skipped, line)) = lines.next_if(|&(_, line)| line < row.line) {
                list.push(skipped, "", line, false);
            }
            let whole = lines.next_if(|&(_, line)| line == row.line);
            let whole = match whole {
                Some((whole, _)) if !is_table || header.width <= 1 => whole,
                _ => "",
            };
            let cell = row.get(column);
            let is_title = has_header && (at < header.start || self.is_header(row));
            if is_title && is_table {
                continue;
            }
            if is_title || row.is_comment() && !self.text.is_empty() {
                list.push(whole, if is_title { "" } else { cell }, row.line, false);
            } else if cell.is_empty() && list.parting == Parting::Cells {
                list.push(whole, "", row.line, false);
            } else if keep(row)? {
                list.push(whole, cell, row.line, true);
            }
        }
        for (skipped, line) in lines {
            list.push(skipped, "", line, false);
        }
        Ok(list)
    }

    /// A comma or a bar may be part of a name, unless a header or the file's name says otherwise.
    fn parting(&self) -> Parting {
        let width = self.header.width;
        let is_meant = match self.table.separator {
            None | Some(b'\t') => true,
            Some(b'|') => false,
            Some(_) => self.table.is_declared,
        };
        if is_meant || width == 1 || !self.header.titles.is_empty() {
            Parting::Cells
        } else if self
            .rows()
            .all(|row| row.is_comment() || row.len() == width)
        {
            Parting::IfNamed
        } else {
            Parting::Never
        }
    }
}
