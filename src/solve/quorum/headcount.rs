//! The contest's case: every cost and weight is 1, so an offer is a bare count.

use super::goal::weight_to_win;
use super::sweep::sweep;
use super::tally;
use crate::graph::Tree;
use crate::problem::quorum::Options;
use crate::problem::threshold::{Rule, Threshold};

/// Teams smaller than this look up how many members they need, which saves a division.
const TABULATED: usize = 32;

/// Whether the vote is a plain head count. Then each team needs from one member to all, so a plan
/// exists.
pub fn applies(options: &Options) -> bool {
    let same_for_all = options.costs.is_none() && options.weights.is_none();
    let open_to_all = options.given.is_empty() && options.excluded.is_empty();
    let only_root_differs = options
        .own_thresholds
        .iter()
        .all(|(&node, &own)| node == 0 && is_share(own));
    same_for_all && open_to_all && only_root_differs && is_share(options.threshold)
}

fn is_share(threshold: Threshold) -> bool {
    !matches!(threshold.0, Rule::Count(_))
}

/// The fewest leaves that win.
pub fn fewest(tree: &Tree, options: &Options) -> u32 {
    tally::fewest(tree, members_needed(tree, options))
}

/// A count of leaves above the node that offers it, in one word, so that the first of equals wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offer(u64);

impl Offer {
    fn new(count: u64, node: u32) -> Self {
        Self(count << 32 | u64::from(node))
    }

    fn count(self) -> u64 {
        self.0 >> 32
    }

    fn node(self) -> usize {
        self.0 as u32 as usize
    }
}

/// Whether each node is in its parent's smallest team.
pub fn picks(tree: &Tree, options: &Options) -> Vec<bool> {
    let needed_by = members_needed(tree, options);
    let mut picked = vec![false; tree.node_count()];
    sweep(
        tree,
        |leaf| Offer::new(1, leaf),
        |node, offers| {
            let needed = needed_by(node, offers.len());
            if needed < offers.len() {
                offers.select_nth_unstable(needed - 1);
            }
            let mut count = 0;
            for member in &offers[..needed] {
                picked[member.node()] = true;
                count += member.count();
            }
            Offer::new(count, node)
        },
    );
    picked
}

/// How many members a node needs, given the size of its team.
#[inline(always)]
fn members_needed(tree: &Tree, options: &Options) -> impl Fn(u32, usize) -> usize {
    let needed =
        |threshold, team: usize| weight_to_win(threshold, team as u128, options.block) as usize;
    // A file may hold a great many tiny cases, so sizes that no team can have are left out.
    let mut usual = [0; TABULATED];
    for (team, entry) in usual.iter_mut().enumerate().take(tree.node_count()) {
        *entry = needed(options.threshold, team);
    }
    #[inline(always)]
    move |node, team| {
        if node > 0 && team < TABULATED {
            usual[team]
        } else {
            needed(options.threshold_of(node), team)
        }
    }
}
