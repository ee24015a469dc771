//! The cheapest items that together reach a weight.
//!
//! Taking items by cost per weight until the next would suffice gives a base that an optimum seldom
//! differs from, except near where it stops. So items are considered outward from there (Pisinger's
//! expanding core), and a front holds every change to the base that no other beats in both weight
//! and cost. A change is dropped when even fractions of the items still to come could not make it
//! beat the best team known. Nothing else is dropped, so the best team is optimal once the front is
//! empty. The work follows the number of changes, not the size of the weights.
//!
//! Where costs follow weights that drops little. Then stronger bounds say what a team could cost at
//! best, and searches of a few dozen items at a time look for one that costs just that.

mod bound;
mod item;
mod search;

pub use item::Item;

use crate::solve::budget::Budget;
use bound::CommonDivisor;
use item::{common_unit, greedy_base};
use search::{Target, WORK_OF_A_CHANGE, search};

/// The work of the first search, and of the last.
const FIRST_WORK: u64 = (WORK_OF_A_CHANGE as u64) << 20;
const LAST_WORK: u64 = (WORK_OF_A_CHANGE as u64) << 27;
/// How many small searches come between them. The first have this many items on each side of the
/// split, and every few rounds there is one more.
const ROUNDS: usize = 36;
const FIRST_SIDE: usize = 15;
const STRIDES: [usize; 6] = [1, 2, 4, 8, 16, 64];

/// Some items, and by how much a cheaper team may exist.
pub struct Team {
    pub members: Vec<usize>,
    pub gap: i128,
}

/// Items by ascending cost per weight, and the best team so far.
struct Knapsack {
    items: Vec<Item>,
    taken: Vec<bool>,
    /// Its `to_beat` is the cost of that team.
    target: Target,
}

/// The cheapest of the `items` that weigh at least `needed`, which is above 0 and at most their
/// sum.
pub fn cheapest(mut items: Vec<Item>, needed: i128, budget: &mut Budget) -> Team {
    // In lowest terms, "cheaper by at least 1" is the strongest test that a bound can be put to.
    let weight_unit = common_unit(items.iter().map(|item| item.weight));
    let cost_unit = common_unit(items.iter().map(|item| item.cost));
    for item in &mut items {
        item.weight /= weight_unit;
        item.cost /= cost_unit;
    }
    let needed = (needed + weight_unit - 1) / weight_unit;

    // The sort is stable, so of equal items the first is taken.
    let mut order: Vec<usize> = (0..items.len()).collect();
    order.sort_by(|&a, &b| items[a].compare_rate(items[b]));
    let mut knapsack = Knapsack {
        items: order.iter().map(|&at| items[at]).collect(),
        taken: Vec::new(),
        target: Target {
            needed,
            to_beat: i128::MAX,
            floor: 0,
        },
    };
    knapsack.solve(budget);
    let members = without_spares(&knapsack.items, &knapsack.taken, needed);
    let cost: i128 = members.iter().map(|&at| knapsack.items[at].cost).sum();
    Team {
        members: members.into_iter().map(|at| order[at]).collect(),
        gap: (cost - knapsack.target.floor) * cost_unit,
    }
}

impl Knapsack {
    fn solve(&mut self, budget: &mut Budget) {
        budget.lend(FIRST_WORK, |budget| self.search_all(budget));
        if self.is_proved() {
            return;
        }
        let divisor = CommonDivisor::of(&self.items);
        self.target.needed = divisor.round_up(&self.items, self.target.needed);
        self.target.floor = bound::by_fractions(&self.items, self.target.needed);
        if budget.spend(2000 * self.items.len()) {
            let floor = bound::by_fewest_items(&self.items, self.target.needed);
            self.target.floor = floor.max(self.target.floor);
        }
        for round in 0..ROUNDS {
            if self.is_proved() || budget.is_spent() {
                return;
            }
            self.search_core(round, &divisor.exceptions, budget);
        }
        if !self.is_proved() {
            budget.lend(LAST_WORK, |budget| self.search_all(budget));
        }
    }

    fn is_proved(&self) -> bool {
        self.target.to_beat <= self.target.floor
    }

    fn adopt(&mut self, taken: Vec<bool>) {
        self.target.to_beat = total(&self.items, &taken).cost;
        self.taken = taken;
    }

    fn search_all(&mut self, budget: &mut Budget) {
        let searched = search(&self.items, self.target, budget);
        if let Some(taken) = searched.team {
            self.adopt(taken);
        }
        if searched.is_complete {
            self.target.floor = self.target.to_beat;
        }
    }

