//! Text in other encodings, made UTF-8.
//!
//! `encoding_rs_io` decodes what is asked for or marked. Two kinds of file are read unasked:
//! UTF-16 without a mark, and Windows-1252.

use super::stream::{Stream, Tally, watched};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memmem;
use std::io::{self, BufReader};

/// What a decoder puts in the place of bytes that make no character.
const REPLACEMENT: &str = "\u{fffd}";

/// The encoding that `head` shows, and the length of its byte-order mark.
pub fn encoding_of(head: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(head).unwrap_or_else(|| (unmarked_encoding(head), 0))
}

/// UTF-16 without a mark shows by a zero in every other byte.
fn unmarked_encoding(head: &[u8]) -> &'static Encoding {
    let (pairs, _) = head[..head.len().min(256)].as_chunks::<2>();
    let little = pairs
        .iter()
        .filter(|pair| matches!(pair, [1..=255, 0]))
        .count();
    let big = pairs
        .iter()
        .filter(|pair| matches!(pair, [0, 1..=255]))
        .count();
    if little * 3 > pairs.len() * 2 {
        UTF_16LE
    } else if big * 3 > pairs.len() * 2 {
        UTF_16BE
    } else {
        UTF_8
    }
}

/// The `stream` as UTF-8. A read fails where it is not valid in its `encoding`.
pub fn decoded(stream: Stream, encoding: &'static Encoding) -> Stream {
    // The decoder reports no damage, which shows as more replacements going out than came in.
    let written = Tally::default();
    let input = tallying(stream, replacement_in(encoding), written.clone());
    let output = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .build(input);
    let mut found = 0;
    let checked = watched(output, move |block| {
        found += memmem::find_iter(block, REPLACEMENT).count() as u64;
        if found > written.get() {
            return Err(io::Error::other(format!(
                "the {} text is damaged or cut short; export it again, as UTF-8",
                encoding.name()
            )));
        }
        Ok(())
    });
    // With a buffer to write to, the decoder never splits a character between blocks.
    Box::new(BufReader::new(checked))
}

fn replacement_in(encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        vec![0xfd, 0xff]
    } else if encoding == UTF_16BE {
        vec![0xff, 0xfd]
    } else {
        encoding.encode(REPLACEMENT).0.into()
    }
}

/// The `stream`, with each `pattern` in it counted, even one that lies across two blocks.
fn tallying(stream: Stream, pattern: Vec<u8>, tally: Tally) -> Stream {
    let mut recent = Vec::new();
    Box::new(watched(stream, move |block| {
        recent.extend_from_slice(block);
        tally.add(memmem::find_iter(&recent, &pattern).count());
        recent.drain(..recent.len().saturating_sub(pattern.len() - 1));
        Ok(())
    }))
}

/// Reads UTF-8, and as Windows-1252 what is not.
///
/// A file that has shown no UTF-8 before its first other byte is all Windows-1252. In one that
/// has, only the stray bytes are.
#[derive(Default)]
pub struct Lenient {
    seen_utf8: bool,
    seen_legacy: bool,
}

impl Lenient {
    /// Appends `bytes` to `text`. If they hold the file's first stray byte, says where it went.
    pub fn append(&mut self, bytes: &[u8], text: &mut String) -> Option<usize> {
        // Checking a whole block is several times faster than going by chunks.
        if let Ok(valid) = str::from_utf8(bytes) {
            self.append_valid(valid, text);
            return None;
        }
        let mut first_stray = None;
        for chunk in bytes.utf8_chunks() {
            self.append_valid(chunk.valid(), text);
            if !chunk.invalid().is_empty() && !self.seen_legacy {
                self.seen_legacy = true;
                first_stray = Some(text.len());
            }
            append_legacy(chunk.invalid(), text);
        }
        first_stray
    }

    fn append_valid(&mut self, valid: &str, text: &mut String) {
        if self.seen_legacy && !self.seen_utf8 {
            append_legacy(valid.as_bytes(), text);
        } else {
            self.seen_utf8 = self.seen_utf8 || !valid.is_ascii();
            text.push_str(valid);
        }
    }
}

fn append_legacy(bytes: &[u8], text: &mut String) {
    text.push_str(&WINDOWS_1252.decode_without_bom_handling(bytes).0);
}
