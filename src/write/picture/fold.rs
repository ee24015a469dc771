//! Chooses the nodes of a tree that a picture has room for, and counts the rest in groups.
//!
//! Nodes are shown best first, the best being the one with most of the plan below it. So a small
//! plan is shown whole, and a large one down to the same grain everywhere.

use super::scene::TreeScene;
use crate::graph::{Children, NONE, Tree};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

/// A tree of up to so many leaves is shown whole. A larger one gets fewer rows than that.
const WHOLE_ROWS: usize = 64;
const FOLDED_ROWS: usize = 40;
const MOST_NODES: usize = 160;
/// The most levels of a picture that is not to scale, where each takes a column.
const MOST_LEVELS: usize = 10;
/// A path from which little of the plan forks off becomes one step, if it has more nodes than this
/// between its ends.
const LONGEST_RUN: usize = 2;

/// A node or a group. Each comes after its parent, and all below it come before its next sibling.
pub struct Item {
    /// `NONE` for a group of siblings.
    pub node: u32,
    /// The place of the item above. The root's is its own.
    pub parent: usize,
    pub level: usize,
    /// How many nodes between this one and the parent are not shown.
    pub skipped: usize,
    pub is_last_in_row: bool,
    /// What lies hidden in the item.
    pub folded: Option<Totals>,
}

impl Item {
    pub fn is_group(&self) -> bool {
        self.node == NONE
    }

    pub fn is_leaf(&self) -> bool {
        self.is_last_in_row && self.folded.is_none()
    }
}

/// What a part of the tree holds.
#[derive(Debug, Clone, Copy, Default)]
pub struct Totals {
    pub units: u32,
    /// The units on the plan's side.
    pub on: u32,
    /// The nodes that the plan names.
    planned: u32,
    /// The greatest distance from the root.
    pub farthest: f32,
}

impl Totals {
    fn plus(self, other: Self) -> Self {
        Self {
            units: self.units + other.units,
            on: self.on + other.on,
            planned: self.planned + other.planned,
            farthest: self.farthest.max(other.farthest),
        }
    }
}

/// A node that may be shown. The greatest is shown first, so the order of the fields is the rule.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    planned: u32,
    units: u32,
    node: Reverse<u32>,
    /// The place of the shown node above it.
    parent: Option<usize>,
    skipped: Vec<u32>,
}

struct Shown {
    node: u32,
    level: usize,
    /// The nodes between this one and the one shown above it.
    skipped: Vec<u32>,
    /// The places of the nodes shown next below it.
    below: Vec<usize>,
}

struct Folding {
    children: Children,
    /// By node, for all at or below it.
    totals: Vec<Totals>,
    most_levels: usize,
    /// Whether there is room for every node.
    is_whole: bool,
    shown: Vec<Shown>,
}

/// The items to draw. `distances` from the root are given for a picture to scale.
pub fn fold(sides: &TreeScene<'_>, distances: Option<&[f32]>) -> Vec<Item> {
    let tree = sides.tree;
    let children = tree.children();
    let most_levels = if distances.is_some() {
        usize::MAX
    } else {
        MOST_LEVELS
    };
    let mut folding = Folding {
        totals: totals(sides, &children, distances),
        is_whole: fits_whole(tree, most_levels),
        children,
        most_levels,
        shown: Vec::new(),
    };
    folding.choose();
    let mut items = Vec::new();
    folding.list(&folding.shown[0], 0, &mut items);
    items
}

/// By node: the place of the item that shows or hides it.
pub fn owners(tree: &Tree, items: &[Item]) -> Vec<u32> {
    // A group of siblings comes after its parent, and so takes over what that hides.
    let mut owners = vec![NONE; tree.node_count()];
    for (at, item) in (0..).zip(items) {
        let shown = if item.is_group() {
            &items[item.parent]
        } else {
            item
        };
        owners[shown.node as usize] = at;
    }
    for (node, parent) in tree.branches() {
        if owners[node] == NONE {
            owners[node] = owners[parent];
        }
    }
    owners
}

fn totals(sides: &TreeScene<'_>, children: &Children, distances: Option<&[f32]>) -> Vec<Totals> {
    let nodes = sides.tree.node_count();
    let counts_inner_nodes = sides.terms.counts_inner_nodes();
    let mut totals = Vec::with_capacity(nodes);
    for node in 0..nodes {
        let is_unit = children.of(node as u32).is_empty() || counts_inner_nodes;
        totals.push(Totals {
            units: is_unit.into(),
            on: (is_unit && sides.is_on[node]).into(),
            planned: 0,
            farthest: distances.map_or(0.0, |distances| distances[node]),
        });
    }
    for &node in sides.plan {
        totals[node as usize].planned = 1;
    }
    // An echo on the plan's side counts as planned, so that each place of a shared node is shown.
    for echo in (0..totals.len()).filter(|&node| sides.original(node as u32) != node as u32) {
        totals[echo].planned = totals[echo].on;
    }
    for (node, parent) in sides.tree.branches().rev() {
        totals[parent] = totals[parent].plus(totals[node]);
    }
    totals
}

