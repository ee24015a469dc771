//! Nextstrain's trees. Each node has its attributes in an object, and its distance from the root
//! in place of a length.

use super::fields::{Object, scalar};
use super::rows::{AUSPICE, JsonRows};
use crate::graph::NONE;
use crate::named::Decimal;
use crate::read::table::Table;
use crate::read::table::vocabulary::{is_alike, is_usual};
use serde::de::Error;
use serde_json::value::RawValue;

/// The key of the object that holds a node's attributes.
pub const ATTRIBUTES: &str = "node_attrs";

/// Makes a cell of each of the `attributes`, which is a value or an object with a `value`.
pub fn add_attributes<'a, E: Error>(
    rows: &mut JsonRows<'a>,
    row: u32,
    attributes: &'a RawValue,
) -> Result<(), E> {
    rows.is_auspice = true;
    for field in Object::parse(attributes.get()).fields {
        let value = if field.holds_object() {
            Object::parse(field.value).get("value")
        } else {
            Some(field.value)
        };
        // A genome's length, say, must not pass for that of a branch.
        let column = if is_usual(&field.title) {
            rows.column(&format!("{ATTRIBUTES}.{}", field.title))
        } else {
            rows.column(&field.title)
        };
        if let Some(value) = value {
            rows.add_cell(row, column, scalar(value)?);
        }
    }
    Ok(())
}

/// The keys of a node's distance from the root, the more usual first.
const TOTALS: [&str; 2] = ["div", "num_date"];

/// The title of the column of lengths that was derived from the distances under this `key`, if the
/// `table` is an Auspice tree.
pub fn title_of_lengths(table: &Table, key: &str) -> Option<String> {
    let key = TOTALS.into_iter().find(|total| is_alike(total, key));
    let ending = format!("({})", key.filter(|_| table.format == AUSPICE)?);
    let mut titles = table.first.row(0).cells();
    titles
        .find(|title| title.ends_with(&ending))
        .map(String::from)
}

/// Turns divergences and dates into the lengths of branches. Dates serve where there is no
/// divergence.
pub fn derive_lengths(rows: &mut JsonRows<'_>) {
    let mut role = "length";
    for key in TOTALS {
        let Some(column) = rows.find_column(key) else {
            continue;
        };
        let totals = rows.take_column(column);
        let lengths = rows.column(&format!("{role} ({key})"));
        for (total, row) in totals.iter().zip(0..) {
            let above = match rows.parent(row) {
                // Divergence starts at 0, which matters where several trees are joined.
                NONE if key == "div" => "0",
                NONE => "",
                parent => &totals[parent as usize],
            };
            rows.add_cell(row, lengths, difference(total, above).into());
        }
        // Taking the column has emptied it, and tips may be grouped by their dates.
        if key == "num_date" {
            let dates = rows.column("num_date (decimal)");
            for (date, row) in totals.into_iter().zip(0..) {
                rows.add_cell(row, dates, date);
            }
        }
        role = "years";
    }
}

/// `total` less `above`, to as many decimal places as they have. What is no number is left for the
/// reader of lengths to refuse.
fn difference(total: &str, above: &str) -> String {
    let places =
        |number: &str| Decimal::parse(number.trim_start_matches('-')).map_or(0, Decimal::scale);
    match (total.parse::<f64>(), above.parse::<f64>()) {
        (Ok(end), Ok(start)) => {
            let places = places(total).max(places(above)) as usize;
            format!("{:.places$}", end - start)
        }
        (Ok(_), Err(_)) => String::new(),
        (Err(_), _) => total.into(),
    }
}
