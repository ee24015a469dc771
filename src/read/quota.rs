//! Thresholds and shares as people write them, in an option or a cell.

use crate::named::words::quote;
use crate::named::{Decimal, Quota};
use crate::problem::quota::share_of_percent;

/// Reads `60%`, `2/3`, `>50%`, a count, `any`, `all` or `majority`.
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
    let share = Decimal::parse(cell.strip_suffix('%')?)?.shifted(-2)?;
    // A spreadsheet keeps 15 digits, so a much shorter number is as someone typed it.
    if share.scale() < 14 {
        return None;
    }
    let share = share.to_f64();
    for denominator in (2..=100).map(f64::from) {
        let numerator = (share * denominator).round();
        if (numerator / denominator - share).abs() < 5e-16 {
            return Some(format!("{numerator}/{denominator}"));
        }
    }
    None
}
