//! The search outward from the greedy base.

use super::item::{Item, greedy_base};
use crate::solve::budget::Budget;

/// The most changes in a front.
const MAX_FRONT: usize = 1 << 22;
/// So many changes are made even when no time is left, which settles any small team.
const FREE_CHANGES: usize = 1 << 12;
/// What making one change costs, in units of work.
pub const WORK_OF_A_CHANGE: usize = 8;
/// A front of this size, and then of each double, is paired with one made of the next items.
const FIRST_PAIRING: usize = 1 << 6;

/// What a search is after: a team that costs less than `to_beat`, and no less than `floor` is
/// possible.
#[derive(Clone, Copy)]
pub struct Target {
    pub needed: i128,
    pub to_beat: i128,
    pub floor: i128,
}

pub struct Searched {
    /// Whether each item is in the best team that was found, if one met the target.
    pub team: Option<Vec<bool>>,
    /// Whether no better team exists.
    pub is_complete: bool,
}

/// Searches the `items`, which ascend in cost per weight and together weigh what is needed.
pub fn search(items: &[Item], target: Target, budget: &mut Budget) -> Searched {
    let mut search = Search::new(items, target, budget);
    let is_complete = search.run().is_some();
    Searched {
        team: search.best_lists.map(|lists| search.team(lists)),
        is_complete,
    }
}

/// Items added to the base or taken from it: their net weight and cost, and their list.
#[derive(Clone, Copy)]
struct Change {
    weight: i128,
    cost: i128,
    list: u32,
}

const NO_CHANGE: Change = Change {
    weight: 0,
    cost: 0,
    list: ItemLists::EMPTY,
};

impl Change {
    /// The order of a front: the heavier first, and of equals the cheaper.
    fn precedes(&self, other: &Self) -> bool {
        (-self.weight, self.cost) < (-other.weight, other.cost)
    }
}

/// Linked lists of changed items, which share their tails. A list is the index of its last entry.
struct ItemLists(Vec<Entry>);

#[derive(Clone, Copy)]
struct Entry {
    item: u32,
    before: u32,
}

impl ItemLists {
    const EMPTY: u32 = 0;

    fn new() -> Self {
        // The first entry is never read. It holds the place of the empty list.
        Self(vec![Entry {
            item: 0,
            before: Self::EMPTY,
        }])
    }

    /// The list that is `before` and then `item`.
    fn extend(&mut self, before: u32, item: usize) -> u32 {
        self.0.push(Entry {
            item: item as u32,
            before,
        });
        self.0.len() as u32 - 1
    }

    /// Flips the flag of each item on the `list`.
    fn flip(&self, mut list: u32, taken: &mut [bool]) {
        while list != Self::EMPTY {
            let entry = self.0[list as usize];
            taken[entry.item as usize] ^= true;
            list = entry.before;
        }
    }
}

/// The items `start..end`, around the split, that have been considered.
#[derive(Clone, Copy)]
struct Core {
    start: usize,
    end: usize,
}

struct Search<'a> {
    items: &'a [Item],
    /// The base is the items before this one.
    split: usize,
    /// The weight by which the base falls short.
    lacking: i128,
    lists: ItemLists,
    /// The cheapest change known to reach the goal, as up to two lists.
    best_cost: i128,
    best_lists: Option<[u32; 2]>,
    /// No change that reaches the goal costs less.
    floor: i128,
    /// How many changes have been made, and for how many of them the budget has paid.
    changes: usize,
    paid: usize,
    budget: &'a mut Budget,
}

impl<'a> Search<'a> {
    fn new(items: &'a [Item], target: Target, budget: &'a mut Budget) -> Self {
        let (split, lacking) = greedy_base(items, target.needed);
        // The base and the next item make the first team to beat.
        let mut lists = ItemLists::new();
        let greedy = lists.extend(ItemLists::EMPTY, split);
        let base_cost: i128 = items[..split].iter().map(|item| item.cost).sum();
        let to_beat = target.to_beat - base_cost;
        Self {
            items,
            split,
            lacking,
            lists,
            best_cost: items[split].cost.min(to_beat),
            best_lists: (items[split].cost < to_beat).then_some([greedy, ItemLists::EMPTY]),
            floor: target.floor - base_cost,
            changes: 0,
            paid: 0,
            budget,
        }
    }

    /// Searches until the best team is proved. `None` if it gives up first.
    fn run(&mut self) -> Option<()> {
        let mut core = Core {
            start: self.split,
            end: self.split,
        };
        let mut front = vec![NO_CHANGE];
        let mut pair_at = FIRST_PAIRING;
        while let Some(item) = self.widen(&mut core) {
            front = self.offer(&front, item, Some(core));
            if front.len() >= pair_at {
                pair_at = 2 * front.len();
                let tried = self.pair(&front, core);
                if tried.end - tried.start == self.items.len() {
                    break;
                }
            }
            if front.is_empty() || self.best_cost <= self.floor {
                break;
            }
            if front.len() > MAX_FRONT || self.must_stop() {
                return None;
            }
        }
        Some(())
    }

