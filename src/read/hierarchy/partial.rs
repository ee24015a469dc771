//! Signs that a flat list does not name every holder, as an export of the largest does not.

use super::sample::SampleRows;
use super::total::Reading;
use crate::message::Warning;
use crate::named::words::quote;
use crate::read::table::vocabulary::{is_one_of, normalized};

/// Rounded percentages of a whole add up to at least this.
const NEARLY_ALL: f64 = 97.0;
/// Normalized names of a row that stands for many holders.
const CROWDS: &str = "other others allothers allother otherholders othershareholders \
                      otherinvestors othervalidators rest remainder remaining freefloat \
                      publicfloat";

/// The signs in a list with these columns of `names` and of `weights`.
pub fn warnings(sample: &SampleRows<'_>, names: usize, weights: usize) -> Vec<Warning> {
    let crowd = sample
        .rows
        .iter()
        .find(|row| is_one_of(&normalized(row.get(names)), CROWDS));
    let crowd = crowd.map(|row| {
        let name = quote(row.get(names));
        row.place()
            .warning(format!("{name} counts as one holder, who can be in a plan"))
    });
    let header = sample.header;
    let short = (0..header.width).find_map(|column| {
        let sum = percent_of_whole(sample, column, weights).filter(|&sum| sum < NEARLY_ALL)?;
        Some(header.place.warning(format!(
            "{} adds up to {sum:.0}%, and a threshold is a share of the holders that are listed",
            header.title(column)
        )))
    });
    crowd.into_iter().chain(short).collect()
}

/// The sum of a `column`, if it has each holder's weight as a percentage of some whole.
fn percent_of_whole(sample: &SampleRows<'_>, column: usize, weights: usize) -> Option<f64> {
    let title = sample.header.text(column).to_lowercase();
    let has_signs = sample.cells(column).any(|cell| cell.ends_with('%'));
    let is_percent = has_signs || title.contains('%') || title.contains("percent");
    if !is_percent || !sample.is_whole {
        return None;
    }
    let number = |cell: &str| Reading::of(cell.trim_end_matches(['%', ' '])).number();
    let pairs = sample.cells(column).zip(sample.cells(weights));
    let pairs = pairs.filter_map(|(percent, weight)| Some((number(percent)?, number(weight)?)));
    let pairs = Vec::from_iter(pairs);
    let sum: f64 = pairs.iter().map(|&(percent, _)| percent).sum();
    let total: f64 = pairs.iter().map(|&(_, weight)| weight).sum();
    // A commission or an uptime is a percentage too, but does not follow the weights.
    let follows = |&(percent, weight): &(f64, f64)| (percent / sum - weight / total).abs() <= 0.01;
    // A spreadsheet keeps 20% as 0.2.
    let unit = if has_signs || sum > 1.03 { 1.0 } else { 100.0 };
    (pairs.len() > 1 && pairs.iter().all(follows)).then_some(sum * unit)
}
