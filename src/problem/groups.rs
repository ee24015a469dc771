//! The question of `prune` in which the tips are shared among groups.

use super::one_for_each_node;
use crate::error::{Error, require};
use crate::graph::Tree;
use std::ops::RangeInclusive;

/// How many tips of each group a plan must and may hold.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct GroupLimits {
    /// By node; only a tip's entry counts.
    pub(crate) group_of: Vec<u32>,
    /// By group.
    pub(crate) least: Vec<usize>,
    pub(crate) most: Vec<usize>,
}

impl GroupLimits {
    /// Puts each node, from node 0 on, in the group with that number. Only the tips' entries count.
    ///
    /// There is a range of `sizes` for each group, from group 0 on. A group that has fewer
    /// candidates than its range calls for keeps them all.
    pub fn new(
        groups: impl Into<Vec<u32>>,
        sizes: impl IntoIterator<Item = RangeInclusive<usize>>,
    ) -> Self {
        let (least, most) = sizes.into_iter().map(RangeInclusive::into_inner).unzip();
        Self {
            group_of: groups.into(),
            least,
            most,
        }
    }

    /// How many of the `tips` each group has.
    pub(crate) fn counts(&self, tips: &[u32]) -> Vec<usize> {
        count_by_group(&self.group_of, self.least.len(), tips)
    }

    /// The fewest tips that each group needs, for its minimum and for those that are `kept`.
    pub(crate) fn needs(&self, kept: &[u32]) -> Vec<usize> {
        let each = self.counts(kept).into_iter().zip(&self.least);
        each.map(|(kept, &least)| kept.max(least)).collect()
    }

    /// The same limits, each capped at its group's number of `candidates`. Fails if they cannot be
    /// met with the `kept` tips.
    pub(crate) fn fitted(
        &self,
        tree: &Tree,
        candidates: &[u32],
        kept: &[u32],
    ) -> Result<Self, Error> {
        one_for_each_node(tree, "the groups", &self.group_of)?;
        let has_range = |tip: &u32| (self.group_of[*tip as usize] as usize) < self.least.len();
        let are_known = tree.leaves().iter().all(has_range);
        require(are_known, "the groups", "below the number of ranges")?;

        let mut fitted = self.clone();
        for (group, size) in self.counts(candidates).into_iter().enumerate() {
            fitted.least[group] = size.min(self.least[group]);
            fitted.most[group] = size.min(self.most[group]);
        }
        for (group, needed) in (0..).zip(fitted.needs(kept)) {
            let most = fitted.most[group as usize];
            if needed > most {
                return Err(Error::GroupOverfull {
                    group,
                    needed,
                    most,
                });
            }
        }
        Ok(fitted)
    }

    /// The same limits, with a tip for each group that may have one.
    pub(crate) fn with_one_each(mut self) -> Self {
        for (least, &most) in self.least.iter_mut().zip(&self.most) {
            *least = most.min(1).max(*least);
        }
        self
    }

    /// Refuses a number of `tips` that no plan within fitted limits has, if it holds the `kept`.
    pub(crate) fn require_size(&self, kept: &[u32], tips: usize) -> Result<(), Error> {
        let fewest = self.needs(kept).iter().sum();
        let limit = tips.clamp(fewest, self.most.iter().sum());
        if tips != limit {
            return Err(Error::GroupsDisallow { tips, limit });
        }
        Ok(())
    }
}

/// How many of the `tips` each of so many `groups` has.
pub(crate) fn count_by_group(group_of: &[u32], groups: usize, tips: &[u32]) -> Vec<usize> {
    let mut counts = vec![0; groups];
    for &tip in tips {
        counts[group_of[tip as usize] as usize] += 1;
    }
    counts
}

/// The greatest level at which the groups need no more than so many `tips`, if each gets the number
/// nearest to that level from its `least` to its `most`. It is 0 if there is none. Also gives how
/// many tips are then left over.
pub(crate) fn even_level(least: &[usize], most: &[usize], tips: usize) -> (usize, usize) {
    let needed = |level: usize| -> usize {
        let ranges = least.iter().zip(most);
        ranges.map(|(&least, &most)| level.clamp(least, most)).sum()
    };
    let mut low = 0;
    let mut high = most.iter().copied().max().unwrap_or(0);
    while low < high {
        let level = (low + high).div_ceil(2);
        if needed(level) <= tips {
            low = level;
        } else {
            high = level - 1;
        }
    }
    (low, tips.saturating_sub(needed(low)))
}
