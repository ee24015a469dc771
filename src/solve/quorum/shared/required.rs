//! The bound of each gate that every plan must win, taken on its own.
//!
//! Such a gate is a knapsack, which is solved exactly and so sees what fractions miss. Its members
//! that are gates are taken to be free.

use super::circuit::Circuit;
use super::draft::Draft;
use super::mend::Mender;
use super::pool::Pool;
use super::ranges;
use crate::solve::budget::Budget;
use crate::solve::quorum::knapsack::{self, Item};

/// Returns the best of those bounds, and offers the `pool` a plan that is built on its team.
pub fn bound(circuit: &Circuit, pool: &mut Pool, budget: &mut Budget) -> u128 {
    let mut ranges = ranges::widest(circuit);
    ranges::narrow(circuit, &mut ranges);
    let gates = Vec::from_iter(circuit.gates().filter(|&gate| ranges[gate].low == 1));
    let effort = budget.work_left() / gates.len() as u64;
    let mut bound = 0;
    let mut team = Vec::new();
    for gate in gates {
        if budget.is_spent() {
            break;
        }
        let assured = |member| match circuit.is_gate(member) {
            true => 1,
            false => ranges[member].low,
        };
        let lacking = circuit
            .need(gate)
            .saturating_sub(circuit.tally(gate, assured));
        if lacking == 0 {
            continue;
        }
        let mut inputs = Vec::new();
        let mut items = Vec::new();
        for edge in circuit.team(gate) {
            let member = edge.member as usize;
            for count in assured(member)..circuit.most(member) {
                inputs.push(member);
                items.push(Item {
                    weight: edge.weight as i128,
                    cost: circuit.unit_cost(member, count) as i128,
                });
            }
        }
        budget.spend(50 * items.len());
        let solve =
            |budget: &mut Budget| knapsack::cheapest(items.clone(), lacking as i128, budget);
        let found = budget.lend(effort, solve);
        let cost: i128 = found.members.iter().map(|&at| items[at].cost).sum();
        if (cost - found.gap) as u128 > bound {
            bound = (cost - found.gap) as u128;
            team = found.members.iter().map(|&at| inputs[at]).collect();
        }
    }
    let mut draft = Draft::new(circuit, |input| ranges[input].low);
    bound += draft.cost;
    if !team.is_empty() {
        for input in team {
            draft.set(input, draft.counts[input] + 1);
        }
        Mender::new(circuit).finish(&mut draft, pool, budget);
    }
    bound
}
