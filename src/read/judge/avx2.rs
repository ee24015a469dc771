//! Turns plain digits and white space into numbers with AVX2. Anything else is left to the portable twin.
//!
//! Bit masks of 64 bytes show where numbers end. The eight bytes before each end are copied side by side, and then
//! converted eight numbers at a time.
#![allow(unsafe_code)]

use super::scan::{MARGIN, value};
use std::arch::x86_64::*;

/// How many numbers are gathered before they are converted: few enough to stay in the nearest cache.
const BATCH: usize = 512;

/// As `scan::portable`, or `None` with `numbers` unchanged if the processor or the text does not suit.
pub fn scan(padded: &[u8], numbers: &mut Vec<u32>) -> Option<u64> {
    if !(is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt"))
    {
        return None;
    }
    let before = numbers.len();
    // SAFETY: the processor has the features that the function is compiled for.
    let breaks = unsafe { scan_plain(padded, numbers) };
    if breaks.is_none() {
        numbers.truncate(before);
    }
    breaks
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn scan_plain(padded: &[u8], numbers: &mut Vec<u32>) -> Option<u64> {
    // A block adds at most 32 numbers, and the copying below may run past the last.
    let (mut gathered, mut count) = ([[0u8; 8]; BATCH + 40], 0);
    let (mut breaks, mut last_digits, mut last_returns) = (0, 0u64, 0u64);
    let mut long_numbers = Vec::new();
    for start in (MARGIN..padded.len() - 63).step_by(64) {
        let window: &[u8; 72] = padded[start - 8..].first_chunk()?;
        let halves = [load(&window[8..]), load(&window[40..])];
        let [digits, returns, feeds] = [(b'0', b'9'), (b'\r', b'\r'), (b'\n', b'\n')]
            .map(|(low, high)| within(halves, low, high));
        if digits | within(halves, b' ', b' ') | within(halves, b'\t', b'\r') != u64::MAX {
            return None;
        }
        let after = |mask: u64, last: u64, shift: u32| mask << shift | last >> (64 - shift);
        breaks += u64::from((returns | feeds & !after(returns, last_returns, 1)).count_ones());
        let mut ends = !digits & after(digits, last_digits, 1);
        let found = ends.count_ones() as usize;

        // A word of nine digits or more does not fit the gathered bytes, so it is converted apart.
        let mut runs = u128::from(digits) << 64 | u128::from(last_digits);
        for shift in [1, 2, 4, 1] {
            runs &= runs << shift;
        }
        let mut long_ends = ends & (runs >> 63) as u64;
        while long_ends != 0 {
            let (bit, end) = (
                long_ends & long_ends.wrapping_neg(),
                start + long_ends.trailing_zeros() as usize,
            );
            let first = padded[..end]
                .iter()
                .rposition(|byte| !byte.is_ascii_digit())?
                + 1;
            long_numbers.push((
                numbers.len() + count + (ends & (bit - 1)).count_ones() as usize,
                value(&padded[first..end]),
            ));
            long_ends ^= bit;
        }

        // Copying a fixed number of words, whether or not there are so many, costs less than a mispredicted loop.
        let mut copy = |slots: &mut [[u8; 8]]| {
            for slot in slots {
                slot.copy_from_slice(&window[ends.trailing_zeros() as usize..][..8]);
                ends &= ends.wrapping_sub(1);
            }
        };
        let slots = &mut gathered[count..count + 33];
        copy(&mut slots[..9]);
        if found > 9 {
            copy(&mut slots[9..13]);
            if found > 13 {
                copy(&mut slots[13..]);
            }
        }
        count += found;
        if count >= BATCH {
            convert(&gathered, count, numbers);
            count = 0;
        }
        (last_digits, last_returns) = (digits, returns);
    }
    convert(&gathered, count, numbers);
    long_numbers
        .into_iter()
        .for_each(|(at, number)| numbers[at] = number);
    Some(breaks)
}

/// A bit for each of 64 bytes that lies from `low` to `high`.
#[inline]
#[target_feature(enable = "avx2")]
fn within(halves: [__m256i; 2], low: u8, high: u8) -> u64 {
    let mask = |bytes| {
        let offset = _mm256_sub_epi8(bytes, _mm256_set1_epi8(low as i8));
        let capped = _mm256_min_epu8(offset, _mm256_set1_epi8((high - low) as i8));
        u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(offset, capped)) as u32)
    };
    mask(halves[0]) | mask(halves[1]) << 32
}

/// Appends the number that each of the first `count` words ends with.
#[inline]
#[target_feature(enable = "avx2")]
fn convert(words: &[[u8; 8]], count: usize, numbers: &mut Vec<u32>) {
    // Four words to their halves' values, of four digits each.
    let halves = |words: &[[u8; 8]]| {
        let bytes = load(words.as_flattened());
        let mut unwanted = _mm256_cmpgt_epi8(_mm256_set1_epi8(b'0' as i8), bytes);
        unwanted = _mm256_or_si256(unwanted, _mm256_srli_epi64::<8>(unwanted));
        unwanted = _mm256_or_si256(unwanted, _mm256_srli_epi64::<16>(unwanted));
        unwanted = _mm256_or_si256(unwanted, _mm256_srli_epi64::<32>(unwanted));
        let digits = _mm256_andnot_si256(unwanted, _mm256_and_si256(bytes, _mm256_set1_epi8(0x0f)));
        let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
        _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100))
    };
    let mut values = [[0u32; 8]; BATCH / 8 + 5];
    for (eight, values) in words[..count.next_multiple_of(8)]
        .chunks_exact(8)
        .zip(&mut values)
    {
        let packed = _mm256_packus_epi32(halves(&eight[..4]), halves(&eight[4..]));
        let in_order = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_madd_epi16(
            packed,
            _mm256_set1_epi32(1 << 16 | 10_000),
        ));
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        *values = unsafe { std::mem::transmute::<__m256i, [u32; 8]>(in_order) };
    }
    numbers.extend_from_slice(&values.as_flattened()[..count]);
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8]) -> __m256i {
    // SAFETY: the slicing checks that there are 32 bytes, and this load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) }
}
