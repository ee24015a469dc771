//! The sweep in general: offers carry a cost and their node, and each team's choice is recorded.

use super::goal::weight_to_win;
use super::knapsack::{self, Item};
use super::sweep::sweep;
use crate::error::Error;
use crate::graph::{Tree, flags};
use crate::problem::quorum::Options;
use crate::solve::budget::Budget;
use std::collections::BTreeMap;

/// The cost of a node that cannot be won.
pub const NEVER: u128 = u128::MAX;

/// What it costs to win a node. The cheaper comes first, and of equals the earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offer {
    pub cost: u128,
    pub node: u32,
}

/// What each leaf costs: nothing if it is given, and `NEVER` if it is excluded.
pub fn leaf_costs(tree: &Tree, options: &Options) -> impl Fn(u32) -> u128 {
    let given = flags(tree.node_count(), &options.given);
    let excluded = flags(tree.node_count(), &options.excluded);
    move |leaf| {
        let at = leaf as usize;
        if excluded[at] {
            NEVER
        } else {
            options.cost_of(at) * u128::from(!given[at])
        }
    }
}

/// The root's cost.
pub fn cheapest(tree: &Tree, teams: &mut Teams<'_>) -> Result<u128, Error> {
    let cost_of = leaf_costs(tree, teams.options);
    let leaf = |node| Offer {
        cost: cost_of(node),
        node,
    };
    let root = sweep(tree, leaf, |node, offers| Offer {
        cost: teams.choose(node, offers),
        node,
    });
    if root.cost == NEVER {
        Err(teams.blame())
    } else {
        Ok(root.cost)
    }
}

/// The choices that have been made.
pub struct Teams<'a> {
    options: &'a Options,
    pub budget: &'a mut Budget,
    /// By node: whether it is in its parent's cheapest team.
    pub picked: Vec<bool>,
    shortfalls: BTreeMap<u32, Shortfall>,
    /// By how much all the knapsacks together may have missed their cheapest teams.
    pub gap: u128,
    /// The most work that goes to one knapsack.
    pub effort: u64,
}

/// Why a node cannot be won.
struct Shortfall {
    needed: u128,
    available: u128,
    /// A child whose own shortfall is enough to explain this one.
    culprit: Option<u32>,
}

impl<'a> Teams<'a> {
    pub fn new(tree: &Tree, options: &'a Options, budget: &'a mut Budget) -> Self {
        Self {
            options,
            budget,
            picked: vec![false; tree.node_count()],
            shortfalls: BTreeMap::new(),
            gap: 0,
            effort: u64::MAX,
        }
    }

    /// Picks the cheapest of the `offers` that win the `node`, and returns their cost.
    pub fn choose(&mut self, node: u32, offers: &mut [Offer]) -> u128 {
        let total = self.weigh(offers.iter());
        let needed = weight_to_win(self.options.threshold_of(node), total, self.options.block);
        let available = self.weigh(offers.iter().filter(|offer| offer.cost != NEVER));
        if available < needed {
            let shortfall = Shortfall {
                needed,
                available,
                culprit: self.culprit(offers, needed - available),
            };
            self.shortfalls.insert(node, shortfall);
            return NEVER;
        }
        if needed == 0 {
            return 0;
        }
        // Among equal weights the cheapest few are the best team.
        let each = self.weight(&offers[0]);
        if offers.iter().all(|offer| self.weight(offer) == each) {
            let size = needed.div_ceil(each) as usize;
            offers.select_nth_unstable(size - 1);
            return self.pick(offers[..size].iter().copied());
        }
        self.choose_by_knapsack(offers, needed)
    }

    fn choose_by_knapsack(&mut self, offers: &mut [Offer], needed: u128) -> u128 {
        // Ties go by input order, which the sweep does not keep.
        offers.sort_unstable_by_key(|offer| offer.node);
        let useful: Vec<Offer> = offers
            .iter()
            .copied()
            .filter(|offer| offer.cost != NEVER && self.weight(offer) > 0)
            .collect();
        let items = useful.iter().map(|offer| Item {
            weight: self.weight(offer) as i128,
            cost: offer.cost as i128,
        });
        let items = items.collect();
        let solve = |budget: &mut Budget| knapsack::cheapest(items, needed as i128, budget);
        let team = self.budget.lend(self.effort, solve);
        self.gap += team.gap as u128;
        self.pick(team.members.into_iter().map(|at| useful[at]))
    }

    fn weight(&self, offer: &Offer) -> u128 {
        self.options.weight_of(offer.node as usize)
    }

    fn weigh<'o>(&self, offers: impl Iterator<Item = &'o Offer>) -> u128 {
        offers.map(|offer| self.weight(offer)).sum()
    }

    /// Records the `team`, and returns its cost.
    fn pick(&mut self, team: impl Iterator<Item = Offer>) -> u128 {
        let mut cost = 0;
        for member in team {
            self.picked[member.node as usize] = true;
            cost += member.cost;
        }
        cost
    }

    /// The first inner child that cannot be won, if all such would make up the weight `lacking`.
    fn culprit(&self, offers: &[Offer], lacking: u128) -> Option<u32> {
        let lost = offers
            .iter()
            .filter(|offer| self.weight(offer) > 0 && self.shortfalls.contains_key(&offer.node));
        if self.weigh(lost.clone()) < lacking {
            return None;
        }
        lost.map(|offer| offer.node).min()
    }

    /// Follows the root's failure down to a node whose own threshold or leaves are the cause.
    pub fn blame(&self) -> Error {
        let mut node = 0;
        let Some(mut shortfall) = self.shortfalls.get(&node) else {
            // The root is alone, and excluded.
            return Error::Unattainable {
                node,
                needed: 1,
                available: 0,
            };
        };
        while let Some(child) = shortfall.culprit {
            node = child;
            shortfall = &self.shortfalls[&child];
        }
        Error::Unattainable {
            node,
            needed: shortfall.needed,
            available: shortfall.available,
        }
    }
}
