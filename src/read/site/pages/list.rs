//! The pages in a table: which column names them, and which rows are no pages.

use super::text::is_comment;
use crate::message::{Result, Warning};
use crate::named::Role;
use crate::named::words::{agree, count, quote};
use crate::read::log::Log;
use crate::read::site::addresses::is_address;
use crate::read::site::status::{self, Status};
use crate::read::table::header::{Header, SAMPLE_ROWS, TITLE_ROWS};
use crate::read::table::vocabulary::plain;
use crate::read::table::{Batch, Locale, Row, Table};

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

/// The pages in a `table`. In a file that `is_csv`, a lone title is one even above plain names.
pub fn pages(table: Table, is_csv: bool, log: &Log) -> Result<Vec<String>> {
    if table.first.len() == 0 {
        return Ok(Vec::new());
    }
    let is_table = is_csv || table.locale == Locale::Typed;
    let columns = match find_header(&table.first, is_table) {
        Some(at) => PageColumns::titled(&table, at),
        None => PageColumns::untitled(&table.first, log)?,
    };
    let has_addresses = are_addresses(&table.first, columns.header.start, columns.page);
    let is_plain_list = columns.header.titles.is_empty() && columns.header.width == 1;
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

/// The first row with a usual title, above all addresses. A lone word may be a name itself.
fn find_header(rows: &Batch, is_table: bool) -> Option<usize> {
    let above = rows.rows().take(TITLE_ROWS);
    let above = above.take_while(|row| !row.filled().any(is_address));
    (0..above.count()).find(|&at| {
        let row = rows.row(at);
        let is_titled = row.filled().any(|cell| Role::Page.rank(cell).is_some());
        let next = rows.rows().nth(at + 1).unwrap_or(row);
        let tops_list =
            next.filled().count() == 1 && (at == 0 && is_table || next.filled().any(is_address));
        // "#" alone is the title of a column of row numbers.
        let is_note = is_comment(row.get(0)) && row.get(0) != "#";
        is_titled && !is_note && (row.filled().count() > 1 || tops_list)
    })
}

/// Whether most of a `column` from the row `start` on is whole addresses or paths from the top.
fn are_addresses(rows: &Batch, start: usize, column: usize) -> bool {
    let rows = rows.rows().skip(start).take(SAMPLE_ROWS);
    let rows = rows.filter(|row| !is_comment(row.get(0)));
    let addresses = rows.clone().filter(|row| is_address(row.get(column)));
    let addresses = addresses.count();
    addresses > 0 && 2 * addresses >= rows.count()
}

struct PageColumns {
    header: Header,
    page: usize,
    status: Option<usize>,
    content_type: Option<usize>,
}

impl PageColumns {
    fn titled(table: &Table, at: usize) -> Self {
        let header = Header::at(&table.first, at);
        let usual = header.usual(Role::Page);
        // A column "Page" may hold headings, and a "Name" anything.
        let has_addresses = |column: &&usize| are_addresses(&table.first, header.start, **column);
        let is_status = |&column: &usize| {
            status::is_title(&plain(&header.titles[column])) && status::has_codes(table, column)
        };
        Self {
            page: *usual.iter().find(has_addresses).unwrap_or(&usual[0]),
            status: (0..header.width).find(is_status),
            content_type: header.titled(&CONTENT_TITLES),
            header,
        }
    }

    /// The only column, or else the first that holds addresses.
    fn untitled(rows: &Batch, log: &Log) -> Result<Self> {
        let width = rows.rows().map(Row::len).max().unwrap_or(1);
        let mut page = 0;
        if width > 1 {
            let place = rows.row(0).place();
            let advice = "give the column of pages the title \"URL\"";
            page = (0..width)
                .find(|&column| are_addresses(rows, 0, column))
                .ok_or_else(|| place.error(format!("no column holds addresses; {advice}")))?;
            log.warn(place.warning(format!(
                "no title is known, so column {} is taken for the pages; {advice}",
                page + 1
            )));
        }
        let header = Header {
            titles: Vec::new(),
            start: 0,
            width,
            doubt: None,
        };
        Ok(Self {
            header,
            page,
            status: None,
            content_type: None,
        })
    }

    /// `None` for a row that names nothing, or what is no page: a failure, a redirect, an image.
    fn page_in<'a>(&self, row: Row<'a>) -> Result<Option<&'a str>> {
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

/// Whether the cell is a media type other than HTML's.
fn is_asset(content_type: &str) -> bool {
    const FAMILIES: [&str; 6] = ["text", "image", "application", "font", "audio", "video"];
    let content_type = content_type.to_lowercase();
    content_type
        .split_once('/')
        .is_some_and(|(family, rest)| FAMILIES.contains(&family) && !rest.contains("html"))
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
