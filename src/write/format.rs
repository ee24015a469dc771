//! The formats that can be written, and their names.

use crate::message::{Error, setting};
use crate::named::words::quote;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// The extensions of plain text, which leave the format to the default.
const PLAIN: [&str; 4] = ["", "txt", "out", "ans"];

/// A way to write an answer, a verdict or a curve.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The value alone, as a judge expects it.
    Answer,
    /// For a person: the answer, what was read and assumed, and the plan, of which a stream gets
    /// only the start.
    Summary,
    /// The plan, a name a line.
    List,
    /// One object on one line.
    Json,
    /// The plan or the curve, with commas.
    Csv,
    /// The pruned tree.
    Newick,
    /// A picture.
    Svg,
    /// A report in one file.
    Html,
    /// Every tip, page or node, with tabs.
    Table,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Answer,
        Self::Summary,
        Self::List,
        Self::Json,
        Self::Csv,
        Self::Table,
        Self::Newick,
        Self::Svg,
        Self::Html,
    ];

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Answer => "answer",
            Self::Summary => "summary",
            Self::List => "list",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Table => "table",
            Self::Newick => "newick",
            Self::Svg => "svg",
            Self::Html => "html",
        }
    }

    /// The format that a file's extension names, if it names one.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "jsonl" | "ndjson" => Some(Self::Json),
            "nwk" | "tre" | "tree" | "treefile" => Some(Self::Newick),
            "tsv" => Some(Self::Table),
            "htm" => Some(Self::Html),
            name => name.parse().ok(),
        }
    }

    /// Refuses a file whose extension promises something other than plain text.
    pub(crate) fn require_plain(path: &Path) -> Result<(), Error> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        if PLAIN.contains(&extension.to_lowercase().as_str()) {
            return Ok(());
        }
        let error = Error::new(format!(
            "the extension {} names no format that rootward writes; use .txt, .list, .csv, .tsv, \
             .json, .nwk, .svg or .html, or set {}",
            quote(&format!(".{extension}")),
            setting("format")
        ));
        Err(error.within(&path.display().to_string(), None))
    }

    /// Whether one file of this format can hold several cases.
    pub(crate) fn holds_cases(self) -> bool {
        !matches!(self, Self::List | Self::Svg)
    }

    /// The names of some `formats`, for a message.
    pub(crate) fn names(formats: &[Self]) -> String {
        let names: Vec<&str> = formats.iter().map(|format| format.name()).collect();
        names.join(", ")
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match Self::ALL.iter().find(|format| format.name() == name) {
            Some(&format) => Ok(format),
            None => Err(Error::new(format!(
                "{} {} is no format; choose from {}",
                setting("format"),
                quote(name),
                Self::names(Self::ALL)
            ))),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
