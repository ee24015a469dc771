//! Thresholds and shares as people write them, in an option or a cell.

use super::table::fraction::Fraction;
use crate::named::words::quote;
use crate::named::{Decimal, Quota};
use crate::problem::quota::share_of_percent;

/// Reads `60%`, `2/3`, `>50%`, a count, `2 of 3`, or a word such as `any` or `AND`.
pub fn parse(text: &str) -> Result<Quota, String> {
    Quota::parse(text).map_err(|flaw| flaw.describe(&quote(text)))
}

/// Reads a share such as `95%`, as a fraction of 1.
pub fn parse_share(text: &str) -> Result<f64, String> {
    let Some(percent) = text.trim().strip_suffix('%') else {
        return Err("a share needs its percent sign, as in 95%".into());
    };
    match share_of_percent(percent.trim()).map(Decimal::to_f64) {
        Some(share) if 0.0 < share && share <= 1.0 => Ok(share),
        _ => Err("a share is above 0% and at most 100%".into()),
    }
}

/// The simple fraction that a spreadsheet's percentage rounds. It stores 2/3 as 66.6666666666667%,
/// which taken at its word would need three of three.
pub fn unrounded(cell: &str) -> Option<String> {
    let share = share_of_percent(cell.strip_suffix('%')?.trim())?;
    let fraction = Fraction::rounded_to(share)?;
    Some(format!("{}/{}", fraction.numerator, fraction.denominator))
}
