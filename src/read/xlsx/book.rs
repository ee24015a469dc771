//! A workbook's file, and the cells of its sheets.

use super::format::{self, NumberFormat};
use super::grid::{Grid, Position};
use crate::message::{Error, Result};
use crate::named::words::shorten;
use crate::options::SHEET;
use crate::read::allowance::Allowance;
use crate::read::sheet_room::require_held;
use crate::read::source::Source;
use crate::read::table::notes::{CellNote, CellType, UNCALCULATED};
use crate::read::window::require_cell;
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::io::{self, Cursor, Read};
use zip::ZipArchive;

/// This many filled cells at the top of a sheet are enough to tell whether it has a header.
const TOP_CELLS: usize = 20_000;

/// A shared string of more bytes than this is kept once. A shorter one is quicker to copy.
const LONG_TEXT: usize = 32;

/// The most bytes that `calamine` holds for one of a part that it reads on opening.
const PRELOADED_COST: u64 = 5;

pub struct Workbook {
    xlsx: Xlsx<Cursor<Vec<u8>>>,
    /// Whether its writer left the formulas for a spreadsheet to calculate.
    awaits_calculation: bool,
    allowance: Allowance,
}

impl Workbook {
    pub fn open(mut source: Source) -> Result<Self> {
        let mut bytes = Vec::new();
        source.read_to_end(&mut bytes)?;
        let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
        let allowance = source.allowance;
        allowance.require_unpacked(unpacked_size(&mut archive, |_| true)?)?;
        let preloaded = unpacked_size(&mut archive, is_preloaded)?;
        require_held(&allowance, preloaded * PRELOADED_COST, "texts and styles")?;
        let awaits_calculation = awaits_calculation(&mut archive)?;
        let xlsx = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        if xlsx.sheets_metadata().is_empty() {
            return Err(no_workbook());
        }
        Ok(Self {
            xlsx,
            awaits_calculation,
            allowance,
        })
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
        let note = CellNote {
            content: CellType::Uncalculated,
            ..CellNote::default()
        };
        let text = grid.add_text(UNCALCULATED);
        for position in self.uncalculated(sheet)? {
            grid.set(position, text, note)?;
        }
        let regions = self.xlsx.merge_cells_by_sheet_name(sheet);
        grid.fill_merged(&regions.map_err(damaged)?)?;
        Ok(grid)
    }

    /// The formulas that have no result, or only a placeholder for one.
    ///
    /// Programs that cannot calculate write 0 and ask for a calculation on opening. Others ask for
    /// that too but give true results, and then some formula of the column is not 0.
    fn uncalculated(&mut self, sheet: &str) -> Result<Vec<Position>> {
        let mut missing = Vec::new();
        let mut placeholders = Vec::new();
        let mut calculated_columns = HashSet::new();
        let mut cells = self
            .xlsx
            .worksheet_cells_reader(sheet)
            .map_err(unreadable)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            Error::if_cancelled()?;
            if cell.formula.is_none() {
                continue;
            }
            if cell.value == DataRef::Empty {
                missing.push(cell.pos);
            } else if self.awaits_calculation && is_placeholder(&cell.value) {
                placeholders.push(cell.pos);
            } else {
                calculated_columns.insert(cell.pos.1);
            }
        }
        placeholders.retain(|(_, column)| !calculated_columns.contains(column));
        Ok([missing, placeholders].concat())
    }

    /// The cells that hold a value, up to the `most` that are wanted.
    fn values(&mut self, sheet: &str, most: usize) -> Result<Grid> {
        let mut grid = Grid::new(self.allowance.clone());
        let mut cells = self
            .xlsx
            .worksheet_cells_reader(sheet)
            .map_err(unreadable)?;
        let formats: Vec<_> = cells.styles().iter().map(NumberFormat::of).collect();
        grid.units = formats.iter().map(|format| format.unit.as_str()).collect();
        let general = NumberFormat::default();
        // By the address of a long shared string: its number in the grid.
        let mut long_texts = HashMap::new();
        while grid.len() < most
            && let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)?
        {
            Error::if_cancelled()?;
            let position = cell.get_position();
            let address = long_shared_address(cell.get_value());
            if let Some(&text) = address.and_then(|address| long_texts.get(&address)) {
                grid.set(position, text, CellNote::default())?;
                continue;
            }
            let format = formats.get(style);
            let (text, content) = read(cell.get_value(), format.unwrap_or(&general));
            require_cell(&text, u64::from(position.0) + 1)?;
            if !text.is_empty() {
                let has_format = format.is_some() && content != CellType::Text;
                let note = CellNote {
                    content,
                    is_copy: false,
                    format: has_format.then_some(style as u32),
                };
                let text = grid.add_text(&text);
                long_texts.extend(address.map(|address| (address, text)));
                grid.set(position, text, note)?;
            }
        }
        Ok(grid)
    }
}

/// The size that the parts declare whose names are `wanted`. `zip` fails the read of a part that
/// turns out longer.
fn unpacked_size(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    wanted: impl Fn(&[u8]) -> bool,
) -> Result<u64> {
    let mut size = 0u64;
    for part in 0..archive.len() {
        let part = archive.by_index_raw(part).map_err(damaged)?;
        if wanted(part.name_raw()) {
            size = size.saturating_add(part.size());
        }
    }
    Ok(size)
}

fn is_preloaded(part: &[u8]) -> bool {
    let part = part.to_ascii_lowercase();
    let names = ["sharedstrings.xml", "styles.xml", "workbook.xml"];
    names.iter().any(|name| part.ends_with(name.as_bytes()))
}

/// What tells a long shared string from all others, without reading it.
fn long_shared_address(value: &DataRef<'_>) -> Option<usize> {
    match value {
        DataRef::SharedString(text) if text.len() > LONG_TEXT => Some(text.as_ptr().addr()),
        _ => None,
    }
}

/// Whether the workbook has the flag `fullCalcOnLoad`, which a spreadsheet clears when it saves its
/// results. `calamine` does not read it.
fn awaits_calculation(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<bool> {
    let Ok(part) = archive.by_name("xl/workbook.xml") else {
        return Ok(false);
    };
    let xml = io::read_to_string(part).map_err(damaged)?;
    Ok(xml.contains(r#"fullCalcOnLoad="1""#) || xml.contains(r#"fullCalcOnLoad="true""#))
}

fn is_placeholder(value: &DataRef<'_>) -> bool {
    match value {
        DataRef::Float(number) => *number == 0.0,
        DataRef::DateTime(date) => date.as_f64() == 0.0,
        DataRef::String(text) => text.is_empty() || text == "0",
        _ => false,
    }
}

/// A cell's `value` as text, and what that text stands for.
fn read<'a>(value: &'a DataRef<'_>, format: &NumberFormat) -> (Cow<'a, str>, CellType) {
    let stored = |number: f64| (format.show(number).into(), format.content(number));
    let text = match value {
        DataRef::Int(number) => return stored(*number as f64),
        DataRef::Float(number) => return stored(*number),
        DataRef::Empty => "".into(),
        DataRef::String(text) => without_returns(text),
        DataRef::SharedString(text) => without_returns(text),
        DataRef::DateTime(date) => return (format::date(date).into(), CellType::Date),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.into(),
        DataRef::Bool(true) => "1".into(),
        DataRef::Bool(false) => "0".into(),
        DataRef::Error(error) => error.to_string().into(),
    };
    (text, CellType::Text)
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
        XlsxError::NotAWorksheet(_) => {
            Error::new(format!("the sheet has no cells; pick another with {SHEET}"))
        }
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
