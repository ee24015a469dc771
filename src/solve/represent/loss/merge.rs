//! A stack of subtrees' ways, and how two that hang from one node become one.

use super::tip_sets::{EMPTY, TipSets};
use super::{Loss, Way, Ways};
use crate::solve::budget::Budget;

/// What making and sorting one way costs, in units of work.
const WORK_OF_A_WAY: usize = 4;
/// The most ways on a stack, which take 512 MiB.
const MOST_WAYS: usize = (512 << 20) / size_of::<Way>();

/// What one pass looks for.
#[derive(Clone, Copy)]
pub enum Pass {
    /// The cheapest plan of any size.
    AnySize,
    /// The cheapest plan of each size up to `most`, if that is within `gap` of the cheapest of all.
    EachSize { most: u32, gap: f64 },
    /// The cost of the cheapest plan of each size up to `most`, without its tips. The price
    /// only sets the bundles.
    Costs { most: u32 },
}

pub struct Merger<L> {
    loss: L,
    pass: Pass,
    price: f64,
    pub tip_sets: TipSets,
    stack: Vec<Ways>,
    /// How many ways the stack holds.
    held: usize,
    /// Lists to use again, so that a merge allocates nothing.
    spare: Vec<Ways>,
    in_hand: Vec<Way>,
}

impl Pass {
    /// How much dearer than the cheapest a plan may be.
    pub fn gap(self) -> f64 {
        match self {
            Self::AnySize | Self::Costs { .. } => 0.0,
            Self::EachSize { gap, .. } => gap,
        }
    }

    pub fn fronts(self, ways: &[Way]) -> impl Iterator<Item = &[Way]> {
        let is_one = matches!(self, Self::AnySize);
        ways.chunk_by(move |one, other| is_one || one.count == other.count)
    }
}

impl<L: Loss> Merger<L> {
    pub fn new(loss: L, pass: Pass, price: f64, nodes: usize) -> Self {
        Self {
            loss,
            pass,
            price,
            tip_sets: TipSets::new(nodes),
            stack: Vec::new(),
            held: 0,
            spare: Vec::new(),
            in_hand: Vec::new(),
        }
    }

    /// Pushes some `ways`, as seen from so much `length` above. `None` if the room runs out.
    pub fn push(&mut self, mut ways: Ways, length: f64) -> Option<()> {
        self.loss.lift(&mut ways, length);
        self.held += ways.len();
        self.stack.push(ways);
        (self.held <= MOST_WAYS && !self.tip_sets.is_full()).then_some(())
    }

    pub fn pop(&mut self) -> Ways {
        let ways = self.stack.pop().expect("a subtree comes before its use");
        self.held -= ways.len();
        ways
    }

    /// As `pop`, in lists that have no room to spare.
    pub fn pop_copy(&mut self) -> Ways {
        let ways = self.pop();
        let copy = ways.clone();
        self.spare.push(ways);
        copy
    }

    /// Pushes a subtree whose ways keep one tip at most.
    pub fn add_leaf(
        &mut self,
        outward: impl Iterator<Item = Way>,
        inward: &[Way],
        length: f64,
    ) -> Option<()> {
        let mut ways = self.empty();
        ways.outward.extend(outward);
        ways.inward.extend_from_slice(inward);
        if let Pass::AnySize = self.pass {
            self.loss.front(&mut ways.outward, self.price);
        } else {
            ways.outward.sort_by_key(|way| way.count);
            self.keep_each_front(&mut ways.outward);
        }
        self.push(ways, length)
    }

    /// Merges the top two subtrees. `None` if the `budget` or the room runs out.
    pub fn merge(&mut self, length: f64, budget: &mut Budget) -> Option<()> {
        let other = self.pop();
        let one = self.pop();
        let mut ways = self.empty();
        match self.pass {
            Pass::AnySize => self.merge_any_size(&one, &other, &mut ways, budget)?,
            Pass::EachSize { most, gap } => {
                self.merge_each_size(&one, &other, most, &mut ways, budget)?;
                self.drop_beyond(gap, &mut ways.inward);
                self.drop_beyond(gap, &mut ways.outward);
            }
            Pass::Costs { most } => self.merge_each_size(&one, &other, most, &mut ways, budget)?,
        }
        self.spare.push(one);
        self.spare.push(other);
        self.push(ways, length)
    }

    fn empty(&mut self) -> Ways {
        let mut ways = self.spare.pop().unwrap_or_default();
        ways.outward.clear();
        ways.inward.clear();
        ways
    }

