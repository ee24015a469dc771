//! Which column of a table names its pages, and which show that a row is no page.

use super::text::is_comment;
use crate::message::Result;
use crate::named::Role;
use crate::named::words::quote;
use crate::read::log::Log;
use crate::read::site::addresses::is_address;
use crate::read::site::status::{self, Status};
use crate::read::site::survey::{sample, unread};
use crate::read::table::header::{Header, SAMPLE_ROWS, TITLE_ROWS};
use crate::read::table::vocabulary::plain;
use crate::read::table::{Batch, Row, Table};

const CONTENT_TITLES: [&str; 9] = [
    "contenttype",
    "content",
    "mimetype",
    "mime",
    "mediatype",
    "inhaltstyp",
    "typedecontenu",
    "tipodecontenido",
    "tipodicontenuto",
];

pub struct PageColumns {
    pub header: Header,
    pub page: usize,
    status: Option<usize>,
    content_type: Option<usize>,
}

impl PageColumns {
    /// Where the input `is_table` by its format, a lone title is one even above plain names.
    pub fn choose(table: &Table, is_table: bool, log: &Log) -> Result<Self> {
        let rows = &table.first;
        let header = match find_header(rows, is_table) {
            Some(at) => Header::at(rows, at),
            None => Header {
                titles: Vec::new(),
                start: 0,
                width: rows.rows().map(Row::len).max().unwrap_or(1),
                doubt: None,
            },
        };
        let top = rows.row(header.start.saturating_sub(1));
        let is_status = |&column: &usize| {
            status::is_title(&plain(&header.titles[column])) && status::has_codes(table, column)
        };
        let columns = Self {
            page: page_column(rows, &header, top, log)?,
            status: (0..header.titles.len()).find(is_status),
            content_type: header.titled(&CONTENT_TITLES),
            header,
        };
        for column in (0..columns.header.width).filter(|&column| column != columns.page) {
            if let Some(doubt) = columns.doubt_unread(table, column) {
                log.warn(top.place().warning(doubt));
            }
        }
        Ok(columns)
    }

    /// The warning for a `column` that looks like statuses or content types, but is not titled so.
    fn doubt_unread(&self, table: &Table, column: usize) -> Option<String> {
        let cells = sample(table, &self.header, column);
        let (content, title) = if self.status.is_none() && status::are_mixed(&cells) {
            ("HTTP statuses", "Status Code")
        } else if self.content_type.is_none() && cells.iter().any(|cell| is_asset(cell)) {
            ("content types", "Content Type")
        } else {
            return None;
        };
        Some(unread(&self.header, column, content, title))
    }

    /// `None` for a row that names nothing, or what is no page: a failure, a redirect, an image.
    pub fn page_in<'a>(&self, row: Row<'a>) -> Result<Option<&'a str>> {
        let name = row.get(self.page);
        let is_title = self.header.is_repeated_in(row, [self.page; 2]);
        if name.is_empty() || is_title || is_comment(row.get(0)) {
            return Ok(None);
        }
        // A crawler's rows may run past its header, in columns that are not read.
        if self.status.is_none() {
            self.header.require_width(row)?;
        }
        let works = status::in_row(row, self.status).is_none_or(|status| status == Status::Works);
        let content_type = self.content_type.map_or("", |column| row.get(column));
        Ok((works && !is_asset(content_type)).then_some(name))
    }
}

/// The row just above the first address if it is a header, and otherwise the first that is one.
fn find_header(rows: &Batch, is_table: bool) -> Option<usize> {
    let searched = rows.rows().take(TITLE_ROWS);
    let first_address = searched
        .clone()
        .position(|row| row.filled().any(is_address));
    let just_above = first_address.and_then(|at| at.checked_sub(1));
    let above = 0..first_address.unwrap_or(searched.len());
    let mut candidates = just_above.into_iter().chain(above);
    candidates.find(|&at| is_header(rows, at, is_table))
}

fn is_header(rows: &Batch, at: usize, is_table: bool) -> bool {
    let row = rows.row(at);
    // "#" alone is the title of a column of row numbers.
    let is_note = is_comment(row.get(0)) && row.get(0) != "#";
    if is_note || !row.filled().any(is_title) {
        return false;
    }
    if row.filled().count() > 1 {
        return true;
    }
    // A lone word may be a name itself, or the title of a report.
    let next = rows.rows().nth(at + 1).unwrap_or(row);
    next.filled().any(is_address) || at == 0 && is_table && next.filled().count() == 1
}

fn is_title(cell: &str) -> bool {
    Role::Page.rank(cell).is_some()
}

/// The column with a usual title, unless only another holds addresses: a "Name" may hold headings.
/// Warnings are about the `top` row.
fn page_column(rows: &Batch, header: &Header, top: Row<'_>, log: &Log) -> Result<usize> {
    if header.width == 1 {
        if header.titles.is_empty() && is_title(top.get(0)) {
            log.warn(top.place().warning(format!(
                "{} is read as a page; if it is a title, delete it",
                quote(top.get(0))
            )));
        }
        return Ok(0);
    }
    let advice = "give the column of pages the title \"URL\"";
    let usual = header.usual(Role::Page);
    let mut candidates = usual.iter().copied().chain(0..header.width);
    let Some(column) = candidates.find(|&column| are_addresses(rows, header.start, column)) else {
        let unclear = || {
            top.place()
                .error(format!("no column holds addresses; {advice}"))
        };
        return usual.first().copied().ok_or_else(unclear);
    };
    if !usual.contains(&column) {
        log.warn(top.place().warning(format!(
            "{} is taken for the pages, since it holds addresses; {advice}",
            header.title(column)
        )));
    }
    Ok(column)
}

/// Whether most of a `column` from the row `start` on is whole addresses or paths from the top.
pub fn are_addresses(rows: &Batch, start: usize, column: usize) -> bool {
    let rows = rows.rows().skip(start).take(SAMPLE_ROWS);
    let rows = rows.filter(|row| !is_comment(row.get(0)));
    let addresses = rows.clone().filter(|row| is_address(row.get(column)));
    let addresses = addresses.count();
    addresses > 0 && 2 * addresses >= rows.count()
}

/// Whether the cell is a media type other than HTML's.
fn is_asset(content_type: &str) -> bool {
    const FAMILIES: [&str; 6] = ["text", "image", "application", "font", "audio", "video"];
    let content_type = content_type.to_lowercase();
    content_type
        .split_once('/')
        .is_some_and(|(family, rest)| FAMILIES.contains(&family) && !rest.contains("html"))
}
