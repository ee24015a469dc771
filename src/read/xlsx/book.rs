//! A workbook's file, and the cells of its sheets.

use super::format::NumberFormat;
use super::grid::Grid;
use crate::message::{Error, Place, Result, setting};
use crate::named::words::shorten;
use crate::read::packing;
use crate::read::source::Source;
use crate::read::window::MAX_FIELD;
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use std::borrow::Cow;
use std::fmt::Display;
use std::io::{Cursor, Read};
use zip::ZipArchive;

/// So many filled cells at the top of a sheet are enough to tell whether it has a header.
const TOP_CELLS: usize = 20_000;

const UNCALCULATED: &str = "(a formula that was never calculated)";

pub struct Workbook {
    xlsx: Xlsx<Cursor<Vec<u8>>>,
}

impl Workbook {
    pub fn open(mut source: Source) -> Result<Self> {
        let mut bytes = Vec::new();
        source.read_to_end(&mut bytes)?;
        let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
        packing::require_within_limit(unpacked_size(&mut archive)?, bytes.len() as u64)?;
        let xlsx = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        if xlsx.sheets_metadata().is_empty() {
            return Err(no_workbook());
        }
        Ok(Self { xlsx })
    }

    pub fn sheet_names(&self) -> Vec<String> {
        self.xlsx.sheet_names()
    }

    /// The sheets of cells that are not hidden.
    pub fn visible_sheet_names(&self) -> Vec<String> {
        let sheets = self.xlsx.sheets_metadata().iter();
        sheets
            .filter(|sheet| sheet.visible == SheetVisible::Visible)
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .map(|sheet| sheet.name.clone())
            .collect()
    }

    /// The first cells of a `sheet`.
    pub fn top_of(&mut self, sheet: &str) -> Result<Grid> {
        self.values(sheet, TOP_CELLS)
    }

    /// All the cells of a `sheet`.
    pub fn grid(&mut self, sheet: &str) -> Result<Grid> {
        let mut grid = self.values(sheet, usize::MAX)?;
        let mut cells = self
            .xlsx
            .worksheet_cells_reader(sheet)
            .map_err(unreadable)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                grid.set(cell.pos, UNCALCULATED);
            }
        }
        Ok(grid)
    }

    /// The cells that hold a value, up to the `most` that are wanted.
    fn values(&mut self, sheet: &str, most: usize) -> Result<Grid> {
        let mut grid = Grid::default();
        let mut cells = self
            .xlsx
            .worksheet_cells_reader(sheet)
            .map_err(unreadable)?;
        let formats: Vec<_> = cells.styles().iter().map(NumberFormat::of).collect();
        while grid.len() < most
            && let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)?
        {
            Error::if_cancelled()?;
            let position = cell.get_position();
            let text = text_of(cell.get_value(), formats.get(style).copied());
            if text.len() > MAX_FIELD {
                let text = format!("a cell passes the limit of {} MiB", MAX_FIELD >> 20);
                return Err(Place::line(position.0 + 1).error(text));
            }
            if !text.is_empty() {
                grid.set(position, &text);
            }
        }
        Ok(grid)
    }
}

/// The size that the parts declare. `zip` fails the read of a part that turns out longer.
fn unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<u64> {
    let mut size = 0u64;
    for part in 0..archive.len() {
        size = size.saturating_add(archive.by_index_raw(part).map_err(damaged)?.size());
    }
    Ok(size)
}

fn text_of<'a>(value: &'a DataRef<'_>, format: Option<NumberFormat>) -> Cow<'a, str> {
    let format = format.unwrap_or_default();
    match value {
        DataRef::Empty => "".into(),
        DataRef::String(text) => without_returns(text),
        DataRef::SharedString(text) => without_returns(text),
        DataRef::Int(number) => format.show(*number as f64).into(),
        DataRef::Float(number) => format.show(*number).into(),
        DataRef::DateTime(date) => NumberFormat::Date.show(date.as_f64()).into(),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.into(),
        DataRef::Bool(true) => "1".into(),
        DataRef::Bool(false) => "0".into(),
        DataRef::Error(error) => error.to_string().into(),
    }
}

/// A line break that was pasted into a cell as CRLF must match one that was typed.
fn without_returns(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace('\r', "").into()
    } else {
        text.into()
    }
}

fn unreadable(error: XlsxError) -> Error {
    match error {
        XlsxError::FileNotFound(_) | XlsxError::RelationshipNotFound => no_workbook(),
        XlsxError::NotAWorksheet(_) => Error::new(format!(
            "the sheet has no cells; pick another with {}",
            setting("sheet")
        )),
        other => damaged(other),
    }
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!(
        "this is not a whole xlsx file ({}); save it again, or as CSV",
        shorten(&cause.to_string(), 200)
    ))
}

fn no_workbook() -> Error {
    Error::new("this zip file is not an xlsx workbook; unpack it, or save it as xlsx or CSV")
}
