//! The loop that the AVX2 and portable scanners share, for text that is only digits and ASCII white
//! space.
//!
//! Bit masks of 64 bytes show where numbers end. The eight bytes before each end are copied side by
//! side, and then converted together. Each scanner supplies its own masks and its own conversion.

use super::words::{self, MARGIN};

/// How many numbers are gathered before they are converted: few enough to stay in the nearest
/// cache.
const BATCH: usize = 512;
/// The last block of a batch adds up to 32 numbers, and copying and converting run past the last.
pub const ROOM: usize = BATCH + 40;

/// The eight bytes up to the end of a number.
pub type Tail = [u8; 8];
/// A block of 64 bytes, after the eight that come before it.
pub type Block = [u8; 72];

pub struct BlockSummary {
    /// A bit for each digit.
    pub digits: u64,
    /// How many CRs there are, and LFs that do not follow one.
    pub breaks: u32,
}

/// As a [`Scanner`](super::scan::Scanner), but gives up with `None` where `summarize` does.
/// `convert` appends the number that ends each of the given count of tails.
#[inline(always)]
pub fn scan(
    padded: &[u8],
    numbers: &mut Vec<u32>,
    summarize: impl Fn(&Block) -> Option<BlockSummary>,
    convert: impl Fn(&[Tail], usize, &mut Vec<u32>),
) -> Option<u64> {
    let mut tails = [[0; 8]; ROOM];
    let mut count = 0;
    let mut all_breaks = 0;
    let mut last_digits = 0;
    let mut long_numbers = Vec::new();
    for start in (MARGIN..padded.len() - 63).step_by(64) {
        let block: &Block = padded[start - 8..].first_chunk()?;
        let BlockSummary { digits, breaks } = summarize(block)?;
        all_breaks += u64::from(breaks);
        let ends = number_ends(digits, last_digits);

        // A number of nine digits or more does not fit a tail, so it is converted apart.
        let mut long_ends = ends & after_nine_digits(digits, last_digits);
        while long_ends != 0 {
            let bit = long_ends & long_ends.wrapping_neg();
            let end = start + long_ends.trailing_zeros() as usize;
            let before = padded[..end]
                .iter()
                .rposition(|byte| !byte.is_ascii_digit())?;
            let index = numbers.len() + count + (ends & (bit - 1)).count_ones() as usize;
            long_numbers.push((index, words::value(&padded[before + 1..end])));
            long_ends ^= bit;
        }

        count += gather(block, ends, &mut tails[count..count + 33]);
        if count >= BATCH {
            convert(&tails, count, numbers);
            count = 0;
        }
        last_digits = digits;
    }
    convert(&tails, count, numbers);
    for (index, number) in long_numbers {
        numbers[index] = number;
    }
    Some(all_breaks)
}

/// The first byte after each number, given the `digits` of a block and of the `last`.
#[inline(always)]
pub fn number_ends(digits: u64, last: u64) -> u64 {
    !digits & (digits << 1 | last >> 63)
}

/// Each byte that follows nine digits in a row.
#[inline(always)]
pub fn after_nine_digits(digits: u64, last: u64) -> u64 {
    // The bits that are left end runs of 2, 4 and then 8 digits.
    let eights = |mut runs: u64| {
        for shift in [1, 2, 4] {
            runs &= runs << shift;
        }
        runs
    };
    // In a word that starts 16 bytes earlier, runs from the last block are whole.
    let early = digits << 16 | last >> 48;
    let nines = |digits: u64| eights(digits) & digits << 8;
    nines(digits) << 1 | nines(early) >> 15
}

/// The line breaks of a block, given its CRs and LFs and the byte `before` it.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn count_breaks(returns: u64, feeds: u64, before: u8) -> u32 {
    let after_returns = returns << 1 | u64::from(before == b'\r');
    (returns | (feeds & !after_returns)).count_ones()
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
