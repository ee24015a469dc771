//! Nodes without a cost or a weight. Such a node counts 1 only if no other leaf has a cost, or no
//! sibling a weight.

use super::column::AmountReader;
use crate::message::{Error, Result};
use crate::named::Hierarchy;
use crate::named::words::{agree, count};
use crate::options::{TEAM_WEIGHT, TeamWeight};
use std::sync::Arc;

/// Refuses a leaf without a cost, unless none has one.
pub fn in_costs(reader: &AmountReader<'_>, hierarchy: &mut Hierarchy) -> Result<()> {
    let gaps = gaps(reader, hierarchy);
    if !gaps.is_empty() && reader.filled().next().is_some() {
        return Err(refusal(reader, hierarchy, &gaps, &among_others(reader)));
    }
    hierarchy.has_assumed_costs = !gaps.is_empty();
    note_assumed(reader, hierarchy, gaps.len());
    Ok(())
}

/// Gives each team without a weight what `team_weight` says, and refuses any other node without one
/// whose siblings have one.
pub fn in_weights(
    reader: &AmountReader<'_>,
    hierarchy: &mut Hierarchy,
    team_weight: Option<TeamWeight>,
) -> Result<()> {
    let mut gaps = gaps(reader, hierarchy);
    if gaps.is_empty() {
        return Ok(());
    }
    let has_weighed_member = weigh_teams(reader, hierarchy, team_weight == Some(TeamWeight::Sum));
    let team = |node: usize| hierarchy.original(node as u32) as usize;
    let teams: Vec<usize> = gaps
        .extract_if(.., |&mut node| match team_weight {
            Some(TeamWeight::One) => !reader.is_leaf[team(node)],
            _ => has_weighed_member[team(node)],
        })
        .collect();
    if !teams.is_empty() {
        let Some(team_weight) = team_weight else {
            let advice = format!(
                "though its members do; pass {} if a team weighs what they do together, or {} if \
                 it counts 1",
                TEAM_WEIGHT.to("sum"),
                TEAM_WEIGHT.to("one")
            );
            return Err(refusal(reader, hierarchy, &teams, &advice));
        };
        let weight = match team_weight {
            TeamWeight::Sum => "the sum of its members' weights",
            TeamWeight::One => "1",
        };
        let fact = format!(
            "{} without a weight, each with {weight}",
            count(teams.len(), "team")
        );
        hierarchy.facts.push(("Teams", fact));
    }

    let parent = |node: usize| hierarchy.tree.parent(node as u32).unwrap_or(0) as usize;
    let mut odd = gaps.clone();
    odd.retain(|&node| has_weighed_member[parent(node)]);
    if !odd.is_empty() {
        return Err(refusal(reader, hierarchy, &odd, &among_others(reader)));
    }
    note_assumed(reader, hierarchy, gaps.len());
    Ok(())
}

/// By node: whether some child has a weight. If teams `are_summed`, one without a weight is given
/// that of its members, and so has one.
fn weigh_teams(
    reader: &AmountReader<'_>,
    hierarchy: &mut Hierarchy,
    are_summed: bool,
) -> Vec<bool> {
    let nodes = hierarchy.tree.node_count();
    let mut is_weighed = vec![false; nodes];
    for (node, _) in reader.filled() {
        is_weighed[node] = true;
    }
    let children_first = match &reader.sharing {
        Some(sharing) => sharing.order().to_vec(),
        None => (0..nodes as u32).rev().collect(),
    };
    let mut weights = hierarchy.weights.take().expect("they have just been read");
    let units = Arc::make_mut(&mut weights.units);
    let mut has_weighed_member = vec![false; nodes];
    let mut sums = vec![0u128; nodes];
    for node in children_first {
        let Some(parent) = hierarchy.tree.parent(node) else {
            continue;
        };
        let team = hierarchy.original(node) as usize;
        let [node, parent] = [node, parent].map(|node| node as usize);
        if are_summed && !is_weighed[node] && has_weighed_member[team] {
            units[node] = sums[team];
            is_weighed[node] = true;
        }
        has_weighed_member[parent] |= is_weighed[node];
        sums[parent] = sums[parent].saturating_add(units[node]);
    }
    hierarchy.weights = Some(weights);
    has_weighed_member
}

/// The nodes that lack the amount. A constant is in no plan, and needs none.
fn gaps(reader: &AmountReader<'_>, hierarchy: &Hierarchy) -> Vec<usize> {
    let is_constant = |node: usize| hierarchy.constants.contains_key(&(node as u32));
    let nodes = reader.gaps().map(|(node, _)| node);
    nodes.filter(|&node| !is_constant(node)).collect()
}

fn among_others(reader: &AmountReader<'_>) -> String {
    let none = reader.column.role.option().to("none");
    format!("though others do; write it in, or pass {none} to count 1 for all")
}

/// The error for the first of the nodes that have these `gaps`.
fn refusal(
    reader: &AmountReader<'_>,
    hierarchy: &Hierarchy,
    gaps: &[usize],
    advice: &str,
) -> Error {
    let name = hierarchy.names.display(hierarchy.original(gaps[0] as u32));
    let mut why = format!("{name} has no {}, {advice}", reader.column.role.word());
    if gaps.len() > 1 {
        why += &format!(" ({} in all lack one)", count(gaps.len(), "node"));
    }
    reader.column.error(gaps[0], &why)
}

fn note_assumed(reader: &AmountReader<'_>, hierarchy: &mut Hierarchy, gaps: usize) {
    if gaps > 0 {
        let nodes = count(gaps, "node");
        let has = agree(gaps, "has", "have");
        let amount = reader.column.role.word();
        let fact = format!("{nodes} {has} no {amount}, nor any beside them, so each counts 1");
        hierarchy.facts.push(("Assumed", fact));
    }
}
