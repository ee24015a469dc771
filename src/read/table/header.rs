//! Finds the header among the title rows, and columns by their names.

use super::vocabulary::{self, Role};
use super::{Batch, Row, Table};
use crate::named::words::{self, quote};
use crate::read::{Error, Result};

/// How far down the header may be, and how many rows are looked at to judge the columns.
const TITLE_ROWS: usize = 50;
pub const SAMPLE_ROWS: usize = 20_000;

/// What a reader expects of a table.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// The two columns that make an edge.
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
        self.named
            .iter()
            .find(|(named, _)| *named == role)
            .map(|(_, name)| name.as_str())
    }

    fn fits(&self, role: Role, title: &str) -> bool {
        match self
            .name_of(role)
            .filter(|name| name.parse::<usize>().is_err())
        {
            Some(name) => title == name || is_alike(title, name),
            None => title.len() < 64 && role.rank(title).is_some(),
        }
    }

    /// The first row that has a title for both ends, and is not just data that happens to look like
    /// one.
    pub fn plain_header(&self, rows: &Batch) -> Option<usize> {
        rows.rows()
            .take(TITLE_ROWS)
            .enumerate()
            .position(|(at, row)| {
                let first = row.filled().find(|cell| self.fits(self.ends[0], cell));
                let is_new = |cell: &str| {
                    !rows
                        .rows()
                        .take(at)
                        .any(|earlier| earlier.filled().any(|other| other == cell))
                };
                let is_second = |cell: &str| {
                    Some(cell) != first && self.fits(self.ends[1], cell) && is_new(cell)
                };
                first.is_some()
                    && (self.path_separator.is_some() && self.is_apart(rows, at)
                        || row.filled().any(is_second))
            })
    }

    /// Whether no cell of the row occurs again, as some cell of any row of a tree does.
    fn is_apart(&self, rows: &Batch, at: usize) -> bool {
        let is_echo = |cell: &str, other: &str| match self.path_separator {
            Some(separator) => other
                .strip_prefix(cell)
                .is_some_and(|rest| rest.starts_with(separator)),
            None => cell == other,
        };
        let others = rows
            .rows()
            .take(SAMPLE_ROWS)
            .enumerate()
            .filter(|&(other, _)| other != at)
            .flat_map(|(_, row)| row.filled());
        !rows
            .row(at)
            .filled()
            .any(|cell| others.clone().any(|other| is_echo(cell, other)))
    }
}

fn is_alike(title: &str, name: &str) -> bool {
    let plain = vocabulary::plain(name);
    !plain.is_empty() && vocabulary::plain(title) == plain
}

pub struct Header {
    /// Empty where the table has no header.
    pub titles: Vec<String>,
    /// The first row of data.
    pub start: usize,
    pub width: usize,
    /// Set where a row was taken for the header though none of its titles is a usual one.
    pub doubt: Option<String>,
}

impl Header {
    pub fn find(table: &Table, wanted: &Wanted<'_>) -> Result<Self> {
        let rows = &table.first;
        let width = rows.rows().take(SAMPLE_ROWS).map(Row::len).max();
        let width = width.ok_or_else(|| {
            crate::read::Place::line(1u8)
                .error("the input is empty; check that the export finished")
        })?;
        let titled = |at: usize, doubt| {
            let titles: Vec<String> = (0..rows.row(at).len())
                .map(|column| rows.row(at).get(column).into())
                .collect();
            Self {
                width: titles.len(),
                titles,
                start: at + 1,
                doubt,
            }
        };
        if let Some(at) = table
            .has_header
            .then_some(0)
            .or_else(|| wanted.plain_header(rows))
        {
            return Ok(titled(at, None));
        }
        let is_title = |&at: &usize| {
            let (row, is_short) = (rows.row(at), rows.row(at).len() < width);
            wanted.path_separator.is_none()
                && width > 1
                && row.filled().count() == 1
                && (table.is_whole || is_short)
                && wanted.is_apart(rows, at)
        };
        let start = (0..(rows.len() - 1).min(TITLE_ROWS))
            .take_while(is_title)
            .count();
        let is_named = |cell: &str| {
            wanted
                .named
                .iter()
                .any(|(role, _)| wanted.fits(*role, cell))
                || vocabulary::is_usual(cell)
        };
        let has_usual_title =
            |&at: &usize| rows.row(at).filled().any(is_named) && wanted.is_apart(rows, at);
        let is_tree = wanted.ends[0] == Role::Id;
        let searched = if is_tree { TITLE_ROWS } else { start + 1 };
        let is_after_titles = |&at: &usize| {
            (start..at).all(|earlier| table.is_whole && wanted.is_apart(rows, earlier))
        };
        if let Some(at) = (start..rows.len().min(searched))
            .filter(has_usual_title)
            .find(is_after_titles)
        {
            return Ok(titled(at, None));
        }
        let unconnected = is_tree
            && table.is_whole
            && wanted.path_separator.is_none()
            && !has_near_twin(rows, start);
        if rows.len() > start + 1
            && (unconnected || tops_values(rows, start, is_tree))
            && wanted.is_apart(rows, start)
        {
            let row = rows.row(start);
            return Ok(titled(
                start,
                Some(format!(
                    "line {} is taken for the header: {}",
                    row.line,
                    words::list(row.filled())
                )),
            ));
        }
        Ok(Self {
            titles: Vec::new(),
            start,
            width,
            doubt: None,
        })
    }

