//! What is asked of each case, and what is noted while that is applied to one.

use crate::message::Warning;
use crate::named::Role;
use crate::named::matcher::Respelled;
use crate::options::{Goal, Opt, Problem, QuestionOptions};
use std::time::Duration;

/// A question whose options are known to fit its goal.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub options: &'a QuestionOptions,
    pub goal: Goal,
    pub intent: Intent,
    /// Whether an output will show the plan, if the outputs are known yet.
    pub shows_plan: Option<bool>,
    pub time_limit: Duration,
}

/// What will be done, which settles the number of tips where the question leaves that open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Solve,
    Curve,
    Check { names: usize },
}

impl Request<'_> {
    /// Whether the goal uses this `amount`, as it does any whose column it may be told. The weights
    /// of tips are no such amount, but an attribute.
    pub fn uses(self, amount: Role) -> bool {
        let is_of_tips = amount == Role::Weight && self.goal.problem() == Problem::Prune;
        amount.option().applies_to(self.goal) && !is_of_tips
    }
}

#[derive(Default)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Notes {
    pub warnings: Vec<Warning>,
    /// The names that were given, and are only like those of their nodes.
    pub respelled: Respelled,
}

impl Notes {
    pub fn warn(&mut self, text: impl Into<String>) {
        self.warnings.push(Warning::new(text));
    }

    /// Says that a curve runs over every value of the `parameter` that an `option` fixes. That is
    /// no error, since one question serves for both a plan and its curve.
    pub fn curve_passes_over(&mut self, option: &Opt, parameter: &str) {
        self.warn(format!(
            "the curve runs over every {parameter}, whatever {option} is"
        ));
    }
}
