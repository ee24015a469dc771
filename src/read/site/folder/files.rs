//! The files of a folder, and which of them a static host would serve for a path.

use super::file_kind::{FileKind, is_report};
use super::walk::{Contents, Entry};
use crate::options::InputFormat;
use crate::read::site::addresses::composed;
use crate::read::site::dialect::{Dialect, HTML, NOTES};
use foldhash::fast::FixedState;
use std::collections::HashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Served {
    /// The entry of `Files::pages`.
    Page(u32),
    /// A server's code without a page round it.
    Program,
    /// An image, a download or the like.
    Asset,
}

pub struct Files {
    pub dialect: &'static Dialect,
    /// Those of one folder stand together.
    pub pages: Vec<Entry>,
    /// The pages that hold a server's code.
    pub with_code: Vec<u32>,
    /// How many files are Markdown, where the pages are not.
    pub unread_notes: usize,
    /// Whether any name has a query in it, as a mirror's do.
    has_queries: bool,
    /// By path, with accents composed.
    served: HashMap<String, Served, FixedState>,
    /// As in [`Contents`].
    aliases: HashMap<String, String>,
}

impl Files {
    /// Unless a `format` is asked for, the pages are the HTML files if there are any.
    pub fn new(contents: Contents, format: Option<InputFormat>) -> Self {
        let notes = contents.files.iter().filter(|file| is_note(file)).count();
        let are_notes = match format {
            Some(format) => format == InputFormat::Markdown,
            None => notes > 0 && !contents.files.iter().any(is_html),
        };
        let mut files = Self {
            dialect: if are_notes { &NOTES } else { &HTML },
            pages: Vec::new(),
            with_code: Vec::new(),
            unread_notes: if are_notes { 0 } else { notes },
            has_queries: false,
            served: HashMap::with_capacity_and_hasher(contents.files.len(), FixedState::default()),
            aliases: contents.aliases,
        };
        for entry in contents.files {
            files.add(entry);
        }
        if are_notes {
            // Where notes are shown, a folder without an index lists its files.
            let folders = contents.folders.iter().map(|path| composed(path));
            files
                .served
                .extend(folders.map(|path| (path, Served::Asset)));
        }
        files
    }

    pub fn are_notes(&self) -> bool {
        std::ptr::eq(self.dialect, &NOTES)
    }

    fn add(&mut self, entry: Entry) {
        let page = self.pages.len() as u32;
        let served = if self.are_notes() {
            if is_note(&entry) {
                Served::Page(page)
            } else {
                Served::Asset
            }
        } else {
            match FileKind::of(&entry.on_disk) {
                FileKind::Html => Served::Page(page),
                FileKind::HtmlWithCode => {
                    self.with_code.push(page);
                    Served::Page(page)
                }
                FileKind::Code => Served::Program,
                FileKind::Part | FileKind::Other => Served::Asset,
            }
        };
        self.has_queries |= entry.path.contains('?');
        self.served.insert(composed(&entry.path), served);
        if served == Served::Page(page) {
            self.pages.push(entry);
        }
    }

    /// Every path that is served, in no order.
    pub fn all(&self) -> impl Iterator<Item = (&str, Served)> {
        self.served
            .iter()
            .map(|(path, &served)| (path.as_str(), served))
    }

    /// What is served for a decoded `path` within the folder. A last slash only puts the folder's
    /// index before a file of that name.
    pub fn serve(&self, path: &str) -> Option<Served> {
        let is_folder = path.is_empty() || path.ends_with('/');
        if !is_folder && let Some(&served) = self.served.get(path) {
            return Some(served);
        }
        let folder = self.as_listed_folder(path);
        let name = folder.trim_end_matches('/');
        let index = || self.first_served(&folder, self.dialect.indexes);
        let page = || self.first_served(name, self.dialect.extensions);
        let found = if is_folder {
            index().or_else(page)
        } else {
            self.first_served(name, &[""]).or_else(page).or_else(index)
        };
        if found.is_some() || !self.are_notes() {
            return found;
        }
        // A link may name the page that a note is built into.
        let source = HTML
            .stem(name)
            .and_then(|stem| self.serve(stem.strip_suffix("/index").unwrap_or(stem)));
        source.or_else(|| self.served.get(&folder).copied())
    }

    /// The file that a mirror has for a `path` with this `query`, both decoded.
    pub fn serve_query(&self, path: &str, query: impl FnOnce() -> String) -> Option<Served> {
        if !self.has_queries {
            return None;
        }
        let is_folder = path.is_empty() || path.ends_with('/');
        let index = if is_folder { "index.html" } else { "" };
        let name = format!("{path}{index}?{}", query().replace('/', "%2F"));
        self.first_served(&name, &["", ".html"])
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

/// What a package manager has fetched is no part of the notes, and does not make them a site.
fn is_own(entry: &Entry) -> bool {
    !entry.path.contains("node_modules/")
}

pub fn is_note(entry: &Entry) -> bool {
    NOTES.stem(&entry.path).is_some() && is_own(entry)
}

fn is_html(entry: &Entry) -> bool {
    let is_page = || {
        matches!(
            FileKind::of(&entry.on_disk),
            FileKind::Html | FileKind::HtmlWithCode
        )
    };
    NOTES.stem(&entry.path).is_none() && is_own(entry) && is_page() && !is_report(&entry.on_disk)
}
