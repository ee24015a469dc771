//! Sweeps of a structure with shared nodes, which differ in what a parent pays for one.

use crate::graph::{Children, Sharing, Tree, flags, nodes_where};
use crate::problem::quorum::Options;
use crate::solve::quorum::teams::{NEVER, Offer, Teams, leaf_costs};

/// Costs that add up beyond this are as good as each other, and cannot overflow in a team.
const DEAREST: u128 = 1 << 121;

/// A vote whose unshared parts are priced.
pub struct Structure<'a> {
    pub tree: &'a Tree,
    pub options: &'a Options,
    pub sharing: &'a Sharing,
    pub children: Children,
    /// The nodes that have a shared one below them, children first.
    pub gates: Vec<u32>,
    pub is_gate: Vec<bool>,
    /// By node. A gate's is that of the latest sweep.
    pub prices: Vec<u128>,
}

impl<'a> Structure<'a> {
    pub fn new(
        tree: &'a Tree,
        options: &'a Options,
        sharing: &'a Sharing,
        teams: &mut Teams<'_>,
    ) -> Self {
        let mut is_gate = vec![false; tree.node_count()];
        for (node, parent) in tree.branches().rev() {
            is_gate[parent] |= is_gate[node] || sharing.places(node as u32) > 1;
        }
        let children = tree.children();
        let cost_of = leaf_costs(tree, options);
        let mut prices = vec![0; tree.node_count()];
        let mut offers = Vec::new();
        for node in (0..tree.node_count() as u32).rev() {
            if is_gate[node as usize] {
                continue;
            }
            offers.clear();
            offers.extend(children.of(node).iter().map(|&node| Offer {
                cost: prices[node as usize],
                node,
            }));
            prices[node as usize] = if offers.is_empty() {
                cost_of(node)
            } else {
                teams.choose(node, &mut offers)
            };
        }
        let gates = sharing
            .order()
            .iter()
            .copied()
            .filter(|&node| is_gate[node as usize]);
        Self {
            tree,
            options,
            sharing,
            children,
            gates: gates.collect(),
            is_gate,
            prices,
        }
    }

    /// Prices every gate, and picks its team. A parent pays the `charge` for a shared node, given
    /// that node and its price. With `is_bound`, each price is lowered by its knapsack's gap, so
    /// that it is a true bound.
    pub fn sweep(
        &mut self,
        teams: &mut Teams<'_>,
        is_bound: bool,
        charge: impl Fn(u32, u128) -> u128,
    ) {
        let mut offers = Vec::new();
        for &gate in &self.gates {
            let team = self.children.of(gate);
            offers.clear();
            for &node in team {
                teams.picked[node as usize] = false;
                let original = self.sharing.original(node);
                let mut cost = self.prices[original as usize];
                if cost != NEVER && self.sharing.places(node) > 1 {
                    cost = charge(original, cost);
                }
                offers.push(Offer { cost, node });
            }
            let costs = offers
                .iter()
                .map(|offer| offer.cost)
                .filter(|&cost| cost != NEVER);
            let is_huge = costs.fold(0, u128::saturating_add) > DEAREST;
            if is_huge {
                for offer in offers.iter_mut().filter(|offer| offer.cost != NEVER) {
                    offer.cost = offer.cost.min(DEAREST / team.len() as u128);
                }
            }
            teams.gap = 0;
            let price = teams.choose(gate, &mut offers);
            self.prices[gate as usize] = match (is_bound, is_huge) {
                _ if price == NEVER => NEVER,
                (true, _) => price - teams.gap,
                (false, true) => DEAREST,
                (false, false) => price,
            };
            teams.budget.spend(16 * team.len());
        }
    }

    /// Whether each node is called on, if every node that is calls on the team that is `picked`.
    pub fn called_on(&self, picked: &[bool]) -> Vec<bool> {
        let mut is_called = vec![false; self.tree.node_count()];
        is_called[0] = true;
        for &node in self.sharing.order().iter().rev() {
            if let Some(parent) = self.tree.parent(node) {
                is_called[node as usize] |= is_called[parent as usize] && picked[node as usize];
            }
            is_called[self.sharing.original(node) as usize] |= is_called[node as usize];
        }
        is_called
    }

    /// The leaves that are called on or given, ascending, and their cost.
    pub fn plan(&self, is_called: &[bool]) -> (Vec<u32>, u128) {
        let given = flags(self.tree.node_count(), &self.options.given);
        let is_leaf = |node: u32| self.children.of(node).is_empty() && !self.sharing.is_echo(node);
        let plan = nodes_where(given.len(), |node| {
            given[node] || (is_called[node] && is_leaf(node as u32))
        });
        let cost = plan.iter().map(|&leaf| self.prices[leaf as usize]).sum();
        (plan, cost)
    }
}
