//! A tree with names and amounts.

use super::{
    Amounts, Annotations, Attribute, Decimal, Fact, Names, Provenance, Role, Rooting,
    WrittenThreshold,
};
use crate::graph::{Sharing, Tree};
use crate::message::{Error, Warning};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A tree with whatever its file says about the nodes.
#[derive(Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Hierarchy {
    pub tree: Tree,
    pub names: Names,
    /// The threshold that a judge's case of quorum states, in percent.
    pub judge_percent: Option<u32>,
    /// The number of nodes to remove that a judge's case of prune states.
    pub judge_removed: Option<u32>,
    pub costs: Option<Amounts>,
    /// Whether the costs are all 1 because their column is empty.
    pub has_assumed_costs: bool,
    pub weights: Option<Amounts>,
    /// What the weights are still to be divided by: 6 if they are thirds and sixths.
    pub weight_denominator: u128,
    pub thresholds: Vec<(u32, WrittenThreshold)>,
    /// Whether each inner node has a gate, as in a fault tree, so that no threshold is to vary.
    pub has_gates: bool,
    pub lengths: Option<Arc<Vec<f64>>>,
    /// By node; not a number where none is given.
    pub probabilities: Option<Vec<f64>>,
    pub sharing: Option<Arc<Sharing>>,
    /// Leaves that always agree, or never do.
    pub constants: BTreeMap<u32, bool>,
    pub subject: Subject,
    /// Set if it is a flat list that evidently lacks some holders.
    pub shortfall: Option<Shortfall>,
    /// The amounts that are faulty or were not read, and ids that repeat, each with the error to
    /// give if a question needs it.
    #[cfg_attr(feature = "transfer", serde(skip))]
    pub unusable: Vec<(Role, Error)>,
    /// The columns of text that were asked for, the metadata's first.
    #[cfg_attr(feature = "transfer", serde(skip))]
    pub attributes: Vec<Attribute>,
    /// The title of the attribute that weighs the tips, if one was named.
    pub tip_weights: Option<String>,
    /// Each line of the metadata that is about a node, with that node, if a mask needs them.
    #[cfg_attr(feature = "transfer", serde(skip))]
    pub metadata_lines: Vec<(u32, u32)>,
    /// For each table, those of all its columns, whether asked for or not.
    pub titles: Vec<Arc<[String]>>,
    /// The comments such as `[&rate=0.3]` in its file, if there are any.
    pub annotations: Option<Arc<Annotations>>,
    /// What its file says of the whole tree, which holds for any part too.
    pub rooting: Rooting,
    /// The files that its own file has named, and that were read with it.
    pub included: Vec<Provenance>,
    pub format: Cow<'static, str>,
    /// Whether it was read from rows, whose columns an option can name.
    pub is_from_table: bool,
    #[cfg_attr(
        feature = "transfer",
        serde(deserialize_with = "super::fact::deserialize")
    )]
    pub facts: Vec<Fact>,
    /// Warnings about this case alone, to be shown if it is used.
    pub warnings: Vec<Warning>,
    /// Warnings about the lengths, to be shown if a question uses those.
    pub length_warnings: Vec<Warning>,
}

/// A column of percentages that add up to less than the whole.
#[derive(Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Shortfall {
    /// In words.
    pub title: String,
    /// Their sum.
    pub percent: f64,
}

/// What the nodes are, as far as the input shows. It decides the words for them.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Subject {
    Nodes,
    Staff,
    /// The rows of a flat list.
    Holders,
    Faults,
}

impl Hierarchy {
    pub fn new(tree: Tree, names: Names, format: &'static str) -> Self {
        Self {
            tree,
            names,
            judge_percent: None,
            judge_removed: None,
            costs: None,
            has_assumed_costs: false,
            weights: None,
            weight_denominator: 1,
            thresholds: Vec::new(),
            has_gates: false,
            lengths: None,
            probabilities: None,
            sharing: None,
            constants: BTreeMap::new(),
            subject: Subject::Nodes,
            shortfall: None,
            unusable: Vec::new(),
            attributes: Vec::new(),
            tip_weights: None,
            metadata_lines: Vec::new(),
            titles: Vec::new(),
            annotations: None,
            rooting: Rooting::Usual,
            included: Vec::new(),
            format: format.into(),
            is_from_table: false,
            facts: Vec::new(),
            warnings: Vec::new(),
            length_warnings: Vec::new(),
        }
    }

    /// By node, the length of the branch above it, if the file gives any.
    pub fn lengths(&self) -> Option<&[f64]> {
        self.lengths.as_deref().map(Vec::as_slice)
    }

    /// What the `node` counts toward its parent's threshold, in the units of the weights.
    pub fn weight_of(&self, node: u32) -> u128 {
        let weights = self.weights.as_ref();
        weights.map_or(1, |weights| weights.units[node as usize])
    }

    /// The weight that so many `units` make, to six places if it is a fraction.
    pub fn weight(&self, units: u128) -> Decimal {
        let denominator = self.weight_denominator;
        if let Some(weights) = &self.weights
            && denominator == 1
        {
            return Decimal {
                units,
                scale: weights.scale,
            };
        }
        match units.checked_mul(1_000_000) {
            Some(millionths) if !units.is_multiple_of(denominator) => Decimal {
                units: millionths.saturating_add(denominator / 2) / denominator,
                scale: 6,
            },
            _ => Decimal::whole(units / denominator),
        }
    }

    /// Notes that its table has a column for this `role`, which the question did not want.
    pub fn leave_unread(&mut self, role: Role) {
        let error = Error::new(format!(
            "this tree was read for another question, without its {} column; read it again for \
             this one",
            role.word()
        ));
        self.unusable.push((role, error));
    }

    /// Fails if an amount that `is_used` is unusable.
    pub fn require(&self, is_used: impl Fn(Role) -> bool) -> Result<(), Error> {
        let mut unusable = self.unusable.iter();
        match unusable.find(|(role, _)| is_used(*role)) {
            Some((_, error)) => Err(error.clone()),
            None => Ok(()),
        }
    }

    /// The warnings that concern a question by the amounts that it uses, unless one is unusable.
    pub fn warnings_for(&self, is_used: impl Fn(Role) -> bool) -> Result<Vec<Warning>, Error> {
        self.require(&is_used)?;
        let mut warnings = self.warnings.clone();
        if is_used(Role::Length) {
            warnings.extend_from_slice(&self.length_warnings);
        }
        Ok(warnings)
    }

    /// Whether it has gates, and its leaves have probabilities, be they read or not.
    pub fn is_fault_tree(&self) -> bool {
        let is_unread = self.require(|role| role == Role::Probability).is_err();
        self.has_gates && (self.probabilities.is_some() || is_unread)
    }

    /// The node that `node` stands for, which is itself unless it is an echo.
    pub fn original(&self, node: u32) -> u32 {
        self.sharing
            .as_ref()
            .map_or(node, |sharing| sharing.original(node))
    }

    pub fn is_echo(&self, node: usize) -> bool {
        self.original(node as u32) != node as u32
    }

    /// Echoes and constants are not counted.
    pub fn leaf_count(&self) -> usize {
        let is_leaf = self.tree.leaf_flags();
        let leaves = is_leaf.into_iter().filter(|&is_leaf| is_leaf);
        leaves.count() - self.echo_count() - self.constants.len()
    }

    pub fn echo_count(&self) -> usize {
        self.sharing
            .as_ref()
            .map_or(0, |sharing| sharing.echo_count())
    }
}
