//! Costs and weights as whole numbers of one unit, so that sums of them are exact.

use super::column::AmountReader;
use crate::message::{Error, Result};
use crate::named::words::{count, quote};
use crate::named::{Amounts, Decimal};
use crate::problem::gcd;
use crate::problem::quorum::MAX_SUM;
use crate::read::table::fraction::Fraction;

/// A float has at most 17 digits, so a longer number was written as it is meant.
const LONGEST_FLOAT: u128 = 10u128.pow(17);

/// The amounts, 1 where there is none, in the unit of the cell with most decimal places.
pub fn decimals(reader: &AmountReader<'_>) -> Result<Amounts> {
    // A vector of `Decimal` would take twice the memory, and could not become the result.
    let mut units = vec![1; reader.is_leaf.len()];
    let mut scales = vec![0u8; reader.is_leaf.len()];
    for (node, cell) in reader.filled() {
        let number = Decimal::parse(&reader.plain(node, cell)?);
        let number = number.ok_or_else(|| reader.column.no_number(node))?;
        units[node] = number.units;
        scales[node] = number.scale as u8;
    }

    let scale = u32::from(scales.iter().copied().max().unwrap_or(0));
    if scale > 0 {
        let mut sum = 0u128;
        for (units, &own_scale) in units.iter_mut().zip(&scales) {
            let factor = 10u128.pow(scale - u32::from(own_scale));
            *units = units.saturating_mul(factor);
            sum = sum.saturating_add(*units);
        }
        if sum >= MAX_SUM {
            return Err(too_fine(reader, &scales, scale));
        }
    }
    Ok(Amounts {
        units: units.into(),
        scale,
    })
}

/// Blames the first cell that has the most decimal places. It is often a float's error for 0.
fn too_fine(reader: &AmountReader<'_>, scales: &[u8], scale: u32) -> Error {
    let finest = scales.iter().position(|&own| u32::from(own) == scale);
    let node = finest.expect("some cell has the largest scale");
    let why = format!(
        "{} has {}, and with so many the column's sum is over 36 digits long; round the column",
        quote(reader.column.cell(node)),
        count(scale as usize, "decimal place"),
    );
    reader.column.error(node, &why)
}

/// The weights as whole numbers over a common denominator, and that denominator.
///
/// `None` unless some weight is a fraction that no decimal can be, written as `1/3` or as a
/// spreadsheet rounds it, and every other long number is a rounded fraction too.
pub fn fractions(reader: &AmountReader<'_>) -> Option<(Amounts, u128)> {
    let may_be_fraction = |cell: &str| cell.len() > 12 || cell.contains('/');
    if !reader.column.may_have(may_be_fraction) {
        return None;
    }
    let mut common = 1u128;
    let mut is_needed = false;
    for (node, cell) in reader.filled() {
        let fraction = fraction_in(reader, node, cell)?;
        common = common.checked_mul(fraction.denominator / gcd(common, fraction.denominator))?;
        is_needed |= cell.contains('/') || fraction.recurs();
    }
    if !is_needed {
        return None;
    }

    let mut units = vec![common; reader.is_leaf.len()];
    for (node, cell) in reader.filled() {
        let fraction = fraction_in(reader, node, cell)?;
        units[node] = fraction
            .numerator
            .checked_mul(common / fraction.denominator)?;
    }
    let sum = units.iter().copied().fold(0, u128::saturating_add);
    let amounts = Amounts {
        units: units.into(),
        scale: 0,
    };
    (sum < MAX_SUM).then_some((amounts, common))
}

fn fraction_in(reader: &AmountReader<'_>, node: usize, cell: &str) -> Option<Fraction> {
    if cell.contains('/') {
        return Fraction::parse(cell);
    }
    let number = Decimal::parse(&reader.plain(node, cell).ok()?)?;
    if Fraction::may_be_rounded(number) && number.units < LONGEST_FLOAT {
        Fraction::rounded_to(number)
    } else {
        Some(Fraction::exactly(number))
    }
}
