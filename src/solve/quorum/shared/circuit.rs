//! The choices that a shared structure leaves open, as whole-number variables.
//!
//! An *input* counts how many units of some alike parts are taken, the cheapest first. A *gate* is
//! 1 if the counts of its members, each times its weight, reach its need. Inputs come first, each
//! gate comes after its members, and the root is last. With every input at its greatest, every gate
//! is won.

use crate::graph::Lists;
use crate::solve::quorum::outward::nearest;
use std::ops::Range;

/// The range of a gate's rough price. A price that counts a shared node on every path to it can
/// double with each level.
const LEAST_PRICE: f64 = 0.1;
const MOST_PRICE: f64 = 1e40;

#[derive(Clone, Copy)]
pub struct Edge {
    pub gate: u32,
    pub member: u32,
    pub weight: u128,
}

pub struct Circuit {
    /// The running sums of the costs of all units, and where those of each input start.
    sums: Vec<u128>,
    first_units: Vec<usize>,
    /// By gate, from the first.
    needs: Vec<u128>,
    rates: Vec<f64>,
    first_edges: Vec<usize>,
    pub edges: Vec<Edge>,
    /// By variable: the edges of which it is the member.
    seats: Lists,
}

impl Circuit {
    pub fn new() -> Self {
        Self {
            sums: vec![0],
            first_units: vec![0],
            needs: Vec::new(),
            rates: Vec::new(),
            first_edges: vec![0],
            edges: Vec::new(),
            seats: Lists::new(),
        }
    }

    /// Adds an input whose units have these ascending `costs`.
    pub fn add_input(&mut self, costs: impl IntoIterator<Item = u128>) -> u32 {
        for cost in costs {
            self.sums.push(self.sums[self.sums.len() - 1] + cost);
        }
        self.first_units.push(self.sums.len() - 1);
        self.size() as u32 - 1
    }

    /// Adds a gate, after all inputs. Each of its `members` is a variable and a weight.
    pub fn add_gate(&mut self, need: u128, members: impl IntoIterator<Item = (u32, u128)>) -> u32 {
        let gate = self.size() as u32;
        let edge = |(member, weight)| Edge {
            gate,
            member,
            weight,
        };
        self.edges.extend(members.into_iter().map(edge));
        self.first_edges.push(self.edges.len());
        self.needs.push(need);
        self.rates.push(self.guess_rate(gate as usize));
        gate
    }

    /// What a `gate` pays for a unit of weight if it takes the best bargains, and shares none.
    fn guess_rate(&self, gate: usize) -> f64 {
        let offer = |edge: &Edge| {
            let member = edge.member as usize;
            let price = match self.is_gate(member) {
                true => self.rate(member) * nearest(self.need(member)),
                false => nearest(self.cost(member, 0..self.most(member))),
            };
            let weight = nearest(edge.weight) * f64::from(self.most(member));
            (price / weight, weight)
        };
        let mut offers = Vec::from_iter(self.team(gate).iter().map(offer));
        offers.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        let need = nearest(self.need(gate)).max(1.0);
        let mut lacking = need;
        let mut price = 0.0;
        for (rate, weight) in offers {
            price += rate * weight.min(lacking);
            lacking = (lacking - weight).max(0.0);
        }
        price.clamp(LEAST_PRICE, MOST_PRICE) / need
    }

    /// A rough price of a unit of weight for a `gate`, which is above 0.
    pub fn rate(&self, gate: usize) -> f64 {
        self.rates[gate - self.inputs().end]
    }

    /// Lists the edges by member, once all gates are added. The last gate is the root.
    pub fn finish(mut self) -> Self {
        let members = self.edges.iter().map(|edge| edge.member);
        self.seats = Lists::grouped(self.size(), members.zip(0..));
        self
    }

    /// The number of variables.
    pub fn size(&self) -> usize {
        self.inputs().len() + self.needs.len()
    }

    pub fn inputs(&self) -> Range<usize> {
        0..self.first_units.len() - 1
    }

    pub fn gates(&self) -> Range<usize> {
        self.inputs().end..self.size()
    }

    pub fn is_gate(&self, variable: usize) -> bool {
        variable >= self.inputs().end
    }

    pub fn root(&self) -> usize {
        self.size() - 1
    }

    /// The greatest count of a `variable`.
    pub fn most(&self, variable: usize) -> u32 {
        if self.is_gate(variable) {
            return 1;
        }
        (self.first_units[variable + 1] - self.first_units[variable]) as u32
    }

    /// What it costs to raise the count of a `variable` from one end of the `counts` to the other.
    /// A gate costs nothing.
    pub fn cost(&self, variable: usize, counts: Range<u32>) -> u128 {
        if self.is_gate(variable) {
            return 0;
        }
        let sums = &self.sums[self.first_units[variable]..];
        sums[counts.end as usize] - sums[counts.start as usize]
    }

    /// What the unit after the first `count` costs.
    pub fn unit_cost(&self, variable: usize, count: u32) -> u128 {
        self.cost(variable, count..count + 1)
    }

    pub fn need(&self, gate: usize) -> u128 {
        self.needs[gate - self.inputs().end]
    }

    /// The places of a `gate`'s edges.
    pub fn places(&self, gate: usize) -> Range<usize> {
        let at = gate - self.inputs().end;
        self.first_edges[at]..self.first_edges[at + 1]
    }

    pub fn team(&self, gate: usize) -> &[Edge] {
        &self.edges[self.places(gate)]
    }

    /// The edges of which a `variable` is the member.
    pub fn seats(&self, variable: usize) -> impl ExactSizeIterator<Item = &Edge> {
        let places = self.seats[variable].iter();
        places.map(|&place| &self.edges[place as usize])
    }

    /// The weight that the members of a `gate` give it, if each has this `count`.
    pub fn tally(&self, gate: usize, count: impl Fn(usize) -> u32) -> u128 {
        let weigh = |edge: &Edge| edge.weight * u128::from(count(edge.member as usize));
        self.team(gate).iter().map(weigh).sum()
    }
}
