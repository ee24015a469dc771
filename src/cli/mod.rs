//! The command: options into settings, the one path from input to output, and exit codes.

mod console;
mod destination;
mod failure;
mod job;
mod name_option;
mod options;
mod prune;
mod question;
mod quorum;
mod reach;
mod run;
mod trees;

use clap::{CommandFactory, Parser, Subcommand};
use failure::Failure;
use std::io::{IsTerminal, Write};
use std::process::ExitCode;

/// What is the least it takes? Exact answers on hierarchies and link graphs, with a plan for each.
#[derive(Parser)]
#[command(version, max_term_width = 120, after_help = EXIT_STATUS)]
struct Rootward {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str = "\
Exit status: 0 answered; 1 no plan exists, or the checked plan is invalid; 2 bad input or usage.
`rootward COMMAND --help` lists a command's options, with examples.";

#[derive(Subcommand)]
enum Command {
    /// The fewest (or cheapest) leaves that carry a decision up a tree of thresholds, or block it
    #[command(after_help = quorum::EXAMPLES)]
    Quorum(quorum::Arguments),
    /// The fewest leaves left after removing nodes, or the best tips to keep
    #[command(after_help = prune::EXAMPLES)]
    Prune(prune::Arguments),
    /// The fewest new links that put every page within some clicks of home
    #[command(after_help = reach::EXAMPLES)]
    Reach(reach::Arguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page of rootward, or of one command
    Man {
        /// The command
        #[arg(value_parser = ["quorum", "prune", "reach"])]
        command: Option<String>,
    },
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let waits = |common: &options::Common| common.input.is_none() && std::io::stdin().is_terminal();
    let result = match Rootward::parse().command {
        Command::Quorum(arguments) if waits(&arguments.common) => help("quorum"),
        Command::Prune(arguments) if waits(&arguments.common) => help("prune"),
        Command::Reach(arguments) if waits(&arguments.common) => help("reach"),
        Command::Quorum(arguments) => quorum::run(&arguments),
        Command::Prune(arguments) => prune::run(&arguments),
        Command::Reach(arguments) => reach::run(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Rootward::command(), "rootward", &mut script);
            std::io::stdout().write_all(&script).map_err(Failure::from)
        }
        Command::Man { command } => clap_mangen::Man::new(definition(command.as_deref()))
            .render(&mut std::io::stdout())
            .map_err(Failure::from),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// The definition of one command, or of the whole.
fn definition(command: Option<&str>) -> clap::Command {
    let mut whole = Rootward::command().disable_help_subcommand(true);
    whole.build();
    command
        .and_then(|name| whole.find_subcommand(name).cloned())
        .unwrap_or(whole)
}

fn help(command: &str) -> Result<(), Failure> {
    definition(Some(command)).print_help()?;
    Err(Failure::bad("no input; name a file, or pipe one in"))
}

/// A setting as a flag, with its value quoted where a shell needs that.
fn flag(setting: crate::message::Setting<'_>) -> String {
    let flag = format!("--{}", setting.name.replace('_', "-"));
    match setting.value {
        None => flag,
        Some(value) if value.chars().all(char::is_alphanumeric) => format!("{flag} {value}"),
        Some(value) => format!("{flag} '{}'", value.replace('\'', r"'\''")),
    }
}
