//! What a word of a judge's file is, and which number it stands for.

use std::ops::Range;

/// Stands for any word that is not a number below `u32::MAX`. Every range of a judge's format
/// excludes it.
pub const BAD: u32 = u32::MAX;

/// The number of spaces that must come before and after a text that is scanned, so that vector
/// loads stay in bounds.
pub const MARGIN: usize = 64;

/// The number that a `word` spells, or `BAD`.
pub fn value(word: &[u8]) -> u32 {
    let digits = match word {
        [b'+', digits @ ..] if !digits.is_empty() => digits,
        _ => word,
    };
    digits.iter().try_fold(0, append_digit).unwrap_or(BAD)
}

fn append_digit(number: u32, &byte: &u8) -> Option<u32> {
    let digit = char::from(byte).to_digit(10)?;
    number.checked_mul(10)?.checked_add(digit)
}

/// Where each word of `text` is.
pub fn spans(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while let length @ 1.. = space(&text[at..]) {
            at += length;
        }
        let start = at;
        // Nearly every byte is a digit, which is the cheaper test.
        while at < text.len() && (text[at].is_ascii_digit() || space(&text[at..]) == 0) {
            at += 1;
        }
        (at > start).then_some(start..at)
    })
}

/// The length of the white space that `text` starts with.
#[inline]
fn space(text: &[u8]) -> usize {
    match text {
        // DOS ends a file with 0x1a.
        [b' ' | b'\t'..=b'\r' | 0x1a, ..] => 1,
        // Text that is copied from a web page has the wider kinds.
        [0xc2, 0x85 | 0xa0, ..] => 2,
        [0xe2, 0x80, 0x80..=0x8b | 0xa8 | 0xa9 | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] => 3,
        // Files that were joined have byte-order marks inside.
        [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}
