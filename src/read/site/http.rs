//! What a server answered, as the exports of crawlers give it.

use crate::read::table::header::{Header, SAMPLE_ROWS};
use crate::read::table::vocabulary::{is_one_of, normalized};
use crate::read::table::{Row, Table};

/// The normalized titles of a column of statuses.
const TITLES: &str = "statuscode httpstatuscode httpstatus httpcode status response responsecode \
    httpresponsecode responsestatus codehttp codedestatut codedétat codedétathttp codederéponse \
    statut statuthttp antwortcode códigoderespuesta códigodeestado códigodeestadohttp códigohttp \
    estado codicedistato códigodestatus";
/// Those of them that do not speak of a code or of HTTP.
const BARE_TITLES: &str = "status response responsestatus statut estado";

#[derive(Clone, Copy, PartialEq)]
pub enum HttpStatus {
    Works,
    Redirects,
    Fails,
}

impl HttpStatus {
    /// `None` for a cell without a code. Crawlers write 0 where they got no answer.
    pub fn of(cell: &str) -> Option<Self> {
        match code(cell)? {
            // 304 is "Not Modified".
            200..300 | 304 => Some(Self::Works),
            300..400 => Some(Self::Redirects),
            0 | 400..1000 => Some(Self::Fails),
            _ => None,
        }
    }
}

/// A data frame with blanks in the column writes 200.0, and some programs "404 Not Found".
fn code(cell: &str) -> Option<u16> {
    cell.split(['.', ' ']).next()?.parse().ok()
}

/// Whether a normalized `title` is a usual one for statuses.
pub fn is_status_title(title: &str) -> bool {
    is_one_of(title, TITLES)
}

/// The first column of statuses whose title starts with one of the `ends`, which name an end of a
/// link or are empty.
pub fn status_column(table: &Table, header: &Header, ends: &[&str]) -> Option<usize> {
    (0..header.titles.len()).find(|&column| {
        let title = normalized(&header.titles[column]);
        let mut rests = ends.iter().filter_map(|end| title.strip_prefix(end));
        rests.any(|rest| is_status_title(rest) && has_codes(table, column, rest))
    })
}

/// Whether the `column` has a code. A bare "Status" may also be words or a flag, so 0 shows nothing
/// under such a `title`.
fn has_codes(table: &Table, column: usize, title: &str) -> bool {
    let may_be_flag = is_one_of(title, BARE_TITLES);
    let is_code =
        |cell: &str| HttpStatus::of(cell).is_some() && !(may_be_flag && cell.starts_with('0'));
    let mut rows = table.first.rows().take(SAMPLE_ROWS);
    rows.any(|row| is_code(row.get(column)))
}

/// Whether all `cells` are statuses, of which some work and some do not.
pub fn are_mixed_statuses(cells: &[&str]) -> bool {
    // A count of words has other numbers too.
    let is_usual = |cell: &&str| {
        matches!(
            code(cell),
            Some(0 | 200..=208 | 300..=308 | 400..=451 | 500..=530 | 999)
        )
    };
    cells.iter().all(is_usual)
        && cells.iter().any(|cell| cell.starts_with("200"))
        && cells
            .iter()
            .any(|cell| HttpStatus::of(cell) != Some(HttpStatus::Works))
}

/// The status in a `row`, if the table has a `column` of them.
pub fn status_in(row: Row<'_>, column: Option<usize>) -> Option<HttpStatus> {
    HttpStatus::of(row.get(column?))
}
