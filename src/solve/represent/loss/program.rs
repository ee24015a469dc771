//! The dynamic program, from the tips up.
//!
//! Tips cross the branch above a subtree in one direction only: out to one kept tip, or in to one.
//! The subtree's cost then depends on one figure of the rest of the tree, so only the ways on a
//! front matter.

use super::tip_sets::{EMPTY, TipSets};
use super::{Loss, Way, Ways};
use crate::graph::{Children, flags};
use crate::problem::represent::Service;
use crate::solve::budget::Budget;
use std::collections::VecDeque;

/// What making and sorting one way costs, in units of work.
const WORK_OF_A_WAY: usize = 4;
/// The most ways that wait for their parents, which take 512 MiB.
const MOST_WAYS: usize = 1 << 24;

/// What one pass looks for.
#[derive(Clone, Copy)]
pub enum Pass {
    /// The cheapest plan of any size.
    AnySize,
    /// The cheapest plan of each size up to `most`, if that is within `gap` of the cheapest of all.
    EachSize { most: u32, gap: f64 },
    /// The cost of the cheapest plan of each size up to `most`, without its tips.
    Costs { most: u32 },
}

pub struct Program<'a, L> {
    service: &'a Service,
    loss: L,
    children: Children,
    is_client: Vec<bool>,
    is_candidate: Vec<bool>,
    is_kept: Vec<bool>,
}

/// The best way of each size that a pass has found for the whole tree.
pub struct Found {
    pub best: Vec<Way>,
    pub tip_sets: TipSets,
}

struct Merger<'b, L> {
    loss: L,
    pass: Pass,
    price: f64,
    tip_sets: TipSets,
    in_hand: Vec<Way>,
    budget: &'b mut Budget,
}

impl<'a, L: Loss> Program<'a, L> {
    pub fn new(service: &'a Service, loss: L) -> Self {
        let nodes = service.tree.node_count();
        Self {
            service,
            loss,
            children: service.tree.children(),
            is_client: flags(nodes, &service.clients),
            is_candidate: flags(nodes, &service.candidates),
            is_kept: flags(nodes, &service.options.kept),
        }
    }

    /// Each kept tip costs the `price`. `None` if the time, the work or the room runs out.
    pub fn run(&self, price: f64, pass: Pass, budget: &mut Budget) -> Option<Found> {
        let nodes = self.service.tree.node_count();
        let mut merger = Merger {
            loss: self.loss,
            pass,
            price,
            tip_sets: TipSets::new(nodes),
            in_hand: Vec::new(),
            budget,
        };
        let mut done: Vec<Option<Box<Ways>>> = (0..nodes).map(|_| None).collect();
        let mut held = 0;
        let mut queue = VecDeque::new();
        for node in (0..nodes).rev() {
            for &child in self.children.of(node as u32) {
                let mut ways = match done[child as usize].take() {
                    Some(ways) => *ways,
                    None => self.of_tip(child, price, pass),
                };
                held -= ways.len().min(held);
                let length = self.service.options.length_of(child as usize);
                self.loss.lift(&mut ways, length);
                queue.push_back(ways);
            }
            // Taking turns makes the merges of a polytomy balanced.
            while let Some(one) = queue.pop_front() {
                let Some(other) = queue.pop_front() else {
                    held += one.len();
                    done[node] = Some(one.into());
                    break;
                };
                queue.push_back(merger.merge(&one, &other)?);
            }
            if held > MOST_WAYS || merger.tip_sets.is_full() {
                return None;
            }
        }
        let whole = done[0]
            .take()
            .map_or_else(|| self.of_tip(0, price, pass), |ways| *ways);
        let best = pass.fronts(&whole.inward).map(|front| front[0]);
        Some(Found {
            best: best.collect(),
            tip_sets: merger.tip_sets,
        })
    }

    fn of_tip(&self, tip: u32, price: f64, pass: Pass) -> Ways {
        let dropped = |(burden, cost)| Way {
            burden,
            cost,
            from: 0.0,
            count: 0,
            parts: [EMPTY; 2],
        };
        let kept = |burden| Way {
            count: 1,
            parts: [tip, EMPTY],
            ..dropped((burden, 0.0))
        };
        let mut ways = Ways {
            outward: Vec::with_capacity(3),
            inward: Vec::new(),
        };
        if !self.is_kept[tip as usize] {
            let is_client = self.is_client[tip as usize];
            let weight = f64::from(is_client) * self.service.options.weight_of(tip);
            ways.outward.extend(self.loss.dropped(weight).map(dropped));
        }
        if self.is_candidate[tip as usize] {
            ways.outward.push(kept(L::CLOSED));
            ways.inward = vec![kept(0.0)];
        }
        if let Pass::AnySize = pass {
            self.loss.front(&mut ways.outward, price);
        }
        ways
    }
}

