//! What a reader expects of a table, and which rows meet that.

use crate::named::Role;
use crate::named::words::is_address;
use crate::read::table::vocabulary::{
    HOLDERS, LONGEST, holds_parent_title, is_alike, is_title_of_numbers, is_titled, is_usual,
};
use crate::read::table::{Batch, Row};
use std::collections::HashSet;

/// How far down the header may be.
pub const TITLE_ROWS: usize = 50;
/// How many rows are looked at to judge the header and the columns.
pub const SAMPLE_ROWS: usize = 20_000;

/// What a reader expects of a table.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// The two columns that make an edge. A list has one column, whose role stands twice.
    pub ends: [Role; 2],
    /// Columns that the user has named, by title or number.
    pub named: &'a [(Role, String)],
    /// What joins the parts of a path, if ids are paths.
    pub path_separator: Option<&'a str>,
    /// A name that the user has given, so that a row which holds it is data.
    pub known_name: Option<&'a str>,
}

impl<'a> Wanted<'a> {
    /// A list, or a table with a row for each name.
    pub fn list(named: &'a [(Role, String)]) -> Self {
        Self {
            ends: [Role::Name; 2],
            named,
            path_separator: None,
            known_name: None,
        }
    }

    pub fn is_list(&self) -> bool {
        self.ends[0] == Role::Name
    }

    /// Whether the rows are to make a tree, and not a list of links.
    pub fn is_tree(&self) -> bool {
        matches!(self.ends[0], Role::Id | Role::Level)
    }

    /// Whether each row is a path: in one cell, or with a level a column.
    pub fn has_paths(&self) -> bool {
        self.path_separator.is_some() || self.ends[0] == Role::Level
    }

    pub fn name_of(&self, role: Role) -> Option<&str> {
        self.names_of(role).next()
    }

    pub fn names_of(&self, role: Role) -> impl Iterator<Item = &str> {
        let named = self.named.iter().filter(move |(named, _)| *named == role);
        named.map(|(_, name)| name.as_str())
    }

    /// The titles that the user gave for the `role`, as opposed to numbers.
    fn titles_of(&self, role: Role) -> impl Iterator<Item = &str> {
        let names = self.names_of(role);
        names.filter(|name| name.parse::<usize>().is_err())
    }

    /// Whether the `title` is one that the user gave for the `role`, or else a usual one.
    pub(super) fn fits(&self, role: Role, title: &str) -> bool {
        if self.titles_of(role).next().is_some() {
            return self.titles_of(role).any(|name| is_alike(title, name));
        }
        title.len() <= LONGEST && role.rank(title).is_some()
    }

    /// Whether the `cell` is a title that the user gave.
    pub fn was_given(&self, cell: &str) -> bool {
        let mut titles = self
            .named
            .iter()
            .flat_map(|&(role, _)| self.titles_of(role));
        titles.any(|title| is_alike(cell, title))
    }

    /// Whether the `cell` is a usual title, or one that the user gave.
    pub fn knows(&self, cell: &str) -> bool {
        is_usual(cell) || self.named.iter().any(|&(role, _)| self.fits(role, cell))
    }

    /// The first row that has the titles which are needed, unless it is data that happens to hold
    /// such words.
    pub fn evident_header(&self, rows: &Batch) -> Option<usize> {
        if self.is_list() {
            return self.list_header(rows);
        }
        let mut searched = 0..rows.len().min(TITLE_ROWS);
        searched.find(|&at| self.has_edge_titles(rows, at) || self.is_title_of_paths(rows, at))
    }

    /// A header such as `id,parent`. The row `Child,Boss` is data if "Boss" stands in an earlier
    /// row.
    fn has_edge_titles(&self, rows: &Batch, at: usize) -> bool {
        let [one_end, other_end] = self.ends;
        let mut cells = rows.row(at).filled();
        let Some(first) = cells.clone().find(|cell| self.fits(one_end, cell)) else {
            return false;
        };
        let earlier = rows.rows().take(at).flat_map(Row::filled);
        let is_new = |cell: &str| !earlier.clone().any(|other| other == cell);
        let fits = |cell: &str| {
            self.fits(other_end, cell)
                || other_end == Role::Parent
                    && holds_parent_title(cell)
                    && self.is_isolated(rows, at)
        };
        cells.any(|cell| cell != first && is_new(cell) && fits(cell))
    }

