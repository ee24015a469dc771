//! Saved plans: a list of names, our own CSV, or answers in JSON.

use super::json::error::json_error;
use super::names::{self, Entries, NameList};
use super::source::Source;
use super::table::Batch;
use super::table::header::Header;
use super::window::Window;
use crate::message::{Error, Place, Result, setting_to};
use crate::named::words::quote;
use serde_json::Deserializer;
use serde_json::value::RawValue;
use std::collections::{BTreeMap, HashMap};

/// The plans of a file.
#[derive(Debug)]
pub enum Plans {
    /// One for each case in turn.
    InOrder(Vec<NameList>),
    /// By the case's place from 0. A table has no row for a case whose plan is empty.
    ByCase(BTreeMap<usize, NameList>),
}

/// The plans for the command called `problem`. An empty file holds one empty plan.
pub fn read(source: Source, problem: &str) -> Result<Plans> {
    let extension = source.extension.clone();
    let text = Window::whole(source)?;
    match json_values(&text) {
        // In a list, even this may be a name.
        _ if extension == "list" && !text.starts_with("{\"problem\"") => {}
        Ok(Some(values)) => return from_json_lines(&text, values, problem).map(Plans::InOrder),
        Ok(None) => {}
        Err(error) => return Err(error),
    }
    let rows = names::rows(&text, &extension)?;
    if let Some(rows) = &rows
        && let Some(column) = case_column(rows)
    {
        return by_case(rows, column);
    }
    if let Some(pairs) = rows.as_ref().filter(|_| problem == "reach").and_then(pairs) {
        return Ok(Plans::InOrder(vec![pairs]));
    }
    Ok(Plans::InOrder(vec![NameList::parse(
        &text, &extension, rows,
    )]))
}

/// The links in a table that has a column of sources, and one of targets or of our own names.
fn pairs(rows: &Batch) -> Option<NameList> {
    let header = Header::at(rows, 0);
    let source = header.titled(&["source", "from", "sourceurl"])?;
    let target = header.titled(&["target", "to", "destination", "targeturl"]);
    let target = target.or(header.titled(&["name"]))?;
    let column = |column: usize| {
        let mut list = NameList::of(Entries::CellsBelowTitle);
        for row in rows
            .rows()
            .skip(1)
            .filter(|row| row.filled().next().is_some())
        {
            list.push(row.get(column), row.line);
        }
        list
    };
    Some(NameList {
        sources: Some(column(source).into()),
        ..column(target)
    })
}

/// The column that our own table has where there are several cases.
fn case_column(rows: &Batch) -> Option<usize> {
    let header = rows.row(0);
    let column = (1..header.len()).find(|&column| header.get(column) == "case");
    column.filter(|_| header.get(0) == "name")
}

fn by_case(rows: &Batch, column: usize) -> Result<Plans> {
    let mut plans = BTreeMap::new();
    for row in rows.rows().skip(1).filter(|row| !row.get(0).is_empty()) {
        let Ok(number @ 1..) = row.get(column).parse::<usize>() else {
            let case = quote(row.get(column));
            return Err(row
                .place()
                .error(format!("{case} is no case; write its number, from 1")));
        };
        let plan = plans
            .entry(number - 1)
            .or_insert_with(|| NameList::of(Entries::CellsBelowTitle));
        plan.push(row.get(0), row.line);
    }
    Ok(Plans::ByCase(plans))
}

/// The plan in each of the `values`, which are parts of the `text`.
fn from_json_lines(text: &str, values: Vec<&RawValue>, problem: &str) -> Result<Vec<NameList>> {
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
