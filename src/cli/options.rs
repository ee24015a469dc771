//! The options that all three commands have.

use crate::read;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Common {
    /// A file, or for reach a folder of HTML; standard input if absent or -
    pub input: Option<PathBuf>,

    /// The input's format, where its content should not decide
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    pub input_format: Option<read::InputFormat>,

    /// The worksheet of an xlsx file, by name or from 1
    #[arg(long, value_name = "SHEET", help_heading = "Input")]
    pub sheet: Option<String>,

    /// What to write [default: answer for a judge's input, csv for a curve, otherwise summary]
    #[arg(long, help_heading = "Output")]
    pub format: Option<Format>,

    /// Write to this file, whole or not at all; its extension picks the format
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,

    /// Give the optimum for every value of the parameter
    #[arg(long, help_heading = "Output", conflicts_with = "check")]
    pub curve: bool,

    /// Judge a plan (a list of names, or JSON): is it valid, and how far from the optimum?
    #[arg(long, value_name = "PLAN", help_heading = "Output")]
    pub check: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Answer,
    Summary,
    List,
    Json,
    Csv,
    Newick,
    Svg,
    Html,
}

impl Format {
    pub fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "jsonl" | "ndjson" => Some(Self::Json),
            "nwk" | "tre" | "tree" | "treefile" => Some(Self::Newick),
            "htm" => Some(Self::Html),
            name => clap::ValueEnum::from_str(name, false).ok(),
        }
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// The path, unless it stands for a standard stream.
pub fn named_file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|&path| path != Path::new("-"))
}

/// The column options that were given.
pub fn named_columns<const N: usize>(
    options: [(read::Role, &Option<String>); N],
) -> Vec<(read::Role, String)> {
    options
        .into_iter()
        .filter_map(|(role, name)| Some((role, name.clone()?)))
        .collect()
}

/// Reads a whole number from 1 up, as a `NonZero` type.
pub fn positive<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "write a whole number from 1 up")
}
