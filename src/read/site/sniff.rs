//! What a column seems to hold, where its title does not say.

use crate::message::Error;
use crate::read::table::Table;
use crate::read::table::header::Header;

/// How many rows show what a column holds.
const SAMPLE: usize = 1000;

/// The cells of the first rows that are not empty.
pub fn first_cells<'a>(table: &'a Table, header: &Header, column: usize) -> Vec<&'a str> {
    let rows = header.sample(table).take(SAMPLE);
    let cells = rows.map(|row| row.get(column));
    cells.filter(|cell| !cell.is_empty()).collect()
}

/// The same if most rows have one, and else none. A column that says what a row is has few blanks.
pub fn cells_if_full<'a>(table: &'a Table, header: &Header, column: usize) -> Vec<&'a str> {
    let cells = first_cells(table, header, column);
    let rows = header.sample(table).take(SAMPLE).count();
    if 2 * cells.len() > rows {
        cells
    } else {
        Vec::new()
    }
}

/// The error for a `column` that seems to hold some `content`, which would be read under this
/// `title`.
pub fn unclear_column(header: &Header, column: usize, content: &str, title: &str) -> Error {
    header.place.error(format!(
        "{} looks like {content}; if it is that, title it \"{title}\", and if not, delete it",
        header.title(column)
    ))
}
