//! Tips in the order in which they add the most length.
//!
//! Branches that the kept tips span are paid for, so they count as 0 for the others, and an
//! excluded tip ends no path. An unrooted span is the rooted one if the root is a chosen tip, so
//! the tree is turned to hang from one: a kept tip, or else an end of the longest path between
//! tips, which some best choice of every size above 1 holds.

use super::paths::{Rerooted, longest_path_end};
use crate::error::Error;
use crate::graph::{Tree, flags};
use crate::problem::prune::{Options, validate_share};
use crate::solve::sum::Sum;

/// All tips that may be kept, those that must first and then the best first.
///
/// Every prefix that holds the kept tips spans the greatest length that so many tips can.
#[derive(Debug, Clone)]
pub struct Ranking {
    tips: Vec<u32>,
    gains: Vec<f64>,
    kept: usize,
    /// The length that only tips which are no candidates span.
    out_of_reach: f64,
}

/// Ranks the tips by the length that each adds to those before it: Faith's phylogenetic diversity.
///
/// # Constraints
/// The lengths have an entry for each node, from 0 to 1e290. Kept and excluded nodes and
/// candidates are tips, and none is both kept and excluded. There are no weights, and no groups
/// that serve. Sums are in floating point, so two choices whose lengths agree to about 15 digits
/// may count as equal.
///
/// # Complexity
/// O(n + t log t) time for t tips, and O(n) space.
///
/// ```
/// use rootward::{Tree, prune};
///
/// // ((3:1, 4:2):3, 2:4) in Newick.
/// let tree = Tree::from_parents([0, 0, 1, 1])?;
/// let ranking = prune::rank(&tree, &prune::Options::new().lengths([0.0, 3.0, 4.0, 1.0, 2.0]))?;
/// assert_eq!(ranking.plan(2)?, [4, 2]);
/// assert_eq!(ranking.value(2)?, 9.0);
/// assert_eq!(ranking.gains(), [5.0, 4.0, 1.0]);
/// assert_eq!(ranking.tips_to_retain(0.95)?, 3);
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn rank(tree: &Tree, options: &Options) -> Result<Ranking, Error> {
    rank_first(tree, options, usize::MAX)?.with_whole(tree, options)
}

/// The ranking of just these `tips`.
pub(crate) fn rank_among(tree: &Tree, options: &Options, tips: &[u32]) -> Result<Ranking, Error> {
    rank_first(tree, &options.clone().candidates(tips), tips.len())
}

/// The length that the tips which are not excluded span, and those of the `plan` do not.
pub(crate) fn missed_length(tree: &Tree, options: &Options, plan: &[u32]) -> Result<f64, Error> {
    let mut options = options.clone().keep(plan);
    options.candidates = None;
    let ranking = rank_first(tree, &options, 0)?;
    Ok(Sum::of(ranking.gains[ranking.kept..].iter().copied()))
}

/// A ranking in which only the first `wanted` tips, and all kept ones, are in their places. The
/// rest follow unsorted.
pub(crate) fn rank_first(tree: &Tree, options: &Options, wanted: usize) -> Result<Ranking, Error> {
    options.validate_for_length(tree)?;
    let mut allowed = tree.leaf_flags();
    for &tip in &options.excluded {
        allowed[tip as usize] = false;
    }
    if let Some(is_candidate) = options.candidate_flags(tree) {
        for (is_allowed, is_candidate) in allowed.iter_mut().zip(is_candidate) {
            *is_allowed &= is_candidate;
        }
    }
    let kept = flags(tree.node_count(), &options.kept);
    let keeps_some = !options.kept.is_empty();
    let new_root = if options.unrooted {
        longest_path_end(tree, options, if keeps_some { &kept } else { &allowed })
    } else {
        None
    };
    let rerooted = Rerooted::new(tree, new_root);

    let length = |branch: usize| options.length_of(branch);
    let mut kept_paths = Vec::new();
    let paid = if keeps_some {
        kept_paths = rerooted.paths(|node| kept[node], length, usize::MAX);
        rerooted.branches_above(&kept)
    } else {
        vec![false; tree.node_count()]
    };
    let unpaid = |branch: usize| if paid[branch] { 0.0 } else { length(branch) };
    let mut paths = rerooted.paths(|node| allowed[node] & !kept[node], unpaid, wanted);
    paths.splice(0..0, kept_paths.iter().copied());
    let (tips, gains) = paths.iter().map(|path| (path.tip, path.length())).unzip();
    Ok(Ranking {
        tips,
        gains,
        kept: kept_paths.len(),
        out_of_reach: 0.0,
    })
}