    fn must_stop(&mut self) -> bool {
        let unpaid = self.changes - std::mem::replace(&mut self.paid, self.changes);
        !self.budget.spend(WORK_OF_A_CHANGE * unpaid) && self.changes > FREE_CHANGES
    }

    /// Widens the core by one item, on alternate sides, and returns it.
    fn widen(&self, core: &mut Core) -> Option<usize> {
        let is_turn_of_end = core.start == 0 || core.end - self.split <= self.split - core.start;
        if is_turn_of_end && core.end < self.items.len() {
            core.end += 1;
            return Some(core.end - 1);
        }
        core.start = core.start.checked_sub(1)?;
        Some(core.start)
    }

    /// Merges the `front` as it is with the front in which `item` is changed too. With a `core`,
    /// hopeless changes are dropped.
    fn offer(&mut self, front: &[Change], item: usize, core: Option<Core>) -> Vec<Change> {
        // An item of the base is changed by leaving it out.
        let sign = if item < self.split { -1 } else { 1 };
        let Item { weight, cost } = self.items[item];
        let changed = front.iter().map(|old| Change {
            weight: old.weight + sign * weight,
            cost: old.cost + sign * cost,
            ..*old
        });
        let mut old = front.iter().copied().peekable();
        let mut new = changed.peekable();
        let mut merged = Vec::with_capacity(front.len());
        let mut least = i128::MAX;
        self.changes += front.len();
        loop {
            let is_new = match (old.peek(), new.peek()) {
                (Some(old), Some(new)) => new.precedes(old),
                (old, _) => old.is_none(),
            };
            let next = if is_new { new.next() } else { old.next() };
            let Some(mut change) = next else {
                return merged;
            };
            // All before it weigh as much or more, so it is beaten unless it is the cheapest yet.
            if change.cost >= least {
                continue;
            }
            least = change.cost;
            let is_best = change.weight >= self.lacking && change.cost < self.best_cost;
            if is_best {
                self.best_cost = change.cost;
            }
            let has_hope = core.is_none_or(|core| self.has_hope(change, core));
            // Entries are never freed, so only a change that lives on gets one.
            if is_new && (is_best || has_hope) {
                change.list = self.lists.extend(change.list, item);
            }
            if is_best {
                self.best_lists = Some([change.list, ItemLists::EMPTY]);
            }
            if has_hope {
                merged.push(change);
            }
        }
    }

    /// Whether the `change` could still beat the best, if weight traded at the best rate left
    /// outside the `core`.
    fn has_hope(&self, change: Change, core: Core) -> bool {
        let room = self.best_cost - 1 - change.cost;
        let short = self.lacking - change.weight;
        if short > 0 {
            // It must buy weight, and no item to come is cheaper than the next.
            let purchase = Item {
                weight: short,
                cost: room,
            };
            let next = self.items.get(core.end);
            room >= 0 && next.is_some_and(|next| next.compare_rate(purchase).is_le())
        } else {
            // It must sell its surplus, and no item left in the base saves more than the last.
            let sale = Item {
                weight: -short,
                cost: -room,
            };
            let last = self.items[..core.start].last();
            last.is_some_and(|last| last.compare_rate(sale).is_ge())
        }
    }

    /// Meets in the middle: tries every change of the `front` with every change of the next few
    /// items, and returns the `core` widened by those.
    ///
    /// Where costs follow weights no bound helps until a team hits the goal exactly, and this finds
    /// one with the square root of the work.
    fn pair(&mut self, front: &[Change], mut core: Core) -> Core {
        let mut others = vec![NO_CHANGE];
        while others.len() < front.len() && !self.must_stop() {
            let Some(item) = self.widen(&mut core) else {
                break;
            };
            others = self.offer(&others, item, None);
        }
        // The lightest partner that suffices is the cheapest, and as the front gets lighter that
        // partner can only get heavier.
        let mut partners = others.iter().rev().peekable();
        for change in front {
            let short = self.lacking - change.weight;
            while partners.peek().is_some_and(|other| other.weight < short) {
                partners.next();
            }
            if let Some(other) = partners.peek()
                && change.cost + other.cost < self.best_cost
            {
                self.best_cost = change.cost + other.cost;
                self.best_lists = Some([change.list, other.list]);
            }
        }
        core
    }

    fn team(&self, lists: [u32; 2]) -> Vec<bool> {
        let mut taken: Vec<bool> = (0..self.items.len())
            .map(|item| item < self.split)
            .collect();
        for list in lists {
            self.lists.flip(list, &mut taken);
        }
        taken
    }
}
