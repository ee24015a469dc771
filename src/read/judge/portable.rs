//! The fast scanner for any processor: eight digits at a time in a machine word.

use super::blocks::{self, Block, BlockSummary, Tail};

/// Of digits and white space, only digits have this bit. Here it is set in each byte.
const DIGIT_BITS: u64 = 0x1010_1010_1010_1010;

pub fn scan(padded: &[u8], numbers: &mut Vec<u32>) -> Option<u64> {
    let convert = |tails: &[Tail], count: usize, numbers: &mut Vec<u32>| {
        numbers.extend(tails[..count].iter().map(value));
    };
    blocks::scan(padded, numbers, summarize, convert)
}

#[inline(always)]
fn summarize(block: &Block) -> Option<BlockSummary> {
    // With no branch, this compiles to the vector code that every 64-bit processor has.
    let mut tally = 0u8;
    let mut is_plain = true;
    for at in 8..block.len() {
        let byte = block[at];
        is_plain &= byte.is_ascii_digit() | (byte == b' ') | (b'\t'..=b'\r').contains(&byte);
        let is_break = (byte == b'\r') | ((byte == b'\n') & (block[at - 1] != b'\r'));
        tally = tally.wrapping_add(is_break.into());
    }
    is_plain.then(|| BlockSummary {
        digits: digits(&block[8..]),
        breaks: tally.into(),
    })
}

/// A bit for each digit among 64 plain `bytes`.
#[cfg(not(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
)))]
#[inline(always)]
fn digits(bytes: &[u8]) -> u64 {
    let mut digits = 0;
    for (at, &word) in bytes.as_chunks().0.iter().enumerate() {
        let flags = (u64::from_le_bytes(word) & DIGIT_BITS) >> 4;
        // The product has the flag of each byte as one bit of its top byte.
        digits |= flags.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * at);
    }
    digits
}

/// A bit for each digit among 64 plain `bytes`.
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
#[allow(unsafe_code)]
#[inline(always)]
fn digits(bytes: &[u8]) -> u64 {
    use std::arch::aarch64::*;
    // SAFETY: NEON is part of this target, and the slicing checks that a load has its 16 bytes.
    unsafe {
        let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
        let [first, second, third, fourth] = [0, 16, 32, 48].map(|at| {
            let quarter = vld1q_u8(bytes[at..at + 16].as_ptr());
            vandq_u8(vtstq_u8(quarter, vdupq_n_u8(DIGIT_BITS as u8)), weights)
        });
        // Adding neighbours three times makes a byte of the weights of each eight.
        let fours = vpaddq_u8(vpaddq_u8(first, second), vpaddq_u8(third, fourth));
        vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
    }
}

/// The number that a `tail` ends with.
#[inline(always)]
fn value(tail: &Tail) -> u32 {
    let word = u64::from_le_bytes(*tail);
    // White space, and all that comes before it, is no part of the number.
    let mut unwanted = !word & DIGIT_BITS;
    for shift in [8, 16, 32] {
        unwanted |= unwanted >> shift;
    }
    let wanted = unwanted ^ DIGIT_BITS;
    let digits = word & (wanted - (wanted >> 4));
    // Each product joins neighbours: two digits, then four, then eight.
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}
