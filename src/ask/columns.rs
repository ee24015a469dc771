//! The columns of text that a question names: for groups, scores, weights and conditions.

use crate::message::{Error, Result};
use crate::named::words::{self, quote};
use crate::named::{Attribute, DatePart, Hierarchy};
use crate::options::{DATE_COLUMN, METADATA, Opt};
use crate::read::{is_alike, is_null};

/// The usual titles of the column from which a `year` or a `month` is taken.
pub const DATES: [&str; 2] = ["date", "collection date"];
/// Auspice's decimal dates, which serve if there are no others.
pub const DECIMAL_DATES: &str = "num_date";

/// What a title means: a column's cells, or a part of the dates in them.
pub struct Column<'a> {
    pub attribute: &'a Attribute,
    pub part: Option<DatePart>,
}

impl<'a> Column<'a> {
    /// The column with the `title` that an `option` gives. One called `year` or `month` comes
    /// before dates, unless a `date_column` names those.
    pub fn find(
        hierarchy: &'a Hierarchy,
        option: &Opt,
        title: &str,
        date_column: Option<&str>,
    ) -> Result<Self> {
        let part = part_of_date(title);
        let attribute = match (part, date_column) {
            (Some(_), Some(dates)) => attribute(hierarchy, &DATE_COLUMN, dates)?,
            (Some(_), None) if find(hierarchy, title).is_none() => {
                usual_dates(hierarchy, option, title)?
            }
            _ => {
                let attribute = attribute(hierarchy, option, title)?;
                let part = None;
                return Ok(Self { attribute, part });
            }
        };
        Ok(Self { attribute, part })
    }
}

pub fn part_of_date(title: &str) -> Option<DatePart> {
    let parts = [("year", DatePart::Year), ("month", DatePart::Month)];
    let found = parts.into_iter().find(|(name, _)| is_alike(title, name));
    found.map(|(_, part)| part)
}

/// The column with just the `title` that an `option` gives.
pub fn attribute<'a>(hierarchy: &'a Hierarchy, option: &Opt, title: &str) -> Result<&'a Attribute> {
    find(hierarchy, title).ok_or_else(|| absent(hierarchy, option, title))
}

/// Whether a `cell` of text has no value. Nextstrain writes a question mark for what is not known.
pub fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "?")
}

/// The same among numbers or dates, where `NA` can be no region.
pub fn is_gap(cell: &str) -> bool {
    is_blank(cell) || is_null(cell)
}

/// What a `cell` says, if it is a flag.
pub fn flag(cell: &str) -> Option<bool> {
    let is_one_of = |words: [&str; 2]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
    let is_true = is_one_of(["true", "yes"]);
    (is_true || is_one_of(["false", "no"])).then_some(is_true)
}

fn find<'a>(hierarchy: &'a Hierarchy, title: &str) -> Option<&'a Attribute> {
    let attributes = &hierarchy.attributes;
    let exact = attributes.iter().find(|each| each.title == title);
    exact.or_else(|| attributes.iter().find(|each| is_alike(&each.title, title)))
}

/// The dates from which this `part` is taken, where no option names them.
fn usual_dates<'a>(hierarchy: &'a Hierarchy, option: &Opt, part: &str) -> Result<&'a Attribute> {
    match DATES.map(|title| find(hierarchy, title)) {
        [Some(one), Some(other)] => Err(Error::new(format!(
            "both {} and {} hold dates; pass one of them to {DATE_COLUMN}",
            quote(&one.title),
            quote(&other.title)
        ))),
        [one, other] => one
            .or(other)
            .or(find(hierarchy, DECIMAL_DATES))
            .ok_or_else(|| {
                absent(hierarchy, option, part)
                    .and(&format!("; name one of dates with {DATE_COLUMN}"))
            }),
    }
}

/// The error for a `column` that an `option` gives, and that there is not.
fn absent(hierarchy: &Hierarchy, option: &Opt, column: &str) -> Error {
    let titles = hierarchy.titles.concat();
    let advice = if titles.is_empty() {
        format!("the input has none, so pass a table with {METADATA}")
    } else if titles.iter().any(|title| is_alike(title, column)) {
        "it was read for another question, so read the tree again for this one".into()
    } else {
        format!(
            "the columns are {}",
            words::list_first(60, titles.iter().filter(|title| !title.is_empty()))
        )
    };
    option.error(format!("{} is no column; {advice}", quote(column)))
}
