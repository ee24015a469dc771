//! Lists what each folded group of a tree hides, for a report in which it can be opened.

use super::fold::{Item, owners};
use super::scene::TreeScene;
use crate::named::Names;
use crate::write::Listing;

/// The first few units that an item hides on each side, and the number of all.
#[derive(Clone, Default)]
struct Members {
    on: Vec<u32>,
    off: Vec<u32>,
    count: usize,
}

/// By item: at `most` so many of the units that it hides, those on the plan's side first. The
/// listings have no titles yet.
pub fn listings(sides: &TreeScene<'_>, names: &Names, items: &[Item], most: usize) -> Vec<Listing> {
    let terms = &sides.terms;
    // The inner nodes of a tree with lengths seldom have names.
    let has_parents = sides.lengths.is_none();
    let mut header = vec![terms.unit, "with this plan"];
    header.extend(has_parents.then_some("under"));
    let row = |node: u32| {
        let is_on = sides.is_on[node as usize];
        let side = if is_on { terms.on } else { terms.off };
        let mut row = vec![names.display(sides.original(node)), side.into()];
        let parent = sides.tree.parent(node).filter(|_| has_parents);
        row.extend(parent.map(|parent| names.display(parent)));
        row
    };

    let mut listings = Vec::new();
    for Members { on, off, count } in members(sides, items, most) {
        let rows = [on, off].concat().into_iter().map(row);
        let mut listing = Listing::of_first(most, String::new(), header.clone(), rows);
        listing.omitted = count - listing.rows.len();
        listing.texts = header.len();
        listings.push(listing);
    }
    listings
}

fn members(sides: &TreeScene<'_>, items: &[Item], most: usize) -> Vec<Members> {
    let mut is_hidden = sides.tree.leaf_flags();
    if sides.terms.counts_inner_nodes() {
        is_hidden.fill(true);
    }
    for item in items.iter().filter(|item| !item.is_group()) {
        is_hidden[item.node as usize] = false;
    }
    let mut members = vec![Members::default(); items.len()];
    for (node, owner) in owners(sides.tree, items).into_iter().enumerate() {
        if !is_hidden[node] {
            continue;
        }
        let members = &mut members[owner as usize];
        members.count += 1;
        let side = if sides.is_on[node] {
            &mut members.on
        } else {
            &mut members.off
        };
        if side.len() < most {
            side.push(node as u32);
        }
    }
    members
}
