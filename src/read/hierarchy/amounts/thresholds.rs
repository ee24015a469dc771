//! The cells of a column of thresholds.

use super::column::AmountReader;
use crate::message::Result;
use crate::named::{Decimal, Hierarchy, Quota, Teams};
use crate::read::quota;
use crate::read::table::notes::Content;

/// Gives the `hierarchy`, which has its weights already, its thresholds.
pub fn read_into(reader: &AmountReader<'_>, hierarchy: &mut Hierarchy) -> Result<()> {
    let is_in_percent = is_titled_in_percent(&reader.column.title);
    hierarchy.thresholds.clear();
    for (node, cell) in reader.filled() {
        let quota = threshold(reader, node, cell, is_in_percent)?;
        hierarchy.thresholds.push((node as u32, quota));
    }
    let own = hierarchy.thresholds.iter().copied();
    match Teams::first_misfit(hierarchy, own) {
        Some((node, why)) => Err(reader.column.error(node as usize, &why)),
        None => Ok(()),
    }
}

fn threshold(
    reader: &AmountReader<'_>,
    node: usize,
    cell: &str,
    is_in_percent: bool,
) -> Result<Quota> {
    let mut text = if is_bare_number(cell) {
        reader.plain(node, cell)?
    } else {
        cell.into()
    };
    if reader.column.note(node).content == Content::Fraction
        && let Some(percent) = Decimal::parse(&text).and_then(|share| share.shifted(2))
    {
        text = format!("{percent}%").into();
    }
    // Under a title in percent, 0.6 is as unclear as ever.
    if is_in_percent && is_one_or_more(&text) {
        text.to_mut().push('%');
    }
    let unrounded = quota::unrounded(&text);
    quota::parse(unrounded.as_deref().unwrap_or(&text))
        .map_err(|why| reader.column.error(node, &why))
}

fn is_titled_in_percent(title: &str) -> bool {
    let title = title.to_lowercase();
    ["%", "pct", "percent"]
        .iter()
        .any(|unit| title.contains(unit))
}

/// Whether a threshold is a number alone, and no word, share or comparison.
fn is_bare_number(cell: &str) -> bool {
    !cell.contains(|letter: char| letter.is_alphabetic() || "%/>≥".contains(letter))
}

/// Whether a threshold is a number of at least 1, perhaps after `>` or `>=`.
fn is_one_or_more(text: &str) -> bool {
    let number = Decimal::parse(text.trim_start_matches(['>', '=', '≥', ' ']));
    number.is_some_and(|number| number.to_f64() >= 1.0)
}
