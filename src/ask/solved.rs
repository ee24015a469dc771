//! What solving an instance gives.

use crate::error::Error;
use crate::named::{Chosen, Points, Score};
use crate::solve::reach::assignment::LinkAssignment;

/// A score, and the way to a plan that has it. A judge wants only the score, and the plan can take
/// as long again.
pub struct Solved {
    pub score: Score,
    /// A warning about the plan.
    pub warning: Option<String>,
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
    /// How many tips each stands for, and how far the farthest of those is.
    Served {
        tips: Vec<u32>,
        farthest: Vec<f64>,
    },
    Links(Advice),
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
}

impl Solved {
    pub fn new(score: Score, found: impl FnOnce() -> Found + Send + 'static) -> Self {
        Self {
            score,
            warning: None,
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
    /// The length that a plan spans, and that all tips do, if its goal measures those.
    pub fn lengths(&self) -> (f64, f64) {
        match self {
            Self::Gains { totals, whole, .. } => (totals.last().copied().unwrap_or(0.0), *whole),
            _ => (0.0, 0.0),
        }
    }
}
