//! Fault trees in the Open-PSA Model Exchange Format.
//!
//! The files make one `document`, with those that they `include`, and `model` finds its
//! definitions. `gates` makes a table with a row for each argument of each gate, which is then read
//! as any table with shared nodes is. Probabilities come from `expression` and `operations`.

mod document;
mod expression;
mod gates;
mod include;
mod model;
mod operations;

use super::allowance::TextCost;
use super::window::Window;
use super::{Source, TreeSettings, hierarchy};
use crate::message::Result;
use crate::named::words::grouped;
use crate::named::{Hierarchy, Provenance, Role, Subject};
use crate::options::MISSION_TIME;
use expression::Evaluator;
use gates::Gates;
use model::{Definition, Model};

pub fn hierarchy(source: Source, settings: &TreeSettings) -> Result<Hierarchy> {
    let mut model = Model::default();
    let file = settings.file.clone().unwrap_or_else(|| Provenance::new(""));
    model.add(&Window::whole(source, &TextCost::XML)?, file, true)?;
    for further in &settings.options.include {
        model.add(&further.text, further.file.clone(), false)?;
    }
    let gates = Gates::of(&model, settings)?;

    let mut own = settings.clone();
    own.options.shared = true;
    if let Some(top) = &mut own.options.subtree
        && model.events.all.iter().all(|event| *event.id != **top)
        && let [(_, id)] = Vec::from_iter(model.aliases().filter(|(alias, _)| alias == top))[..]
    {
        *top = id.into();
    }
    own.columns
        .retain(|(role, name)| !role.is_placing() && name == "none");
    own.columns
        .extend([(Role::Id, "1".into()), (Role::Parent, "2".into())]);
    let mut hierarchy = hierarchy::from_table(gates.table()?, &own)?;
    hierarchy.subject = Subject::Faults;
    hierarchy.has_gates = true;
    hierarchy.is_from_table = false;
    hierarchy.facts.retain(|(topic, _)| *topic == "Subtree");
    hierarchy.warnings.extend(gates.warnings);
    hierarchy.included.clone_from(&model.includes.files);

    // Names are matched exactly, since a subtree may lack one and have another that is like it.
    let node_of = |id: &str| hierarchy.names.find_exactly(id);
    let constants = gates.constants.iter();
    let constants = constants.filter_map(|(id, &truth)| Some((node_of(id)?, truth)));
    hierarchy.constants = constants.collect();
    let events = model.events.all.iter();
    let events = events.filter(|event| model.document.tag(event.at) == "define-basic-event");
    let events: Vec<_> = events
        .filter_map(|event| Some((node_of(&event.id)?, event)))
        .collect();
    let aliases = model.aliases();
    let aliases = Vec::from_iter(aliases.filter_map(|(alias, id)| Some((alias, node_of(id)?))));
    hierarchy.names.add_aliases(aliases);

    if !settings.uses.amounts.contains(&Role::Probability) {
        hierarchy.leave_unread(Role::Probability);
    } else if settings.wanted().name_of(Role::Probability).is_some() {
        require_use_of_time(settings, false)?;
    } else {
        match add_probabilities(
            &mut hierarchy,
            &model,
            &events,
            settings.options.mission_time,
        ) {
            Ok(is_timed) => require_use_of_time(settings, is_timed)?,
            Err(error) => hierarchy.unusable.push((Role::Probability, error)),
        }
    }
    Ok(hierarchy)
}

/// Gives the `hierarchy` the probabilities of these `events`, each of which comes with its leaf.
/// Returns whether any depends on the `mission_time`.
fn add_probabilities(
    hierarchy: &mut Hierarchy,
    model: &Model,
    events: &[(u32, &Definition)],
    mission_time: Option<f64>,
) -> Result<bool> {
    let nodes = hierarchy.tree.node_count();
    let mut evaluator = Evaluator::new(model, mission_time);
    let mut is_timed = false;
    let mut has_means = false;
    for &(leaf, event) in events {
        let Some(value) = evaluator.probability(event)? else {
            continue;
        };
        let all = hierarchy
            .probabilities
            .get_or_insert_with(|| vec![f64::NAN; nodes]);
        all[leaf as usize] = value.number;
        is_timed |= value.is_timed;
        has_means |= value.is_mean;
    }
    if let Some(hours) = mission_time {
        let unit = if hours == 1.0 { "hour" } else { "hours" };
        hierarchy
            .facts
            .push(("Mission", format!("{} {unit}", grouped(hours))));
    }
    if has_means {
        hierarchy
            .facts
            .push(("Assumed", "each random deviate counts as its mean".into()));
    }
    Ok(is_timed)
}

fn require_use_of_time(settings: &TreeSettings, is_timed: bool) -> Result<()> {
    if settings.options.mission_time.is_some() && !is_timed {
        return Err(MISSION_TIME.unused("no probability that is used depends on the time"));
    }
    Ok(())
}
