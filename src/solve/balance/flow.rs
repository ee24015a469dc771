//! Tips that are chosen one at a time, so that each set spans the most that its counts allow.
//!
//! This is a flow of least cost. A unit goes from the root to a tip and on to its group, and a
//! branch pays its length for its first unit. A shortest path in the residual network adds a tip,
//! and may then trade a tip of that group for one of another, several times. Trading pays only
//! within a clade that has just the one chosen tip, so the paths are found among the groups alone.
//!
//! Dijkstra's method finds them, with a premium on each group that keeps every step from gaining.
//! One search serves all the tips. A group that it has reached stays so until its path is used or
//! changes, so groups that are full and lead nowhere cost nothing further.

use super::clades::{Clades, Offer};
use super::hung::{DEEPEST, Hung};
use crate::graph::{NONE, Tree};
use crate::problem::groups::GroupLimits;
use crate::problem::prune::Options;
use crate::solve::budget::Budget;
use std::collections::BinaryHeap;

/// What moving an offer costs, in units of work.
const WORK_OF_AN_OFFER: usize = 16;
const UNQUEUED: i64 = i64::MIN;

/// Offers, each by its gain less the premium that its group had then. Premiums only rise, so none
/// is worth more than it says.
#[derive(Default)]
struct Offers(BinaryHeap<(i64, Offer)>);

/// A group, or the root, which is after them and is always reached.
#[derive(Default)]
struct Group {
    /// What the best path to it gains, once it is reached.
    gain: Option<i64>,
    /// The last step of that path, and the groups whose paths go on from here.
    arrival: Option<Offer>,
    followers: Vec<usize>,
    /// By how much a path to it may gain more than the level, until it is reached.
    premium: i64,
    /// The offers that lead from it, and those to it that wait while it is reached.
    leaving: Offers,
    waiting: Offers,
    /// The level at which the queue has its best offer.
    queued: i64,
}

/// Of two at one level the later comes first. So a further tip is preferred to a trade, which
/// could count a branch twice.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Leave(usize),
    Finish(usize),
}

pub struct Flow<'a> {
    clades: Clades,
    groups: Vec<Group>,
    /// By group: how many tips are chosen, and how many may be.
    counts: Vec<usize>,
    limit: &'a [usize],
    pub size: usize,
    queue: BinaryHeap<(i64, Step)>,
    /// No step that is left is worth more. It only falls.
    level: i64,
    /// The premium of ending a path: the greatest of a group with room, when the limit was set.
    last_premium: i64,
}

impl<'a> Flow<'a> {
    /// Hangs the tree from any `root`, with the tips that must stay chosen among the `allowed`.
    /// Groups have room up to their minima.
    pub fn new(
        tree: &Tree,
        options: &Options,
        limits: &'a GroupLimits,
        allowed: &[u32],
        root: u32,
    ) -> Self {
        let hung = Hung::new(tree, options, &limits.group_of, allowed, root);
        let count = limits.least.len();
        let unreached = |_| Group {
            queued: UNQUEUED,
            ..Group::default()
        };
        let mut groups: Vec<Group> = (0..=count).map(unreached).collect();
        groups[count].gain = Some(0);
        Self {
            clades: Clades::new(hung, &options.kept, tree.node_count(), count),
            groups,
            counts: limits.counts(&options.kept),
            limit: &limits.least,
            size: options.kept.len(),
            queue: BinaryHeap::new(),
            level: 2 * DEEPEST,
            last_premium: 0,
        }
    }

    /// The chosen tips, ascending.
    pub fn plan(&self) -> Vec<u32> {
        self.clades.plan()
    }

    /// The length of the paths from the chosen tips to the root.
    pub fn length(&self) -> f64 {
        self.clades.units as f64 * self.clades.tree.unit
    }

    /// Whether the unit is small enough beside that length for rounding not to matter. That holds
    /// once any tip could have been chosen.
    pub fn is_precise(&self) -> bool {
        self.clades.units >= i128::from(DEEPEST / 16)
    }

    /// The lowest node above all the chosen tips, unless no length lies between it and the root.
    pub fn common_ancestor(&self) -> Option<u32> {
        let lowest = self.clades.tree.nodes.get(self.clades.ancestor as usize)?;
        (lowest.depth > 0).then_some(lowest.original)
    }

    /// Gives the groups room up to a higher `limit`.
    pub fn allow(&mut self, limit: &'a [usize]) {
        self.limit = limit;
        for group in 0..limit.len() {
            self.forget(group);
        }
        let open = (0..limit.len()).filter(|&group| self.has_room(group));
        let premiums = open.map(|group| self.groups[group].premium);
        self.last_premium = premiums.max().unwrap_or(0);
    }

