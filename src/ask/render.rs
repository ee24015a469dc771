//! What answers, verdicts and curves have in common: how they are written.

use super::pose::Posed;
use crate::message::{Error, Result, Spelling, setting};
use crate::write::{Case, Format};
use std::io::Write;

/// The part of a [`Reply`](super::Reply) that users do not see.
pub trait Render {
    /// What it is called in a message.
    const NOUN: &'static str;
    const FORMATS: &'static [Format];

    fn posed(&self) -> &Posed;

    /// Writes it in one of its [`FORMATS`](Self::FORMATS). A report is left open for further cases.
    fn render(&self, out: &mut impl Write, format: Format, case: Case<'_>) -> Result<()>;

    fn require_format(format: Format) -> Result<()> {
        if Self::FORMATS.contains(&format) {
            return Ok(());
        }
        let choices = Format::names(Self::FORMATS);
        Err(Error::new(format!(
            "{} cannot be written as {format}; set {} to one of {choices}",
            Self::NOUN,
            setting("format")
        )))
    }
}

impl Posed {
    /// What the writers are told of this case.
    pub fn case(&self, spelling: Spelling, to_terminal: bool) -> Case<'_> {
        Case {
            problem: self.problem,
            file: &self.label.input.file,
            number: self.label.number(),
            names: self.goal.names(),
            warnings: &self.warnings,
            spelling,
            to_terminal,
        }
    }
}
