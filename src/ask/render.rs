//! What answers, verdicts and curves have in common: how they are written.

use super::output::Style;
use super::pose::Posed;
use crate::message::{Error, Result, Spelling, setting};
use crate::write::{Case, Format};
use std::io::Write;

/// The part of a [`Reply`](super::Reply) that users do not see.
pub trait Render {
    /// What it is called in a message.
    const NOUN: &'static str;
    const FORMATS: &'static [Format];

    /// The format where none is chosen, which may depend on whether the input is a judge's.
    fn usual_format(_is_judges: bool) -> Format {
        Format::Summary
    }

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
    pub fn case(&self, spelling: Spelling, format: Format, style: Style) -> Case<'_> {
        let has_warnings = style.repeats_warnings || format != Format::Summary;
        Case {
            problem: self.problem,
            file: &self.label.input.file,
            number: self.label.number(),
            names: self.goal.names(),
            warnings: if has_warnings { &self.warnings } else { &[] },
            spelling,
            to_terminal: style.is_terminal,
            is_whole: style.is_whole,
        }
    }
}
