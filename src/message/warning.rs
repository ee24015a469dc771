//! Something that the user should hear of, though the work goes on.

use super::printable::printable;
use super::{Place, Setting, Spelling, spell};
use std::fmt;

/// A fact to know about an input or an answer.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Warning {
    file: Option<String>,
    case: Option<usize>,
    place: Option<Place>,
    /// The options that it names stand between marks.
    text: String,
}

impl Warning {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self {
            file: None,
            case: None,
            place: None,
            text: text.into(),
        }
    }

    /// Says which `file` this is about, and which of its cases, unless it already names a file.
    pub(crate) fn within(mut self, file: &str, case: Option<usize>) -> Self {
        if self.file.is_none() {
            self.file = Some(file.into());
            self.case = case;
        }
        self
    }

    /// Adds to the end of the text.
    pub(crate) fn and(mut self, more: &str) -> Self {
        self.text += more;
        self
    }

    /// The name of the file that it is about.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The case that it is about, from 1, if the file has several and it is about one alone.
    pub fn case(&self) -> Option<usize> {
        self.case
    }

    /// Where in that file the cause is.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// The option that would settle it.
    pub fn setting(&self) -> Option<Setting<'_>> {
        Setting::first_in(&self.text)
    }

    /// The whole message, with options in the given `spelling`. [`Display`](fmt::Display) spells
    /// them as methods.
    pub fn spelled(&self, spelling: Spelling) -> String {
        let file = match (&self.file, self.case) {
            (Some(file), Some(case)) => format!("{file}, case {case}: "),
            (Some(file), None) => format!("{file}: "),
            (None, _) => String::new(),
        };
        let place = self
            .place
            .map_or(String::new(), |place| format!("{place}: "));
        let text = spell(&self.text, spelling);
        printable(&format!("{file}{place}{text}")).into_owned()
    }
}

impl Place {
    pub(crate) fn warning(self, text: impl Into<String>) -> Warning {
        Warning {
            place: Some(self),
            ..Warning::new(text)
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.spelled(Setting::as_method))
    }
}
