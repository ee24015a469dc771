//! A flag for each option, and the values that a command line gives them.

use super::console::long_name;
use super::failure::Failure;
use crate::ask::Input;
use crate::options::{self, Kind, Opt, Problem, Table, Value};
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use std::path::{Path, PathBuf};

const COLUMNS: &str =
    "Columns (a COLUMN is a title, a number from 1, or none; usual titles are found unaided)";

/// The flags of a table under a `heading`, as the command of a `problem` has them.
pub fn flags<T: Table>(
    heading: &'static str,
    problem: Option<Problem>,
) -> impl Iterator<Item = Arg> {
    T::ALL.iter().map(move |option| {
        let is_of_input = heading == "Input" && option.value_name() == "COLUMN";
        let whole = help(option, problem);
        let first_sentence = whole.split(". ").next().unwrap_or_default();
        flag(option, problem)
            .help(first_sentence.to_owned())
            .long_help(whole)
            .help_heading(if is_of_input { COLUMNS } else { heading })
            // Another command's flag still parses, so that the library can say why it is refused.
            .hide(problem.is_some_and(|problem| !option.is_for(problem)))
    })
}

fn flag(option: &Opt, problem: Option<Problem>) -> Arg {
    let flag = Arg::new(option.name)
        .long(long_name(option.name))
        .short(option.short)
        .visible_aliases(option.alias)
        .hide_short_help(!option.is_common);
    if option.kind == Kind::Switch {
        return flag.action(ArgAction::SetTrue);
    }
    let action = if option.repeats {
        ArgAction::Append
    } else {
        ArgAction::Set
    };
    let flag = flag.action(action).value_name(option.value_name());
    match option.kind {
        Kind::Choice(choices) => {
            let foreign = problem.map_or(&[][..], option.foreign_choices);
            let choice = |names: &&[&'static str]| {
                let choice = PossibleValue::new(names[0]).aliases(&names[1..]);
                choice.hide(foreign.contains(&names[0]))
            };
            flag.value_parser(PossibleValuesParser::new(choices.iter().map(choice)))
        }
        Kind::Columns | Kind::Choices => flag.action(ArgAction::Append).value_delimiter(','),
        Kind::Pages | Kind::File | Kind::Path => flag.value_parser(value_parser!(PathBuf)),
        _ => flag,
    }
}

fn help(option: &Opt, problem: Option<Problem>) -> String {
    let as_flag = |option: &Opt| format!("--{}", long_name(option.name));
    let help = options::spelled_help(option.help(problem), as_flag);
    let ending = match option.kind {
        Kind::Names => ": a,b,c or @file or where:COLUMN=VALUE",
        Kind::Columns => ": a,b,c",
        _ if option.repeats => ". May be repeated",
        _ => "",
    };
    format!("{}{ending}", help.trim_end_matches('.'))
}

/// What a command line says.
pub struct Line<'a> {
    pub matches: &'a ArgMatches,
    /// Whether the input itself is on standard input, so that no option can name that.
    pub reads_stdin: bool,
}

impl Line<'_> {
    /// The options of one table. Files that they name are read now.
    pub fn options<T: Table>(&self) -> Result<T, Failure> {
        let mut table = T::default();
        for option in T::ALL {
            for value in self.values(option)? {
                table.set(option, value)?;
            }
        }
        Ok(table)
    }

    fn values(&self, option: &Opt) -> Result<Vec<Value>, Failure> {
        let name = option.name;
        let texts = || self.matches.get_many::<String>(name).into_iter().flatten();
        let paths = || self.matches.get_many::<PathBuf>(name).into_iter().flatten();
        match option.kind {
            Kind::Switch => Ok(Vec::from_iter(
                self.matches.get_flag(name).then_some(true.into()),
            )),
            Kind::Columns | Kind::Choices if texts().next().is_some() => {
                Ok(vec![texts().collect()])
            }
            Kind::Names => texts().map(|text| self.names(text)).collect(),
            Kind::Pages | Kind::File => paths().map(|path| Ok(self.file(path)?.into())).collect(),
            Kind::Path => Ok(paths().cloned().map(Value::Path).collect()),
            _ => Ok(texts().cloned().map(Value::Text).collect()),
        }
    }

    fn names(&self, text: &str) -> Result<Value, Failure> {
        match text.strip_prefix('@') {
            Some(path) => Ok(self.file(Path::new(path))?.into()),
            None => Ok(text.into()),
        }
    }

    fn file(&self, path: &Path) -> Result<Input, Failure> {
        if !is_dash(path) {
            return Ok(Input::path(path));
        }
        if self.reads_stdin {
            let text = "standard input can be read only once; name a file for the input";
            return Err(Failure::Usage(text.into()));
        }
        Ok(Input::stdin())
    }
}

/// Whether the path stands for a standard stream.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}
