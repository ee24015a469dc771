//! The one path from cases to output that all three commands take.

use super::destination::Destination;
use super::failure::Failure;
use super::job::{Job, Task};
use super::options::Format;
use super::question::{Question, Response};
use crate::machine::pipeline;
use crate::named::words::count;
use crate::read::{self, plan::NameList};
use crate::write::{Case, html};
use std::io::{BufWriter, Write};

/// Small cases go to a thread together, until they have about this many nodes.
const BATCH: usize = 1 << 15;
/// What a case costs besides its nodes, in nodes.
const OVERHEAD: usize = 32;
/// Output is held back until there is this much, so that bad input found by then leaves none.
const HELD: usize = 1 << 16;

/// What a command does with the cases that its reader gives.
pub trait Command: Sync {
    type Input: Send;
    type Question: Question;

    fn size(input: &Self::Input) -> usize;

    /// Applies the options to a case. `plan` is the one to be checked, if any. Doubts go to `notes`.
    fn pose(
        &self,
        input: Self::Input,
        plan: Option<&NameList>,
        notes: &mut Vec<String>,
    ) -> Result<Self::Question, Failure>;
}

/// Answers every case, or only the one `picked` (from 1).
pub fn run<C: Command>(
    job: &Job<'_>,
    command: &C,
    mut cases: impl Iterator<Item = read::Result<C::Input>> + Send,
    picked: Option<usize>,
    is_judge: bool,
) -> Result<(), Failure> {
    let mut next = || {
        cases
            .next()
            .transpose()
            .map_err(|error| job.in_input(error))
    };
    let (first, second) = match picked {
        Some(number) => (
            Some(pick(&mut cases, number).map_err(|failure| job.in_input(failure))?),
            None,
        ),
        None => (next()?, next()?),
    };
    let Some(first) = first else {
        job.console.warn(&format!("{}: there is no case", job.file));
        return Ok(Destination::open(job.output, &job.console)?.commit()?);
    };
    job.show_warnings();
    let format = job.format(is_judge);
    if second.is_some() && matches!(format, Format::List | Format::Svg) {
        let advice = "pick one with --tree N, or use --format json";
        return Err(job.in_input(Failure::bad(format!(
            "{} is for a single case, and there are several; {advice}",
            format.name()
        ))));
    }
    let destination = Destination::open(job.output, &job.console)?;
    let to_terminal = matches!(destination, Destination::Terminal(_));
    let run = Run {
        job,
        command,
        format,
        to_terminal,
        picked,
        several: second.is_some(),
    };
    let mut out = BufWriter::with_capacity(HELD, destination);
    let result = match second {
        None => {
            let mut notes = Vec::new();
            let result = run
                .respond(first, 0, &mut out, &mut notes)
                .and_then(|valid| run.end(&mut out, 1).map(|()| valid));
            let written = result.and_then(|valid| Ok(out.flush().map(|()| valid)?));
            notes.iter().for_each(|note| job.console.warn(note));
            written
        }
        Some(second) => {
            run.respond_to_all([Ok(first), Ok(second)].into_iter().chain(cases), &mut out)
        }
    };
    match result {
        Ok(valid) => {
            out.into_inner()
                .map_err(|error| error.into_error())?
                .commit()?;
            if valid { Ok(()) } else { Err(Failure::Invalid) }
        }
        Err(failure) => {
            if matches!(failure, Failure::Bad(_)) {
                drop(out.into_parts());
            }
            Err(failure)
        }
    }
}

/// The case with this `number`. Those before it must be readable too.
fn pick<T>(cases: &mut impl Iterator<Item = read::Result<T>>, number: usize) -> Result<T, Failure> {
    let mut seen = 0;
    for case in cases {
        let case = case?;
        seen += 1;
        if seen == number {
            return Ok(case);
        }
    }
    Err(Failure::bad(format!(
        "there is no tree {number}; the input has {}, counted from 1",
        count(seen, "tree")
    )))
}

struct Run<'a, C> {
    job: &'a Job<'a>,
    command: &'a C,
    format: Format,
    to_terminal: bool,
    picked: Option<usize>,
    several: bool,
}

