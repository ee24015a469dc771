//! Every case of an input, from reading to writing.

mod output;
mod reply;
mod runner;
mod warnings;

pub use output::Output;
pub use reply::{AnyReply, Reply, Task};

use crate::ask::Question;
use crate::error::ErrorKind;
use crate::message::{Error, Result, Warning};
use crate::named::AnyGraph;
use crate::options::{AnyQuestion, Call, FORMAT, Format, Input, TREE, Table};
use crate::write::html;
use output::Sink;
use runner::{CaseRunner, Counts};
use warnings::WarningSink;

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
    warnings: WarningSink<'a>,
}

impl<'a> Job<'a> {
    /// A job with no output yet.
    pub fn new(task: Task) -> Self {
        Self {
            task,
            outputs: Vec::new(),
            warnings: WarningSink::new(|_| {}),
        }
    }

    /// Adds an output.
    pub fn output(mut self, output: Output<'a>) -> Self {
        self.outputs.push(output);
        self
    }

    /// Hands each warning to this `listener`, in order and once.
    pub fn on_warning(mut self, listener: impl FnMut(&Warning) + Send + 'a) -> Self {
        self.warnings = WarningSink::new(listener);
        self
    }

    /// Does the job, and returns false if a plan that it checked is invalid or a gate fails.
    pub fn run(mut self, call: &Call, question: &impl Question, input: Input) -> Result<bool> {
        let question = &AnyQuestion {
            problem: question.problem(),
            options: question.options().clone(),
        };
        let result = call.run(|| self.answer_all(call, question, input));
        if let Err(error) = &result {
            self.warnings.say_all(error.warnings());
        }
        result
    }

    fn answer_all(&mut self, call: &Call, question: &AnyQuestion, input: Input) -> Result<bool> {
        if let (Task::Solve, Some(path)) = (&self.task, &question.options.save_baseline) {
            self.outputs.push(Output::baseline(path));
        }
        self.vet_outputs(question, &input)?;
        let file = input.provenance.file.clone();
        let is_picked = input.options.tree.is_some();
        let mut cases = call.read_all(question, input)?;
        let first = cases.next().transpose()?;
        let mut sinks = self.open_outputs(first.as_ref())?;
        let mut request = call.request(question)?;
        request.shows_plan = Some(sinks.iter().any(|sink| sink.format != Format::Answer));
        let runner = CaseRunner {
            call,
            request,
            task: &self.task,
        };
        let result = match first {
            None => {
                self.warnings
                    .say(&Warning::new("there is no case").within(&file, None));
                Ok(Counts::default())
            }
            Some(only) if !only.label.has_siblings => {
                runner.run_one(only, &mut sinks, &mut self.warnings)
            }
            Some(first) => runner.run_all(first, cases, &mut sinks, &mut self.warnings),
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
                Ok(counts.failed == 0)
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
    fn vet_outputs(&self, question: &AnyQuestion, input: &Input) -> Result<()> {
        let mut files = question.options.files();
        files.push(&input.provenance);
        files.extend(input.options.files());
        if let Task::Check(plan) = &self.task {
            files.extend(&plan.file);
        }
        for output in &self.outputs {
            output.protect(files.iter().copied())?;
            self.task.formats().choose(output.chosen_format()?, false)?;
        }
        Output::require_places(&self.outputs)
    }

    fn open_outputs(&mut self, first: Option<&AnyGraph>) -> Result<Vec<Sink<'a>>> {
        let is_judges = first.is_some_and(AnyGraph::is_judges);
        let mut sinks = Vec::new();
        for output in self.outputs.drain(..) {
            // Only reading the input shows which files it includes.
            output.protect(first.iter().flat_map(|first| first.label.beside.iter()))?;
            let format = self
                .task
                .formats()
                .choose(output.chosen_format()?, is_judges)?;
            if let Some(label) = first.map(|first| &first.label)
                && label.has_siblings
                && !format.holds_cases()
            {
                return Err(label.input.blame(Error::new(format!(
                    "{format} is for a single case, and there are several; pick one with {TREE}, \
                     or use {}",
                    FORMAT.to("json")
                ))));
            }
            sinks.push(output.open(format)?);
        }
        Ok(sinks)
    }

    fn finish(&mut self, sinks: Vec<Sink<'_>>, cases: usize, call: &Call) -> Result<()> {
        let shown = html::MOST_CASES;
        if cases > shown && sinks.iter().any(|sink| sink.format == Format::Html) {
            self.warnings.say(&Warning::new(format!(
                "the report shows the first {shown} of {cases} cases"
            )));
        }
        Sink::finish_all(sinks, cases, call.spelling)
    }
}
