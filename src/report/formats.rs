//! Which formats each kind of reply has.

use crate::message::{Error, Result};
use crate::options::{FORMAT, Format};

/// The formats of one kind of reply.
pub struct Formats {
    /// What it is called in a message.
    noun: &'static str,
    all: &'static [Format],
    /// The one that it has where none is chosen, and the one for a judge's input.
    usual: [Format; 2],
}

impl Formats {
    pub const OF_ANSWER: Self = Self {
        noun: "a plan",
        all: Format::ALL,
        usual: [Format::Summary, Format::Answer],
    };
    pub const OF_VERDICT: Self = Self {
        noun: "the verdict on a plan",
        all: &[Format::Summary, Format::Json, Format::Answer, Format::Csv],
        usual: [Format::Summary; 2],
    };
    pub const OF_CURVE: Self = Self {
        noun: "a curve",
        all: &[
            Format::Csv,
            Format::Table,
            Format::Json,
            Format::Answer,
            Format::Summary,
            Format::Svg,
            Format::Html,
        ],
        usual: [Format::Csv; 2],
    };

    /// The format that is `chosen` if it is one of these, or else the usual one.
    pub fn choose(&self, chosen: Option<Format>, is_judges: bool) -> Result<Format> {
        let format = chosen.unwrap_or(self.usual(is_judges));
        if self.all.contains(&format) {
            return Ok(format);
        }
        let names: Vec<&str> = self.all.iter().map(|format| format.name()).collect();
        Err(Error::new(format!(
            "{} cannot be written as {format}; set {FORMAT} to one of {}",
            self.noun,
            names.join(", ")
        )))
    }

    pub fn usual(&self, is_judges: bool) -> Format {
        self.usual[usize::from(is_judges)]
    }
}
