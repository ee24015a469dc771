//! The cheapest items that together reach a weight.
//!
//! Taking items by cost per weight until the next would suffice gives a base that an optimum seldom
//! differs from, except near where it stops. So items are considered outward from there (Pisinger's
//! expanding core), and a front holds every change to the base that no other beats in both weight
//! and cost. A change is dropped when even fractions of the items still to come could not make it
//! beat the best team known. Nothing else is dropped, so the best team is optimal once the front is
//! empty. The work follows the number of changes, not the size of the weights.

mod item;
mod search;

pub use item::Item;

use crate::problem::gcd;

/// The indices of the cheapest `items` that weigh at least `needed`. `None` past the limit of work,
/// or if the call is cancelled.
///
/// Weights are positive and together reach `needed`, which is positive too.
pub fn cheapest(mut items: Vec<Item>, needed: i128) -> Option<Vec<usize>> {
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
    let sorted: Vec<Item> = order.iter().map(|&at| items[at]).collect();
    let taken = search::best_team(&sorted, needed)?;
    let mut team = without_spares(&sorted, &taken, needed);
    for member in &mut team {
        *member = order[*member];
    }
    Some(team)
}

/// The greatest number that divides all the `amounts`, or 1 if all are 0.
fn common_unit(amounts: impl Iterator<Item = i128>) -> i128 {
    let unit = amounts.fold(0, |unit, amount| gcd(amount as u128, unit));
    unit.max(1) as i128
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
    use crate::machine::control::{Control, Monitor};

    #[test]
    fn a_cancelled_search_gives_up() {
        // Costs follow weights, so that no bound ends the search at once.
        let mut rng = fastrand::Rng::with_seed(1);
        let weights: Vec<i128> = (0..20).map(|_| rng.i128(1 << 40..1 << 41)).collect();
        let needed = weights.iter().sum::<i128>() / 2;
        let items: Vec<Item> = weights
            .iter()
            .map(|&weight| Item {
                weight,
                cost: weight,
            })
            .collect();

        let monitor = Monitor::new();
        let control = Control {
            monitor: Some(monitor.clone()),
            ..Control::default()
        };
        assert!(control.apply(|| cheapest(items.clone(), needed)).is_some());
        monitor.cancel();
        assert_eq!(control.apply(|| cheapest(items, needed)), None);
    }
}
