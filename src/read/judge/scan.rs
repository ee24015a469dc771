//! Turns a stretch of text into numbers, in the portable way. The vector code must agree with it.

use std::ops::Range;

/// Stands for any word that is not a number below itself. Every range of a judge's format excludes it.
pub const BAD: u32 = u32::MAX;
/// The number of spaces that must come before and after the text, so that vector loads stay in bounds.
pub const MARGIN: usize = 64;

/// Appends a number for each word of the text within the margins of `padded`, and returns its line breaks.
pub fn scan(padded: &[u8], numbers: &mut Vec<u32>) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(breaks) = super::avx2::scan(padded, numbers) {
        return breaks;
    }
    portable(padded, numbers)
}

pub fn portable(text: &[u8], numbers: &mut Vec<u32>) -> u64 {
    numbers.extend(words(text).map(|word| value(&text[word])));
    crate::read::Place::START.after(text).line - 1
}

pub fn value(word: &[u8]) -> u32 {
    let digits = word
        .strip_prefix(b"+")
        .filter(|digits| !digits.is_empty())
        .unwrap_or(word);
    let append = |number: u32, &byte: &u8| {
        number
            .checked_mul(10)?
            .checked_add(char::from(byte).to_digit(10)?)
    };
    digits.iter().try_fold(0, append).unwrap_or(BAD)
}

/// Where each word of `text` is.
pub fn words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while let length @ 1.. = space(&text[at..]) {
            at += length;
        }
        let start = at;
        while at < text.len() && (text[at].is_ascii_digit() || space(&text[at..]) == 0) {
            at += 1;
        }
        (at > start).then_some(start..at)
    })
}

/// The length of the white space that `text` starts with. Text copied from a web page has the wider kinds, files
/// that were joined have byte-order marks inside, and DOS ends a file with 0x1a.
#[inline]
fn space(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t'..=b'\r' | 0x1a, ..] => 1,
        [0xc2, 0x85 | 0xa0, ..] => 2,
        [0xe2, 0x80, 0x80..=0x8b | 0xa8 | 0xa9 | 0xaf, ..]
        | [0xe3, 0x80, 0x80, ..]
        | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}
