//! `where:region=Asia,year>=2020`: the nodes whose rows meet some conditions.

use super::columns::{Column, flag, is_blank, is_gap};
use crate::graph::nodes_where;
use crate::message::Result;
use crate::named::words::{self, quote, trim};
use crate::named::{Attribute, DatePart, Dates, Hierarchy};
use crate::options::Opt;
use crate::options::files::WHERE;

/// The longer come first, so that `<=` is not taken for `<`.
const SIGNS: [(&str, Sign); 7] = [
    ("==", Sign::Equal),
    ("!=", Sign::Unequal),
    ("<=", Sign::AtMost),
    (">=", Sign::AtLeast),
    ("=", Sign::Equal),
    ("<", Sign::Less),
    (">", Sign::Greater),
];
/// A whole number with more digits than this is an id, which a float would round.
const MOST_DIGITS: usize = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// The least and the greatest that a value could be. They differ for a date such as 2020-03.
type Span = [f64; 2];

struct Condition<'a> {
    title: &'a str,
    sign: Sign,
    value: &'a str,
}

/// The conditions that an `option` gives for a tree.
pub struct Conditions<'a> {
    pub hierarchy: &'a Hierarchy,
    pub option: &'a Opt,
    pub date_column: Option<&'a str>,
}

/// The nodes that meet all the conditions.
pub struct Met {
    pub nodes: Vec<u32>,
    /// If a value that must be equalled is in no cell, and so may be a slip: that, in words.
    pub unknown: Option<String>,
}

/// The titles of the columns in a `text` of conditions.
pub fn titles(text: &str) -> impl Iterator<Item = &str> {
    let conditions = parse(text).unwrap_or_default();
    conditions.into_iter().map(|condition| condition.title)
}

/// `None` if the `text` is malformed. A part without a sign continues the value before it, as in
/// `country=Korea, South`.
fn parse(text: &str) -> Option<Vec<Condition<'_>>> {
    let mut rest = text.strip_prefix(WHERE)?;
    let mut conditions = Vec::new();
    loop {
        let (start, width, sign) = first_sign(rest)?;
        let after = &rest[start + width..];
        let comma = after.match_indices(',').map(|(at, _)| at).find(|&at| {
            let next = after[at + 1..].split(',').next();
            next.and_then(first_sign).is_some()
        });
        let title = trim(&rest[..start]);
        let value = unquoted(trim(&after[..comma.unwrap_or(after.len())]));
        if title.is_empty() || value.is_empty() || value.starts_with(['<', '>', '=']) {
            return None;
        }
        conditions.push(Condition { title, sign, value });
        match comma {
            Some(at) => rest = &after[at + 1..],
            None => return Some(conditions),
        }
    }
}

/// Where the first sign of a `text` starts, its width, and the sign.
fn first_sign(text: &str) -> Option<(usize, usize, Sign)> {
    text.char_indices().find_map(|(at, _)| {
        let (spelled, sign) = SIGNS
            .iter()
            .find(|(sign, _)| text[at..].starts_with(sign))?;
        Some((at, spelled.len(), *sign))
    })
}

fn unquoted(value: &str) -> &str {
    let within = |mark| value.strip_prefix(mark)?.strip_suffix(mark);
    within('"').or(within('\'')).unwrap_or(value)
}

impl Conditions<'_> {
    /// The leaves that meet all the conditions in a `text`. Inner nodes are judged instead only if
    /// no leaf has a value, since theirs are often inferred, as Nextstrain's are.
    pub fn met(&self, text: &str) -> Result<Met> {
        let Some(conditions) = parse(text) else {
            return Err(self.option.error(format!(
                "{} is no condition; write {WHERE}COLUMN=VALUE, with =, !=, <, <=, > or >=, and \
                 join several by commas",
                quote(text)
            )));
        };
        let hierarchy = self.hierarchy;
        let find =
            |it: &Condition<'_>| Column::find(hierarchy, self.option, it.title, self.date_column);
        let columns: Vec<Column<'_>> = conditions.iter().map(find).collect::<Result<_>>()?;
        let is_leaf = hierarchy.tree.leaf_flags();
        let is_own = |node: usize| hierarchy.original(node as u32) == node as u32;
        let mut judged = nodes_where(is_leaf.len(), |node| is_leaf[node] && is_own(node));
        let has_value = |&leaf: &u32| columns.iter().any(|it| !is_blank(it.attribute.of(leaf)));
        if !judged.iter().any(has_value) {
            judged = nodes_where(is_leaf.len(), |node| !is_leaf[node]);
        }

        let mut meets_all = vec![true; judged.len()];
        let mut unknown = None;
        for (condition, column) in conditions.iter().zip(&columns) {
            let meets = match self.spans(condition, column, &judged)? {
                Some((wanted, spans)) => {
                    let holds = |span: Option<Span>| {
                        span.is_some_and(|it| condition.sign.holds(it, wanted))
                    };
                    spans.into_iter().map(holds).collect()
                }
                None => {
                    unknown = unknown.or_else(|| condition.unknown(column.attribute));
                    condition.on_texts(column.attribute, &judged)
                }
            };
            for (all, meets) in meets_all.iter_mut().zip(meets) {
                *all &= meets;
            }
        }
        let met = judged
            .into_iter()
            .zip(meets_all)
            .filter(|&(_, meets)| meets);
        let nodes = met.map(|(node, _)| node).collect();
        Ok(Met { nodes, unknown })
    }

    /// The `condition`'s value and the cell of each of the `nodes` as numbers, or else as dates.
    /// `None` if they are texts, which can only be equal or not.
    fn spans(
        &self,
        condition: &Condition<'_>,
        column: &Column<'_>,
        nodes: &[u32],
    ) -> Result<Option<(Span, Vec<Option<Span>>)>> {
        let attribute = column.attribute;
        let number = condition.number().filter(|_| column.part.is_none());
        let as_numbers = number.map(|number| Ok(([number; 2], numbers(attribute, nodes)?)));
        if let Some(Ok(spans)) = as_numbers {
            self.require_one_scale(condition, attribute, nodes)?;
            return Ok(Some(spans));
        }
        let date = Dates::of([].into_iter()).read(condition.value, DatePart::Day);
        let as_dates = date.ok().and_then(|date| {
            let wanted = date.span()?;
            Some(dates(attribute, nodes, date.precision()).map(|spans| (wanted, spans)))
        });
        match (as_dates, as_numbers) {
            (Some(Ok(spans)), _) => Ok(Some(spans)),
            (Some(Err(error)), _) if has_dates(attribute, nodes) => Err(error),
            _ if column.part.is_none() && condition.sign.is_for_texts() => Ok(None),
            (_, Some(Err(error))) | (Some(Err(error)), _) => Err(error),
            _ => Err(self.option.error(format!(
                "{} is no {}date such as 2020-03-14, so {} cannot be compared with it",
                quote(condition.value),
                if column.part.is_none() {
                    "number and no "
                } else {
                    ""
                },
                quote(condition.title)
            ))),
        }
    }

    /// Refuses 90 beside cells such as 95%, and the other way round.
    fn require_one_scale(
        &self,
        condition: &Condition<'_>,
        attribute: &Attribute,
        nodes: &[u32],
    ) -> Result<()> {
        let has_percents = nodes.iter().any(|&node| attribute.of(node).ends_with('%'));
        if has_percents == condition.value.ends_with('%') {
            return Ok(());
        }
        Err(self.option.error(format!(
            "the cells of {} have {} percent sign; write {} as they are written",
            quote(condition.title),
            if has_percents { "a" } else { "no" },
            quote(condition.value)
        )))
    }
}

