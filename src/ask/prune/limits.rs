//! The limits on groups, from their names to whether they can be met.

use crate::ask::request::{Notes, Request};
use crate::error::Error::{GroupOverfull, GroupsDisallow};
use crate::message::{Error, Result};
use crate::named::words::{self, count, grouped, quote};
use crate::named::{Groups, Hierarchy};
use crate::options::limits::ByGroup;
use crate::options::value::Slot;
use crate::options::{GROUP_MAX, GROUP_MIN, KEEP, Opt, SKIP_UNKNOWN, TIPS};
use crate::problem::groups::GroupLimits;
use crate::problem::prune::Options;

/// The limits on the `groups`, and the size of a plan within them.
pub fn limits(
    request: Request<'_>,
    hierarchy: &Hierarchy,
    options: &Options,
    groups: &Groups,
    notes: &mut Notes,
) -> Result<(GroupLimits, usize)> {
    let asked = request.options;
    let mut skipped = asked.skip_unknown.then_some(notes);
    let least = of_each(&GROUP_MIN, &asked.group_min, groups, 0, &mut skipped)?;
    let most = of_each(
        &GROUP_MAX,
        &asked.group_max,
        groups,
        usize::MAX,
        &mut skipped,
    )?;
    let limits = GroupLimits {
        group_of: groups.group_of.clone(),
        least,
        most,
    };
    let limits = limits
        .fitted(&hierarchy.tree, options)
        .map_err(|error| match error {
            GroupOverfull {
                group,
                needed,
                most,
            } => {
                let is_for_kept = limits.counts(&options.kept)[group as usize] == needed;
                Error::no_plan(&format!(
                    "the group {} needs {} for {}, and {GROUP_MAX} allows it {}",
                    quote(&groups.names[group as usize]),
                    count(needed, "tip"),
                    if is_for_kept { &KEEP } else { &GROUP_MIN },
                    grouped(most)
                ))
            }
            other => Error::new(hierarchy.names.explain(&other)),
        })?;

    let needs = limits.needs(&options.kept);
    let size = match asked.tips {
        Some(tips) => tips.get().min(options.allowed(&hierarchy.tree).len()),
        None if asked.group_max.is_given() => limits.most.iter().sum(),
        None => needs.iter().sum(),
    };
    let Err(GroupsDisallow { limit, .. }) = limits.require_size(&options.kept, size) else {
        return Ok((limits, size));
    };
    let (verb, numbers) = if size < limit {
        ("need", &needs)
    } else {
        ("may have only", &limits.most)
    };
    let shares = groups
        .names
        .iter()
        .zip(numbers)
        .filter(|(_, number)| **number > 0);
    Err(Error::no_plan(&format!(
        "{TIPS} is {}, and the groups {verb} {}: {}",
        grouped(size),
        grouped(limit),
        words::list_first(30, shares.map(|(name, number)| format!("{name}={number}")))
    )))
}

/// The number that an `option` has `given` each group, or else `otherwise`. An unknown group is
/// refused, unless it may be noted as `skipped`.
fn of_each(
    option: &Opt,
    given: &ByGroup,
    groups: &Groups,
    otherwise: usize,
    skipped: &mut Option<&mut Notes>,
) -> Result<Vec<usize>> {
    let mut numbers = vec![given.common.unwrap_or(otherwise); groups.names.len()];
    for (name, number) in &given.own {
        if let Some(group) = groups.names.iter().position(|group| group == name) {
            numbers[group] = *number;
            continue;
        }
        let text = format!("{option}: no tip is in the group {}", quote(name));
        let Some(notes) = skipped else {
            let nearest = words::suggest(name, groups.names.iter().map(String::as_str));
            return Err(Error::new(format!(
                "{text}{nearest}; correct it, or pass {SKIP_UNKNOWN}"
            )));
        };
        notes.warn(text);
    }
    Ok(numbers)
}
