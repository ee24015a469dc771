//! Lists in JSON: an array of names, or our own answers, which have one under `plan`.

use crate::message::{Error, Place, Result};
use crate::named::List;
use crate::options::{FORMAT, Problem};
use crate::read::json::error::json_error;
use crate::read::json::fields::{Object, cell};
use serde_json::Deserializer;
use serde_json::value::RawValue;

/// The lists in the `text`, or `None` if it holds rows. An answer must be to this `problem`.
pub fn lists(text: &str, problem: Option<Problem>) -> Result<Option<Vec<List>>> {
    let values: serde_json::Result<Vec<&RawValue>> =
        Deserializer::from_str(text).into_iter().collect();
    // Rows may be faulty JSON in ways that their reader mends or explains.
    let mut values = match values {
        Err(error) if text.contains("\"plan\"") => return Err(json_error(&error, Place::START)),
        Err(_) => return Ok(None),
        Ok(values) => values,
    };
    let Some(first) = values.first().map(|first| first.get()) else {
        return Ok(None);
    };
    match serde_json::from_str::<Vec<&RawValue>>(first) {
        Ok(items) if items.first().is_some_and(|item| is_answer(item.get())) => values = items,
        Ok(items) if items.iter().all(|item| !item.get().starts_with(['{', '['])) => {}
        Err(_) if is_answer(first) => {}
        _ => return Ok(None),
    }

    let mut lists = Vec::new();
    let mut place = Place::START;
    let mut counted = 0;
    for value in values.into_iter().map(RawValue::get) {
        let start = value.as_ptr().addr() - text.as_ptr().addr();
        place = place.after(&text.as_bytes()[counted..start]);
        counted = start;
        let is_later = |rank: &str| rank != "1";
        if !lists.is_empty() && Object::parse(value).get("rank").is_some_and(is_later) {
            return Err(super::several_plans(place));
        }
        lists.push(list(value, problem, place.line)?);
    }
    Ok(Some(lists))
}

fn is_answer(value: &str) -> bool {
    let object = Object::parse(value);
    object.has_key(&["problem"]) || object.get("plan").is_some_and(|plan| plan.starts_with('['))
}

/// The names in a `value` on this `line`, which is an answer or an array.
fn list(value: &str, problem: Option<Problem>, line: u64) -> Result<List> {
    let answer = Object::parse(value);
    if let Some(stated) = answer.get("problem")
        && problem.is_some_and(|problem| stated.trim_matches('"') != problem.name())
    {
        return Err(Place::line(line).error(format!(
            "this plan is for the problem {stated}; check it with that command"
        )));
    }
    let names = answer.get("plan").unwrap_or(value);
    let names: Vec<&RawValue> = serde_json::from_str(names).map_err(|_| malformed(line))?;
    let mut list = List::default();
    for name in names {
        let name = cell::<serde_json::Error>(name.get()).map_err(|_| malformed(line))?;
        list.push("", &name, line, true);
    }
    Ok(list)
}

fn malformed(line: u64) -> Error {
    Place::line(line).error(format!(
        "a plan in JSON needs \"plan\": a list of names, as {} writes it",
        FORMAT.to("json")
    ))
}
