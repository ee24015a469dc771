//! The values by which leaves are sorted into groups.

use super::columns::{Column, is_blank};
use crate::message::Result;

use crate::named::{Attribute, DatePart, Dates, Hierarchy, NO_VALUE, Strings};
use crate::options::{GROUP_BY, QuestionOptions};

/// What one column says of each node.
pub enum Key<'a> {
    Cells(&'a Attribute),
    /// By node, a place among the years or months.
    Dates(Vec<u32>, Strings),
}

/// A key for each column that the leaves are `asked` to be grouped by. Those that are
/// `excluded`, which is ascending, need no date.
pub fn keys<'a>(
    hierarchy: &'a Hierarchy,
    asked: &QuestionOptions,
    excluded: &[u32],
) -> Result<Vec<Key<'a>>> {
    let mut keys = Vec::new();
    for title in asked.group_by.iter().flatten() {
        let column = Column::find(hierarchy, &GROUP_BY, title, asked.date_column.as_deref())?;
        keys.push(match column.part {
            Some(part) => Key::of_dates(hierarchy, column.attribute, part, excluded)?,
            None => Key::Cells(column.attribute),
        });
    }
    Ok(keys)
}

impl Key<'_> {
    /// This `part` of each tip's date. A month comes with its year.
    fn of_dates(
        hierarchy: &Hierarchy,
        column: &Attribute,
        part: DatePart,
        excluded: &[u32],
    ) -> Result<Self> {
        let tips = hierarchy.tree.leaves();
        let (of_tips, dates) = Dates::of_nodes(column, &tips, part, excluded)?;
        let mut places = vec![0; hierarchy.tree.node_count()];
        for (tip, place) in tips.into_iter().zip(of_tips) {
            places[tip as usize] = place;
        }
        let mut names = Strings::default();
        for date in dates {
            names.push(&match (date.year, date.month) {
                (Some(year), Some(month)) => format!("{year}-{month:02}"),
                (Some(year), None) if part == DatePart::Year => year.to_string(),
                _ => String::new(),
            });
        }
        Ok(Self::Dates(places, names))
    }

    /// Its column, unless it is a part of the dates there.
    pub fn cells(&self) -> Option<&Attribute> {
        match self {
            Self::Cells(attribute) => Some(attribute),
            Self::Dates(..) => None,
        }
    }

    pub fn of(&self, tip: u32) -> &str {
        let value = match self {
            Self::Cells(attribute) => attribute.of(tip),
            Self::Dates(places, names) => names.get(places[tip as usize] as usize),
        };
        if is_blank(value) { NO_VALUE } else { value }
    }
}
