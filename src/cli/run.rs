//! The job that a command line of `quorum`, `prune` or `reach` describes.

use super::console::{self, Console};
use super::failure::Failure;
use super::flags::{Line, is_dash};
use crate::ask::{Call, Format, Input, Job, Monitor, Output, Plan, Task};
use crate::options::{self, AnyQuestion, JobOptions, Problem};
use clap::ArgMatches;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

/// Asks the question of every case of the input, and returns false if a checked plan is invalid or
/// a gate fails.
pub fn run(problem: Problem, matches: &ArgMatches) -> Result<bool, Failure> {
    let path = matches
        .get_one::<PathBuf>("input")
        .filter(|path| !is_dash(path));
    let line = Line {
        matches,
        reads_stdin: path.is_none(),
    };
    let asked: JobOptions = line.options()?;
    options::validate(&asked)?;
    require_use_of_format(&asked)?;
    let monitor = Monitor::new();
    let mut call = Call::new().monitor(&monitor).spelling(console::flag);
    call.options = line.options()?;
    let options = line.options()?;
    let mut input = path.map_or_else(Input::stdin, Input::path);
    input.options = line.options()?;
    let task = match asked.check.as_ref().and_then(|plan| plan.take()) {
        Some(plan) => Task::Check(Plan::read(plan, problem)?),
        None if asked.curve => Task::Curve,
        None => Task::Solve,
    };

    let console = Console::new(monitor);
    let mut job = Job::new(task).on_warning(|warning| console.warn(warning));
    if asked.output.is_empty() {
        job = job.output(output(&asked, Path::new("-"), &console));
    }
    for path in &asked.output {
        job = job.output(output(&asked, path, &console));
    }
    Ok(job.run(&call, &AnyQuestion { problem, options }, input)?)
}

fn output<'a>(asked: &JobOptions, path: &Path, console: &'a Console) -> Output<'a> {
    let output = if is_dash(path) || path == Path::new("/dev/stdout") {
        standard_output(console)
    } else {
        Output::file(path)
    };
    match format_for(asked, path) {
        Some(format) => output.format(format),
        None => output,
    }
}

/// One format cannot be meant for several files whose extensions differ.
fn format_for(asked: &JobOptions, path: &Path) -> Option<Format> {
    let own = Format::of_path(path).filter(|_| asked.output.len() > 1);
    own.or(asked.format)
}

/// Refuses a `--format` that no output would get.
fn require_use_of_format(asked: &JobOptions) -> Result<(), Failure> {
    let Some(format) = asked.format else {
        return Ok(());
    };
    let gets_it = |path: &PathBuf| format_for(asked, path) == Some(format);
    if asked.output.is_empty() || asked.output.iter().any(gets_it) {
        return Ok(());
    }
    Err(Failure::Usage(format!(
        "--format {format} would go unused, since each file's extension names another format; \
             drop it, or add -o - to print that format too"
    )))
}

fn standard_output(console: &Console) -> Output<'_> {
    let output = if io::stdout().is_terminal() {
        Output::stream(console).terminal(true)
    } else {
        Output::stdout()
    };
    output.repeat_warnings(!console::is_shared_with_stdout())
}
