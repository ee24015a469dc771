//! What `quorum` and `prune` both say of a tree.

use crate::message::{Error, Result, Warning};
use crate::named::words::count;
use crate::named::{Fact, Hierarchy, Role};

/// The doubts that concern a question which uses these `amounts`.
pub fn doubts(hierarchy: &Hierarchy, amounts: &[Role]) -> Result<Vec<Warning>> {
    if let Some(role) = amounts.iter().find(|role| hierarchy.unread.contains(role)) {
        return Err(Error::new(format!(
            "this tree was read for another question, without its {} column; read it again for \
             this one",
            role.word()
        )));
    }
    let mut doubts = hierarchy.warnings.clone();
    for (role, doubt) in &hierarchy.amount_warnings {
        if amounts.contains(role) {
            doubts.push(doubt.clone());
        }
    }
    Ok(doubts)
}

/// What was read, with a leaf called by the given `noun`.
pub fn facts(hierarchy: &Hierarchy, noun: &str) -> Vec<Fact> {
    let nodes = count(hierarchy.tree.node_count(), "node");
    let leaves = count(leaf_count(hierarchy), noun);
    let mut facts = vec![("Read", format!("{}: {nodes}, {leaves}", hierarchy.format))];
    facts.extend_from_slice(&hierarchy.facts);
    facts
}

/// Notes how many `leaves` a setting has settled, if any.
pub fn note_settled(facts: &mut Vec<Fact>, topic: &'static str, leaves: &[u32], noun: &str) {
    if !leaves.is_empty() {
        facts.push((topic, count(leaves.len(), noun)));
    }
}

pub fn leaf_count(hierarchy: &Hierarchy) -> usize {
    hierarchy
        .tree
        .leaf_flags()
        .iter()
        .filter(|&&leaf| leaf)
        .count()
}
