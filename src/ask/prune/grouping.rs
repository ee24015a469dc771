//! Sorts the tips into groups by their values in some columns.

use crate::message::{Error, Result, Warning, setting};
use crate::named::words::{self, agree, count, printable, quote};
use crate::named::{Attribute, Groups, Hierarchy, Interner, NO_VALUE};
use crate::read::is_alike;

/// The columns from which a `year` or a `month` is taken, where no column is called so.
const DATES: [(&str, &str); 3] = [("year", "date"), ("year", "num_date"), ("month", "date")];

/// A column, of whose cells only the first few letters may count.
struct Key<'a> {
    attribute: &'a Attribute,
    letters: usize,
}

/// The titles that must be read to group by these `columns`.
pub fn titles(columns: &[String]) -> Vec<String> {
    let mut titles = columns.to_vec();
    for (part, date) in DATES {
        if columns.iter().any(|column| column == part) {
            titles.push(date.into());
        }
    }
    titles
}

/// Warns of the `allowed` tips that lack a value.
pub fn groups(
    hierarchy: &Hierarchy,
    columns: &[String],
    allowed: &[u32],
    warnings: &mut Vec<Warning>,
) -> Result<Groups> {
    let keys = columns.iter().map(|column| key(hierarchy, column));
    let keys: Vec<Key<'_>> = keys.collect::<Result<_>>()?;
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

    // Years and levels are in order by their lengths first.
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
    let lacking: Vec<&u32> = allowed.iter().filter(lacks_value).collect();
    if !lacking.is_empty() {
        warnings.push(Warning::new(format!(
            "{} {} no {title}, and {} grouped as {NO_VALUE}: {}",
            count(lacking.len(), "tip"),
            agree(lacking.len(), "has", "have"),
            agree(lacking.len(), "is", "are"),
            words::list(lacking.iter().map(|&&tip| hierarchy.names.spell(tip)))
        )));
    }
    Ok(Groups {
        title,
        names: order.iter().map(|&group| found.get(group).into()).collect(),
        group_of,
    })
}

fn key<'a>(hierarchy: &'a Hierarchy, column: &str) -> Result<Key<'a>> {
    let attributes = &hierarchy.attributes;
    let find = |title: &str| {
        let exact = attributes.iter().find(|each| each.title == title);
        exact.or_else(|| attributes.iter().find(|each| is_alike(&each.title, title)))
    };
    if let Some(attribute) = find(column) {
        let letters = usize::MAX;
        return Ok(Key { attribute, letters });
    }
    let mut dates = DATES.iter().filter(|(part, _)| *part == column);
    if let Some(attribute) = dates.find_map(|(_, date)| find(date)) {
        let letters = if column == "year" { 4 } else { 7 };
        return Ok(Key { attribute, letters });
    }
    let titles = &hierarchy.titles;
    let advice = if titles.is_empty() {
        format!(
            "the input has none, so pass a table with {}",
            setting("metadata")
        )
    } else if titles.iter().any(|title| is_alike(title, column)) {
        "it was read for another question, so read the tree again for this one".into()
    } else {
        format!(
            "the columns are {}",
            words::list_first(60, titles.iter().filter(|title| !title.is_empty()))
        )
    };
    Err(Error::of_setting(
        "group_by",
        format!("{} is no column; {advice}", quote(column)),
    ))
}

impl Key<'_> {
    fn of(&self, tip: u32) -> &str {
        let cell = self.attribute.of(tip);
        if self.letters == usize::MAX {
            // Nextstrain writes a question mark for what is not known.
            return if matches!(cell, "" | "?") {
                NO_VALUE
            } else {
                cell
            };
        }
        // A date starts with its year and month, in which an X stands for an unknown digit.
        let is_date = |start: &&str| {
            let mut bytes = start.bytes().enumerate();
            bytes.all(|(at, byte)| {
                if at == 4 {
                    byte == b'-'
                } else {
                    byte.is_ascii_digit()
                }
            })
        };
        cell.get(..self.letters).filter(is_date).unwrap_or(NO_VALUE)
    }
}
