//! Lists of names, for every setting that takes one: a name a line, a column of a table, or JSON.
//!
//! Whether a line is a name, a comment, a title or a row of cells depends on what the names are. So
//! a list keeps each reading, and chooses when it is shown the names of an input.

mod json;
mod rows;

pub use rows::ListRows;

use super::open::Beside;
use super::table::header::Wanted;
use super::table::vocabulary::is_address;
use super::window::Window;
use super::{InputFormat, Source, detect, open};
use crate::message::{Error, Result};
use crate::named::Strings;
use crate::named::words::trim;

/// What a file holds.
pub enum Listed {
    /// One list or, if it holds our answers in JSON, one for each.
    Lists(Vec<List>),
    /// Rows, of which a caller may want more than the names.
    Rows(Box<ListRows>),
}

#[derive(Debug, Default)]
pub struct List {
    entries: Vec<Entry>,
    /// By entry, its whole line. That is empty where only the cell can be meant.
    lines: Strings,
    cells: Strings,
    parting: Parting,
    /// Whether a cell may have an apostrophe or an escape, as ours have.
    pub has_guards: bool,
    /// Whether the first row has several cells and no usual title, and so may be a header.
    pub may_have_title: bool,
    /// In a plan of links, the page that is to carry each.
    pub sources: Option<Box<List>>,
}

#[derive(Debug, Clone, Copy)]
struct Entry {
    line: u64,
    /// False for a title, a comment or a ruled line, which counts only if it is a name.
    is_required: bool,
}

/// Whether the separators in a line part its cells, or belong to a name.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
enum Parting {
    #[default]
    Cells,
    /// Every line has as many, so they part cells if some first cell is a name.
    IfNamed,
    Never,
}

/// Opens a list. If it is an answer of ours, it must be to this `problem`.
pub fn open(beside: Beside, problem: Option<&str>) -> Result<Listed> {
    let wanted = Wanted::list(&[]);
    let source = match beside {
        Beside::File(source) if !source.is_zip() => source,
        other => return ListRows::of(other.table(None, &wanted)?, "").map(Listed::from),
    };
    // In a list of ours, any line is a name, even one that looks like JSON or a broken table.
    let is_ours = source.extension == "list" && !source.head().starts_with(b"{\"problem\"");
    let format = if is_ours {
        InputFormat::Table
    } else {
        detect::format(&source, &wanted)?
    };
    let is_declared = detect::TABLE_EXTENSIONS.contains(&source.extension.as_str());
    let extension = source.extension.clone();
    let text = Window::whole(source)?;
    if format == InputFormat::Json
        && let Some(lists) = json::lists(&text, problem)?
    {
        return Ok(Listed::Lists(lists));
    }
    let table = open::table(Source::of_text(&text, extension)?, format, None, &wanted);
    let text = if format == InputFormat::Json {
        ""
    } else {
        &text
    };
    let rows = match table {
        Ok(table) if table.first.len() == 0 => None,
        Ok(table) => match ListRows::of(table, text) {
            Err(_) if is_ours => None,
            rows => Some(rows?),
        },
        Err(error) if is_declared || format == InputFormat::Json => return Err(error),
        // A name in a list may have a quote of its own.
        Err(_) => None,
    };
    Ok(match rows {
        Some(rows) => ListRows {
            has_guards: !is_ours,
            ..rows
        }
        .into(),
        None => Listed::Lists(vec![List::of_lines(text)]),
    })
}

impl From<ListRows> for Listed {
    fn from(rows: ListRows) -> Self {
        Self::Rows(rows.into())
    }
}

/// Reads a list of nodes.
pub fn read(beside: Beside) -> Result<List> {
    match open(beside, None)? {
        Listed::Lists(lists) => only(lists),
        Listed::Rows(rows) => rows.list(rows.name_column(), |_| Ok(true)),
    }
}

pub fn only(lists: Vec<List>) -> Result<List> {
    let several = |_| Error::new("this file holds several plans; keep the line of one");
    <[List; 1]>::try_from(lists)
        .map(|[list]| list)
        .map_err(several)
}

impl List {
    fn of_lines(text: &str) -> Self {
        let mut list = Self {
            parting: Parting::Never,
            ..Self::default()
        };
        for (line, number) in filled_lines(text) {
            list.push(line, line, number, true);
        }
        list
    }

    fn push(&mut self, whole: &str, cell: &str, line: u64, is_required: bool) {
        self.entries.push(Entry { line, is_required });
        self.lines.push(whole);
        self.cells.push(cell);
    }

    /// Whether it has nothing but titles and comments.
    pub fn is_empty(&self) -> bool {
        !self.entries.iter().any(|entry| entry.is_required)
    }

    /// Each name and its line, in an input of which `is_name` says how its nodes are spelled.
    pub fn names(&self, is_name: impl Fn(&str) -> bool) -> Vec<(&str, u64)> {
        let is_name = |text: &&str| !text.is_empty() && is_name(text);
        let named = |text| [text, without_comment(text)].into_iter().find(is_name);
        let readings = self.lines.iter().zip(self.cells.iter());
        let is_named_cell = |(whole, cell)| named(whole).is_none() && is_name(&cell);
        let is_parted = match self.parting {
            Parting::IfNamed => readings.clone().any(is_named_cell),
            parting => parting == Parting::Cells,
        };

        let mut names = Vec::new();
        for (entry, (whole, cell)) in self.entries.iter().zip(readings) {
            let text = if is_parted { cell } else { whole };
            let name = match named(whole) {
                Some(name) => Some(name),
                None if !entry.is_required => Some(text).filter(is_name),
                None if whole.is_empty() || is_name(&text) => Some(text),
                None => Some(unknown_name(text, is_name)).filter(|name| !name.is_empty()),
            };
            names.extend(name.map(|name| (name, entry.line)));
        }
        names
    }
}

/// Each line that is not blank, trimmed, and its number.
fn filled_lines(text: &str) -> impl Iterator<Item = (&str, u64)> {
    let lines = text.lines().map(trim).zip(1..);
    lines.filter(|(line, _)| !line.is_empty())
}

/// A `#` at the start of a line, or after white space, begins a comment.
fn without_comment(line: &str) -> &str {
    let mut before = line.match_indices('#').map(|(at, _)| &line[..at]);
    let name = before.find(|before| before.is_empty() || before.ends_with(char::is_whitespace));
    trim(name.unwrap_or(line))
}

/// The name in a `text` that is none as it stands. In `Track #5` the mark is part of it, unless
/// what comes before `is_name`.
fn unknown_name<'a>(text: &'a str, is_name: impl Fn(&&'a str) -> bool) -> &'a str {
    let name = without_comment(text);
    let comment = text[name.len()..].split_once('#');
    let is_joined = comment.is_some_and(|(_, rest)| rest.starts_with(char::is_alphanumeric));
    let is_part = is_joined && !name.is_empty() && !is_address(name) && !is_name(&name);
    if is_part { text } else { name }
}

impl<Name: AsRef<str>> FromIterator<Name> for List {
    fn from_iter<I: IntoIterator<Item = Name>>(names: I) -> Self {
        let mut list = Self::default();
        for (name, line) in names.into_iter().zip(1..) {
            list.push("", name.as_ref(), line, true);
        }
        list
    }
}
