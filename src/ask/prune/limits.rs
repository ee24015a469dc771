//! The limits on groups, from their names to whether they can be met.

use crate::ask::request::{Notes, Request};
use crate::error::Error::{GroupOverfull, GroupsDisallow};
use crate::message::{Error, Result};
use crate::named::spellings::identity;
use crate::named::words::{self, count, grouped, quote};
use crate::named::{Groups, Hierarchy};
use crate::options::limits::ByGroup;
use crate::options::value::Slot;
use crate::options::{GROUP_MAX, GROUP_MIN, KEEP, NEAR, Opt, QuestionOptions, SKIP_UNKNOWN, TIPS};
use crate::problem::groups::GroupLimits;
use crate::problem::prune::Options;
use std::cell::LazyCell;
use std::collections::HashMap;

/// The limits that are `asked` for the `groups`.
pub fn given(asked: &QuestionOptions, groups: &Groups, notes: &mut Notes) -> Result<GroupLimits> {
    let skipped = &mut asked.skip_unknown.then_some(notes);
    Ok(GroupLimits {
        group_of: groups.group_of.clone(),
        least: of_each(&GROUP_MIN, &asked.group_min, groups, 0, skipped)?,
        most: of_each(&GROUP_MAX, &asked.group_max, groups, usize::MAX, skipped)?,
    })
}

/// The `error` of limits that could not be fitted, in the user's words.
pub fn refusal(
    asked: &QuestionOptions,
    hierarchy: &Hierarchy,
    groups: &Groups,
    options: &Options,
    error: crate::error::Error,
) -> Error {
    let GroupOverfull {
        group,
        needed,
        most,
    } = error
    else {
        return Error::new(hierarchy.names.explain(&error));
    };
    let cause = match (asked.keep.is_empty(), asked.near.is_empty()) {
        _ if groups.counts(&options.kept)[group as usize] < needed => GROUP_MIN.to_string(),
        (_, true) => KEEP.to_string(),
        (true, false) => NEAR.to_string(),
        (false, false) => format!("{KEEP} and {NEAR}"),
    };
    Error::no_plan(&overfull(groups, group, needed, most, &cause))
}

/// Says that a `group` has `needed` more tips for some `cause` than the `most` that it may have.
pub fn overfull(groups: &Groups, group: u32, needed: usize, most: usize, cause: &str) -> String {
    format!(
        "the group {} needs {} for {cause}, and {GROUP_MAX} allows it {}",
        quote(&groups.names[group as usize]),
        count(needed, "tip"),
        grouped(most)
    )
}

/// The size of a plan within fitted `limits`, which may have been asked to have so many `tips`.
pub fn size(
    request: Request<'_>,
    tips: Option<usize>,
    hierarchy: &Hierarchy,
    options: &Options,
    limits: &GroupLimits,
    groups: &Groups,
) -> Result<usize> {
    let needs = limits.needs(&options.kept);
    let size = match tips {
        None if !request.options.group_max.is_given() => needs.iter().sum(),
        None | Some(usize::MAX) => limits.most.iter().sum(),
        Some(tips) => tips.min(options.eligible(&hierarchy.tree).len()),
    };
    let Err(GroupsDisallow { limit, .. }) = limits.require_size(&options.kept, size) else {
        return Ok(size);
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
    let serves_itself = size < limit && options.serving_groups.is_some();
    let why = if serves_itself {
        ", since each serves itself"
    } else {
        ""
    };
    Err(Error::no_plan(&format!(
        "{TIPS} is {}, and the groups {verb} {}{why}: {}",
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
    let places = LazyCell::new(|| HashMap::<_, usize>::from_iter(groups.names.iter().zip(0..)));
    let by_identity = LazyCell::new(|| {
        let identities = groups.names.iter().map(|name| identities(name));
        HashMap::<_, usize>::from_iter(identities.zip(0..))
    });
    let mut spellings = HashMap::new();
    for (name, number) in &given.own {
        let found = places
            .get(name)
            .or_else(|| by_identity.get(&identities(name)));
        if let Some(&group) = found {
            if let Some(other) = spellings.insert(group, name).filter(|&other| other != name) {
                let [one, other] = [other, name].map(|name| quote(name));
                return Err(option.error(format!("{one} and {other} are one group; name it once")));
            }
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

/// What all the spellings of a group's `name` have in common.
fn identities(name: &str) -> Vec<String> {
    name.split('/').map(identity).collect()
}
