//! Why a run ends early, and the exit status that says so.

use crate::ErrorKind;
use crate::named::words::printable;
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(Debug)]
pub enum Failure {
    /// Bad input or usage.
    Bad(String),
    NoPlan(String),
    /// A checked plan is invalid, as the output says.
    Invalid,
    /// Whoever read the output has stopped.
    Closed,
}

impl Failure {
    pub fn bad(message: impl Into<String>) -> Self {
        Self::Bad(message.into())
    }

    /// A library error of this `kind`, already put in the user's words.
    pub fn of_kind(kind: ErrorKind, message: String) -> Self {
        if kind == ErrorKind::NoPlan {
            Self::NoPlan(format!("no plan exists: {message}"))
        } else {
            Self::Bad(message)
        }
    }

    /// Says in what file or case the failure arose.
    pub fn within(self, place: &str) -> Self {
        match self {
            Self::Bad(message) => Self::Bad(format!("{place}: {message}")),
            Self::NoPlan(message) => Self::NoPlan(format!("{place}: {message}")),
            other => other,
        }
    }

    pub fn report(self) -> ExitCode {
        if let Self::Bad(message) | Self::NoPlan(message) = &self {
            let _ = writeln!(io::stderr(), "rootward: {}", printable(message));
        }
        ExitCode::from(match self {
            Self::Closed => 0,
            Self::NoPlan(_) | Self::Invalid => 1,
            Self::Bad(_) => 2,
        })
    }
}

/// Errors of reading are `read::Error`s, so a bare one is of writing.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::Closed
        } else {
            Self::Bad(format!("cannot write the output: {error}"))
        }
    }
}

impl From<crate::read::Error> for Failure {
    fn from(error: crate::read::Error) -> Self {
        Self::Bad(error.spelled(super::flag))
    }
}
