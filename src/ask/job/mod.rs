//! Every case of an input, from reading to writing.

mod herald;
mod responder;

use super::answer::Answer;
use super::call::{Call, Question};
use super::curve::Curve;
use super::graphs::Graph;
use super::input::Input;
use super::output::{Output, Sink};
use super::render::Render;
use super::verdict::Verdict;
use crate::error::ErrorKind;
use crate::message::{Error, Result, Warning, setting, setting_to};
use crate::write::{Format, html};
use herald::Herald;
use responder::{Counts, Responder};

pub use responder::Task;

/// Answers all the cases of an input on all threads, and writes the replies in order, as the
/// command does.
///
/// An output without a format gets the value alone for a judge's input, CSV for a curve, and
/// otherwise a summary. Either all the files are written, or none is.
///
/// ```
/// use rootward::ask::{Call, Input, Job, Output, Quorum, Task};
///
/// let mut answers = Vec::new();
/// let job = Job::new(Task::Solve).output(Output::stream(&mut answers));
/// job.run(&Call::new(), &Quorum::new(), Input::path("examples/crisis.in"))?;
/// assert_eq!(answers, b"3\n2\n5\n");
/// # Ok::<(), rootward::ask::Error>(())
/// ```
#[must_use]
pub struct Job<'a> {
    task: Task,
    outputs: Vec<Output<'a>>,
    herald: Herald<'a>,
}

impl<'a> Job<'a> {
    /// A job with no output yet.
    pub fn new(task: Task) -> Self {
        Self {
            task,
            outputs: Vec::new(),
            herald: Herald::new(|_| {}),
        }
    }

    /// Adds an output.
    pub fn output(mut self, output: Output<'a>) -> Self {
        self.outputs.push(output);
        self
    }

    /// Hands each warning to this `listener`, in order and once.
    pub fn on_warning(mut self, listener: impl FnMut(&Warning) + Send + 'a) -> Self {
        self.herald = Herald::new(listener);
        self
    }

    /// Does the job, and returns false if a plan that it checked is invalid.
    pub fn run<Q: Question>(mut self, call: &Call, question: &Q, input: Input) -> Result<bool> {
        let result = call.run(|| self.answer_all(call, question, input));
        if let Err(error) = &result {
            self.herald.say_all(error.warnings());
        }
        result
    }

    fn answer_all<Q: Question>(&mut self, call: &Call, question: &Q, input: Input) -> Result<bool> {
        self.vet_outputs(question, &input)?;
        let file = input.provenance.file.clone();
        let is_picked = input.tree.is_some();
        let mut cases = call.read_all(question, input)?;
        let first = cases.next().transpose()?;
        let mut sinks = self.open_outputs(first.as_ref())?;
        let responder = Responder {
            call,
            question,
            task: &self.task,
        };
        let result = match first {
            None => {
                self.herald
                    .say(&Warning::new("there is no case").within(&file, None));
                Ok(Counts::default())
            }
            Some(only) if !only.label().has_siblings => {
                responder.respond_to_one(only, &mut sinks, &mut self.herald)
            }
            Some(first) => responder.respond_to_all(first, cases, &mut sinks, &mut self.herald),
        };
        let result = result.and_then(|counts| match &self.task {
            Task::Check(plan) if !is_picked && counts.cases > 0 => {
                plan.require_at_most(counts.cases)
                    .map_err(|error| error.within(&file, None))?;
                Ok(counts)
            }
            _ => Ok(counts),
        });
        match result {
            Ok(counts) => {
                self.finish(sinks, counts.cases, call)?;
                Ok(counts.invalid == 0)
            }
            Err(error) => {
                // The cases before one without a plan have true answers, so a stream keeps them.
                if error.kind() != ErrorKind::NoPlan {
                    for sink in sinks {
                        sink.abandon();
                    }
                }
                Err(error)
            }
        }
    }

    /// Finds what is wrong with the outputs before a long input is read.
    fn vet_outputs<Q: Question>(&self, question: &Q, input: &Input) -> Result<()> {
        let mut files = question.files();
        files.push(&input.provenance);
        files.extend(&input.beside);
        if let Task::Check(plan) = &self.task {
            files.extend(&plan.file);
        }
        for output in &self.outputs {
            output.protect(files.iter().copied())?;
            match (output.chosen_format()?, &self.task) {
                (Some(format), Task::Solve) => Answer::require_format(format)?,
                (Some(format), Task::Curve) => Curve::require_format(format)?,
                (Some(format), Task::Check(_)) => Verdict::require_format(format)?,
                (None, _) => {}
            }
        }
        Output::require_places(&self.outputs)
    }

    fn open_outputs(&mut self, first: Option<&impl Graph>) -> Result<Vec<Sink<'a>>> {
        let is_judges = first.is_some_and(Graph::is_judges);
        let usual = match self.task {
            Task::Solve => Answer::usual_format(is_judges),
            Task::Curve => Curve::usual_format(is_judges),
            Task::Check(_) => Verdict::usual_format(is_judges),
        };
        let mut sinks = Vec::new();
        for output in self.outputs.drain(..) {
            let format = output.chosen_format()?.unwrap_or(usual);
            if let Some(label) = first.map(Graph::label)
                && label.has_siblings
                && !format.holds_cases()
            {
                return Err(label.input.blame(Error::new(format!(
                    "{format} is for a single case, and there are several; pick one with {}, or \
                     use {}",
                    setting("tree"),
                    setting_to("format", "json")
                ))));
            }
            sinks.push(output.open(format)?);
        }
        Ok(sinks)
    }

    fn finish(&mut self, sinks: Vec<Sink<'_>>, cases: usize, call: &Call) -> Result<()> {
        let shown = html::MOST_CASES;
        if cases > shown && sinks.iter().any(|sink| sink.format == Format::Html) {
            self.herald.say(&Warning::new(format!(
                "the report shows the first {shown} of {cases} cases"
            )));
        }
        Sink::finish_all(sinks, cases, call.spelling)
    }
}
