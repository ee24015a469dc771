//! What is left of a tree, in Newick.

use super::{Case, Pruned};
use crate::graph::{Lists, nodes_where, pick};
use crate::named::figure::{Shortest, round_beside};
use crate::named::words::{is_unprintable, one_line};
use crate::named::{Annotations, Names, Rooting, Spot, hybrid_mark, split_support};
use std::io::{Result, Write};

/// The tree as it is written, whose nodes have numbers of their own.
pub(super) struct OutputTree {
    /// By number, the node of the whole tree.
    nodes: Vec<u32>,
    children: Lists,
    lengths: Vec<Option<f64>>,
    /// By number: how many ancestors are merged into the node.
    merged: Vec<u32>,
}

/// The branches from a written node up to the nearest written ancestor, or else to the root.
struct MergedBranch {
    ancestor: Option<u32>,
    branches: usize,
    length: f64,
}

/// How a tree's labels and nodes are spelled.
#[derive(Clone, Copy)]
pub(super) struct Dialect<'a> {
    /// What needs quotes in a label, beside what does in any.
    pub punctuation: &'a [char],
    pub annotations: Option<&'a Annotations>,
}

pub fn pruned(out: &mut impl Write, case: Case<'_>, pruned: &Pruned<'_>) -> Result<()> {
    let mut output = OutputTree::of(pruned);
    // ete3 cannot read a mark, so a tree that came unrooted is given the shape that needs none.
    if matches!(pruned.rooting, Rooting::Marked(false) | Rooting::ThreeAtTop) && pruned.merge {
        output.split_top(|node, merged| {
            !case.names.clade(node).is_empty()
                || merged_clade(case.names, pruned, node, merged).is_some()
        });
    }
    out.write_all(output.mark(pruned.rooting).as_bytes())?;
    let plain = Dialect {
        punctuation: &[],
        annotations: None,
    };
    output.write(out, case, pruned, plain)
}

