//! What is left of a tree, in Newick.

use super::figure::{Shortest, round_beside};
use super::{Case, Pruned};
use crate::graph::{Lists, nodes_where, pick};
use crate::named::Names;
use crate::named::words::{one_line, printable};
use std::io::{Result, Write};

/// The tree as it is written, whose nodes have numbers of their own.
struct Written {
    /// By number, the node of the whole tree.
    nodes: Vec<u32>,
    children: Lists,
    lengths: Vec<Option<f64>>,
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
        name(
            out,
            case.names,
            written.nodes[number],
            is_tip,
            case.to_terminal,
        )?;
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
        for (&node, number) in nodes.iter().zip(0..) {
            number_of[node as usize] = number;
            let climb = Climb::up_from(node, pruned, is_merged);
            if let Some(ancestor) = climb.ancestor {
                branches.push((number_of[ancestor as usize], number));
            }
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

/// Other readers reject repeated tips, so those are told apart. An inner label is often a support
/// value, and stays as it is.
fn name(
    out: &mut impl Write,
    names: &Names,
    node: u32,
    is_tip: bool,
    to_terminal: bool,
) -> Result<()> {
    let raw = names.raw(node);
    let name = if is_tip {
        names.spell(node)
    } else {
        one_line(&raw)
    };
    let name = if to_terminal {
        printable(&name)
    } else {
        name.as_ref().into()
    };
    if may_be_bare(&name, names.was_bare(node)) {
        out.write_all(name.as_bytes())
    } else {
        write!(out, "'{}'", name.replace('\'', "''"))
    }
}

/// An underscore or an apostrophe stays bare only if it was read so: bare, the one stands for a
/// space, and the other is not standard. IQ-TREE reads no doubled apostrophe, and reads letters
/// beyond ASCII only in quotes.
fn may_be_bare(name: &str, was_bare: bool) -> bool {
    let is_plain = |letter: char| {
        letter.is_ascii_alphanumeric()
            || ".-+|/*%&#@!?~^$".contains(letter)
            || (was_bare && matches!(letter, '_' | '\''))
    };
    name.chars().all(is_plain) && !name.starts_with('\'')
}
