//! Branch lengths in any format: how they are read, and what becomes of missing and negative ones.

use crate::message::Warning;
use crate::named::Hierarchy;
use crate::named::words::{agree, count};
use crate::problem::prune::MAX_LENGTH;

/// Stands for a length that was not given.
pub const MISSING: f64 = f64::NAN;

/// Why a number is no length.
pub const OUT_OF_RANGE: &str = "a length must be finite and at most 1e290; correct it, or rescale";

/// Reads a length. Infinity and NaN are not lengths.
#[inline]
pub fn parse(text: &str) -> Option<f64> {
    let length: f64 = fast_float2::parse(text).ok()?;
    (length.abs() <= MAX_LENGTH).then_some(length)
}

/// Reads the usual kind of length, a digit with up to 14 decimals, from the start of `text`; also
/// gives its width.
///
/// Those digits and their power of ten are both exact as floats, so one division rounds as
/// [`parse`] does. On six decimals it takes 6 ns, and `fast_float2` 14.
#[inline(always)]
pub fn parse_usual(text: &[u8]) -> Option<(f64, usize)> {
    const TENS: [u64; 9] = [
        1,
        10,
        100,
        1_000,
        10_000,
        100_000,
        1_000_000,
        10_000_000,
        100_000_000,
    ];
    let [whole @ b'0'..=b'9', b'.', decimals @ ..] = text.first_chunk::<18>()? else {
        return None;
    };
    let mut digits = u64::from(whole - b'0');
    let mut scale = 1;
    let mut width = 2;
    for &eight in decimals.as_chunks().0 {
        let (value, count) = leading_digits(eight);
        digits = digits * TENS[count] + value;
        scale *= TENS[count];
        width += count;
        if count < 8 {
            break;
        }
    }
    // A signed integer becomes a float in one instruction, and an unsigned one does not.
    (width <= 16).then(|| (digits as i64 as f64 / scale as i64 as f64, width))
}

/// The value and the number of the digits that the bytes start with, worked out on all eight at
/// once.
#[inline(always)]
fn leading_digits(bytes: [u8; 8]) -> (u64, usize) {
    const ONES: u64 = u64::MAX / 0xff;
    let values = u64::from_le_bytes(bytes) ^ (ONES * b'0' as u64);
    let above_nine = (values | values.wrapping_add(ONES * (0x80 - 10))) & (ONES * 0x80);
    let count = above_nine.trailing_zeros() / 8;
    // The shift drops what follows the digits, and puts zeros before them.
    let singles = values.unbounded_shl(64 - 8 * count);
    let pairs = (singles * 10 + (singles >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100) + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    ((fours & 0xffff) * 10_000 + (fours >> 32), count as usize)
}

/// Gives the `hierarchy` its lengths, unless no branch has one. The root has no branch, so its
/// length becomes 0.
pub fn assign(hierarchy: &mut Hierarchy, mut lengths: Vec<f64>) {
    lengths[0] = 0.0;
    hierarchy.length_warnings.clear();
    let mut missing = 0;
    let mut negative = 0;
    // Without branches, this compiles to vector code.
    for length in &mut lengths {
        missing += usize::from(length.is_nan());
        negative += usize::from(*length < 0.0);
        *length = if *length > 0.0 { *length } else { 0.0 };
    }
    if missing == lengths.len() - 1 {
        return;
    }
    for (branches, fault) in [(missing, "no length"), (negative, "a negative length")] {
        if branches > 0 {
            let warning = counted_as_zero(branches, fault);
            hierarchy.length_warnings.push(warning);
        }
    }
    hierarchy.lengths = Some(lengths.into());
}

fn counted_as_zero(number: usize, fault: &str) -> Warning {
    let branches = count(number, "branch");
    let has = agree(number, "has", "have");
    let counts = agree(number, "counts", "count");
    Warning::new(format!("{branches} {has} {fault}, and {counts} 0"))
}

#[cfg(test)]
mod tests {
    use super::{parse, parse_usual};

    #[test]
    fn usual_lengths_are_read_as_all_others_are() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..100_000 {
            let decimals: String = (0..round % 20).map(|_| rng.digit(10)).collect();
            let number = format!("{}.{decimals}", rng.digit(10));
            let next = std::iter::repeat_with(|| rng.u8(..))
                .find(|byte| !byte.is_ascii_digit())
                .unwrap();
            // Digits further on must not be taken in.
            let text = [number.as_bytes(), &[next], &[b'9'; 18]].concat();
            let is_usual = decimals.len() <= 14;
            let expected = is_usual.then(|| (parse(&number).unwrap(), number.len()));
            assert_eq!(parse_usual(&text), expected);
        }
    }
}
