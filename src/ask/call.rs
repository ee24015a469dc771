//! The calls that a user makes, and the settings that change how they run but not what they ask.

use super::answer::Answer;
use super::curve::Curve;
use super::graphs::{self, Cases, Graph, NamedTree};
use super::input::Input;
use super::lookup::Lookup;
use super::output::{Output, Sink};
use super::plan::Plan;
use super::pose::{Intent, Pose, Posed};
use super::render::Render;
use super::verdict::Verdict;
use crate::machine::control::{Control, Monitor};
use crate::message::{Error, Result, Setting, Spelling, Warning, setting};
use crate::read::Uses;
use crate::write::Format;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What is asked: [`Quorum`](super::Quorum), [`Prune`](super::Prune) or [`Reach`](super::Reach).
///
/// Each method is that of a [`Call`] with its defaults.
pub trait Question: Pose<<Self as Question>::Graph> {
    /// What it is asked of: a [`NamedTree`](super::NamedTree) or [`NamedLinks`](super::NamedLinks).
    type Graph: Graph;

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
        Plan::read(input, Self::PROBLEM)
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

/// What comes back: an [`Answer`], a [`Verdict`] or a [`Curve`]. Each owns its data, and is `Send +
/// Sync`.
pub trait Reply: Render {
    /// Every warning about the input, the settings or the result.
    fn warnings(&self) -> &[Warning] {
        &self.posed().warnings
    }

    /// A warning of what the input has and this `format` loses, if there is any.
    fn loss_in(&self, format: Format) -> Option<Warning> {
        self.posed().loss_in(format)
    }

    /// The files and folders that it rests on, which no output may replace, by absolute paths.
    fn inputs(&self) -> Vec<PathBuf> {
        let files = self.posed().files();
        files.filter_map(|file| file.on_disk.clone()).collect()
    }

    /// The format of an output that names none: CSV for a curve, the value alone for the answer to
    /// a judge's input, and otherwise a summary.
    fn default_format(&self) -> Format {
        Self::usual_format(self.posed().is_judges)
    }

    /// Writes it to a stream.
    fn write(&self, format: Format, stream: impl Write + Send) -> Result<()> {
        Call::new().write(self, Output::stream(stream).format(format))
    }

    /// Writes it to a file, whole or not at all, in the format that the extension names. See
    /// [`Output::file`].
    fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Call::new().write(self, Output::file(path.as_ref()))
    }
}

impl Reply for Answer {}
impl Reply for Verdict {}
impl Reply for Curve {}

/// How a call runs: on how many threads, for how long, and under whose watch.
///
/// ```
/// use rootward::ask::{Call, Input, Monitor, Reach};
/// use std::time::Duration;
///
/// let monitor = Monitor::new(); // a clone lets another thread follow the call, or cancel it
/// let call = Call::new().time_limit(Duration::from_secs(1)).monitor(&monitor);
/// let question = Reach::new().clicks(2);
/// let site = call.read(&question, Input::path("examples/site"))?;
/// assert_eq!(call.solve(&question, &site)?.value(), 7.into());
/// # Ok::<(), rootward::ask::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Call {
    control: Control,
    time_limit: Duration,
    pub(super) spelling: Spelling,
}

impl Default for Call {
    fn default() -> Self {
        Self::new()
    }
}

impl Call {
    /// The defaults.
    pub fn new() -> Self {
        Self {
            control: Control::default(),
            time_limit: Duration::from_secs(10),
            spelling: Setting::as_method,
        }
    }

