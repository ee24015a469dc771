//! The dynamic program, from the tips up.
//!
//! Tips cross the branch above a subtree in one direction only: out to one kept tip, or in to one.
//! The subtree's cost is then linear in one figure of the rest of the tree, so only the ways on a
//! lower envelope matter (Matsen, Gallagher and McCoy, 2013).

use super::envelope::{self, Line};
use super::tip_sets::{EMPTY, TipSets};
use crate::graph::Children;
use crate::solve::budget::Budget;
use crate::solve::represent::Instance;
use std::collections::VecDeque;

/// What making and sorting one line costs, in units of work.
const WORK_OF_A_LINE: usize = 4;
/// The most lines that wait for their parents, which take 512 MiB.
const MOST_LINES: usize = 1 << 24;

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

#[derive(Clone, Copy)]
enum TipKind {
    Excluded,
    Client,
    Candidate,
    Kept,
}

/// The ways to serve a subtree. Each list is an envelope, or one for each size, by ascending size.
#[derive(Default)]
struct Ways {
    /// The argument is the distance to a kept tip outside, and the slope counts who go there.
    outward: Vec<Line>,
    /// All are served inside. The argument counts the tips that come in, and the slope is the
    /// distance that they go.
    inward: Vec<Line>,
}

pub struct Program<'a> {
    instance: Instance<'a>,
    children: Children,
    kinds: Vec<TipKind>,
}

/// The best way of each size that a pass has found for the whole tree.
pub struct Found {
    pub best: Vec<Line>,
    pub tip_sets: TipSets,
}

struct Merger<'b> {
    pass: Pass,
    price: f64,
    tip_sets: TipSets,
    lines: Vec<Line>,
    budget: &'b mut Budget,
}

impl<'a> Program<'a> {
    pub fn new(instance: Instance<'a>) -> Self {
        let mut kinds = vec![TipKind::Excluded; instance.tree.node_count()];
        for (tips, kind) in [
            (&instance.service.clients, TipKind::Client),
            (&instance.service.candidates, TipKind::Candidate),
            (&instance.options.kept, TipKind::Kept),
        ] {
            for &tip in tips {
                kinds[tip as usize] = kind;
            }
        }
        Self {
            instance,
            children: instance.tree.children(),
            kinds,
        }
    }

    /// Each kept tip costs the `price`. `None` if the time, the work or the room runs out.
    pub fn run(&self, price: f64, pass: Pass, budget: &mut Budget) -> Option<Found> {
        let nodes = self.kinds.len();
        let mut merger = Merger {
            pass,
            price,
            tip_sets: TipSets::new(nodes),
            lines: Vec::new(),
            budget,
        };
        let mut done: Vec<Option<Box<Ways>>> = (0..nodes).map(|_| None).collect();
        let mut held = 0;
        let mut queue = VecDeque::new();
        for node in (0..nodes).rev() {
            for &child in self.children.of(node as u32) {
                let mut ways = match done[child as usize].take() {
                    Some(ways) => *ways,
                    None => self.of_tip(child, price),
                };
                held -= ways.len().min(held);
                ways.lift(self.instance.options.length_of(child as usize));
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
            if held > MOST_LINES || merger.tip_sets.is_full() {
                return None;
            }
        }
        let whole = done[0]
            .take()
            .map_or_else(|| self.of_tip(0, price), |ways| *ways);
        let best = pass.envelopes(&whole.inward).map(|envelope| envelope[0]);
        Some(Found {
            best: best.collect(),
            tip_sets: merger.tip_sets,
        })
    }

    fn of_tip(&self, tip: u32, price: f64) -> Ways {
        let dropped = |slope| Line {
            slope,
            cost: 0.0,
            from: 0.0,
            count: 0,
            parts: [EMPTY; 2],
        };
        let kept = Line {
            count: 1,
            parts: [tip, EMPTY],
            ..dropped(0.0)
        };
        let (outward, inward) = match self.kinds[tip as usize] {
            TipKind::Excluded => (vec![dropped(0.0)], vec![]),
            TipKind::Client => (vec![dropped(1.0)], vec![]),
            TipKind::Candidate => {
                let worth_its_price = Line {
                    from: price,
                    ..kept
                };
                (vec![dropped(1.0), worth_its_price], vec![kept])
            }
            TipKind::Kept => (vec![kept], vec![kept]),
        };
        Ways { outward, inward }
    }
}

impl Ways {
    fn len(&self) -> usize {
        self.outward.len() + self.inward.len()
    }

