//! Rows of cells, whatever format they came in, and the header that names their columns.

mod batch;
pub mod header;
pub mod numbers;
pub mod vocabulary;

pub use batch::{Batch, Row};

use super::Result;
use crate::machine::pipeline;

type Batches = Box<dyn Iterator<Item = Result<Batch>> + Send>;

/// What a table's own format tells about a number such as `1,234` or `1.234`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Locale {
    /// Numbers are stored as numbers, so a point is always the decimal mark.
    Typed,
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
    /// Whether the first row is known to be the header.
    pub has_header: bool,
    /// Where the format nests its rows, the parent of each row after the header, or `NONE`.
    pub nesting: Option<Vec<u32>>,
    /// The worksheet, in words.
    pub sheet: Option<String>,
}

impl Table {
    pub fn new(mut batches: Batches, format: &'static str, locale: Locale) -> Result<Self> {
        let mut next_filled = || {
            batches
                .find(|batch| !batch.as_ref().is_ok_and(|batch| batch.len() == 0))
                .transpose()
        };
        let (first, second) = (next_filled()?.unwrap_or_default(), next_filled()?);
        let (is_whole, rest) = (
            second.is_none(),
            Box::new(second.map(Ok).into_iter().chain(batches)),
        );
        Ok(Self {
            first,
            rest,
            is_whole,
            format,
            locale,
            has_header: false,
            nesting: None,
            sheet: None,
        })
    }

    /// Hands the rows from `start` on to `take`, in batches, while the next ones are being read.
    pub fn stream(
        mut self,
        start: usize,
        mut take: impl FnMut(&Batch) -> Result<()> + Send,
    ) -> Result<()> {
        self.first.skip(start);
        let mut result = Ok(());
        pipeline::run(
            std::iter::once(Ok(self.first)).chain(self.rest),
            |batch| batch,
            |batch| {
                if result.is_ok() {
                    result = batch.and_then(|batch| take(&batch));
                }
                result.is_ok()
            },
        );
        result
    }
}
