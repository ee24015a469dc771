//! What can be done with a question, by default or under a `Call`.

use super::answer::Answer;
use super::cases::{self, Cases};
use super::curve::Curve;
use super::graphs::{NamedLinks, NamedTree, Typed};
use super::plan::Plan;
use super::request::{Intent, Request};
use super::verdict::Verdict;
use crate::machine::control::Control;
use crate::message::{Error, Result};
use crate::named::AnyGraph;
use crate::options::{AnyQuestion, Call, Input, Problem, Prune, QuestionOptions, Quorum, Reach};
use crate::problem::TIME_LIMIT;

/// What is asked: [`Quorum`], [`Prune`] or [`Reach`].
///
/// Each method is that of a [`Call`] with its defaults.
pub trait Question: Sized + Sync {
    /// What it is asked of: a [`NamedTree`] or [`NamedLinks`].
    type Graph: Typed;

    #[doc(hidden)]
    fn problem(&self) -> Problem;

    #[doc(hidden)]
    fn options(&self) -> &QuestionOptions;

    /// Reads an input of one case, with the columns that this question uses.
    fn read(&self, input: Input) -> Result<Self::Graph> {
        Call::new().read(self, input)
    }

    /// Reads an input of any number of cases.
    fn read_all(&self, input: Input) -> Result<Cases<Self::Graph>> {
        Call::new().read_all(self, input)
    }

    /// Reads a saved plan: a list, JSON or CSV. An empty file is the empty plan.
    fn read_plan(&self, input: Input) -> Result<Plan> {
        Plan::read(input.into(), self.problem())
    }

    /// Finds the best plan. If there is none, the error is of the kind
    /// [`NoPlan`](crate::ErrorKind::NoPlan).
    fn solve(&self, graph: &Self::Graph) -> Result<Answer> {
        Call::new().solve(self, graph)
    }

    /// Judges anyone's plan. An invalid plan is a verdict, and no error.
    fn check(&self, graph: &Self::Graph, plan: impl Into<Plan>) -> Result<Verdict> {
        Call::new().check(self, graph, plan)
    }

    /// Finds the optimum for every value of the parameter.
    fn curve(&self, graph: &Self::Graph) -> Result<Curve> {
        Call::new().curve(self, graph)
    }
}

macro_rules! question {
    ($Question:ident, $Graph:ident, $about:literal) => {
        impl $Question {
            #[doc = $about]
            pub fn new() -> Self {
                Self::default()
            }
        }

        impl Question for $Question {
            type Graph = $Graph;

            fn problem(&self) -> Problem {
                Problem::$Question
            }

            fn options(&self) -> &QuestionOptions {
                &self.options
            }
        }
    };
}

question!(
    Quorum,
    NamedTree,
    "A vote in which every node needs a majority, or what its input says."
);
question!(Prune, NamedTree, "A question with no goal yet.");
question!(
    Reach,
    NamedLinks,
    "Asks that every page be within 3 clicks of home, or as many as a judge's file says."
);

impl Question for AnyQuestion {
    type Graph = AnyGraph;

    fn problem(&self) -> Problem {
        self.problem
    }

    fn options(&self) -> &QuestionOptions {
        &self.options
    }
}

impl Call {
    /// As [`Question::read`].
    pub fn read<Q: Question>(&self, question: &Q, input: Input) -> Result<Q::Graph> {
        self.read_all(question, input)?.only()
    }

    /// Reads a tree with all its columns, for any question. A judge's file is refused, since each
    /// contest has its own format.
    pub fn read_tree(&self, input: Input) -> Result<NamedTree> {
        self.run(|| cases::read(input, None))?.only()
    }

    /// As [`Question::read_all`].
    pub fn read_all<Q: Question>(&self, question: &Q, input: Input) -> Result<Cases<Q::Graph>> {
        let request = self.request(question)?;
        self.run(|| cases::read(input, Some(request)))
    }

    /// As [`Question::solve`].
    pub fn solve<Q: Question>(&self, question: &Q, graph: &Q::Graph) -> Result<Answer> {
        let request = self.request(question)?;
        self.run(|| Answer::new(request, graph.any()))
    }

    /// As [`Question::check`].
    pub fn check<Q: Question>(
        &self,
        question: &Q,
        graph: &Q::Graph,
        plan: impl Into<Plan>,
    ) -> Result<Verdict> {
        let request = self.request(question)?;
        self.run(|| Verdict::new(request, graph.any(), &plan.into()))
    }

    /// As [`Question::curve`].
    pub fn curve<Q: Question>(&self, question: &Q, graph: &Q::Graph) -> Result<Curve> {
        let request = self.request(question)?;
        self.run(|| Curve::new(request, graph.any()))
    }

    pub(crate) fn request<'a>(&self, question: &'a impl Question) -> Result<Request<'a>> {
        Ok(Request {
            options: question.options(),
            goal: question.options().goal(question.problem())?,
            intent: Intent::Solve,
            shows_plan: None,
            time_limit: self.options.time_limit.unwrap_or(TIME_LIMIT),
        })
    }

    /// Does the `work` with these threads and this monitor.
    pub(crate) fn run<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let control = Control {
            threads: self.options.threads,
            monitor: self.monitor.clone(),
        };
        control.apply(|| {
            let result = work();
            // A reader or a search that is cancelled just stops, and what it then returns is void.
            Error::if_cancelled()?;
            result
        })
    }
}
