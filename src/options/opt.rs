//! What is known of one option.

use super::goal::{EVERY_GOAL, Goal, Problem};
use super::inputs::Inputs;
use crate::message::{Error, marked};
use std::fmt::{self, Display};

/// What a front end must know of an option's type.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Switch,
    Whole,
    /// A whole number, or the two ends of a range of them.
    Range,
    Number,
    /// The names of each choice, of which the first is shown.
    Choice(&'static [&'static [&'static str]]),
    Text,
    Threshold,
    /// Several columns of a table.
    Columns,
    /// Several of some choices.
    Choices,
    /// A number for each group.
    Limits,
    /// Some nodes, or a file that lists them.
    Names,
    /// A file that lists pages.
    Pages,
    /// Any other file to read.
    File,
    /// A file to write.
    Path,
}

/// One option. In a message, `{TIPS}` stands for it, and each front end spells that in its own way.
pub struct Opt {
    pub name: &'static str,
    pub kind: Kind,
    /// Whether a second value adds to the first.
    pub repeats: bool,
    /// What a help calls its value, where its kind or the last word of its name will not do.
    pub(crate) value_name: &'static str,
    pub alias: Option<&'static str>,
    pub short: Option<char>,
    /// Whether the short help lists it.
    pub is_common: bool,
    pub(crate) help: &'static str,
    /// The help for a problem in which it has a meaning of its own.
    pub(crate) own_help: &'static [(Problem, &'static str)],
    /// The choices that a problem refuses, and that its help therefore leaves out.
    pub foreign_choices: fn(Problem) -> &'static [&'static str],
    /// The sets of goals that it applies to.
    pub(crate) goals: &'static [&'static [Goal]],
    pub(crate) inputs: fn(Inputs) -> bool,
    /// An option without which it does nothing.
    pub(crate) needs: Option<&'static Opt>,
    pub(crate) excludes: &'static [&'static Opt],
    /// What to add where it is refused for a goal or an input.
    pub(crate) advice: Option<fn() -> String>,
}

impl Opt {
    /// What an entry of a table has unless it says otherwise: it applies to everything.
    pub(crate) const DEFAULT: Self = Self {
        name: "",
        kind: Kind::Switch,
        repeats: false,
        value_name: "",
        alias: None,
        short: None,
        is_common: false,
        help: "",
        own_help: &[],
        foreign_choices: |_| &[],
        goals: EVERY_GOAL,
        inputs: |_| true,
        needs: None,
        excludes: &[],
        advice: None,
    };

    pub fn help(&self, problem: Option<Problem>) -> &'static str {
        let own = self.own_help.iter().find(|(of, _)| Some(*of) == problem);
        own.map_or(self.help.trim(), |(_, help)| help)
    }

    pub fn value_name(&self) -> String {
        let name = match (self.value_name, self.kind) {
            ("", Kind::Names) => "names",
            ("", Kind::Limits) => "limits",
            ("", Kind::Threshold) => "spec",
            ("", Kind::Columns) => "column",
            ("", Kind::Pages | Kind::File | Kind::Path) => "file",
            ("", _) => self.name.rsplit('_').next().unwrap_or_default(),
            (name, _) => name,
        };
        name.to_uppercase()
    }

    /// Whether some goal of this `problem` takes it.
    pub fn is_for(&self, problem: Problem) -> bool {
        let mut goals = self.goals.iter().copied().flatten();
        goals.any(|goal| goal.problem() == problem)
    }

    pub(crate) fn applies_to(&self, goal: Goal) -> bool {
        self.goals.iter().any(|goals| goals.contains(&goal))
    }

    /// The option with a `value`, to stand in a message.
    pub(crate) fn to(&self, value: impl Display) -> String {
        marked(self.name, Some(&value))
    }

    /// The error for a value that it cannot have.
    pub(crate) fn error(&self, why: impl Display) -> Error {
        Error::new(format!("{self}: {why}"))
    }

    /// The error for an `other` option that does not go with it.
    pub(crate) fn conflict(&self, other: &Self) -> Error {
        Error::new(format!("{self} cannot be used with {other}; choose one"))
    }

    /// The error for an option that would go unused.
    pub(crate) fn unused(&self, why: impl Display) -> Error {
        Error::new(format!("{self} does not apply, since {why}; leave it out"))
    }
}

impl Display for Opt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&marked(self.name, None))
    }
}
