//! A window that moves over an input as valid text with LF line ends, so that no reader needs the whole file.

use super::{Error, Place, Result, Source};
use encoding_rs::WINDOWS_1252;
use std::io::Read;

/// The most bytes in one row, name or label. A quote that is never closed runs into this limit at once.
pub const MAX_FIELD: usize = 1 << 20;
const BLOCK: u64 = 256 << 10;

pub fn too_long(place: Place) -> Error {
    place.error(format!(
        "this row or name passes the limit of {} MiB; is a quote left open?",
        MAX_FIELD >> 20
    ))
}

pub struct Window {
    pub source: Source,
    pub text: String,
    /// The place of the first byte of `text`.
    pub start: Place,
    /// Whether `text` runs to the end of the input.
    pub ended: bool,
    /// Bytes that wait for the next block: part of a character, or a CR that an LF may follow.
    held: Vec<u8>,
    seen_utf8: bool,
    seen_legacy: bool,
}

impl Window {
    pub fn new(source: Source) -> Result<Self> {
        source.require_text()?;
        let (text, held) = (String::new(), Vec::new());
        let mut window = Self {
            source,
            text,
            start: Place::START,
            ended: false,
            held,
            seen_utf8: false,
            seen_legacy: false,
        };
        window.advance(0)?;
        Ok(window)
    }

    /// The whole input at once.
    pub fn whole(source: Source) -> Result<String> {
        let mut window = Self::new(source)?;
        while !window.ended {
            window.extend()?;
        }
        Ok(window.text)
    }

    pub fn place(&self, offset: usize) -> Place {
        self.start.after(&self.text.as_bytes()[..offset])
    }

    /// Drops the first `consumed` bytes and reads on. What is left must be less than one field may be.
    pub fn advance(&mut self, consumed: usize) -> Result<()> {
        self.start = self.place(consumed);
        self.text.drain(..consumed);
        if self.text.len() > MAX_FIELD {
            return Err(too_long(self.start));
        }
        self.extend()
    }

    fn extend(&mut self) -> Result<()> {
        let mut bytes = std::mem::take(&mut self.held);
        bytes.reserve(BLOCK as usize);
        self.ended = self.source.by_ref().take(BLOCK).read_to_end(&mut bytes)? < BLOCK as usize;
        let unfinished = match bytes[..] {
            _ if self.ended => 0,
            [.., b'\r' | 0xc0..] => 1,
            [.., 0xe0..=0xff, 0x80..0xc0] => 2,
            [.., 0xf0..=0xff, 0x80..0xc0, 0x80..0xc0] => 3,
            _ => 0,
        };
        let (complete, mut from) = (bytes.len() - unfinished, 0);
        for at in memchr::memchr_iter(b'\r', &bytes[..complete]) {
            self.decode(&bytes[from..at]);
            self.text.push('\n');
            from = at + 1 + usize::from(bytes.get(at + 1) == Some(&b'\n'));
        }
        self.decode(&bytes[from..complete]);
        bytes.drain(..complete);
        self.held = bytes;
        Ok(())
    }

    /// Appends `bytes`. A file that has shown no UTF-8 before its first other byte is all Windows-1252; in one that
    /// has, only the stray bytes are.
    fn decode(&mut self, bytes: &[u8]) {
        let all_legacy = |window: &Self| window.seen_legacy && !window.seen_utf8;
        if let (false, Ok(text)) = (all_legacy(self), str::from_utf8(bytes)) {
            self.seen_utf8 = self.seen_utf8 || !text.is_ascii();
            return self.text.push_str(text);
        }
        for chunk in bytes.utf8_chunks() {
            if all_legacy(self) {
                self.text.push_str(
                    &WINDOWS_1252
                        .decode_without_bom_handling(chunk.valid().as_bytes())
                        .0,
                );
            } else {
                self.seen_utf8 |= !chunk.valid().is_ascii();
                self.text.push_str(chunk.valid());
            }
            if !chunk.invalid().is_empty() && !std::mem::replace(&mut self.seen_legacy, true) {
                let line = self.place(self.text.len()).line;
                self.source.log.warn(format!(
                    "line {line} is not UTF-8, so it is read as Windows-1252; if names look wrong, save the file as UTF-8"
                ));
            }
            self.text
                .push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
        }
    }

    /// Calls `visit` with each line that is not blank, trimmed, and its number.
    pub fn each_line(mut self, mut visit: impl FnMut(&str, u64)) -> Result<()> {
        loop {
            let complete = if self.ended {
                self.text.len()
            } else {
                self.text.rfind('\n').map_or(0, |at| at + 1)
            };
            for (line, number) in self.text[..complete]
                .lines()
                .map(crate::named::words::trim)
                .zip(self.start.line..)
            {
                if !line.is_empty() {
                    visit(line, number);
                }
            }
            if self.ended {
                return Ok(());
            }
            self.advance(complete)?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_and_line_ends_survive_a_block_boundary() {
        for shift in 0..16 {
            let padding = "x".repeat(BLOCK as usize - shift);
            let source = Source::of(format!("{padding}é\r\n€\r𝄞\r\r\n")).unwrap();
            let log = source.log.clone();
            assert_eq!(
                Window::whole(source).unwrap(),
                format!("{padding}é\n€\n𝄞\n\n")
            );
            assert!(log.take_warnings().is_empty());
        }
    }

    #[test]
    fn legacy_bytes_are_read_as_windows_1252() {
        let read = |bytes: &[u8]| Window::whole(Source::of(bytes).unwrap()).unwrap();
        assert_eq!(read(b"Zo\xeb \xc9\x94"), "Zoë É”");
        assert_eq!(read(b"Zo\xc3\xab L\xe9a Zo\xc3\xab"), "Zoë Léa Zoë");
    }
}
