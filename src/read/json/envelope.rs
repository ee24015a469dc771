//! Where in a JSON text the rows are, and whether they nest.

use crate::message::{Place, Result};
use crate::named::Role;
use crate::read::table::vocabulary::{is_null, plain};
use serde_json::Deserializer;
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
/// How many envelopes, one inside another, are opened.
const MOST_ENVELOPES: usize = 3;
/// How many rows are searched for one that names its parent.
const SEARCHED_ROWS: usize = 3;

/// The data of a JSON text, out of any envelope such as `{"status": "ok", "data": [...]}`.
pub struct Payload<'a> {
    /// A part of the text.
    pub body: &'a str,
    /// The titles that an envelope gives for rows that are lists.
    pub titles: Vec<String>,
    /// The keys under which its objects nest.
    pub child_keys: &'static [&'static str],
}

impl<'a> Payload<'a> {
    pub fn of(text: &'a str) -> Result<Self> {
        let mut body = text;
        let mut titles = Vec::new();
        for _ in 0..MOST_ENVELOPES {
            let envelope = Object::parse(body);
            let Some(inside) = envelope.contents()? else {
                break;
            };
            body = inside;
            titles = envelope.titles();
        }
        Ok(Self {
            body,
            titles,
            child_keys: child_keys(body),
        })
    }
}

struct Field<'a> {
    /// Made plain, as a column's title is.
    key: String,
    /// As it is written.
    value: &'a str,
}

impl Field<'_> {
    fn holds_object(&self) -> bool {
        self.value.starts_with('{')
    }

    fn holds_rows(&self) -> bool {
        let items = self.value.strip_prefix('[');
        items.is_some_and(|items| items.trim_start().starts_with(['{', '[']))
    }

    fn is_called(&self, keys: &[&str]) -> bool {
        keys.contains(&self.key.as_str())
    }

    fn names_parent(&self) -> bool {
        Role::Parent.rank(&self.key).is_some()
            && !is_null(self.value.trim_matches('"'))
            && self.value != "0"
    }
}

/// The top level of an object.
struct Object<'a> {
    fields: Vec<Field<'a>>,
}

impl<'a> Object<'a> {
    /// Any `text` that is not one object has no fields.
    fn parse(text: &'a str) -> Self {
        let values: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
        let fields = values.into_iter().map(|(key, value)| Field {
            key: plain(&key),
            value: value.get(),
        });
        Self {
            fields: fields.collect(),
        }
    }

    /// What this object is the envelope of, unless it is data itself.
    fn contents(&self) -> Result<Option<&'a str>> {
        if self.has_key(CHILDREN) {
            return Ok(None);
        }
        if let Some(contents) = self.wrapped_rows().or_else(|| self.wrapped_object()) {
            return Ok(Some(contents));
        }
        if self.fields.len() > 1 && self.fields.iter().all(Field::holds_object) {
            return Err(Place::START.error(
                "this JSON is keyed by column or by id; write a list with an object for each row \
                 (in pandas, orient=\"records\")",
            ));
        }
        Ok(None)
    }

    /// A graph's list of edges, or else the only list of rows.
    fn wrapped_rows(&self) -> Option<&'a str> {
        self.only(|field| field.holds_rows() && field.is_called(&["links", "edges"]))
            .or_else(|| self.only(Field::holds_rows))
    }

    /// The object under a usual key, or else the only one. What has a name is a node, and wraps
    /// none.
    fn wrapped_object(&self) -> Option<&'a str> {
        if self.has_key(&["name", "id"]) {
            return None;
        }
        self.only(|field| field.holds_object() && field.is_called(&["tree", "root", "data"]))
            .or_else(|| self.only(Field::holds_object))
    }

    /// The titles under `columns`, as pandas writes them beside `data`.
    fn titles(&self) -> Vec<String> {
        let columns = self.fields.iter().rfind(|field| field.key == "columns");
        columns
            .and_then(|field| serde_json::from_str(field.value).ok())
            .unwrap_or_default()
    }

    fn has_key(&self, keys: &[&str]) -> bool {
        self.fields.iter().any(|field| field.is_called(keys))
    }

    /// The value of the field that passes the `test`, if just one does.
    fn only(&self, test: impl Fn(&Field<'a>) -> bool) -> Option<&'a str> {
        let mut passing = self.fields.iter().filter(|field| test(field));
        let first = passing.next()?;
        passing.next().is_none().then_some(first.value)
    }
}

fn child_keys(body: &str) -> &'static [&'static str] {
    if names_parents(body) {
        // Any field about children only says the same again.
        &[]
    } else if body.contains("\"children\"") {
        &CHILDREN[..1]
    } else {
        CHILDREN
    }
}

/// Whether the `body` is a list of rows that name their parents.
fn names_parents(body: &str) -> bool {
    let rows = first_items(body);
    rows.len() > 1
        && rows
            .iter()
            .any(|row| Object::parse(row).fields.iter().any(Field::names_parent))
}

/// The first few items of a `list`, found without parsing the rest.
fn first_items(list: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let mut rest = list.trim_start().strip_prefix('[').unwrap_or_default();
    while items.len() < SEARCHED_ROWS {
        let mut values = Deserializer::from_str(rest).into_iter::<&RawValue>();
        let Some(Ok(item)) = values.next() else { break };
        items.push(item.get());
        let after = rest[values.byte_offset()..].trim_start();
        rest = after.strip_prefix(',').unwrap_or_default();
    }
    items
}
