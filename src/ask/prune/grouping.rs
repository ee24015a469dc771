//! Sorts the tips into groups by their values in some columns.

use crate::ask::group_keys::{Key, keys, name_group, null_name};
use crate::message::{Result, Warning};
use crate::named::words::{self, agree, caseless, count, printable, quote};
use crate::named::{Groups, Hierarchy, Interner, NO_VALUE};
use crate::options::QuestionOptions;
use crate::problem::prune::Options;
use std::collections::HashMap;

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
    let keys = keys(hierarchy, asked)?;
    let mut found = Interner::default();
    let mut group_of = vec![0; hierarchy.tree.node_count()];
    let mut name = String::new();
    let mut lacks_value = vec![false; hierarchy.tree.node_count()];
    let tips = hierarchy.tree.leaves();
    for (at, &tip) in tips.iter().enumerate() {
        for column in keys.iter().filter_map(Key::cells) {
            column.prefetch(&tips, at);
        }
        name_group(&keys, tip, &mut name);
        group_of[tip as usize] = found.intern(&name);
        lacks_value[tip as usize] = keys.iter().any(|key| key.of(tip) == NO_VALUE);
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
    let mut lacking = options.allowed(&hierarchy.tree);
    lacking.retain(|&tip| lacks_value[tip as usize]);
    if !lacking.is_empty() {
        warnings.push(Warning::new(format!(
            "{} {} no {}, and {} {NO_VALUE} in its place: {}",
            count(lacking.len(), "tip"),
            agree(lacking.len(), "has", "have"),
            printable(&columns.join(" or no ")),
            agree(lacking.len(), "gets", "get"),
            words::list(lacking.iter().map(|&tip| hierarchy.names.spell(tip)))
        )));
    }
    warnings.extend(twins(found.iter()).map(Warning::new));
    warnings.extend(null_name(found.iter()).map(Warning::new));
    Ok(Some(Groups {
        title,
        names: order.iter().map(|&group| found.get(group).into()).collect(),
        group_of,
    }))
}

/// Says so if two values of one column differ only in case, among those in the groups' `names`.
fn twins<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut by_caseless = HashMap::new();
    let mut values = names.flat_map(|name| name.split('/').enumerate());
    let twins = values.find_map(|(column, value)| {
        let first = *by_caseless
            .entry((column, caseless(value)))
            .or_insert(value);
        (first != value).then_some([first, value])
    });
    let [one, other] = twins?.map(quote);
    Some(format!("{one} and {other} are taken to be two groups"))
}
