//! What each goal must be able to say about one case. All else in `ask` is common to the goals.

use crate::error::Error;
use crate::named::Names;
use crate::write::{
    Figure, Format, Judgement, Listing, Outcome, Pruned, Scene, Score, Series, Story, Table,
};
use std::sync::Arc;

/// One case of one problem, with the settings applied and all names turned into numbers.
pub trait Goal: Send + Sync {
    fn names(&self) -> &Names;

    /// What the value measures, to follow "its": "cost".
    fn measure(&self) -> &'static str;

    /// Whether a greater value is a better one.
    fn is_maximised(&self) -> bool {
        false
    }

    fn solve(self: Arc<Self>) -> Result<Solved, Error>;

    /// The value of someone's plan, if it is valid.
    fn check(&self, plan: &[u32]) -> Result<Figure, Error>;

    /// Judges someone's `plan`, whose links may each have one of the `sources`.
    fn judge(&self, plan: &[u32], _sources: Option<&[u32]>) -> Judgement {
        Judgement::new(self.check(plan).map_err(|error| self.describe(&error)))
    }

    /// How much worse a valid `plan` is than the `optimum`, if their values may be too coarse to
    /// say.
    fn fine_gap(&self, _plan: &[u32], _optimum: Solved) -> Option<f64> {
        None
    }

    /// The whole curve.
    fn curve(&self) -> Result<Series, Error>;

    /// As much of the curve as a report can quickly have, with the `outcome` marked on it.
    fn curve_around(&self, outcome: &Outcome) -> Result<Series, Error>;

    fn story(&self, outcome: &Outcome) -> Story;

    /// The plan, and then any other long lists, each with at `most` so many rows.
    fn lists(&self, outcome: &Outcome, most: usize) -> Vec<Listing> {
        vec![outcome.listing(self.names(), most)]
    }

    /// What those lists leave out, so that a search of a report can say what became of any name.
    fn others(&self, outcome: &Outcome, most: usize) -> Listing;

    fn scene<'a>(&'a self, outcome: &'a Outcome) -> Scene<'a>;

    /// A row for every tip, page or node.
    fn table<'a>(&'a self, outcome: &'a Outcome) -> Table<'a>;

    /// What the input has and a format loses, if that needs saying.
    fn loss_in(&self, _: Format) -> Option<&'static str> {
        None
    }

    /// What the plan leaves of the tree, if it is a plan to prune one and leaves anything.
    fn pruned(&self, _: &Outcome) -> Option<Pruned<'_>> {
        None
    }

    /// An error in the input's own names and units.
    fn describe(&self, error: &Error) -> String {
        error.describe(&|node| self.names().display(node), &|weight| {
            weight.to_string()
        })
    }
}

/// A score, and the way to a plan that has it. A judge wants only the score, and the plan can take
/// as long again.
pub struct Solved {
    pub score: Score,
    /// The warnings about the plan.
    pub warnings: Vec<String>,
    pub outcome: Box<dyn FnOnce() -> Outcome + Send>,
}

impl Solved {
    pub fn new(score: Score, outcome: impl FnOnce() -> Outcome + Send + 'static) -> Self {
        Self {
            score,
            warnings: Vec::new(),
            outcome: Box::new(outcome),
        }
    }
}
