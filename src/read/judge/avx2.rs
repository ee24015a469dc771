//! Turns plain digits and white space into numbers with AVX2. Anything else is left to the portable
//! twin.
//!
//! Bit masks of 64 bytes show where numbers end. The eight bytes before each end are copied side by
//! side, and then converted eight numbers at a time.
#![allow(unsafe_code)]

use super::words::{self, MARGIN};
use std::arch::x86_64::*;

/// How many numbers are gathered before they are converted: few enough to stay in the nearest
/// cache.
const BATCH: usize = 512;
/// The last block of a batch adds up to 32 numbers, and copying and converting run past the last.
const ROOM: usize = BATCH + 40;

/// The eight bytes up to the end of a number.
type Tail = [u8; 8];
/// A block of 64 bytes, after the eight that come before it.
type Block = [u8; 72];

/// As the portable scanner, or `None` with `numbers` unchanged if the processor or the text does
/// not suit.
pub fn scan(padded: &[u8], numbers: &mut Vec<u32>) -> Option<u64> {
    let is_supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    if !is_supported {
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
    let mut tails = [[0; 8]; ROOM];
    let mut count = 0;
    let mut breaks = 0;
    let mut last = Masks::default();
    let mut long_numbers = Vec::new();
    for start in (MARGIN..padded.len() - 63).step_by(64) {
        let block: &Block = padded[start - 8..].first_chunk()?;
        let masks = Masks::of(block)?;
        breaks += u64::from(masks.line_ends(last).count_ones());
        let ends = masks.number_ends(last);

        // A number of nine digits or more does not fit a tail, so it is converted apart.
        let mut long_ends = ends & masks.after_nine_digits(last);
        while long_ends != 0 {
            let bit = long_ends & long_ends.wrapping_neg();
            let end = start + long_ends.trailing_zeros() as usize;
            let first = padded[..end]
                .iter()
                .rposition(|byte| !byte.is_ascii_digit())?
                + 1;
            let index = numbers.len() + count + (ends & (bit - 1)).count_ones() as usize;
            long_numbers.push((index, words::value(&padded[first..end])));
            long_ends ^= bit;
        }

        count += gather(block, ends, &mut tails[count..count + 33]);
        if count >= BATCH {
            convert(&tails, count, numbers);
            count = 0;
        }
        last = masks;
    }
    convert(&tails, count, numbers);
    for (index, number) in long_numbers {
        numbers[index] = number;
    }
    Some(breaks)
}

/// A bit for each byte of a block that is of a kind. Methods also take those of the `last` block.
#[derive(Clone, Copy, Default)]
struct Masks {
    digits: u64,
    returns: u64,
    feeds: u64,
}

impl Masks {
    /// `None` if the block holds anything but digits and ASCII white space.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn of(block: &Block) -> Option<Self> {
        let halves = [load(&block[8..]), load(&block[40..])];
        let digits = within(halves, b'0', b'9');
        let spaces = within(halves, b' ', b' ') | within(halves, b'\t', b'\r');
        if digits | spaces != u64::MAX {
            return None;
        }
        Some(Self {
            digits,
            returns: within(halves, b'\r', b'\r'),
            feeds: within(halves, b'\n', b'\n'),
        })
    }

    /// Each CR, and each LF that does not follow one.
    #[inline(always)]
    fn line_ends(self, last: Self) -> u64 {
        self.returns | (self.feeds & !following(self.returns, last.returns))
    }

    /// The first byte after each number.
    #[inline(always)]
    fn number_ends(self, last: Self) -> u64 {
        !self.digits & following(self.digits, last.digits)
    }

    /// Each byte that follows nine digits in a row.
    #[inline(always)]
    fn after_nine_digits(self, last: Self) -> u64 {
        let mut runs = u128::from(self.digits) << 64 | u128::from(last.digits);
        // The bits that are left end runs of 2, 4, 8 and then 9 digits.
        for shift in [1, 2, 4, 1] {
            runs &= runs << shift;
        }
        (runs >> 63) as u64
    }
}

/// The bytes that follow those of a `mask`, given that of the `last` block.
#[inline(always)]
fn following(mask: u64, last: u64) -> u64 {
    mask << 1 | last >> 63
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

/// Copies the tail before each of the `ends` into the `slots`, and returns how many there are.
#[inline(always)]
fn gather(block: &Block, mut ends: u64, slots: &mut [Tail]) -> usize {
    let found = ends.count_ones() as usize;
    // Copying a fixed number of tails, whether or not there are so many, costs less than a
    // mispredicted loop.
    copy_tails(block, &mut ends, &mut slots[..9]);
    if found > 9 {
        copy_tails(block, &mut ends, &mut slots[9..13]);
        if found > 13 {
            copy_tails(block, &mut ends, &mut slots[13..]);
        }
    }
    found
}

/// Fills all the `slots`, using up the lowest of the `ends` for each while they last.
#[inline(always)]
fn copy_tails(block: &Block, ends: &mut u64, slots: &mut [Tail]) {
    for slot in slots {
        slot.copy_from_slice(&block[ends.trailing_zeros() as usize..][..8]);
        *ends &= ends.wrapping_sub(1);
    }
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
