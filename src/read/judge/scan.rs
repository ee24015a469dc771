//! Turns a stretch of text into numbers, in the fastest way that suits it and the processor.

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::words;
use crate::message::Place;

/// Appends a number for each word of a text that has its margins, and returns its line breaks.
pub type Scanner = fn(&[u8], &mut Vec<u32>) -> u64;

/// The [`Scanner`] that uses vector instructions where it can.
pub fn fastest(padded: &[u8], numbers: &mut Vec<u32>) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(breaks) = avx2::scan(padded, numbers) {
        return breaks;
    }
    portable(padded, numbers)
}

/// The [`Scanner`] for any text on any processor. The vector code must agree with it.
pub fn portable(text: &[u8], numbers: &mut Vec<u32>) -> u64 {
    numbers.extend(words::spans(text).map(|word| words::value(&text[word])));
    Place::START.after(text).line - 1
}
