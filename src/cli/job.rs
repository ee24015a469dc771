//! The common options, checked against each other and turned into one run's settings.

use super::console::Console;
use super::failure::Failure;
use super::options::{Common, Format, named_file};
use crate::read::plan::{self, NameList};
use crate::read::{self, Log, Source};
use std::path::Path;

pub enum Task {
    Solve,
    Curve,
    /// A plan for each case.
    Check(Vec<NameList>),
}

pub struct Job<'a> {
    pub problem: &'static str,
    pub task: Task,
    /// The input's name in messages.
    pub file: String,
    pub input: Option<&'a Path>,
    pub output: Option<&'a Path>,
    format: Option<Format>,
    pub log: Log,
    pub console: Console,
}

impl<'a> Job<'a> {
    pub fn new(problem: &'static str, common: &'a Common) -> Result<Self, Failure> {
        let (input, output) = (
            named_file(common.input.as_deref()),
            named_file(common.output.as_deref()),
        );
        let (log, file) = (
            Log::default(),
            input.map_or("standard input".into(), |path| path.display().to_string()),
        );
        let (format, console) = (
            common.format.or(output.and_then(Format::of_file)),
            Console::new(),
        );
        let mut job = Self {
            problem,
            task: Task::Solve,
            file,
            input,
            output,
            format,
            log,
            console,
        };
        if let Some(output) = output {
            input.map_or(Ok(()), |input| job.protect(input))?;
            job.doubt_extension(output);
        }
        job.task = match &common.check {
            Some(path) => Task::Check(job.read_beside(path, |source| plan::read(source, problem))?),
            None if common.curve => Task::Curve,
            None => Task::Solve,
        };
        let (option, formats) = match job.task {
            Task::Solve => return Ok(job),
            Task::Curve => (
                "--curve",
                &[
                    Format::Csv,
                    Format::Json,
                    Format::Answer,
                    Format::Summary,
                    Format::Svg,
                    Format::Html,
                ][..],
            ),
            Task::Check(_) => (
                "--check",
                &[Format::Summary, Format::Json, Format::Answer, Format::Csv][..],
            ),
        };
        if let Some(format) = format.filter(|format| !formats.contains(format)) {
            let choices = formats
                .iter()
                .map(|format| format.name())
                .collect::<Vec<_>>()
                .join(", ");
            return Err(Failure::bad(format!(
                "{option} cannot be written as {}; choose from {choices}",
                format.name()
            )));
        }
        Ok(job)
    }

    /// Refuses an output that would replace this `input`, or a page of it if it is a folder.
    fn protect(&self, input: &Path) -> Result<(), Failure> {
        let existing = self
            .output
            .and_then(|output| output.canonicalize().ok())
            .filter(|path| path.is_file());
        match existing.zip(input.canonicalize().ok()) {
            Some((output, input)) if output == input || read::has_page(&input, &output) => {
                Err(Failure::bad(format!(
                    "{}: the output would replace an input; choose another name",
                    output.display()
                )))
            }
            _ => Ok(()),
        }
    }

    fn doubt_extension(&self, output: &Path) {
        if self.format.is_none()
            && output
                .extension()
                .is_some_and(|ending| ["txt", "out", "ans"].iter().all(|plain| ending != *plain))
        {
            self.console.warn(&format!(
                "{}: the extension names no format, so the default is used; see --format",
                output.display()
            ));
        }
    }

    pub fn open(&self) -> Result<Source, Failure> {
        open(self.input, &self.log).map_err(|error| self.in_input(error))
    }

    pub fn in_input(&self, failure: impl Into<Failure>) -> Failure {
        self.show_warnings();
        failure.into().within(&self.file)
    }

    /// Shows what the input's reader has warned of so far.
    pub fn show_warnings(&self) {
        self.log.take_warnings().iter().for_each(|warning| {
            self.console
                .warn(&format!("{}: {}", self.file, warning.spelled(super::flag)))
        });
    }

    /// Reads a file that an option names.
    pub fn read_beside<T>(
        &self,
        path: &Path,
        reader: impl FnOnce(Source) -> read::Result<T>,
    ) -> Result<T, Failure> {
        let (log, file) = (Log::default(), named_file(Some(path)));
        if file.is_none() && self.input.is_none() {
            return Err(Failure::bad(
                "standard input can be read only once; name a file for the input",
            ));
        }
        self.protect(path)?;
        let result = open(file, &log).and_then(reader);
        log.take_warnings().iter().for_each(|warning| {
            self.console.warn(&format!(
                "{}: {}",
                path.display(),
                warning.spelled(super::flag)
            ))
        });
        result.map_err(|error| Failure::from(error).within(&path.display().to_string()))
    }

    /// The format to write, which by default depends on whether the input was a judge's.
    pub fn format(&self, is_judge: bool) -> Format {
        self.format.unwrap_or(match self.task {
            Task::Curve => Format::Csv,
            Task::Solve if is_judge => Format::Answer,
            _ => Format::Summary,
        })
    }
}

/// Opens the file at `path`, or standard input.
fn open(path: Option<&Path>, log: &Log) -> read::Result<Source> {
    match path {
        Some(path) => Source::open(path, None, log),
        None => Source::new(Box::new(std::io::stdin()), "", None, log),
    }
}
