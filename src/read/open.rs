//! The one way to open a table, whether it is the input, its metadata or a list.

use super::allowance::Allowance;
use super::table::Table;
use super::table::header::Wanted;
use super::{Source, data_frame, delimited, detect, json, xlsx};
use crate::message::{Error, Result};
use crate::named::{Columns, InMemory};
use crate::options::InputFormat;
use crate::options::files::Content;
use encoding_rs::Encoding;

/// About how many bytes are held for a row of a table.
const ROW_COST: u64 = 40;

/// An open file, or columns in memory: the input, or what an option names beside it.
pub enum FileOrColumns {
    File(Source),
    Columns(Columns),
}

impl FileOrColumns {
    /// The bytes or the columns of some `content`, which messages call by this `name`.
    pub fn open(content: Content, name: &str, encoding: Option<&'static Encoding>) -> Result<Self> {
        match content {
            Content::Path(path) => Source::open(&path, encoding).map(Self::File),
            Content::Stream(stream) => Source::new(stream, name, encoding).map(Self::File),
            Content::InMemory(InMemory::Columns(columns)) => Ok(Self::Columns(columns)),
            _ => Err(Error::new(
                "a list or a table is read from a file, a stream or columns",
            )),
        }
    }

    /// The rows. A workbook's are those of this `sheet`, or of the only one that could serve.
    pub fn table(self, sheet: Option<&str>, wanted: &Wanted<'_>) -> Result<Table> {
        match self {
            Self::Columns(columns) => data_frame::table(columns),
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
        _ => {
            let allowance = source.allowance.clone();
            Ok(within(allowance, delimited::table(source, wanted)?))
        }
    }
}

/// The `table`, which is read in parts, with an error once it has too many rows to hold.
fn within(allowance: Allowance, table: Table) -> Table {
    let mut rows = 0;
    let rest = table.rest.map(move |batch| {
        let batch = batch?;
        rows += batch.len() as u64;
        allowance.require_held(rows * ROW_COST, "rows")?;
        Ok(batch)
    });
    let rest = Box::new(rest);
    Table { rest, ..table }
}
