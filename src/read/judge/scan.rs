//! Turns a stretch of text into numbers, in the fastest way that suits it and the processor.

#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use super::{portable, words};
use crate::message::Place;
use std::sync::LazyLock;

/// Appends a number for each word of a text that has its margins, and returns its line breaks.
pub type Scanner = fn(&[u8], &mut Vec<u32>) -> u64;

/// A scanner that may give up. The caller must then drop whatever it has appended.
pub type FallibleScanner = fn(&[u8], &mut Vec<u32>) -> Option<u64>;

/// The fastest first. The last is the one that needs nothing of the processor.
pub const FAST_SCANNERS: &[FallibleScanner] = &[
    #[cfg(target_arch = "x86_64")]
    avx512::scan,
    #[cfg(target_arch = "x86_64")]
    avx2::scan,
    portable::scan,
];

static IS_SIMD_OFF: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("ROOTWARD_SIMD").is_some_and(|value| value == "off"));

/// The [`Scanner`] that uses the first of the fast ones to succeed.
pub fn fastest(padded: &[u8], numbers: &mut Vec<u32>) -> u64 {
    let first = if *IS_SIMD_OFF {
        FAST_SCANNERS.len() - 1
    } else {
        0
    };
    let before = numbers.len();
    for attempt in &FAST_SCANNERS[first..] {
        if let Some(breaks) = attempt(padded, numbers) {
            return breaks;
        }
        numbers.truncate(before);
    }
    word_by_word(padded, numbers)
}

/// The [`Scanner`] for any text. All the others must agree with it.
pub fn word_by_word(text: &[u8], numbers: &mut Vec<u32>) -> u64 {
    numbers.extend(words::spans(text).map(|word| words::value(&text[word])));
    Place::START.after(text).line - 1
}
