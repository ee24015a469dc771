//! What is left of a tree, in Newick.

use super::figure::{Shortest, round_beside};
use super::{Case, Pruned};
use crate::graph::{Lists, nodes_where, pick};
use crate::named::words::{one_line, printable};
use crate::named::{Names, split_support};
use std::io::{Result, Write};

/// The tree as it is written, whose nodes have numbers of their own.
struct Written {
    /// By number, the node of the whole tree.
    nodes: Vec<u32>,
    children: Lists,
    lengths: Vec<Option<f64>>,
    /// By number: how many ancestors are merged into the node.
    merged: Vec<u32>,
}

/// The way up from a written node to the nearest written ancestor, or else to the root.
struct Climb {
    ancestor: Option<u32>,
    branches: usize,
    length: f64,
}

pub fn pruned(out: &mut impl Write, case: Case<'_>, pruned: &Pruned<'_>) -> Result<()> {
    let written = Written::of(pruned);
    // The path from the root: each node's number, and how many of its children are done.
    let mut open = vec![(0, 0)];
    while let Some((number, done)) = open.pop() {
        if let Some(&child) = written.children[number].get(done) {
            out.write_all(if done == 0 { b"(" } else { b"," })?;
            open.push((number, done + 1));
            open.push((child as usize, 0));
            continue;
        }
        let is_tip = done == 0;
        if !is_tip {
            out.write_all(b")")?;
        }
        let node = written.nodes[number];
        // Other readers reject repeated tips, so those are told apart.
        let label = if is_tip {
            case.names.spell(node)
        } else {
            inner_label(case.names, pruned, node, written.merged[number]).into()
        };
        let was_bare = case.names.was_bare(node) && label.starts_with(&*case.names.raw(node));
        write_label(out, &label, was_bare, case.to_terminal)?;
        if let Some(length) = written.lengths[number] {
            write!(out, ":{}", Shortest(length))?;
        }
    }
    out.write_all(b";\n")
}

impl Written {
    fn of(pruned: &Pruned<'_>) -> Self {
        let tree = pruned.tree;
        let kept = nodes_where(tree.node_count(), |node| pruned.kept[node]);
        // It matters only whether a node keeps one child, so a byte is enough to count in.
        let mut kept_children = vec![0u8; tree.node_count()];
        for parent in kept.iter().filter_map(|&node| tree.parent(node)) {
            let children = &mut kept_children[parent as usize];
            *children = children.saturating_add(1);
        }
        // `&` and not `&&`, since a branch here could not be predicted.
        let is_merged = |node: u32| pruned.merge & (kept_children[node as usize] == 1);
        let nodes = pick(&kept, &nodes_where(kept.len(), |at| !is_merged(kept[at])));

        let shows_lengths = pruned.merge || pruned.lengths.is_some();
        let mut number_of = vec![0u32; tree.node_count()];
        let mut branches = Vec::new();
        let mut lengths = Vec::new();
        let mut merged = Vec::new();
        for (&node, number) in nodes.iter().zip(0..) {
            number_of[node as usize] = number;
            let climb = Climb::up_from(node, pruned, is_merged);
            if let Some(ancestor) = climb.ancestor {
                branches.push((number_of[ancestor as usize], number));
            }
            merged.push((climb.branches - usize::from(climb.ancestor.is_some())) as u32);
            lengths.push(if shows_lengths {
                climb.shown_length()
            } else {
                None
            });
        }
        Self {
            children: Lists::grouped(nodes.len(), branches.iter().copied()),
            nodes,
            lengths,
            merged,
        }
    }
}

impl Climb {
    #[inline]
    fn up_from(mut node: u32, pruned: &Pruned<'_>, is_merged: impl Fn(u32) -> bool) -> Self {
        let mut climb = Self {
            ancestor: None,
            branches: 0,
            length: 0.0,
        };
        while let Some(parent) = pruned.tree.parent(node) {
            climb.branches += 1;
            climb.length += pruned.lengths.map_or(1.0, |lengths| lengths[node as usize]);
            if !is_merged(parent) {
                climb.ancestor = Some(parent);
                break;
            }
            node = parent;
        }
        climb
    }

    /// One branch keeps its length as it was read. A sum loses the digits that are rounding noise.
    fn shown_length(&self) -> Option<f64> {
        match self.branches {
            0 => None,
            1 => Some(self.length),
            _ => Some(round_beside(self.length, self.length, 15)),
        }
    }
}

/// The node's own label, and the names of the clades that are `merged` into it, from the top down.
/// Their support values are of other splits, and are left out.
fn inner_label(names: &Names, pruned: &Pruned<'_>, node: u32, merged: u32) -> String {
    let own = one_line(&names.raw(node)).into_owned();
    let parent = |&node: &u32| pruned.tree.parent(node);
    let ancestors = std::iter::successors(parent(&node), parent).take(merged as usize);
    let named = ancestors
        .filter(|_| pruned.has_clades)
        .map(|above| names.clade(above));
    let mut clades: Vec<&str> = named.filter(|clade| !clade.is_empty()).collect();
    if clades.is_empty() {
        return own;
    }
    clades.reverse();
    clades.extend(Some(names.clade(node)).filter(|clade| !clade.is_empty()));
    let clades = one_line(&clades.join("; ")).into_owned();
    match split_support(&own) {
        ("", _) => clades,
        (support, _) => format!("{support}:{clades}"),
    }
}

/// A label that `was_bare` is written so, unless it has letters beyond ASCII, which IQ-TREE reads
/// only in quotes. Of others only plain ones are, since a bare underscore stands for a space.
fn write_label(out: &mut impl Write, label: &str, was_bare: bool, to_terminal: bool) -> Result<()> {
    let label = if to_terminal {
        printable(label)
    } else {
        label.into()
    };
    let is_plain = |letter: char| {
        letter.is_ascii_alphanumeric()
            || ".-+|/*%&#@!?~^$".contains(letter)
            || (was_bare && letter.is_ascii() && !"(),:;[]".contains(letter))
    };
    if label.chars().all(is_plain) && !label.starts_with('\'') {
        out.write_all(label.as_bytes())
    } else {
        write!(out, "'{}'", label.replace('\'', "''"))
    }
}
