//! The best plan for one case.

use super::instance::Instance;
use super::prepared::Prepared;
use super::quorum::{Listed, Vote, advice_on_time, merge_groups};
use super::request::Request;
use super::solved::{Details, Found, PlanList, Solved};
use crate::machine::control::Control;
use crate::message::{Error, Result};
use crate::named::{AnyGraph, Chosen, Figure, Points, Score};
use std::fmt;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The most that the curve or the list around a plan may search, out of what the plan has left of
/// the time limit.
const TIME_AROUND: Duration = Duration::from_secs(3);
/// How many plans that list has at most.
const PLANS_AROUND: usize = 100;

/// The best plan that was found, its value, and the best that any plan could reach.
///
/// The plan is worked out when it is first asked for.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Answer {
    pub(crate) prepared: Prepared,
    pub(crate) score: Score,
    #[cfg_attr(feature = "transfer", serde(with = "transfer"))]
    pub(crate) found: LazyFound,
    time_left: Duration,
}

type LazyFound = LazyLock<Found, Box<dyn FnOnce() -> Found + Send>>;

impl Answer {
    pub(crate) fn new(request: Request<'_>, graph: &AnyGraph) -> Result<Self> {
        let mut prepared = Prepared::new(request, &merge_groups(request, graph)?)?;
        let started = Instant::now();
        let listing = match &prepared.instance {
            Instance::Vote(vote) => vote.listed.map(|listed| (vote.clone(), listed)),
            _ => None,
        };
        let Solved { score, found } = match listing {
            Some((vote, listed)) => list(&vote, listed, &mut prepared)?,
            None => solve(&mut prepared)?,
        };
        // The plan may be asked for after the call's monitor is cancelled, and must still be whole.
        let control = Control {
            monitor: None,
            ..Control::current()
        };
        Ok(Self {
            time_left: prepared.time_limit.saturating_sub(started.elapsed()),
            prepared,
            score,
            found: LazyLock::new(Box::new(move || control.apply(found))),
        })
    }

    /// The figure that was optimised: a cost, a length, or a number of leaves, tips or links.
    pub fn value(&self) -> Figure {
        self.score.value
    }

    /// The best value that any plan could reach.
    pub fn bound(&self) -> Figure {
        self.score.bound
    }

    /// Whether the value is proved to be the best: it meets the bound.
    pub fn is_optimal(&self) -> bool {
        self.score.is_optimal()
    }

    /// The names of the plan, spelled as the input spells them. One that is missing or repeated is
    /// `name#N`.
    pub fn plan(&self) -> Vec<String> {
        self.spelled(&self.found.plan)
    }

    /// The value and the names of each plan that [`Quorum::plans`](super::Quorum::plans) or
    /// [`Quorum::up_to`](super::Quorum::up_to) has listed, the best first. Without those it is just
    /// the one plan.
    pub fn plans(&self) -> Vec<(Figure, Vec<String>)> {
        let Some(list) = self.list() else {
            return vec![(self.value(), self.plan())];
        };
        let spelled = |(score, plan): (Score, _)| (score.value, self.spelled(plan));
        list.iter().map(spelled).collect()
    }

    /// Whether it is proved that [`plans`](Self::plans) lacks none that was asked for.
    pub fn is_complete(&self) -> bool {
        let list = self.list();
        list.map_or(self.is_optimal(), |list| list.floor.is_none())
    }

    /// The list of plans, if one was asked for. Otherwise this works out no plan.
    pub(crate) fn list(&self) -> Option<&PlanList> {
        let Instance::Vote(vote) = &self.prepared.instance else {
            return None;
        };
        match vote.listed.map(|_| &self.found.details) {
            Some(Details::Listed(list)) => Some(list),
            _ => None,
        }
    }

    fn spelled(&self, plan: &[u32]) -> Vec<String> {
        let names = self.prepared.instance.names();
        let spelled = plan.iter().map(|&node| names.spell(node).into_owned());
        spelled.collect()
    }

    /// As much of the curve as can quickly be had, and where the plan lies on it. A tree of gates
    /// has none.
    pub(crate) fn curve_around(&self) -> Result<Option<(Points, Chosen)>> {
        if matches!(&self.prepared.instance, Instance::Vote(vote) if vote.hierarchy.has_gates) {
            return Ok(None);
        }
        let time = self.time_left.min(TIME_AROUND);
        let curve = self
            .prepared
            .instance
            .curve_around(&self.found, self.score, time);
        let (points, chosen) = curve.map_err(|error| self.prepared.failure(&error))?;
        Ok(Some((points.solved_around(chosen), chosen)))
    }

    /// What a tree of gates has in place of a curve: its best plans, unless they were asked for.
    pub(crate) fn plans_around(&self) -> Result<Option<(Listed, PlanList)>> {
        let vote = match &self.prepared.instance {
            Instance::Vote(vote) if vote.hierarchy.has_gates && vote.listed.is_none() => vote,
            _ => return Ok(None),
        };
        let listed = Listed {
            most: PLANS_AROUND,
            up_to: None,
        };
        let list = vote.list(listed, self.time_left.min(TIME_AROUND));
        let list = list.map_err(|error| self.prepared.failure(&error))?;
        Ok((!list.scores.is_empty()).then_some((listed, list)))
    }
}

fn solve(prepared: &mut Prepared) -> Result<Solved> {
    let started = Instant::now();
    let solved = prepared.instance.solve();
    let solved = solved.map_err(|error| prepared.failure(&error))?;
    if !solved.score.is_optimal() {
        // Other searches size their phases by the time limit, and so may end a little early.
        let is_vote = matches!(prepared.instance, Instance::Vote(_));
        let advice = advice_on_time(is_vote && started.elapsed() < prepared.time_limit);
        let [value, bound] = [solved.score.value, solved.score.bound].map(Figure::to_f64);
        let percent = 100.0 * (value - bound).abs() / value.max(bound);
        prepared.warn(format!(
            "the plan is not proved optimal, only within {}% of the best, with a time limit of {} \
             s; {advice}",
            (10.0 * percent).ceil().max(1.0) / 10.0,
            Figure::Real(prepared.time_limit.as_secs_f64())
        ));
    }
    Ok(solved)
}

fn list(vote: &Vote, listed: Listed, prepared: &mut Prepared) -> Result<Solved> {
    let started = Instant::now();
    let list = vote.list(listed, prepared.time_limit);
    let list = list.map_err(|error| prepared.failure(&error))?;
    let time_left = prepared.time_limit.saturating_sub(started.elapsed());
    let Some((score, best)) = list.iter().next() else {
        let up_to = listed.up_to.expect("only a value can leave a list empty");
        return Err(prepared.blame(Error::no_plan(&vote.none_within(up_to, time_left))));
    };
    if let Some(shortfall) = list.shortfall(!time_left.is_zero()) {
        prepared.warn(shortfall);
    }
    let plan = best.to_vec();
    let details = Details::Listed(list);
    Ok(Solved::new(score, || Found { plan, details }))
}

impl fmt::Debug for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Answer")
            .field("value", &self.value())
            .field("bound", &self.bound())
            .finish_non_exhaustive()
    }
}

/// The plan is worked out before it is sent.
#[cfg(feature = "transfer")]
mod transfer {
    use super::{Found, LazyFound};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(found: &LazyFound, to: S) -> Result<S::Ok, S::Error> {
        Found::serialize(found, to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<LazyFound, D::Error> {
        let found = Found::deserialize(from)?;
        Ok(LazyFound::new(Box::new(|| found)))
    }
}
