//! Amounts in different units, which cannot be added as they stand.

use super::column::AmountReader;
use crate::graph::Tree;
use crate::message::Result;
use crate::named::words::quote;
use crate::read::table::numbers::currency_in;

/// Refuses two units in one sum. If there are `teams`, each has a sum of its own.
pub fn require_one(reader: &AmountReader<'_>, teams: Option<&Tree>) -> Result<()> {
    let column = reader.column;
    let has_sign = |cell: &str| cell.ends_with('%') || currency_in(cell).is_some();
    if column.notes.is_empty() && !column.may_have(has_sign) {
        return Ok(());
    }
    let unit = |node: usize| {
        let formatted = column.notes.unit(column.note(node));
        currency_in(column.cell(node)).or((!formatted.is_empty()).then_some(formatted))
    };
    if let Some([first, second]) = first_unlike_pair(reader, teams, unit) {
        let why = format!(
            "this amount is in {} and that on line {} in {}; convert them to one unit",
            quote(unit(second).unwrap_or_default()),
            column.line(first),
            quote(unit(first).unwrap_or_default()),
        );
        return Err(column.error(second, &why));
    }

    let is_percent = |node: usize| column.cell(node).ends_with('%');
    if let Some(mut pair) = first_unlike_pair(reader, teams, |node| Some(is_percent(node))) {
        pair.sort_by_key(|&node| is_percent(node));
        let [bare, percent] = pair;
        let why = format!(
            "{} has no percent sign, unlike {} on line {}; give the sign to all or to none",
            quote(column.cell(bare)),
            quote(column.cell(percent)),
            column.line(percent),
        );
        return Err(column.error(bare, &why));
    }
    Ok(())
}

/// The first two nodes whose amounts are added up though their units differ. 0 is the same in any
/// unit.
fn first_unlike_pair<Unit: PartialEq>(
    reader: &AmountReader<'_>,
    teams: Option<&Tree>,
    unit_of: impl Fn(usize) -> Option<Unit>,
) -> Option<[usize; 2]> {
    let mut first_of_sum = vec![None; reader.is_leaf.len()];
    for (node, cell) in reader.filled() {
        let is_zero = !cell.bytes().any(|byte| matches!(byte, b'1'..=b'9'));
        if is_zero || unit_of(node).is_none() {
            continue;
        }
        let sum = teams.and_then(|tree| tree.parent(node as u32)).unwrap_or(0);
        let first = *first_of_sum[sum as usize].get_or_insert(node);
        if unit_of(first) != unit_of(node) {
            return Some([first, node]);
        }
    }
    None
}
