//! Lists of names, for every option that takes one: a name a line, a column of a table, or JSON.

mod json;
mod rows;

pub use rows::ListRows;

use super::allowance::TextCost;
use super::open::FileOrColumns;
use super::table::header::Wanted;
use super::window::Window;
use super::{Source, detect, open};
use crate::message::{Error, Place, Result};
use crate::named::List;
use crate::options::{InputFormat, Problem};

/// What a file holds.
pub enum ListFile {
    /// One list or, if it holds our answers in JSON, one for each.
    Lists(Vec<List>),
    /// Rows, of which a caller may want more than the names.
    Rows(Box<ListRows>),
}

/// Opens a list. If it is an answer of ours, it must be to this `problem`.
pub fn open(input: FileOrColumns, problem: Option<Problem>) -> Result<ListFile> {
    let wanted = Wanted::list(&[]);
    let source = match input {
        FileOrColumns::File(source) if !source.is_zip() => source,
        other => {
            let rows = ListRows::of(other.table(None, &wanted)?, "")?;
            return Ok(ListFile::Rows(rows.into()));
        }
    };
    // In a `.list` file, which we write, any line is a name, even one that looks like JSON or a
    // broken table.
    let is_ours = source.extension == "list" && !source.head().starts_with(b"{\"problem\"");
    let format = if is_ours {
        InputFormat::Table
    } else {
        detect::format(&source, &wanted)?
    };
    let is_declared = detect::TABLE_EXTENSIONS.contains(&source.extension.as_str());
    let extension = source.extension.clone();
    let text = Window::whole(source, &TextCost::LIST)?;
    if format == InputFormat::Json
        && let Some(lists) = json::lists(&text, problem)?
    {
        return Ok(ListFile::Lists(lists));
    }
    let table = open::table(Source::of_text(&text, extension)?, format, None, &wanted);
    let text = if format == InputFormat::Json {
        ""
    } else {
        &text
    };
    let rows = match table {
        Ok(table) if table.first.len() == 0 => None,
        Ok(table) => match ListRows::of(table, text) {
            Err(_) if is_ours => None,
            rows => Some(rows?),
        },
        Err(error) if is_declared || format == InputFormat::Json => return Err(error),
        // A name in a list may have a quote of its own.
        Err(_) => None,
    };
    let Some(mut rows) = rows else {
        return Ok(ListFile::Lists(vec![List::of_lines(text)]));
    };
    rows.has_guards = !is_ours;
    Ok(ListFile::Rows(rows.into()))
}

/// Reads a list of nodes.
pub fn read(input: FileOrColumns) -> Result<List> {
    match open(input, None)? {
        ListFile::Lists(lists) => only(lists),
        ListFile::Rows(rows) => rows.names(rows.name_column()),
    }
}

pub fn only(lists: Vec<List>) -> Result<List> {
    let several = |_| Error::new("this file holds several plans; keep the line of one");
    <[List; 1]>::try_from(lists)
        .map(|[list]| list)
        .map_err(several)
}

/// The error for a list of plans, whose second is at this `place`.
pub fn several_plans(place: Place) -> Error {
    place.error("a second plan of a list starts here, and one is wanted; keep those of one rank")
}
