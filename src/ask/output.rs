//! Where replies go, and in what format.

use super::provenance::Provenance;
use crate::error::ErrorKind;
use crate::message::{Error, Result, Spelling, Warning, setting};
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

    /// The format that was set or that the extension names, or else an error that says so.
    pub fn required_format(&self) -> Result<Format> {
        let fault = || format!("no extension names a format; set {}", setting("format"));
        self.format.ok_or_else(|| Error::new(fault()))
    }

    /// Writes what a reply was rendered to earlier, unless that would replace one of its
    /// [`inputs`](super::Reply::inputs).
    pub fn write_bytes(self, bytes: &[u8], inputs: &[PathBuf]) -> Result<()> {
        for input in inputs {
            self.protect([&Provenance::of_path(input)])?;
        }
        let mut destination = self.target.open()?;
        let written = destination
            .write_all(bytes)
            .and_then(|()| destination.flush());
        written
            .and_then(|()| destination.commit())
            .map_err(Error::of_output)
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
        Ok(Sink {
            out: BufWriter::with_capacity(HELD, self.target.open()?),
            format,
            is_terminal: self.is_terminal,
        })
    }
}

impl<'a> Target<'a> {
    fn open(self) -> Result<Destination<'a>> {
        match self {
            Self::Stream(stream) => Ok(Destination::Stream(stream)),
            Self::File(path) => Destination::open(&path).map_err(|error| {
                let text = format!("cannot be written: {error}; choose another place");
                let message = Warning::new(text).within(&path.display().to_string(), None);
                Error::of_kind(ErrorKind::Output, message)
            }),
        }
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
