//! A worksheet of an Excel workbook.
//!
//! This reads the workbook's XML itself, since whether a number is a percentage shows only in its
//! cell's style.

use super::packing::Unpacked;
use super::stream::Tally;
use super::table::header::Wanted;
use super::table::{Batch, Locale, Table};
use super::window::{MAX_FIELD, too_long};
use super::xml::{self, Node};
use super::{Error, Place, Result, Source};
use crate::named::Strings;
use crate::named::words::{self, quote};
use std::collections::HashMap;
use std::io::{Cursor, Read};

const MAX_COLUMNS: usize = 16_384;

/// The sheet that was `asked` for, or else the first with a usual header, or else the first with
/// any data.
pub fn table(source: Source, asked: Option<&str>, wanted: &Wanted<'_>) -> Result<Table> {
    let mut book = Workbook::open(source)?;
    let sheets = book.sheets()?;
    let mut candidates: Vec<&Sheet> = sheets.iter().filter(|sheet| !sheet.is_hidden).collect();
    if let Some(asked) = asked {
        let numbered = || sheets.get(asked.parse::<usize>().ok()?.checked_sub(1)?);
        let found = sheets
            .iter()
            .find(|sheet| sheet.name.to_lowercase() == asked.to_lowercase())
            .or_else(numbered);
        let names = words::list(sheets.iter().map(|sheet| &sheet.name));
        candidates = vec![found.ok_or_else(|| {
            Error::new(format!(
                "--sheet {} is no sheet; there are {names}",
                quote(asked)
            ))
        })?];
    }
    let (strings, styles) = (book.shared_strings()?, book.styles()?);
    let mut fallback = None;
    for sheet in candidates {
        let batches = book
            .rows(&sheet.path, &strings, &styles)?
            .into_iter()
            .map(Ok);
        let others = if sheets.len() > 1 && asked.is_none() {
            format!(" of {}; --sheet picks another", sheets.len())
        } else {
            String::new()
        };
        let table = Table {
            sheet: Some(quote(&sheet.name) + &others),
            ..Table::new(Box::new(batches), "an Excel workbook", Locale::Typed)?
        };
        if wanted.plain_header(&table.first).is_some() {
            return Ok(table);
        }
        fallback = fallback.or((table.first.len() > 0).then_some(table));
    }
    fallback.ok_or_else(|| Error::new("the sheet is empty; pick another with --sheet"))
}

struct Workbook {
    archive: zip::ZipArchive<Cursor<Vec<u8>>>,
    /// Its progress is the size of the file, against which the size of each part is held.
    packed: Tally,
}

struct Sheet {
    name: String,
    path: String,
    is_hidden: bool,
}

#[derive(Clone, Copy, Default)]
enum Style {
    #[default]
    Plain,
    /// A fraction is a share too.
    Percent,
    Date,
}

impl Workbook {
    fn open(mut source: Source) -> Result<Self> {
        let (mut bytes, packed) = (Vec::new(), Tally::default());
        packed.add(source.read_to_end(&mut bytes)?);
        let damaged = |error| {
            Error::new(format!(
                "this is not a whole xlsx file ({error}); save it again"
            ))
        };
        Ok(Self {
            archive: zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?,
            packed,
        })
    }

