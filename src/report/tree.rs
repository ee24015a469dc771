//! What the plans of `quorum` and `prune` both say of a tree.

use crate::graph::{NONE, pick};
use crate::named::words::count;
use crate::named::{Fact, Figure, Groups, Hierarchy, NO_VALUE};
use crate::problem::prune::Options;
use crate::solve::represent::Nearest;
use crate::write::{Cell, Pruned, Table};
use std::sync::Arc;

/// What was read, with the words for an `inner` node and a `leaf`. A node may be either.
pub fn facts(hierarchy: &Hierarchy, [inner, leaf]: [&str; 2]) -> Vec<Fact> {
    let leaves = hierarchy.leaf_count();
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

/// Notes how many `leaves` an option has settled, if any.
pub fn note_settled(facts: &mut Vec<Fact>, topic: &'static str, leaves: &[u32], noun: &str) {
    if !leaves.is_empty() {
        facts.push((topic, count(leaves.len(), noun)));
    }
}

/// The nodes of a tree that are `kept`, each as it is.
pub fn pruned(hierarchy: &Hierarchy, kept: Vec<bool>) -> Pruned<'_> {
    let name = hierarchy.facts.iter().find(|(topic, _)| *topic == "Tree");
    Pruned {
        tree: &hierarchy.tree,
        lengths: hierarchy.lengths(),
        kept,
        merge: false,
        has_clades: false,
        rooting: hierarchy.rooting,
        annotations: hierarchy.annotations.as_deref(),
        name: name
            .map(|(_, name)| name.as_str())
            .filter(|name| !name.is_empty()),
    }
}

/// Every tip, with the nearest of the `plan`. An excluded one has none.
pub fn table_of_tips<'a>(
    hierarchy: &'a Hierarchy,
    options: &Options,
    groups: Option<&'a Groups>,
    plan: &[u32],
) -> Table<'a> {
    let tips = Arc::new(hierarchy.tree.leaves());
    let mut nearest = Nearest::of(&hierarchy.tree, options, plan);
    for &tip in &options.excluded {
        nearest.tips[tip as usize] = NONE;
    }
    let representatives = pick(&nearest.tips, &tips);
    let kept: Vec<bool> = tips
        .iter()
        .zip(&representatives)
        .map(|(a, b)| a == b)
        .collect();
    let distance = |&tip: &u32| {
        let is_served = nearest.tips[tip as usize] != NONE;
        is_served.then_some(nearest.distances[tip as usize])
    };
    let distances: Vec<Option<f64>> = tips.iter().map(distance).collect();

    let rows = tips.clone();
    let mut table = Table::of_nodes(&hierarchy.names, tips.len(), move |row| rows[row]);
    table.add("kept", move |row| Cell::Flag(kept[row]));
    table.add_nodes("representative", move |row| {
        Some(representatives[row]).filter(|&tip| tip != NONE)
    });
    table.add("distance", move |row| {
        distances[row].map(Figure::Real).into()
    });
    table.add("group", move |row| {
        let name = groups.map(|groups| groups.name_of(tips[row]));
        let name = name.filter(|&name| name != NO_VALUE);
        name.map_or(Cell::Empty, |name| Cell::Text(name.into()))
    });
    table
}
