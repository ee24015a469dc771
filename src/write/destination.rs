//! Where bytes go. A file is replaced whole, or not at all.

use super::location::Location;
use super::replace::Draft;
use crate::message::{Error, Result};
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

pub enum Destination<'a> {
    /// The caller's writer.
    Stream(Box<dyn Write + Send + 'a>),
    /// A device or a pipe, which cannot be replaced, and its name in messages.
    Device(File, String),
    File(Box<Draft>),
    /// A pipe whose reader has stopped. That is no fault, and what is left to write is dropped.
    Closed,
}

impl Destination<'_> {
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let opened = Location::of_path(path).and_then(|location| {
            if location.is_stream() {
                let device = File::options().append(true).open(path)?;
                return Ok(Self::Device(device, name.clone()));
            }
            Ok(Self::File(Draft::new(name.clone(), location)?.into()))
        });
        opened.map_err(|error| Error::of_output_file(&name, error))
    }

    /// The draft that has still to replace its file, if this is a file.
    pub fn into_draft(self) -> Option<Draft> {
        match self {
            Self::File(draft) => Some(*draft),
            _ => None,
        }
    }

    /// Makes a `call` on the writer. If that is a closed pipe, the result is `if_closed`.
    fn attempt<T>(
        &mut self,
        if_closed: T,
        call: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> io::Result<T> {
        let (result, name) = match self {
            Self::Stream(stream) => (call(stream), None),
            Self::Device(device, name) => (call(device), Some(&*name)),
            Self::File(draft) => (call(&mut draft.file), Some(&draft.name)),
            Self::Closed => return Ok(if_closed),
        };
        match (result, name) {
            (Err(error), _) if error.kind() == ErrorKind::BrokenPipe => {
                *self = Self::Closed;
                Ok(if_closed)
            }
            (Err(error), Some(name)) => Err(io::Error::new(
                error.kind(),
                Error::of_output_file(name, error),
            )),
            (result, _) => result,
        }
    }
}

impl Write for Destination<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(bytes.len(), |out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt((), |out| out.flush())
    }
}
