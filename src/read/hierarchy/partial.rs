//! Signs that a flat list does not name every holder, as an export of the largest does not.

use super::records::{DROPPED, Records};
use super::rough::RoughNumber;
use super::sample::SampleRows;
use crate::named::Shortfall;

/// Rounded percentages of a whole add up to at least this.
const NEARLY_ALL: f64 = 97.0;
/// Weights may be rounded too, or be of another moment than their percentages, by this factor.
const SLACK: f64 = 1.01;

/// A column that has each holder's weight as a percentage of some whole.
pub struct Percentages {
    title: String,
    has_signs: bool,
    /// What a weight of 1 comes to in the column, and the most that its rounding allows.
    rate: f64,
    highest_rate: f64,
}

impl Percentages {
    /// The columns of a list that follow its column of `weights`.
    pub fn find_all(sample: &SampleRows<'_>, weights: usize) -> Vec<Self> {
        let columns = 0..sample.header.width;
        columns
            .filter_map(|column| Self::of(sample, column, weights))
            .collect()
    }

    fn of(sample: &SampleRows<'_>, column: usize, weights: usize) -> Option<Self> {
        let title = sample.header.text(column).to_lowercase();
        let has_signs = sample.cells(column).any(|cell| cell.ends_with('%'));
        if !has_signs && !title.contains('%') && !title.contains("percent") {
            return None;
        }
        let mut rows = 0;
        let mut percent_sum = 0.0;
        let mut weight_sum = 0.0;
        let mut lowest_rate = 0.0f64;
        let mut highest_rate = f64::INFINITY;
        for (cell, weight) in sample.cells(column).zip(sample.cells(weights)) {
            let (Some(percent), Some(weight)) = (number(cell), number(weight)) else {
                continue;
            };
            rows += 1;
            percent_sum += percent;
            weight_sum += weight;
            // A percentage may have been rounded, or cut off.
            let unit = last_place(cell);
            lowest_rate = lowest_rate.max((percent - unit / 2.0) / weight);
            highest_rate = highest_rate.min((percent + unit) / weight);
        }
        // A commission or an uptime is a percentage too, but no one rate gives it from the weights.
        let follows = rows > 1 && 0.0 < lowest_rate && lowest_rate <= highest_rate * SLACK;
        follows.then(|| Self {
            title: sample.header.title(column),
            has_signs,
            rate: (percent_sum / weight_sum).max(lowest_rate),
            highest_rate,
        })
    }

    /// What the holders lack of the whole, if that is more than rounding explains. They are the
    /// rows that are not dropped from these `parents`.
    pub fn shortfall(&self, records: &Records, parents: &[u32]) -> Option<Shortfall> {
        let rows = records.holdings.iter().zip(parents);
        let holders = rows.filter(|&(_, &parent)| parent != DROPPED);
        let listed: f64 = holders.filter_map(|(cell, _)| number(cell)).sum();
        let sum = listed * self.rate;
        // A spreadsheet keeps 20% as 0.2.
        let unit = if self.has_signs || sum > 1.03 {
            1.0
        } else {
            100.0
        };
        let percent = sum * unit;
        let could_be_all = listed * self.highest_rate * unit >= 100.0;
        (0.0 < percent && percent < NEARLY_ALL && !could_be_all).then(|| Shortfall {
            title: self.title.clone(),
            percent,
        })
    }
}

fn number(cell: &str) -> Option<f64> {
    RoughNumber::of(cell.trim_end_matches(['%', ' '])).number()
}

/// One in the last place that a `cell` has.
fn last_place(cell: &str) -> f64 {
    let (_, decimals) = cell.rsplit_once(['.', ',']).unwrap_or_default();
    0.1f64.powi(decimals.bytes().take_while(u8::is_ascii_digit).count() as i32)
}