impl Pass {
    /// What tells the fronts of a list apart.
    fn size(self, way: &Way) -> u32 {
        match self {
            Self::AnySize => 0,
            _ => way.count,
        }
    }

    fn most(self) -> u32 {
        match self {
            Self::AnySize => 0,
            Self::EachSize { most, .. } | Self::Costs { most } => most,
        }
    }

    fn fronts(self, ways: &[Way]) -> impl Iterator<Item = &[Way]> {
        ways.chunk_by(move |one, other| self.size(one) == self.size(other))
    }

    /// The front of `ways` that makes up this `size` with `beside`, if there is one.
    fn partner<'w>(self, ways: &'w [Way], beside: &[Way], size: u32) -> Option<&'w [Way]> {
        let size = size.checked_sub(self.size(&beside[0]))?;
        let rest = &ways[ways.partition_point(|way| self.size(way) < size)..];
        let front = &rest[..rest.partition_point(|way| self.size(way) == size)];
        (!front.is_empty()).then_some(front)
    }

    /// The least and the greatest size of these `ways`.
    fn sizes(self, ways: &Ways) -> [u32; 2] {
        let lists = [&ways.outward, &ways.inward];
        let size = |way| self.size(way);
        let firsts = lists.iter().filter_map(|ways| ways.first());
        let lasts = lists.iter().filter_map(|ways| ways.last());
        [firsts.map(size).min(), lasts.map(size).max()].map(Option::unwrap_or_default)
    }
}

impl<L: Loss> Merger<'_, L> {
    /// The ways of two subtrees that hang from one node.
    fn merge(&mut self, one: &Ways, other: &Ways) -> Option<Ways> {
        let pass = self.pass;
        let [few, many] = if one.len() <= other.len() {
            [one, other]
        } else {
            [other, one]
        };
        let least = pass.sizes(few)[0] + pass.sizes(many)[0];
        let greatest = pass.sizes(few)[1] + pass.sizes(many)[1];
        let mut ways = Ways::default();
        for size in least..=greatest.min(pass.most()) {
            for hosts in pass.fronts(&few.inward) {
                if let Some(guests) = pass.partner(&many.outward, hosts, size) {
                    self.receive(hosts, guests);
                }
            }
            for guests in pass.fronts(&few.outward) {
                if let Some(hosts) = pass.partner(&many.inward, guests, size) {
                    self.receive(hosts, guests);
                }
            }
            let cheapest = ways.inward.len();
            self.keep_front(&mut ways.inward)?;

            // Nobody need go out.
            let closed = ways.inward.get(cheapest);
            self.in_hand.extend(closed.map(|&way| Way {
                burden: L::CLOSED,
                ..way
            }));
            for front in pass.fronts(&few.outward) {
                if let Some(partner) = pass.partner(&many.outward, front, size) {
                    self.loss.add(front, partner, &mut self.in_hand);
                }
            }
            self.keep_front(&mut ways.outward)?;
        }
        if let Pass::EachSize { gap, .. } = pass {
            self.drop_beyond(gap, &mut ways.inward);
            self.drop_beyond(gap, &mut ways.outward);
        }
        Some(ways)
    }

    /// The ways in which tips of the `guests`' subtree may go to a kept tip in the `hosts`'.
    fn receive(&mut self, hosts: &[Way], guests: &[Way]) {
        for host in hosts {
            if let Some((guest, cost)) = self.loss.guest(guests, host.burden) {
                let both = host.with(guest, host.burden, host.cost + cost);
                self.in_hand.push(both);
            }
        }
    }

    /// Moves the front of the ways in hand to the end of `kept`.
    fn keep_front(&mut self, kept: &mut Vec<Way>) -> Option<()> {
        let may_go_on = self.budget.spend(WORK_OF_A_WAY * (self.in_hand.len() + 4));
        self.loss.front(&mut self.in_hand, self.price);
        if !matches!(self.pass, Pass::Costs { .. }) {
            for way in &mut self.in_hand {
                way.parts = [self.tip_sets.union(way.parts), EMPTY];
            }
        }
        kept.append(&mut self.in_hand);
        (may_go_on && kept.len() < MOST_WAYS).then_some(())
    }

    /// Drops the ways that another of any size beats by more than the `gap`, at every argument.
    /// A plan that used one would be beaten by as much.
    fn drop_beyond(&mut self, gap: f64, ways: &mut Vec<Way>) {
        let mut best = ways.clone();
        self.loss.front(&mut best, self.price);
        let mut near = std::mem::take(ways);
        near.retain(|way| self.loss.excess(&best, way, self.price) <= gap);
        for front in self.pass.fronts(&near) {
            self.in_hand.extend_from_slice(front);
            self.loss.front(&mut self.in_hand, self.price);
            ways.append(&mut self.in_hand);
        }
    }
}
