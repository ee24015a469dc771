//! Plans and other lists of names: a name a line, or JSON as `--format json` writes it.

use super::table::header::Wanted;
use super::table::vocabulary::{Role, plain};
use super::window::Window;
use super::{Error, Place, Result, Source, delimited};
use crate::named::Strings;
use crate::named::words::is_formula;
use serde_json::value::RawValue;
use std::collections::HashMap;

/// The names of a list, each with its line.
#[derive(Default)]
pub struct NameList {
    pub names: Strings,
    pub lines: Vec<u64>,
}

impl NameList {
    /// Reads a name a line, or the first column of a table.
    pub fn read(source: Source) -> Result<Self> {
        let mut list = Self::default();
        if !is_table(&source) {
            return Window::new(source)?
                .each_line(|name, line| list.push(name, line))
                .map(|()| list);
        }
        let wanted = Wanted {
            ends: [Role::Id, Role::Parent],
            named: &[],
            path_separator: None,
        };
        delimited::table(source, &wanted)?.stream(1, |batch| {
            for row in batch.rows().filter(|row| !row.get(0).is_empty()) {
                list.push(
                    &row.get(0)
                        .split_inclusive(';')
                        .map(unguarded)
                        .collect::<String>(),
                    row.line,
                );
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

/// The text without the apostrophe that keeps a spreadsheet from running it.
fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| is_formula(rest))
        .unwrap_or(text)
}

/// Whether the first line is a header whose first title says that names follow. A lone word may be a name itself.
fn is_table(source: &Source) -> bool {
    let line = source
        .head()
        .split(|byte| b"\r\n{[".contains(byte))
        .next()
        .unwrap_or_default();
    let mut titles = line
        .split(|byte| b",;\t".contains(byte))
        .map(|title| plain(&String::from_utf8_lossy(title)));
    titles
        .next()
        .is_some_and(|first| ["name", "id", "address", "url", "page"].contains(&first.as_str()))
        && (titles.next().is_some() || source.extension == "csv")
}

/// A plan for each case, for the command called `problem`. An empty file holds one empty plan.
pub fn read(source: Source, problem: &str) -> Result<Vec<NameList>> {
    if is_table(&source) || source.extension == "list" && source.head().starts_with(b"[") {
        return Ok(vec![NameList::read(source)?]);
    }
    let (log, text) = (source.log.clone(), Window::whole(source)?);
    // A name may start with a bracket too, so it takes the start of a JSON object, or a whole array, to be one.
    let [first, second] = [0, 1].map(|at| {
        text.bytes()
            .filter(|byte| !byte.is_ascii_whitespace())
            .nth(at)
    });
    let values = match (first, second, serde_json::from_str::<Vec<&RawValue>>(&text)) {
        (_, Some(b'{'), Ok(objects)) => Ok(objects),
        (Some(b'{'), Some(b'"'), _) | (_, _, Ok(_)) => serde_json::Deserializer::from_str(&text)
            .into_iter()
            .collect(),
        _ => {
            return Ok(vec![NameList::read(Source::new(
                Box::new(std::io::Cursor::new(text)),
                "",
                &log,
            )?)?]);
        }
    };
    let (mut place, mut offset) = (Place::START, 0);
    let plans = values
        .map_err(|error| super::json_error(&error, Place::START))?
        .into_iter()
        .map(RawValue::get)
        .map(|value| {
            let start = value.as_ptr().addr() - text.as_ptr().addr();
            (place, offset) = (place.after(&text.as_bytes()[offset..start]), start);
            from_json(value, problem, place.line)
        });
    plans.collect()
}

fn from_json(value: &str, problem: &str, line: u64) -> Result<NameList> {
    let fault = |message: String| -> Error { Place::line(line).error(message) };
    let fields: HashMap<String, &RawValue> = serde_json::from_str(value).unwrap_or_default();
    if let Some(other) = fields
        .get("problem")
        .filter(|other| other.get().trim_matches('"') != problem)
    {
        return Err(fault(format!(
            "this plan is for the problem {other}; check it with that command"
        )));
    }
    let malformed = || {
        fault("a plan in JSON needs \"plan\": a list of names, as --format json writes it".into())
    };
    let names: Vec<&RawValue> =
        serde_json::from_str(fields.get("plan").map_or(value, |plan| plan.get()))
            .map_err(|_| malformed())?;
    let mut list = NameList::default();
    for name in names.into_iter().map(RawValue::get) {
        if name.bytes().all(|byte| byte.is_ascii_digit()) {
            list.push(name, line);
        } else {
            list.push(
                &serde_json::from_str::<String>(name).map_err(|_| malformed())?,
                line,
            );
        }
    }
    Ok(list)
}
