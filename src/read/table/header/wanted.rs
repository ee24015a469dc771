//! What a reader expects of a table, and which rows meet that.

use crate::named::Role;
use crate::read::table::vocabulary::{LONGEST, is_alike, is_usual};
use crate::read::table::{Batch, Row};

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
}

impl Wanted<'_> {
    /// Whether the rows are to make a tree, and not a list of links.
    pub fn is_tree(&self) -> bool {
        self.ends[0] == Role::Id
    }

    pub fn name_of(&self, role: Role) -> Option<&str> {
        let (_, name) = self.named.iter().find(|(named, _)| *named == role)?;
        Some(name)
    }

    /// Whether the `title` is the one that the user gave for the `role`, or else a usual one.
    fn fits(&self, role: Role, title: &str) -> bool {
        match self.name_of(role) {
            Some(name) if name.parse::<usize>().is_err() => is_alike(title, name),
            _ => title.len() <= LONGEST && role.rank(title).is_some(),
        }
    }

    /// Whether the `cell` is a usual title, or one that the user gave.
    pub fn knows(&self, cell: &str) -> bool {
        is_usual(cell) || self.named.iter().any(|&(role, _)| self.fits(role, cell))
    }

    /// The first row that has the titles which are needed, and is not just data that looks so.
    pub fn plain_header(&self, rows: &Batch) -> Option<usize> {
        let mut searched = 0..rows.len().min(TITLE_ROWS);
        if self.ends[0] == self.ends[1] {
            return searched.find(|&at| self.titles_list(rows, at));
        }
        searched.find(|&at| self.titles_both_ends(rows, at) || self.titles_paths(rows, at))
    }

    /// A header such as `id,parent`. In the data `Boss,` and `Child,Boss`, the second word has come
    /// before.
    fn titles_both_ends(&self, rows: &Batch, at: usize) -> bool {
        let [one_end, other_end] = self.ends;
        let mut cells = rows.row(at).filled();
        let Some(first) = cells.clone().find(|cell| self.fits(one_end, cell)) else {
            return false;
        };
        let earlier = rows.rows().take(at).flat_map(Row::filled);
        let is_new = |cell: &str| !earlier.clone().any(|other| other == cell);
        cells.any(|cell| cell != first && self.fits(other_end, cell) && is_new(cell))
    }

    /// A header such as `Address,Clicks`. A report's title, such as "Pages", is a shorter row.
    fn titles_list(&self, rows: &Batch, at: usize) -> bool {
        let row = rows.row(at);
        let next = rows.rows().nth(at + 1).unwrap_or(row);
        let is_lone = row.filled().count() == 1 && next.filled().count() > 1;
        !is_lone && row.filled().any(|cell| self.fits(self.ends[0], cell))
    }

    /// The header `path` over a list of paths, none of which starts with that word.
    fn titles_paths(&self, rows: &Batch, at: usize) -> bool {
        self.path_separator.is_some()
            && rows.row(at).filled().any(|cell| self.fits(Role::Id, cell))
            && self.is_apart(rows, at)
    }

    /// Whether no cell of the row occurs again, as some cell of any row of a tree does.
    pub fn is_apart(&self, rows: &Batch, at: usize) -> bool {
        let others = (0..rows.len().min(SAMPLE_ROWS)).filter(|&other| other != at);
        let other_cells = others.flat_map(|other| rows.row(other).filled());
        let recurs = |cell| other_cells.clone().any(|other| self.repeats(other, cell));
        !rows.row(at).filled().any(recurs)
    }

    /// Whether one `cell` repeats an `original`: as a whole or, among paths, as its start.
    fn repeats(&self, cell: &str, original: &str) -> bool {
        let Some(separator) = self.path_separator else {
            return cell == original;
        };
        cell.strip_prefix(original)
            .is_some_and(|rest| rest.starts_with(separator))
    }
}
