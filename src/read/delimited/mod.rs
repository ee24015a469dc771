//! Tables with a comma, a semicolon, a tab or a bar between their cells.
//!
//! `separator` chooses what stands between the cells, and `split` cuts the text there.

mod separator;
mod split;

use super::detect::TABLE_EXTENSIONS;
use super::source::Source;
use super::table::header::Wanted;
use super::table::{Batch, Table};
use super::window::Window;
use crate::message::Result;
use separator::Separator;
use split::split;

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
    let batches = Batches {
        window,
        separator: separator.byte,
        is_done: false,
    };
    Ok(Table {
        separator: Some(separator.byte),
        is_declared: is_named_so || declared.is_some(),
        ..Table::new(Box::new(batches), separator.format, separator.locale())?
    })
}

/// Gives the rows of each window in turn, up to the end or the first error.
struct Batches {
    window: Window,
    separator: u8,
    is_done: bool,
}

impl Batches {
    fn read(&mut self) -> Result<Batch> {
        let window = &mut self.window;
        let line = window.start.line;
        let cut = split(&window.text, line, self.separator, window.ended);
        let consumed = cut.consumed?;
        if !window.ended {
            window.advance(consumed)?;
        }
        Ok(cut.batch)
    }
}

impl Iterator for Batches {
    type Item = Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let is_last = self.window.ended;
        let batch = self.read();
        self.is_done = is_last || batch.is_err();
        Some(batch)
    }
}
