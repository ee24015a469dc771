//! Where to split a branch: at a gate before an input, and where that has raised bounds most.

use super::frontier::{Branch, Frontier, Origin};
use super::proof::Proof;
use super::rows::Known;
use crate::solve::quorum::shared::circuit::Circuit;

/// A count that is nearer than this to a whole number is taken for one.
pub const NEARLY: f64 = 1e-6;
/// The upper half is followed first unless the count is further than this below it. More of
/// anything leads to a plan sooner.
const MOST_RAISED: f64 = 0.7;
/// A branch is split into about so many parts at most, since each holds all its ranges.
const MOST_PARTS: usize = 64;

/// The sum of what splits have added to the bound for each unit of distance, and their number.
#[derive(Clone, Copy, Default)]
struct Gains {
    sum: f64,
    count: f64,
}

#[derive(Clone)]
pub struct Splits {
    /// By variable: downward and upward.
    own: Vec<[Gains; 2]>,
    all: [Gains; 2],
}

impl Splits {
    pub fn new(circuit: &Circuit) -> Self {
        Self {
            own: vec![Default::default(); circuit.size()],
            all: Default::default(),
        }
    }

    /// Notes that the bound of a branch with this `origin` has had this `rise`.
    pub fn learn(&mut self, origin: Option<Origin>, rise: f64) {
        let Some(origin) = origin else { return };
        for both in [&mut self.own[origin.variable], &mut self.all] {
            let gains = &mut both[usize::from(origin.is_upward)];
            gains.sum += rise / origin.distance;
            gains.count += 1.0;
        }
    }

    /// What a split of a `variable` with this `count` is expected to do for both halves.
    fn promise(&self, variable: usize, count: f64) -> f64 {
        let gain = |way: usize| {
            let known = [self.own[variable][way], self.all[way]];
            let known = known.into_iter().find(|gains| gains.count > 0.0);
            known.map_or(1.0, |gains| gains.sum / gains.count)
        };
        let down = gain(0) * count.fract();
        let up = gain(1) * (1.0 - count.fract());
        let least = NEARLY * (down + up + NEARLY);
        (down + least) * (up + least)
    }

    /// Splits a `branch` whose relaxation has these `counts` and this `proof`, and puts the parts
    /// on the `frontier`.
    pub fn split(
        &self,
        mut branch: Branch,
        known: Known<'_>,
        counts: &[f64],
        proof: &Proof<'_>,
        frontier: &mut Frontier,
    ) {
        let circuit = known.circuit;
        branch.is_first = false;
        branch.rounds = 0;
        let mut undecided = Vec::from_iter(known.undecided());
        undecided.retain(|&variable| branch.ranges[variable].width() > 0);
        let is_fractional = |at: &&usize| (counts[**at] - counts[**at].round()).abs() > NEARLY;
        let fractional = undecided.iter().filter(is_fractional);
        let urgency = |&at: &usize| {
            (
                circuit.is_gate(at),
                self.promise(at, counts[at]).to_bits(),
                at,
            )
        };
        if let Some((_, _, variable)) = fractional.map(urgency).max() {
            let count = counts[variable];
            let mut lower = take_lower(&mut branch, variable, count.ceil() as u32, proof);
            let origin = |is_upward, distance| Origin {
                variable,
                is_upward,
                distance,
            };
            lower.origin = Some(origin(false, count.fract()));
            branch.origin = Some(origin(true, 1.0 - count.fract()));
            if 1.0 - count.fract() > MOST_RAISED {
                std::mem::swap(&mut branch, &mut lower);
            }
            frontier.postpone(lower);
            return frontier.follow(branch);
        }
        // The relaxation looks like a plan, and any other has less of something.
        let is_raised = |at: &&usize| {
            !circuit.is_gate(**at) && counts[**at].round() as u32 > branch.ranges[**at].low
        };
        let mut raised = Vec::from_iter(undecided.iter().filter(is_raised).take(MOST_PARTS));
        if raised.is_empty() {
            raised.extend(undecided.last());
        }
        for &variable in raised {
            let count = counts[variable].round() as u32;
            frontier.postpone(take_lower(&mut branch, variable, count, proof));
        }
        frontier.follow(branch);
    }
}

/// Splits off the plans of a `branch` that have less than this `count` of a `variable`, or than the
/// nearest count that leaves some on each side.
fn take_lower(branch: &mut Branch, variable: usize, count: u32, proof: &Proof<'_>) -> Branch {
    let range = branch.ranges[variable];
    let count = count.clamp(range.low + 1, range.high);
    let mut lower = branch.clone();
    lower.ranges[variable].high = count - 1;
    branch.ranges[variable].low = count;
    for half in [&mut lower, &mut *branch] {
        let bound = proof.bound_within(variable, half.ranges[variable]);
        half.bound = half.bound.max(bound);
    }
    lower
}
