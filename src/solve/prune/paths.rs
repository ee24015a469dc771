//! A tree with branch lengths, cut into its longest paths.

use crate::graph::{NONE, Tree};
use crate::machine::threads;
use crate::problem::prune::Options;
use std::hint::select_unpredictable;

/// A path down to a tip. Packed, since there is one for each node.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub struct Path {
    /// The length's bits. Floats that are not negative compare as their bits do, and integers swap
    /// without a branch.
    bits: u64,
    pub tip: u32,
}

impl Path {
    const ABSENT: Self = Self { bits: 0, tip: NONE };

    #[inline]
    fn new(length: f64, tip: u32) -> Self {
        Self {
            bits: length.to_bits(),
            tip,
        }
    }

    #[inline]
    pub fn length(self) -> f64 {
        f64::from_bits(self.bits)
    }

    #[inline]
    fn is_present(self) -> bool {
        self.tip != NONE
    }

    /// Sorts the longer first, of equals the earlier tip, and an absent path last.
    #[inline]
    fn key(self) -> u128 {
        u128::from(!self.bits) << 64 | u128::from(self.tip)
    }

    /// The `first` path if that `is_first`, or else the `second`, with no branch to mispredict.
    #[inline]
    fn select(is_first: bool, first: Self, second: Self) -> Self {
        Self {
            bits: select_unpredictable(is_first, first.bits, second.bits),
            tip: select_unpredictable(is_first, first.tip, second.tip),
        }
    }

    /// Extends this path by a branch and offers it to the node `above`, which keeps the better.
    /// Returns the other.
    #[inline]
    fn contest(self, branch: f64, above: &mut Self) -> Self {
        if !self.is_present() {
            return self;
        }
        let ours = Self::new(self.length() + branch, self.tip);
        let theirs = *above;
        let wins = ours.key() < theirs.key();
        *above = Self::select(wins, ours, theirs);
        Self::select(wins, theirs, ours)
    }
}

/// For each of `count` nodes, a path of no length if it `is_tip`, or else an absent one.
fn paths_at_tips(count: usize, is_tip: impl Fn(usize) -> bool) -> Vec<Path> {
    (0..count)
        .map(|node| Path::new(0.0, select_unpredictable(is_tip(node), node as u32, NONE)))
        .collect()
}

/// One end of the longest path between two of the tips `among`, or the only such tip.
pub fn longest_path_end(tree: &Tree, options: &Options, among: &[bool]) -> Option<u32> {
    let mut best = paths_at_tips(among.len(), |node| among[node]);
    let mut longest = Path::ABSENT;
    for (node, parent) in tree.branches().rev() {
        let loser = best[node].contest(options.length_of(node), &mut best[parent]);
        let winner = best[parent];
        // The two meet at the parent, and so join two tips.
        let through = Path::new(loser.length() + winner.length(), loser.tip.min(winner.tip));
        if loser.is_present() && through.key() < longest.key() {
            longest = through;
        }
    }
    let end = if longest.is_present() {
        longest
    } else {
        best[0]
    };
    end.is_present().then_some(end.tip)
}

/// A tree that may have a tip as its new root. The branches between the two roots are then turned
/// round.
pub struct Rerooted<'a> {
    tree: &'a Tree,
    new_root: Option<u32>,
    /// The new root and its ancestors below the old one, lowest first.
    turned: Vec<u32>,
}

impl<'a> Rerooted<'a> {
    pub fn new(tree: &'a Tree, new_root: Option<u32>) -> Self {
        let turned = std::iter::successors(new_root, |&node| tree.parent(node))
            .filter(|&node| node > 0)
            .collect();
        Self {
            tree,
            new_root,
            turned,
        }
    }

    /// Visits each `(node, the node above it, the branch between)` from the bottom up.
    #[inline(always)]
    fn sweep(&self, mut visit: impl FnMut(usize, usize, usize)) {
        let mut turned = self.turned.iter().peekable();
        for (node, parent) in self.tree.branches().rev() {
            let is_turned = turned.next_if_eq(&&(node as u32)).is_some();
            if !is_turned {
                visit(node, parent, node);
            }
        }
        // All else is done, so the way up now leads from the old root to the new.
        let mut below = 0;
        for &node in self.turned.iter().rev() {
            visit(below, node as usize, node as usize);
            below = node as usize;
        }
    }

    /// Whether each branch has one of the flagged `tips` below it.
    pub fn branches_above(&self, tips: &[bool]) -> Vec<bool> {
        let mut holds_tip = tips.to_vec();
        let mut is_above = vec![false; tips.len()];
        self.sweep(|node, above, branch| {
            holds_tip[above] |= holds_tip[node];
            is_above[branch] = holds_tip[node];
        });
        is_above
    }

    /// The longest paths, one for each node that `is_tip`, the `wanted` longest first. The new root
    /// comes first, with a length of 0.
    pub fn paths(
        &self,
        is_tip: impl Fn(usize) -> bool,
        length: impl Fn(usize) -> f64,
        wanted: usize,
    ) -> Vec<Path> {
        let mut best = paths_at_tips(self.tree.node_count(), is_tip);
        let mut leader = Path::ABSENT;
        if let Some(new_root) = self.new_root {
            std::mem::swap(&mut leader, &mut best[new_root as usize]);
        }
        // Once a node's path is handed up, its entry is free to hold the path that ends there.
        self.sweep(
            #[inline(always)]
            |node, above, branch| best[node] = best[node].contest(length(branch), &mut best[above]),
        );
        drop_absent(&mut best);
        sort_first(&mut best, wanted);
        if leader.is_present() {
            best.insert(0, leader);
        }
        best
    }
}

/// Half the paths are absent, in no pattern, so this does what `retain` would without its branch.
fn drop_absent(paths: &mut Vec<Path>) {
    let mut present = 0;
    for at in 0..paths.len() {
        paths[present] = paths[at];
        present += usize::from(paths[at].is_present());
    }
    paths.truncate(present);
}

/// Puts the `wanted` longest paths first, and in order.
fn sort_first(mut paths: &mut [Path], wanted: usize) {
    if wanted < paths.len() {
        paths.select_nth_unstable_by_key(wanted, |path| path.key());
        paths = &mut paths[..wanted];
    }
    // Splitting the paths at the ranks between the threads' shares leaves nothing to merge.
    for share in threads::shares(paths.len()) {
        if share.end < paths.len() {
            paths[share.start..].select_nth_unstable_by_key(share.len(), |path| path.key());
        }
    }
    threads::map(threads::parts(paths), |part| {
        part.sort_unstable_by_key(|path| path.key())
    });
}
