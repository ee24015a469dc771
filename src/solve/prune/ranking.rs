//! Tips in the order in which they add the most length.
//!
//! Branches that the kept tips span are paid for, so they count as 0 for the others, and an excluded tip ends no
//! path. An unrooted span is the rooted one if the root is a chosen tip, so the tree is turned to hang from one: a
//! kept tip, or else an end of the longest path between tips, which some best choice of every size above 1 holds.

use crate::error::Error;
use crate::graph::{NONE, Tree, flags};
use crate::machine::threads;
use crate::problem::prune::{Length, Options, allowed_loss};
use std::hint::select_unpredictable;

/// All tips that are not excluded, the kept ones first and then the best first.
///
/// Every prefix that holds the kept tips spans the greatest length that so many tips can.
#[derive(Debug, Clone)]
pub struct Ranking {
    tips: Vec<u32>,
    gains: Vec<f64>,
    kept: usize,
}

/// Ranks the tips by the length that each adds to those before it: Faith's phylogenetic diversity.
///
/// # Constraints
/// The lengths have an entry for each node, from 0 to 1e290. Kept and excluded nodes are tips, and none is both.
/// Sums are in floating point, so two choices whose lengths agree to about 15 digits may count as equal.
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
/// assert_eq!((ranking.plan(2)?, ranking.value(2)?), (&[4, 2][..], 9.0));
/// assert_eq!(ranking.gains(), [5.0, 4.0, 1.0]);
/// assert_eq!(ranking.tips_to_retain(0.95)?, 3);
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn rank(tree: &Tree, options: &Options) -> Result<Ranking, Error> {
    rank_first(tree, options, usize::MAX)
}

/// A ranking in which only the first `wanted` tips, and all kept ones, are in their places. The rest follow unsorted.
pub(crate) fn rank_first(tree: &Tree, options: &Options, wanted: usize) -> Result<Ranking, Error> {
    options.validate(tree)?;
    let mut allowed = tree.leaf_flags();
    for &tip in &options.excluded {
        allowed[tip as usize] = false;
    }
    let kept = flags(tree.node_count(), &options.kept);
    let anchor = options.unrooted.then(|| {
        let among = if options.kept.is_empty() {
            &allowed
        } else {
            &kept
        };
        longest_path_end(tree, options, among)
    });
    let hung = Hung::new(tree, anchor.flatten());

    let mut paid = vec![false; tree.node_count()];
    let mut paths = Vec::new();
    if !options.kept.is_empty() {
        paths = hung.paths(
            |node| kept[node],
            |branch| options.length_of(branch),
            usize::MAX,
        );
        let mut holds_kept = kept.clone();
        hung.sweep(|node, above, branch| {
            holds_kept[above] |= holds_kept[node];
            paid[branch] = holds_kept[node];
        });
    }
    let kept_count = paths.len();
    let unpaid = |branch: usize| {
        if paid[branch] {
            0.0
        } else {
            options.length_of(branch)
        }
    };
    let mut others = hung.paths(|node| allowed[node] & !kept[node], unpaid, wanted);
    others.splice(0..0, paths);
    let (tips, gains) = others.iter().map(|path| (path.tip, path.length())).unzip();
    Ok(Ranking {
        tips,
        gains,
        kept: kept_count,
    })
}

impl Ranking {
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
        Ok(Length::of(
            self.gains[..self.plan(tips)?.len()].iter().copied(),
        ))
    }

    /// The length that each tip of the ranking adds to those before it. Their running sum is the whole curve.
    pub fn gains(&self) -> &[f64] {
        &self.gains
    }

    /// The fewest tips that span the `share` of what all span. A share of 1 needs every tip that adds any length.
    ///
    /// # Constraints
    /// `share` is above 0 and at most 1.
    ///
    /// # Complexity
    /// O(t) time.
    pub fn tips_to_retain(&self, share: f64) -> Result<usize, Error> {
        let allowed = allowed_loss(self.value(usize::MAX)?, share)?;
        let mut loss = Length::default();
        Ok(self.gains.len()
            - self.gains[self.kept..]
                .iter()
                .rev()
                .take_while(|&&gain| loss.add(gain) <= allowed)
                .count())
    }
}

/// A path down to a tip. Packed, since there is one for each node.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Path {
    /// The length's bits. Floats that are not negative compare as their bits do, and integers swap without a branch.
    bits: u64,
    tip: u32,
}

impl Path {
    const ABSENT: Self = Self { bits: 0, tip: NONE };

    fn from_tip(node: usize, is_tip: bool) -> Self {
        Self {
            bits: 0,
            tip: select_unpredictable(is_tip, node as u32, NONE),
        }
    }

    #[inline]
    fn length(self) -> f64 {
        f64::from_bits(self.bits)
    }

    /// Sorts the longer first, of equals the earlier tip, and an absent path last.
    #[inline]
    fn key(self) -> u128 {
        u128::from(!self.bits) << 64 | u128::from(self.tip)
    }

