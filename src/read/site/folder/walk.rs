//! Lists the files under a folder, in an order that does not depend on the file system.

use crate::message::{Error, Result};
use crate::read::site::addresses::composed;
use std::collections::{HashMap, VecDeque};
use std::fs::{DirEntry, FileType};
use std::io;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Contents {
    /// Those of one folder stand together.
    pub files: Vec<Entry>,
    /// The path of each.
    pub folders: Vec<String>,
    /// For each further path of a folder, through a symbolic link, the one under which its files
    /// are listed. Both have their accents composed.
    pub aliases: HashMap<String, String>,
}

/// A file or a folder.
pub struct Entry {
    /// Within the root, with a slash after each folder.
    pub path: String,
    pub on_disk: PathBuf,
}

/// All but the hidden entries. Each real folder is entered once, so symbolic links cannot loop.
pub fn contents(root: &Path) -> Result<Contents> {
    let top = Entry {
        path: String::new(),
        on_disk: root.to_owned(),
    };
    let mut walk = Walk {
        contents: Contents::default(),
        real_root: root.canonicalize()?,
        entered: HashMap::new(),
        waiting: VecDeque::from([top]),
    };
    while let Some(folder) = walk.waiting.pop_front() {
        Error::if_cancelled()?;
        if let Err(error) = walk.visit(&folder) {
            let name = folder.on_disk.display();
            return Err(Error::new(format!("{name} cannot be read: {error}")));
        }
    }
    Ok(walk.contents)
}

struct Walk {
    contents: Contents,
    real_root: PathBuf,
    /// The path by which each real folder was entered.
    entered: HashMap<PathBuf, String>,
    waiting: VecDeque<Entry>,
}

impl Walk {
    fn visit(&mut self, folder: &Entry) -> io::Result<()> {
        let real = folder.on_disk.canonicalize()?;
        if let Some(first) = self.entered.get(&real) {
            self.contents
                .aliases
                .insert(composed(&folder.path), composed(first));
            return Ok(());
        }
        // A link to a folder above the root would bring in all that lies beside the site.
        if real != self.real_root && self.real_root.starts_with(&real) {
            return Ok(());
        }
        self.entered.insert(real, folder.path.clone());
        self.contents.folders.push(folder.path.clone());
        self.list(folder)
    }

    fn list(&mut self, folder: &Entry) -> io::Result<()> {
        let mut entries = folder.on_disk.read_dir()?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_cached_key(DirEntry::file_name);
        let mut inner_folders = Vec::new();
        for entry in entries {
            let name = entry.file_name();
            let name = name.to_string_lossy();
            if name.starts_with('.') {
                continue;
            }
            let path = format!("{}{name}", folder.path);
            let on_disk = entry.path();
            let own_type = entry.file_type()?;
            let real_type = followed(own_type, &on_disk);
            if real_type.is_file() {
                self.contents.files.push(Entry { path, on_disk });
            } else if real_type.is_dir() {
                let inner = Entry {
                    path: path + "/",
                    on_disk,
                };
                if own_type.is_symlink() {
                    // Links come last, so that a folder keeps its real name.
                    self.waiting.push_back(inner);
                } else {
                    inner_folders.push(inner);
                }
            }
        }
        // These are visited next, in order.
        for inner in inner_folders.into_iter().rev() {
            self.waiting.push_front(inner);
        }
        Ok(())
    }
}

/// The type of what an entry leads to. A broken symbolic link keeps its own.
fn followed(own_type: FileType, on_disk: &Path) -> FileType {
    if own_type.is_symlink()
        && let Ok(target) = on_disk.metadata()
    {
        return target.file_type();
    }
    own_type
}
