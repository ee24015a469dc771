//! Tells an input's format from its first bytes, with the extension as a hint.

use super::source::Source;
use super::table::header::Wanted;
use super::table::vocabulary::is_usual;
use crate::message::{Place, Result};
use crate::options::InputFormat;
use serde::de::IgnoredAny;
use std::collections::HashSet;

pub const TABLE_EXTENSIONS: [&str; 4] = ["csv", "tsv", "psv", "tab"];
const JSON_EXTENSIONS: [&str; 3] = ["json", "jsonl", "ndjson"];
const TREE_EXTENSIONS: [&str; 8] = [
    "nwk", "newick", "tre", "tree", "treefile", "trees", "nhx", "contree",
];

/// How many bytes are looked at to tell a judge's file from a table.
const SAMPLE: usize = 4096;

/// The format that the content shows.
pub fn format(source: &Source, wanted: &Wanted<'_>) -> Result<InputFormat> {
    if source.is_zip() {
        return Ok(InputFormat::Xlsx);
    }
    let input = InputStart::of(source);
    // An option that says how rows are linked implies a table, even if the file is all numbers.
    let is_told_table =
        wanted.path_separator.is_some() || wanted.named.iter().any(|(role, _)| role.is_placing());
    Ok(if input.is_nexus() {
        InputFormat::Nexus
    } else if input.is_open_psa() {
        InputFormat::OpenPsa
    } else if input.is_xml() {
        return Err(Place::START.error(
            "this is XML or HTML, and no fault tree in Open-PSA; export it as a table or JSON, or \
             a phylogeny as Newick or NEXUS",
        ));
    } else if input.is_json() || input.is_named_json() {
        InputFormat::Json
    } else if input.is_newick() {
        InputFormat::Newick
    } else if is_told_table {
        InputFormat::Table
    } else if input.is_judge(wanted.is_tree()) {
        InputFormat::Judge
    } else if input.is_named(&TREE_EXTENSIONS) || input.is_lone_tip() {
        InputFormat::Newick
    } else {
        InputFormat::Table
    })
}

/// The first bytes of an input, and its file's extension.
struct InputStart<'a> {
    /// From the first byte that is not white space.
    head: &'a [u8],
    /// What follows any comments in square brackets.
    body: &'a [u8],
    extension: &'a str,
    /// Whether the head is all that there is.
    is_short: bool,
}

impl<'a> InputStart<'a> {
    fn of(source: &'a Source) -> Self {
        let head = source.head().trim_ascii_start();
        Self {
            head,
            body: after_comments(head),
            extension: &source.extension,
            is_short: source.is_short(),
        }
    }

    fn is_named(&self, extensions: &[&str]) -> bool {
        extensions.contains(&self.extension)
    }

    fn is_open_psa(&self) -> bool {
        self.head.starts_with(b"<") && memchr::memmem::find(self.head, b"<opsa-mef").is_some()
    }

    /// A plain name may start with `<` too, so this also needs a declaration or the end of an
    /// element.
    fn is_xml(&self) -> bool {
        let holds = |mark: &str| memchr::memmem::find(self.head, mark.as_bytes()).is_some();
        self.head.starts_with(b"<") && ["<?xml", "</", "/>"].into_iter().any(holds)
    }

    /// A NEXUS file, or a block that was cut out of one.
    fn is_nexus(&self) -> bool {
        ["#nexus", "begin trees;", "begin taxa;"]
            .iter()
            .any(|words| {
                let start = self.body.get(..words.len());
                start.is_some_and(|start| start.eq_ignore_ascii_case(words.as_bytes()))
            })
    }

    /// A JSON object, or an array. A bracket may open a comment, a title or a name too, so an array
    /// of anything but objects must be valid as far as it is seen.
    fn is_json(&self) -> bool {
        let mut marks = self.head.iter().filter(|byte| !byte.is_ascii_whitespace());
        match (marks.next(), marks.next()) {
            (Some(b'{'), Some(b'"' | b'}')) | (Some(b'['), Some(b'{')) => true,
            (Some(b'['), _) => {
                let values = serde_json::Deserializer::from_slice(self.head);
                let fault = values
                    .into_iter::<IgnoredAny>()
                    .find_map(|value| value.err());
                fault.is_none_or(|fault| fault.is_eof() && !self.is_short)
            }
            _ => false,
        }
    }

    /// A file called JSON that may be faulty: unquoted keys, a comment, or a Markdown fence.
    fn is_named_json(&self) -> bool {
        self.is_named(&JSON_EXTENSIONS) && matches!(self.head, [b'{' | b'[' | b'/' | b'`', ..])
    }

    /// A Newick tree, perhaps after comments. A table's first title may be in parentheses too, but
    /// not in two pairs.
    fn is_newick(&self) -> bool {
        match self.body {
            [b'(', b'(', ..] => true,
            [b'(', ..] => !self.is_named(&TABLE_EXTENSIONS),
            // The comments fill all that is seen.
            [] => !self.head.is_empty() && !self.is_named(&TABLE_EXTENSIONS),
            _ => false,
        }
    }

