//! What is wrong with an input, and where.

use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

/// A line and a column, both from 1. A column of 0 stands for the whole line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub line: u64,
    pub column: u64,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn line(line: impl Into<u64>) -> Self {
        Self {
            line: line.into(),
            column: 0,
        }
    }

    /// The place that follows UTF-8 `text` which starts here. LF, CRLF and CR each end a line.
    pub fn after(self, text: &[u8]) -> Self {
        let lone_returns = memchr::memchr_iter(b'\r', text)
            .filter(|&at| text.get(at + 1) != Some(&b'\n'))
            .count();
        self.after_breaks(
            text,
            (memchr::memchr_iter(b'\n', text).count() + lone_returns) as u64,
        )
    }

    /// As `after`, where the line `breaks` in the text are already counted.
    pub fn after_breaks(self, text: &[u8], breaks: u64) -> Self {
        let last_break = if breaks == 0 {
            None
        } else {
            memchr::memrchr2(b'\n', b'\r', text)
        };
        let (column, tail) = last_break.map_or((self.column, text), |at| (1, &text[at + 1..]));
        let letters = if tail.is_ascii() {
            tail.len()
        } else {
            tail.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
        };
        Self {
            line: self.line + breaks,
            column: column + letters as u64,
        }
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error(Box::new((Some(self), message.into())))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}", self.line)?;
        if self.column > 0 {
            write!(out, ", column {}", self.column)
        } else {
            Ok(())
        }
    }
}

/// A message that says what is wrong and what to do, with its place if it has one. The caller adds the file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<(Option<Place>, String)>);

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new((None, message.into())))
    }

    /// Adds to the end of the message.
    pub fn and(mut self, more: &str) -> Self {
        self.0.1 += more;
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            (Some(place), message) => write!(out, "{place}: {message}"),
            (None, message) => out.write_str(message),
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(format!("cannot be read: {error}"))
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self::new(error.to_string())
    }
}
