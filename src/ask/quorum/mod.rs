//! The question `quorum`: its settings, and how they apply to a tree.

mod curve;
mod fit;
mod goal;
mod likelihood;
mod story;
mod table;
mod vote;
mod words;

use super::call::Question;
use super::clock::Clock;
use super::goal::Goal;
use super::graphs::{self, Cases, Graph, NamedTree};
use super::input::Input;
use super::pose::{Intent, Pose, Posing};
use super::provenance::Provenance;
use super::selection::{Finder, Selection};
use super::{trees, unused};
use crate::message::{Error, Result, Warning, setting};
use crate::named::words::quote;
use crate::named::{Hierarchy, Quota, Role, Subject};
use crate::problem::quorum::Options;
use crate::problem::quota::Flaw;
use crate::problem::threshold::Threshold;
use crate::read::{Contest, Uses};
use std::sync::Arc;
use vote::{NamedVote, TypedQuota};

/// Which cheapest leaves carry a decision up to the root, or block it?
///
/// Costs, weights and each node's own threshold come from the input's columns. The value is the
/// plan's cost, and the curve runs over the thresholds from 1 to 100 percent.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Quorum {
    threshold: Option<TypedQuota>,
    root_threshold: Option<TypedQuota>,
    block: bool,
    likeliest: bool,
    given: Selection,
    excluded: Selection,
    skip_unknown: bool,
}

impl Quorum {
    /// A vote in which every node needs a majority, or what its input says.
    pub fn new() -> Self {
        Self::default()
    }

    /// What a node without a threshold of its own needs of its children: `60%`, `2/3`, `>50%`, a
    /// count such as `3` or `2 of 3`, `any` or `OR`, `all` or `AND`, or `majority`.
    pub fn threshold(mut self, threshold: &str) -> Result<Self> {
        self.threshold = Some(typed("threshold", threshold)?);
        Ok(self)
    }

    /// The same for the root alone. It wins over the root's own.
    pub fn root_threshold(mut self, threshold: &str) -> Result<Self> {
        self.root_threshold = Some(typed("root_threshold", threshold)?);
        Ok(self)
    }

    /// Asks instead for the leaves whose refusal stops the root, though all others agree.
    pub fn block(mut self, block: bool) -> Self {
        self.block = block;
        self
    }

    /// Asks instead for the plan whose leaves' probabilities have the greatest product, which is
    /// then the value. With [`block`](Self::block) the product is of 1 - p.
    pub fn likeliest(mut self, likeliest: bool) -> Self {
        self.likeliest = likeliest;
        self
    }

    /// Adds leaves that are in the plan already, at no cost.
    pub fn given(mut self, leaves: impl Into<Selection>) -> Self {
        self.given.add(leaves.into());
        self
    }

    /// Adds leaves that cannot be in the plan.
    pub fn exclude(mut self, leaves: impl Into<Selection>) -> Self {
        self.excluded.add(leaves.into());
        self
    }

    /// Warns of names that the input lacks, instead of refusing them.
    pub fn skip_unknown(mut self, skip_unknown: bool) -> Self {
        self.skip_unknown = skip_unknown;
        self
    }

    /// Refuses what is wrong whatever the input is.
    fn validate(&self) -> Result<()> {
        if self.skip_unknown && self.given.is_unset() && self.excluded.is_unset() {
            return Err(unused::skip_unknown(&["given", "exclude"]));
        }
        Ok(())
    }

    /// A gate's rule is part of the model, so no threshold may stand in for it.
    fn validate_for_gates(&self, intent: Intent) -> Result<()> {
        let settings = [
            ("threshold", self.threshold.is_some()),
            ("root_threshold", self.root_threshold.is_some()),
            ("curve", matches!(intent, Intent::Curve)),
        ];
        match settings.into_iter().find(|&(_, is_set)| is_set) {
            Some((name, _)) => Err(unused::refusal(
                name,
                "a fault tree's gates have their own rules",
            )),
            None => Ok(()),
        }
    }

