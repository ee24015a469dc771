//! The question `prune`: its settings, and which goal they ask for.

mod removal;
mod span;
mod tips;

use super::call::Question;
use super::goal::Goal;
use super::graphs::{self, Cases, Graph, NamedTree};
use super::input::Input;
use super::pose::{Intent, Pose, Posing};
use super::provenance::Provenance;
use super::selection::{Finder, Selection};
use super::trees;
use crate::message::{Error, Result, setting};
use crate::named::Role;
use crate::problem::prune::Options;
use crate::read::{self, Contest};
use removal::Removal;
use span::{Size, Span};
use std::sync::Arc;
use tips::Tips;

/// Which tips keep the most of a tree, or which nodes go so as to leave the fewest leaves?
///
/// The goal is one of [`tips`](Self::tips), [`retain`](Self::retain) and [`remove`](Self::remove).
/// Without one, a judge's file gives its own, a check measures the length that the plan spans, and
/// a curve runs over all the tips.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Prune {
    remove: Option<usize>,
    tips: Option<usize>,
    retain: Option<f64>,
    unrooted: bool,
    kept: Selection,
    excluded: Selection,
    skip_unknown: bool,
}

impl Prune {
    /// A question with no goal yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Removes exactly so many `nodes`, each with all below it, and leaves the fewest leaves.
    pub fn remove(mut self, nodes: usize) -> Self {
        self.remove = Some(nodes);
        self
    }

    /// Keeps the `tips` tips, at least 1, that span the greatest length.
    pub fn tips(mut self, tips: usize) -> Self {
        self.tips = Some(tips);
        self
    }

    /// Keeps the fewest tips that span this `share` of the length, such as `95%`.
    pub fn retain(mut self, share: &str) -> Result<Self> {
        let share =
            read::quota::parse_share(share).map_err(|why| Error::of_setting("retain", why))?;
        self.retain = Some(share);
        Ok(self)
    }

    /// Counts only the branches between kept tips, and not those up to the root.
    pub fn unrooted(mut self, unrooted: bool) -> Self {
        self.unrooted = unrooted;
        self
    }

    /// Adds tips that must stay. They count toward the number kept.
    pub fn keep(mut self, tips: impl Into<Selection>) -> Self {
        self.kept.add(tips.into());
        self
    }

    /// Adds tips that must go.
    pub fn exclude(mut self, tips: impl Into<Selection>) -> Self {
        self.excluded.add(tips.into());
        self
    }

    /// Warns of names that the input lacks, instead of refusing them.
    pub fn skip_unknown(mut self, skip_unknown: bool) -> Self {
        self.skip_unknown = skip_unknown;
        self
    }

    /// The first setting that is about tips, and so rules out a removal of nodes.
    fn setting_for_tips(&self) -> Option<&'static str> {
        let settings = [
            ("tips", self.tips.is_some()),
            ("retain", self.retain.is_some()),
            ("keep", !self.kept.is_unset()),
            ("exclude", !self.excluded.is_unset()),
            ("unrooted", self.unrooted),
        ];
        settings
            .into_iter()
            .find(|&(_, is_set)| is_set)
            .map(|(name, _)| name)
    }

    fn validate(&self) -> Result<()> {
        if self.remove.is_some()
            && let Some(other) = self.setting_for_tips()
        {
            return Err(Error::of_conflict("remove", other));
        }
        if self.tips.is_some() && self.retain.is_some() {
            return Err(Error::of_conflict("tips", "retain"));
        }
        if self.tips == Some(0) {
            return Err(Error::of_setting("tips", "write a whole number from 1 up"));
        }
        Ok(())
    }

    fn amounts(&self) -> &'static [Role] {
        if self.remove.is_some() {
            &[]
        } else {
            &[Role::Length]
        }
    }

    fn size(&self, intent: Intent) -> Result<Size> {
        match (self.tips, self.retain, intent) {
            (Some(tips), ..) => Ok(Size::Tips(tips)),
            (_, Some(share), _) => Ok(Size::Share(share)),
            (.., Intent::Check { names }) if names > 0 => Ok(Size::Tips(names)),
            (.., Intent::Curve) => Ok(Size::Tips(usize::MAX)),
            _ => Err(Error::new(format!(
                "say what to keep, with {}, {} or {}; or ask for the curve",
                setting("tips"),
                setting("retain"),
                setting("remove")
            ))),
        }
    }
}

impl Question for Prune {
    type Graph = NamedTree;
}

impl Pose<NamedTree> for Prune {
    const PROBLEM: &'static str = "prune";

    fn cases(&self, input: Input) -> Result<Cases<NamedTree>> {
        self.validate()?;
        graphs::trees(input, Some(Contest::LosingLeaves), self.amounts())
    }

    fn files(&self) -> Vec<&Provenance> {
        self.kept.files().chain(self.excluded.files()).collect()
    }

    fn pose(&self, tree: &NamedTree, posing: &mut Posing) -> Result<Arc<dyn Goal>> {
        self.validate()?;
        let hierarchy = tree.hierarchy.clone();
        posing
            .warnings
            .extend(trees::doubts(&hierarchy, self.amounts())?);
        if self.setting_for_tips().is_none() {
            let judges = hierarchy.judge_removed.map(|removed| removed as usize);
            if let Some(removed) = self.remove.or(judges) {
                return Ok(Arc::new(Removal::new(hierarchy, removed)?));
            }
        }
        let size = self.size(posing.intent)?;
        let mut finder = Finder {
            names: &hierarchy.names,
            skip_unknown: self.skip_unknown,
            warnings: &mut posing.warnings,
        };
        let options = Options {
            lengths: hierarchy.lengths.clone(),
            unrooted: self.unrooted,
            kept: finder.nodes("keep", &self.kept)?,
            excluded: finder.nodes("exclude", &self.excluded)?,
        };
        let tips = Tips { hierarchy, options };
        if !tree.is_judges() {
            posing.warnings.extend(tips.doubt_of_lengths());
        }
        posing.warnings.extend(tips.doubt_of_root());
        Ok(Arc::new(Span::new(tips, size)))
    }
}
