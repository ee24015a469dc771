//! The sweep at its fastest, for the contest's case: every cost and weight is 1, so an offer is a
//! bare count.

use super::goal::weight_to_win;
use super::sweep::{WINDOW, sweep};
use crate::graph::Tree;
use crate::problem::quorum::Options;
use crate::problem::threshold::{Rule, Threshold};

/// Teams smaller than this look their quota up, which saves a division.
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
    let quota_of = quotas(tree, options);
    sweep(
        tree,
        1,
        |_| None,
        #[inline(always)]
        |node, offers, team| {
            let quota = quota_of(node, team);
            if team <= WINDOW {
                least_of_few(offers, team, quota)
            } else {
                least_of_many(&mut offers[..team], quota)
            }
        },
    )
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
    let quota_of = quotas(tree, options);
    let mut picked = vec![false; tree.node_count()];
    sweep(
        tree,
        Offer(0),
        |leaf| Some(Offer::new(1, leaf)),
        |node, offers, team| {
            let quota = quota_of(node, team);
            if quota < team {
                offers[..team].select_nth_unstable(quota - 1);
            }
            let mut count = 0;
            for member in &offers[..quota] {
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
fn quotas(tree: &Tree, options: &Options) -> impl Fn(u32, usize) -> usize {
    let quota =
        |threshold, team: usize| weight_to_win(threshold, team as u128, options.block) as usize;
    // A file may hold a great many tiny cases, so sizes that no team can have are left out.
    let mut usual = [0; TABULATED];
    for (team, entry) in usual.iter_mut().enumerate().take(tree.node_count()) {
        *entry = quota(options.threshold, team);
    }
    #[inline(always)]
    move |node, team| {
        if node > 0 && team < TABULATED {
            usual[team]
        } else {
            quota(options.threshold_of(node), team)
        }
    }
}

/// The sum of the `quota` least among the first `team` offers, by a sorting network, which has no
/// branch to mispredict.
#[inline(always)]
fn least_of_few(offers: &[u32], team: usize, quota: usize) -> u32 {
    /// Masks for the first 0, 1, 2, 3 and 4 offers.
    const FIRST: [[u32; WINDOW]; WINDOW + 1] = [
        [0; 4],
        [!0, 0, 0, 0],
        [!0, !0, 0, 0],
        [!0, !0, !0, 0],
        [!0; 4],
    ];
    let offers = &offers[..WINDOW];
    let present = FIRST[team];
    let wanted = FIRST[quota];
    // Offers from outside the team become the greatest number, and so sort last.
    let mut sorted: [u32; WINDOW] = std::array::from_fn(|at| offers[at] | !present[at]);
    for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        let least = sorted[low].min(sorted[high]);
        sorted[high] = sorted[low].max(sorted[high]);
        sorted[low] = least;
    }
    (0..WINDOW).map(|at| sorted[at] & wanted[at]).sum()
}

/// Out of line, so that the sweep's loop stays small.
#[inline(never)]
fn least_of_many(offers: &mut [u32], quota: usize) -> u32 {
    offers.select_nth_unstable(quota - 1);
    offers[..quota].iter().sum()
}
