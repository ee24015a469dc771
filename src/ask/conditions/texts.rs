//! Conditions on texts, which are equal or not.

use super::parse::{Condition, Sign};
use crate::ask::columns::{flag, is_blank, is_gap};
use crate::named::Attribute;
use crate::named::words::{self, caseless, quote};

/// The value that stands for every missing one.
pub const MISSING: &str = "?";

/// A condition, and how the cells of its column are compared with its value.
pub struct Texts<'a> {
    condition: &'a Condition<'a>,
    column: &'a Attribute,
    caseless: String,
    /// Whether some cell is spelled just as the value is, so that no other spelling counts.
    is_exact: bool,
    /// Whether the column is of numbers or flags, among which `NA` is no value.
    has_figures: bool,
}

impl<'a> Texts<'a> {
    pub fn new(condition: &'a Condition<'a>, column: &'a Attribute) -> Self {
        let is_figure = |cell: &str| flag(cell).is_some() || cell.parse::<f64>().is_ok();
        let mut filled = column.cells.iter().filter(|cell| !is_gap(cell));
        Self {
            caseless: caseless(condition.value),
            is_exact: column.cells.iter().any(|cell| cell == condition.value),
            has_figures: filled.all(is_figure),
            condition,
            column,
        }
    }

    pub fn is_met_by(&self, node: u32) -> bool {
        let cell = self.column.of(node);
        let is_equal = self.condition.sign == Sign::Equal;
        let is_missing = is_blank(cell) || self.has_figures && is_gap(cell);
        if self.condition.value == MISSING {
            return is_missing == is_equal;
        }
        !is_missing && self.is_value(cell) == is_equal
    }

    fn is_value(&self, cell: &str) -> bool {
        match flag(self.condition.value) {
            Some(wanted) if self.has_figures => flag(cell) == Some(wanted),
            _ if self.is_exact => cell == self.condition.value,
            _ => caseless(cell) == self.caseless,
        }
    }

    /// Says so if the value is in no cell at all, and so may be a slip.
    pub fn unknown(&self) -> Option<String> {
        let Condition { title, value, .. } = *self.condition;
        let cells = &self.column.cells;
        let is_flag = flag(value).is_some() && cells.iter().any(|cell| flag(cell).is_some());
        if value == MISSING || is_flag || cells.iter().any(|cell| self.is_value(cell)) {
            return None;
        }
        let hint = if value.contains(',') {
            "; for either of two values, give each a condition of its own".into()
        } else {
            words::suggest(value, cells.iter())
        };
        Some(format!(
            "no row has {} in {}{hint}",
            quote(value),
            quote(title)
        ))
    }

    /// Says so if another spelling of the value is taken to differ from it.
    pub fn other_spelling(&self) -> Option<String> {
        let is_other =
            |cell: &&str| cell.eq_ignore_ascii_case(self.condition.value) && !self.is_value(cell);
        let other = quote(self.column.cells.iter().find(is_other)?);
        Some(format!(
            "{other} is taken to differ from {}",
            quote(self.condition.value)
        ))
    }
}
