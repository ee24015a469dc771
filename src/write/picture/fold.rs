//! Chooses the nodes of a tree that a picture has room for, and counts the rest in groups.
//!
//! Nodes are shown best first, the best being the one with most of the plan below it. So a small plan is shown
//! whole, and a large one down to the same grain everywhere.

use super::scene::Sides;
use crate::graph::{Lists, NONE};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A tree of up to so many leaves is shown whole. A larger one gets fewer rows than that.
const WHOLE_ROWS: usize = 64;
const FOLDED_ROWS: usize = 40;
const MOST_NODES: usize = 160;
/// Where each level takes a column.
const MOST_LEVELS: usize = 10;
/// A path from which little of the plan forks off becomes one step if it has more nodes than this between its ends.
const LONGEST_RUN: usize = 2;

/// A node or a group. Each comes after its parent, and before its next sibling come all that are below it.
pub struct Item {
    /// `NONE` for a group of siblings.
    pub node: u32,
    pub parent: usize,
    pub level: usize,
    /// How many nodes between this one and the parent are not shown.
    pub skipped: usize,
    pub is_last_in_row: bool,
    /// Of what lies hidden in the item: the units, those on the plan's side, and the greatest distance from the root.
    pub folded: Option<Sum>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Sum {
    pub units: u32,
    pub on: u32,
    planned: u32,
    pub far: f32,
}

impl Sum {
    fn plus(self, other: Self) -> Self {
        let (units, on, planned) = (
            self.units + other.units,
            self.on + other.on,
            self.planned + other.planned,
        );
        Self {
            units,
            on,
            planned,
            far: self.far.max(other.far),
        }
    }
}

struct Shown {
    node: u32,
    level: usize,
    /// The nodes between this one and the one shown above it.
    skipped: Vec<u32>,
    below: Vec<usize>,
}

struct Folder {
    children: Lists,
    /// By node, for all at or below it.
    sums: Vec<Sum>,
    shown: Vec<Shown>,
}

/// `distances` from the root are given for a picture to scale.
pub fn fold(sides: &Sides<'_>, distances: Option<&[f32]>) -> Vec<Item> {
    let tree = sides.tree;
    let children = Lists::grouped(
        tree.node_count(),
        tree.branches()
            .map(|(node, parent)| (parent as u32, node as u32)),
    );
    let own = |(node, below): (usize, &[u32])| {
        let counts = below.is_empty() || sides.terms.unit == "node";
        let far = distances.map_or(0.0, |distances| distances[node]);
        Sum {
            units: counts.into(),
            on: (counts && sides.is_on[node]).into(),
            planned: 0,
            far,
        }
    };
    let mut sums: Vec<Sum> = children.iter().enumerate().map(own).collect();
    sides
        .plan
        .iter()
        .for_each(|&node| sums[node as usize].planned = 1);
    tree.branches()
        .rev()
        .for_each(|(node, parent)| sums[parent] = sums[parent].plus(sums[node]));

    let levels = if distances.is_some() {
        usize::MAX
    } else {
        MOST_LEVELS
    };
    let level = |node: u32| std::iter::successors(Some(node), |&node| tree.parent(node)).count();
    let is_whole = tree.node_count() <= MOST_NODES
        && children.iter().filter(|below| below.is_empty()).count() <= WHOLE_ROWS
        && (0..tree.node_count() as u32).all(|node| level(node) <= levels);
    let mut folder = Folder {
        children,
        sums,
        shown: Vec::new(),
    };
    folder.choose(is_whole, levels);
    folder.items()
}

impl Folder {
    fn choose(&mut self, is_whole: bool, levels: usize) {
        let rank = |node: u32| {
            (
                self.sums[node as usize].planned,
                self.sums[node as usize].units,
                Reverse(node),
            )
        };
        let (mut waiting, mut rows) = (BinaryHeap::from([(rank(0), None::<usize>, Vec::new())]), 1);
        while let Some(((.., Reverse(node)), parent, skipped)) =
            waiting.pop().filter(|_| self.shown.len() < MOST_NODES)
        {
            let (at, mut level) = (self.shown.len(), 0);
            if let Some(above) = parent.map(|parent| &mut self.shown[parent]) {
                // The last of the siblings takes the row of their group.
                let adds_row = above.below.len() + 1 < self.children[above.node as usize].len()
                    || !skipped.is_empty();
                if adds_row && !is_whole && rows >= FOLDED_ROWS {
                    continue;
                }
                (level, rows) = (above.level + 1, rows + usize::from(adds_row));
                above.below.push(at);
            }
            self.shown.push(Shown {
                node,
                level,
                skipped,
                below: Vec::new(),
            });
            let sum = self.sums[node as usize];
            if is_whole || at == 0 || sum.planned > 0 && sum.on > 0 && level + 1 < levels {
                match &self.run_from(node)[..] {
                    [_, between @ .., end] if between.len() > LONGEST_RUN && !is_whole => {
                        waiting.push((rank(*end), Some(at), between.to_vec()))
                    }
                    _ => waiting.extend(
                        self.children[node as usize]
                            .iter()
                            .map(|&child| (rank(child), Some(at), Vec::new())),
                    ),
                }
            }
        }
    }

