//! The rows of a table that name pages, and the columns that show that a row is none.

use crate::message::{Result, Warning};
use crate::named::words::{agree, count, is_address, quote};
use crate::named::{Claims, List};
use crate::read::list::ListRows;
use crate::read::site::http::{self, HttpStatus};
use crate::read::site::indexing::IndexingColumns;
use crate::read::site::sniff::{cells_if_full, unclear_column};
use crate::read::table::Row;

const CONTENT_TITLES: &str = "contenttype content mimetype mime mediatype inhaltstyp typedecontenu \
                              tipodecontenido tipodicontenuto";

/// The pages in some `rows`, less failures, redirects, images and totals.
pub fn pages(rows: &ListRows, claims: &mut Claims, warnings: &mut Vec<Warning>) -> Result<List> {
    let columns = PageColumns::of(rows);
    let header = &rows.header;
    for column in (0..header.width).filter(|&column| column != columns.page) {
        columns.require_title(column)?;
    }
    // A plain list may mix names and addresses.
    let has_addresses = !header.titles.is_empty() && rows.has_most(columns.page, is_address);
    let indexing = IndexingColumns::find(header, &[""]);
    let mut words = Vec::new();
    let list = rows.list(columns.page, |row| {
        let name = row.get(columns.page);
        if !columns.is_page(row)? {
            return Ok(false);
        }
        if has_addresses && !name.contains(['/', '.']) {
            let text = format!("{} is no address", quote(name));
            words.push(row.place().warning(text));
            return Ok(false);
        }
        indexing.note_row(row, name, claims);
        Ok(true)
    })?;
    if let Some(first) = words.first() {
        warnings.push(skipped(first.clone(), words.len()));
    }
    Ok(list)
}

/// The warning about the `first` of some words among addresses, such as "Total" or "(not set)".
fn skipped(first: Warning, words: usize) -> Warning {
    let rows = count(words, "such row");
    let are = agree(words, "is", "are");
    first.and(&format!(", and {rows} {are} skipped"))
}

struct PageColumns<'a> {
    rows: &'a ListRows,
    page: usize,
    status: Option<usize>,
    content_type: Option<usize>,
}

impl<'a> PageColumns<'a> {
    fn of(rows: &'a ListRows) -> Self {
        Self {
            rows,
            page: rows.page_column(),
            status: http::status_column(&rows.table, &rows.header, &[""]),
            content_type: rows.header.titled(CONTENT_TITLES),
        }
    }

    /// Refuses a `column` that looks like statuses or content types, but is not titled so.
    fn require_title(&self, column: usize) -> Result<()> {
        let header = &self.rows.header;
        let cells = cells_if_full(&self.rows.table, header, column);
        let (content, title) = if self.status.is_none() && http::are_mixed_statuses(&cells) {
            ("HTTP statuses", "Status Code")
        } else if self.content_type.is_none() && are_mixed_types(&cells) {
            ("content types", "Content Type")
        } else {
            return Ok(());
        };
        Err(unclear_column(header, column, content, title))
    }

    fn is_page(&self, row: Row<'_>) -> Result<bool> {
        // A crawler's rows may run past its header, in columns that are not read.
        if self.status.is_none() {
            self.rows.header.require_width(row)?;
        }
        let works =
            http::status_in(row, self.status).is_none_or(|status| status == HttpStatus::Works);
        let content_type = self.content_type.map_or("", |column| row.get(column));
        Ok(works && !is_asset(content_type))
    }
}

/// Whether the `cells` have both HTML's media type and another.
fn are_mixed_types(cells: &[&str]) -> bool {
    cells.iter().any(|cell| cell.starts_with("text/html"))
        && cells.iter().any(|cell| is_asset(cell))
}

/// Whether the cell is a media type other than HTML's.
fn is_asset(content_type: &str) -> bool {
    const FAMILIES: [&str; 6] = ["text", "image", "application", "font", "audio", "video"];
    let content_type = content_type.to_lowercase();
    content_type
        .split_once('/')
        .is_some_and(|(family, rest)| FAMILIES.contains(&family) && !rest.contains("html"))
}
