//! How the price of each shared node is split among its places.
//!
//! A plan that pays just the shares of the places where it uses a node pays no more than it should,
//! so the cheapest such plan gives a bound. That bound rises as the price moves to the places that
//! are used.

use crate::graph::nodes_where;
use crate::solve::quorum::parts::Parts;
use crate::solve::quorum::teams::NEVER;

/// Shares are counted in fractions of a whole, which every number up to 16 divides.
const WHOLE: u32 = 720_720;
/// By how many times the first shift raises a claim. Later ones are gentler.
const FIRST_RISE: f64 = 6.0;

pub struct Shares {
    /// What the prices of the parts are multiplied by, so that a share of 1 is not rounded to 0.
    pub scale: u128,
    /// By place: whether it stands for a part, and its share.
    is_part: Vec<bool>,
    shares: Vec<u32>,
    /// Each place of a shared node, and its claim on the price.
    claims: Vec<(u32, f64)>,
    shifts: u32,
}

impl Shares {
    /// Equal shares, where a plan is known that has this `cost`.
    pub fn new(parts: &Parts<'_>, cost: u128) -> Self {
        let options = parts.options;
        let nodes = 0..parts.tree.node_count() as u32;
        let shared = nodes_where(nodes.len(), |node| options.places(node as u32) > 1);
        let is_part = |node| !parts.is_gate[options.original(node) as usize];
        let has_room = parts.is_gate[0] && cost <= u64::MAX.into();
        Self {
            scale: if has_room { WHOLE.into() } else { 1 },
            is_part: nodes.clone().map(is_part).collect(),
            shares: nodes.map(|node| WHOLE / options.places(node)).collect(),
            claims: shared.into_iter().map(|place| (place, 1.0)).collect(),
            shifts: 0,
        }
    }

    /// The share of a `place` in its node's `price`, times the scale and rounded down.
    pub fn charge(&self, place: u32, mut price: u128) -> u128 {
        let share = u128::from(self.shares[place as usize]);
        if self.is_part[place as usize] {
            price = price.saturating_mul(self.scale).min(NEVER - 1);
        }
        let whole = u128::from(WHOLE);
        match price.checked_mul(share) {
            Some(product) => product / whole,
            None => price / whole * share,
        }
    }

    /// Raises the claim of each place that is `picked` by a parent that is `called` on.
    pub fn shift(&mut self, parts: &Parts<'_>, called: &[bool], picked: &[bool]) {
        self.shifts += 1;
        let factor = 1.0 + FIRST_RISE / f64::from(self.shifts).sqrt();
        let original = |place| parts.options.original(place) as usize;
        let mut totals = vec![0.0; called.len()];
        for (place, claim) in &mut self.claims {
            let parent = parts.tree.parent(*place).unwrap_or(0);
            if picked[*place as usize] && called[parent as usize] {
                *claim *= factor;
            }
            totals[original(*place)] += *claim;
        }
        // What is left of each whole is counted exactly, so the shares never add up to more.
        let mut left = vec![WHOLE; called.len()];
        for (place, claim) in &mut self.claims {
            *claim /= totals[original(*place)];
            let left = &mut left[original(*place)];
            let share = ((*claim * f64::from(WHOLE)).round() as u32).min(*left);
            *left -= share;
            self.shares[*place as usize] = share;
        }
    }
}
