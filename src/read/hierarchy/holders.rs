//! Which columns of a flat list weigh its holders, and name them.

use super::sample::SampleRows;
use crate::message::Result;
use crate::named::Role;
use crate::options::{ID_COLUMN, LEVEL_COLUMNS};
use crate::read::TreeSettings;
use crate::read::table::Table;
use crate::read::table::header::{Header, Wanted};
use crate::read::table::vocabulary::{HOLDERS, NESTED, is_figure, is_null, is_number, is_titled};
use std::collections::HashSet;

/// Titles that name the rows of some lists, and only describe those of others.
const BODIES: &str = "address wallet account moniker node pool miner party state memberstate \
                      country entity company organisation organization";

/// The column that the user has named for weights, or else one whose title says or suggests so.
pub fn weight_column(table: &Table, header: &Header, wanted: &Wanted<'_>) -> Result<Option<usize>> {
    if !header.is_turned_off(wanted, Role::Weight)
        && let Some(named) = header.named(wanted, Role::Weight)?
    {
        let title = header.text(named);
        if is_figure(title) && !is_number(title) {
            let why = "this row may be a header or data; put a row of titles above the data";
            return Err(header.place.error(why));
        }
        return Ok(Some(named));
    }
    // If the titles are ambiguous, the error comes later, when the weights are read.
    let settled = header.amount(table, Role::Weight, |_| true).ok().flatten();
    let usual = header.usual(Role::Weight).first().copied();
    let suggested = || header.suggesting(table, Role::Weight).next();
    Ok(settled.or(usual).or_else(suggested))
}

/// Refuses a first row that nothing shows to be a header. Without weights below it, it looks like
/// any other.
pub fn require_header(header: &Header, wanted: &Wanted<'_>) -> Result<()> {
    let is_known = |title: &String| wanted.knows(title) || is_titled(title, HOLDERS);
    if header.titles.iter().any(is_known) {
        return Ok(());
    }
    Err(header.place.error(format!(
        "this row may be a header or data; if it is a header, pass its title to {ID_COLUMN}, and \
         if it is not, add one"
    )))
}

/// The column of names: the one that is `named`, or that a title shows, or the only one of words.
pub fn name_column(
    sample: &SampleRows<'_>,
    named: Option<usize>,
    weights: Option<usize>,
    settings: &TreeSettings,
) -> Result<usize> {
    if let Some(column) = named {
        return Ok(column);
    }
    let header = sample.header;
    let find = |title: &String| header.find_column(title);
    let groups: Vec<usize> = settings.uses.groups.iter().filter_map(find).collect();
    let taken = settings.columns.iter().filter_map(|(_, title)| find(title));
    let taken: Vec<usize> = taken.chain(weights).collect();
    let is_name = |cell: &str| !is_null(cell) && cell != NESTED;
    let mut spare = sample.besides_amounts();
    spare.retain(|&column| {
        let has_names = sample.cells(column).any(is_name);
        !taken.contains(&column) && (has_names || is_titled(header.text(column), HOLDERS))
    });

    let mut rivals = likeliest(sample, spare);
    // What sorts the rows into groups names them only if nothing else is sure to.
    let is_group = |column: &usize| groups.contains(column);
    if rivals.len() > 1 && !groups.is_empty() {
        rivals.retain(|column| !is_group(column));
    }
    match (&rivals[..], groups.first()) {
        (&[only], _) | (_, Some(&only)) => Ok(only),
        _ => Err(header.place.error(format!(
            "this is a flat list, and it is not clear which column names its holders; {}; pass \
             {}, or {LEVEL_COLUMNS} if each level of a tree has a column",
            header.listing(),
            choices(header, &rivals)
        ))),
    }
}

/// Those of the `spare` columns that have the best claim to name the rows.
fn likeliest(sample: &SampleRows<'_>, spare: Vec<usize>) -> Vec<usize> {
    let header = sample.header;
    let those = |test: &dyn Fn(usize) -> bool| -> Vec<usize> {
        spare
            .iter()
            .copied()
            .filter(|&column| test(column))
            .collect()
    };
    let holders = those(&|column| is_titled(header.text(column), HOLDERS));
    let usual = header
        .usual(Role::Id)
        .into_iter()
        .find(|column| spare.contains(column));
    // Where a holder's name repeats, another column of ids would split the holder, and so give
    // another answer. Where none does, either gives the same.
    let titled: Vec<usize> = holders.iter().copied().chain(usual).collect();
    if let [first, ..] = titled[..] {
        let is_settled = !holders.iter().any(|&column| has_repeats(sample, column));
        return if is_settled { vec![first] } else { titled };
    }
    let has_words = |column| {
        let words = sample
            .cells(column)
            .filter(|cell| !is_null(cell) && !is_figure(cell));
        2 * words.count() >= sample.rows.len()
    };
    let words = those(&has_words);
    let bodies = those(&|column| is_titled(header.text(column), BODIES));
    // Such a column describes the rows, if it repeats beside another of words.
    let are_names = bodies.iter().all(|&column| !has_repeats(sample, column));
    let tiers = [
        if are_names { bodies } else { Vec::new() },
        words,
        those(&|column| !sample.numbers_rows(column)),
    ];
    tiers
        .into_iter()
        .find(|tier| !tier.is_empty())
        .unwrap_or(spare)
}

fn has_repeats(sample: &SampleRows<'_>, column: usize) -> bool {
    let mut seen = HashSet::new();
    let title = sample.header.text(column);
    let mut names = sample
        .cells(column)
        .filter(|&cell| !cell.is_empty() && cell != title);
    !names.all(|name| seen.insert(name))
}

/// The option with each of the first few `rivals`.
fn choices(header: &Header, rivals: &[usize]) -> String {
    if rivals.is_empty() {
        return ID_COLUMN.to_string();
    }
    let choice = |&column: &usize| ID_COLUMN.to(header.name_for_option(column));
    Vec::from_iter(rivals.iter().take(3).map(choice)).join(" or ")
}
