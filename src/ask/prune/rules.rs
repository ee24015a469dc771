//! What the options ask of the groups, and the candidates and limits that follow for a plan.

use super::{amounts, limits};
use crate::ask::request::{Notes, Request};
use crate::error::Error;
use crate::graph::{Lists, Tree, pick};
use crate::message;
use crate::named::{Groups, Hierarchy};
use crate::options::QuestionOptions;
use crate::options::goal::BY_LENGTH;
use crate::options::value::Slot;
use crate::problem::groups::{GroupLimits, even_level};
use crate::problem::prune::Options;

#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct GroupRules {
    /// As they were given. A group without a maximum has `usize::MAX`.
    given: GroupLimits,
    has_limits: bool,
    pub is_even: bool,
    /// Whether the goal measures distances, so that limits make each group serve itself.
    is_serving: bool,
    /// The title of the column of scores, and those by node.
    pub preference: Option<(String, Vec<f64>)>,
    /// The candidates before any are preferred.
    candidates: Option<Vec<u32>>,
}

impl GroupRules {
    /// Whether the groups bear on the plan, and are not only listed.
    pub fn are_asked(asked: &QuestionOptions) -> bool {
        Self::has_limits(asked) || asked.prefer.is_some()
    }

    pub fn has_limits(asked: &QuestionOptions) -> bool {
        asked.group_min.is_given() || asked.group_max.is_given() || asked.balance
    }

    pub fn new(
        request: Request<'_>,
        hierarchy: &Hierarchy,
        options: &Options,
        groups: &Groups,
        notes: &mut Notes,
    ) -> message::Result<Self> {
        let asked = request.options;
        let mut preference = None;
        if let Some(title) = &asked.prefer {
            let tips = options.eligible(&hierarchy.tree);
            preference = Some((title.clone(), amounts::scores(hierarchy, title, &tips)?));
        }
        Ok(Self {
            given: limits::given(asked, groups, notes)?,
            has_limits: Self::has_limits(asked),
            is_even: asked.balance,
            is_serving: !BY_LENGTH.contains(&request.goal),
            preference,
            candidates: options.candidates.clone(),
        })
    }

    /// The `options` for a plan of so many `tips`, and its limits if it has any, which are fitted.
    pub fn apply(
        &self,
        tree: &Tree,
        options: &Options,
        tips: usize,
    ) -> Result<(Options, Option<GroupLimits>), Error> {
        let mut options = options.clone();
        options.candidates.clone_from(&self.candidates);
        // This comes first, so that fewer candidates cannot hide limits that contradict each other.
        let mut limits = self.fitted(&self.given, tree, &options)?;
        if self.is_even {
            limits = evened(limits, &options.kept, tips);
        }
        if let Some((_, scores)) = &self.preference {
            // Fitting gives every group a maximum, and it matters here which were given one.
            let stated = if self.is_even { &limits } else { &self.given };
            options.candidates = Some(preferred(stated, scores, &options.eligible(tree)));
            limits = self.fitted(&limits, tree, &options)?;
        }
        if !self.has_limits {
            return Ok((options, None));
        }
        if self.is_serving {
            options = options.serve_within(limits.clone());
        }
        Ok((options, Some(limits)))
    }

    fn fitted(
        &self,
        limits: &GroupLimits,
        tree: &Tree,
        options: &Options,
    ) -> Result<GroupLimits, Error> {
        let fitted = options.fitted(tree, limits)?;
        Ok(if self.is_serving {
            fitted.with_one_each()
        } else {
            fitted
        })
    }
}

/// Narrows fitted `limits`, so that so many `tips` are spread as evenly as they and the `kept`
/// allow.
fn evened(mut limits: GroupLimits, kept: &[u32], tips: usize) -> GroupLimits {
    let needs = limits.needs(kept);
    let (level, spare) = even_level(&needs, &limits.most, tips);
    // If no tip is left over, a higher maximum would only widen the preferred candidates.
    let top = level + spare.min(1);
    for (group, need) in needs.into_iter().enumerate() {
        let most = limits.most[group];
        limits.least[group] = level.clamp(need, most);
        limits.most[group] = top.clamp(need, most);
    }
    limits
}

/// Those of the `tips` that score as high as the last that their group's limit would take.
fn preferred(limits: &GroupLimits, scores: &[f64], tips: &[u32]) -> Vec<u32> {
    let group_of = |tip: u32| limits.group_of[tip as usize];
    let members = Lists::grouped(
        limits.least.len(),
        tips.iter().map(|&tip| (group_of(tip), tip)),
    );
    let lowest = |(group, members): (usize, &[u32])| {
        let places = match limits.most[group] {
            usize::MAX => limits.least[group],
            most => most,
        };
        let mut scores = pick(scores, members);
        let last = places.max(1) - 1;
        if last >= scores.len() {
            return f64::MIN;
        }
        *scores
            .select_nth_unstable_by(last, |one, other| other.total_cmp(one))
            .1
    };
    let lowest = Vec::from_iter(members.iter().enumerate().map(lowest));
    let is_preferred = |&tip: &u32| scores[tip as usize] >= lowest[group_of(tip) as usize];
    tips.iter().copied().filter(is_preferred).collect()
}
