//! Lists of names: a name a line, or the first column of a table.
//!
//! Whether a line is a name, a comment or a title depends on what the names are. So this keeps
//! every reading, and `ask` chooses among them.

use super::delimited;
use super::source::Source;
use super::table::vocabulary::plain;
use super::table::{Batch, Row};
use super::window::Window;
use crate::message::Result;
use crate::named::Strings;
use crate::named::words::trim;

/// The titles of a first column that say that names follow.
const NAME_TITLES: &str = "name names id ids address url page strain taxon taxa tip tips leaf leaves node label \
     sample sampleid accession species isolate seqname";

/// Some entries of a list, each with its line.
#[derive(Debug, Default)]
pub struct NameList {
    pub names: Strings,
    pub lines: Vec<u64>,
    pub entries: Entries,
    /// The first column with its title, if the lines may be the rows of a table.
    pub as_table: Option<Box<NameList>>,
    /// In a plan of links, the page that is to carry each.
    pub sources: Option<Box<NameList>>,
}

/// What the entries of a list are.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Entries {
    /// Names and nothing else.
    #[default]
    Names,
    /// Lines, which may have comments, and of which the first may be a title.
    Lines,
    /// Cells, which may be guarded as our own are, and of which the first may be a title.
    Cells,
    /// Cells whose title is left out.
    CellsBelowTitle,
}

impl NameList {
    pub fn of(entries: Entries) -> Self {
        Self {
            entries,
            ..Self::default()
        }
    }

    pub fn read(source: Source) -> Result<Self> {
        let extension = source.extension.clone();
        let text = Window::whole(source)?;
        Ok(Self::parse(&text, &extension, rows(&text, &extension)?))
    }

    /// The list in a `text`, which has these `rows` if it is a table.
    pub fn parse(text: &str, extension: &str, rows: Option<Batch>) -> Self {
        if let Some(rows) = &rows
            && is_table_extension(extension)
            && is_name_title(rows.row(0).get(0))
        {
            return Self::first_cells(Entries::CellsBelowTitle, rows.rows().skip(1));
        }
        let mut list = Self::of(Entries::Lines);
        for (line, number) in filled_lines(text) {
            list.push(line, number);
        }
        list.as_table = rows.map(|rows| Self::first_cells(Entries::Cells, rows.rows()).into());
        list
    }

    fn first_cells<'a>(entries: Entries, rows: impl Iterator<Item = Row<'a>>) -> Self {
        let mut list = Self::of(entries);
        for row in rows.filter(|row| !row.get(0).is_empty()) {
            list.push(row.get(0), row.line);
        }
        list
    }

    pub fn push(&mut self, name: &str, line: u64) {
        self.names.push(name);
        self.lines.push(line);
    }
}

/// The rows of a `text` that has some, and may be a table by its `extension` or its first line.
pub fn rows(text: &str, extension: &str) -> Result<Option<Batch>> {
    let first = text
        .lines()
        .map(without_comment)
        .find(|line| !line.is_empty());
    let Some(first) = first else { return Ok(None) };
    // The first title or name is the likeliest to be free of the other two.
    let separator = if first.contains('\t') {
        Some(b'\t')
    } else {
        first.bytes().find(|byte| b",;".contains(byte))
    };
    let is_meant = is_table_extension(extension);
    if separator.is_none() && !is_meant && !is_name_title(first) {
        return Ok(None);
    }
    match delimited::all_rows(text, separator.unwrap_or(b'\n')) {
        Ok(rows) => Ok((rows.len() > 0).then_some(rows)),
        Err(error) if is_meant => Err(error),
        // A name in a list may have a quote of its own.
        Err(_) => Ok(None),
    }
}

/// Each line that is not blank, trimmed, and its number.
pub fn filled_lines(text: &str) -> impl Iterator<Item = (&str, u64)> {
    text.lines()
        .map(trim)
        .zip(1..)
        .filter(|(line, _)| !line.is_empty())
}

fn is_table_extension(extension: &str) -> bool {
    matches!(extension, "csv" | "tsv")
}

pub fn is_name_title(title: &str) -> bool {
    let title = plain(title);
    NAME_TITLES.split(' ').any(|known| known == title)
}

/// A `#` at the start of a line, or after white space, begins a comment.
pub fn without_comment(line: &str) -> &str {
    let mut before = line.match_indices('#').map(|(at, _)| &line[..at]);
    let name = before.find(|before| before.is_empty() || before.ends_with(char::is_whitespace));
    trim(name.unwrap_or(line))
}

impl<Name: AsRef<str>> FromIterator<Name> for NameList {
    fn from_iter<I: IntoIterator<Item = Name>>(names: I) -> Self {
        let mut list = Self::default();
        for (name, line) in names.into_iter().zip(1..) {
            list.push(name.as_ref(), line);
        }
        list
    }
}
