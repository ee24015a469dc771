//! Where something was read from, which its messages name and which no output may replace.

use crate::message::{Error, Result, Warning};
use crate::read;
use same_file::Handle;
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
    /// What the reader doubted of the file as a whole.
    pub warnings: Vec<Warning>,
}

impl Provenance {
    pub fn new(file: impl Into<String>, origin: Origin) -> Self {
        Self {
            file: file.into(),
            origin,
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

    /// Refuses an `output` that would replace this file, or a page of it if it is a folder.
    pub fn protect_from(&self, output: &Path) -> Result<()> {
        match output.canonicalize() {
            Ok(output) if output.is_file() && self.is_or_holds(&output) => {
                let error = Error::new("the output would replace an input; choose another name");
                Err(error.within(&output.display().to_string(), None))
            }
            _ => Ok(()),
        }
    }

    fn is_or_holds(&self, file: &Path) -> bool {
        match &self.origin {
            Origin::Path(path) => path
                .canonicalize()
                .is_ok_and(|path| path == file || read::has_page(&path, file)),
            Origin::StandardInput => match (Handle::stdin(), Handle::from_path(file)) {
                (Ok(input), Ok(file)) => input == file,
                _ => false,
            },
            Origin::Memory => false,
        }
    }
}