impl Ranking {
    /// Counts the tips that are no candidates toward the whole length.
    pub(crate) fn with_whole(mut self, tree: &Tree, options: &Options) -> Result<Self, Error> {
        if options.candidates.is_some() {
            self.out_of_reach = missed_length(tree, options, &self.tips)?;
        }
        Ok(self)
    }

    pub(crate) fn whole(&self) -> f64 {
        Sum::of(self.gains.iter().copied()) + self.out_of_reach
    }

    /// The best `tips` tips, or all if there are fewer, in the order of the ranking.
    ///
    /// # Constraints
    /// `tips` is at least the number kept, or else no plan exists.
    ///
    /// # Complexity
    /// O(1).
    pub fn plan(&self, tips: usize) -> Result<&[u32], Error> {
        if tips < self.kept {
            return Err(Error::TooManyKept {
                kept: self.kept,
                tips,
            });
        }
        Ok(&self.tips[..tips.min(self.tips.len())])
    }

    /// The length that the best `tips` tips span.
    ///
    /// # Constraints
    /// As for [`plan`](Self::plan).
    ///
    /// # Complexity
    /// O(`tips`) time.
    pub fn value(&self, tips: usize) -> Result<f64, Error> {
        let count = self.plan(tips)?.len();
        Ok(Sum::of(self.gains[..count].iter().copied()))
    }

    /// The length that each tip of the ranking adds to those before it. Their running sum is the
    /// whole curve.
    pub fn gains(&self) -> &[f64] {
        &self.gains
    }

    /// The length that the first 1, 2, 3 and so on of the best `tips` span.
    pub(crate) fn spans(&self, tips: usize) -> Vec<f64> {
        let gains = &self.gains[..tips.min(self.gains.len())];
        let mut spans = Vec::with_capacity(gains.len());
        let mut span = Sum::default();
        for &gain in gains {
            span.add(gain);
            spans.push(span.value());
        }
        spans
    }

    /// The fewest tips that span the `share` of what all span. A share of 1 needs every tip that
    /// adds any length.
    ///
    /// # Constraints
    /// `share` is above 0 and at most 1. No plan exists if all the candidates span less.
    ///
    /// # Complexity
    /// O(t) time.
    pub fn tips_to_retain(&self, share: f64) -> Result<usize, Error> {
        validate_share(share)?;
        let allowed = allowed_loss(self.whole(), share);
        if self.out_of_reach > allowed {
            let most = 1.0 - self.out_of_reach / self.whole();
            return Err(Error::ShareOutOfReach { most });
        }
        // Drop tips from the end for as long as they can be spared.
        let mut loss = Sum::default();
        loss.add(self.out_of_reach);
        for last in (self.kept..self.gains.len()).rev() {
            loss.add(self.gains[last]);
            if loss.value() > allowed {
                return Ok(last + 1);
            }
        }
        Ok(self.kept)
    }
}

/// The most of the `whole` that a plan may lose and still retain the `share`.
///
/// Judging the loss, not what is kept, makes a share of 1 exact: it may lose nothing, however
/// short. Below 1 a plan that lands on the share, as decimal lengths can, must not fail by a
/// rounding error, so it gets some slack.
pub(crate) fn allowed_loss(whole: f64, share: f64) -> f64 {
    if share < 1.0 {
        (1.0 - share + 1e-13) * whole
    } else {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partial_ranking_starts_as_the_whole_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        let parents: Vec<u32> = (1..200).map(|node| rng.u32(..node)).collect();
        let tree = Tree::from_parents(parents).unwrap();
        let lengths: Vec<f64> = (0..200).map(|_| rng.u8(..9).into()).collect();
        for options in [
            Options::new(),
            Options::new().unrooted(true),
            Options::new().keep([199]),
        ] {
            let options = options.lengths(lengths.clone());
            let whole = rank(&tree, &options).unwrap();
            for wanted in 1..120 {
                let part = rank_first(&tree, &options, wanted).unwrap();
                assert_eq!(part.plan(wanted), whole.plan(wanted));
                assert_eq!(part.value(200), whole.value(200));
            }
        }
    }
}
