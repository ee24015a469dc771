//! The question `prune`, and its settings.

mod balanced;
mod goals;
mod grouping;
mod objective;
mod quotas;
mod removal;
mod represent;
mod settings;
mod span;
mod tips;

pub use objective::Objective;

use super::call::Question;
use super::graphs::NamedTree;
use super::selection::Selection;
use crate::message::{Error, Result};
use crate::named::Decimal;
use crate::problem::quota::share_of_percent;
use grouping::GroupBy;
use quotas::Rules;

/// Which tips keep the most of a tree, or which nodes go so as to leave the fewest leaves?
///
/// The goal is one of [`tips`](Self::tips), [`radius`](Self::radius), [`retain`](Self::retain) and
/// [`remove`](Self::remove), or follows from limits on groups.
/// Without one, a judge's file gives its own, a check measures the length that the plan spans, and
/// a curve runs over all the tips.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Prune {
    remove: Option<usize>,
    tips: Option<usize>,
    retain: Option<f64>,
    radius: Option<f64>,
    objective: Option<Objective>,
    candidates: Selection,
    group_by: GroupBy,
    rules: Rules,
    rooted: Option<bool>,
    unrooted: Option<bool>,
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

    /// Keeps the `tips` tips, at least 1, that are best for the [`objective`](Self::objective).
    pub fn tips(mut self, tips: usize) -> Self {
        self.tips = Some(tips);
        self
    }

    /// Keeps the fewest tips that span this `share` of the length, such as `95%`.
    pub fn retain(mut self, share: &str) -> Result<Self> {
        let refusal = |why: &str| Error::of_setting("retain", why.to_owned());
        let percent = share.trim().strip_suffix('%');
        let percent =
            percent.ok_or_else(|| refusal("a share needs its percent sign, as in 95%"))?;
        let share = share_of_percent(percent.trim())
            .map(Decimal::to_f64)
            .filter(|&share| 0.0 < share && share <= 1.0)
            .ok_or_else(|| refusal("a share is above 0% and at most 100%"))?;
        self.retain = Some(share);
        Ok(self)
    }

    /// Keeps the fewest tips such that every tip is within this `distance` of one.
    pub fn radius(mut self, distance: f64) -> Self {
        self.radius = Some(distance);
        self
    }

    /// What so many [`tips`](Self::tips) are chosen for; by default the greatest length.
    pub fn objective(mut self, objective: Objective) -> Self {
        self.objective = Some(objective);
        self
    }

    /// Adds tips that may be kept, where kept tips stand for the rest. If there are any, no other
    /// may be, unless it must.
    pub fn candidates(mut self, tips: impl Into<Selection>) -> Self {
        self.candidates.add(tips.into());
        self
    }

    /// Sorts the tips into groups by these `columns` of the input or its metadata. A group's name
    /// is its values, joined by `/`.
    pub fn group_by(mut self, columns: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.group_by.columns = columns
            .into_iter()
            .map(|column| column.as_ref().into())
            .collect();
        self
    }

    /// The `column` of dates from which groups by `year` or `month` are made; by default `date` or
    /// `collection date`.
    pub fn date_column(mut self, column: &str) -> Self {
        self.group_by.date_column = Some(column.into());
        self
    }

    /// Adds the fewest tips to keep of each group: `10`, `A=50,B=7` or `10,A=50`. A smaller group
    /// is kept whole.
    pub fn group_min(mut self, limits: &str) -> Result<Self> {
        self.rules.least.add("group_min", limits)?;
        Ok(self)
    }

    /// Adds the most tips to keep of each group, in the same form.
    pub fn group_max(mut self, limits: &str) -> Result<Self> {
        self.rules.most.add("group_max", limits)?;
        Ok(self)
    }

    /// Counts the paths from the kept tips up to the top node, whatever the tree's file says.
    ///
    /// Without this or [`unrooted`](Self::unrooted), `[&R]` or `[&U]` decides. Failing that, a tree
    /// in Newick or NEXUS with lengths and three branches at the top is unrooted, and any other is
    /// rooted. `rooted(false)` means unrooted.
    pub fn rooted(mut self, rooted: bool) -> Self {
        self.rooted = Some(rooted);
        self
    }

    /// Counts only the branches between kept tips, whatever the tree's file says. `unrooted(false)`
    /// means rooted.
    pub fn unrooted(mut self, unrooted: bool) -> Self {
        self.unrooted = Some(unrooted);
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
}

impl Question for Prune {
    type Graph = NamedTree;
}
