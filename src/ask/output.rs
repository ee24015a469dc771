//! Where replies go, and in what format.

use super::provenance::Provenance;
use crate::error::ErrorKind;
use crate::message::{Error, Result, Spelling, Warning};
use crate::write::destination::Destination;
use crate::write::{Format, html};
use std::fmt;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

/// Output is held back until there is this much, so that bad input found by then leaves none.
const HELD: usize = 1 << 16;

/// A file or a stream to write to, and the format.
#[must_use]
pub struct Output<'a> {
    target: Target<'a>,
    pub(super) format: Option<Format>,
    is_terminal: bool,
}

enum Target<'a> {
    File(PathBuf),
    Stream(Box<dyn Write + Send + 'a>),
}

impl<'a> Output<'a> {
    /// A file, which is written whole or not at all, and never over an input. Its extension picks
    /// the format.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self {
            format: Format::of_path(&path),
            target: Target::File(path),
            is_terminal: false,
        }
    }

    /// Any writer. If it is a pipe whose reader stops, the rest is dropped without an error.
    pub fn stream(stream: impl Write + Send + 'a) -> Self {
        Self {
            target: Target::Stream(Box::new(stream)),
            format: None,
            is_terminal: false,
        }
    }

    /// The format, whatever the extension says.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Says that a terminal shows the stream, so that lists and trees escape the control characters
    /// in names too.
    pub fn terminal(mut self, is_terminal: bool) -> Self {
        self.is_terminal = is_terminal;
        self
    }

    pub(super) fn path(&self) -> Option<&Path> {
        match &self.target {
            Target::File(path) => Some(path),
            Target::Stream(_) => None,
        }
    }

    /// Refuses a file that is one of the `inputs`.
    pub(super) fn protect<'p>(
        &self,
        inputs: impl IntoIterator<Item = &'p Provenance>,
    ) -> Result<()> {
        let Some(path) = self.path() else {
            return Ok(());
        };
        for input in inputs {
            input.protect_from(path)?;
        }
        Ok(())
    }

    pub(super) fn open(self, format: Format) -> Result<Sink<'a>> {
        let destination = match self.target {
            Target::Stream(stream) => Destination::Stream(stream),
            Target::File(path) => Destination::open(&path).map_err(|error| {
                let message =
                    Warning::new(format!("cannot be written: {error}; choose another place"));
                Error::of_kind(
                    ErrorKind::Output,
                    message.within(&path.display().to_string(), None),
                )
            })?,
        };
        Ok(Sink {
            out: BufWriter::with_capacity(HELD, destination),
            format,
            is_terminal: self.is_terminal,
        })
    }
}

/// An output that is open. Dropping it leaves a file as it was.
pub struct Sink<'a> {
    pub out: BufWriter<Destination<'a>>,
    pub format: Format,
    pub is_terminal: bool,
}

impl Sink<'_> {
    /// Whether whoever read the output has stopped.
    pub fn is_closed(&self) -> bool {
        matches!(self.out.get_ref(), Destination::Closed)
    }

    /// Writes what follows the last of so many `cases`, and all that is held back.
    pub fn end(&mut self, cases: usize, spelling: Spelling) -> Result<()> {
        if self.format == Format::Html && cases > 0 {
            html::end(&mut self.out, cases, spelling).map_err(Error::of_output)?;
        }
        self.out.flush().map_err(Error::of_output)
    }

    /// Puts a file in its place, after [`end`](Self::end).
    pub fn commit(self) -> Result<()> {
        let (destination, _) = self.out.into_parts();
        destination.commit().map_err(Error::of_output)
    }

    /// Drops what is held back.
    pub fn abandon(self) {
        drop(self.out.into_parts());
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Output")
            .field("path", &self.path())
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}