    /// The column that the user named for this `role`, if they did.
    pub fn named(&self, wanted: &Wanted<'_>, role: Role) -> Result<Option<usize>> {
        let Some(name) = wanted.name_of(role) else {
            return Ok(None);
        };
        let numbered = name
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=self.width).contains(number))
            .map(|number| number - 1);
        let exact = self.titles.iter().position(|title| title == name);
        let column = numbered
            .or(exact)
            .or_else(|| self.titles.iter().position(|title| is_alike(title, name)));
        let missing = || {
            Error::new(format!(
                "--{}-column {} is no column; {}",
                role.word(),
                quote(name),
                self.listing()
            ))
        };
        column.map(Some).ok_or_else(missing)
    }

    /// The first column whose title, made plain, is one of the `names`.
    pub fn titled(&self, names: &[&str]) -> Option<usize> {
        self.titles
            .iter()
            .position(|title| names.contains(&vocabulary::plain(title).as_str()))
    }

    /// The columns with a usual title for the `role`, the most usual first.
    pub fn usual(&self, role: Role) -> Vec<usize> {
        let mut columns: Vec<usize> = (0..self.titles.len())
            .filter(|&column| role.rank(&self.titles[column]).is_some())
            .collect();
        columns.sort_by_key(|&column| role.rank(&self.titles[column]));
        columns
    }

    /// Refuses a row with cells past the header's, which a separator without quotes has shifted.
    #[inline]
    pub fn require_width(&self, row: Row<'_>) -> Result<()> {
        if self.titles.is_empty()
            || (self.width..row.len()).all(|column| row.get(column).is_empty())
        {
            return Ok(());
        }
        let (cells, advice) = (
            row.len(),
            "put quotes round a cell that holds the separator",
        );
        Err(row.place().error(format!(
            "this row has {cells} cells, and the header {}; {advice}",
            self.width
        )))
    }

    /// Whether the row has the titles of these `columns`. Exports that were joined, or printed in
    /// pages, repeat them.
    #[inline]
    pub fn is_repeated_in(&self, row: Row<'_>, columns: [usize; 2]) -> bool {
        columns
            .into_iter()
            .all(|column| row.get(column) == self.titles.get(column).map_or("", String::as_str))
    }

    /// The column's title, or its number.
    pub fn title(&self, column: usize) -> String {
        self.titles
            .get(column)
            .filter(|title| !title.is_empty())
            .map_or(format!("column {}", column + 1), |title| quote(title))
    }

    pub fn listing(&self) -> String {
        if self.titles.is_empty() {
            return format!(
                "there is no header, and {}",
                words::count(self.width, "column")
            );
        }
        let titles = self
            .titles
            .iter()
            .zip(1..)
            .take(60)
            .map(|(title, number)| format!("{number} {}", quote(title)));
        format!("the columns are {}", titles.collect::<Vec<_>>().join(", "))
    }

    /// An error that asks the user to name the columns for these `roles`.
    pub fn unclear(&self, roles: &[Role]) -> Error {
        let words: Vec<String> = roles.iter().map(|role| role.word()).collect();
        let flags: Vec<String> = words
            .iter()
            .map(|word| format!("--{word}-column"))
            .collect();
        Error::new(format!(
            "it is not clear which column holds the {}; {}; pass {}, with a title or a number from 1",
            words.join(" and which the "),
            self.listing(),
            flags.join(" and "),
        ))
    }
}

/// Whether the row has no number, and some column has nothing else below it. In a list of links, so
/// too for addresses.
fn tops_values(rows: &Batch, at: usize, is_tree: bool) -> bool {
    let (row, below) = (rows.row(at), rows.rows().skip(at + 1).take(SAMPLE_ROWS));
    let is_value =
        |cell: &str| cell.parse::<f64>().is_ok() || !is_tree && cell.contains(['/', '.']);
    let has_values = |column: usize| {
        below.len() > 2
            && !row.get(column).is_empty()
            && below.clone().all(|row| is_value(row.get(column)))
    };
    !row.filled().any(is_value) && (0..row.len()).any(has_values)
}

/// Whether a cell of the row is a number or one slip away from a later cell, so that it may be data
/// with a typo.
fn has_near_twin(rows: &Batch, at: usize) -> bool {
    let later = rows
        .rows()
        .skip(at + 1)
        .take(SAMPLE_ROWS)
        .flat_map(Row::filled);
    let is_near = |cell: &str, other: &str| {
        cell.len().abs_diff(other.len()) < 2
            && cell.len() < 64
            && strsim::osa_distance(cell, other) < 2
    };
    rows.row(at)
        .filled()
        .any(|cell| cell.parse::<f64>().is_ok() || later.clone().any(|other| is_near(cell, other)))
}
