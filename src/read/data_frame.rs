//! Reads columns held in memory, such as a data frame's, as the rows of a table.

use crate::message::{Error, Result};
use crate::named::words::{count, quote};
use crate::named::{Columns, Strings};
use crate::read::table::{Batch, Locale, Table};
use crate::read::until_error;
use crate::read::window::require_cell;
use std::mem::take;

/// The line of the first row, as in a file that has the titles on its first.
const FIRST_LINE: u64 = 2;

pub fn table(Columns(columns): Columns) -> Result<Table> {
    let height = common_height(&columns)?;
    let mut batch = Batch::default();
    for (title, _) in &columns {
        batch.push(title);
    }
    batch.keep_row(FIRST_LINE - 1);
    let mut rows = 0..height;
    let batches = until_error(move || {
        while !batch.is_full()
            && let Some(row) = rows.next()
        {
            add_row(&mut batch, &columns, row)?;
        }
        Ok(Some(take(&mut batch)).filter(|batch| batch.len() > 0))
    });
    let mut table = Table::new(Box::new(batches), "a table in memory", Locale::Typed)?;
    table.has_header = true;
    Ok(table)
}

fn add_row(batch: &mut Batch, columns: &[(String, Strings)], row: usize) -> Result<()> {
    if columns.iter().all(|(_, cells)| cells.is_blank(row)) {
        return Ok(());
    }
    let line = FIRST_LINE + row as u64;
    for (_, cells) in columns {
        require_cell(cells.get(row), line)?;
        batch.push(cells.get(row));
    }
    batch.keep_row(line);
    Ok(())
}

pub(super) fn common_height(columns: &[(String, Strings)]) -> Result<usize> {
    let Some((first_title, first)) = columns.first() else {
        return Err(Error::new("the input is empty; it has no column"));
    };
    match columns.iter().find(|(_, cells)| cells.len() != first.len()) {
        None => Ok(first.len()),
        Some((title, cells)) => Err(Error::new(format!(
            "column {} has {}, and column {} has {}; give every column the same number",
            quote(title),
            count(cells.len(), "cell"),
            quote(first_title),
            first.len()
        ))),
    }
}
