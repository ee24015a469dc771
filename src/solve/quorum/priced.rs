//! The sweep in general: offers carry a cost and their node, and each team's choice is recorded.

use super::knapsack::{self, Item};
use super::sweep::sweep;
use super::weight_to_win;
use crate::error::Error;
use crate::graph::{Tree, flags};
use crate::problem::quorum::Options;
use std::collections::BTreeMap;

/// The cost of a node that cannot be won.
const NEVER: u128 = u128::MAX;

/// What it costs to win a node. The order puts the cheaper first, and of equals the earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    cost: u128,
    node: u32,
}

/// The least cost, and for each node whether it is in its parent's cheapest team.
pub fn cheapest(tree: &Tree, options: &Options) -> Result<(u128, Vec<bool>), Error> {
    let count = tree.node_count();
    let (given, excluded) = (
        flags(count, &options.given),
        flags(count, &options.excluded),
    );
    let leaf = |node: u32| {
        let at = node as usize;
        let cost = if excluded[at] {
            NEVER
        } else {
            options.cost_of(at) * u128::from(!given[at])
        };
        Some(Offer { cost, node })
    };
    let mut teams = Teams {
        options,
        picked: vec![false; count],
        shortfalls: BTreeMap::new(),
        too_hard: None,
    };
    let root = sweep(
        tree,
        Offer {
            cost: NEVER,
            node: 0,
        },
        leaf,
        |node, offers, team| Offer {
            cost: teams.choose(node, &mut offers[..team]),
            node,
        },
    );
    match teams.too_hard {
        Some(node) => Err(Error::TooMuchWork { node }),
        None if root.cost == NEVER => Err(teams.blame()),
        None => Ok((root.cost, teams.picked)),
    }
}

struct Teams<'a> {
    options: &'a Options,
    picked: Vec<bool>,
    shortfalls: BTreeMap<u32, Shortfall>,
    too_hard: Option<u32>,
}

/// Why an inner node cannot be won.
struct Shortfall {
    needed: u128,
    available: u128,
    /// The first inner child that cannot be won either, unless the node would fall short even with all such.
    culprit: Option<u32>,
}

impl Teams<'_> {
    /// Picks the cheapest of the `offers` that win `node`, and returns their cost.
    fn choose(&mut self, node: u32, offers: &mut [Offer]) -> u128 {
        let options = self.options;
        let weight = |offer: &Offer| options.weight_of(offer.node as usize);
        let total = offers.iter().map(weight).sum();
        let needed = weight_to_win(options.threshold_of(node), total, options.block);
        let available = offers
            .iter()
            .filter(|offer| offer.cost != NEVER)
            .map(weight)
            .sum();
        if available < needed {
            let lost = offers
                .iter()
                .filter(|offer| weight(offer) > 0 && self.shortfalls.contains_key(&offer.node));
            let would_help = available + lost.clone().map(weight).sum::<u128>() >= needed;
            let culprit = lost.map(|offer| offer.node).min().filter(|_| would_help);
            self.shortfalls.insert(
                node,
                Shortfall {
                    needed,
                    available,
                    culprit,
                },
            );
            return NEVER;
        }
        if needed == 0 || self.too_hard.is_some() {
            return 0;
        }
        let each = weight(&offers[0]);
        if offers.iter().all(|offer| weight(offer) == each) {
            let quota = needed.div_ceil(each) as usize;
            offers.select_nth_unstable(quota - 1);
            return self.pick(offers[..quota].iter().copied());
        }
        offers.sort_unstable_by_key(|offer| offer.node);
        let useful: Vec<Offer> = offers
            .iter()
            .copied()
            .filter(|offer| offer.cost != NEVER && weight(offer) > 0)
            .collect();
        let items = useful.iter().map(|offer| Item {
            weight: weight(offer) as i128,
            cost: offer.cost as i128,
        });
        let Some(chosen) = knapsack::cheapest(items.collect(), needed as i128) else {
            self.too_hard = Some(node);
            return 0;
        };
        self.pick(chosen.into_iter().map(|at| useful[at]))
    }

    fn pick(&mut self, team: impl Iterator<Item = Offer>) -> u128 {
        team.inspect(|offer| self.picked[offer.node as usize] = true)
            .map(|offer| offer.cost)
            .sum()
    }

    /// Follows the root's failure down to a node whose own threshold or leaves are the cause.
    fn blame(&self) -> Error {
        let mut node = 0;
        loop {
            match self.shortfalls.get(&node) {
                Some(&Shortfall {
                    culprit: Some(child),
                    ..
                }) => node = child,
                Some(&Shortfall {
                    needed, available, ..
                }) => {
                    return Error::Unattainable {
                        node,
                        needed,
                        available,
                    };
                }
                None => {
                    return Error::Unattainable {
                        node,
                        needed: 1,
                        available: 0,
                    };
                } // an excluded root, alone
            }
        }
    }
}
