//! Plans and other lists of names: a name a line, a table's first column, or an answer in JSON.

use super::delimited;
use super::json::error::json_error;
use super::source::Source;
use super::table::header::Wanted;
use super::table::vocabulary::plain;
use super::window::Window;
use crate::message::{Error, Place, Result, setting_to};
use crate::named::words::is_formula;
use crate::named::{Role, Strings};
use serde_json::Deserializer;
use serde_json::value::RawValue;
use std::collections::HashMap;
use std::io::Cursor;

/// The titles of a first column that say that names follow.
const NAME_TITLES: [&str; 5] = ["name", "id", "address", "url", "page"];

/// The names of a list, each with its line.
#[derive(Debug, Default)]
pub struct NameList {
    pub names: Strings,
    pub lines: Vec<u64>,
}

impl NameList {
    /// Reads a name a line, or the first column of a table.
    pub fn read(source: Source) -> Result<Self> {
        if is_table(&source) {
            return Self::from_first_column(source);
        }
        let mut list = Self::default();
        Window::new(source)?.each_line(|name, line| list.push(name, line))?;
        Ok(list)
    }

    fn from_first_column(source: Source) -> Result<Self> {
        let wanted = Wanted {
            ends: [Role::Id, Role::Parent],
            named: &[],
            path_separator: None,
        };
        let mut list = Self::default();
        delimited::table(source, &wanted)?.stream(1, |batch| {
            for row in batch.rows().filter(|row| !row.get(0).is_empty()) {
                list.push(&unguarded(row.get(0)), row.line);
            }
            Ok(())
        })?;
        Ok(list)
    }

    pub fn push(&mut self, name: &str, line: u64) {
        self.names.push(name);
        self.lines.push(line);
    }
}

/// The cell without the apostrophes that keep a spreadsheet from running it. One may follow any
/// semicolon, where some spreadsheets start a new cell.
fn unguarded(cell: &str) -> String {
    let mut name = String::new();
    for part in cell.split_inclusive(';') {
        name += match part.strip_prefix('\'') {
            Some(rest) if is_formula(rest) => rest,
            _ => part,
        };
    }
    name
}

/// Whether the first line is a header whose first title says that names follow.
fn is_table(source: &Source) -> bool {
    // Stopping at a bracket keeps the keys of JSON from passing for titles.
    let mut lines = source.head().split(|byte| b"\r\n{[".contains(byte));
    let line = lines.next().unwrap_or_default();
    let mut titles = line.split(|byte| b",;\t".contains(byte));
    let first = plain(&String::from_utf8_lossy(titles.next().unwrap_or_default()));
    // A lone word may be a name itself.
    let is_header = titles.next().is_some() || source.extension == "csv";
    is_header && NAME_TITLES.contains(&first.as_str())
}

/// A plan for each case, for the command called `problem`. An empty file holds one empty plan.
pub fn read(source: Source, problem: &str) -> Result<Vec<NameList>> {
    let only_looks_like_json = source.extension == "list" && source.head().starts_with(b"[");
    if is_table(&source) || only_looks_like_json {
        return Ok(vec![NameList::read(source)?]);
    }
    let log = source.log.clone();
    let text = Window::whole(source)?;
    let Some(values) = json_values(&text)? else {
        let source = Source::new(Box::new(Cursor::new(text)), "", None, &log)?;
        return Ok(vec![NameList::read(source)?]);
    };

    let mut plans = Vec::new();
    let mut place = Place::START;
    let mut counted = 0;
    for value in values.into_iter().map(RawValue::get) {
        let start = value.as_ptr().addr() - text.as_ptr().addr();
        place = place.after(&text.as_bytes()[counted..start]);
        counted = start;
        plans.push(from_json(value, problem, place.line)?);
    }
    Ok(plans)
}

/// The JSON value of each plan in the `text`, or `None` if that is not JSON.
///
/// A name may start with a bracket too, so it takes the start of an object, or a whole array.
fn json_values(text: &str) -> Result<Option<Vec<&RawValue>>> {
    let visible = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let opening: Vec<u8> = visible.take(2).collect();
    match serde_json::from_str::<Vec<&RawValue>>(text) {
        Ok(answers) if opening == b"[{" => Ok(Some(answers)),
        Err(_) if opening != b"{\"" => Ok(None),
        // An array of names, or an answer a line.
        _ => {
            let values: serde_json::Result<_> = Deserializer::from_str(text).into_iter().collect();
            values
                .map(Some)
                .map_err(|error| json_error(&error, Place::START))
        }
    }
}

/// The plan in a `value` that is an answer, or a bare list of names.
fn from_json(value: &str, problem: &str, line: u64) -> Result<NameList> {
    let fields: HashMap<String, &RawValue> = serde_json::from_str(value).unwrap_or_default();
    if let Some(stated) = fields.get("problem")
        && stated.get().trim_matches('"') != problem
    {
        return Err(Place::line(line).error(format!(
            "this plan is for the problem {stated}; check it with that command"
        )));
    }
    let plan = fields.get("plan").map_or(value, |plan| plan.get());
    let names: Vec<&RawValue> = serde_json::from_str(plan).map_err(|_| malformed(line))?;
    let mut list = NameList::default();
    for name in names.into_iter().map(RawValue::get) {
        // Other programs write numbered nodes as numbers.
        if name.bytes().all(|byte| byte.is_ascii_digit()) {
            list.push(name, line);
        } else {
            let name: String = serde_json::from_str(name).map_err(|_| malformed(line))?;
            list.push(&name, line);
        }
    }
    Ok(list)
}

fn malformed(line: u64) -> Error {
    Place::line(line).error(format!(
        "a plan in JSON needs \"plan\": a list of names, as {} writes it",
        setting_to("format", "json")
    ))
}
