//! Rows of cells, whatever format they came in, and the header that names their columns.

mod batch;
pub mod crowds;
pub mod fraction;
pub mod header;
pub mod indent;
pub mod notes;
pub mod number_style;
pub mod numbers;
pub mod vocabulary;

pub use batch::{Batch, Row};

use super::sheet_room::ColumnSizes;
use crate::machine::pipeline;
use crate::message::Result;
use notes::CellNotes;
use std::iter::once;

type Batches = Box<dyn Iterator<Item = Result<Batch>> + Send>;

/// What a table's own format tells about a number such as `1,234` or `1.234`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Locale {
    /// Numbers are stored as numbers, so a point is always the decimal mark.
    Typed,
    /// The notes say which cells are stored as numbers. The others are text in any locale.
    ByCell,
    /// Cells are separated by semicolons, as they are where the comma is the decimal mark.
    Semicolons,
    Unknown,
}

pub struct Table {
    /// The first rows, from which the header and the columns are judged.
    pub first: Batch,
    pub rest: Batches,
    /// Whether `first` holds every row.
    pub is_whole: bool,
    pub format: &'static str,
    pub locale: Locale,
    /// What parts the cells, if the table is text.
    pub separator: Option<u8>,
    /// Whether its format or its file's name says that it is a table. Other text may be a list.
    pub is_declared: bool,
    /// Whether the first row is known to be the header.
    pub has_header: bool,
    /// Where the format nests its rows, the parent of each row after the header, or `NONE`.
    pub nesting: Option<Vec<u32>>,
    /// The worksheet, in words.
    pub sheet: Option<String>,
    pub notes: CellNotes,
    /// Empty for every format but workbooks.
    pub sizes: ColumnSizes,
}

impl Table {
    pub fn new(mut batches: Batches, format: &'static str, locale: Locale) -> Result<Self> {
        let first = next_filled(&mut batches)?.unwrap_or_default();
        let second = next_filled(&mut batches)?;
        Ok(Self {
            first,
            is_whole: second.is_none(),
            rest: Box::new(second.map(Ok).into_iter().chain(batches)),
            format,
            locale,
            separator: None,
            is_declared: true,
            has_header: false,
            nesting: None,
            sheet: None,
            notes: CellNotes::default(),
            sizes: ColumnSizes::default(),
        })
    }

    /// The table of one `batch` of typed cells, whose first row is the header.
    pub fn of_batch(batch: Batch, format: &'static str) -> Result<Self> {
        let mut table = Self::new(Box::new(once(Ok(batch))), format, Locale::Typed)?;
        table.has_header = true;
        Ok(table)
    }

    /// Refuses a formula without a result in these `columns` of names, from the row `start` on.
    pub fn require_names(&self, start: usize, columns: &[usize]) -> Result<()> {
        match self.first.rows().nth(start) {
            Some(row) => self.notes.require_names(columns, row.line),
            None => Ok(()),
        }
    }

    /// Hands the rows from `start` on to `take`, in batches, while the next ones are being read.
    pub fn stream(self, start: usize, take: impl FnMut(&Batch) -> Result<()> + Send) -> Result<()> {
        self.stream_in_stages(start, take, drop)
    }

    /// As `stream`, and meanwhile hands what `take` has made of each batch to `keep`.
    pub fn stream_in_stages<T: Send>(
        mut self,
        start: usize,
        mut take: impl FnMut(&Batch) -> Result<T> + Send,
        mut keep: impl FnMut(T) + Send,
    ) -> Result<()> {
        self.first.skip(start);
        let mut has_failed = false;
        let mut result = Ok(());
        pipeline::run_in_order(
            once(Ok(self.first)).chain(self.rest),
            |batch| {
                // An error may have left `take` in the middle of a row.
                let taken = (!has_failed).then(|| take(&batch?))?;
                has_failed = taken.is_err();
                Some(taken)
            },
            |taken| {
                if let (Ok(()), Some(taken)) = (&result, taken) {
                    result = taken.map(&mut keep);
                }
                result.is_ok()
            },
        );
        result
    }
}

/// The next batch that has a row.
fn next_filled(batches: &mut Batches) -> Result<Option<Batch>> {
    for batch in batches {
        let batch = batch?;
        if batch.len() > 0 {
            return Ok(Some(batch));
        }
    }
    Ok(None)
}
