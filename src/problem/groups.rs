//! The question of `prune` in which the tips are shared among groups.

use super::prune::Options;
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
    /// There is a range of `sizes` for each group, from group 0 on. A group that has fewer tips
    /// than its range calls for is kept whole.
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
        let mut counts = vec![0; self.least.len()];
        for &tip in tips {
            counts[self.group_of[tip as usize] as usize] += 1;
        }
        counts
    }

    /// The fewest tips that each group needs, for its minimum and for those that are `kept`.
    pub(crate) fn needs(&self, kept: &[u32]) -> Vec<usize> {
        let each = self.counts(kept).into_iter().zip(&self.least);
        each.map(|(kept, &least)| kept.max(least)).collect()
    }

    /// The same limits, each capped at the size of its group. Fails if they cannot be met.
    pub(crate) fn fitted(&self, tree: &Tree, options: &Options) -> Result<Self, Error> {
        options.validate_for_length(tree)?;
        let is_whole = self.group_of.len() == tree.node_count();
        require(
            is_whole,
            "the groups",
            "one for each node, the root included",
        )?;
        let has_range = |tip: &u32| (self.group_of[*tip as usize] as usize) < self.least.len();
        let are_known = tree.leaves().iter().all(has_range);
        require(are_known, "the groups", "below the number of ranges")?;

        let mut fitted = self.clone();
        for (group, size) in self.counts(&options.allowed(tree)).into_iter().enumerate() {
            fitted.least[group] = size.min(self.least[group]);
            fitted.most[group] = size.min(self.most[group]);
        }
        for (group, needed) in (0..).zip(fitted.needs(&options.kept)) {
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
