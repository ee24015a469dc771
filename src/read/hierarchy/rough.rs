//! Numbers that are good enough to tell a total, before a column's notation is known.

use crate::named::Decimal;
use crate::options::DecimalMark;
use crate::read::table::Locale;
use crate::read::table::numbers::Notation;
use std::cmp::Ordering;
use std::iter::empty;

/// A cell's number with each decimal mark, since totals are found before the mark is settled. It is
/// not a number where the cell holds none.
#[derive(Clone, Copy, Default)]
pub struct RoughNumber {
    values: [f64; 2],
    /// One in the last place that is written, which bounds what rounding has taken.
    units: [f64; 2],
}

impl RoughNumber {
    pub fn of(cell: &str) -> Self {
        if let Ok(whole) = cell.parse::<u64>() {
            return Self {
                values: [whole as f64; 2],
                units: [1.0; 2],
            };
        }
        let plain = [DecimalMark::Point, DecimalMark::Comma].map(|mark| {
            let notation = Notation::of(empty(), empty(), Some(mark), Locale::Unknown);
            notation.plain(cell).unwrap_or_default()
        });
        let unit = |text: &str| Decimal::parse(text).map_or(0.0, |it| 0.1f64.powi(it.scale as i32));
        Self {
            values: plain
                .each_ref()
                .map(|text| text.parse().unwrap_or(f64::NAN)),
            units: plain.each_ref().map(|text| unit(text)),
        }
    }

    pub fn add(&mut self, other: Self) {
        for mark in 0..2 {
            self.values[mark] += other.values[mark];
            self.units[mark] += other.units[mark];
        }
    }

    /// Its value with the first mark that reads it.
    pub fn number(self) -> Option<f64> {
        self.values.into_iter().find(|value| !value.is_nan())
    }

    pub fn is_unknown(self) -> bool {
        self.number().is_none()
    }

    pub fn is_positive(self) -> bool {
        self.values.iter().any(|&value| value > 0.0)
    }

    /// Whether it is less than the `other`, with each mark that reads both.
    pub fn is_below(self, other: Self) -> bool {
        let orders = [0, 1].map(|mark| self.values[mark].partial_cmp(&other.values[mark]));
        orders != [None; 2] && orders.into_iter().flatten().all(Ordering::is_lt)
    }

    /// Whether this sum is the `total` with either mark, if each part may be off by so much of its
    /// unit. Rounding is never taken to explain much over 1 in 100.
    pub fn is_near(self, total: Self, rounding: f64) -> bool {
        (0..2).any(|mark| {
            let total = total.values[mark];
            let slack = (rounding * self.units[mark]).min(0.011 * total);
            (self.values[mark] - total).abs() < slack + 1e-9 * total.abs()
        })
    }
}
