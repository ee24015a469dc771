//! The bound that some prices of the rows prove of a branch.
//!
//! At any prices that are not negative, a plan costs at least what the rows need, less what each
//! variable could gain by selling its weight at those prices. That is worked out here from the
//! exact amounts, and rounded toward a weaker bound at each step. So the bound holds whatever the
//! engine that suggested the prices got wrong.

use super::rows::{Known, Row};
use crate::solve::quorum::outward::{above, below, nearest, whole};
use crate::solve::quorum::shared::ranges::{Range, longest};

pub struct Proof<'a> {
    known: Known<'a>,
    /// By variable: an upper bound on what one more of it earns. What a gate's own rows need is
    /// taken off its earnings.
    earnings: Vec<f64>,
    /// The cost of the least counts, and a lower bound on what any plan of the branch adds to it.
    least: u128,
    excess: f64,
}

impl<'a> Proof<'a> {
    pub fn new(known: Known<'a>, rows: &[Row], prices: &[f64]) -> Self {
        let circuit = known.circuit;
        let least = |input: usize| circuit.cost(input, 0..known.ranges[input].low);
        let mut proof = Self {
            known,
            earnings: vec![0.0; circuit.size()],
            least: circuit.inputs().map(least).sum(),
            excess: 0.0,
        };
        let earnings = &mut proof.earnings;
        // Prices in this range keep every sum finite.
        let is_usable = |&(_, price): &(&Row, &f64)| (f64::MIN_POSITIVE..1e200).contains(price);
        for (row, &price) in rows.iter().zip(prices).filter(is_usable) {
            for &(member, weight) in &row.terms {
                let earned = (price * above(weight)).next_up();
                earnings[member] = (earnings[member] + earned).next_up();
            }
            let due = (price * below(row.need)).next_down();
            if known.ranges[row.gate].low == 1 {
                proof.excess = (proof.excess + due).next_down();
            } else {
                earnings[row.gate] = (earnings[row.gate] - due).next_up();
            }
        }
        for variable in known.undecided() {
            let least = proof.net_cost(variable, proof.best_count(variable));
            proof.excess = (proof.excess + least).next_down();
        }
        proof
    }

    /// No plan of the branch costs less.
    pub fn bound(&self) -> u128 {
        self.least.saturating_add(whole(self.excess))
    }

    /// About that bound, before it is made whole.
    pub fn level(&self) -> f64 {
        nearest(self.least) + self.excess.max(0.0)
    }

    /// The bound on those plans that have a `variable` in this `range`.
    pub fn bound_within(&self, variable: usize, range: Range) -> u128 {
        let best = self.best_count(variable);
        // The net cost only rises with the distance from the best count.
        self.bound_at(variable, best, best.clamp(range.low, range.high))
    }

    /// The ranges less the counts with which the bound reaches the `cutoff`.
    pub fn narrowed(&self, cutoff: u128) -> Vec<Range> {
        let mut ranges = self.known.ranges.to_vec();
        for variable in self.known.undecided() {
            let best = self.best_count(variable);
            let fits = |count| self.bound_at(variable, best, count) < cutoff;
            let range = &mut ranges[variable];
            range.low = best - longest(best - range.low, |step| fits(best - step));
            range.high = best + longest(range.high - best, |step| fits(best + step));
        }
        ranges
    }

    /// The bound if a `variable` has this `count` in place of its `best`.
    fn bound_at(&self, variable: usize, best: u32, count: u32) -> u128 {
        let others = (self.excess - self.net_cost(variable, best)).next_down();
        let excess = (others + self.net_cost(variable, count)).next_down();
        self.least.saturating_add(whole(excess))
    }

    /// The count of a `variable` with all units that cost less than they earn.
    fn best_count(&self, variable: usize) -> u32 {
        let range = self.known.ranges[variable];
        let earned = whole(self.earnings[variable]);
        let cost = |step| self.known.circuit.unit_cost(variable, range.low + step - 1);
        range.low + longest(range.width(), |step| cost(step) < earned)
    }

    /// A lower bound on the cost of raising a `variable` to this `count`, less what that earns.
    fn net_cost(&self, variable: usize, count: u32) -> f64 {
        let low = self.known.ranges[variable].low;
        if count == low {
            return 0.0;
        }
        let earned = (self.earnings[variable] * f64::from(count - low)).next_up();
        (below(self.known.circuit.cost(variable, low..count)) - earned).next_down()
    }
}