impl Condition<'_> {
    fn number(&self) -> Option<f64> {
        let digits = self.value.bytes().take_while(u8::is_ascii_digit).count();
        let text = self.value.replace('%', "e-2");
        let is_id = digits > MOST_DIGITS && self.sign.is_for_texts();
        text.parse()
            .ok()
            .filter(|number: &f64| number.is_finite() && !is_id)
    }

    /// Whether the text of each of the `nodes` meets it. Case is ignored, unless some cell is
    /// spelled just as the value is. `TRUE` is always `true`.
    fn on_texts(&self, attribute: &Attribute, nodes: &[u32]) -> Vec<bool> {
        let is_value = self.matcher(attribute);
        let meets = |&node: &u32| {
            let cell = attribute.of(node);
            !is_blank(cell) && is_value(cell) == (self.sign == Sign::Equal)
        };
        nodes.iter().map(meets).collect()
    }

    fn matcher(&self, attribute: &Attribute) -> impl Fn(&str) -> bool {
        let is_exact = attribute.cells.iter().any(|cell| cell == self.value);
        let folded = self.value.to_lowercase();
        let wanted = flag(self.value);
        move |cell| match wanted {
            Some(_) => flag(cell) == wanted,
            None if is_exact => cell == self.value,
            None => cell.to_lowercase() == folded,
        }
    }

    /// Says so if its value is in no cell at all.
    fn unknown(&self, attribute: &Attribute) -> Option<String> {
        let is_value = self.matcher(attribute);
        let is_flag_of_flags =
            flag(self.value).is_some() && attribute.cells.iter().any(|cell| flag(cell).is_some());
        if is_flag_of_flags || attribute.cells.iter().any(is_value) {
            return None;
        }
        let nearest = words::suggest(self.value, attribute.cells.iter());
        Some(format!(
            "no row has {} in {}{nearest}",
            quote(self.value),
            quote(self.title)
        ))
    }
}

impl Sign {
    fn is_for_texts(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal)
    }

    /// Whether it holds for certain between a `cell` and the `wanted` value.
    fn holds(self, cell: Span, wanted: Span) -> bool {
        match self {
            Self::Less => cell[1] < wanted[0],
            Self::AtMost => cell[1] <= wanted[1],
            Self::Greater => cell[0] > wanted[1],
            Self::AtLeast => cell[0] >= wanted[0],
            Self::Equal => Self::AtLeast.holds(cell, wanted) && Self::AtMost.holds(cell, wanted),
            Self::Unequal => Self::Less.holds(cell, wanted) || Self::Greater.holds(cell, wanted),
        }
    }
}

fn numbers(attribute: &Attribute, nodes: &[u32]) -> Result<Vec<Option<Span>>> {
    let span = |&node: &u32| match attribute.of(node) {
        cell if is_gap(cell) => Ok(None),
        _ => Ok(Some([attribute.require_number(node, "no number")?; 2])),
    };
    nodes.iter().map(span).collect()
}

/// The dates of the `nodes`, down to this `part`.
fn dates(attribute: &Attribute, nodes: &[u32], part: DatePart) -> Result<Vec<Option<Span>>> {
    let (places, dates) = Dates::of_nodes(attribute, nodes, part)?;
    Ok(places
        .into_iter()
        .map(|at| dates[at as usize].span())
        .collect())
}

/// Whether a column is of dates, though some cell is none: the first that is no plain number is one.
fn has_dates(attribute: &Attribute, nodes: &[u32]) -> bool {
    let is_date = |cell: &str| Dates::of([].into_iter()).read(cell, DatePart::Year).is_ok();
    let mut cells = nodes.iter().map(|&node| attribute.of(node));
    let first = cells.find(|cell| !is_gap(cell) && cell.parse::<f64>().is_err());
    first.is_some_and(is_date)
}