    /// Visits the XML of one part of the file. A part that is absent is empty.
    fn visit(&mut self, path: &str, visit: impl FnMut(Node<'_>) -> Result<()>) -> Result<()> {
        match self.archive.by_name(path) {
            Err(zip::result::ZipError::FileNotFound) => Ok(()),
            Err(error) => Err(Error::new(format!(
                "the workbook cannot be opened ({error}); save it again, or as CSV"
            ))),
            Ok(part) => xml::visit(Unpacked::new(part, "xlsx", self.packed.clone()), visit),
        }
    }

    fn sheets(&mut self) -> Result<Vec<Sheet>> {
        let (mut paths, mut sheets) = (HashMap::new(), Vec::new());
        self.visit("xl/_rels/workbook.xml.rels", |node| {
            if let Node::Open("Relationship", tag) = node {
                let target = tag.get("Target");
                paths.insert(
                    tag.get("Id").into_owned(),
                    target
                        .strip_prefix('/')
                        .map_or(format!("xl/{target}"), String::from),
                );
            }
            Ok(())
        })?;
        self.visit("xl/workbook.xml", |node| {
            if let Node::Open("sheet", tag) = node {
                let path = paths.remove(&*tag.get("id")).unwrap_or_default();
                sheets.push(Sheet {
                    name: tag.get("name").into(),
                    path,
                    is_hidden: tag.get("state").ends_with("idden"),
                });
            }
            Ok(())
        })?;
        Some(sheets)
            .filter(|sheets| !sheets.is_empty())
            .ok_or_else(|| {
                Error::new(
                    "this zip file is not an xlsx workbook; unpack it, or save it as xlsx or CSV",
                )
            })
    }

    fn shared_strings(&mut self) -> Result<Strings> {
        let (mut strings, mut value) = (Strings::default(), CellText::default());
        self.visit("xl/sharedStrings.xml", |node| {
            if let Node::Close("si") = node {
                strings.push(&value.take());
            }
            value.follow(&node, 1)
        })?;
        Ok(strings)
    }

    fn styles(&mut self) -> Result<Vec<Style>> {
        let (mut custom, mut styles, mut in_cell_styles) = (HashMap::new(), Vec::new(), false);
        self.visit("xl/styles.xml", |node| {
            match node {
                Node::Open("numFmt", tag) => {
                    _ = custom
                        .entry(tag.get("numFmtId").into_owned())
                        .or_insert(style_of(&tag.get("formatCode")))
                }
                Node::Open("cellXfs", _) | Node::Close("cellXfs") => {
                    in_cell_styles = !in_cell_styles
                }
                Node::Open("xf", tag) if in_cell_styles => {
                    let id = tag.get("numFmtId");
                    styles.push(custom.get(&*id).copied().unwrap_or(match id.parse() {
                        Ok(9 | 10 | 12 | 13) => Style::Percent,
                        Ok(14..=17 | 22) => Style::Date,
                        _ => Style::Plain,
                    }));
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(styles)
    }

    fn rows(&mut self, path: &str, strings: &Strings, styles: &[Style]) -> Result<Vec<Batch>> {
        let (mut batches, mut batch, mut line) = (Vec::new(), Batch::default(), 0);
        let (mut value, mut kind, mut style, mut is_formula) =
            (CellText::default(), String::new(), Style::Plain, false);
        self.visit(path, |node| {
            match &node {
                Node::Open("row", tag) => line = tag.get("r").parse().unwrap_or(line + 1),
                Node::Open("c", tag) => {
                    let letters = tag
                        .get("r")
                        .bytes()
                        .take_while(u8::is_ascii_uppercase)
                        .take(3)
                        .fold(0, |sum, letter| sum * 26 + usize::from(letter - b'@'));
                    (batch.open_cells() + 1..letters.min(MAX_COLUMNS)).for_each(|_| batch.push(""));
                    style = tag
                        .get("s")
                        .parse()
                        .ok()
                        .and_then(|at: usize| styles.get(at).copied())
                        .unwrap_or_default();
                    (kind, is_formula) = (tag.get("t").into(), false);
                }
                Node::Open("f", _) => is_formula = true,
                Node::Close("c") => match (kind.as_str(), value.take()) {
                    ("" | "n", text) if text.is_empty() && is_formula => {
                        batch.push("(a formula that was never calculated)")
                    }
                    ("" | "n", text) => batch.push(&shown(text, style)),
                    ("s", text) => batch.push(
                        text.parse()
                            .ok()
                            .filter(|&at| at < strings.len())
                            .map_or("", |at| strings.get(at)),
                    ),
                    (_, text) => batch.push(&text),
                },
                Node::Close("row") => {
                    batch.end_row(line);
                    if batch.is_full() {
                        batches.push(std::mem::take(&mut batch));
                    }
                }
                _ => {}
            }
            value.follow(&node, line)
        })?;
        batches.push(batch);
        Ok(batches)
    }
}

/// Gathers the text of a cell or a shared string, less any phonetic guide.
#[derive(Default)]
struct CellText {
    text: String,
    in_value: bool,
    in_guide: bool,
}

impl CellText {
    fn follow(&mut self, node: &Node<'_>, line: u64) -> Result<()> {
        match node {
            Node::Open("v" | "t", _) | Node::Close("v" | "t") => {
                self.in_value = matches!(node, Node::Open(..))
            }
            Node::Open("rPh", _) | Node::Close("rPh") => {
                self.in_guide = matches!(node, Node::Open(..))
            }
            Node::Text(text) if self.in_value && !self.in_guide => self.text.push_str(text),
            _ => {}
        }
        if self.text.len() > MAX_FIELD {
            Err(too_long(Place::line(line)))
        } else {
            Ok(())
        }
    }

    fn take(&mut self) -> String {
        let text = std::mem::take(&mut self.text);
        if text.contains("_x000D_") {
            text.replace("_x000D_", "")
        } else {
            text
        }
    }
}

/// What a format code such as `0.0%` or `d-mmm` makes of a number. Quoted, escaped and bracketed
/// parts are decoration.
fn style_of(code: &str) -> Style {
    let unquoted: String = code
        .split('"')
        .step_by(2)
        .collect::<String>()
        .split(['[', ']'])
        .step_by(2)
        .collect();
    match unquoted.replace("\\%", "").to_lowercase() {
        code if code.contains('%') || code.contains("?/") => Style::Percent,
        code if code.contains(['d', 'y', 'm']) && !code.contains(['0', '#']) => Style::Date,
        _ => Style::Plain,
    }
}

/// A stored number as Excel shows it: to 15 digits, and as a percentage if so styled.
fn shown(stored: String, style: Style) -> String {
    let Ok(number) = stored.parse::<f64>() else {
        return stored;
    };
    let rounded = |number: f64| {
        format!("{number:.14e}")
            .parse()
            .unwrap_or(number)
            .to_string()
    };
    match style {
        Style::Plain if stored.bytes().all(|byte| byte.is_ascii_digit()) => stored,
        Style::Plain => rounded(number),
        Style::Percent => format!("{}%", rounded(number * 100.0)),
        // Excel turns a typed 2/3 into a date, which must not pass for a count.
        Style::Date => format!("{stored} (a date)"),
    }
}
