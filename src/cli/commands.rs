//! The commands, with their help.

use super::flags::flags;
use crate::ask::GeneratorOptions;
use crate::options::{CallOptions, InputOptions, JobOptions, Problem, QuestionOptions};
use clap::{Arg, Command, value_parser};
use std::path::PathBuf;

const ABOUT: &str = "What is the least it takes? Exact answers on hierarchies and link graphs, \
    with a plan for each";

const EXIT_STATUS: &str = "\
Exit status: 0 answered; 1 no plan exists, a checked plan is invalid or a gate fails; 2 bad input or usage.
`rootward COMMAND --help` lists a command's options, with examples.";

const QUORUM_EXAMPLES: &str = "\
Examples:
  rootward quorum examples/crisis.in
  rootward quorum examples/staff.csv --threshold 60%
  rootward quorum examples/shareholders.csv --block -o report.html";

const PRUNE_EXAMPLES: &str = "\
Examples:
  rootward prune examples/leaves.in
  rootward prune examples/mammals.nwk --tips 8 --keep Human -o kept.nwk
  rootward prune examples/mammals.nwk --retain 80% -o report.html";

const REACH_EXAMPLES: &str = "\
Examples:
  rootward reach examples/link.in
  rootward reach examples/site --clicks 2 -o report.html
  rootward reach examples/site --fail-on unreachable --ignore press.html";

const GENERATE_EXAMPLES: &str = "\
Examples:
  rootward generate prune --nodes 1000000 --shape deep --seed 7 > deep.in
  rootward generate quorum --nodes 2..100 --cases 100 | rootward quorum --strict";

/// The whole command. A subcommand gets its flags only when it is used.
pub fn rootward() -> Command {
    let problem = Arg::new("problem")
        .help("Whose judge's format to write")
        .value_name("PROBLEM")
        .value_parser(["quorum", "prune", "reach"])
        .required(true);
    let shell = Arg::new("shell")
        .help("The shell")
        .value_name("SHELL")
        .value_parser(value_parser!(clap_complete::Shell))
        .required(true);
    let command = Arg::new("command")
        .help("The command")
        .value_name("COMMAND")
        .value_parser(["quorum", "prune", "reach", "generate"]);
    let subcommands = [
        Command::new("quorum")
            .about(
                "The fewest (or cheapest) leaves that carry a decision up a tree of thresholds, \
                 or block it",
            )
            .after_help(QUORUM_EXAMPLES)
            .defer(|command| with_flags(command, Problem::Quorum)),
        Command::new("prune")
            .about("The fewest leaves left after removing nodes, or the best tips to keep")
            .after_help(PRUNE_EXAMPLES)
            .defer(|command| with_flags(command, Problem::Prune)),
        Command::new("reach")
            .about("The fewest new links that put every page within some clicks of home")
            .after_help(REACH_EXAMPLES)
            .defer(|command| with_flags(command, Problem::Reach)),
        Command::new("generate")
            .about("Write a seeded input in a judge's format, to test a solution with")
            .after_help(GENERATE_EXAMPLES)
            .arg(problem)
            .args(flags::<GeneratorOptions>("The input to write", None))
            .mut_arg("nodes", |nodes| nodes.required(true)),
        Command::new("completions")
            .about("Print a completion script for a shell")
            .arg(shell),
        Command::new("man")
            .about("Print the man page of rootward, or of one command")
            .arg(command),
    ];
    Command::new("rootward")
        .about(ABOUT)
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(120)
        .after_help(EXIT_STATUS)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(subcommands)
}

fn with_flags(command: Command, problem: Problem) -> Command {
    let input = Arg::new("input")
        .help("A file, or for reach a folder of HTML or Markdown; standard input if absent or -")
        .value_name("INPUT")
        .value_parser(value_parser!(PathBuf));
    command
        .arg(input)
        .args(flags::<QuestionOptions>("The goal", Some(problem)))
        .args(flags::<CallOptions>("The search", Some(problem)))
        .args(flags::<InputOptions>("Input", Some(problem)))
        .args(flags::<JobOptions>("Output", Some(problem)))
}

/// The same without the flags that only parse, which a script of completions would offer.
pub fn for_completions() -> Command {
    let mut whole = rootward();
    whole.build();
    let shown = whole.get_subcommands().map(|command| {
        let flags = command.get_arguments().filter(|flag| !flag.is_hide_set());
        Command::new(command.get_name().to_owned())
            .about(command.get_about().cloned().unwrap_or_default())
            .disable_help_flag(true)
            .args(flags.cloned())
    });
    Command::new("rootward")
        .version(env!("CARGO_PKG_VERSION"))
        .disable_help_subcommand(true)
        .subcommands(shown)
}
