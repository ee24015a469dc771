//! Where in a text something stands.

use std::fmt;

/// A line of an input, and perhaps a column of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Place {
    /// Counted from 1. In a workbook it is the row.
    pub line: u64,
    /// Counted in characters from 1; 0 stands for the whole line.
    pub column: u64,
}

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    pub(crate) fn line(line: impl Into<u64>) -> Self {
        Self {
            line: line.into(),
            column: 0,
        }
    }

    /// The place that follows UTF-8 `text` which starts here. LF, CRLF and CR each end a line.
    pub(crate) fn after(self, text: &[u8]) -> Self {
        let feeds = memchr::memchr_iter(b'\n', text).count();
        let lone_returns = memchr::memchr_iter(b'\r', text)
            .filter(|&at| text.get(at + 1) != Some(&b'\n'))
            .count();
        self.after_breaks(text, (feeds + lone_returns) as u64)
    }

    /// As `after`, where the line `breaks` in the text are already counted.
    pub(crate) fn after_breaks(self, text: &[u8], breaks: u64) -> Self {
        let line = self.line + breaks;
        if breaks > 0
            && let Some(last) = memchr::memrchr2(b'\n', b'\r', text)
        {
            return Self {
                line,
                column: 1 + characters(&text[last + 1..]),
            };
        }
        Self {
            line,
            column: self.column + characters(text),
        }
    }
}

fn characters(text: &[u8]) -> u64 {
    if text.is_ascii() {
        return text.len() as u64;
    }
    // Every byte of a character but the first has the form 10xxxxxx.
    text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}", self.line)?;
        if self.column > 0 {
            write!(out, ", column {}", self.column)?;
        }
        Ok(())
    }
}
