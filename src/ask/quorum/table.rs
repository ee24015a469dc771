//! Every node of a vote, and how the plan's vote goes there.

use super::vote::NamedVote;
use crate::check::quorum::vote;
use crate::graph::flags;
use crate::solve::quorum::goal::weight_to_win;
use crate::write::{Cell, Figure, Table};
use std::sync::Arc;

pub fn table<'a>(named: &'a NamedVote, plan: &[u32]) -> Table<'a> {
    let tree = &named.hierarchy.tree;
    let held = Arc::new(vote(tree, &named.options, plan));
    let is_leaf = Arc::new(tree.leaf_flags());
    let in_plan = flags(tree.node_count(), plan);
    let original = |row: usize| named.options.original(row as u32) as usize;
    let weight = move |node: usize, units: u128| {
        Cell::from((!is_leaf[node]).then(|| Figure::Exact(named.weight(units))))
    };

    let mut table = Table::of_nodes(&named.hierarchy.names, tree.node_count(), |row| {
        named.options.original(row as u32)
    });
    table.add_nodes("parent", |node| tree.parent(node as u32));
    table.add("needs", {
        let held = held.clone();
        let weight = weight.clone();
        move |row| {
            let node = original(row);
            let threshold = named.options.threshold_of(node as u32);
            weight(
                node,
                weight_to_win(threshold, held.tallies[node].total, false),
            )
        }
    });
    table.add("gets", {
        let held = held.clone();
        move |row| weight(original(row), held.tallies[original(row)].agreeing)
    });
    table.add("fires", move |node| Cell::Flag(held.fires[node]));
    table.add("in_plan", move |node| Cell::Flag(in_plan[original(node)]));
    table
}
