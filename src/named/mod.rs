//! Graphs as people know them, with names and amounts: what readers make and writers show.

mod amounts;
mod index;
mod names;
mod strings;
pub mod words;

pub use crate::problem::decimal::Decimal;
pub use crate::problem::quota::Quota;
pub use amounts::Amounts;
pub use index::Interner;
pub use names::{Names, Unknown};
pub use strings::Strings;

use crate::graph::{Links, Tree, pick};
use crate::message::Warning;
use std::sync::Arc;

/// Something that was read or assumed: a topic, and a line about it.
pub type Fact = (&'static str, String);

/// What a column of a table holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Id,
    Parent,
    Label,
    Cost,
    Weight,
    Threshold,
    Length,
    Source,
    Target,
}

/// A tree with whatever its file says about the nodes.
pub struct Hierarchy {
    pub tree: Tree,
    pub names: Names,
    /// The threshold that a judge's case of quorum states, in percent.
    pub judge_percent: Option<u32>,
    /// The number of nodes to remove that a judge's case of prune states.
    pub judge_removed: Option<u32>,
    pub costs: Option<Amounts>,
    pub weights: Option<Amounts>,
    pub thresholds: Vec<(u32, Quota)>,
    pub lengths: Option<Arc<Vec<f64>>>,
    /// What suggests that the tree has no true root.
    pub unrooted_sign: Option<&'static str>,
    pub format: &'static str,
    pub facts: Vec<Fact>,
    /// Doubts about this case alone, to be shown if it is used.
    pub warnings: Vec<Warning>,
    /// Doubts about one kind of amount, to be shown if a question uses that kind.
    pub amount_warnings: Vec<(Role, Warning)>,
}

impl Hierarchy {
    pub fn new(tree: Tree, names: Names, format: &'static str) -> Self {
        Self {
            tree,
            names,
            judge_percent: None,
            judge_removed: None,
            costs: None,
            weights: None,
            thresholds: Vec::new(),
            lengths: None,
            unrooted_sign: None,
            format,
            facts: Vec::new(),
            warnings: Vec::new(),
            amount_warnings: Vec::new(),
        }
    }

    /// Notes a doubt about the amounts in this `role`.
    pub fn warn_of(&mut self, role: Role, warning: Warning) {
        self.amount_warnings.push((role, warning));
    }

    /// The part of the tree from `top` down.
    pub fn subtree(self, top: u32) -> Self {
        let mut renumbered = vec![None; self.tree.node_count()];
        renumbered[top as usize] = Some(0);
        let (mut nodes, mut parents) = (vec![top], Vec::new());
        for (node, parent) in self.tree.branches().skip(top as usize) {
            if let Some(parent) = renumbered[parent] {
                renumbered[node] = Some(nodes.len() as u32);
                nodes.push(node as u32);
                parents.push(parent);
            }
        }
        let select = |amounts: Amounts| Amounts {
            units: pick(&amounts.units, &nodes).into(),
            ..amounts
        };
        let moved = |(node, quota): (u32, Quota)| Some((renumbered[node as usize]?, quota));
        let mut part = Self {
            tree: Tree::from_checked(parents),
            names: self.names.select(&nodes),
            costs: self.costs.map(select),
            weights: self.weights.map(select),
            thresholds: self.thresholds.into_iter().filter_map(moved).collect(),
            lengths: self.lengths.map(|lengths| pick(&lengths, &nodes).into()),
            unrooted_sign: None,
            ..self
        };
        part.facts.push(("Subtree", part.names.display(0)));
        part
    }
}

/// Pages and links, with whatever their source says about the site.
pub struct Site {
    pub links: Links,
    pub names: Names,
    pub home: u32,
    /// The depth allowed that a judge's file states.
    pub judge_clicks: Option<u32>,
    pub format: &'static str,
    pub facts: Vec<Fact>,
    pub warnings: Vec<Warning>,
}
