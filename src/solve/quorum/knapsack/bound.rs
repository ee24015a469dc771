//! Bounds for teams whose costs follow their weights, where fractions of items prove too little.

use super::item::Item;
use crate::problem::gcd;

/// The greatest lot that is looked for, and the most items that may be out of step with it.
const LARGEST_LOT: i128 = 1 << 20;
const MOST_ODD: usize = 16;
/// So many items of round lots seldom have a greater divisor in common by chance.
const BLOCK: usize = 6;

/// A number that divides the weights of nearly all items, and the places of the others.
pub struct Lots {
    size: i128,
    pub odd: Vec<usize>,
}

impl Lots {
    pub fn of(items: &[Item]) -> Self {
        let divisor = |block: &[Item]| {
            block
                .iter()
                .fold(0, |unit, item| gcd(item.weight as u128, unit))
        };
        let sizes = items
            .chunks(BLOCK)
            .take(MOST_ODD + 1)
            .map(|block| divisor(block) as i128);
        let lots = sizes
            .filter(|size| (2..=LARGEST_LOT).contains(size))
            .map(|size| Self {
                size,
                odd: (0..items.len())
                    .filter(|&at| items[at].weight % size != 0)
                    .collect(),
            });
        let none = Self {
            size: 1,
            odd: Vec::new(),
        };
        lots.filter(|lots| lots.odd.len() <= MOST_ODD)
            .max_by_key(|lots| lots.size)
            .unwrap_or(none)
    }

    /// The least weight from `needed` up that the odd lots do not rule out.
    pub fn lifted(&self, items: &[Item], needed: i128) -> i128 {
        let mut remainders = vec![0];
        for &at in &self.odd {
            let with = |remainder: &i128| (remainder + items[at].weight) % self.size;
            remainders.extend(remainders.iter().map(with).collect::<Vec<_>>());
        }
        let steps = remainders
            .iter()
            .map(|remainder| (remainder - needed).rem_euclid(self.size));
        needed + steps.min().unwrap_or(0)
    }
}

/// The cheapest team if items could be split, and if each earned a `refund`.
struct Split {
    /// Rounded up.
    cost: i128,
    whole_items: i128,
}

fn split(items: &[Item], needed: i128, refund: i128) -> Split {
    let refunded = |item: &Item| Item {
        cost: item.cost - refund,
        ..*item
    };
    let (free, mut others): (Vec<Item>, Vec<Item>) =
        items.iter().map(refunded).partition(|item| item.cost <= 0);
    others.sort_by(|one, other| one.compare_rate(*other));
    let mut split = Split {
        cost: free.iter().map(|item| item.cost).sum(),
        whole_items: free.len() as i128,
    };
    let mut lacking = needed - free.iter().map(|item| item.weight).sum::<i128>();
    for item in others {
        if item.weight > lacking {
            let part = lacking.max(0);
            let exact = item
                .cost
                .checked_mul(part)
                .map(|product| (product + item.weight - 1) / item.weight);
            split.cost += exact.unwrap_or(item.cost / item.weight * part);
            break;
        }
        split.cost += item.cost;
        split.whole_items += 1;
        lacking -= item.weight;
    }
    split
}

/// No team that weighs what is `needed` costs less.
pub fn by_fractions(items: &[Item], needed: i128) -> i128 {
    split(items, needed, 0).cost
}

/// The same, knowing that a team has at least as many items as the heaviest team has.
///
/// Refund a fee on each item, and charge it for just so many. That is a bound for any fee, and the
/// best fee is the one at which the split team has that many.
pub fn by_fewest_items(items: &[Item], needed: i128) -> i128 {
    let mut weights: Vec<i128> = items.iter().map(|item| item.weight).collect();
    weights.sort_unstable();
    let mut lacking = needed;
    let mut fewest = 0;
    while lacking > 0
        && let Some(weight) = weights.pop()
    {
        lacking -= weight;
        fewest += 1;
    }
    let dearest = items.iter().map(|item| item.cost).max().unwrap_or(0);
    let mut low = 0;
    // The limit keeps every sum within 128 bits.
    let mut high = dearest.min((1 << 122) / items.len() as i128);
    while high - low > 1 {
        let middle = low.midpoint(high);
        if split(items, needed, middle).whole_items < fewest {
            low = middle;
        } else {
            high = middle;
        }
    }
    let bound = |fee: i128| split(items, needed, fee).cost + fee * fewest;
    bound(low).max(bound(high))
}
