//! What several families of plans say of a tree.

use crate::graph::{NONE, Tree, pick};
use crate::named::words::count;
use crate::named::{Fact, Figure, Groups, Hierarchy, NO_VALUE};
use crate::problem::prune::Options;
use crate::solve::represent::Nearest;
use crate::write::picture::{Layout, Look, Scene};
use crate::write::{Cell, Outcome, Pruned, Sheet, Table};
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

/// An outline of a tree, with its `key` nodes and the `look` of each node, and no notes yet.
pub fn scene<'a>(
    hierarchy: &'a Hierarchy,
    key: Vec<u32>,
    look: impl Fn(u32) -> Look + 'a,
) -> Scene<'a> {
    let tree = &hierarchy.tree;
    let order = Vec::from_iter(0..tree.node_count() as u32);
    let parents = order.iter().map(|&node| tree.parent(node).unwrap_or(NONE));
    Scene {
        layout: Layout::Outline,
        parents: parents.collect(),
        order,
        places: depths(tree, |_| 1.0),
        guides: Vec::new(),
        strip: None,
        key,
        look: Box::new(look),
        name: Box::new(|node| hierarchy.names.display(hierarchy.original(node))),
        note: Box::new(|_| String::new()),
        original: Box::new(|node| hierarchy.original(node)),
        legend: Vec::new(),
    }
}

/// By node: its distance from the top, given the `length` of the branch above each.
pub fn depths(tree: &Tree, length: impl Fn(usize) -> f64) -> Vec<f64> {
    let mut depths = vec![0.0; tree.node_count()];
    for (node, parent) in tree.branches() {
        depths[node] = depths[parent] + length(node);
    }
    depths
}

/// The `parts` that say anything, between commas.
pub fn note(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(", ")
}

/// For each of so many `nodes`: its place in the `plan`, or `NONE`.
pub fn places_in_plan(plan: &[u32], nodes: usize) -> Vec<u32> {
    let mut places = vec![NONE; nodes];
    for (place, &node) in (0..).zip(plan) {
        places[node as usize] = place;
    }
    places
}

/// Gives the rows of a plan their figures, in a `sheet` of so many `nodes`.
pub fn add_plan_columns(sheet: &mut Sheet, outcome: Outcome<'_>, nodes: usize) {
    let places = places_in_plan(outcome.plan, nodes);
    for column in outcome.columns {
        sheet.figures(column.title, |node| {
            let place = places[node as usize];
            (place != NONE).then(|| (column.figure)(place as usize))
        });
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

/// The nearest tip of the `plan` to each node. An excluded tip has none.
pub fn nearest(tree: &Tree, options: &Options, plan: &[u32]) -> Nearest {
    let mut nearest = Nearest::of(tree, options, plan);
    for &tip in &options.excluded {
        nearest.tips[tip as usize] = NONE;
    }
    nearest
}

/// Every tip, with the nearest of the `plan`.
pub fn table_of_tips<'a>(
    hierarchy: &'a Hierarchy,
    options: &Options,
    groups: Option<&'a Groups>,
    plan: &[u32],
) -> Table<'a> {
    let tips = Arc::new(hierarchy.tree.leaves());
    let nearest = nearest(&hierarchy.tree, options, plan);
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