    fn merge_any_size(
        &mut self,
        one: &Ways,
        other: &Ways,
        ways: &mut Ways,
        budget: &mut Budget,
    ) -> Option<()> {
        self.receive(&one.inward, &other.outward, &mut ways.inward);
        self.receive(&other.inward, &one.outward, &mut ways.inward);
        self.loss
            .add(&one.outward, &other.outward, &mut ways.outward);
        self.keep_fronts(ways, budget)
    }

    fn merge_each_size(
        &mut self,
        one: &Ways,
        other: &Ways,
        most: u32,
        ways: &mut Ways,
        budget: &mut Budget,
    ) -> Option<()> {
        let [few, many] = if one.len() <= other.len() {
            [one, other]
        } else {
            [other, one]
        };
        let least = sizes(few)[0] + sizes(many)[0];
        let greatest = sizes(few)[1] + sizes(many)[1];
        let mut new = self.empty();
        for size in least..=greatest.min(most) {
            for hosts in self.pass.fronts(&few.inward) {
                self.receive(hosts, partner(&many.outward, hosts, size), &mut new.inward);
            }
            for guests in self.pass.fronts(&few.outward) {
                self.receive(partner(&many.inward, guests, size), guests, &mut new.inward);
                let others = partner(&many.outward, guests, size);
                self.loss.add(guests, others, &mut new.outward);
            }
            self.keep_fronts(&mut new, budget)?;
            ways.inward.append(&mut new.inward);
            ways.outward.append(&mut new.outward);
            (ways.len() <= MOST_WAYS).then_some(())?;
        }
        self.spare.push(new);
        Some(())
    }

    /// Adds the ways in which tips of the `guests`' subtree may go to a kept tip in the `hosts`'.
    fn receive(&self, hosts: &[Way], guests: &[Way], ways: &mut Vec<Way>) {
        if guests.is_empty() {
            return;
        }
        for host in hosts {
            if let Some((guest, cost)) = self.loss.guest(guests, host.burden) {
                ways.push(host.with(guest, host.burden, host.cost + cost));
            }
        }
    }

    /// Leaves the two fronts of some `new` ways, each way with its tips in one part.
    fn keep_fronts(&mut self, new: &mut Ways, budget: &mut Budget) -> Option<()> {
        let may_go_on = budget.spend(WORK_OF_A_WAY * (new.len() + 8));
        self.keep_front(&mut new.inward);
        // Nobody need go out.
        new.outward.extend(new.inward.first().map(|&way| Way {
            burden: L::CLOSED,
            ..way
        }));
        self.keep_front(&mut new.outward);
        may_go_on.then_some(())
    }

    fn keep_front(&mut self, ways: &mut Vec<Way>) {
        self.loss.front(ways, self.price);
        if !matches!(self.pass, Pass::Costs { .. }) {
            for way in ways {
                way.parts = [self.tip_sets.union(way.parts), EMPTY];
            }
        }
    }

    /// Leaves the front of each size, of `ways` that are in the order of their sizes.
    fn keep_each_front(&mut self, ways: &mut Vec<Way>) {
        let mut all = self.empty();
        all.outward.append(ways);
        for front in self.pass.fronts(&all.outward) {
            self.in_hand.extend_from_slice(front);
            self.loss.front(&mut self.in_hand, self.price);
            ways.append(&mut self.in_hand);
        }
        self.spare.push(all);
    }

    /// Drops the ways that another of any size beats by more than the `gap`, at every argument.
    /// A plan that used one would be beaten by as much.
    fn drop_beyond(&mut self, gap: f64, ways: &mut Vec<Way>) {
        self.in_hand.clone_from(ways);
        self.loss.front(&mut self.in_hand, self.price);
        ways.retain(|way| self.loss.excess(&self.in_hand, way, self.price) <= gap);
        self.in_hand.clear();
        self.keep_each_front(ways);
    }
}

/// The front of `ways` that makes up this `size` with `beside`. It may be empty.
fn partner<'w>(ways: &'w [Way], beside: &[Way], size: u32) -> &'w [Way] {
    let own = beside[0].count;
    let rest = &ways[ways.partition_point(|way| own + way.count < size)..];
    &rest[..rest.partition_point(|way| own + way.count == size)]
}

/// The least and the greatest size of these `ways`.
fn sizes(ways: &Ways) -> [u32; 2] {
    let lists = [&ways.outward, &ways.inward];
    let firsts = lists.iter().filter_map(|ways| ways.first());
    let lasts = lists.iter().filter_map(|ways| ways.last());
    let size = |way: &Way| way.count;
    [firsts.map(size).min(), lasts.map(size).max()].map(Option::unwrap_or_default)
}
