//! Every option, defined once: its name, its type, its help, and the goals and inputs that it
//! applies to.
//!
//! The tables are in `question`, `input`, `call` and `job`. An entry `UNROOTED = ... unrooted`
//! gives the field `unrooted`, which is where the option is used, and the static `UNROOTED`, by
//! which a message names it. The command and the Python package are built from the statics, and
//! this module is public only for them.

pub(crate) mod call;
pub(crate) mod choices;
pub(crate) mod define;
pub(crate) mod files;
pub(crate) mod goal;
pub(crate) mod input;
pub(crate) mod inputs;
pub(crate) mod job;
pub(crate) mod limits;
pub(crate) mod opt;
pub(crate) mod question;
pub(crate) mod scope;
pub(crate) mod value;

pub use call::CallOptions;
pub use define::Table;
pub use goal::Problem;
pub use input::InputOptions;
pub use job::JobOptions;
pub use opt::{Kind, Opt};
pub use question::{AnyQuestion, QuestionOptions};
pub use scope::validate;
pub use value::Value;

pub(crate) use call::*;
pub(crate) use choices::{DecimalMark, Fault, Format, InputFormat, TeamWeight};
pub(crate) use goal::Goal;
pub(crate) use input::*;
pub(crate) use job::*;
pub(crate) use question::*;

/// The options of all the tables.
pub fn all() -> impl Iterator<Item = &'static Opt> {
    let tables = [
        QuestionOptions::ALL,
        InputOptions::ALL,
        CallOptions::ALL,
        JobOptions::ALL,
    ];
    tables.into_iter().flatten().copied()
}

/// The option with this `name`.
pub fn named(name: &str) -> Option<&'static Opt> {
    all().find(|option| option.name == name)
}

/// A `help` in which each option between backticks is spelled by `spell`.
pub fn spelled_help(help: &str, spell: impl Fn(&Opt) -> String) -> String {
    let mut spelled = String::new();
    for (at, part) in help.split('`').enumerate() {
        match Some(part).filter(|_| at % 2 == 1).and_then(named) {
            Some(option) => spelled += &spell(option),
            None => spelled += part,
        }
    }
    spelled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_options_have_one_name() {
        assert!(all().all(|option| std::ptr::eq(named(option.name).unwrap(), option)));
    }

    #[test]
    fn backticks_in_a_help_hold_the_name_of_an_option() {
        for option in all() {
            for &problem in Problem::ALL {
                for name in option.help(Some(problem)).split('`').skip(1).step_by(2) {
                    assert!(named(name).is_some(), "{}: {name}", option.name);
                }
            }
        }
    }
}
