//! Does a job's task on each case, and renders the reply for each output.

use super::output::{Formatted, Sink};
use super::reply::{AnyReply, Reply, Task};
use super::warnings::WarningSink;
use crate::ask::Cases;
use crate::ask::request::Request;
use crate::machine::pipeline;
use crate::message::{Error, Result, Warning};
use crate::named::AnyGraph;
use crate::options::{Call, Format};
use crate::write::html;
use std::io::Write;

/// Small cases go to a thread together, until they have about this many nodes.
const BATCH: usize = 1 << 15;
/// What a case costs besides its nodes, in nodes.
const OVERHEAD: usize = 32;

/// How many cases were answered, and in how many the checked plan is invalid or the gate fails.
#[derive(Default)]
pub struct Counts {
    pub cases: usize,
    pub failed: usize,
}

pub struct CaseRunner<'a> {
    pub call: &'a Call,
    pub request: Request<'a>,
    pub task: &'a Task,
}

/// The replies to some cases, rendered for each output, with their warnings.
struct Rendered<W> {
    parts: Vec<Formatted<W>>,
    warnings: Vec<Warning>,
    counts: Counts,
}

impl CaseRunner<'_> {
    /// A lone case is written straight to the outputs, since its plan may be large.
    pub fn run_one(
        &self,
        graph: AnyGraph,
        sinks: &mut [Sink<'_>],
        warnings: &mut WarningSink<'_>,
    ) -> Result<Counts> {
        let parts = sinks.iter_mut().map(|sink| sink.on(()).on(&mut sink.out));
        let mut rendered = Rendered::on(parts.collect());
        let result = self.run(&graph, &mut rendered);
        warnings.say_all(&rendered.warnings);
        result.map(|()| rendered.counts)
    }

    /// Reads on one thread at a time, and solves on all.
    pub fn run_all(
        &self,
        first: AnyGraph,
        rest: Cases<AnyGraph>,
        sinks: &mut [Sink<'_>],
        warnings: &mut WarningSink<'_>,
    ) -> Result<Counts> {
        let blanks = Vec::from_iter(sinks.iter().map(|sink| sink.on(())));
        let work = |batch: Vec<Result<AnyGraph>>| {
            let parts = blanks.iter().map(|blank| blank.on(Vec::new()));
            let mut rendered = Rendered::on(parts.collect());
            let result = self.run_batch(batch, &mut rendered);
            (rendered, result)
        };
        let mut counts = Counts::default();
        let mut failure = None;
        let mut cases = std::iter::once(Ok(first)).chain(rest);
        let batches = std::iter::from_fn(|| next_batch(&mut cases));
        pipeline::run(batches, work, |(rendered, result)| {
            if failure.is_none() {
                failure = rendered
                    .deliver(sinks, warnings, &mut counts)
                    .and(result)
                    .err();
            }
            // Whether every plan is valid is the exit status, so checking goes on though nobody
            // reads the verdicts.
            let is_wanted =
                matches!(self.task, Task::Check(_)) || !sinks.iter().all(Sink::is_closed);
            failure.is_none() && is_wanted
        });
        failure.map_or(Ok(counts), Err)
    }

    fn run_batch(
        &self,
        batch: Vec<Result<AnyGraph>>,
        rendered: &mut Rendered<Vec<u8>>,
    ) -> Result<()> {
        for graph in batch {
            self.run(&graph?, rendered)?;
        }
        Ok(())
    }

    fn run(&self, graph: &AnyGraph, rendered: &mut Rendered<impl Write>) -> Result<()> {
        rendered.counts.cases += 1;
        let number = graph.label.number();
        if !rendered.parts.is_empty() && !rendered.parts.iter().any(|part| part.shows(number)) {
            return Ok(());
        }
        let reply = self.task.reply(self.request, graph)?;
        // What a cancelled search returns is void, and must reach no stream.
        Error::if_cancelled()?;
        rendered.add(&reply, self.call)?;
        if let Some(failure) = reply.failure() {
            rendered.counts.failed += 1;
            // A summary gives the reason itself.
            if rendered
                .parts
                .iter()
                .all(|part| part.format != Format::Summary)
            {
                let warning = Warning::new(failure);
                rendered
                    .warnings
                    .push(warning.within(&graph.label.input.file, number));
            }
        }
        Ok(())
    }
}

fn next_batch(cases: &mut impl Iterator<Item = Result<AnyGraph>>) -> Option<Vec<Result<AnyGraph>>> {
    let mut batch = Vec::new();
    let mut size = 0;
    while size < BATCH
        && let Some(case) = cases.next()
    {
        size += OVERHEAD + case.as_ref().map_or(0, AnyGraph::size);
        batch.push(case);
    }
    (size > 0).then_some(batch)
}

impl<W> Formatted<W> {
    /// Whether the case with this `number` is written here. A report has room for the first few.
    fn shows(&self, number: Option<usize>) -> bool {
        self.format != Format::Html || number.is_none_or(|number| number <= html::MOST_CASES)
    }
}

impl<W: Write> Rendered<W> {
    fn on(parts: Vec<Formatted<W>>) -> Self {
        Self {
            parts,
            warnings: Vec::new(),
            counts: Counts::default(),
        }
    }

    fn add(&mut self, reply: &AnyReply, call: &Call) -> Result<()> {
        let reply = reply.as_reply();
        let prepared = reply.prepared();
        self.warnings.extend_from_slice(&prepared.notes.warnings);
        for part in &mut self.parts {
            let case = part.style.case(prepared, part.format, call.spelling);
            if part.shows(case.number) {
                self.warnings.extend(reply.loss_in(part.format));
                let result = reply.render(&mut part.out, part.format, case);
                result.map_err(|error| prepared.label.blame(error))?;
            }
        }
        Ok(())
    }
}

impl Rendered<Vec<u8>> {
    fn deliver(
        self,
        sinks: &mut [Sink<'_>],
        warnings: &mut WarningSink<'_>,
        counts: &mut Counts,
    ) -> Result<()> {
        warnings.say_all(&self.warnings);
        counts.cases += self.counts.cases;
        counts.failed += self.counts.failed;
        for (part, sink) in self.parts.iter().zip(sinks) {
            sink.out.write_all(&part.out).map_err(Error::of_output)?;
        }
        Ok(())
    }
}
