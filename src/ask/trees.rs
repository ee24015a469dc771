//! What `quorum` and `prune` both say of a tree.

use crate::message::{Result, Warning};
use crate::named::words::count;
use crate::named::{Fact, Hierarchy, Role};

/// The warnings that concern a question which uses these `amounts`, unless one of them cannot serve.
pub fn warnings(hierarchy: &Hierarchy, amounts: &[Role]) -> Result<Vec<Warning>> {
    hierarchy.require(amounts)?;
    let mut warnings = hierarchy.warnings.clone();
    if amounts.contains(&Role::Length) {
        warnings.extend_from_slice(&hierarchy.length_warnings);
    }
    Ok(warnings)
}

/// What was read, with the words for an `inner` node and a `leaf`. A node may be either.
pub fn facts(hierarchy: &Hierarchy, [inner, leaf]: [&str; 2]) -> Vec<Fact> {
    let leaves = leaf_count(hierarchy);
    let nodes = hierarchy.tree.node_count() - hierarchy.echo_count();
    let others = if inner == "node" {
        nodes
    } else {
        nodes - leaves - hierarchy.constants.len()
    };
    let read = format!(
        "{}: {}, {}",
        hierarchy.format,
        count(others, inner),
        count(leaves, leaf)
    );
    let mut facts = vec![("Read", read)];
    facts.extend_from_slice(&hierarchy.facts);
    facts
}

/// Notes how many `leaves` a setting has settled, if any.
pub fn note_settled(facts: &mut Vec<Fact>, topic: &'static str, leaves: &[u32], noun: &str) {
    if !leaves.is_empty() {
        facts.push((topic, count(leaves.len(), noun)));
    }
}

/// Echoes and constants are no leaves of their own.
pub fn leaf_count(hierarchy: &Hierarchy) -> usize {
    let leaves = hierarchy
        .tree
        .leaf_flags()
        .into_iter()
        .filter(|&is_leaf| is_leaf);
    leaves.count() - hierarchy.echo_count() - hierarchy.constants.len()
}
