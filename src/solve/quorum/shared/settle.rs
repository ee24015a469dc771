//! The members that some best plan has, or does without, whatever becomes of the shared nodes.
//!
//! Each node has a *low* price, at which all shared nodes below it are free, and a *high* one, at
//! which each is paid for wherever it stands. Giving a child up saves at least its low price, and
//! taking one on costs at most its high price. That settles most members of most teams.

use crate::solve::quorum::parts::{Member, Parts};

/// Both prices, by node.
pub struct PriceBounds {
    pub highs: Vec<u128>,
    pub lows: Vec<u128>,
}

#[derive(Clone, Copy)]
struct Priced {
    high: u128,
    low: u128,
    member: Member,
}

impl PriceBounds {
    /// Narrows the `open` members of a gate, if they weigh the same. Those that are due are
    /// returned, and their weight comes off the `need`.
    pub fn settle(
        &self,
        parts: &Parts<'_>,
        open: &mut Vec<Member>,
        need: &mut u128,
    ) -> Vec<Member> {
        let each = open[0].weight;
        let is_shared = |member: &Member| parts.options.places(member.node) > 1;
        if open.iter().any(|member| member.weight != each) {
            return Vec::new();
        }
        let price = |member: Member| Priced {
            high: self.highs[member.node as usize],
            low: self.lows[member.node as usize] * u128::from(!is_shared(&member)),
            member,
        };
        let mut priced = Vec::from_iter(open.drain(..).map(price));
        let due = narrow(&mut priced, need.div_ceil(each) as usize);
        *need = need.saturating_sub(each * due.len() as u128);
        open.extend(priced.iter().map(|priced| priced.member));
        due
    }
}

/// Drops the `open` members that some best plan does without, and moves those that this plan has to
/// the result. So many are `needed`.
fn narrow(open: &mut Vec<Priced>, mut needed: usize) -> Vec<Member> {
    open.sort_unstable_by_key(|priced| (priced.high, priced.member.node));
    let enough = open[needed - 1].high;
    let others = open.split_off(needed);
    let safest = std::mem::take(open);
    open.extend(others.into_iter().filter(|priced| priced.low < enough));

    // A member is due if too few others could ever be cheaper.
    let all = safest.iter().chain(&*open);
    let mut lows = Vec::from_iter(all.map(|priced| priced.low));
    lows.sort_unstable();
    let mut due = Vec::new();
    for equals in safest.chunk_by(|one, other| one.high == other.high) {
        let high = equals[0].high;
        // Whoever is due already was cheaper still.
        let mut cheaper = lows.partition_point(|&low| low < high) - due.len();
        for &priced in equals {
            let own = usize::from(priced.low < high);
            if cheaper - own < needed {
                due.push(priced.member);
                needed -= 1;
                cheaper -= own;
            } else {
                open.push(priced);
            }
        }
    }
    due
}
