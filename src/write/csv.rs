//! Tables with commas or tabs. With several cases there is one header, and a last column `case`.

use super::{Case, Cell, Table};
use crate::named::Figure;
use std::io::{Result, Write};

pub const COMMA: u8 = b',';
pub const TAB: u8 = b'\t';

pub fn table(out: &mut impl Write, case: Case<'_>, table: &Table<'_>, separator: u8) -> Result<()> {
    if case.is_first() {
        let titles = table.titles().chain(case.number.map(|_| "case"));
        row(out, titles.map(|title| Cell::Text(title.into())), separator)?;
    }
    let number = case.number.map(|number| Cell::Figure(number.into()));
    for at in 0..table.row_count() {
        row(out, table.guarded_row(at).chain(number.clone()), separator)?;
    }
    Ok(())
}

fn row<'a>(
    out: &mut impl Write,
    cells: impl Iterator<Item = Cell<'a>>,
    separator: u8,
) -> Result<()> {
    for (at, cell) in cells.enumerate() {
        if at > 0 {
            out.write_all(&[separator])?;
        }
        match cell {
            Cell::Empty => {}
            Cell::Text(cell) => text(out, &cell, separator)?,
            // There may be millions of these, and the formatter is several times slower.
            Cell::Figure(Figure::Exact(whole)) if whole.scale == 0 => {
                out.write_all(itoa::Buffer::new().format(whole.units).as_bytes())?;
            }
            Cell::Figure(figure) => write!(out, "{figure}")?,
            Cell::Flag(flag) => out.write_all(if flag { b"true" } else { b"false" })?,
        }
    }
    out.write_all(b"\n")
}

/// Writes a cell that is guarded already, and so has no tab or line break, in quotes if it needs
/// them.
fn text(out: &mut impl Write, cell: &str, separator: u8) -> Result<()> {
    let needs_quotes = if separator == COMMA {
        cell.contains([',', '"', ';'])
    } else {
        cell.starts_with('"')
    };
    if needs_quotes {
        write!(out, "\"{}\"", cell.replace('"', "\"\""))
    } else {
        out.write_all(cell.as_bytes())
    }
}
