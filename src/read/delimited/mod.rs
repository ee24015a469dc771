//! Tables with a comma, a semicolon, a tab or a bar between their cells.
//!
//! `separator` chooses what stands between the cells, and `split` cuts the text there, with the
//! help of `marks`.

mod marks;
mod separator;
mod split;

use super::detect::TABLE_EXTENSIONS;
use super::source::Source;
use super::table::Table;
use super::table::header::Wanted;
use super::until_error;
use super::window::Window;
use crate::message::Result;
use separator::Separator;
use split::split;
use std::mem::replace;

pub fn table(source: Source, wanted: &Wanted<'_>) -> Result<Table> {
    let is_named_so = TABLE_EXTENSIONS.contains(&source.extension.as_str());
    let mut window = Window::new(source)?;
    let declared = Separator::declared_in(&window.text);
    let separator = match declared {
        Some(declared) => {
            let declaration = window.text.lines().next().unwrap_or_default();
            window.advance(declaration.len())?;
            declared
        }
        None => Separator::choose(&mut window, wanted)?,
    };
    let mut is_done = false;
    let batches = until_error(move || {
        if replace(&mut is_done, window.ended) {
            return Ok(None);
        }
        let cut = split(
            &window.text,
            window.start.line,
            separator.byte,
            window.ended,
        );
        let consumed = cut.consumed?;
        if !window.ended {
            window.advance(consumed)?;
        }
        Ok(Some(cut.batch))
    });
    Ok(Table {
        separator: Some(separator.byte),
        is_declared: is_named_so || declared.is_some(),
        ..Table::new(Box::new(batches), separator.format, separator.locale())?
    })
}
