//! The pages in a table, less the rows that only title it or sum it up.

use super::columns::{PageColumns, are_addresses};
use crate::message::{Result, Warning};
use crate::named::words::{agree, count, quote};
use crate::read::log::Log;
use crate::read::site::marks::{Claims, MarkColumns};
use crate::read::table::{Locale, Row, Table};

/// The pages in a `table`. In a file that `is_csv`, a lone title is one even above plain names.
pub fn pages(table: Table, is_csv: bool, claims: &mut Claims, log: &Log) -> Result<Vec<String>> {
    if table.first.len() == 0 {
        return Ok(Vec::new());
    }
    let is_table = is_csv || matches!(table.locale, Locale::Typed | Locale::ByCell);
    let columns = PageColumns::choose(&table, is_table, log)?;
    table.require_names(columns.header.start, &[columns.page])?;
    let has_addresses = are_addresses(&table.first, columns.header.start, columns.page);
    let is_plain_list = columns.header.titles.is_empty() && columns.header.width == 1;
    let marks = MarkColumns::find(&columns.header, &[""]);
    let mut pages = Vec::new();
    let mut strays = Strays::default();
    table.stream(columns.header.start, |batch| {
        for row in batch.rows() {
            let Some(name) = columns.page_in(row)? else {
                continue;
            };
            // A plain list may mix names and addresses, but a word above them all is a title.
            let may_be_stray = has_addresses && (!is_plain_list || pages.is_empty());
            if may_be_stray && !name.contains(['/', '.']) {
                strays.add(row, name);
            } else {
                marks.note_row(row, name, claims);
                pages.push(name.into());
            }
        }
        Ok(())
    })?;
    if let Some(doubt) = strays.doubt() {
        log.warn(doubt);
    }
    Ok(pages)
}

/// Words among addresses, such as "Total" or "(not set)".
#[derive(Default)]
struct Strays {
    rows: usize,
    first: Option<Warning>,
}

impl Strays {
    fn add(&mut self, row: Row<'_>, name: &str) {
        self.rows += 1;
        if self.first.is_none() {
            let text = format!("{} is no address", quote(name));
            self.first = Some(row.place().warning(text));
        }
    }

    fn doubt(self) -> Option<Warning> {
        let rows = count(self.rows, "such row");
        let are = agree(self.rows, "is", "are");
        let rest = format!(", and {rows} {are} skipped; if it is a page, put a / before it");
        Some(self.first?.and(&rest))
    }
}
