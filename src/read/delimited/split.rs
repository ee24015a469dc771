//! Cuts text into rows and cells.
//!
//! This is not left to a CSV crate, which would accept a quote that is never closed, and would not
//! see one that follows padding.

use super::marks::Marks;
use crate::message::{Place, Result};
use crate::read::table::Batch;
use crate::read::window::{MAX_FIELD, too_long};
use memchr::memchr_iter;
use std::cell::OnceCell;

/// What was cut from a text.
pub struct Split {
    /// The complete rows, up to any error.
    pub batch: Batch,
    /// How many bytes of the text those rows take up, or the error that ended them.
    pub consumed: Result<usize>,
}

/// Cuts a `text` that starts at `line`. Unless the input has `ended`, the last row may go on, and
/// is left for the next call.
pub fn split(text: &str, line: u64, separator: u8, ended: bool) -> Split {
    let mut splitter = Splitter {
        text,
        separator,
        ended,
        line,
        boundaries: Marks::of(text.as_bytes(), [separator, b'\n']),
        quotes: OnceCell::new(),
        batch: Batch::over(text),
    };
    Split {
        consumed: splitter.rows(),
        batch: splitter.batch,
    }
}

/// Its methods take the offset at which something starts, and return that at which it ends: at a
/// separator, a line feed or the end of the text. `None` means that more text is needed.
struct Splitter<'a> {
    text: &'a str,
    separator: u8,
    ended: bool,
    line: u64,
    /// The separators and line feeds.
    boundaries: Marks,
    /// The quotes and line feeds, once a cell has a quote.
    quotes: OnceCell<Marks>,
    batch: Batch,
}

/// The quote that closes a cell, and what stands before it.
struct Closing {
    close: usize,
    has_doubled: bool,
    breaks: usize,
}

impl Splitter<'_> {
    fn rows(&mut self) -> Result<usize> {
        let mut start = 0;
        loop {
            while self.byte(start) == Some(b'\n') {
                start += 1;
                self.line += 1;
            }
            match self.row(start)? {
                None => return Ok(start),
                Some(end) if end == self.text.len() => return Ok(end),
                Some(end) => start = end + 1,
            }
            self.line += 1;
        }
    }

    #[inline]
    fn row(&mut self, start: usize) -> Result<Option<usize>> {
        let first_line = self.line;
        let mut at = start;
        while let Some(end) = self.cell(at)? {
            if end - start > MAX_FIELD {
                return Err(too_long(Place::line(first_line)));
            }
            match self.byte(end) {
                None if !self.ended => break,
                None | Some(b'\n') => {
                    self.batch.end_row(first_line);
                    return Ok(Some(end));
                }
                Some(_) => at = end + 1,
            }
        }
        Ok(None)
    }

    #[inline]
    fn cell(&mut self, start: usize) -> Result<Option<usize>> {
        let open = self.after_padding(start);
        if self.byte(open) == Some(b'"') {
            return self.quoted_cell(start, open);
        }
        let end = self.boundaries.next(start);
        // Several spaces in a row are one separator.
        if end > start || self.separator != b' ' {
            self.batch.push_part(start..end);
        }
        Ok(Some(end))
    }

    /// A cell that has a quote at `open`.
    #[inline]
    fn quoted_cell(&mut self, start: usize, open: usize) -> Result<Option<usize>> {
        let Some(Closing {
            close,
            has_doubled,
            breaks,
        }) = self.closing_quote(open)
        else {
            if !self.ended {
                return Ok(None);
            }
            return Err(Place::line(self.line)
                .error("a quote opens here and is never closed; close it, or double it"));
        };
        let inside = || &self.text[open + 1..close];
        let end = self.after_padding(close + 1);
        if !self.is_boundary(end) {
            return self.cell_with_quotes(start, close, breaks).map(Some);
        }
        if breaks > 0 && self.holds_rows(inside(), breaks) {
            return Err(Place::line(self.line).error(
                "a quote opens here, and the lines up to the next one look like rows; if the \
                 quotes belong to the text, double them, and if this is one cell, put it on one \
                 line",
            ));
        }
        if has_doubled {
            self.batch.push(&inside().replace("\"\"", "\""));
        } else {
            self.batch.push_part(open + 1..close);
        }
        self.line += breaks as u64;
        Ok(Some(end))
    }

    /// The quote that closes the one at `open`.
    #[inline]
    fn closing_quote(&self, open: usize) -> Option<Closing> {
        let mark = || Marks::of(self.text.as_bytes(), *b"\"\n");
        let quotes = self.quotes.get_or_init(mark);
        let mut closing = Closing {
            close: open,
            has_doubled: false,
            breaks: 0,
        };
        loop {
            closing.close = quotes.next(closing.close + 1);
            if self.byte(closing.close)? == b'\n' {
                closing.breaks += 1;
            } else if self.byte(closing.close + 1) == Some(b'"') {
                closing.has_doubled = true;
                closing.close += 1;
            } else {
                return Some(closing);
            }
        }
    }

    /// Whether the text `inside` quotes, which has this many line `breaks`, has exactly the
    /// separators that whole rows would have. Two stray quotes in one column make such a cell.
    /// Prose is told apart by the space after its commas.
    #[cold]
    fn holds_rows(&self, inside: &str, breaks: usize) -> bool {
        let separators_in = |text: &str| memchr_iter(self.separator, text.as_bytes()).count();
        let last_line = inside.lines().next_back().unwrap_or_default();
        let Some(above) = self.batch.len().checked_sub(1) else {
            return false;
        };
        let per_row = self.batch.row(above).len() - 1;
        per_row > 0
            && !inside.contains(&format!("{} ", self.separator as char))
            && separators_in(inside) == breaks * per_row
            && separators_in(last_line) == self.batch.open_cells()
    }

    /// A cell whose quotes are part of its text, as in `"Big" Joe`. They must be on one line.
    fn cell_with_quotes(&mut self, start: usize, close: usize, breaks: usize) -> Result<usize> {
        if breaks > 0 {
            return Err(Place::line(self.line).error(
                "a quote opens here and is not closed at the end of a cell; close it, or double it",
            ));
        }
        let end = self.boundaries.next(close);
        self.batch.push_part(start..end);
        Ok(end)
    }

    #[inline]
    fn byte(&self, at: usize) -> Option<u8> {
        self.text.as_bytes().get(at).copied()
    }

    #[inline]
    fn is_boundary(&self, at: usize) -> bool {
        self.byte(at)
            .is_none_or(|byte| byte == self.separator || byte == b'\n')
    }

    #[inline]
    fn after_padding(&self, from: usize) -> usize {
        let is_padding = |&&byte: &&u8| matches!(byte, b' ' | b'\t') && byte != self.separator;
        let rest = &self.text.as_bytes()[from..];
        from + rest.iter().take_while(is_padding).count()
    }
}