    /// Gives one more tip to a group that has room, of which one must have a tip to spare. False if
    /// the `budget` runs out first.
    pub fn grow(&mut self, budget: &mut Budget) -> bool {
        let mut work = self.take_offers();
        while budget.spend(std::mem::replace(&mut work, WORK_OF_AN_OFFER)) {
            let (level, step) = self.queue.pop().expect("the limits leave room");
            self.level = self.level.min(level);
            match step {
                Step::Leave(group) if self.groups[group].queued == level => {
                    self.groups[group].queued = UNQUEUED;
                    self.leave(group);
                    self.enqueue(group);
                }
                Step::Finish(group) if self.ends_at(group, level) && self.finish(group) => {
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    fn has_room(&self, group: usize) -> bool {
        self.counts[group] < self.limit[group]
    }

    fn ends_at(&self, group: usize, level: i64) -> bool {
        self.groups[group].gain == Some(level + self.last_premium) && self.has_room(group)
    }

    fn source(&self, offer: &Offer) -> usize {
        (offer.source as usize).min(self.counts.len())
    }

    fn premium(&self, group: usize) -> i64 {
        let Group { gain, premium, .. } = self.groups[group];
        gain.map_or(premium, |gain| gain - self.level)
    }

    /// Files the offers of the clades that have changed, and returns the work that it took.
    fn take_offers(&mut self) -> usize {
        let mut work = 0;
        let mut offers = Vec::new();
        while let Some(nodes) = self.clades.survey(&mut offers) {
            work += nodes + WORK_OF_AN_OFFER * offers.len();
            for offer in offers.drain(..) {
                self.file(offer);
            }
        }
        work
    }

    fn file(&mut self, offer: Offer) {
        let source = self.source(&offer);
        let worth = offer.gain - self.premium(offer.group as usize);
        self.groups[source].leaving.push(worth, offer, &self.clades);
        self.enqueue(source);
    }

    /// Sees that the queue has the best offer from a group, if that is reached.
    fn enqueue(&mut self, source: usize) {
        let group = &mut self.groups[source];
        if let Some(level) = group.best_level().filter(|&level| level > group.queued) {
            group.queued = level;
            self.queue.push((level, Step::Leave(source)));
        }
    }

    /// Follows the best offer from a group, if nothing else could be better.
    fn leave(&mut self, source: usize) {
        let from = &mut self.groups[source];
        if from.best_level() < Some(self.level) {
            return;
        }
        let (worth, offer) = from.leaving.0.pop().expect("it has a level");
        if !self.clades.stands(&offer) {
            return;
        }
        let target = &mut self.groups[offer.group as usize];
        let is_reached = target.gain.is_some();
        if !is_reached && offer.gain - target.premium < worth {
            return self.file(offer);
        }
        target.waiting.push(0, offer, &self.clades);
        if !is_reached {
            self.reach(offer);
        }
    }

    fn reach(&mut self, arrival: Offer) {
        let group = arrival.group as usize;
        let gain = self.level + self.groups[group].premium;
        self.groups[group].gain = Some(gain);
        self.groups[group].arrival = Some(arrival);
        if arrival.source != NONE {
            self.groups[arrival.source as usize].followers.push(group);
        }
        if self.has_room(group) {
            let level = gain - self.last_premium;
            self.queue.push((level, Step::Finish(group)));
        }
        self.enqueue(group);
    }

    /// Takes the path to a `group`, unless one of its clades has changed since it was found.
    fn finish(&mut self, group: usize) -> bool {
        let before = |offer: &Offer| self.groups[self.source(offer)].arrival;
        let path: Vec<Offer> = std::iter::successors(self.groups[group].arrival, before).collect();
        if let Some(lapsed) = path.iter().rfind(|offer| !self.clades.stands(offer)) {
            self.forget(lapsed.group as usize);
            return false;
        }
        let (&further, trades) = path.split_last().expect("the group is reached");
        self.clades.accept(trades, further);
        self.counts[group] += 1;
        self.size += 1;
        self.forget(further.group as usize);
        true
    }

    /// Gives up the path to a `group`, and all that go on from it.
    fn forget(&mut self, group: usize) {
        let mut pending = vec![group];
        while let Some(group) = pending.pop() {
            let premium = self.premium(group);
            let lost = &mut self.groups[group];
            lost.gain = None;
            lost.arrival = None;
            lost.premium = premium;
            lost.queued = UNQUEUED;
            let mut followers = std::mem::take(&mut lost.followers);
            for (_, offer) in std::mem::take(&mut lost.waiting).0 {
                if self.clades.stands(&offer) {
                    self.file(offer);
                }
            }
            let source = |follower: usize| self.groups[follower].arrival.map(|it| it.source);
            followers.retain(|&follower| source(follower) == Some(group as u32));
            pending.extend(followers);
        }
    }
}

impl Group {
    /// No offer from here is worth more. `None` if there is none, or if it is not reached.
    fn best_level(&self) -> Option<i64> {
        Some(self.gain? + self.leaving.0.peek()?.0)
    }
}

impl Offers {
    /// Before the heap grows, it drops the offers of the `clades` that have changed.
    fn push(&mut self, worth: i64, offer: Offer, clades: &Clades) {
        let heap = &mut self.0;
        if heap.len() == heap.capacity() {
            heap.retain(|(_, offer)| clades.stands(offer));
            heap.reserve_exact(heap.len() / 2 + 4);
        }
        heap.push((worth, offer));
    }
}
