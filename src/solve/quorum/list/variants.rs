//! The plans that come from some starts, the cheapest first.
//!
//! A plan from which no leaf can be dropped picks, at each inner node that it calls on, a team with
//! no member to spare. It costs what its start does and, for each such team, what that costs more
//! than its node's best. So a plan is a list of *changes* from the best teams, by ascending node.
//! Each plan has one forerunner that costs no more: the same list with its last change one step
//! smaller. A queue of the plans whose forerunners are listed gives all plans in order, once each.

use super::teams::{Candidate, RankedTeams};
use crate::graph::Lists;
use crate::solve::budget::Budget;
use crate::solve::quorum::parts::Parts;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

const WORK_OF_A_NODE: usize = 64;

/// How many parts a plan draws from which classes, and what the cheapest such parts cost.
pub struct Start {
    pub cost: u128,
    pub draws: Vec<(u32, u32)>,
}

/// Something that has teams to pick from. Each comes before all that its teams can call on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Chooser {
    Class { class: u32, size: u32 },
    Node(u32),
}

/// A plan, as what it changes of a start.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Variant {
    cost: u128,
    /// The number of its start.
    start: usize,
    /// Ascending: each that does not pick its best team, and the rank of the one that it picks.
    changes: Vec<(Chooser, usize)>,
}

pub struct Variants<'a> {
    parts: &'a Parts<'a>,
    /// By node: whether it is in its parent's cheapest team.
    picked: &'a [bool],
    classes: &'a Lists,
    starts: Vec<Start>,
    rankings: BTreeMap<Chooser, RankedTeams>,
    queue: BinaryHeap<Reverse<Variant>>,
    /// The plan that was taken last, with its choosers, if its followers are not queued yet.
    latest: Option<(Variant, Vec<Chooser>)>,
    /// The work that is not yet charged to a budget.
    pub work: usize,
}

impl<'a> Variants<'a> {
    pub fn new(parts: &'a Parts<'a>, picked: &'a [bool], classes: &'a Lists) -> Self {
        Self {
            parts,
            picked,
            classes,
            starts: Vec::new(),
            rankings: BTreeMap::new(),
            queue: BinaryHeap::new(),
            latest: None,
            work: 0,
        }
    }

    pub fn add(&mut self, start: Start) {
        self.queue.push(Reverse(Variant {
            cost: start.cost,
            start: self.starts.len(),
            changes: Vec::new(),
        }));
        self.starts.push(start);
    }

    /// The cost of the next plan, if there is one.
    pub fn peek(&mut self, budget: &mut Budget) -> Option<u128> {
        if let Some((variant, choosers)) = self.latest.take() {
            self.queue_followers(variant, choosers, budget);
        }
        self.queue.peek().map(|Reverse(variant)| variant.cost)
    }

    /// The leaves of the plan that was peeked at.
    pub fn take(&mut self) -> Option<Vec<u32>> {
        let Reverse(variant) = self.queue.pop()?;
        let (choosers, leaves) = self.walk(&variant);
        self.latest = Some((variant, choosers));
        Some(leaves)
    }

    /// Whether the order of the plans so far is proved.
    pub fn is_exact(&self) -> bool {
        self.rankings.values().all(|ranking| ranking.is_exact)
    }

    /// All that pick a team in a plan, and its leaves.
    fn walk(&mut self, variant: &Variant) -> (Vec<Chooser>, Vec<u32>) {
        let children = &self.parts.children;
        let draws = self.starts[variant.start].draws.iter();
        let classes = draws.map(|&(class, size)| Chooser::Class { class, size });
        let mut choosers = Vec::from_iter(classes);
        let mut leaves = Vec::new();
        let mut done = 0;
        while let Some(&chooser) = choosers.get(done) {
            done += 1;
            let changes = &variant.changes;
            let change = changes.binary_search_by_key(&chooser, |&(chooser, _)| chooser);
            let rank = change.map_or(0, |at| changes[at].1);
            for node in self.ranking(chooser).members(rank) {
                if children.of(node).is_empty() {
                    leaves.push(node);
                } else {
                    choosers.push(Chooser::Node(node));
                }
            }
        }
        self.work += WORK_OF_A_NODE * (1 + choosers.len() + leaves.len());
        (choosers, leaves)
    }

    /// Queues what follows a `variant` with these `choosers`. Of all the plans with one change more
    /// than some plan, only the cheapest that is not listed yet is queued.
    fn queue_followers(
        &mut self,
        mut variant: Variant,
        choosers: Vec<Chooser>,
        budget: &mut Budget,
    ) {
        self.queue_next_change(variant.clone(), choosers, None, budget);
        let Some((chooser, rank)) = variant.changes.pop() else {
            return;
        };
        if let Some(step) = self.ranking(chooser).step(rank + 1, budget) {
            let mut follower = variant.clone();
            follower.cost += step;
            follower.changes.push((chooser, rank + 1));
            self.queue.push(Reverse(follower));
        }
        if rank == 1
            && let Some(step) = self.ranking(chooser).step(1, budget)
        {
            variant.cost -= step;
            let (choosers, _) = self.walk(&variant);
            self.queue_next_change(variant, choosers, Some((step, chooser)), budget);
        }
    }

    /// Queues the `variant` with one more change: the cheapest that comes `after` this one.
    fn queue_next_change(
        &mut self,
        mut variant: Variant,
        mut choosers: Vec<Chooser>,
        after: Option<(u128, Chooser)>,
        budget: &mut Budget,
    ) {
        let last = variant.changes.last().map(|&(chooser, _)| chooser);
        choosers.retain(|&chooser| Some(chooser) > last);
        let priced = |chooser| Some((self.ranking(chooser).step(1, budget)?, chooser));
        let changes = choosers.into_iter().filter_map(priced);
        if let Some((step, chooser)) = changes.filter(|&change| Some(change) > after).min() {
            variant.cost += step;
            variant.changes.push((chooser, 1));
            self.queue.push(Reverse(variant));
        }
    }

    fn ranking(&mut self, chooser: Chooser) -> &mut RankedTeams {
        let parts = self.parts;
        let candidate = |node: u32, weight| Candidate {
            node,
            weight,
            cost: parts.prices[node as usize],
        };
        let new = || match chooser {
            Chooser::Class { class, size } => {
                let nodes = self.classes[class as usize].iter();
                let candidates = nodes.map(|&node| candidate(node, 1));
                RankedTeams::new(candidates.collect(), size.into(), |_| true)
            }
            Chooser::Node(node) => {
                let members = parts.open_members(node);
                let candidates = members.map(|member| candidate(member.node, member.weight));
                let is_picked = |node: u32| self.picked[node as usize];
                RankedTeams::new(candidates.collect(), parts.lacking(node), is_picked)
            }
        };
        self.rankings.entry(chooser).or_insert_with(new)
    }
}
