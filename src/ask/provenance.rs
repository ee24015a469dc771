//! Where something was read from, which its messages name and which no output may replace.

use super::input::Input;
use crate::message::{Error, Result, Warning};
use crate::read;
use crate::write::location::Identity;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone)]
pub enum Origin {
    Path(PathBuf),
    StandardInput,
    /// A stream or columns that the caller holds.
    Memory,
}

#[derive(Debug, Clone)]
pub struct Provenance {
    /// The name in messages.
    pub file: String,
    pub origin: Origin,
    /// The file or folder to protect. The path is absolute, since the working folder may change.
    pub on_disk: Option<PathBuf>,
    /// The reader's warnings about the file as a whole.
    pub warnings: Vec<Warning>,
}

impl Provenance {
    pub fn new(file: impl Into<String>, origin: Origin) -> Self {
        let on_disk = match &origin {
            Origin::Path(path) => std::path::absolute(path).ok(),
            _ => None,
        };
        Self {
            file: file.into(),
            origin,
            on_disk,
            warnings: Vec::new(),
        }
    }

    pub fn of_path(path: &Path) -> Self {
        Self::new(path.display().to_string(), Origin::Path(path.into()))
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Path(path) => Some(path),
            _ => None,
        }
    }

    pub fn warn(&mut self, warning: Warning) {
        self.warnings.push(warning.within(&self.file, None));
    }

    /// An `error` of reading, with the file's name and with the warnings that came before it.
    pub fn blame(&self, error: Error) -> Error {
        error.within(&self.file, None).after(&self.warnings)
    }

    /// Whether this input is the `file`, or is a folder whose reader reads it.
    pub fn reads(&self, file: &Identity) -> Result<bool> {
        match (&self.on_disk, &self.origin) {
            (Some(folder), _) if folder.is_dir() => {
                read::folder_reads(folder, |path| file.is_at(path))
                    .map_err(|error| self.blame(error))
            }
            (Some(path), _) => Ok(file.is_at(path)),
            (None, Origin::StandardInput) => Ok(Identity::of_stdin().as_ref() == Some(file)),
            (None, _) => Ok(false),
        }
    }
}

impl Input {
    /// Says that a stream or some columns came from the file at this `path`, so that no output
    /// replaces it.
    pub fn copy_of(mut self, path: impl AsRef<Path>) -> Self {
        self.provenance.on_disk = std::path::absolute(path).ok();
        self
    }
}
