//! The flags that all three commands have, and the job that they describe.

use super::console::{self, Console};
use super::values::{OneOf, seconds};
use crate::ask::{
    self, Call, DecimalMark, Format, Input, InputFormat, Job, Monitor, Output, Question, Selection,
    Task,
};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Why a run ends early.
pub enum Failure {
    Usage(String),
    Library(ask::Error),
}

impl From<ask::Error> for Failure {
    fn from(error: ask::Error) -> Self {
        Self::Library(error)
    }
}

#[derive(clap::Args)]
pub struct Common {
    /// A file, or for reach a folder of HTML; standard input if absent or -
    pub input: Option<PathBuf>,

    /// The input's format, where its content should not decide
    #[arg(
        long,
        value_name = "FORMAT",
        help_heading = "Input",
        hide_short_help = true
    )]
    #[arg(value_parser = OneOf::new(InputFormat::ALL, InputFormat::name))]
    input_format: Option<InputFormat>,

    /// Hold a judge's input to its statement, in limits and white space
    #[arg(long, help_heading = "Input", hide_short_help = true)]
    strict: bool,

    /// The encoding of the input and its metadata, by its WHATWG label, such as shift_jis
    #[arg(
        long,
        value_name = "LABEL",
        help_heading = "Input",
        hide_short_help = true
    )]
    encoding: Option<String>,

    /// The worksheet of the input, or else of its metadata, by name or from 1
    #[arg(
        long,
        value_name = "SHEET",
        help_heading = "Input",
        hide_short_help = true
    )]
    sheet: Option<String>,

    /// The decimal mark, where numbers such as 1,234 leave it unclear
    #[arg(
        long,
        value_name = "MARK",
        help_heading = "Input",
        hide_short_help = true
    )]
    #[arg(value_parser = OneOf::new(DecimalMark::ALL, DecimalMark::name))]
    decimal_mark: Option<DecimalMark>,

    /// Warn of names in NAMES that the input lacks, instead of refusing them
    #[arg(long, help_heading = "Input", hide_short_help = true)]
    pub skip_unknown: bool,

    /// A table with a row for each name, whose columns serve as the input's own
    #[arg(
        long,
        value_name = "FILE",
        help_heading = "Input",
        hide_short_help = true
    )]
    metadata: Option<PathBuf>,

    /// The column of names in that table [default: the one that has most of the input's]
    #[arg(
        long,
        value_name = "COLUMN",
        help_heading = "Input",
        hide_short_help = true
    )]
    metadata_id: Option<String>,

    /// How long a search may take; then the best plan found is given, with a bound
    #[arg(
        long,
        value_name = "SECONDS",
        help_heading = "The goal",
        hide_short_help = true
    )]
    #[arg(default_value = "10", value_parser = seconds)]
    time_limit: Duration,

    /// What to write [default: answer for a judge's input, csv for a curve, otherwise summary]
    #[arg(long, help_heading = "Output", value_parser = OneOf::new(Format::ALL, Format::name))]
    format: Option<Format>,

    /// Write to this file, whole or not at all; its extension picks the format. May be repeated
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Vec<PathBuf>,

    /// Give the optimum for every value of the parameter
    #[arg(long, help_heading = "Output", conflicts_with = "check")]
    curve: bool,

    /// Judge a plan (a list of names, or JSON): is it valid, and how far from the optimum?
    #[arg(long, value_name = "PLAN", help_heading = "Output")]
    check: Option<PathBuf>,
}

impl Common {
    pub fn input(&self) -> Result<Input, Failure> {
        let mut input = self.input_path().map_or_else(Input::stdin, Input::path);
        input = input.strict(self.strict);
        if let Some(format) = self.input_format {
            input = input.input_format(format);
        }
        if let Some(label) = &self.encoding {
            input = input.encoding(label)?;
        }
        if let Some(sheet) = &self.sheet {
            input = input.sheet(sheet);
        }
        if let Some(mark) = self.decimal_mark {
            input = input.decimal_mark(mark);
        }
        if let Some(path) = &self.metadata {
            input = input.metadata(self.beside(path)?);
        }
        if let Some(column) = &self.metadata_id {
            input = input.metadata_id(column);
        }
        Ok(input)
    }

    fn input_path(&self) -> Option<&Path> {
        self.input.as_deref().filter(|path| !is_dash(path))
    }

    /// A file that an option names.
    pub fn beside(&self, path: &Path) -> Result<Input, Failure> {
        if !is_dash(path) {
            return Ok(Input::path(path));
        }
        if self.input_path().is_none() {
            return Err(Failure::Usage(
                "standard input can be read only once; name a file for the input".into(),
            ));
        }
        Ok(Input::stdin())
    }

    /// The value of an option that takes NAMES.
    pub fn selection(&self, names: &str) -> Result<Selection, Failure> {
        match names.strip_prefix('@') {
            Some(path) => Ok(Selection::read(self.beside(Path::new(path))?)?),
            None => Ok(Selection::parse(names)?),
        }
    }

    /// Asks the `question` of every case of the `input`, and returns false if a checked plan is
    /// invalid.
    pub fn run(&self, question: &impl Question, input: Input) -> Result<bool, Failure> {
        self.require_use_of_format()?;
        let task = match &self.check {
            Some(path) => Task::Check(question.read_plan(self.beside(path)?)?),
            None if self.curve => Task::Curve,
            None => Task::Solve,
        };
        let monitor = Monitor::new();
        let call = Call::new()
            .time_limit(self.time_limit)
            .monitor(&monitor)
            .spelling(console::flag);
        let console = Console::new(monitor);
        let mut job = Job::new(task).on_warning(|warning| console.warn(warning));
        if self.output.is_empty() {
            job = job.output(self.output(Path::new("-"), &console));
        }
        for path in &self.output {
            job = job.output(self.output(path, &console));
        }
        Ok(job.run(&call, question, input)?)
    }

    fn output<'a>(&self, path: &Path, console: &'a Console) -> Output<'a> {
        let output = if is_dash(path) || path == Path::new("/dev/stdout") {
            standard_output(console)
        } else {
            Output::file(path)
        };
        match self.format_for(path) {
            Some(format) => output.format(format),
            None => output,
        }
    }

    /// One format cannot be meant for several files whose extensions differ.
    fn format_for(&self, path: &Path) -> Option<Format> {
        let own = Format::of_path(path).filter(|_| self.output.len() > 1);
        own.or(self.format)
    }

    /// Refuses a `--format` that no output would get.
    fn require_use_of_format(&self) -> Result<(), Failure> {
        let Some(format) = self.format else {
            return Ok(());
        };
        let gets_it = |path: &PathBuf| self.format_for(path) == Some(format);
        if self.output.is_empty() || self.output.iter().any(gets_it) {
            return Ok(());
        }
        Err(Failure::Usage(format!(
            "--format {format} would go unused, since each file's extension names another format; \
             drop it, or add -o - to print that format too"
        )))
    }
}

fn standard_output(console: &Console) -> Output<'_> {
    let output = if io::stdout().is_terminal() {
        Output::stream(console).terminal(true)
    } else {
        Output::stdout()
    };
    output.repeat_warnings(!console::is_shared_with_stdout())
}

/// Whether the path stands for a standard stream.
fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}
