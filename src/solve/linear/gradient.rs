//! Rough prices for a program that is too large for the engine, by gradient steps.
//!
//! Shares move toward the columns that earn more than they cost, and prices toward the rows that
//! get too little (the primal-dual hybrid gradient, with Pock and Chambolle's step sizes). The two
//! circle the solution, so every round starts again from the mean of the last.

use super::{Program, Solved};
use crate::solve::budget::Budget;

/// How fast prices move against shares.
const PACE: f64 = 0.4;
const STEPS_OF_A_ROUND: usize = 32;
/// The most rounds, and the most visits to entries.
const MOST_ROUNDS: usize = 16;
const MOST_VISITS: usize = 1 << 28;

pub fn solve(program: &Program, budget: &mut Budget) -> Solved {
    let Program {
        costs,
        rows,
        entries,
    } = program;
    // In units of each row's worth, all prices are near 1 and one size of step suits them all.
    let mut spans = vec![f64::MIN_POSITIVE; costs.len()];
    let mut price_steps = Vec::new();
    for row in rows {
        let mut span = 0.0;
        for &(column, entry) in &entries[row.entries.clone()] {
            spans[column as usize] += row.worth * entry.abs();
            span += entry.abs();
        }
        price_steps.push(PACE * row.worth / span);
    }
    let share_steps = Vec::from_iter(spans.into_iter().map(|span| 1.0 / span / PACE));
    let mut now = Solved {
        shares: vec![0.5; costs.len()],
        prices: rows.iter().map(|row| row.worth / 2.0).collect(),
    };
    let mut earnings = vec![0.0; costs.len()];
    let mut ahead = now.shares.clone();
    let rounds = (MOST_VISITS / (STEPS_OF_A_ROUND * entries.len())).clamp(2, MOST_ROUNDS);
    for _ in 0..rounds {
        let mut mean = Solved {
            shares: vec![0.0; costs.len()],
            prices: vec![0.0; rows.len()],
        };
        for _ in 0..STEPS_OF_A_ROUND {
            budget.spend((entries.len() + costs.len()) / 2);
            if budget.deadline().has_passed() {
                return now;
            }
            for (at, row) in rows.iter().enumerate() {
                let entries = &entries[row.entries.clone()];
                let given = |&(column, entry): &(u32, f64)| entry * ahead[column as usize];
                let lacking = row.need - entries.iter().map(given).sum::<f64>();
                let price = (now.prices[at] + price_steps[at] * lacking).max(0.0);
                for &(column, entry) in entries {
                    earnings[column as usize] += price * entry;
                }
                now.prices[at] = price;
                mean.prices[at] += price / STEPS_OF_A_ROUND as f64;
            }
            for (at, share) in now.shares.iter_mut().enumerate() {
                let profit = std::mem::take(&mut earnings[at]) - costs[at];
                let next = (*share + share_steps[at] * profit).clamp(0.0, 1.0);
                ahead[at] = 2.0 * next - std::mem::replace(share, next);
                mean.shares[at] += next / STEPS_OF_A_ROUND as f64;
            }
        }
        now = mean;
        ahead.clone_from(&now.shares);
    }
    now
}
