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
const INDEXES: [&str; 3] = ["index.html", "index.htm", "index.xhtml"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Served {
    /// The entry of `Files::pages`.
    Page(u32),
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
    /// By path, with accents composed.
    served: HashMap<String, Served, FixedState>,
    /// For each further path of a folder, the one under which its files are listed. Both end in a
    /// slash.
    detours: HashMap<String, String>,
}

impl Files {
    pub fn add(&mut self, path: String, on_disk: PathBuf) {
        let key = composed(&path);
        if is_page(&on_disk) {
            self.served
                .insert(key, Served::Page(self.pages.len() as u32));
            self.pages.push(PageFile { path, on_disk });
        } else {
            self.served.insert(key, Served::Asset);
        }
    }

    /// Notes that the folder at `path` is the one that was `first` entered by another.
    pub fn add_detour(&mut self, path: &str, first: &str) {
        self.detours.insert(composed(path), composed(first));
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

    /// The `path` without detours, and with one slash after each part.
    fn as_listed_folder(&self, path: &str) -> String {
        let mut direct = String::new();
        for part in path.split('/').filter(|part| !part.is_empty()) {
            direct.extend([part, "/"]);
            if let Some(first) = self.detours.get(&direct) {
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

/// Whether the file is HTML: by its extension or, where a host or a mirror may have left that open,
/// by how it starts.
pub fn is_page(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    match extension.to_ascii_lowercase().as_str() {
        "html" | "htm" | "xhtml" => true,
        "" | "shtml" | "php" | "asp" | "aspx" | "jsp" => starts_as_html(file).unwrap_or(false),
        _ => false,
    }
}

fn starts_as_html(file: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(file)?.take(256).read_to_end(&mut start)?;
    let start = trim(&String::from_utf8_lossy(&start)).to_ascii_lowercase();
    Ok(start.starts_with("<!doctype html") || start.starts_with("<html"))
}
