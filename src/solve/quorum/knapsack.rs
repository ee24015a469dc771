//! The cheapest items that together reach a weight.
//!
//! Taking items by cost per weight until the next would suffice gives a base that an optimum seldom differs from,
//! except near where it stops. So items are considered outward from there (Pisinger's expanding core), and a front
//! holds every change to the base that no other beats in both weight and cost. A change is dropped when even
//! fractions of the items still to come could not make it beat the best team known. Nothing else is dropped, so the
//! best team is optimal once the front is empty. The work follows the number of changes, not the size of the weights.

use std::cmp::Ordering;

/// The most changes in a front, and the most in all fronts together.
const MAX_FRONT: usize = 1 << 22;
const MAX_WORK: usize = 1 << 27;
/// A front of this size, and then of each double, is paired with one made of the next items.
const FIRST_PAIRING: usize = 1 << 6;

#[derive(Clone, Copy)]
pub struct Item {
    pub weight: i128,
    pub cost: i128,
}

/// Items added to the base or taken from it: the net weight and cost, and the last entry of their trail.
#[derive(Clone, Copy)]
struct Change {
    weight: i128,
    cost: i128,
    trail: u32,
}

const NO_CHANGE: Change = Change {
    weight: 0,
    cost: 0,
    trail: 0,
};

/// The indices of the cheapest `items` that weigh at least `needed`, or `None` past the limit of work.
///
/// Weights are positive and together reach `needed`, which is positive too.
pub fn cheapest(mut items: Vec<Item>, needed: i128) -> Option<Vec<usize>> {
    // In lowest terms, "cheaper by at least 1" is the strongest test that a bound can be put to.
    let weight_unit = items.iter().fold(0, |unit, item| gcd(item.weight, unit));
    let cost_unit = items
        .iter()
        .fold(0, |unit, item| gcd(item.cost, unit))
        .max(1);
    for item in &mut items {
        *item = Item {
            weight: item.weight / weight_unit,
            cost: item.cost / cost_unit,
        };
    }
    let needed = (needed + weight_unit - 1) / weight_unit;

    let mut order: Vec<usize> = (0..items.len()).collect();
    order.sort_by(|&a, &b| {
        compare(
            items[a].cost,
            items[b].weight,
            items[b].cost,
            items[a].weight,
        )
    });
    let sorted: Vec<Item> = order.iter().map(|&at| items[at]).collect();
    let (mut split, mut lacking) = (0, needed);
    while sorted[split].weight < lacking {
        lacking -= sorted[split].weight;
        split += 1;
    }
    let mut search = Search {
        items: &sorted,
        split,
        lacking,
        trails: vec![(0, 0), (split as u32, 0)],
        best_cost: sorted[split].cost,
        best_trails: [1, 0],
        work: 0,
    };
    search.run()?;
    let taken = search.best_team();

    // An item that costs nothing may have been taken without being needed.
    let mut surplus = (0..sorted.len())
        .filter(|&at| taken[at])
        .map(|at| sorted[at].weight)
        .sum::<i128>()
        - needed;
    let is_needed = |&at: &usize| {
        let spare = sorted[at].weight <= surplus;
        surplus -= if spare { sorted[at].weight } else { 0 };
        !spare
    };
    Some(
        (0..sorted.len())
            .rev()
            .filter(|&at| taken[at])
            .filter(is_needed)
            .map(|at| order[at])
            .collect(),
    )
}

struct Search<'a> {
    /// By ascending cost per weight. The base is those before `split`, and is short of the goal by `lacking`.
    items: &'a [Item],
    split: usize,
    lacking: i128,
    /// Linked lists of changed items, each entry `(item, entry before)`. Entry 0 is the empty list.
    trails: Vec<(u32, u32)>,
    /// The cheapest change known to reach the goal, as up to two trails.
    best_cost: i128,
    best_trails: [u32; 2],
    work: usize,
}

/// The items `start..end`, around the split, that have been considered.
#[derive(Clone, Copy)]
struct Core {
    start: usize,
    end: usize,
}

