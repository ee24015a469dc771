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
use crate::message::{Error, Result};
use crate::named::words::{self, printable, quote};
use crate::options::SHEET;
use book::Workbook;

pub fn table(source: Source, asked: Option<&str>, wanted: &Wanted<'_>) -> Result<Table> {
    let mut book = Workbook::open(source)?;
    let names = book.sheet_names();
    let name = match asked {
        Some(asked) => named_sheet(&names, asked)?,
        None => only_sheet(&mut book, wanted)?,
    };
    let mut table = book.grid(&name)?.into_table()?;
    if table.first.len() == 0 {
        return Err(empty_sheet());
    }
    let mut in_words = quote(&name);
    if names.len() > 1 && asked.is_none() {
        in_words += &format!(" of {}; {SHEET} picks another", names.len());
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
            "{SHEET} {} is no sheet; there are {}",
            quote(asked),
            words::list(names.iter())
        ))
    })
}

/// The sheet that could serve. Several are refused.
fn only_sheet(book: &mut Workbook, wanted: &Wanted<'_>) -> Result<String> {
    let mut candidates = candidates(book, wanted)?;
    if candidates.len() > 1 {
        return Err(Error::new(format!(
            "the sheets {} could each serve; keep only the one that you mean or, for the input or \
             its metadata, pass {}",
            words::list(candidates.iter()),
            SHEET.to(printable(&candidates[0]))
        )));
    }
    candidates.pop().ok_or_else(empty_sheet)
}

/// The visible sheets with rows under a usual header, or else those with any data.
fn candidates(book: &mut Workbook, wanted: &Wanted<'_>) -> Result<Vec<String>> {
    let mut headed = Vec::new();
    let mut filled = Vec::new();
    for name in book.visible_sheet_names() {
        let top = match book.top_of(&name) {
            Ok(top) => top.into_table()?.first,
            // A sheet that cannot be read is no rival to one that can.
            Err(_) if !headed.is_empty() => continue,
            Err(error) => return Err(error),
        };
        match wanted.evident_header(&top) {
            Some(header) if header + 1 < top.len() => headed.push(name),
            _ if top.len() > 0 => filled.push(name),
            _ => {}
        }
    }
    Ok(if headed.is_empty() { filled } else { headed })
}

fn empty_sheet() -> Error {
    Error::new(format!("the sheet is empty; pick another with {SHEET}"))
}
