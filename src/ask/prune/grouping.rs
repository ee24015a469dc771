//! Sorts the tips into groups by their values in some columns.

use super::rules::GroupRules;
use crate::ask::group_keys::{Key, keys};
use crate::ask::group_names::GroupNames;
use crate::ask::request::Notes;
use crate::message::{Result, Warning};
use crate::named::words::{self, agree, count, printable};
use crate::named::{Groups, Hierarchy, NO_VALUE};
use crate::options::QuestionOptions;
use crate::problem::prune::Options;
use std::mem::replace;

/// The groups that are `asked` for, if any are. Warns of tips that lack a value, unless the
/// `options` exclude them.
pub fn groups(
    hierarchy: &Hierarchy,
    asked: &QuestionOptions,
    options: &Options,
    notes: &mut Notes,
) -> Result<Option<Groups>> {
    let columns = asked.group_by.as_deref().unwrap_or_default();
    if columns.is_empty() {
        return Ok(None);
    }
    let keys = keys(hierarchy, asked, &options.excluded)?;
    let mut found = GroupNames::new(&keys, columns);
    let mut group_of = vec![0; hierarchy.tree.node_count()];

    let mut lacks_value = vec![false; hierarchy.tree.node_count()];
    let tips = hierarchy.tree.leaves();
    for (at, &tip) in tips.iter().enumerate() {
        for column in keys.iter().filter_map(Key::cells) {
            column.prefetch(&tips, at);
        }
        group_of[tip as usize] = found.add(tip, &mut notes.respelled);
        lacks_value[tip as usize] = keys.iter().any(|key| key.of(tip) == NO_VALUE);
    }

    let allowed = options.allowed(&hierarchy.tree);
    // Groups that are only listed, and tips that are excluded, cannot change the plan.
    if GroupRules::are_asked(asked) {
        let mut is_met = vec![false; found.names.len()];
        let members = allowed.iter().map(|&tip| (tip, group_of[tip as usize]));
        let firsts = members.filter(|&(_, group)| !replace(&mut is_met[group as usize], true));
        found.require_no_twins(&Vec::from_iter(firsts), |_| None)?;
    }

    let mut lacking = allowed;
    lacking.retain(|&tip| lacks_value[tip as usize]);
    if !lacking.is_empty() {
        notes.warn(format!(
            "{} {} no {}, and {} {NO_VALUE} in its place: {}",
            count(lacking.len(), "tip"),
            agree(lacking.len(), "has", "have"),
            printable(&columns.join(" or no ")),
            agree(lacking.len(), "gets", "get"),
            words::list(lacking.iter().map(|&tip| hierarchy.names.spell(tip)))
        ));
    }
    notes.warnings.extend(found.null_name().map(Warning::new));
    Ok(Some(sorted(found, group_of)))
}

/// Numbers come first, in numeric order, and the group without a value last.
fn sorted(found: GroupNames<'_>, mut group_of: Vec<u32>) -> Groups {
    let mut order = Vec::from_iter(0..found.names.len() as u32);
    order.sort_by_cached_key(|&group| {
        let name = found.name(group);
        let is_number = name.parse::<u64>().is_ok();
        let digits = if is_number { name.len() } else { usize::MAX };
        (name == NO_VALUE, digits, name)
    });
    let mut places = vec![0; order.len()];
    for (place, &group) in (0..).zip(&order) {
        places[group as usize] = place;
    }
    for group in &mut group_of {
        *group = places[*group as usize];
    }
    Groups {
        names: order
            .iter()
            .map(|&group| found.name(group).into())
            .collect(),
        title: found.title,
        group_of,
    }
}