    /// Speaks up if no node takes the common threshold, or if a curve passes over it.
    fn validate_threshold(
        &self,
        vote: &NamedVote,
        tree: &NamedTree,
        posing: &mut Posing,
    ) -> Result<()> {
        let is_curve = matches!(posing.intent, Intent::Curve);
        if !is_curve && self.threshold.is_none() {
            return Ok(());
        }
        // One of several cases may well have no use for what the others need.
        let is_taken = tree.label().has_siblings
            || vote.hierarchy.tree.node_count() == 1
            || !curve::has_own_thresholds(vote);
        if is_taken {
            if is_curve && self.threshold.is_some() {
                posing
                    .warnings
                    .push(unused::by_curve("threshold", "threshold"));
            }
            return Ok(());
        }
        if vote.hierarchy.thresholds.is_empty() && self.threshold.is_some() {
            let why = format!(
                "only the root has children, and it takes {}",
                setting("root_threshold")
            );
            return Err(unused::refusal("threshold", &why));
        }
        // The common threshold is for empty cells, and a table is free to have none.
        let effect = if is_curve {
            "the curve is flat".into()
        } else {
            format!("none takes {}", setting("threshold"))
        };
        let text = format!("every node has a threshold of its own, so {effect}");
        posing.warnings.push(Warning::new(text));
        Ok(())
    }

    fn amounts(&self) -> [Role; 3] {
        let price = if self.likeliest {
            Role::Probability
        } else {
            Role::Cost
        };
        [price, Role::Weight, Role::Threshold]
    }

    fn options(&self, hierarchy: &Hierarchy, posing: &mut Posing) -> Result<Options> {
        let mut finder = Finder {
            names: &hierarchy.names,
            other: &|_| None,
            skip_unknown: self.skip_unknown,
            posing,
        };
        let mut options = Options::new()
            .block(self.block)
            .given(finder.nodes("given", &self.given)?)
            .exclude(finder.nodes("exclude", &self.excluded)?);
        options.costs = hierarchy.costs.as_ref().map(|costs| costs.units.clone());
        options.weights = hierarchy
            .weights
            .as_ref()
            .map(|weights| weights.units.clone());
        options.sharing = hierarchy.sharing.clone();
        for leaves in [&mut options.given, &mut options.excluded] {
            for leaf in leaves.iter_mut() {
                *leaf = hierarchy.original(*leaf);
            }
            leaves.sort_unstable();
        }

        let scale = hierarchy.weights.as_ref().map(|weights| weights.scale);
        let resolve = |quota: Quota| quota.resolve(scale, hierarchy.weight_denominator);
        if let Some(typed) = &self.threshold {
            options = options.threshold(resolve(typed.quota)?);
        } else if let Some(percent) = hierarchy.judge_percent {
            options = options.threshold(Threshold::percent(percent)?);
        }
        for &(node, quota) in &hierarchy.thresholds {
            options = options.node_threshold(node, resolve(quota)?);
        }
        if let Some(typed) = &self.root_threshold {
            options = options.node_threshold(0, resolve(typed.quota)?);
        }
        Ok(options)
    }
}

impl Question for Quorum {
    type Graph = NamedTree;
}

impl Pose<NamedTree> for Quorum {
    const PROBLEM: &'static str = "quorum";

    fn cases(&self, input: Input) -> Result<Cases<NamedTree>> {
        self.validate()?;
        graphs::trees(
            input,
            Some(Contest::AnotherCrisis),
            Uses::amounts(&self.amounts()),
        )
    }

    fn files(&self) -> Vec<&Provenance> {
        self.given.files().chain(self.excluded.files()).collect()
    }

    fn pose(&self, tree: &NamedTree, posing: &mut Posing) -> Result<Arc<dyn Goal>> {
        self.validate()?;
        if tree.hierarchy.subject == Subject::Faults {
            self.validate_for_gates(posing.intent)?;
        }
        posing
            .warnings
            .extend(trees::warnings(&tree.hierarchy, &self.amounts())?);
        let options = self.options(&tree.hierarchy, posing)?;
        let mut vote = NamedVote {
            hierarchy: tree.hierarchy.clone(),
            named: [options.given.clone(), options.excluded.clone()],
            options,
            threshold: self.threshold.clone(),
            root_threshold: self.root_threshold.clone(),
            is_likeliest: self.likeliest,
            unit: 0.0,
            clock: Clock::new(posing.time_limit),
        };
        self.validate_threshold(&vote, tree, posing)?;
        vote.fix_constants();
        if self.likeliest {
            vote.unit = likelihood::price(&tree.hierarchy, &mut vote.options)?;
        }
        posing.warnings.extend(fit::warning(&vote));
        fit::require(&vote)?;
        Ok(Arc::new(vote))
    }
}

fn typed(setting: &str, text: &str) -> Result<TypedQuota> {
    let refusal = |flaw: Flaw| Error::of_setting(setting, flaw.describe(&quote(text)));
    let quota = Quota::parse(text).map_err(refusal)?;
    Ok(TypedQuota {
        quota,
        text: text.into(),
    })
}
