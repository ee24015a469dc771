//! The one way to open a table, whether it is the input, its metadata or a list.

use super::table::Table;
use super::table::header::Wanted;
use super::{InputFormat, Source, delimited, detect, json, memory, xlsx};
use crate::message::{Error, Result};
use crate::named::Columns;

/// What a setting names beside the input.
pub enum Beside {
    File(Source),
    Columns(Columns),
}

impl Beside {
    /// The rows. A workbook's are those of this `sheet`, or of the only one that could serve.
    pub fn table(self, sheet: Option<&str>, wanted: &Wanted<'_>) -> Result<Table> {
        match self {
            Self::Columns(columns) => memory::table(columns),
            Self::File(source) => {
                let format = detect::format(&source, wanted)?;
                table(source, format, sheet, wanted)
            }
        }
    }

    pub fn into_file(self) -> Result<Source> {
        match self {
            Self::File(source) => Ok(source),
            Self::Columns(_) => Err(Error::new("this must be a file, and not columns")),
        }
    }
}

/// The rows of a `source` in this `format`. What is no workbook and no JSON is taken as text.
pub fn table(
    source: Source,
    format: InputFormat,
    sheet: Option<&str>,
    wanted: &Wanted<'_>,
) -> Result<Table> {
    match format {
        InputFormat::Xlsx => xlsx::table(source, sheet, wanted),
        InputFormat::Json => json::table(source, wanted),
        _ => delimited::table(source, wanted),
    }
}