    /// Moves the point of view up a branch of this `length`.
    fn lift(&mut self, length: f64) {
        for line in &mut self.outward {
            line.cost += line.slope * length;
            line.from -= length;
        }
        for line in &mut self.inward {
            line.slope += length;
        }
    }
}

impl Pass {
    /// What tells the envelopes of a list apart.
    fn size(self, line: &Line) -> u32 {
        match self {
            Self::AnySize => 0,
            _ => line.count,
        }
    }

    fn most(self) -> u32 {
        match self {
            Self::AnySize => 0,
            Self::EachSize { most, .. } | Self::Costs { most } => most,
        }
    }

    fn envelopes(self, lines: &[Line]) -> impl Iterator<Item = &[Line]> {
        lines.chunk_by(move |one, other| self.size(one) == self.size(other))
    }

    /// The envelope of `lines` that makes up this `size` with `beside`, if there is one.
    fn partner<'l>(self, lines: &'l [Line], beside: &[Line], size: u32) -> Option<&'l [Line]> {
        let size = size.checked_sub(self.size(&beside[0]))?;
        let rest = &lines[lines.partition_point(|line| self.size(line) < size)..];
        let envelope = &rest[..rest.partition_point(|line| self.size(line) == size)];
        (!envelope.is_empty()).then_some(envelope)
    }

    /// The least and the greatest size of these `ways`.
    fn sizes(self, ways: &Ways) -> [u32; 2] {
        let lists = [&ways.outward, &ways.inward];
        let size = |line| self.size(line);
        let firsts = lists.iter().filter_map(|lines| lines.first());
        let lasts = lists.iter().filter_map(|lines| lines.last());
        [firsts.map(size).min(), lasts.map(size).max()].map(Option::unwrap_or_default)
    }
}

impl Merger<'_> {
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
            for hosts in pass.envelopes(&few.inward) {
                if let Some(guests) = pass.partner(&many.outward, hosts, size) {
                    self.receive(hosts, guests);
                }
            }
            for guests in pass.envelopes(&few.outward) {
                if let Some(hosts) = pass.partner(&many.inward, guests, size) {
                    self.receive(hosts, guests);
                }
            }
            let cheapest = ways.inward.len();
            self.keep_envelope(&mut ways.inward)?;

            // Nobody need go out.
            let closed = ways.inward.get(cheapest);
            self.lines
                .extend(closed.map(|&line| Line { slope: 0.0, ..line }));
            for envelope in pass.envelopes(&few.outward) {
                if let Some(partner) = pass.partner(&many.outward, envelope, size) {
                    envelope::add(envelope, partner, &mut self.lines);
                }
            }
            self.keep_envelope(&mut ways.outward)?;
        }
        if let Pass::EachSize { gap, .. } = pass {
            self.drop_beyond(gap, &mut ways.inward);
            self.drop_beyond(gap, &mut ways.outward);
        }
        Some(ways)
    }

    /// The ways in which tips of the `guests`' subtree may go to a kept tip in the `hosts`'.
    fn receive(&mut self, hosts: &[Line], guests: &[Line]) {
        for host in hosts {
            let guest = envelope::least_at(guests, host.slope);
            let cost = host.cost + guest.at(host.slope);
            self.lines.push(host.with(guest, host.slope, cost));
        }
    }

    /// Moves the envelope of the lines in hand to the end of `kept`.
    fn keep_envelope(&mut self, kept: &mut Vec<Line>) -> Option<()> {
        let may_go_on = self.budget.spend(WORK_OF_A_LINE * (self.lines.len() + 4));
        envelope::lower(&mut self.lines, self.price);
        if !matches!(self.pass, Pass::Costs { .. }) {
            for line in &mut self.lines {
                line.parts = [self.tip_sets.union(line.parts), EMPTY];
            }
        }
        kept.append(&mut self.lines);
        (may_go_on && kept.len() < MOST_LINES).then_some(())
    }

    /// Drops the lines that another of any size beats by more than the `gap`, at every argument.
    /// A plan that used one would be beaten by as much.
    fn drop_beyond(&mut self, gap: f64, lines: &mut Vec<Line>) {
        let mut best = lines.clone();
        envelope::lower(&mut best, self.price);
        let mut near = std::mem::take(lines);
        near.retain(|line| envelope::excess(&best, line, self.price) <= gap);
        for envelope in self.pass.envelopes(&near) {
            self.lines.extend_from_slice(envelope);
            envelope::lower(&mut self.lines, self.price);
            lines.append(&mut self.lines);
        }
    }
}
