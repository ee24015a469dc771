//! Whether the lines of a list are cells or whole names, which may hold commas too.

use crate::message::{Place, Result};
use crate::named::Role;
use crate::read::delimited;
use crate::read::names::filled_lines;
use crate::read::site::addresses::is_address;
use crate::read::source::Source;
use crate::read::table::header::{TITLE_ROWS, Wanted};
use crate::read::table::{Batch, Locale, Table};
use crate::read::window::Window;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// The cells of the text. A name a line makes one column.
pub fn table(source: Source, wanted: &Wanted<'_>) -> Result<Table> {
    let head = String::from_utf8_lossy(source.head()).into_owned();
    let lines = head.split(['\r', '\n']).map(str::trim);
    let lines = lines.filter(|line| !line.is_empty() && (!is_comment(line) || is_header(line)));
    let lines: Vec<&str> = lines.take(TITLE_ROWS).collect();
    let are_most = |is_such: fn(&str) -> bool| {
        2 * lines.iter().filter(|line| is_such(line)).count() > lines.len()
    };

    let mut above_addresses = lines.iter().take_while(|line| !has_address(line));
    let has_header = above_addresses.any(|line| is_header(line));
    let has_cells = are_most(|line| has_separator(line) && has_address(line));
    let has_titles = lines
        .first()
        .is_some_and(|line| has_separator(line) && !has_address(line));
    if has_header
        || are_most(|line| line.starts_with('"') || line.contains('\t'))
        || has_cells && (has_titles || source.extension == "csv")
    {
        return delimited::table(source, wanted);
    }
    if has_cells {
        source.log.warn(Place::line(1u8).warning(
            "each line is read as one address, separators and all; if this is a table, add a \
             header with the title \"URL\"",
        ));
    }
    one_column(source)
}

fn one_column(source: Source) -> Result<Table> {
    let mut batches = Vec::new();
    let mut batch = Batch::default();
    for (line, number) in filled_lines(&Window::whole(source)?) {
        batch.push(without_comment(line));
        batch.keep_row(number);
        if batch.is_full() {
            batches.push(Ok(std::mem::take(&mut batch)));
        }
    }
    batches.push(Ok(batch));
    Table::new(Box::new(batches.into_iter()), "a list", Locale::Unknown)
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with('#')
}

/// A plain name may hold a space and a `#`, but an address may not.
fn without_comment(line: &str) -> &str {
    match line.split_once(char::is_whitespace) {
        Some((address, rest)) if is_address(address) && is_comment(rest.trim_start()) => address,
        _ => line,
    }
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split(SEPARATORS)
        .map(|cell| cell.trim_matches([' ', '"']))
}

fn has_separator(line: &str) -> bool {
    line.contains(SEPARATORS)
}

fn has_address(line: &str) -> bool {
    cells(line).any(is_address)
}

fn is_header(line: &str) -> bool {
    has_separator(line) && cells(line).any(|cell| Role::Page.rank(cell).is_some())
}