impl<C: Command> Run<'_, C> {
    /// Writes the response to the case at `index`, and returns false if its plan was checked and is invalid.
    fn respond(
        &self,
        input: C::Input,
        index: usize,
        out: &mut impl Write,
        notes: &mut Vec<String>,
    ) -> Result<bool, Failure> {
        if self.format == Format::Html && index >= html::MOST_CASES {
            return Ok(true);
        }
        let (job, number, noted) = (self.job, self.several.then_some(index + 1), notes.len());
        let place = || {
            number.map_or(job.file.clone(), |number| {
                format!("{}, case {number}", job.file)
            })
        };
        let respond = || {
            let plan = self.plan_for(index)?;
            let question = &self.command.pose(input, plan, notes)?;
            let case = Case {
                problem: job.problem,
                file: &job.file,
                number,
                names: question.names(),
            };
            let response = Response {
                question,
                case,
                format: self.format,
                to_terminal: self.to_terminal,
                notes,
            };
            match (plan, &job.task) {
                (Some(plan), _) => response.check(out, plan),
                (None, Task::Curve) => response.curve(out).map(|()| true),
                (None, _) => response.solve(out).map(|()| true),
            }
        };
        let result = respond().map_err(|failure| failure.within(&place()));
        notes[noted..]
            .iter_mut()
            .for_each(|note| *note = format!("{}: {note}", place()));
        result
    }

    /// Reads on one thread at a time, and solves on all.
    fn respond_to_all(
        &self,
        cases: impl Iterator<Item = read::Result<C::Input>> + Send,
        out: &mut (impl Write + Send),
    ) -> Result<bool, Failure> {
        let mut cases = cases.enumerate();
        let batches = std::iter::from_fn(|| {
            let (mut batch, mut size) = (Vec::new(), 0);
            while let Some((index, case)) = (size < BATCH).then(|| cases.next()).flatten() {
                size += OVERHEAD + case.as_ref().map_or(0, C::size);
                batch.push((index, case));
            }
            (size > 0).then_some(batch)
        });
        let work = |batch: Vec<(usize, read::Result<C::Input>)>| {
            let (mut bytes, mut notes, count) = (Vec::new(), Vec::new(), batch.len());
            let result = batch.into_iter().try_fold(true, |valid, (index, case)| {
                let case = case.map_err(|error| Failure::from(error).within(&self.job.file))?;
                Ok(self.respond(case, index, &mut bytes, &mut notes)? && valid)
            });
            (bytes, notes, count, result)
        };
        let (mut result, mut total) = (Ok(true), 0);
        pipeline::run(
            batches,
            work,
            |(bytes, notes, count, batch_result): (_, _, _, Result<bool, Failure>)| {
                if let Ok(valid) = result {
                    notes.iter().for_each(|note| self.job.console.warn(note));
                    result = out
                        .write_all(&bytes)
                        .map_err(Failure::from)
                        .and(batch_result)
                        .map(|also| valid && also);
                    total += count;
                }
                result.is_ok()
            },
        );
        self.job.show_warnings();
        result.and_then(|valid| self.end(out, total).map(|()| valid))
    }

    /// The plan to check for the case at `index`. An empty file is the empty plan for every case.
    fn plan_for(&self, index: usize) -> Result<Option<&NameList>, Failure> {
        let Task::Check(plans) = &self.job.task else {
            return Ok(None);
        };
        let plan = match &plans[..] {
            [only] if only.names.is_empty() || !self.several => Some(only),
            _ => plans.get(self.picked.map_or(index, |number| number - 1)),
        };
        let advice = "give a line of JSON for each case, or pick one case with --tree N";
        plan.map(Some)
            .ok_or_else(|| Failure::bad(format!("--check has no plan for this case; {advice}")))
    }

    /// Follows the last of so many `cases`.
    fn end(&self, out: &mut impl Write, cases: usize) -> Result<(), Failure> {
        match &self.job.task {
            Task::Check(plans) if plans.len() > cases && self.picked.is_none() => {
                Err(self.job.in_input(Failure::bad(format!(
                    "--check has {} for {}; is it for another input?",
                    count(plans.len(), "plan"),
                    count(cases, "case")
                ))))
            }
            _ if self.format == Format::Html => {
                if cases > html::MOST_CASES {
                    self.job.console.warn(&format!(
                        "the report shows the first {} of {cases} cases",
                        html::MOST_CASES
                    ));
                }
                Ok(html::end(out, cases)?)
            }
            _ => Ok(()),
        }
    }
}
