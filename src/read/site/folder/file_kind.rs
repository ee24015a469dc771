//! Whether a file is a page of HTML.

use crate::named::words::trim;
use crate::read::site::dialect::HTML;
use crate::read::site::html;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The extensions of files that a server runs. A mirror keeps them for what the server sent.
const PROGRAMS: [&str; 5] = ["shtml", "php", "asp", "aspx", "jsp"];
/// How a server's code starts.
const CODE: [&str; 4] = ["<?php", "<?=", "<%", "<!--#include"];
/// How a whole page starts.
const OPENINGS: [&str; 2] = ["<!doctype html", "<html"];
/// How many bytes of a file tell what it is.
const START: u64 = 4096;

/// What a file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Html,
    HtmlWithCode,
    Code,
    /// What a server's pages include.
    Part,
    Other,
}

impl FileKind {
    /// By the extension or, where a host or a mirror may have left that open, by the start.
    pub fn of(file: &Path) -> Self {
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        match extension.to_ascii_lowercase().as_str() {
            "html" | "htm" | "xhtml" => Self::Html,
            extension if PROGRAMS.contains(&extension) => Self::of_program(file),
            extension if (extension.is_empty() || has_query(file)) && opens_page(file) => {
                Self::Html
            }
            _ => Self::Other,
        }
    }

    fn of_program(file: &Path) -> Self {
        let start = start_of(file).unwrap_or_default();
        let is_index = HTML.indexes.iter().any(|name| file.ends_with(name));
        // Other files with a few tags are parts that pages include.
        let is_page =
            OPENINGS.iter().any(|opening| start.contains(opening)) || (is_index && has_tag(&start));
        let has_code = CODE.iter().any(|code| start.contains(code));
        match (is_page, has_code) {
            (true, false) => Self::Html,
            (true, true) => Self::HtmlWithCode,
            (false, true) => Self::Code,
            (false, false) if is_index => Self::Html,
            (false, false) => Self::Part,
        }
    }
}

/// The first bytes of the `file`, as trimmed text in lower case.
fn start_of(file: &Path) -> io::Result<String> {
    let mut start = Vec::new();
    File::open(file)?.take(START).read_to_end(&mut start)?;
    Ok(trim(&String::from_utf8_lossy(&start)).to_ascii_lowercase())
}

/// Whether the `file` is one of our own reports.
pub fn is_report(file: &Path) -> bool {
    start_of(file).is_ok_and(|start| html::is_report(start.as_bytes()))
}

/// A mirror keeps an address's query in the file's name.
fn has_query(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default();
    name.as_encoded_bytes().contains(&b'?')
}

fn opens_page(file: &Path) -> bool {
    let start = start_of(file).unwrap_or_default();
    OPENINGS.iter().any(|opening| start.starts_with(opening))
}

fn has_tag(text: &str) -> bool {
    let mut pairs = text.as_bytes().windows(2);
    pairs.any(|pair| pair[0] == b'<' && pair[1].is_ascii_alphabetic())
}
