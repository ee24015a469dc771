//! The files of a folder, and which of them a static host would serve for a path.

use crate::named::words::trim;
use crate::read::site::addresses::composed;
use foldhash::fast::FixedState;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// What a host adds to a path to find its file, in the order in which it tries them.
const ENDINGS: [&str; 3] = ["", ".html", ".htm"];
/// Likewise for the path of a folder.
const INDEXES: [&str; 14] = [
    "index.html",
    "index.htm",
    "index.xhtml",
    "index.shtml",
    "index.php",
    "index.asp",
    "index.aspx",
    "index.jsp",
    "default.html",
    "default.htm",
    "default.asp",
    "default.aspx",
    "Default.htm",
    "Default.aspx",
];
/// The extensions of files that a server runs. A mirror keeps them for what the server sent.
const PROGRAMS: [&str; 5] = ["shtml", "php", "asp", "aspx", "jsp"];
/// How a server's code starts.
const CODE: [&str; 4] = ["<?php", "<?=", "<%", "<!--#include"];
/// How a whole page starts.
const OPENINGS: [&str; 2] = ["<!doctype html", "<html"];
/// How many bytes of a file tell what it is.
const START: u64 = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Served {
    /// The entry of `Files::pages`.
    Page(u32),
    /// A server's code without a page round it.
    Program,
    /// An image, a download or the like.
    Asset,
}

/// A file of HTML.
pub struct PageFile {
    /// Within the folder, with slashes.
    pub path: String,
    pub on_disk: PathBuf,
}

#[derive(Default)]
pub struct Files {
    /// Those of one folder stand together.
    pub pages: Vec<PageFile>,
    /// The paths of the pages that hold a server's code.
    pub with_code: Vec<String>,
    /// The files of a server that were read and found to be no pages.
    pub programs: Vec<PathBuf>,
    /// By path, with accents composed.
    served: HashMap<String, Served, FixedState>,
    /// For each further path of a folder, through a symbolic link, the one under which its files
    /// are listed. Both end in a slash.
    aliases: HashMap<String, String>,
}

impl Files {
    pub fn add(&mut self, path: String, on_disk: PathBuf) {
        let key = composed(&path);
        let kind = FileKind::of(&on_disk);
        let served = match kind {
            FileKind::Html | FileKind::HtmlWithCode => Served::Page(self.pages.len() as u32),
            FileKind::Code => Served::Program,
            FileKind::Part | FileKind::Other => Served::Asset,
        };
        self.served.insert(key, served);
        if kind == FileKind::HtmlWithCode {
            self.with_code.push(path.clone());
        }
        if matches!(served, Served::Page(_)) {
            self.pages.push(PageFile { path, on_disk });
        } else if kind != FileKind::Other {
            self.programs.push(on_disk);
        }
    }

    /// Notes that the folder at `path` is the one that was `first` entered by another.
    pub fn add_alias(&mut self, path: &str, first: &str) {
        self.aliases.insert(composed(path), composed(first));
    }

    /// What is served for a decoded `path` within the folder.
    pub fn serve(&self, path: &str) -> Option<Served> {
        let folder = self.as_listed_folder(path);
        let may_be_file = !path.is_empty() && !path.ends_with('/');
        if may_be_file && let Some(file) = self.first_served(folder.trim_end_matches('/'), &ENDINGS)
        {
            return Some(file);
        }
        self.first_served(&folder, &INDEXES)
    }

    /// The `path` with its aliases resolved, and with one slash after each part.
    fn as_listed_folder(&self, path: &str) -> String {
        let mut direct = String::new();
        for part in path.split('/').filter(|part| !part.is_empty()) {
            direct.extend([part, "/"]);
            if let Some(first) = self.aliases.get(&direct) {
                direct.clone_from(first);
            }
        }
        direct
    }

    fn first_served(&self, start: &str, ends: &[&str]) -> Option<Served> {
        ends.iter()
            .find_map(|end| self.served.get(&[start, end].concat()).copied())
    }
}

/// The path of a page without what a host would add to find its file.
pub fn short_path(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    if INDEXES.contains(&name) {
        return &path[..path.len() - name.len()];
    }
    let mut stems = ENDINGS[1..].iter().filter_map(|end| path.strip_suffix(end));
    stems.next().unwrap_or(path)
}

/// What a file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FileKind {
    Html,
    HtmlWithCode,
    Code,
    /// What a server's pages include.
    Part,
    Other,
}

impl FileKind {
    /// By the extension or, where a host or a mirror may have left that open, by the start.
    fn of(file: &Path) -> Self {
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        match extension.to_ascii_lowercase().as_str() {
            "html" | "htm" | "xhtml" => Self::Html,
            "" if start_of(file).is_ok_and(|start| opens_page(&start)) => Self::Html,
            extension if PROGRAMS.contains(&extension) => Self::of_program(file),
            _ => Self::Other,
        }
    }

    fn of_program(file: &Path) -> Self {
        let start = start_of(file).unwrap_or_default();
        let is_index = INDEXES.iter().any(|name| file.ends_with(name));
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

fn opens_page(start: &str) -> bool {
    OPENINGS.iter().any(|opening| start.starts_with(opening))
}

fn has_tag(text: &str) -> bool {
    let mut pairs = text.as_bytes().windows(2);
    pairs.any(|pair| pair[0] == b'<' && pair[1].is_ascii_alphabetic())
}