    /// The most threads to use; by default `ROOTWARD_THREADS`, or else one a core. It changes no
    /// result.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.control.threads = Some(threads);
        self
    }

    /// How long the searching for one case may take; 10 seconds by default. Past it the reply has
    /// the best plan found and a true bound.
    pub fn time_limit(mut self, time_limit: Duration) -> Self {
        self.time_limit = time_limit;
        self
    }

    /// Reports progress to this `monitor`, and stops if it is cancelled.
    pub fn monitor(mut self, monitor: &Monitor) -> Self {
        self.control.monitor = Some(monitor.clone());
        self
    }

    /// How what is written spells the settings that it names; by default as methods.
    pub fn spelling(mut self, spelling: Spelling) -> Self {
        self.spelling = spelling;
        self
    }

    /// As [`Question::read`].
    pub fn read<Q: Question + ?Sized>(&self, question: &Q, input: Input) -> Result<Q::Graph> {
        let file = input.provenance.file.clone();
        only_case(self.read_all(question, input)?, &file)
    }

    /// Reads a tree with all its columns, for any question. A judge's file is refused, since each
    /// contest has its own format.
    pub fn read_tree(&self, input: Input) -> Result<NamedTree> {
        let file = input.provenance.file.clone();
        only_case(self.run(|| graphs::trees(input, None, Uses::all()))?, &file)
    }

    /// As [`Question::read_all`].
    pub fn read_all<Q: Question + ?Sized>(
        &self,
        question: &Q,
        input: Input,
    ) -> Result<Cases<Q::Graph>> {
        self.run(|| question.cases(input))
    }

    /// As [`Question::solve`].
    pub fn solve<Q: Question + ?Sized>(&self, question: &Q, graph: &Q::Graph) -> Result<Answer> {
        self.run(|| Answer::new(Posed::new(question, graph, Intent::Solve, self.time_limit)?))
    }

    /// As [`Question::check`].
    pub fn check<Q: Question + ?Sized>(
        &self,
        question: &Q,
        graph: &Q::Graph,
        plan: impl Into<Plan>,
    ) -> Result<Verdict> {
        let plan = plan.into();
        let label = graph.label();
        let list = plan.for_case(label).map_err(|error| label.blame(error))?;
        self.run(|| {
            let look_up = |list| Lookup::of(list, graph.names(), &|name| graph.find_other(name));
            let found = look_up(list);
            let sources = list.sources.as_deref().map(look_up);
            let intent = Intent::Check {
                names: found.nodes.len()
                    + found.absent.len()
                    + usize::from(found.ambiguous.is_some()),
            };
            let mut posed = Posed::new(question, graph, intent, self.time_limit)?;
            found.count_respelled(graph.names(), &mut posed.respelled);
            if let Some(file) = &plan.file {
                posed.warnings.extend_from_slice(&file.warnings);
                posed.beside.push(file.clone());
            }
            Verdict::new(posed, found, sources)
        })
    }

    /// As [`Question::curve`].
    pub fn curve<Q: Question + ?Sized>(&self, question: &Q, graph: &Q::Graph) -> Result<Curve> {
        self.run(|| Curve::new(Posed::new(question, graph, Intent::Curve, self.time_limit)?))
    }

    /// Writes a reply to an output, in that output's format or else the reply's default.
    pub fn write<R: Reply + ?Sized>(&self, reply: &R, output: Output<'_>) -> Result<()> {
        let format = output.chosen_format()?.unwrap_or(reply.default_format());
        R::require_format(format)?;
        let posed = reply.posed();
        output.protect(posed.files())?;
        let mut sink = output.open(format)?;
        let mut case = posed.case(self.spelling, format, sink.style);
        // Written alone, it needs the header that the first of several cases would get.
        case.number = case.number.filter(|_| format == Format::Json);
        self.run(|| reply.render(&mut sink.out, format, case))?;
        Sink::finish_all(vec![sink], 1, self.spelling)
    }

    /// Does the `work` with these threads and this monitor.
    pub(super) fn run<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.control.apply(|| {
            let result = work();
            // Readers and searches only stop early. What they then give may look like a fault, or
            // like a result.
            Error::if_cancelled()?;
            result
        })
    }
}

fn only_case<G: Graph>(mut cases: Cases<G>, file: &str) -> Result<G> {
    let why = match cases.next().transpose()? {
        Some(graph) if !graph.label().has_siblings => return Ok(graph),
        Some(_) => format!("there are several cases; pick one with {}", setting("tree")),
        None => "there is no case".into(),
    };
    Err(Error::new(why).within(file, None))
}
