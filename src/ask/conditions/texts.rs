//! Conditions on texts, which are equal or not.

use super::parse::{Condition, Sign};
use crate::ask::columns::{flag, is_blank, is_gap};
use crate::named::spellings::identity;
use crate::named::words::{self, caseless, quote};
use crate::named::{Attribute, Strings, ValueFindings};
use std::collections::HashSet;
use std::sync::{Arc, PoisonError};

/// The value that stands for every missing one.
pub const MISSING: &str = "?";

/// A condition, and how the cells of its column are compared with its value.
pub struct Texts<'a> {
    condition: &'a Condition<'a>,
    column: &'a Attribute,
    value: Value<'a>,
    found: Arc<ValueFindings>,
}

impl<'a> Texts<'a> {
    pub fn new(condition: &'a Condition<'a>, column: &'a Attribute) -> Self {
        let value = Value {
            text: condition.value,
            caseless: caseless(condition.value),
        };
        let known = column.findings.values.lock();
        let mut known = known.unwrap_or_else(PoisonError::into_inner);
        let found = known.entry(value.text.into());
        let found = found.or_insert_with(|| value.survey(&column.cells).into());
        Self {
            found: found.clone(),
            condition,
            column,
            value,
        }
    }

    pub fn is_met_by(&self, node: u32) -> bool {
        let cell = self.column.of(node);
        let is_equal = self.condition.sign == Sign::Equal;
        let is_missing = is_blank(cell) || self.found.has_figures && is_gap(cell);
        if self.condition.value == MISSING {
            return is_missing == is_equal;
        }
        !is_missing && self.value.is_in(cell, &self.found) == is_equal
    }

    /// Says so if the value is in no cell at all, and so may be a slip.
    pub fn unknown(&self) -> Option<String> {
        let hint = self.found.hint.as_ref()?;
        let value = quote(self.condition.value);
        let title = quote(self.condition.title);
        Some(format!("no row has {value} in {title}{hint}"))
    }

    /// Says so if another spelling of the value is taken to differ from it.
    pub fn other_spelling(&self) -> Option<String> {
        let other = quote(self.found.other_spelling.as_ref()?);
        let value = quote(self.condition.value);
        Some(format!("{other} is taken to differ from {value}"))
    }
}

/// What the cells are compared with.
struct Value<'a> {
    text: &'a str,
    caseless: String,
}

impl Value<'_> {
    /// Whether a `cell` has it, in a column of which this was `found`.
    fn is_in(&self, cell: &str, found: &ValueFindings) -> bool {
        match flag(self.text) {
            Some(wanted) if found.has_figures => flag(cell) == Some(wanted),
            _ if !found.spellings.is_empty() => found.spellings.iter().any(|it| it == cell),
            _ => caseless(cell) == self.caseless,
        }
    }

    fn survey(&self, cells: &Strings) -> ValueFindings {
        let is_flag_or_number = |cell: &str| flag(cell).is_some() || cell.parse::<f64>().is_ok();
        let found = ValueFindings {
            spellings: self.spellings(cells),
            has_figures: cells
                .iter()
                .filter(|cell| !is_gap(cell))
                .all(is_flag_or_number),
            ..ValueFindings::default()
        };
        let has_it = |cell: &str| self.is_in(cell, &found);
        let is_flag = flag(self.text).is_some() && cells.iter().any(|cell| flag(cell).is_some());
        let is_known = self.text == MISSING || is_flag || cells.iter().any(has_it);
        let is_other = |cell: &&str| cell.eq_ignore_ascii_case(self.text) && !has_it(cell);
        ValueFindings {
            hint: (!is_known).then(|| self.hint(cells)),
            other_spelling: cells.iter().find(is_other).map(String::from),
            ..found
        }
    }

    /// The `cells` that spell the value, if one does so exactly.
    fn spellings(&self, cells: &Strings) -> Vec<String> {
        // Comparing letters allocates nothing, and rules out nearly every cell.
        let may_match = |cell: &&str| {
            let are_ascii = cell.is_ascii() && self.text.is_ascii();
            !are_ascii || letters(cell).eq(letters(self.text))
        };
        let mut spellings: HashSet<&str> = cells.iter().filter(may_match).collect();
        if !spellings.contains(self.text) {
            return Vec::new();
        }
        spellings.retain(|cell| identity(cell) == identity(self.text));
        spellings.into_iter().map(String::from).collect()
    }

    fn hint(&self, cells: &Strings) -> String {
        if self.text.contains(',') {
            "; for either of two values, give each a condition of its own".into()
        } else {
            words::suggest(self.text, cells.iter())
        }
    }
}

/// The letters and digits of an ASCII `text`, in lower case.
fn letters(text: &str) -> impl Iterator<Item = u8> {
    let letters = text.bytes().filter(u8::is_ascii_alphanumeric);
    letters.map(|letter| letter.to_ascii_lowercase())
}
