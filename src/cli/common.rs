//! The flags that all three commands have, and the job that they describe.

use super::console::{self, Console};
use super::values::OneOf;
use crate::ask::{
    self, Call, Format, Input, InputFormat, Job, Monitor, Output, Question, Selection, Task,
};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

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
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    #[arg(value_parser = OneOf::new(InputFormat::ALL, InputFormat::name))]
    input_format: Option<InputFormat>,

    /// The encoding of the input's text, by its WHATWG label, such as shift_jis
    #[arg(long, value_name = "LABEL", help_heading = "Input")]
    encoding: Option<String>,

    /// The worksheet of an xlsx file, by name or from 1
    #[arg(long, value_name = "SHEET", help_heading = "Input")]
    sheet: Option<String>,

    /// Warn of names in NAMES that the input lacks, instead of refusing them
    #[arg(long, help_heading = "Input")]
    pub skip_unknown: bool,
    /// What to write [default: answer for a judge's input, csv for a curve, otherwise summary]
    #[arg(long, help_heading = "Output", value_parser = OneOf::new(Format::ALL, Format::name))]
    format: Option<Format>,

    /// Write to this file, whole or not at all; its extension picks the format
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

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
        if let Some(format) = self.input_format {
            input = input.input_format(format);
        }
        if let Some(label) = &self.encoding {
            input = input.encoding(label)?;
        }
        if let Some(sheet) = &self.sheet {
            input = input.sheet(sheet);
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
    pub fn run(&self, call: Call, question: &impl Question, input: Input) -> Result<bool, Failure> {
        let task = match &self.check {
            Some(path) => Task::Check(question.read_plan(self.beside(path)?)?),
            None if self.curve => Task::Curve,
            None => Task::Solve,
        };
        let monitor = Monitor::new();
        let call = call.monitor(&monitor).spelling(console::flag);
        let console = Console::new(monitor);
        let job = Job::new(task)
            .output(self.output(&console))
            .on_warning(|warning| console.warn(warning));
        Ok(job.run(&call, question, input)?)
    }

    fn output<'a>(&self, console: &'a Console) -> Output<'a> {
        let output = match &self.output {
            Some(path) if !is_dash(path) && path != Path::new("/dev/stdout") => Output::file(path),
            _ if io::stdout().is_terminal() => Output::stream(console).terminal(true),
            _ => Output::stream(io::stdout()),
        };
        match self.format {
            Some(format) => output.format(format),
            None => output,
        }
    }
}

/// Whether the path stands for a standard stream.
fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}