    /// The path down from `node` for as long as one child has all of the plan below, but for a row's share.
    fn run_from(&self, node: u32) -> Vec<u32> {
        let planned = self.sums[node as usize].planned;
        let spare = (self.sums[0].planned / (FOLDED_ROWS as u32 + 1)).min(planned / 3);
        let has_all =
            |child: &u32| planned > 0 && self.sums[*child as usize].planned >= planned - spare;
        std::iter::successors(Some(node), |&node| {
            self.children[node as usize].iter().copied().find(has_all)
        })
        .collect()
    }

    /// What hangs from a shown node, or from the nodes skipped below it, and is not shown.
    fn rest(&self, shown: &Shown) -> Sum {
        let below = || shown.below.iter().map(|&at| &self.shown[at]);
        let mut path: Vec<u32> = below()
            .flat_map(|child| child.skipped.iter().copied().chain([child.node]))
            .collect();
        path.sort_unstable();
        let parents = below()
            .flat_map(|child| &child.skipped)
            .chain([&shown.node]);
        let hidden = parents
            .flat_map(|&node| &self.children[node as usize])
            .filter(|child| path.binary_search(child).is_err());
        hidden.fold(Sum::default(), |sum, &child| {
            sum.plus(self.sums[child as usize])
        })
    }

    fn items(&self) -> Vec<Item> {
        let (mut items, mut stack) = (Vec::new(), vec![(Ok(0), 0)]);
        while let Some((next, parent)) = stack.pop() {
            let shown: &Shown = match next {
                Ok(at) => &self.shown[at],
                Err((level, rest)) => {
                    items.push(Item {
                        node: NONE,
                        parent,
                        level,
                        skipped: 0,
                        is_last_in_row: true,
                        folded: Some(rest),
                    });
                    continue;
                }
            };
            let (rest, is_last_in_row) = (
                Some(self.rest(shown)).filter(|rest| rest.units > 0),
                shown.below.is_empty(),
            );
            let mut below = shown.below.clone();
            below.sort_by_key(|&at| Reverse(self.shown[at].node));
            stack.extend(
                rest.filter(|_| !is_last_in_row)
                    .map(|rest| (Err((shown.level + 1, rest)), items.len())),
            );
            stack.extend(below.into_iter().map(|at| (Ok(at), items.len())));
            let (folded, skipped) = (rest.filter(|_| is_last_in_row), shown.skipped.len());
            items.push(Item {
                node: shown.node,
                parent,
                level: shown.level,
                skipped,
                is_last_in_row,
                folded,
            });
        }
        items
    }
}
