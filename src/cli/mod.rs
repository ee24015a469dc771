//! The command: flags into a question, progress, and exit codes. It uses only what the library
//! makes public.

mod commands;
mod console;
mod failure;
mod flags;
mod run;

use crate::ErrorKind;
use crate::ask::Generator;
use clap::ArgMatches;
use failure::Failure;
use flags::Line;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};

const ANSWERED: u8 = 0;
const NO_VALID_PLAN: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Runs the command line of this process.
pub fn main() -> std::process::ExitCode {
    run(std::env::args_os()).into()
}

/// Runs a command line, whose first word is the program, and returns the exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = match commands::rootward().try_get_matches_from(words) {
        Ok(matches) => matches,
        // The help and the version arrive here too, with the status 0.
        Err(error) => {
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    match act(&matches) {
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
fn act(matches: &ArgMatches) -> Result<bool, Failure> {
    let (name, matches) = matches.subcommand().expect("clap requires one");
    let word = |id| matches.get_one::<String>(id).map(String::as_str);
    match name {
        "generate" => {
            let line = Line {
                matches,
                reads_stdin: false,
            };
            let generator = Generator {
                problem: word("problem").unwrap_or_default().parse()?,
                options: line.options()?,
            };
            generator.write(io::stdout().lock())?;
            Ok(true)
        }
        "completions" => {
            let shell: clap_complete::Shell = *matches.get_one("shell").expect("clap requires one");
            // Straight to a closed pipe, the generator would panic.
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut commands::for_completions(),
                "rootward",
                &mut script,
            );
            printed(io::stdout().write_all(&script))
        }
        "man" => {
            let page = clap_mangen::Man::new(definition(word("command")));
            printed(page.render(&mut io::stdout()))
        }
        // The help is better than waiting for someone to type a tree.
        _ if !matches.contains_id("input") && io::stdin().is_terminal() => {
            printed(definition(Some(name)).print_help())?;
            let text = "no input; name a file, or pipe one in";
            Err(Failure::Usage(text.into()))
        }
        problem => run::run(problem.parse()?, matches),
    }
}

/// The definition of one command, or of the whole.
fn definition(command: Option<&str>) -> clap::Command {
    let mut whole = commands::rootward().disable_help_subcommand(true);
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