    /// Extends this path by a branch and offers it to the node `above`, which keeps the better. Returns the other.
    #[inline]
    fn contest(self, branch: f64, above: &mut Self) -> Self {
        if self.tip == NONE {
            return self;
        }
        let (ours, theirs) = (
            Self {
                bits: (self.length() + branch).to_bits(),
                ..self
            },
            *above,
        );
        let either = |is_ours: bool| Self {
            bits: select_unpredictable(is_ours, ours.bits, theirs.bits),
            tip: select_unpredictable(is_ours, ours.tip, theirs.tip),
        };
        let wins = ours.key() < theirs.key();
        *above = either(wins);
        either(!wins)
    }
}

/// One end of the longest path between two of the tips `among`, or the only such tip.
fn longest_path_end(tree: &Tree, options: &Options, among: &[bool]) -> Option<u32> {
    let mut best: Vec<Path> = among
        .iter()
        .enumerate()
        .map(|(node, &tip)| Path::from_tip(node, tip))
        .collect();
    let mut longest = Path::ABSENT;
    for (node, parent) in tree.branches().rev() {
        let other = best[node].contest(options.length_of(node), &mut best[parent]);
        let through = Path {
            bits: (other.length() + best[parent].length()).to_bits(),
            tip: other.tip.min(best[parent].tip),
        };
        if other.tip != NONE && through.key() < longest.key() {
            longest = through;
        }
    }
    [longest.tip, best[0].tip]
        .into_iter()
        .find(|&tip| tip != NONE)
}

/// A tree that hangs from its root, or from a tip: then the branches between the two point the other way.
struct Hung<'a> {
    tree: &'a Tree,
    anchor: Option<u32>,
    /// The anchor and its ancestors below the root, lowest first.
    turned: Vec<u32>,
}

impl<'a> Hung<'a> {
    fn new(tree: &'a Tree, anchor: Option<u32>) -> Self {
        let turned = std::iter::successors(anchor, |&node| tree.parent(node))
            .filter(|&node| node > 0)
            .collect();
        Self {
            tree,
            anchor,
            turned,
        }
    }

    /// Visits each `(node, the node above it, the branch between)` from the bottom up.
    #[inline(always)]
    fn sweep(&self, mut visit: impl FnMut(usize, usize, usize)) {
        let mut turned = self.turned.iter().peekable();
        for (node, parent) in self.tree.branches().rev() {
            if turned
                .next_if(|&&skipped| skipped as usize == node)
                .is_none()
            {
                visit(node, parent, node);
            }
        }
        let mut below = 0;
        for &node in self.turned.iter().rev() {
            visit(below, node as usize, node as usize);
            below = node as usize;
        }
    }

    /// The longest paths, one for each node that `is_tip`, the `wanted` longest first. The anchor leads, and adds
    /// nothing.
    fn paths(
        &self,
        is_tip: impl Fn(usize) -> bool,
        length: impl Fn(usize) -> f64,
        wanted: usize,
    ) -> Vec<Path> {
        let mut best: Vec<Path> = (0..self.tree.node_count())
            .map(|node| Path::from_tip(node, is_tip(node)))
            .collect();
        let top = self.anchor.unwrap_or(0) as usize;
        let anchor = self
            .anchor
            .map(|_| std::mem::replace(&mut best[top], Path::ABSENT));
        // Once a node's path is handed up, its entry is free to hold the path that ends there.
        self.sweep(
            #[inline(always)]
            |node, above, branch| best[node] = best[node].contest(length(branch), &mut best[above]),
        );
        // Half are absent, in no pattern, so they are dropped without a branch.
        let mut present = 0;
        for node in 0..best.len() {
            best[present] = best[node];
            present += usize::from(best[node].tip != NONE);
        }
        best.truncate(present);
        if wanted < present {
            best.select_nth_unstable_by_key(wanted, |path| path.key());
        }
        sort(&mut best[..wanted.min(present)]);
        best.splice(0..0, anchor.filter(|anchor| anchor.tip != NONE));
        best
    }
}

/// Sorts on every thread, after splitting the paths at the ranks between the threads' shares.
fn sort(paths: &mut [Path]) {
    for share in threads::shares(paths.len()) {
        if share.end < paths.len() {
            paths[share.start..].select_nth_unstable_by_key(share.len(), |path| path.key());
        }
    }
    threads::map(threads::parts(paths), |part| {
        part.sort_unstable_by_key(|path| path.key())
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partial_ranking_starts_as_the_whole_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        let tree =
            Tree::from_parents(Vec::from_iter((1..200).map(|node| rng.u32(..node)))).unwrap();
        let lengths = Vec::from_iter((0..200).map(|_| f64::from(rng.u8(..9))));
        for options in [
            Options::new(),
            Options::new().unrooted(true),
            Options::new().keep([199]),
        ] {
            let options = options.lengths(lengths.clone());
            let whole = rank(&tree, &options).unwrap();
            for wanted in 1..120 {
                let part = rank_first(&tree, &options, wanted).unwrap();
                assert_eq!(
                    (part.plan(wanted), part.value(200)),
                    (whole.plan(wanted), whole.value(200))
                );
            }
        }
    }
}
