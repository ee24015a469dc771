//! Amounts in different units, which cannot be added as they stand.

use super::column::AmountReader;
use crate::graph::Tree;
use crate::message::{Result, Warning};
use crate::named::Role;
use crate::named::words::quote;
use crate::read::table::numbers::{CURRENCIES, currency_in};

/// Refuses two currencies, and gives a warning about other units that differ.
pub fn check(reader: &AmountReader<'_>, tree: &Tree) -> Result<Option<Warning>> {
    let column = reader.column;
    let has_sign = |cell: &str| cell.ends_with('%') || currency_in(cell).is_some();
    if column.notes.is_empty() && !column.cells.iter().any(has_sign) {
        return Ok(None);
    }
    let unit = |node: usize| {
        let formatted = column.notes.unit(column.note(node));
        currency_in(column.cell(node)).or((!formatted.is_empty()).then_some(formatted))
    };
    let currency = |node: usize| unit(node).filter(|unit| CURRENCIES.contains(unit));
    let describe = |[first, second]: [usize; 2]| {
        format!(
            "this amount is in {} and that on line {} in {}; convert them to one unit",
            quote(unit(second).unwrap_or_default()),
            column.line(first),
            quote(unit(first).unwrap_or_default()),
        )
    };
    if let Some(pair) = first_unlike_pair(reader, tree, currency) {
        return Err(column.error(pair[1], &describe(pair)));
    }
    // Two words may name one unit, as USD and $ do.
    if let Some(pair) = first_unlike_pair(reader, tree, unit) {
        return Ok(Some(column.warning(pair[1], &describe(pair))));
    }
    Ok(doubt_of_percent(reader, tree))
}

/// A number beside percentages may have lost its sign.
fn doubt_of_percent(reader: &AmountReader<'_>, tree: &Tree) -> Option<Warning> {
    let column = reader.column;
    let is_percent = |node: usize| column.cell(node).ends_with('%');
    let mut pair = first_unlike_pair(reader, tree, |node| Some(is_percent(node)))?;
    pair.sort_by_key(|&node| is_percent(node));
    let [bare, percent] = pair;
    let why = format!(
        "{} has no percent sign, unlike {} on line {}, and is read with 1 as 100%; give the sign \
         to all or to none",
        quote(column.cell(bare)),
        quote(column.cell(percent)),
        column.line(percent),
    );
    Some(column.warning(bare, &why))
}

/// The first two nodes whose amounts are added up though their units differ. Weights are added only
/// within a team, and 0 is the same in any unit.
fn first_unlike_pair<Unit: PartialEq>(
    reader: &AmountReader<'_>,
    tree: &Tree,
    unit_of: impl Fn(usize) -> Option<Unit>,
) -> Option<[usize; 2]> {
    let mut first_of_sum = vec![None; tree.node_count()];
    for (node, cell) in reader.filled() {
        let is_zero = !cell.bytes().any(|byte| matches!(byte, b'1'..=b'9'));
        if is_zero || unit_of(node).is_none() {
            continue;
        }
        let sum = match reader.column.role {
            Role::Weight => tree.parent(node as u32).unwrap_or(0) as usize,
            _ => 0,
        };
        let first = *first_of_sum[sum].get_or_insert(node);
        if unit_of(first) != unit_of(node) {
            return Some([first, node]);
        }
    }
    None
}