    /// Searches the `exceptions` to the common divisor and some items round the split, and leaves
    /// the others as in the greedy base. Each `round` takes other items, further apart.
    fn search_core(&mut self, round: usize, exceptions: &[usize], budget: &mut Budget) {
        let items = &self.items;
        let mut taken = vec![false; items.len()];
        let (split, _) = greedy_base(items, self.target.needed);
        taken[..split].fill(true);
        let side = FIRST_SIDE + round / STRIDES.len() - exceptions.len() / 2;
        let stride = STRIDES[round % STRIDES.len()].min(items.len().div_ceil(2 * side));
        let shift = round / STRIDES.len() % stride;
        let mut core: Vec<usize> = (0..split)
            .rev()
            .skip(shift)
            .step_by(stride)
            .take(side)
            .collect();
        core.extend((split..items.len()).step_by(stride).take(side));
        core.extend(exceptions);
        core.sort_unstable();
        core.dedup();
        for &at in &core {
            taken[at] = false;
        }

        let fixed = total(items, &taken);
        let target = Target {
            needed: self.target.needed - fixed.weight,
            to_beat: self.target.to_beat - fixed.cost,
            floor: self.target.floor - fixed.cost,
        };
        let members: Vec<Item> = core.iter().map(|&at| items[at]).collect();
        if let Some(team) = search(&members, target, budget).team {
            for (at, is_taken) in core.into_iter().zip(team) {
                taken[at] = is_taken;
            }
            self.adopt(taken);
        }
    }
}

fn total(items: &[Item], taken: &[bool]) -> Item {
    let members = items.iter().zip(taken).filter(|&(_, &is_taken)| is_taken);
    Item {
        weight: members.clone().map(|(item, _)| item.weight).sum(),
        cost: members.map(|(item, _)| item.cost).sum(),
    }
}

/// The indices of the `taken` items, less any that cost nothing and were taken without being
/// needed.
fn without_spares(items: &[Item], taken: &[bool], needed: i128) -> Vec<usize> {
    let members = (0..items.len()).filter(|&at| taken[at]);
    let weight: i128 = members.clone().map(|at| items[at].weight).sum();
    let mut surplus = weight - needed;
    let mut team = Vec::new();
    for at in members.rev() {
        if items[at].weight <= surplus {
            surplus -= items[at].weight;
        } else {
            team.push(at);
        }
    }
    team
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    /// Costs follow weights: alone, in round lots, with a fee, or rounded.
    fn correlated(rng: &mut fastrand::Rng, kind: usize, count: usize, heaviest: i128) -> Vec<Item> {
        let item = |at| {
            let drawn = rng.i128(1..=heaviest);
            let weight = if kind == 1 && at > 1 {
                (drawn / 10 + 1) * 10
            } else {
                drawn
            };
            let cost = [weight, weight, 7 * weight + 90, (37 * weight + 5) / 10][kind];
            Item { weight, cost }
        };
        (0..count).map(item).collect()
    }

    fn by_table(items: &[Item], needed: usize) -> i128 {
        let mut least = vec![i128::MAX / 2; needed + 1];
        least[0] = 0;
        for item in items {
            for weight in (1..=needed).rev() {
                let with = least[weight.saturating_sub(item.weight as usize)] + item.cost;
                least[weight] = least[weight].min(with);
            }
        }
        least[needed]
    }

    fn cost_of(items: &[Item], needed: i128, team: &Team) -> i128 {
        assert!(
            team.members
                .iter()
                .map(|&at| items[at].weight)
                .sum::<i128>()
                >= needed
        );
        team.members.iter().map(|&at| items[at].cost).sum()
    }

    #[test]
    fn teams_and_bounds_agree_with_a_plain_table() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..160 {
            let items = correlated(&mut rng, round % 4, 1 + round % 53, 600);
            let needed = rng.i128(1..=items.iter().map(|item| item.weight).sum());
            let best = by_table(&items, needed as usize);
            let rounded = CommonDivisor::of(&items).round_up(&items, needed);
            assert!(
                bound::by_fewest_items(&items, rounded) <= best,
                "round {round}"
            );
            for time in [Duration::ZERO, Duration::MAX] {
                let team = cheapest(items.clone(), needed, &mut Budget::new(time));
                let cost = cost_of(&items, needed, &team);
                assert!(cost - team.gap <= best && best <= cost, "round {round}");
                assert!(time.is_zero() || team.gap == 0);
            }
        }
    }

    #[test]
    fn round_lots_and_fees_are_proved_on_long_lists() {
        let mut rng = fastrand::Rng::with_seed(2);
        for kind in [1, 2] {
            let items = correlated(&mut rng, kind, 400, 1_000_000);
            let needed = items.iter().map(|item| item.weight).sum::<i128>() / 2 + 1;
            let budget = &mut Budget::new(Duration::MAX).of_work(8 * FIRST_WORK);
            let team = cheapest(items.clone(), needed, budget);
            assert!(
                cost_of(&items, needed, &team) > 0 && team.gap == 0,
                "kind {kind}"
            );
        }
    }
}
