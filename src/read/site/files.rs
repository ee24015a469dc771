//! The files of a folder, and which of them a static host would serve for a path.

use super::addresses::composed;
use crate::read::{Error, Result};
use std::collections::{HashMap, VecDeque};
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Served {
    /// The entry of `Files::pages`.
    Page(u32),
    /// An image, a download or the like.
    Asset,
}

#[derive(Default)]
pub struct Files {
    /// Each HTML file's path within the folder, with slashes, and its place on disk. Those of a folder stand together.
    pub pages: Vec<(String, PathBuf)>,
    /// By path, with accents composed.
    served: HashMap<String, Served, foldhash::fast::FixedState>,
    /// Symbolic links to folders that were entered by another path, which ends in a slash.
    detours: HashMap<String, String>,
}

impl Files {
    /// Walks the folder, but not its hidden entries. Each real folder is entered once, so symbolic links cannot loop.
    pub fn walk(root: &Path) -> Result<Self> {
        let (mut files, mut entered, real_root) = (
            Self::default(),
            HashMap::<_, String>::new(),
            root.canonicalize()?,
        );
        let mut waiting = VecDeque::from([(String::new(), root.to_owned())]);
        while let Some((prefix, folder)) = waiting.pop_front() {
            let unreadable =
                |error| Error::new(format!("{} cannot be read: {error}", folder.display()));
            let real = folder.canonicalize().map_err(unreadable)?;
            if let Some(first) = entered.get(&real) {
                files.detours.insert(composed(&prefix), composed(first));
                continue;
            }
            if real != real_root && real_root.starts_with(&real) {
                continue;
            }
            entered.insert(real, prefix.clone());
            let mut entries = folder
                .read_dir()
                .and_then(Iterator::collect::<std::io::Result<Vec<_>>>)
                .map_err(unreadable)?;
            entries.sort_by_cached_key(|entry| entry.file_name());
            let mut folders = Vec::new();
            for entry in entries {
                let (name, own) = (
                    entry.file_name().to_string_lossy().into_owned(),
                    entry.file_type().map_err(unreadable)?,
                );
                let kind = if own.is_symlink() {
                    entry
                        .path()
                        .metadata()
                        .map_or(own, |target| target.file_type())
                } else {
                    own
                };
                match () {
                    () if name.starts_with('.') => {}
                    () if kind.is_file() => files.add(format!("{prefix}{name}"), entry.path()),
                    // A folder keeps its real name, since links to it come last.
                    () if kind.is_dir() && own.is_symlink() => {
                        waiting.push_back((format!("{prefix}{name}/"), entry.path()))
                    }
                    () if kind.is_dir() => folders.push((format!("{prefix}{name}/"), entry.path())),
                    () => {}
                }
            }
            folders
                .into_iter()
                .rev()
                .for_each(|folder| waiting.push_front(folder));
        }
        Ok(files)
    }

    fn add(&mut self, path: String, place: PathBuf) {
        let is_page = is_page(&place);
        let served = if is_page {
            Served::Page(self.pages.len() as u32)
        } else {
            Served::Asset
        };
        self.served.insert(composed(&path), served);
        self.pages.extend(is_page.then_some((path, place)));
    }

    /// What is served for a decoded `path` within the folder.
    pub fn serve(&self, path: &str) -> Option<Served> {
        let mut direct = String::new();
        for part in path.split('/').filter(|part| !part.is_empty()) {
            direct.extend([part, "/"]);
            if let Some(first) = self.detours.get(&direct) {
                direct.clone_from(first);
            }
        }
        let (stem, may_be_file) = (
            direct.trim_end_matches('/'),
            !path.is_empty() && !path.ends_with('/'),
        );
        let files = [(stem, ""), (stem, ".html"), (stem, ".htm")]
            .into_iter()
            .filter(|_| may_be_file);
        let indexes =
            ["index.html", "index.htm", "index.xhtml"].map(|index| (direct.as_str(), index));
        files
            .chain(indexes)
            .find_map(|(start, end)| self.served.get(&[start, end].concat()).copied())
    }
}

/// Whether the file is HTML: by its extension or, where a host or a mirror may have left that open, by how it starts.
pub fn is_page(file: &Path) -> bool {
    match &*file
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase()
    {
        "html" | "htm" | "xhtml" => true,
        "" | "shtml" | "php" | "asp" | "aspx" | "jsp" => {
            let mut start = Vec::new();
            let _ =
                std::fs::File::open(file).and_then(|file| file.take(256).read_to_end(&mut start));
            let start =
                crate::named::words::trim(&String::from_utf8_lossy(&start)).to_ascii_lowercase();
            start.starts_with("<!doctype html") || start.starts_with("<html")
        }
        _ => false,
    }
}
