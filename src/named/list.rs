//! A list of names, as an option or a plan gives it.
//!
//! Whether a line is a name, a comment, a title or a row of cells depends on what the names are. So
//! a list keeps each reading, and chooses when it is shown the names of an input.

use super::Strings;
use super::words::{is_address, trim};

#[derive(Debug, Default)]
pub struct List {
    entries: Vec<Entry>,
    /// By entry, its whole line. That is empty where only the cell can be meant.
    lines: Strings,
    cells: Strings,
    pub parting: Parting,
    /// Whether a cell may have the apostrophe or the escapes that `words::guarded` adds.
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
pub enum Parting {
    #[default]
    Cells,
    /// Every line has the same number of separators, so they part cells if some first cell is a
    /// name.
    IfNamed,
    Never,
}

impl List {
    /// A list with no entries, whose lines are parted so.
    pub fn new(parting: Parting) -> Self {
        Self {
            parting,
            ..Self::default()
        }
    }

    pub fn of_lines(text: &str) -> Self {
        let mut list = Self::new(Parting::Never);
        for (line, number) in filled_lines(text) {
            list.push(line, line, number, true);
        }
        list
    }

    pub fn push(&mut self, whole: &str, cell: &str, line: u64, is_required: bool) {
        self.entries.push(Entry { line, is_required });
        self.lines.push(whole);
        self.cells.push(cell);
    }

    /// Whether it has nothing but titles and comments.
    pub fn is_empty(&self) -> bool {
        !self.entries.iter().any(|entry| entry.is_required)
    }

    /// Each entry's whole line, or its cell where only that can be meant.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let readings = self.lines.iter().zip(self.cells.iter());
        readings.map(|(whole, cell)| if whole.is_empty() { cell } else { whole })
    }

    /// Each name and its line. `is_name` says whether the input has a node that is spelled so.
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
pub fn filled_lines(text: &str) -> impl Iterator<Item = (&str, u64)> {
    let lines = text.lines().map(trim).zip(1..);
    lines.filter(|(line, _)| !line.is_empty())
}

/// A `#` at the start of a line, or after white space, begins a comment.
fn without_comment(line: &str) -> &str {
    let mut before = line.match_indices('#').map(|(at, _)| &line[..at]);
    let name = before.find(|before| before.is_empty() || before.ends_with(char::is_whitespace));
    trim(name.unwrap_or(line))
}

/// The name meant by a `text` that matches no node. In `Track #5` the `#` starts no comment, unless
/// `Track` is a name.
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
