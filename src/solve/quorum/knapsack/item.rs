//! Items, and their cost per weight.

use std::cmp::Ordering;

/// A weight and its cost.
#[derive(Clone, Copy)]
pub struct Item {
    pub weight: i128,
    pub cost: i128,
}

impl Item {
    /// Compares the cost per weight of two items exactly. No amount is negative.
    #[inline]
    pub fn compare_rate(self, other: Self) -> Ordering {
        product(self.cost, other.weight).cmp(&product(other.cost, self.weight))
    }
}

/// A product of 256 bits, the high half first.
#[inline]
fn product(a: i128, b: i128) -> (u128, u128) {
    let (low, high) = (a as u128).carrying_mul(b as u128, 0);
    (high, low)
}
