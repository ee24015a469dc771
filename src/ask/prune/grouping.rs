//! Sorts the tips into groups by their values in some columns.

use crate::ask::columns::{Column, is_blank};
use crate::message::{Result, Warning};
use crate::named::words::{self, agree, caseless, count, printable, quote};
use crate::named::{Attribute, DatePart, Dates, Groups, Hierarchy, Interner, NO_VALUE, Strings};
use crate::options::{GROUP_BY, QuestionOptions};
use crate::problem::prune::Options;
use crate::read::is_null;
use std::collections::HashMap;

/// What one column says of each node.
enum Key<'a> {
    Cells(&'a Attribute),
    /// By node, a place among the years or months.
    Dates(Vec<u32>, Strings),
}

/// The groups that are `asked` for, if any are. Warns of tips that lack a value, unless the
/// `options` exclude them.
pub fn groups(
    hierarchy: &Hierarchy,
    asked: &QuestionOptions,
    options: &Options,
    warnings: &mut Vec<Warning>,
) -> Result<Option<Groups>> {
    let columns = asked.group_by.as_deref().unwrap_or_default();
    if columns.is_empty() {
        return Ok(None);
    }
    let mut keys = Vec::new();
    for title in columns {
        let column = Column::find(hierarchy, &GROUP_BY, title, asked.date_column.as_deref())?;
        keys.push(match column.part {
            Some(part) => Key::of_dates(hierarchy, column.attribute, part)?,
            None => Key::Cells(column.attribute),
        });
    }
    let mut found = Interner::default();
    let mut group_of = vec![0; hierarchy.tree.node_count()];
    let mut name = String::new();
    for tip in hierarchy.tree.leaves() {
        name.clear();
        for key in &keys {
            name += key.of(tip);
            name.push('/');
        }
        group_of[tip as usize] = found.intern(&name[..name.len() - 1]);
    }

    // Numbers come first, in numeric order, and the group without a value last.
    let found = found.into_strings();
    let rank = |name| {
        let is_number = str::parse::<u64>(name).is_ok();
        (
            name == NO_VALUE,
            !is_number,
            name.len() * usize::from(is_number),
            name,
        )
    };
    let mut order: Vec<usize> = (0..found.len()).collect();
    order.sort_by_cached_key(|&group| rank(found.get(group)));
    let mut places = vec![0; order.len()];
    for (place, &group) in (0..).zip(&order) {
        places[group] = place;
    }
    for group in &mut group_of {
        *group = places[*group as usize];
    }

    let title = printable(&columns.join("/")).into_owned();
    let lacks_value = |&&tip: &&u32| keys.iter().any(|key| key.of(tip) == NO_VALUE);
    let allowed = options.allowed(&hierarchy.tree);
    let lacking: Vec<&u32> = allowed.iter().filter(lacks_value).collect();
    if !lacking.is_empty() {
        warnings.push(Warning::new(format!(
            "{} {} no {}, and {} {NO_VALUE} in its place: {}",
            count(lacking.len(), "tip"),
            agree(lacking.len(), "has", "have"),
            printable(&columns.join(" or no ")),
            agree(lacking.len(), "gets", "get"),
            words::list(lacking.iter().map(|&&tip| hierarchy.names.spell(tip)))
        )));
    }
    warnings.extend(odd_names(found.iter()).map(Warning::new));
    Ok(Some(Groups {
        title,
        names: order.iter().map(|&group| found.get(group).into()).collect(),
        group_of,
    }))
}

/// Says so if some of the groups' `names` may not be meant as groups of their own.
fn odd_names<'a>(names: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    let mut by_folded = HashMap::new();
    let mut twins = None;
    let mut null = None;
    for name in names {
        let other = by_folded.insert(caseless(name), name);
        twins = twins.or(other.map(|other| [other, name].map(quote)));
        null = null.or(name
            .split('/')
            .chain([name])
            .find(|it| !it.is_empty() && is_null(it)));
    }
    let twins = twins.map(|[one, other]| format!("{one} and {other} are taken to be two groups"));
    let null = null.map(|null| format!("{} is taken to name a group", quote(null)));
    twins.into_iter().chain(null)
}

impl Key<'_> {
    /// This `part` of each tip's date. A month comes with its year.
    fn of_dates(hierarchy: &Hierarchy, column: &Attribute, part: DatePart) -> Result<Self> {
        let tips = hierarchy.tree.leaves();
        let (of_tips, dates) = Dates::of_nodes(column, &tips, part)?;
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

    fn of(&self, tip: u32) -> &str {
        let value = match self {
            Self::Cells(attribute) => attribute.of(tip),
            Self::Dates(places, names) => names.get(places[tip as usize] as usize),
        };
        if is_blank(value) { NO_VALUE } else { value }
    }
}
