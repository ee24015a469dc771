//! A list of names, as an option or a plan gives it.
//!
//! Whether a line is a name, a comment, a title or a row of cells depends on what the names are. So
//! a list keeps each reading, and chooses when it is shown the names of an input.

use super::words::{is_address, trim};
use super::{Mentions, Names, Strings};
use std::ops::Range;
use std::sync::OnceLock;

/// What conditions on columns start with, where names are expected.
pub const WHERE: &str = "where:";

/// A name, and its line.
type Named<'a> = (&'a str, u64);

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
    /// The entries that start as conditions do.
    conditions: Vec<u32>,
    /// Built for the first tree that is much smaller than the list.
    index: OnceLock<Box<ListIndex>>,
}

#[derive(Debug)]
struct ListIndex {
    mentions: Mentions,
    /// The entries that count though they mean no node: of whole lines, and of lines that are
    /// parted.
    counted: [Vec<u32>; 2],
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
        if whole.starts_with(WHERE) || cell.starts_with(WHERE) {
            self.conditions.push(self.entries.len() as u32);
        }
        self.entries.push(Entry { line, is_required });
        self.lines.push(whole);
        self.cells.push(cell);
    }

    /// Whether it has nothing but titles and comments.
    pub fn is_empty(&self) -> bool {
        !self.entries.iter().any(|entry| entry.is_required)
    }

    /// Each entry's whole line, or its cell where only that can be meant, if that starts as
    /// conditions do.
    pub fn conditions(&self) -> impl Iterator<Item = &str> {
        let readings = self.conditions.iter().map(|&entry| self.readings(entry));
        let texts = readings.map(|[whole, cell]| if whole.is_empty() { cell } else { whole });
        texts.filter(|text| text.starts_with(WHERE))
    }

    /// Each name and its line. `is_name` says whether the input has a node that is spelled so.
    pub fn names(&self, is_name: impl Fn(&str) -> bool) -> Vec<Named<'_>> {
        let is_parted = self.is_parted(self.all(), &is_name);
        let name = |entry| self.name(entry, is_parted, &is_name);
        self.all().filter_map(name).collect()
    }

    /// The same for one of many trees, which has these `names`. Of the entries that mean no node,
    /// all but the `first` few may be left out, and then the second result counts them.
    pub fn names_in_case(
        &self,
        names: &Names,
        first: usize,
        is_name: impl Fn(&str) -> bool,
    ) -> (Vec<Named<'_>>, usize) {
        if !Mentions::saves_work(names, self.entries.len()) {
            return (self.names(is_name), 0);
        }
        let index = self.index.get_or_init(|| self.indexed().into());
        let mut entries = index.mentions.entries_for(names);
        entries.extend(&self.conditions);
        let is_parted = self.is_parted(entries.iter().copied(), &is_name);
        let counted = &index.counted[usize::from(is_parted)];
        entries.extend(counted.iter().take(entries.len() + first));
        entries.sort_unstable();
        entries.dedup();

        let is_counted = |entry: &&u32| counted.binary_search(entry).is_ok();
        let left_out = counted.len() - entries.iter().filter(is_counted).count();
        let name = |entry| self.name(entry, is_parted, &is_name);
        (entries.into_iter().filter_map(name).collect(), left_out)
    }

    fn indexed(&self) -> ListIndex {
        let texts = self.all().flat_map(|entry| {
            let [whole, cell] = self.readings(entry);
            let mut texts = vec![whole, cell, without_comment(whole), without_comment(cell)];
            texts.dedup();
            texts.into_iter().map(move |text| (text, entry))
        });
        let counted = |is_parted| {
            let counts = |&entry: &u32| self.name(entry, is_parted, |_| false).is_some();
            self.all().filter(counts).collect()
        };
        ListIndex {
            mentions: Mentions::of(texts),
            counted: [false, true].map(counted),
        }
    }

    fn all(&self) -> Range<u32> {
        0..self.entries.len() as u32
    }

    /// An `entry`'s whole line, and its cell.
    fn readings(&self, entry: u32) -> [&str; 2] {
        [&self.lines, &self.cells].map(|texts| texts.get(entry as usize))
    }

    /// Whether lines are parted into cells. The `entries` include all that mean a node.
    fn is_parted(
        &self,
        entries: impl Iterator<Item = u32>,
        is_name: impl Fn(&str) -> bool,
    ) -> bool {
        let is_name = |text: &&str| !text.is_empty() && is_name(text);
        let is_named_cell =
            |[whole, cell]: [&str; 2]| name_in_line(whole, is_name).is_none() && is_name(&cell);
        match self.parting {
            Parting::IfNamed => entries.map(|it| self.readings(it)).any(is_named_cell),
            parting => parting == Parting::Cells,
        }
    }

    /// What an `entry` names, unless it is a title or a comment.
    fn name(
        &self,
        entry: u32,
        is_parted: bool,
        is_name: impl Fn(&str) -> bool,
    ) -> Option<Named<'_>> {
        let is_name = |text: &&str| !text.is_empty() && is_name(text);
        let Entry { line, is_required } = self.entries[entry as usize];
        let [whole, cell] = self.readings(entry);
        let text = if is_parted { cell } else { whole };
        let name = match name_in_line(whole, is_name) {
            Some(name) => Some(name),
            None if !is_required => Some(text).filter(is_name),
            None if whole.is_empty() || is_name(&text) => Some(text),
            None => Some(unknown_name(text, is_name)).filter(|name| !name.is_empty()),
        };
        Some((name?, line))
    }
}

/// The `line`, or else what stands before its comment, if that is a name.
fn name_in_line<'a>(line: &'a str, is_name: impl Fn(&&'a str) -> bool) -> Option<&'a str> {
    [line, without_comment(line)].into_iter().find(is_name)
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
