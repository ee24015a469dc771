//! Where an input was read from, so that messages can name it and no output replaces it.

use crate::message::{Error, Warning};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Provenance {
    /// The name in messages.
    pub file: String,
    /// The file or folder to protect. The path is absolute, since the working folder may change.
    pub on_disk: Option<OsString>,
    pub is_stdin: bool,
    /// The reader's warnings about the file as a whole.
    pub warnings: Vec<Warning>,
}

impl Provenance {
    /// Of a stream or some columns that the caller holds.
    pub fn new(file: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            on_disk: None,
            is_stdin: false,
            warnings: Vec::new(),
        }
    }

    pub fn of_path(path: &Path) -> Self {
        Self {
            on_disk: std::path::absolute(path).ok().map(PathBuf::into_os_string),
            ..Self::new(path.display().to_string())
        }
    }

    pub fn of_stdin() -> Self {
        Self {
            is_stdin: true,
            ..Self::new("standard input")
        }
    }

    pub fn warn(&mut self, warning: Warning) {
        self.warnings.push(warning.within(&self.file, None));
    }

    /// An `error` of reading, with the file's name and with the warnings that came before it.
    pub fn blame(&self, error: Error) -> Error {
        error.within(&self.file, None).after(&self.warnings)
    }
}
