//! The command: flags into a question, progress, and exit codes. It uses only what the library
//! makes public.

mod common;
mod console;
mod generate;
mod prune;
mod quorum;
mod reach;
mod trees;
mod values;

use crate::ErrorKind;
use clap::{CommandFactory, Parser};
use common::{Common, Failure};
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};

/// What is the least it takes? Exact answers on hierarchies and link graphs, with a plan for each.
#[derive(Parser)]
#[command(version, max_term_width = 120, after_help = EXIT_STATUS)]
struct Rootward {
    #[command(subcommand)]
    action: Action,
}

const EXIT_STATUS: &str = "\
Exit status: 0 answered; 1 no plan exists, or the checked plan is invalid; 2 bad input or usage.
`rootward COMMAND --help` lists a command's options, with examples.";

const ANSWERED: u8 = 0;
const NO_VALID_PLAN: u8 = 1;
const BAD_INPUT: u8 = 2;

#[derive(clap::Subcommand)]
enum Action {
    /// The fewest (or cheapest) leaves that carry a decision up a tree of thresholds, or block it
    #[command(after_help = quorum::EXAMPLES)]
    Quorum(quorum::Arguments),
    /// The fewest leaves left after removing nodes, or the best tips to keep
    #[command(after_help = prune::EXAMPLES)]
    Prune(prune::Arguments),
    /// The fewest new links that put every page within some clicks of home
    #[command(after_help = reach::EXAMPLES)]
    Reach(reach::Arguments),
    /// Write a seeded input in a judge's format, to test a solution with
    #[command(after_help = generate::EXAMPLES)]
    Generate(generate::Arguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page of rootward, or of one command
    Man {
        /// The command
        #[arg(value_parser = ["quorum", "prune", "reach", "generate"])]
        command: Option<String>,
    },
}

/// Runs the command line of this process.
pub fn main() -> std::process::ExitCode {
    run(std::env::args_os()).into()
}

/// Runs a command line, whose first word is the program, and returns the exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let action = match Rootward::try_parse_from(words) {
        Ok(rootward) => rootward.action,
        // The help and the version arrive here too, with the status 0.
        Err(error) => {
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    match act(action) {
        Ok(true) => ANSWERED,
        Ok(false) => NO_VALID_PLAN,
        Err(Failure::Usage(message)) => {
            console::say(&message);
            BAD_INPUT
        }
        Err(Failure::Library(error)) => {
            console::say(&error.spelled(console::flag));
            if error.kind() == ErrorKind::NoPlan {
                NO_VALID_PLAN
            } else {
                BAD_INPUT
            }
        }
    }
}

/// Returns false if a checked plan is invalid.
fn act(action: Action) -> Result<bool, Failure> {
    match action {
        Action::Quorum(arguments) => {
            require_input("quorum", &arguments.common)?;
            arguments.run()
        }
        Action::Prune(arguments) => {
            require_input("prune", &arguments.common)?;
            arguments.run()
        }
        Action::Reach(arguments) => {
            require_input("reach", &arguments.common)?;
            arguments.run()
        }
        Action::Generate(arguments) => arguments.run().map(|()| true),
        Action::Completions { shell } => {
            // Straight to a closed pipe, the generator would panic.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Rootward::command(), "rootward", &mut script);
            printed(io::stdout().write_all(&script))
        }
        Action::Man { command } => {
            let page = clap_mangen::Man::new(definition(command.as_deref()));
            printed(page.render(&mut io::stdout()))
        }
    }
}

/// Shows the help instead of waiting for someone to type a tree.
fn require_input(command: &str, common: &Common) -> Result<(), Failure> {
    if common.input.is_some() || !io::stdin().is_terminal() {
        return Ok(());
    }
    printed(definition(Some(command)).print_help())?;
    Err(Failure::Usage(
        "no input; name a file, or pipe one in".into(),
    ))
}

/// The definition of one command, or of the whole.
fn definition(command: Option<&str>) -> clap::Command {
    let mut whole = Rootward::command().disable_help_subcommand(true);
    whole.build();
    command
        .and_then(|name| whole.find_subcommand(name).cloned())
        .unwrap_or(whole)
}

/// A closed pipe ends quietly.
fn printed(result: io::Result<()>) -> Result<bool, Failure> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Usage(format!("cannot write the output: {error}")))
        }
        _ => Ok(true),
    }
}
