//! A window that moves over an input as valid text with LF line ends, so that no reader needs the
//! whole file.

use super::allowance::{Allowance, TextCost};
use super::source::Source;
use crate::message::{Error, Place, Result};
use std::io::Read;

/// The most bytes in one row, name or label. A quote that is never closed soon runs into it.
pub const MAX_FIELD: usize = 1 << 20;
const BLOCK: usize = 256 << 10;

pub fn too_long(place: Place) -> Error {
    place.error(format!(
        "this row or name passes the limit of {} MiB; is a quote left open?",
        MAX_FIELD >> 20
    ))
}

/// Refuses a `cell` on this `line` that is too long, in a format that has no quotes to blame.
pub fn require_cell(cell: &str, line: u64) -> Result<()> {
    if cell.len() > MAX_FIELD {
        let text = format!("a cell passes the limit of {} MiB", MAX_FIELD >> 20);
        return Err(Place::line(line).error(text));
    }
    Ok(())
}

pub struct Window {
    source: Source,
    pub text: String,
    /// The place of the first byte of `text`.
    pub start: Place,
    /// Whether `text` runs to the end of the input.
    pub ended: bool,
    /// Bytes that wait for the next block.
    held: Vec<u8>,
}

impl Window {
    pub fn new(source: Source) -> Result<Self> {
        source.require_text()?;
        let mut window = Self {
            source,
            text: String::new(),
            start: Place::START,
            ended: false,
            held: Vec::new(),
        };
        window.extend()?;
        Ok(window)
    }

    /// The whole input at once, for a reader to which it has this `cost`.
    pub fn whole(source: Source, cost: &TextCost) -> Result<String> {
        let mut window = Self::new(source)?;
        let mut held = cost.of(&window.text);
        while !window.ended {
            let counted = window.text.len();
            window.extend()?;
            held += cost.of(&window.text[counted..]);
            window.allowance().require_held(held, cost.parts)?;
        }
        Ok(window.text)
    }

    pub fn allowance(&self) -> &Allowance {
        &self.source.allowance
    }

    pub fn place(&self, offset: usize) -> Place {
        self.start.after(&self.text.as_bytes()[..offset])
    }

    /// Drops the first `consumed` bytes and reads on. What is left must fit in one field.
    pub fn advance(&mut self, consumed: usize) -> Result<()> {
        self.start = self.place(consumed);
        self.text.drain(..consumed);
        if self.text.len() > MAX_FIELD {
            return Err(too_long(self.start));
        }
        self.extend()
    }

    /// Adds a block of the input to the text.
    fn extend(&mut self) -> Result<()> {
        let mut bytes = std::mem::take(&mut self.held);
        bytes.reserve(BLOCK);
        let count = self
            .source
            .by_ref()
            .take(BLOCK as u64)
            .read_to_end(&mut bytes)?;
        self.ended = count < BLOCK;
        let waiting = if self.ended {
            0
        } else {
            unfinished_length(&bytes)
        };
        let complete = bytes.len() - waiting;
        let mut line_start = 0;
        for at in memchr::memchr_iter(b'\r', &bytes[..complete]) {
            self.append(&bytes[line_start..at])?;
            self.text.push('\n');
            line_start = at + 1 + usize::from(bytes.get(at + 1) == Some(&b'\n'));
        }
        self.append(&bytes[line_start..complete])?;
        bytes.drain(..complete);
        self.held = bytes;
        Ok(())
    }

    fn append(&mut self, bytes: &[u8]) -> Result<()> {
        match str::from_utf8(bytes) {
            Ok(text) => self.text.push_str(text),
            Err(error) => {
                let place = self.place(self.text.len());
                let line = place.after(&bytes[..error.valid_up_to()]).line;
                return Err(self.source.not_utf8(Place::line(line), "windows-1252"));
            }
        }
        Ok(())
    }
}

/// How many of the last `bytes` the next block may complete: part of a character, or a CR that an
/// LF may follow.
fn unfinished_length(bytes: &[u8]) -> usize {
    match bytes {
        [.., b'\r' | 0xc0..] => 1,
        [.., 0xe0..=0xff, 0x80..0xc0] => 2,
        [.., 0xf0..=0xff, 0x80..0xc0, 0x80..0xc0] => 3,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_and_line_ends_survive_a_block_boundary() {
        for shift in 0..16 {
            let padding = "x".repeat(BLOCK - shift);
            let source = Source::of(format!("{padding}é\r\n€\r𝄞\r\r\n")).unwrap();
            assert_eq!(
                Window::whole(source, &TextCost::LIST).unwrap(),
                format!("{padding}é\n€\n𝄞\n\n")
            );
        }
    }

    #[test]
    fn a_byte_that_is_no_utf8_is_refused_with_its_line() {
        for lines in [0, 2, BLOCK] {
            let bytes = ["é\r\n".repeat(lines).as_bytes(), b"a\nZo\xeb\n"].concat();
            let error = Window::whole(Source::of(bytes).unwrap(), &TextCost::LIST).unwrap_err();
            assert_eq!(error.place(), Some(Place::line(lines as u64 + 2)));
        }
    }
}