impl Search<'_> {
    fn run(&mut self) -> Option<()> {
        let (mut core, mut front) = (
            Core {
                start: self.split,
                end: self.split,
            },
            vec![NO_CHANGE],
        );
        let mut pair_at = FIRST_PAIRING;
        while let Some(item) = self.widen(&mut core) {
            front = self.offer(&front, item, Some(core));
            if front.len() >= pair_at {
                pair_at = 2 * front.len();
                if self.pair(&front, core) {
                    break;
                }
            }
            if front.is_empty() {
                break;
            }
            if front.len() > MAX_FRONT || self.work > MAX_WORK {
                return None;
            }
        }
        Some(())
    }

    /// Widens the core by one item, on alternate sides, and returns it.
    fn widen(&self, core: &mut Core) -> Option<usize> {
        if core.end < self.items.len()
            && (core.start == 0 || core.end - self.split <= self.split - core.start)
        {
            core.end += 1;
            return Some(core.end - 1);
        }
        core.start = core.start.checked_sub(1)?;
        Some(core.start)
    }

    /// The `front`, heaviest first, with and without `item` changed. With a `core`, hopeless changes are dropped.
    fn offer(&mut self, front: &[Change], item: usize, core: Option<Core>) -> Vec<Change> {
        let sign = if item < self.split { -1 } else { 1 };
        let Item { weight, cost } = self.items[item];
        let changed = front.iter().map(|old| Change {
            weight: old.weight + sign * weight,
            cost: old.cost + sign * cost,
            ..*old
        });
        let (mut old, mut new) = (front.iter().copied().peekable(), changed.peekable());
        let (mut merged, mut least) = (Vec::with_capacity(front.len()), i128::MAX);
        self.work += front.len();
        loop {
            let is_new = match (old.peek(), new.peek()) {
                (Some(old), Some(new)) => (-new.weight, new.cost) < (-old.weight, old.cost),
                (old, _) => old.is_none(),
            };
            let Some(mut change) = (if is_new { new.next() } else { old.next() }) else {
                return merged;
            };
            if change.cost >= least {
                continue;
            }
            least = change.cost;
            let is_best = change.weight >= self.lacking && change.cost < self.best_cost;
            if is_best {
                self.best_cost = change.cost;
            }
            let has_hope = core.is_none_or(|core| self.has_hope(change, core));
            if is_new && (is_best || has_hope) {
                self.trails.push((item as u32, change.trail));
                change.trail = self.trails.len() as u32 - 1;
            }
            if is_best {
                self.best_trails = [change.trail, 0];
            }
            if has_hope {
                merged.push(change);
            }
        }
    }

    /// Whether the `change` could still beat the best, if weight traded at the best rate left outside the `core`.
    fn has_hope(&self, change: Change, core: Core) -> bool {
        let (room, short) = (
            self.best_cost - 1 - change.cost,
            self.lacking - change.weight,
        );
        if short > 0 {
            let affordable = |next: &Item| compare(short, next.cost, room, next.weight).is_le();
            return room >= 0 && self.items.get(core.end).is_some_and(affordable);
        }
        self.items[..core.start]
            .last()
            .is_some_and(|next| compare(-short, next.cost, -room, next.weight).is_ge())
    }

    /// Meets in the middle: tries every change of the `front` with every change of the next few items. Where costs
    /// follow weights no bound helps until a team hits the goal exactly, and this finds one with the square root of
    /// the work. Returns whether that used up the items, which ends the search.
    fn pair(&mut self, front: &[Change], mut core: Core) -> bool {
        let mut others = vec![NO_CHANGE];
        while others.len() < front.len() && self.work <= MAX_WORK {
            let Some(item) = self.widen(&mut core) else {
                break;
            };
            others = self.offer(&others, item, None);
        }
        let mut lightest_first = others.iter().rev().peekable();
        for change in front {
            while lightest_first
                .next_if(|other| change.weight + other.weight < self.lacking)
                .is_some()
            {}
            if let Some(other) = lightest_first
                .peek()
                .filter(|other| change.cost + other.cost < self.best_cost)
            {
                (self.best_cost, self.best_trails) =
                    (change.cost + other.cost, [change.trail, other.trail]);
            }
        }
        core.end - core.start == self.items.len()
    }

    fn best_team(&self) -> Vec<bool> {
        let mut taken: Vec<bool> = (0..self.items.len())
            .map(|item| item < self.split)
            .collect();
        for mut entry in self.best_trails {
            while entry != 0 {
                let (item, before) = self.trails[entry as usize];
                taken[item as usize] ^= true;
                entry = before;
            }
        }
        taken
    }
}

/// Compares `a * b` with `c * d` exactly. None is negative.
fn compare(a: i128, b: i128, c: i128, d: i128) -> Ordering {
    let product = |x: i128, y: i128| {
        let (low, high) = (x as u128).carrying_mul(y as u128, 0);
        (high, low)
    };
    product(a, b).cmp(&product(c, d))
}

fn gcd(mut a: i128, mut b: i128) -> i128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
