//! What a workbook may come to, for the size of its file.
//!
//! A file stores a text once however many cells have it, and so does the grid. Only the columns
//! that are used are held with a copy for each cell.

use crate::message::{Error, Result};
use crate::named::words::grouped;
use crate::read::allowance::{self, Allowance, Limit};

/// A workbook's whole size counts from the start, where a stream's counts only as it is read. So
/// its ratio is lower.
const HELD: Limit = Limit {
    ratio: 200,
    ..allowance::HELD
};

/// On the text of all the cells, which passes through the rows whether it is used or not.
const PASSED: Limit = Limit {
    free: 4 << 30,
    ratio: 2000,
};

/// Refuses a workbook whose `parts`, such as its cells, take so many `bytes`, if that is too much.
pub fn require_held(allowance: &Allowance, bytes: u64, parts: &str) -> Result<()> {
    if allowance.allows(&HELD, bytes) {
        return Ok(());
    }
    Err(Error::new(format!(
        "the workbook has so many {parts} that they would pass the limit on memory, which is \
         {HELD}; save the sheet as CSV"
    )))
}

/// How much text each column of a sheet has, with a copy for each cell.
#[derive(Default)]
pub struct ColumnSizes {
    sizes: Vec<u64>,
    allowance: Allowance,
}

impl ColumnSizes {
    pub fn new(sizes: Vec<u64>, allowance: Allowance) -> Result<Self> {
        let all = Self { sizes, allowance };
        all.require(&PASSED, 0..all.sizes.len())?;
        Ok(all)
    }

    /// Refuses to hold these `columns`, if they have too much text.
    pub fn require_room(&self, columns: impl Iterator<Item = usize> + Clone) -> Result<()> {
        self.require(&HELD, columns)
    }

    pub fn require_room_for_all(&self) -> Result<()> {
        self.require_room(0..self.sizes.len())
    }

    fn require(&self, limit: &Limit, columns: impl Iterator<Item = usize> + Clone) -> Result<()> {
        let sized = columns.filter_map(|column| Some((*self.sizes.get(column)?, column)));
        let total = sized.clone().map(|(size, _)| size).sum();
        match sized.max() {
            Some((size, column)) if !self.allowance.allows(limit, total) => {
                Err(Error::new(format!(
                    "the cells of column {} repeat long texts, {} MiB or more, and the limit is \
                 {limit}; shorten them, or delete the column",
                    column + 1,
                    grouped(size >> 20)
                )))
            }
            _ => Ok(()),
        }
    }
}
