//! Sweeps of the gates, which differ in what a parent pays for a shared node.

use crate::graph::{flags, nodes_where};
use crate::solve::budget::Deadline;
use crate::solve::quorum::parts::Parts;
use crate::solve::quorum::teams::{NEVER, Offer, Teams};

/// Costs that add up beyond this are as good as each other, and cannot overflow in a team.
const DEAREST: u128 = 1 << 121;
/// A sweep's prices are only a start, so a gate's knapsack gets this work and little more.
const BRIEF_WORK: u64 = 1 << 14;
const WORK_OF_A_MEMBER: usize = 16;

/// Which way the prices of a sweep may be wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lean {
    High,
    Low,
}

impl Parts<'_> {
    /// Prices every gate, and picks its team. A parent pays the `charge` for a member, given its
    /// place and its price. Returns false if a `deadline` has left that half done.
    pub fn sweep(
        &mut self,
        teams: &mut Teams<'_>,
        lean: Lean,
        deadline: Option<Deadline>,
        charge: impl Fn(u32, u128) -> u128,
    ) -> bool {
        let mut offers = Vec::new();
        for (step, gate) in self.options.bottom_up(self.tree).enumerate() {
            if deadline.is_some_and(|deadline| deadline.interrupts(step)) {
                return false;
            }
            if !self.is_gate[gate as usize] {
                continue;
            }
            let team = self.children.of(gate);
            offers.clear();
            for &node in team {
                teams.picked[node as usize] = false;
                let original = self.options.original(node);
                let cost = match self.prices[original as usize] {
                    NEVER => NEVER,
                    price => charge(node, price),
                };
                offers.push(Offer { cost, node });
            }
            let is_huge = cap(&mut offers);
            let work = WORK_OF_A_MEMBER * team.len();
            let gap_of_parts = std::mem::take(&mut teams.gap);
            teams.effort = BRIEF_WORK + work as u64;
            let price = teams.choose(gate, &mut offers);
            self.prices[gate as usize] = match lean {
                _ if price == NEVER => NEVER,
                Lean::Low => price - teams.gap,
                Lean::High if is_huge => DEAREST,
                Lean::High => price,
            };
            teams.gap = gap_of_parts;
            teams.budget.spend(work);
        }
        true
    }

    /// A sweep that stops at the deadline of the `teams`.
    pub fn try_sweep(
        &mut self,
        teams: &mut Teams<'_>,
        lean: Lean,
        charge: impl Fn(u32, u128) -> u128,
    ) -> bool {
        let deadline = teams.budget.deadline();
        self.sweep(teams, lean, Some(deadline), charge)
    }

    /// Whether some gate is more than an AND or an OR.
    pub fn has_counting(&self) -> bool {
        let mut gates = (0..self.is_gate.len()).filter(|&node| self.is_gate[node]);
        gates.any(|gate| {
            let weights = || self.open_members(gate as u32).map(|member| member.weight);
            let need = self.lacking(gate as u32);
            let spare = weights().sum::<u128>().saturating_sub(need);
            weights().any(|weight| weight < need && weight <= spare)
        })
    }

    /// Whether each node is called on, if the `first` are, and every node that is calls on the team
    /// that is `picked`.
    pub fn called_on(&self, first: &[u32], picked: &[bool]) -> Vec<bool> {
        let mut is_called = flags(self.tree.node_count(), first);
        for node in self.options.bottom_up(self.tree).rev() {
            if let Some(parent) = self.tree.parent(node) {
                is_called[node as usize] |= is_called[parent as usize] && picked[node as usize];
            }
            is_called[self.options.original(node) as usize] |= is_called[node as usize];
        }
        is_called
    }

    /// The leaves that are called on or given, ascending, and their cost.
    pub fn plan(&self, is_called: &[bool]) -> (Vec<u32>, u128) {
        let given = flags(self.tree.node_count(), &self.options.given);
        let is_leaf =
            |node: u32| self.children.of(node).is_empty() && self.options.original(node) == node;
        let plan = nodes_where(given.len(), |node| {
            given[node] || (is_called[node] && is_leaf(node as u32))
        });
        let cost = plan.iter().map(|&leaf| self.prices[leaf as usize]).sum();
        (plan, cost)
    }
}

/// Lowers the costs of the `offers` if they add up to too much, and says whether they did.
fn cap(offers: &mut [Offer]) -> bool {
    let most = DEAREST / offers.len() as u128;
    let costs = offers.iter().map(|offer| offer.cost);
    let costs = costs.filter(|&cost| cost != NEVER);
    let is_huge = costs.fold(0, u128::saturating_add) > DEAREST;
    if is_huge {
        for offer in offers.iter_mut().filter(|offer| offer.cost != NEVER) {
            offer.cost = offer.cost.min(most);
        }
    }
    is_huge
}
