//! Thresholds and shares as people write them, in an option or a cell.

use crate::named::{Decimal, Quota, words::quote};
use crate::problem::threshold::Threshold;

/// Reads `60%`, `2/3`, `>50%`, a count, `any`, `all` or `majority`.
pub fn parse(text: &str) -> Result<Quota, String> {
    let plain: String = text
        .chars()
        .filter(|letter| !letter.is_whitespace())
        .collect();
    let plain = plain.to_lowercase();
    match plain.as_str() {
        "any" => return Ok(Quota::Share(Threshold::ANY)),
        "all" => return Ok(Quota::Share(Threshold::ALL)),
        "majority" => return Ok(Quota::Share(Threshold::MAJORITY)),
        _ => {}
    }
    let at_least = plain.strip_prefix(">=").or(plain.strip_prefix('≥'));
    let (exceeded, amount) = at_least.map_or(
        plain
            .strip_prefix('>')
            .map_or((false, &*plain), |rest| (true, rest)),
        |rest| (false, rest),
    );
    let malformed = || {
        format!(
            "{} is not a threshold; write 60%, 2/3, >50%, a count such as 3, any, all or majority",
            quote(text)
        )
    };
    let (numerator, denominator) = if let Some(percent) = amount.strip_suffix('%') {
        let share = Decimal::parse(&percent.replace(',', "."))
            .and_then(|percent| percent.shifted(-2))
            .ok_or_else(malformed)?;
        (share.units, 10u128.pow(share.scale))
    } else if let Some((numerator, denominator)) = amount.split_once('/') {
        numerator
            .parse()
            .ok()
            .zip(denominator.parse().ok())
            .ok_or_else(malformed)?
    } else {
        let weight = Decimal::parse(amount).ok_or_else(malformed)?;
        return match weight.shifted(2).filter(|_| weight.to_f64() < 1.0) {
            Some(_) if weight.units == 0 && !exceeded => {
                Err("a threshold of 0 is met by nobody at all; write any for one or more".into())
            }
            Some(percent) if weight.units > 0 => Err(format!(
                "{} could be a share or a count; for a share, write {percent}%",
                quote(text)
            )),
            _ => Ok(Quota::Count { weight, exceeded }),
        };
    };
    let too_long = |_| {
        format!(
            "{} has too many digits; write it as a fraction, such as 2/3",
            quote(text)
        )
    };
    let (numerator, denominator) = (
        u64::try_from(numerator).map_err(too_long)?,
        u64::try_from(denominator).map_err(too_long)?,
    );
    let share = if exceeded {
        Threshold::above(numerator, denominator)
    } else {
        Threshold::at_least(numerator, denominator)
    };
    share
        .map(Quota::Share)
        .map_err(|error| format!("{} is out of range: {error}", quote(text)))
}

/// Reads a share such as `95%`, as a fraction of 1.
pub fn parse_share(text: &str) -> Result<f64, String> {
    let Some(percent) = text.trim().strip_suffix('%') else {
        return Err("a share needs its percent sign, as in 95%".into());
    };
    let share = Decimal::parse(&percent.trim().replace(',', "."))
        .and_then(|percent| percent.shifted(-2))
        .map(Decimal::to_f64);
    share
        .filter(|&share| 0.0 < share && share <= 1.0)
        .ok_or_else(|| "a share is above 0% and at most 100%".into())
}

/// The simple fraction that a spreadsheet's percentage rounds. It stores 2/3 as 66.6666666666667%, which taken at its
/// word would need three of three.
pub fn unrounded(cell: &str) -> Option<String> {
    let share = Decimal::parse(cell.strip_suffix('%')?)?
        .shifted(-2)
        .filter(|share| share.scale >= 14)?
        .to_f64();
    let nearest = |denominator: u8| {
        (
            (share * f64::from(denominator)).round(),
            f64::from(denominator),
        )
    };
    let (numerator, denominator) = (2..=100)
        .map(nearest)
        .find(|(part, whole)| (part / whole - share).abs() < 5e-16)?;
    Some(format!("{numerator}/{denominator}"))
}
