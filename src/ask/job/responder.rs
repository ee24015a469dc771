//! Does a job's task on each case, and renders the reply for each output.

use super::herald::Herald;
use crate::ask::call::{Call, Question};
use crate::ask::graphs::{Cases, Graph};
use crate::ask::output::{Sink, Style};
use crate::ask::plan::Plan;
use crate::ask::render::Render;
use crate::machine::pipeline;
use crate::message::{Error, Result, Warning};
use crate::write::{Format, html};
use std::io::Write;

/// Small cases go to a thread together, until they have about this many nodes.
const BATCH: usize = 1 << 15;
/// What a case costs besides its nodes, in nodes.
const OVERHEAD: usize = 32;

/// What a [`Job`](super::Job) does with each case.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Task {
    /// Finds the best plan.
    Solve,
    /// Finds the optimum for every value of the parameter.
    Curve,
    /// Judges a plan.
    Check(Plan),
}

/// How many cases were answered, and in how many the checked plan is invalid.
#[derive(Default)]
pub struct Counts {
    pub cases: usize,
    pub invalid: usize,
}

pub struct Responder<'a, Q> {
    pub call: &'a Call,
    pub question: &'a Q,
    pub task: &'a Task,
}

/// What becomes of some cases: their replies for each output, and what is to be said of them.
struct Responses<W> {
    pages: Vec<Page<W>>,
    warnings: Vec<Warning>,
    counts: Counts,
}

/// One output, or the bytes that wait for their turn on it.
struct Page<W> {
    out: W,
    format: Format,
    style: Style,
}

impl<Q: Question> Responder<'_, Q> {
    /// A lone case is written straight to the outputs, since its plan may be large.
    pub fn respond_to_one(
        &self,
        graph: Q::Graph,
        sinks: &mut [Sink<'_>],
        herald: &mut Herald<'_>,
    ) -> Result<Counts> {
        let pages = sinks.iter_mut().map(|sink| Page {
            out: &mut sink.out,
            format: sink.format,
            style: sink.style,
        });
        let mut responses = Responses::on(pages.collect());
        let result = self.respond(&graph, &mut responses);
        herald.say_all(&responses.warnings);
        result.map(|()| responses.counts)
    }

    /// Reads on one thread at a time, and solves on all.
    pub fn respond_to_all(
        &self,
        first: Q::Graph,
        rest: Cases<Q::Graph>,
        sinks: &mut [Sink<'_>],
        herald: &mut Herald<'_>,
    ) -> Result<Counts> {
        let styles: Vec<(Format, Style)> =
            sinks.iter().map(|sink| (sink.format, sink.style)).collect();
        let work = |batch: Vec<Result<Q::Graph>>| {
            let pages = styles.iter().map(|&(format, style)| Page {
                out: Vec::new(),
                format,
                style,
            });
            let mut responses = Responses::on(pages.collect());
            let result = self.respond_to_batch(batch, &mut responses);
            (responses, result)
        };
        let mut counts = Counts::default();
        let mut failure = None;
        let mut cases = std::iter::once(Ok(first)).chain(rest);
        let batches = std::iter::from_fn(|| next_batch(&mut cases));
        pipeline::run(batches, work, |(responses, result)| {
            if failure.is_none() {
                failure = responses
                    .deliver(sinks, herald, &mut counts)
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

    fn respond_to_batch(
        &self,
        batch: Vec<Result<Q::Graph>>,
        responses: &mut Responses<Vec<u8>>,
    ) -> Result<()> {
        for graph in batch {
            self.respond(&graph?, responses)?;
        }
        Ok(())
    }

    fn respond(&self, graph: &Q::Graph, responses: &mut Responses<impl Write>) -> Result<()> {
        responses.counts.cases += 1;
        let number = graph.label().number();
        if !responses.pages.is_empty() && !responses.pages.iter().any(|page| page.shows(number)) {
            return Ok(());
        }
        match self.task {
            Task::Solve => responses.add(&self.call.solve(self.question, graph)?, self.call),
            Task::Curve => responses.add(&self.call.curve(self.question, graph)?, self.call),
            Task::Check(plan) => {
                let verdict = self.call.check(self.question, graph, plan.clone())?;
                responses.add(&verdict, self.call)?;
                if let Some(reason) = verdict.reason() {
                    responses.counts.invalid += 1;
                    // A summary gives the reason itself.
                    if responses
                        .pages
                        .iter()
                        .all(|page| page.format != Format::Summary)
                    {
                        let warning = Warning::new(format!("the plan is invalid: {reason}"));
                        responses
                            .warnings
                            .push(warning.within(&graph.label().input.file, number));
                    }
                }
                Ok(())
            }
        }
    }
}

fn next_batch<G: Graph>(cases: &mut impl Iterator<Item = Result<G>>) -> Option<Vec<Result<G>>> {
    let mut batch = Vec::new();
    let mut size = 0;
    while size < BATCH
        && let Some(case) = cases.next()
    {
        size += OVERHEAD + case.as_ref().map_or(0, G::size);
        batch.push(case);
    }
    (size > 0).then_some(batch)
}

impl<W> Page<W> {
    /// Whether the case with this `number` is written here. A report has room for the first few.
    fn shows(&self, number: Option<usize>) -> bool {
        self.format != Format::Html || number.is_none_or(|number| number <= html::MOST_CASES)
    }
}

impl<W: Write> Responses<W> {
    fn on(pages: Vec<Page<W>>) -> Self {
        Self {
            pages,
            warnings: Vec::new(),
            counts: Counts::default(),
        }
    }

    fn add(&mut self, reply: &impl Render, call: &Call) -> Result<()> {
        let posed = reply.posed();
        self.warnings.extend_from_slice(&posed.warnings);
        for page in &mut self.pages {
            let case = posed.case(call.spelling, page.format, page.style);
            if page.shows(case.number) {
                self.warnings.extend(posed.loss_in(page.format));
                reply
                    .render(&mut page.out, page.format, case)
                    .map_err(|error| posed.label.blame(error))?;
            }
        }
        Ok(())
    }
}

impl Responses<Vec<u8>> {
    fn deliver(
        self,
        sinks: &mut [Sink<'_>],
        herald: &mut Herald<'_>,
        counts: &mut Counts,
    ) -> Result<()> {
        herald.say_all(&self.warnings);
        counts.cases += self.counts.cases;
        counts.invalid += self.counts.invalid;
        for (page, sink) in self.pages.iter().zip(sinks) {
            sink.out.write_all(&page.out).map_err(Error::of_output)?;
        }
        Ok(())
    }
}
