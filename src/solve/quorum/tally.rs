//! The contest's own question in one pass from the last node to the first.
//!
//! Each node holds the offers that its children have made so far, in order, in one word. Adding an
//! offer and summing the least few then take no branch. The rare team that is too large for that,
//! or has too large an offer, keeps the rest in a linked list.

use crate::graph::Tree;
use crate::machine::prefetch::{AHEAD, prefetch};

/// The most offers that a tally holds.
const HELD: usize = 7;
/// The greatest offer that a tally holds, which leaves the top bit of its byte free.
const GREATEST: u32 = 127;
/// The low bit of each byte.
const ONES: u64 = u64::MAX / 255;
/// A tree of up to so many nodes stays in the cache, where fetching ahead only adds work.
const CACHED: usize = 1 << 17;

/// The offers, a byte each and the greatest first, then zeros. The top byte is their number, or
/// more than `HELD` once one has gone to the list.
#[derive(Clone, Copy)]
struct Tally(u64);

impl Tally {
    #[inline(always)]
    fn size(self) -> usize {
        (self.0 >> 56) as usize
    }

    #[inline(always)]
    fn offers(self) -> u64 {
        self.0 & (u64::MAX >> 8)
    }

    #[inline(always)]
    fn with(self, offer: u32) -> Self {
        // A byte keeps its top bit if it takes away less than the offer.
        let minuends = u64::from(offer + GREATEST) * ONES;
        let lesser = (minuends - self.offers()) & (ONES << 7);
        let place = lesser.trailing_zeros() & 0b11_1000;
        // The lesser offers move up a byte, which is to add them 255 times more.
        let moved = (self.offers() >> place) * 255 + u64::from(offer);
        Self(self.0 + (moved << place) + (1 << 56))
    }

    fn spilled(self) -> Self {
        Self(self.offers() | (HELD as u64 + 1) << 56)
    }

    /// The sum of the bytes that are `wanted`.
    #[inline(always)]
    fn sum(self, wanted: u64) -> u32 {
        let bytes = self.0 & wanted;
        let pairs = (bytes + (bytes >> 8)) & 0x00ff_00ff_00ff_00ff;
        (pairs.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
    }
}

/// The offers that tallies have no room for.
struct Overflow {
    /// By node: where its list starts, counted from 1.
    heads: Vec<u32>,
    /// An offer, and where its list goes on.
    links: Vec<[u32; 2]>,
    team: Vec<u32>,
}

impl Overflow {
    #[inline(never)]
    fn push(&mut self, node: usize, offer: u32) {
        self.links.push([offer, self.heads[node]]);
        self.heads[node] = self.links.len() as u32;
    }

    /// The sum of the least offers to a `node`: as many as `quota_of` a team of that size.
    #[inline(never)]
    fn least(&mut self, node: usize, tally: Tally, quota_of: impl Fn(usize) -> usize) -> u32 {
        self.team.clear();
        let bytes = tally.offers().to_le_bytes().map(u32::from);
        self.team
            .extend(bytes.iter().take_while(|&&offer| offer != 0));
        let mut place = self.heads[node];
        while place != 0 {
            let [offer, next] = self.links[place as usize - 1];
            self.team.push(offer);
            place = next;
        }
        let quota = quota_of(self.team.len());
        self.team.select_nth_unstable(quota - 1);
        self.team[..quota].iter().sum()
    }
}

/// The fewest leaves that win, if `quota_of` a node and the size of its team must agree. Every node
/// but the root has the quotas of node 1.
pub fn fewest(tree: &Tree, quota_of: impl Fn(u32, usize) -> usize) -> u32 {
    let parents = tree.parents();
    if parents.is_empty() {
        return 1;
    }
    // An array of zeros, unlike one of structs, gets its pages only as they are written.
    let mut tallies = vec![0u64; tree.node_count()];
    let mut overflow = Overflow {
        heads: vec![0; tree.node_count()],
        links: Vec::new(),
        team: Vec::new(),
    };
    // By the size of a team, the bytes of its least offers.
    let mut wanted = [0; HELD + 1];
    for (team, mask) in wanted.iter_mut().enumerate().take(parents.len()).skip(1) {
        let passed_over = team - quota_of(1, team);
        *mask = (1 << (8 * team)) - (1 << (8 * passed_over));
    }

    let is_cached = tree.node_count() <= CACHED;
    for (at, &parent) in parents.iter().enumerate().rev() {
        if !is_cached && let Some(&later) = parents.get(at.wrapping_sub(AHEAD)) {
            prefetch(&tallies, later as usize);
        }
        let own = Tally(tallies[at + 1]);
        let offer = match wanted.get(own.size()) {
            // A leaf has no offers to sum, and offers itself.
            Some(&wanted) => own.sum(wanted).max(1),
            None => overflow.least(at + 1, own, |team| quota_of(1, team)),
        };
        let above = Tally(tallies[parent as usize]);
        tallies[parent as usize] = if above.size() < HELD && offer <= GREATEST {
            above.with(offer).0
        } else {
            overflow.push(parent as usize, offer);
            above.spilled().0
        };
    }
    overflow.least(0, Tally(tallies[0]), |team| quota_of(0, team))
}