impl OutputTree {
    pub fn of(pruned: &Pruned<'_>) -> Self {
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
            let branch = MergedBranch::up_from(node, pruned, is_merged);
            if let Some(ancestor) = branch.ancestor {
                branches.push((number_of[ancestor as usize], number));
            }
            merged.push((branch.branches - usize::from(branch.ancestor.is_some())) as u32);
            lengths.push(if shows_lengths {
                branch.shown_length()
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

    /// The nodes that are written as tips, ascending.
    pub fn tips(&self) -> Vec<u32> {
        let numbers = nodes_where(self.nodes.len(), |at| self.children[at].is_empty());
        pick(&self.nodes, &numbers)
    }

    /// Writes the brackets and their semicolon.
    pub fn write(
        &self,
        out: &mut impl Write,
        case: Case<'_>,
        pruned: &Pruned<'_>,
        dialect: Dialect<'_>,
    ) -> Result<()> {
        // The path from the root: each node's number, and how many of its children are done.
        let mut open = vec![(0, 0)];
        while let Some((number, done)) = open.pop() {
            if let Some(&child) = self.children[number].get(done) {
                out.write_all(if done == 0 { b"(" } else { b"," })?;
                open.push((number, done + 1));
                open.push((child as usize, 0));
                continue;
            }
            let is_tip = done == 0;
            if !is_tip {
                out.write_all(b")")?;
            }
            let node = self.nodes[number];
            // Other readers reject repeated tips, so those are told apart.
            let label = if is_tip {
                case.names.spell(node)
            } else {
                inner_label(case.names, pruned, node, self.merged[number]).into()
            };
            dialect.write_label(out, case, &label)?;
            dialect.annotate(out, case, node, Spot::Label)?;
            let length = self.lengths[number];
            if length.is_some() {
                out.write_all(b":")?;
            }
            dialect.annotate(out, case, node, Spot::Colon)?;
            if let Some(length) = length {
                write!(out, "{}", Shortest(length))?;
            }
            dialect.annotate(out, case, node, Spot::Length)?;
        }
        out.write_all(b";\n")
    }

    /// Leaves out the branch above the top, which is no part of an unrooted tree.
    pub fn drop_stem(&mut self) {
        self.lengths[0] = None;
    }

    /// Turns two branches at the top into three, if one leads to a fork that has no name. The
    /// fork's children move up and its branch joins the other, so the tips keep their distances.
    fn split_top(&mut self, is_named: impl Fn(u32, u32) -> bool) {
        let &[left, right] = &self.children[0] else {
            return;
        };
        let may_go = |&[fork, _]: &[usize; 2]| {
            self.children[fork].len() == 2 && !is_named(self.nodes[fork], self.merged[fork])
        };
        let sides = [[left, right], [right, left]].map(|pair| pair.map(|number| number as usize));
        let Some([fork, other]) = sides.into_iter().find(may_go) else {
            return;
        };
        let joined = self.lengths[fork].unwrap_or(0.0) + self.lengths[other].unwrap_or(0.0);
        self.lengths[other] = Some(without_noise(joined));
        self.drop_stem();
        let mut branches = Vec::new();
        for parent in 0..self.nodes.len() {
            let above = if parent == fork { 0 } else { parent as u32 };
            let children = self.children[parent].iter().copied();
            let staying = children.filter(|&child| child as usize != fork);
            branches.extend(staying.map(|child| (above, child)));
        }
        branches.sort_by_key(|&(_, child)| child);
        self.children = Lists::grouped(self.nodes.len(), branches.iter().copied());
    }

    /// What must stand before the tree, for it to be read with this `rooting`.
    fn mark(&self, rooting: Rooting) -> &'static str {
        let at_top = self.children[0].len();
        let has_lengths = self.lengths.iter().any(Option::is_some);
        let by_shape = Rooting::of_shape(has_lengths, at_top);
        match (rooting.is_rooted(), by_shape.is_rooted()) {
            (true, false) => "[&R] ",
            (false, true) if at_top > 0 => "[&U] ",
            _ => "",
        }
    }
}

impl MergedBranch {
    #[inline]
    fn up_from(mut node: u32, pruned: &Pruned<'_>, is_merged: impl Fn(u32) -> bool) -> Self {
        let mut branch = Self {
            ancestor: None,
            branches: 0,
            length: 0.0,
        };
        while let Some(parent) = pruned.tree.parent(node) {
            branch.branches += 1;
            branch.length += pruned.lengths.map_or(1.0, |lengths| lengths[node as usize]);
            if !is_merged(parent) {
                branch.ancestor = Some(parent);
                break;
            }
            node = parent;
        }
        branch
    }

    /// A single branch keeps its length as it was read.
    fn shown_length(&self) -> Option<f64> {
        match self.branches {
            0 => None,
            1 => Some(self.length),
            _ => Some(without_noise(self.length)),
        }
    }
}

/// A `sum` of lengths without the digits that are rounding noise.
fn without_noise(sum: f64) -> f64 {
    round_beside(sum, sum, 15)
}

/// The nearest of the ancestors that are `merged` into the `node` to have a clade's name.
fn merged_clade(names: &Names, pruned: &Pruned<'_>, node: u32, merged: u32) -> Option<u32> {
    let parent = |&node: &u32| pruned.tree.parent(node);
    let mut ancestors = std::iter::successors(parent(&node), parent).take(merged as usize);
    ancestors.find(|&above| pruned.has_clades && !names.clade(above).is_empty())
}

/// The node's own label if that has a name, and otherwise the name of the nearest clade that is
/// `merged` into it. That clade's support value is of another split, and is left out.
fn inner_label(names: &Names, pruned: &Pruned<'_>, node: u32, merged: u32) -> String {
    let own = one_line(&names.raw(node)).into_owned();
    let (support, name) = split_support(&own);
    let ancestor = merged_clade(names, pruned, node, merged);
    let Some(ancestor) = ancestor.filter(|_| name.is_empty()) else {
        return own;
    };
    let clade = one_line(names.clade(ancestor));
    // A colon needs quotes, so support and name are joined only if the clade's own label has both,
    // as `98:Felidae` does.
    let has_both = !split_support(&names.raw(ancestor)).0.is_empty();
    if has_both && !support.is_empty() {
        format!("{support}:{clade}")
    } else {
        clade.into_owned()
    }
}

impl Dialect<'_> {
    /// Several readers take quotes for part of the name, so a label has them only if it must.
    pub fn write_label(self, out: &mut impl Write, case: Case<'_>, label: &str) -> Result<()> {
        let label = case.verbatim(label);
        let has_punctuation = !self.punctuation.is_empty() && label.contains(self.punctuation);
        if has_punctuation || needs_quotes(&label) {
            write!(out, "'{}'", label.replace('\'', "''"))
        } else {
            out.write_all(label.as_bytes())
        }
    }

    #[inline]
    fn annotate(self, out: &mut impl Write, case: Case<'_>, node: u32, spot: Spot) -> Result<()> {
        let Some(annotations) = self.annotations else {
            return Ok(());
        };
        for (_, text) in annotations.of(node).filter(|&(own, _)| own == spot) {
            out.write_all(case.verbatim(text).as_bytes())?;
        }
        Ok(())
    }
}

fn needs_quotes(label: &str) -> bool {
    let is_special = |letter: char| match letter {
        '(' | ')' | '[' | ']' | ',' | ':' | ';' | '\'' => true,
        '!'..='~' => false,
        _ => letter.is_whitespace() || is_unprintable(letter),
    };
    // Unquoted, a leading `"` would open a quotation, and `#H1` would mark a node of a network.
    label.contains(is_special) || label.starts_with('"') || hybrid_mark(label).is_some()
}