    /// A Newick tree of one tip, which needs no parentheses: `A:1;`.
    fn is_lone_tip(&self) -> bool {
        let Some(tip) = self.body.trim_ascii_end().strip_suffix(b";") else {
            return false;
        };
        !self.is_named(&TABLE_EXTENSIONS) && !tip.iter().any(|byte| b",;\t\n|".contains(byte))
    }

    /// Bare numbers, or near enough that the judge's reader will give the most useful error.
    fn is_judge(&self, of_trees: bool) -> bool {
        let sample = SampleLines::of(self.head);
        let may_be_tree_table = of_trees && self.extension != "in";
        let is_numeric_table = sample.is_tabbed()
            && (self.is_named(&TABLE_EXTENSIONS) || may_be_tree_table && sample.has_distinct_ids());
        if is_numeric_table {
            return false;
        }
        starts_with_digit(self.head) && sample.has_judge_header() || sample.is_mostly_numbers()
    }
}

/// What follows any comments in square brackets, which may nest.
fn after_comments(mut text: &[u8]) -> &[u8] {
    let mut depth = 0usize;
    while let [byte, rest @ ..] = text {
        match byte {
            b'[' => depth += 1,
            b']' if depth > 0 => depth -= 1,
            _ if depth == 0 && !byte.is_ascii_whitespace() => break,
            _ => {}
        }
        text = rest;
    }
    text
}

/// Looks past the invisible characters that come along when a sample is copied from a web page.
fn starts_with_digit(head: &[u8]) -> bool {
    head.iter()
        .find(|byte| byte.is_ascii())
        .is_some_and(u8::is_ascii_digit)
}

/// The first bytes of an input, and their lines that are whole and not blank.
struct SampleLines<'a> {
    bytes: &'a [u8],
    lines: Vec<&'a [u8]>,
}

impl<'a> SampleLines<'a> {
    fn of(head: &'a [u8]) -> Self {
        let bytes = &head[..head.len().min(SAMPLE)];
        let mut lines: Vec<&[u8]> = bytes
            .split(|byte| b"\r\n".contains(byte))
            .filter(|line| !line.trim_ascii().is_empty())
            .collect();
        if bytes.len() < head.len() && lines.len() > 1 {
            lines.pop();
        }
        Self { bytes, lines }
    }

    fn first_line(&self) -> &[u8] {
        self.lines.first().copied().unwrap_or_default()
    }

    /// A table with tabs: every line has some, and the same number.
    fn is_tabbed(&self) -> bool {
        let tabs_in = |line: &[u8]| memchr::memchr_iter(b'\t', line).count();
        let tabs = tabs_in(self.first_line());
        tabs > 0 && self.lines.iter().all(|line| tabs_in(line) == tabs)
    }

    /// A tree's table whose ids are numbers: each of several lines starts with its own.
    fn has_distinct_ids(&self) -> bool {
        let ids: HashSet<_> = self
            .lines
            .iter()
            .map(|line| line.split(|&byte| byte == b'\t').next())
            .collect();
        self.lines.len() > 2 && ids.len() == self.lines.len()
    }

    /// A judge's file with any fault further down: its first line is two numbers or more.
    fn has_judge_header(&self) -> bool {
        let line = self.first_line();
        line.iter()
            .all(|byte| is_digit_or_space(byte) || !byte.is_ascii())
            && line.trim_ascii().iter().any(u8::is_ascii_whitespace)
    }

    /// A judge's file with a fault in its first line, such as a word copied with the sample.
    fn is_mostly_numbers(&self) -> bool {
        let has_separators = self.bytes.iter().any(|byte| b",;|/".contains(byte));
        let plain = self
            .bytes
            .iter()
            .filter(|byte| is_digit_or_space(byte))
            .count();
        !has_separators
            && !self.has_titles()
            && !self.is_mostly_names()
            && plain * 3 >= self.bytes.len() * 2
    }

    /// Indented text, which may be more white space than letters.
    fn is_mostly_names(&self) -> bool {
        let has_letters = |line: &&&[u8]| !line.iter().all(is_digit_or_space);
        let names = self.lines.iter().filter(has_letters).count();
        names > 1 && names * 2 > self.lines.len()
    }

    /// A table of numbers under a header, with tabs or with a usual title.
    fn has_titles(&self) -> bool {
        let line = self.first_line();
        let has_letters = line.iter().any(u8::is_ascii_alphabetic);
        let has_usual_title = String::from_utf8_lossy(line)
            .split_whitespace()
            .any(is_usual);
        self.lines.len() > 1 && (self.is_tabbed() && has_letters || has_usual_title)
    }
}

fn is_digit_or_space(byte: &u8) -> bool {
    byte.is_ascii_digit() || byte.is_ascii_whitespace()
}
