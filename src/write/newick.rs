//! What is left of a tree, in Newick.

use super::figure::{Shortest, round_beside};
use super::{Case, Pruned};
use crate::graph::{Lists, nodes_where, pick};
use crate::named::words::{one_line, printable};
use std::io::{Result, Write};

pub fn pruned(
    out: &mut impl Write,
    case: Case<'_>,
    pruned: &Pruned<'_>,
    to_terminal: bool,
) -> Result<()> {
    let (tree, names) = (pruned.tree, case.names);
    let kept = nodes_where(tree.node_count(), |node| pruned.kept[node]);
    let mut kept_children = vec![0u8; tree.node_count()];
    for parent in kept.iter().filter_map(|&node| tree.parent(node)) {
        kept_children[parent as usize] = kept_children[parent as usize].saturating_add(1);
    }
    let is_merged = |node: usize| pruned.merge & (kept_children[node] == 1);
    let nodes = pick(
        &kept,
        &nodes_where(kept.len(), |at| !is_merged(kept[at] as usize)),
    );

    // Each written node hangs from its nearest written ancestor, by the sum of the branches between.
    let (mut written_as, mut parents, mut lengths) =
        (vec![0u32; tree.node_count()], Vec::new(), Vec::new());
    for (&node, number) in nodes.iter().zip(0..) {
        written_as[node as usize] = number;
        let (mut below, mut length, mut branches) = (node, 0.0, 0);
        while let Some(above) = tree.parent(below) {
            (length, branches) = (
                length
                    + pruned
                        .lengths
                        .map_or(1.0, |lengths| lengths[below as usize]),
                branches + 1,
            );
            if !is_merged(above as usize) {
                parents.push((written_as[above as usize], number));
                break;
            }
            below = above;
        }
        let is_shown = branches > 0 && (pruned.merge || pruned.lengths.is_some());
        lengths.push(is_shown.then(|| {
            if branches > 1 {
                round_beside(length, length, 15)
            } else {
                length
            }
        }));
    }

    let children = Lists::grouped(nodes.len(), parents.iter().copied());
    let mut open = vec![(0, 0)];
    while let Some((number, next)) = open.pop() {
        if let Some(&child) = children[number].get(next) {
            out.write_all(if next == 0 { b"(" } else { b"," })?;
            open.extend([(number, next + 1), (child as usize, 0)]);
            continue;
        }
        // Other readers reject repeated tips, but an inner label is often a support value, and stays as it is.
        let (node, raw) = (nodes[number], names.raw(nodes[number]));
        let name = if next == 0 {
            names.spell(node)
        } else {
            one_line(&raw)
        };
        out.write_all(if next == 0 { b"" } else { b")" })?;
        label(
            out,
            &if to_terminal {
                printable(&name)
            } else {
                name.as_ref().into()
            },
            names.was_bare(node),
        )?;
        if let Some(length) = lengths[number] {
            write!(out, ":{}", Shortest(length))?;
        }
    }
    out.write_all(b";\n")
}

/// An underscore or an apostrophe stays bare only if it was read so: bare, the one stands for a space, and the other is
/// not standard. IQ-TREE reads no doubled apostrophe, and reads letters beyond ASCII only in quotes.
fn label(out: &mut impl Write, name: &str, was_bare: bool) -> Result<()> {
    let is_plain = |letter: char| {
        letter.is_ascii_alphanumeric()
            || ".-+|/*%&#@!?~^$".contains(letter)
            || was_bare && matches!(letter, '_' | '\'')
    };
    if name.chars().all(is_plain) && !name.starts_with('\'') {
        out.write_all(name.as_bytes())
    } else {
        write!(out, "'{}'", name.replace('\'', "''"))
    }
}
