//! The fastest scanner, for processors that can move any byte of a vector to any place.
//!
//! The places where numbers end are packed to the front of a vector. From those, two permutations
//! fetch the last four digits of sixteen numbers, and the four before them.
#![allow(unsafe_code)]

use super::blocks::{after_nine_digits, count_breaks, number_ends};
use super::words::MARGIN;
use std::arch::x86_64::*;
use std::array::from_fn;

/// `None` if the processor does not suit, the text is not plain, or a number has nine digits.
pub fn scan(padded: &[u8], numbers: &mut Vec<u32>) -> Option<u64> {
    let is_supported = is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the processor has the features that the function is compiled for.
    is_supported.then(|| unsafe { scan_plain(padded, numbers) })?
}

#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,lzcnt,popcnt")]
fn scan_plain(padded: &[u8], numbers: &mut Vec<u32>) -> Option<u64> {
    let splat = |byte: u8| _mm512_set1_epi8(byte as i8);
    // A place counts from the start of the last block, so this one's are 64 to 127.
    let places = load(&from_fn(|at| 64 + at as u8));
    let lanes = load(&from_fn(|at| at as u8 / 4));
    let steps_back = load(&from_fn(|at| 4 - at as u8 % 4));

    let mut breaks = 0;
    let mut last_digits = 0;
    let mut last_ends = 0u64;
    let mut last_values = splat(0);
    let mut last_byte = b' ';
    for block in padded[MARGIN..].as_chunks().0 {
        let bytes = load(block);
        let within = |low: u8, high: u8| {
            _mm512_cmple_epu8_mask(_mm512_sub_epi8(bytes, splat(low)), splat(high - low))
        };
        let digits = within(b'0', b'9');
        let feeds = within(b'\n', b'\n');
        let mut returns = 0;
        if digits | feeds | within(b' ', b' ') != u64::MAX {
            if digits | within(b' ', b' ') | within(b'\t', b'\r') != u64::MAX {
                return None;
            }
            returns = within(b'\r', b'\r');
        }
        if after_nine_digits(digits, last_digits) != 0 {
            return None;
        }
        breaks += u64::from(count_breaks(returns, feeds, last_byte));

        // White space becomes 0, so a number may as well start where the one before it ends. For
        // the first, that end comes from the last block, and is kept in the vector's last byte.
        let values = _mm512_subs_epu8(bytes, splat(b'0'));
        let ends = number_ends(digits, last_digits);
        let latest_end = (last_ends | 1).ilog2() as u8;
        let packed = _mm512_mask_compress_epi8(splat(latest_end), ends, places);
        let found = ends.count_ones() as usize;
        // A block has at most 32 numbers, which are stored in whole sixteens.
        numbers.reserve(32);
        let count = numbers.len();
        for first in (0..found).step_by(16) {
            let own = _mm512_add_epi8(lanes, splat(first as u8));
            let starts = _mm512_permutexvar_epi8(_mm512_sub_epi8(own, splat(1)), packed);
            let four_digits = |places| {
                let wanted = _mm512_cmpgt_epu8_mask(places, starts);
                let digits = _mm512_maskz_permutex2var_epi8(wanted, last_values, places, values);
                let pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(1 << 8 | 10));
                _mm512_madd_epi16(pairs, _mm512_set1_epi32(1 << 16 | 100))
            };
            let low = _mm512_sub_epi8(_mm512_permutexvar_epi8(own, packed), steps_back);
            let high = four_digits(_mm512_sub_epi8(low, splat(4)));
            let scaled = _mm512_madd_epi16(high, _mm512_set1_epi32(10_000));
            let sixteen = _mm512_add_epi32(scaled, four_digits(low));
            // SAFETY: there is room, as reserved above, and this store needs no alignment.
            unsafe { _mm512_storeu_si512(numbers.as_mut_ptr().add(count + first).cast(), sixteen) };
        }
        // SAFETY: `found` more numbers have just been stored.
        unsafe { numbers.set_len(count + found) };
        last_digits = digits;
        last_ends = ends;
        last_values = values;
        last_byte = block[63];
    }
    Some(breaks)
}

#[inline]
#[target_feature(enable = "avx512f")]
fn load(bytes: &[u8; 64]) -> __m512i {
    // SAFETY: there are 64 bytes, and this load needs no alignment.
    unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) }
}
