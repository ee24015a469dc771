//! What a command must be able to say about one case, and how that becomes output in each format.

use super::failure::Failure;
use super::name_option::find_all;
use super::options::Format;
use crate::named::Names;
use crate::named::words::printable;
use crate::read::plan::NameList;
use crate::write::{self, Case, Curve, Figure, Outcome, Pruned, Scene, Story, Verdict};
use crate::{Error, ErrorKind};
use std::io::Write;

/// One case, with the options applied.
pub trait Question {
    fn names(&self) -> &Names;

    /// What the value measures, to follow "its": "cost".
    fn measure(&self) -> &'static str;

    /// The optimum and, if `with_plan`, a plan that has it.
    fn solve(&self, with_plan: bool) -> Result<Outcome, Error>;

    /// The value of someone's plan, if it is valid.
    fn check(&self, plan: &[u32]) -> Result<Figure, Error>;

    /// The whole curve, or as much of it as is quickly had `around` an outcome.
    fn curve(&self, around: Option<&Outcome>) -> Result<Curve, Error>;

    fn story(&self, outcome: &Outcome) -> Story;

    fn scene<'a>(&'a self, outcome: &'a Outcome) -> Scene<'a>;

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

/// How and where the response to one case is written.
pub struct Response<'a, Q> {
    pub question: &'a Q,
    pub case: Case<'a>,
    pub format: Format,

    pub to_terminal: bool,
    /// Gets what belongs on standard error.
    pub notes: &'a mut Vec<String>,
}

impl<Q: Question> Response<'_, Q> {
    fn failure(&self, error: Error) -> Failure {
        Failure::of_kind(error.kind(), self.question.describe(&error))
    }

    fn story(&self, outcome: &Outcome) -> Story {
        let mut story = self.question.story(outcome);
        story.facts.insert(0, ("Input", self.case.file.into()));
        story.facts.iter_mut().for_each(|(_, fact)| {
            *fact = printable(&crate::message::spell(fact, super::flag)).into_owned()
        });
        story
    }

    pub fn solve(self, out: &mut impl Write) -> Result<(), Failure> {
        let outcome = self
            .question
            .solve(self.format != Format::Answer)
            .map_err(|error| self.failure(error))?;
        if !outcome.is_optimal() {
            self.notes.push(format!(
                "{} A longer --time-limit may help.",
                outcome.proof()
            ));
        }
        Ok(match self.format {
            Format::Answer => write::answer::outcome(out, &outcome),
            Format::Summary => {
                write::summary::outcome(out, self.case, &outcome, &self.story(&outcome))
            }
            Format::List => write::list::outcome(out, self.case, &outcome, self.to_terminal),
            Format::Json => write::json::outcome(out, self.case, &outcome),
            Format::Csv => write::csv::outcome(out, self.case, &outcome),
            Format::Newick => {
                let nothing = || {
                    Failure::bad(
                        "Newick is for a plan of prune that keeps a tip; choose another --format",
                    )
                };
                write::newick::pruned(
                    out,
                    self.case,
                    &self.question.pruned(&outcome).ok_or_else(nothing)?,
                    self.to_terminal,
                )
            }
            Format::Svg => write::svg::outcome(
                out,
                self.case,
                &outcome,
                &self.story(&outcome),
                &self.question.scene(&outcome),
            ),
            Format::Html => {
                let curve = self
                    .question
                    .curve(Some(&outcome))
                    .map_err(|error| self.failure(error))?;
                write::html::outcome(
                    out,
                    self.case,
                    &outcome,
                    &self.story(&outcome),
                    &self.question.scene(&outcome),
                    &curve,
                )
            }
        }?)
    }

    pub fn curve(self, out: &mut impl Write) -> Result<(), Failure> {
        let curve = self
            .question
            .curve(None)
            .map_err(|error| self.failure(error))?;
        if curve
            .points()
            .any(|point| point.best.is_some_and(|(value, bound)| value != bound))
        {
            self.notes.push(
                "Values above their bounds are not proved optimal. A longer --time-limit may help."
                    .into(),
            );
        }
        Ok(match self.format {
            Format::Answer => write::answer::curve(out, &curve),
            Format::Summary => write::summary::curve(out, self.case, &curve),
            Format::Json => write::json::curve(out, self.case, &curve),
            Format::Svg => write::svg::curve(out, self.case, &curve),
            Format::Html => write::html::curve(out, self.case, &curve),
            _ => write::csv::curve(out, self.case, &curve),
        }?)
    }

    /// Writes the verdict on the `plan`, and returns whether it is valid.
    pub fn check(self, out: &mut impl Write, plan: &NameList) -> Result<bool, Failure> {
        let question = self.question;
        let best = match question.solve(false) {
            Err(error) if error.kind() == ErrorKind::BadInput => return Err(self.failure(error)),
            best => best
                .inspect_err(|error| {
                    self.notes.push(format!(
                        "no optimum to compare with: {}",
                        question.describe(error)
                    ))
                })
                .ok(),
        };
        let value = find_all(plan, question.names()).and_then(|plan| {
            question
                .check(&plan)
                .map_err(|error| question.describe(&error))
        });
        if let (Err(reason), true) = (&value, self.format != Format::Summary) {
            self.notes.push(format!("the plan is invalid: {reason}"));
        }
        let verdict = Verdict {
            value,
            best,
            measure: question.measure(),
        };
        match self.format {
            Format::Answer => write::answer::verdict(out, &verdict),
            Format::Json => write::json::verdict(out, self.case, &verdict),
            Format::Csv => write::csv::verdict(out, self.case, &verdict),
            _ => write::summary::verdict(out, self.case, &verdict),
        }?;
        Ok(verdict.value.is_ok())
    }
}
