//! The contest's own question in one pass from the last node to the first.
//!
//! Nearly all teams and offers are small. So each node counts its children's offers by size, in the
//! sixteen nibbles of one word, and neither adding an offer nor summing the least few takes a
//! branch. The rare team that is too large for that, or has too large an offer, keeps the rest in a
//! linked list.

use crate::graph::Tree;
use crate::machine::prefetch::{AHEAD, fits_in_cache, prefetch};

/// The most offers that a tally holds, which leaves the top bit of each nibble free.
const HELD: usize = 7;
/// The greatest offer that a tally holds.
const GREATEST: u32 = 16;
/// The low and the top bit of each nibble.
const ONES: u64 = u64::MAX / 15;
const TOPS: u64 = ONES << 3;

/// Nibble `k`, from 1, is the number of offers of at most `k`. So the last is the number of them
/// all, and its top bit says that there are more in the list.
#[derive(Clone, Copy)]
struct Tally(u64);

/// How many members of a team must agree.
#[derive(Clone, Copy)]
struct Need {
    /// The number in each nibble, with the top bits set.
    nibbles: u64,
    /// The number, or 1 for a leaf, which offers itself.
    least_sum: u32,
}

impl Tally {
    /// More than `HELD` if there is a list.
    #[inline(always)]
    fn size(self) -> usize {
        (self.0 >> 60) as usize
    }

    #[inline(always)]
    fn with(self, offer: u32) -> Self {
        Self(self.0 + (ONES << (4 * (offer - 1))))
    }

    fn spilled(self) -> Self {
        Self(self.0 | 1 << 63)
    }

    /// The sum of the `need` least offers. Each is 1, and 1 more for every size that it exceeds;
    /// and as many of them exceed a size as the count for that size falls short of the need.
    #[inline(always)]
    fn least(self, need: Need) -> u32 {
        let differences = need.nibbles - self.0;
        // A nibble has lost its top bit if the count is above the need.
        let tops = differences & TOPS;
        let shortfalls = differences & (tops - (tops >> 3));
        let pairs = (shortfalls + (shortfalls >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
        need.least_sum + (pairs.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u32
    }

    fn offers(self) -> impl Iterator<Item = u32> {
        let mut counts = self.0 & !TOPS;
        std::iter::from_fn(move || {
            let place = (counts != 0).then(|| counts.trailing_zeros() / 4)?;
            counts -= ONES << (4 * place);
            Some(place + 1)
        })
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

    /// The sum of the least offers to a `node`: as many as are `needed_by` a team of that size.
    #[inline(never)]
    fn least(&mut self, node: usize, tally: Tally, needed_by: impl Fn(usize) -> usize) -> u32 {
        self.team.clear();
        self.team.extend(tally.offers());
        let mut place = self.heads[node];
        while place != 0 {
            let [offer, next] = self.links[place as usize - 1];
            self.team.push(offer);
            place = next;
        }
        let need = needed_by(self.team.len());
        self.team.select_nth_unstable(need - 1);
        self.team[..need].iter().sum()
    }
}

/// The fewest leaves that win, where `needed_by` says how many members a node needs, given the size
/// of its team. Every node but the root has the needs of node 1.
pub fn fewest(tree: &Tree, needed_by: impl Fn(u32, usize) -> usize) -> u32 {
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
    let needs: [Need; HELD + 1] = std::array::from_fn(|team| {
        let need = if (1..parents.len()).contains(&team) {
            needed_by(1, team)
        } else {
            0
        };
        Need {
            nibbles: (need as u64 * ONES) | TOPS,
            least_sum: need.max(1) as u32,
        }
    });

    let is_cached = fits_in_cache(&tallies);
    for (at, &parent) in parents.iter().enumerate().rev() {
        if !is_cached && let Some(&later) = parents.get(at.wrapping_sub(AHEAD)) {
            prefetch(&tallies, later as usize);
        }
        let own = Tally(tallies[at + 1]);
        let offer = match needs.get(own.size()) {
            Some(&need) => own.least(need),
            None => overflow.least(at + 1, own, |team| needed_by(1, team)),
        };
        let above = Tally(tallies[parent as usize]);
        tallies[parent as usize] = if above.size() < HELD && offer <= GREATEST {
            above.with(offer).0
        } else {
            overflow.push(parent as usize, offer);
            above.spilled().0
        };
    }
    overflow.least(0, Tally(tallies[0]), |team| needed_by(0, team))
}
