//! The cells of a column of thresholds.

use super::column::AmountReader;
use crate::message::Result;
use crate::named::words::quote;
use crate::named::{Decimal, Hierarchy, WrittenThreshold};
use crate::problem::written::share_of_percent;
use crate::read::hierarchy::gates::is_gate;
use crate::read::table::fraction::Fraction;
use crate::read::table::notes::CellType;
use crate::read::table::vocabulary::normalized;

/// Gives the `hierarchy`, which has its weights already, its thresholds.
pub fn read_into(reader: &AmountReader<'_>, hierarchy: &mut Hierarchy) -> Result<()> {
    require_inputs(reader, hierarchy)?;
    let is_in_percent = reader.column.is_in_percent();
    hierarchy.thresholds.clear();
    for (node, cell) in reader.filled() {
        let written = threshold(reader, node, cell, is_in_percent)?;
        hierarchy.thresholds.push((node as u32, written));
    }
    hierarchy.has_gates = has_gates(reader);
    let own = hierarchy.thresholds.iter().copied();
    match hierarchy.first_misfit(own) {
        Some((node, why)) => Err(reader.column.error(node as usize, &why)),
        None => Ok(()),
    }
}

/// Whether every inner node has a gate, as the cells or the column's title show.
fn has_gates(reader: &AmountReader<'_>) -> bool {
    let is_titled = normalized(&reader.column.title).starts_with("gate");
    let is_full = reader.gaps().next().is_none() && reader.filled().next().is_some();
    is_full && (is_titled || reader.filled().all(|(_, cell)| is_gate(cell)))
}

/// Refuses a leaf that has a gate, unless the column is just filled all the way down.
fn require_inputs(reader: &AmountReader<'_>, hierarchy: &Hierarchy) -> Result<()> {
    let column = reader.column;

    let mut nodes = (0..reader.is_leaf.len()).filter(|&node| !hierarchy.is_echo(node));
    let mut leaves = nodes.clone().filter(|&node| reader.is_leaf[node]);
    match leaves.find(|&leaf| is_gate(column.cell(leaf))) {
        Some(leaf) if nodes.any(|node| !is_gate(column.cell(node))) => Err(column.error(
            leaf,
            "this row has a gate but no inputs; add those, or write each gate on its own row only",
        )),
        _ => Ok(()),
    }
}

fn threshold(
    reader: &AmountReader<'_>,
    node: usize,
    cell: &str,
    is_in_percent: bool,
) -> Result<WrittenThreshold> {
    let mut text = if is_bare_number(cell) {
        reader.plain(node, cell)?
    } else {
        cell.into()
    };
    if reader.column.note(node).content == CellType::Fraction
        && let Some(percent) = Decimal::parse(&text).and_then(|share| share.shifted(2))
    {
        text = format!("{percent}%").into();
    }
    // Even under a title in percent, 0.6 may mean 60% or 0.6%, so only numbers from 1 get the sign.
    if is_in_percent && is_one_or_more(&text) {
        text.to_mut().push('%');
    }
    let text = unrounded(&text).map_or(text, Into::into);
    WrittenThreshold::parse(&text)
        .map_err(|error| reader.column.error(node, &error.describe(&quote(&text))))
}

/// The simple fraction that a spreadsheet's percentage rounds. It stores 2/3 as 66.6666666666667%,
/// which taken at its word would need three of three.
fn unrounded(cell: &str) -> Option<String> {
    let share = share_of_percent(cell.strip_suffix('%')?.trim())?;
    let fraction = Fraction::rounded_to(share)?;
    Some(format!("{}/{}", fraction.numerator, fraction.denominator))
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
