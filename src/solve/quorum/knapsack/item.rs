//! Items, and their cost per weight.

use crate::problem::gcd;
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

/// The greatest number that divides all the `amounts`, or 1 if all are 0.
pub fn common_unit(amounts: impl Iterator<Item = i128>) -> i128 {
    let unit = amounts.fold(0, |unit, amount| gcd(amount as u128, unit));
    unit.max(1) as i128
}

/// The greedy base: how many `items` can be taken in order before the next would make up what is
/// `needed`, and the weight that they lack.
pub fn greedy_base(items: &[Item], needed: i128) -> (usize, i128) {
    let mut count = 0;
    let mut lacking = needed;
    while items[count].weight < lacking {
        lacking -= items[count].weight;
        count += 1;
    }
    (count, lacking)
}

/// A product of 256 bits, the high half first.
#[inline]
fn product(a: i128, b: i128) -> (u128, u128) {
    let (low, high) = (a as u128).carrying_mul(b as u128, 0);
    (high, low)
}
