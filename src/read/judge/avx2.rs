//! The fast scanner's masks and conversion in AVX2, eight numbers at a time.
#![allow(unsafe_code)]

use super::blocks::{self, Block, BlockSummary, ROOM, Tail, count_breaks};
use std::arch::x86_64::*;

/// `None` if the processor does not suit, or the text is not plain.
pub fn scan(padded: &[u8], numbers: &mut Vec<u32>) -> Option<u64> {
    let is_supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the processor has the features that the function is compiled for.
    is_supported.then(|| unsafe { scan_plain(padded, numbers) })?
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn scan_plain(padded: &[u8], numbers: &mut Vec<u32>) -> Option<u64> {
    blocks::scan(
        padded,
        numbers,
        |block| summarize(block),
        |tails, count, numbers| convert(tails, count, numbers),
    )
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn summarize(block: &Block) -> Option<BlockSummary> {
    let halves = [load(&block[8..]), load(&block[40..])];
    let digits = within(halves, b'0', b'9');
    let spaces = within(halves, b' ', b' ') | within(halves, b'\t', b'\r');
    let returns = within(halves, b'\r', b'\r');
    let breaks = count_breaks(returns, within(halves, b'\n', b'\n'), block[7]);
    (digits | spaces == u64::MAX).then_some(BlockSummary { digits, breaks })
}

/// A bit for each of 64 bytes that lies from `low` to `high`.
#[inline]
#[target_feature(enable = "avx2")]
fn within(halves: [__m256i; 2], low: u8, high: u8) -> u64 {
    let mask = |bytes| {
        // Bytes below `low` wrap round, so one unsigned comparison tests both bounds.
        let offset = _mm256_sub_epi8(bytes, _mm256_set1_epi8(low as i8));
        let capped = _mm256_min_epu8(offset, _mm256_set1_epi8((high - low) as i8));
        u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(offset, capped)) as u32)
    };
    mask(halves[0]) | mask(halves[1]) << 32
}

/// Appends the number that each of the first `count` of the `tails` ends with.
#[inline]
#[target_feature(enable = "avx2")]
fn convert(tails: &[Tail], count: usize, numbers: &mut Vec<u32>) {
    let mut values = [[0u32; 8]; ROOM / 8];
    let eights = tails[..count.next_multiple_of(8)].chunks_exact(8);
    for (eight, values) in eights.zip(&mut values) {
        let halves = _mm256_packus_epi32(half_values(&eight[..4]), half_values(&eight[4..]));
        let wholes = _mm256_madd_epi16(halves, _mm256_set1_epi32(1 << 16 | 10_000));
        // Packing works within each 128-bit lane, which leaves the middle quarters swapped.
        let in_order = _mm256_permute4x64_epi64::<0b11_01_10_00>(wholes);
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        *values = unsafe { std::mem::transmute::<__m256i, [u32; 8]>(in_order) };
    }
    numbers.extend_from_slice(&values.as_flattened()[..count]);
}

/// The value of each half, of four digits, of four `tails`.
#[inline]
#[target_feature(enable = "avx2")]
fn half_values(tails: &[Tail]) -> __m256i {
    let bytes = load(tails.as_flattened());
    // White space, and all that comes before it in a tail, is no part of the number.
    let mut unwanted = _mm256_cmpgt_epi8(_mm256_set1_epi8(b'0' as i8), bytes);
    unwanted = _mm256_or_si256(unwanted, _mm256_srli_epi64::<8>(unwanted));
    unwanted = _mm256_or_si256(unwanted, _mm256_srli_epi64::<16>(unwanted));
    unwanted = _mm256_or_si256(unwanted, _mm256_srli_epi64::<32>(unwanted));
    let digits = _mm256_andnot_si256(unwanted, _mm256_and_si256(bytes, _mm256_set1_epi8(0x0f)));
    let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100))
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8]) -> __m256i {
    // SAFETY: the slicing checks that there are 32 bytes, and this load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) }
}
