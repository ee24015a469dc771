//! The format that a file's name calls for.

use crate::message::Error;
use crate::named::words::quote;
use crate::options::{FORMAT, Format};
use std::path::Path;

/// The extensions of plain text, which leave the format to the default.
const PLAIN: [&str; 4] = ["", "txt", "out", "ans"];

impl Format {
    /// The format that a file's extension names, if it names one.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "jsonl" | "ndjson" => Some(Self::Json),
            "nwk" | "tre" | "tree" | "treefile" => Some(Self::Newick),
            "nex" | "nxs" | "trees" => Some(Self::Nexus),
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
             .json, .nwk, .nex, .svg or .html, or set {FORMAT}",
            quote(&format!(".{extension}"))
        ));
        Err(error.within(&path.display().to_string(), None))
    }

    /// Whether one file of this format can hold several cases.
    pub(crate) fn holds_cases(self) -> bool {
        !matches!(self, Self::List | Self::Svg)
    }
}