    /// The row with a usual title just above the first address, or else the first that has one and
    /// has only notes above it.
    fn list_header(&self, rows: &Batch) -> Option<usize> {
        let top = rows.rows().take(TITLE_ROWS).enumerate();
        let mut addresses =
            top.filter_map(|(at, row)| Some((at, row.cells().position(is_address)?)));
        let first_address = addresses.next();
        if let Some((below @ 1.., column)) = first_address
            && self.is_title_of_names(rows, below - 1, column)
        {
            return Some(below - 1);
        }
        let end = first_address.map_or(rows.len().min(TITLE_ROWS), |(at, _)| at);
        (0..end).find(|&at| {
            let mut columns = 0..rows.row(at).len();
            columns.any(|column| self.is_title_of_names(rows, at, column))
                && follows_notes(rows, at)
        })
    }

    /// Whether a cell is a title such as the first of `Address,Clicks`. A report's title, such as
    /// "Pages", is a shorter row than the next, and a word of the data comes again.
    fn is_title_of_names(&self, rows: &Batch, at: usize, column: usize) -> bool {
        let row = rows.row(at);
        let has_sources = || row.filled().any(|cell| self.fits(Role::Source, cell));
        let has_numbers = || row.filled().any(is_title_of_numbers);
        let is_title = self.fits(Role::Name, row.get(column))
            || is_titled(row.get(column), HOLDERS) && has_numbers()
            || row.len() > 1 && self.fits(Role::Target, row.get(column)) && has_sources();
        if !is_title || row.get(0).starts_with("# ") {
            return false;
        }
        let mut below = rows.rows().skip(at + 1).take(SAMPLE_ROWS);
        let next = below.clone().next().unwrap_or(row);
        let is_lone = column == 0 && row.filled().count() == 1 && next.filled().count() > 1;
        let has_it_as_data =
            |other: Row<'_>| other.get(column) == row.get(column) && other.get(0) != row.get(0);
        !is_lone && !below.any(has_it_as_data)
    }

    /// The header `path` over a list of paths, none of which starts with that word.
    fn is_title_of_paths(&self, rows: &Batch, at: usize) -> bool {
        self.path_separator.is_some()
            && rows.row(at).filled().any(|cell| self.fits(Role::Id, cell))
            && self.is_isolated(rows, at)
    }

    /// Whether no cell of the row occurs in another row. Every row of a tree shares a name with
    /// another. Paths are compared by their first parts.
    pub fn is_isolated(&self, rows: &Batch, at: usize) -> bool {
        let own = rows.row(at).filled();
        let own: HashSet<&str> = own.map(|cell| self.top_of(cell).unwrap_or(cell)).collect();
        let others = (0..rows.len().min(SAMPLE_ROWS)).filter(|&other| other != at);
        let cells = others.flat_map(|other| rows.row(other).filled());
        let mut tops = cells.filter_map(|cell| self.top_of(cell));
        !tops.any(|top| own.contains(top))
    }

    /// What ties a `cell` to other rows: all of it or, among paths, a first part that more follow.
    fn top_of<'c>(&self, cell: &'c str) -> Option<&'c str> {
        match self.path_separator {
            Some(separator) => cell.split_once(separator).map(|(top, _)| top),
            None => Some(cell),
        }
    }
}

/// Whether the rows above the one `at` this place are a report's title or comments, and no data:
/// they are narrower, or an empty line parts them from it.
fn follows_notes(rows: &Batch, at: usize) -> bool {
    let width = rows.row(at).filled().count().max(2);
    let is_note = |row: Row<'_>| row.is_comment() || row.filled().count() < width;
    rows.rows().take(at).all(is_note) || rows.follows_gap(at)
}
