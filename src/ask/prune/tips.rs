//! What every goal that keeps some tips says of them, and how it draws and prunes the tree.

use crate::ask::trees;
use crate::check::prune::spanned;
use crate::graph::flags;
use crate::message::{Warning, setting};
use crate::named::words::{count, grouped};
use crate::named::{Fact, Hierarchy, Role};
use crate::problem::prune::Options;
use crate::write::{Pruned, Scene, Sides, Terms};
use std::sync::Arc;

/// A tree whose tips are to be chosen from.
pub struct Tips {
    pub hierarchy: Arc<Hierarchy>,
    pub options: Options,
}

impl Tips {
    pub fn doubt_of_lengths(&self) -> Option<Warning> {
        if self.options.lengths.is_some() {
            return None;
        }
        let doubt = Warning::new("the tree has no branch lengths, so each branch counts 1");
        if !self.hierarchy.is_from_table {
            return Some(doubt);
        }
        Some(doubt.and(&format!(
            "; if a column holds them, pass {}",
            Role::Length.setting()
        )))
    }

    /// For a goal that counts the paths up to the root.
    pub fn doubt_of_root(&self) -> Option<Warning> {
        let sign = self
            .hierarchy
            .unrooted_sign
            .filter(|_| !self.options.unrooted)?;
        Some(Warning::new(format!(
            "the tree is taken as rooted, but it looks unrooted ({sign}); if it is, pass {}, and \
             if not, put [&R] before it",
            setting("unrooted")
        )))
    }

    /// "8 of 26 tips".
    pub fn some_of_all(&self, some: usize) -> String {
        format!(
            "{} of {}",
            grouped(some),
            count(trees::leaf_count(&self.hierarchy), "tip")
        )
    }

    /// What was read, the `goal` in words, and the settings that bear on it.
    pub fn facts(&self, goal: String) -> Vec<Fact> {
        let mut facts = trees::facts(&self.hierarchy, "tip");
        facts.push(("Goal", goal));
        if self.options.lengths.is_none() {
            facts.push(("Lengths", "none given, so each branch counts 1".into()));
        }
        trees::note_settled(&mut facts, "Kept", &self.options.kept, "tip");
        trees::note_settled(&mut facts, "Excluded", &self.options.excluded, "tip");
        facts
    }

    /// Whether each node is a tip of the `plan` or above one.
    fn kept(&self, plan: &[u32]) -> Vec<bool> {
        let tree = &self.hierarchy.tree;
        let mut kept = flags(tree.node_count(), plan);
        for (node, parent) in tree.branches().rev() {
            kept[parent] |= kept[node];
        }
        kept
    }

    pub fn pruned(&self, plan: &[u32]) -> Option<Pruned<'_>> {
        if plan.is_empty() {
            return None;
        }
        Some(Pruned {
            tree: &self.hierarchy.tree,
            lengths: self.hierarchy.lengths(),
            kept: self.kept(plan),
            merge: true,
        })
    }

    /// The tree, in which a `branch` to the tips of the `plan` is called so in the legend.
    pub fn scene<'a>(&'a self, plan: &'a [u32], branch: &'static str) -> Scene<'a> {
        let is_on = if self.options.unrooted {
            self.between(plan)
        } else {
            self.kept(plan)
        };
        Scene::Tree(Sides {
            tree: &self.hierarchy.tree,
            lengths: self.hierarchy.lengths(),
            plan,
            is_on,
            note: Box::new(|node| self.note(node).into()),
            terms: Terms {
                unit: "tip",
                on: "kept",
                off: "removed",
                is_cut: true,
                inner: None,
                branch,
            },
        })
    }

    /// Whether each node is a tip of the `plan` or on the path between two. Those above them all
    /// are not.
    fn between(&self, plan: &[u32]) -> Vec<bool> {
        let tree = &self.hierarchy.tree;
        let mut between = flags(tree.node_count(), plan);
        let spanned = spanned(tree, &self.options, &between);
        for (node, parent) in tree.branches() {
            between[parent] |= spanned[node];
        }
        between
    }

    fn note(&self, node: u32) -> &'static str {
        if self.options.kept.binary_search(&node).is_ok() {
            "required"
        } else if self.options.excluded.binary_search(&node).is_ok() {
            "excluded"
        } else {
            ""
        }
    }
}
