//! Where in a JSON text the rows are, and whether they nest.

use crate::read::table::vocabulary::{Role, is_null, plain};
use crate::read::{Place, Result};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// The keys under which objects may nest. Where the first occurs, the others are plain fields.
const CHILDREN: &[&str] = &[
    "children",
    "kids",
    "subordinates",
    "reports",
    "directreports",
    "members",
];

pub struct Layout<'a> {
    /// The data inside any envelope such as `{"status": "ok", "data": [...]}`.
    pub body: &'a str,
    /// The titles that an envelope gives for rows that are lists.
    pub columns: Vec<String>,
    pub children: &'static [&'static str],
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str) -> Result<Self> {
        let (mut body, mut columns) = (text, Vec::new());
        for _ in 0..3 {
            let fields = fields(body);
            let holding = |test: &dyn Fn(&str, &str) -> bool| -> Vec<&str> {
                fields
                    .iter()
                    .filter(|(key, value)| test(key, value))
                    .map(|(_, value)| *value)
                    .collect()
            };
            if !holding(&|key, _| CHILDREN.contains(&key)).is_empty() {
                break;
            }
            let holds_rows = |value: &str| {
                value.starts_with('[') && value[1..].trim_start().starts_with(['{', '['])
            };
            let is_named = !holding(&|key, _| matches!(key, "name" | "id")).is_empty();
            let objects = holding(&|_, value| value.starts_with('{'));
            let choices = [
                holding(&|key, value| holds_rows(value) && matches!(key, "links" | "edges")),
                holding(&|_, value| holds_rows(value)),
                holding(&|key, value| {
                    !is_named && value.starts_with('{') && matches!(key, "tree" | "root" | "data")
                }),
                if is_named {
                    Vec::new()
                } else {
                    objects.clone()
                },
            ];
            match choices.iter().find(|choice| choice.len() == 1) {
                Some(only) => body = only[0],
                None if objects.len() > 1 && objects.len() == fields.len() => {
                    let advice =
                        "write a list with an object for each row (in pandas, orient=\"records\")";
                    return Err(Place::START
                        .error(format!("this JSON is keyed by column or by id; {advice}")));
                }
                None => break,
            }
            let titles = holding(&|key, _| key == "columns").pop();
            columns = titles
                .and_then(|titles| serde_json::from_str(titles).ok())
                .unwrap_or_default();
        }
        let nesting = if body.contains("\"children\"") {
            &CHILDREN[..1]
        } else {
            CHILDREN
        };
        Ok(Self {
            body,
            columns,
            children: if names_parents(body) { &[] } else { nesting },
        })
    }
}

/// An object's keys, made plain, with their values as written. Anything else has none.
fn fields(text: &str) -> Vec<(String, &str)> {
    let fields = serde_json::from_str::<BTreeMap<String, &RawValue>>(text).unwrap_or_default();
    fields
        .into_iter()
        .map(|(key, value)| (plain(&key), value.get()))
        .collect()
}

/// Whether the `body` is a list of rows that name their parents, so that any field about children only repeats that.
fn names_parents(body: &str) -> bool {
    let is_parent = |(key, value): &(String, &str)| {
        Role::Parent.rank(key).is_some() && !is_null(value.trim_matches('"')) && *value != "0"
    };
    let mut rest = body.trim_start().strip_prefix('[').unwrap_or_default();
    let rows = std::iter::from_fn(|| {
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let row = values.next()?.ok()?;
        rest = rest[values.byte_offset()..]
            .trim_start()
            .strip_prefix(',')
            .unwrap_or_default();
        Some(row.get())
    });
    let rows: Vec<&str> = rows.take(3).collect();
    rows.len() > 1
        && rows
            .into_iter()
            .any(|row| fields(row).iter().any(is_parent))
}
