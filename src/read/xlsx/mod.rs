//! A worksheet of an Excel workbook, which `calamine` parses.
//!
//! `book` opens the file and gathers a sheet's cells, `format` turns their numbers into text, and
//! `grid` lays them out in rows. This file chooses the sheet.

mod book;
mod format;
mod grid;

use super::source::Source;
use super::table::Table;
use super::table::header::Wanted;
use crate::message::{Error, Result, setting};
use crate::named::words::{self, quote};
use book::Workbook;

pub fn table(source: Source, asked: Option<&str>, wanted: &Wanted<'_>) -> Result<Table> {
    let mut book = Workbook::open(source)?;
    let names = book.sheet_names();
    let name = match asked {
        Some(asked) => named_sheet(&names, asked)?,
        None => likeliest_sheet(&mut book, wanted)?,
    };
    let mut table = book.grid(&name)?.into_table()?;
    if table.first.len() == 0 {
        return Err(empty_sheet());
    }
    let mut in_words = quote(&name);
    if names.len() > 1 && asked.is_none() {
        in_words += &format!(" of {}; {} picks another", names.len(), setting("sheet"));
    }
    table.sheet = Some(in_words);
    Ok(table)
}

/// The sheet that was `asked` for, by its name in any case or by its number from 1.
fn named_sheet(names: &[String], asked: &str) -> Result<String> {
    let by_name = names
        .iter()
        .find(|name| name.to_lowercase() == asked.to_lowercase());
    let by_number = || names.get(asked.parse::<usize>().ok()?.checked_sub(1)?);
    by_name.or_else(by_number).cloned().ok_or_else(|| {
        Error::new(format!(
            "{} {} is no sheet; there are {}",
            setting("sheet"),
            quote(asked),
            words::list(names.iter())
        ))
    })
}

/// The first visible sheet with a usual header, or else the first with any data.
fn likeliest_sheet(book: &mut Workbook, wanted: &Wanted<'_>) -> Result<String> {
    let mut first_filled = None;
    for name in book.visible_sheet_names() {
        let top = book.top_of(&name)?.into_table()?.first;
        if wanted.plain_header(&top).is_some() {
            return Ok(name);
        }
        if top.len() > 0 {
            first_filled.get_or_insert(name);
        }
    }
    first_filled.ok_or_else(empty_sheet)
}

fn empty_sheet() -> Error {
    Error::new(format!(
        "the sheet is empty; pick another with {}",
        setting("sheet")
    ))
}
