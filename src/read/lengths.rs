//! What becomes of branch lengths that are missing or negative, in any format.

use crate::named::Hierarchy;
use crate::named::words::{agree, count};

/// Stands for a length that was not given.
pub const MISSING: f64 = f64::NAN;

/// Reads a length. Infinity and NaN are not lengths.
#[inline]
pub fn parse(text: &str) -> Option<f64> {
    fast_float2::parse(text).ok().filter(|length: &f64| length.abs() <= 1e290)
}

/// Gives the `hierarchy` its lengths, unless no branch has one. The root's is no branch.
pub fn settle(hierarchy: &mut Hierarchy, mut lengths: Vec<f64>) {
    lengths[0] = 0.0;
    let missing = lengths.iter().filter(|length| length.is_nan()).count();
    if missing == lengths.len() - 1 {
        return;
    }
    let negative = lengths.iter().filter(|&&length| length < 0.0).count();
    for (number, fault) in [(missing, "no length"), (negative, "a negative length")] {
        if number > 0 {
            let (has, counts) = (agree(number, "has", "have"), agree(number, "counts", "count"));
            hierarchy.warnings.push(format!("{} {has} {fault}, and {counts} 0", count(number, "branch")));
        }
    }
    lengths.iter_mut().for_each(|length| *length = if *length > 0.0 { *length } else { 0.0 });
    hierarchy.lengths = Some(lengths);
}
