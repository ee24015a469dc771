//! Tables with a comma, a semicolon, a tab or a bar between their cells.
//!
//! `separator` chooses what stands between the cells, and `split` cuts the text there.

mod separator;
mod split;

use super::source::Source;
use super::table::header::Wanted;
use super::table::{Batch, Table};
use super::window::Window;
use crate::message::{Place, Result};
use separator::Separator;
pub use split::all_rows;
use split::split;

pub fn table(source: Source, wanted: &Wanted<'_>) -> Result<Table> {
    let mut window = Window::new(source)?;
    let separator = match Separator::declared_in(&window.text) {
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
        has_warned: false,
    };
    Table::new(Box::new(batches), separator.format, separator.locale())
}

/// Gives the rows of each window in turn, up to the end or the first error.
struct Batches {
    window: Window,
    separator: u8,
    is_done: bool,
    has_warned: bool,
}

impl Batches {
    fn read(&mut self) -> Result<Batch> {
        let window = &mut self.window;
        let line = window.start.line;
        let cut = split(&window.text, line, self.separator, window.ended);
        let consumed = cut.consumed?;
        if let Some(line) = cut.odd_quote
            && !self.has_warned
        {
            self.has_warned = true;
            window.source.log.warn(Place::line(line).warning(
                "a quote opens here, and the lines up to the next one are read as one cell, though \
                 they look like rows; if the quotes belong to the text, double them inside quotes",
            ));
        }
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
