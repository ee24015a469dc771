//! The error type of the readers, the questions and the writers.

use super::{Place, Setting, Spelling, Warning};
use crate::error::ErrorKind;
use crate::machine::control;
use std::sync::Arc;
use std::{fmt, io};

/// A value, or why there is none.
pub type Result<T> = std::result::Result<T, Error>;

/// What is wrong, where, and what to do about it.
#[derive(Clone)]
pub struct Error(Box<Inner>);

/// Boxed, so that a `Result` in a reader's inner loop stays small.
#[derive(Clone)]
struct Inner {
    kind: ErrorKind,
    message: Warning,
    source: Option<Arc<io::Error>>,
    warnings: Vec<Warning>,
}

impl Error {
    /// Bad input or usage.
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::BadInput, Warning::new(text))
    }

    pub(crate) fn of_kind(kind: ErrorKind, message: Warning) -> Self {
        Self(Box::new(Inner {
            kind,
            message,
            source: None,
            warnings: Vec::new(),
        }))
    }

    pub(crate) fn no_plan(why: &str) -> Self {
        let message = Warning::new(format!("no plan exists: {why}"));
        Self::of_kind(ErrorKind::NoPlan, message)
    }

    /// A failure to write. Any other I/O error is one of reading, and `?` converts that.
    pub(crate) fn of_output(error: io::Error) -> Self {
        match error.downcast::<Self>() {
            // `Destination` has already made an error that names its file.
            Ok(named) => named,
            Err(error) => {
                let message = Warning::new(format!("cannot write the output: {error}"));
                Self::of_kind(ErrorKind::Output, message).caused_by(error)
            }
        }
    }

    /// A failure to write the file with this `name`.
    pub(crate) fn of_output_file(name: &str, error: io::Error) -> Self {
        let text = format!("cannot be written: {error}; choose another place");
        let message = Warning::new(text).within(name, None);
        Self::of_kind(ErrorKind::Output, message).caused_by(error)
    }

    fn caused_by(mut self, source: io::Error) -> Self {
        self.0.source = Some(Arc::new(source));
        self
    }

    /// Fails once the call that this thread works for is cancelled.
    pub(crate) fn if_cancelled() -> Result<()> {
        if control::is_cancelled() {
            let message = Warning::new("the call was cancelled");
            return Err(Self::of_kind(ErrorKind::Cancelled, message));
        }
        Ok(())
    }

    /// Keeps the `warnings` that came before this error, unless it has its own.
    pub(crate) fn after(mut self, warnings: &[Warning]) -> Self {
        if self.0.warnings.is_empty() {
            self.0.warnings = warnings.to_vec();
        }
        self
    }

    /// Says which `file` this is about, and which of its cases, unless it already names a file.
    pub(crate) fn within(mut self, file: &str, case: Option<usize>) -> Self {
        if self.0.kind != ErrorKind::Output {
            self.0.message = self.0.message.within(file, case);
        }
        self
    }

    /// Adds to the end of the message.
    pub(crate) fn and(mut self, more: &str) -> Self {
        self.0.message = self.0.message.and(more);
        self
    }

    /// The group that this error belongs to.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The name of the file at fault.
    pub fn file(&self) -> Option<&str> {
        self.0.message.file()
    }

    /// Where in that file the cause is.
    pub fn place(&self) -> Option<Place> {
        self.0.message.place()
    }

    /// The option that is at fault, or that would help.
    pub fn setting(&self) -> Option<Setting<'_>> {
        self.0.message.setting()
    }

    /// The warnings that arose before the error, one of which may explain it.
    pub fn warnings(&self) -> &[Warning] {
        &self.0.warnings
    }

    /// The whole message, with options in the given `spelling`. [`Display`](fmt::Display) spells
    /// them as methods.
    pub fn spelled(&self, spelling: Spelling) -> String {
        self.0.message.spelled(spelling)
    }
}

impl Place {
    pub(crate) fn error(self, text: impl Into<String>) -> Error {
        Error::of_kind(ErrorKind::BadInput, self.warning(text))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.message.fmt(out)
    }
}

/// `main` and `unwrap` show this form, so it is the message too.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}: {self}", self.0.kind)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(format!("cannot be read: {error}")).caused_by(error)
    }
}

impl From<crate::error::Error> for Error {
    fn from(error: crate::error::Error) -> Self {
        Self::of_kind(error.kind(), Warning::new(error.to_string()))
    }
}
