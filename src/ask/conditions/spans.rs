//! Conditions on numbers and dates, which have an order.

use super::parse::{Condition, Sign};
use crate::ask::columns::{Column, is_gap};
use crate::graph::pick;
use crate::message::Result;
use crate::named::words::quote;
use crate::named::{Attribute, DatePart, Dates};
use crate::options::Opt;

/// A whole number with more digits than this is an id, which a float would round.
const MOST_DIGITS: usize = 15;

/// The least and the greatest that a value could be. They differ for a date such as 2020-03.
type Span = [f64; 2];

/// A condition of an `option`, for some `nodes`.
pub struct Spans<'a> {
    pub option: &'a Opt,
    pub condition: &'a Condition<'a>,
    pub column: &'a Column<'a>,
    pub nodes: &'a [u32],
    /// Ascending. A faulty cell of one of these meets no condition, and is no error.
    pub excluded: &'a [u32],
}

impl Spans<'_> {
    /// Whether each node meets it, as a number or else as a date. `None` if it is about texts.
    pub fn met(&self) -> Result<Option<Vec<bool>>> {
        let condition = self.condition;
        let may_be_text = self.column.part.is_none() && condition.sign.is_for_texts();
        if may_be_text && condition.is_quoted {
            return Ok(None);
        }
        let as_numbers = self.number().map(|number| self.by_numbers(number));
        if let Some(Ok(meets)) = as_numbers {
            self.require_one_scale()?;
            self.require_one_spelling(&meets)?;
            return Ok(Some(meets));
        }
        match (self.by_dates(), as_numbers) {
            (Some(Ok(meets)), _) => Ok(Some(meets)),
            (Some(Err(error)), _) if self.has_dates() => Err(error),
            _ if may_be_text => Ok(None),
            (_, Some(Err(error))) | (Some(Err(error)), _) => Err(error),
            _ => Err(self.option.error(format!(
                "{} is no {}date such as 2020-03-14, so {} cannot be compared with it",
                quote(condition.value),
                self.column.part.map_or("number and no ", |_| ""),
                quote(condition.title)
            ))),
        }
    }

    fn attribute(&self) -> &Attribute {
        self.column.attribute
    }

    fn cells(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().map(|&node| self.attribute().of(node))
    }

    /// The condition's value, if that is a number.
    fn number(&self) -> Option<f64> {
        let Condition { value, sign, .. } = *self.condition;
        let digits = value.bytes().take_while(u8::is_ascii_digit).count();
        let is_id = digits > MOST_DIGITS && sign.is_for_texts();
        let number: f64 = value.replace('%', "e-2").parse().ok()?;
        (number.is_finite() && !is_id && self.column.part.is_none()).then_some(number)
    }

    fn by_numbers(&self, wanted: f64) -> Result<Vec<bool>> {
        let meets = |&node: &u32| {
            if is_gap(self.attribute().of(node)) {
                return Ok(false);
            }
            match self.attribute().require_number(node, "no number") {
                Ok(number) => Ok(holds(self.condition.sign, [number; 2], [wanted; 2])),
                Err(_) if self.excluded.binary_search(&node).is_ok() => Ok(false),
                Err(error) => Err(error),
            }
        };
        self.nodes.iter().map(meets).collect()
    }

    /// `None` if the condition's value is no date.
    fn by_dates(&self) -> Option<Result<Vec<bool>>> {
        let date = Dates::ALONE
            .read(self.condition.value, DatePart::Day)
            .ok()?;
        let wanted = date.span()?;
        let read = Dates::of_nodes(
            self.attribute(),
            self.nodes,
            date.precision(),
            self.excluded,
        );
        Some(read.map(|(places, dates)| {
            let meets = |span: Span| holds(self.condition.sign, span, wanted);
            let by_date = Vec::from_iter(dates.iter().map(|date| date.span().is_some_and(meets)));
            pick(&by_date, &places)
        }))
    }

    /// Whether the column is of dates, though some cell is none: the first cell that is no plain
    /// number is one.
    fn has_dates(&self) -> bool {
        let first = self
            .cells()
            .find(|cell| !is_gap(cell) && cell.parse::<f64>().is_err());
        first.is_some_and(|cell| Dates::ALONE.read(cell, DatePart::Year).is_ok())
    }

    /// Refuses 90 beside cells such as 95%, and the other way round.
    fn require_one_scale(&self) -> Result<()> {
        let has_percents = self.cells().any(|cell| cell.ends_with('%'));
        if has_percents == self.condition.value.ends_with('%') {
            return Ok(());
        }
        Err(self.option.error(format!(
            "the cells of {} have {} percent sign; write {} as they are written",
            quote(self.condition.title),
            if has_percents { "a" } else { "no" },
            quote(self.condition.value)
        )))
    }

    /// Refuses a column in which both 2.1 and 2.10 equal the value, since those may be two clades.
    fn require_one_spelling(&self, meets: &[bool]) -> Result<()> {
        let Condition { sign, value, .. } = *self.condition;
        if !sign.is_for_texts() || self.number().is_some_and(|number| number.fract() == 0.0) {
            return Ok(());
        }
        let cells = self.cells().zip(meets).filter(|(cell, _)| !is_gap(cell));
        let mut equal = cells.filter(|&(_, &meets)| meets == (sign == Sign::Equal));
        let first = equal.next().map_or("", |(cell, _)| cell);
        match equal.find(|&(cell, _)| cell != first) {
            None => Ok(()),
            Some((other, _)) => Err(self.option.error(format!(
                "{} and {} may be one number or two codes; for the code put {value} in quotes, and \
                 for the number use <= and >=",
                quote(first),
                quote(other)
            ))),
        }
    }
}

/// Whether the `sign` holds for certain between a `cell` and the `wanted` value.
fn holds(sign: Sign, cell: Span, wanted: Span) -> bool {
    let holds = |sign| holds(sign, cell, wanted);
    match sign {
        Sign::Less => cell[1] < wanted[0],
        Sign::AtMost => cell[1] <= wanted[1],
        Sign::Greater => cell[0] > wanted[1],
        Sign::AtLeast => cell[0] >= wanted[0],
        Sign::Equal => holds(Sign::AtLeast) && holds(Sign::AtMost),
        Sign::Unequal => holds(Sign::Less) || holds(Sign::Greater),
    }
}
