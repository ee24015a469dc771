//! Bounds for teams whose costs follow their weights, where fractions of items prove too little.

use super::item::{Item, common_unit};

/// The greatest divisor that is looked for, and the most items that it need not divide.
const LARGEST_DIVISOR: i128 = 1 << 20;
const MOST_EXCEPTIONS: usize = 16;
/// Divisors are guessed from blocks of so many items, which seldom share a greater one by chance.
const BLOCK: usize = 6;

/// A number that divides the weights of nearly all items, and the places of the others.
pub struct CommonDivisor {
    size: i128,
    pub exceptions: Vec<usize>,
}

impl CommonDivisor {
    pub fn of(items: &[Item]) -> Self {
        let mut best = Self {
            size: 1,
            exceptions: Vec::new(),
        };
        for block in items.chunks(BLOCK).take(MOST_EXCEPTIONS + 1) {
            let size = common_unit(block.iter().map(|item| item.weight));
            if size <= best.size || size > LARGEST_DIVISOR {
                continue;
            }
            let is_exception = |&at: &usize| items[at].weight % size != 0;
            let exceptions: Vec<usize> = (0..items.len()).filter(is_exception).collect();
            if exceptions.len() <= MOST_EXCEPTIONS {
                best = Self { size, exceptions };
            }
        }
        best
    }

    /// The least weight from `needed` up that a team could have, judging by the remainders of the
    /// exceptions.
    pub fn round_up(&self, items: &[Item], needed: i128) -> i128 {
        let mut remainders = vec![0];
        for &at in &self.exceptions {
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
struct FractionalTeam {
    /// Rounded up.
    cost: i128,
    whole_items: i128,
}

fn fractional_team(items: &[Item], needed: i128, refund: i128) -> FractionalTeam {
    let refunded = |item: &Item| Item {
        cost: item.cost - refund,
        ..*item
    };
    let (free, mut others): (Vec<Item>, Vec<Item>) =
        items.iter().map(refunded).partition(|item| item.cost <= 0);
    others.sort_by(|one, other| one.compare_rate(*other));
    let mut team = FractionalTeam {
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
            team.cost += exact.unwrap_or(item.cost / item.weight * part);
            break;
        }
        team.cost += item.cost;
        team.whole_items += 1;
        lacking -= item.weight;
    }
    team
}

/// No team that weighs what is `needed` costs less.
pub fn by_fractions(items: &[Item], needed: i128) -> i128 {
    fractional_team(items, needed, 0).cost
}

/// The same, knowing that a team has at least as many items as the heaviest team has.
///
/// Refund a fee on each item, and charge it for just so many. That is a bound for any fee, and the
/// best fee is the one at which the fractional team has that many.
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
        if fractional_team(items, needed, middle).whole_items < fewest {
            low = middle;
        } else {
            high = middle;
        }
    }
    let bound = |fee: i128| fractional_team(items, needed, fee).cost + fee * fewest;
    bound(low).max(bound(high))
}
