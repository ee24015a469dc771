//! The formats that an input may be in.

use crate::message::{Error, Result};
use crate::named::words::quote;
use std::str::FromStr;

/// The format of an input, for when its content should not decide.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Bare numbers, as the contest's judge gives them.
    Judge,
    /// Rows of text with a comma, a semicolon, a tab or a bar between their cells.
    Table,
    /// An Excel workbook.
    Xlsx,
    /// Records or nested objects in JSON.
    Json,
    /// Trees in Newick's parentheses.
    Newick,
    /// The trees of a NEXUS file.
    Nexus,
    /// A fault tree in the XML of the Open-PSA Model Exchange Format.
    OpenPsa,
}

impl InputFormat {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Judge,
        Self::Table,
        Self::Xlsx,
        Self::Json,
        Self::Newick,
        Self::Nexus,
        Self::OpenPsa,
    ];

    /// Its name in lower case, which [`str::parse`] reads back.
    pub fn name(self) -> &'static str {
        match self {
            Self::Judge => "judge",
            Self::Table => "table",
            Self::Xlsx => "xlsx",
            Self::Json => "json",
            Self::Newick => "newick",
            Self::Nexus => "nexus",
            Self::OpenPsa => "open-psa",
        }
    }
}

/// Reads a format's name, or one of `csv`, `tsv`, `psv`, `edges`, `nwk`, `nex`, `opsa` and `mef`.
impl FromStr for InputFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = match text {
            "csv" | "tsv" | "psv" | "edges" => "table",
            "nwk" => "newick",
            "nex" => "nexus",
            "opsa" | "mef" => "open-psa",
            name => name,
        };
        let found = Self::ALL.iter().find(|format| format.name() == name);
        found.copied().ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|format| format.name()).collect();
            Error::new(format!(
                "{} is no input format; choose from {}",
                quote(text),
                names.join(", ")
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_aliases_are_read() {
        for &format in InputFormat::ALL {
            assert_eq!(format.name().parse().ok(), Some(format));
        }
        assert_eq!("tsv".parse().ok(), Some(InputFormat::Table));
        let error = "ods".parse::<InputFormat>().unwrap_err();
        assert!(error.to_string().contains("judge, table, xlsx"));
    }
}