fn fits_whole(tree: &Tree, most_levels: usize) -> bool {
    let levels_to = |node: u32| successors(Some(node), |&node| tree.parent(node)).count();
    // The size is tested first, since the other tests are slow on a large tree.
    tree.node_count() <= MOST_NODES
        && tree.leaves().len() <= WHOLE_ROWS
        && (0..tree.node_count() as u32).all(|node| levels_to(node) <= most_levels)
}

impl Folding {
    /// Shows nodes, best first, while there is room.
    fn choose(&mut self) {
        let mut waiting = BinaryHeap::from([self.candidate(0, None, Vec::new())]);
        let mut rows = 1;
        while self.shown.len() < MOST_NODES
            && let Some(next) = waiting.pop()
        {
            if self.adds_row(&next) {
                if rows >= FOLDED_ROWS && !self.is_whole {
                    continue;
                }
                rows += 1;
            }
            let at = self.show(next);
            if self.opens(at) {
                self.offer_below(at, &mut waiting);
            }
        }
    }

    fn candidate(&self, node: u32, parent: Option<usize>, skipped: Vec<u32>) -> Candidate {
        let Totals { planned, units, .. } = self.totals[node as usize];
        Candidate {
            planned,
            units,
            node: Reverse(node),
            parent,
            skipped,
        }
    }

    /// The root has the first row, and the last of some siblings takes the row of their group.
    fn adds_row(&self, next: &Candidate) -> bool {
        let Some(parent) = next.parent else {
            return false;
        };
        let above = &self.shown[parent];
        let siblings = self.children.of(above.node).len();
        above.below.len() + 1 < siblings || !next.skipped.is_empty()
    }

    /// Adds a node to those shown, and returns its place.
    fn show(&mut self, next: Candidate) -> usize {
        let at = self.shown.len();
        let mut level = 0;
        if let Some(parent) = next.parent {
            level = self.shown[parent].level + 1;
            self.shown[parent].below.push(at);
        }
        self.shown.push(Shown {
            node: next.node.0,
            level,
            skipped: next.skipped,
            below: Vec::new(),
        });
        at
    }

    /// Whether what is below a shown node is worth showing, and has a level to stand on.
    fn opens(&self, at: usize) -> bool {
        let Shown { node, level, .. } = self.shown[at];
        let totals = self.totals[node as usize];
        let is_of_interest = totals.planned > 0 && totals.on > 0;
        self.is_whole || at == 0 || (is_of_interest && level + 1 < self.most_levels)
    }

    /// Offers the children of a shown node, or only the end of a long run from it.
    fn offer_below(&self, at: usize, waiting: &mut BinaryHeap<Candidate>) {
        let node = self.shown[at].node;
        if !self.is_whole
            && let [_, between @ .., end] = &self.run_from(node)[..]
            && between.len() > LONGEST_RUN
        {
            waiting.push(self.candidate(*end, Some(at), between.to_vec()));
            return;
        }
        let children = self.children.of(node).iter();
        waiting.extend(children.map(|&child| self.candidate(child, Some(at), Vec::new())));
    }

    /// The path down from `node` for as long as one child has all of the plan below, but for a
    /// row's share.
    fn run_from(&self, node: u32) -> Vec<u32> {
        let planned = self.totals[node as usize].planned;
        let row_share = self.totals[0].planned / (FOLDED_ROWS as u32 + 1);
        let least = planned - row_share.min(planned / 3);
        let has_all = |&child: &u32| planned > 0 && self.totals[child as usize].planned >= least;
        let next = |&node: &u32| self.children.of(node).iter().copied().find(has_all);
        successors(Some(node), next).collect()
    }

    /// What hangs from a shown node, or from the nodes skipped below it, and is not shown.
    fn hidden_under(&self, shown: &Shown) -> Option<Totals> {
        let mut parents = vec![shown.node];
        let mut on_paths = Vec::new();
        for child in shown.below.iter().map(|&at| &self.shown[at]) {
            parents.extend(&child.skipped);
            on_paths.extend(&child.skipped);
            on_paths.push(child.node);
        }
        on_paths.sort_unstable();

        let mut hidden = Totals::default();
        for parent in parents {
            for &child in self.children.of(parent) {
                if on_paths.binary_search(&child).is_err() {
                    hidden = hidden.plus(self.totals[child as usize]);
                }
            }
        }
        (hidden.units > 0).then_some(hidden)
    }

    /// Adds the items of a `shown` node and all below it. It recurses at most `MOST_NODES` deep.
    fn list(&self, shown: &Shown, parent: usize, items: &mut Vec<Item>) {
        let at = items.len();
        let hidden = self.hidden_under(shown);
        let is_last_in_row = shown.below.is_empty();
        items.push(Item {
            node: shown.node,
            parent,
            level: shown.level,
            skipped: shown.skipped.len(),
            is_last_in_row,
            folded: if is_last_in_row { hidden } else { None },
        });

        let mut below: Vec<&Shown> = shown.below.iter().map(|&at| &self.shown[at]).collect();
        below.sort_by_key(|child| child.node);
        for child in below {
            self.list(child, at, items);
        }
        // Beside children that are shown, those that are not make a group with a row of its own.
        if !is_last_in_row && hidden.is_some() {
            items.push(Item {
                node: NONE,
                parent: at,
                level: shown.level + 1,
                skipped: 0,
                is_last_in_row: true,
                folded: hidden,
            });
        }
    }
}
