//! What solving an instance gives.

use crate::error::Error;
use crate::named::{Chosen, Figure, Points, Score};
use crate::problem::estimate::Estimate;
use crate::solve::reach::assignment::LinkAssignment;
use crate::solve::sum::Sum;

/// A score, and the way to a plan that has it. A judge wants only the score, and the plan can take
/// as long again.
pub struct Solved {
    pub score: Score,
    pub found: Box<dyn FnOnce() -> Found + Send>,
}

/// A curve, and where on it a plan lies.
pub type Traced = Result<(Points, Chosen), Error>;

/// A plan in the order in which it is shown, and what each entry does.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Found {
    pub plan: Vec<u32>,
    pub details: Details,
}

#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Details {
    None,
    /// The length that each tip adds to those before it, the running sum, and what all tips span.
    Gains {
        gains: Vec<f64>,
        totals: Vec<f64>,
        whole: f64,
    },
    /// How many tips each stands for, their weight, and how far the farthest of them is.
    Served {
        tips: Vec<u32>,
        weights: Vec<f64>,
        farthest: Vec<f64>,
    },
    Links(Advice),
    /// The plan is the first of these.
    Listed(PlanList),
}

/// The best plans of a vote, the best first.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct PlanList {
    /// The leaves of one plan after another, and where each plan starts and the last ends.
    pub leaves: Vec<u32>,
    pub starts: Vec<usize>,
    pub scores: Vec<Score>,
    /// If the list is not complete, the best value that a plan could have that it lacks.
    pub floor: Option<Figure>,
}

impl PlanList {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Score, &[u32])> {
        let plans = self.starts.windows(2);
        let plans = plans.map(|ends| &self.leaves[ends[0]..ends[1]]);
        self.scores.iter().copied().zip(plans)
    }
}

/// What each new link is for, and where it goes.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Advice {
    /// The links that bring in most come first.
    pub assignments: Vec<LinkAssignment>,
    /// The page that is to carry each; empty for entry points.
    pub sources: Vec<u32>,
    /// By page: the planned page that brings it in, or `NONE`.
    pub brought_in_by: Vec<u32>,
    pub archive: Option<ArchivePage>,
}

/// One page, linked from home, that would serve better than links into numbered listings.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct ArchivePage {
    /// Each as its path with an N for the number. The one with most deep entries comes first.
    pub listings: Vec<String>,
    /// What it is to link to: the required pages that those listings do, unless they are near.
    pub entries: Vec<u32>,
    /// How many of them are too deep today, with their shortest way through a listing.
    pub deep: usize,
    /// The links that are still needed then.
    pub links_left: Estimate<usize>,
}

impl Solved {
    pub fn new(score: Score, found: impl FnOnce() -> Found + Send + 'static) -> Self {
        Self {
            score,
            found: Box::new(found),
        }
    }
}

impl Found {
    pub fn plain(plan: Vec<u32>) -> Self {
        let details = Details::None;
        Self { plan, details }
    }
}

impl Details {
    /// The weight that the tips of a plan stand for, if its goal measures distances.
    pub fn weight_served(&self) -> f64 {
        match self {
            Self::Served { weights, .. } => Sum::of(weights.iter().copied()),
            _ => 0.0,
        }
    }

    /// The length that a plan spans, and that all tips do, if its goal measures those.
    pub fn lengths(&self) -> (f64, f64) {
        match self {
            Self::Gains { totals, whole, .. } => (totals.last().copied().unwrap_or(0.0), *whole),
            _ => (0.0, 0.0),
        }
    }
}
