//! Where in a JSON text the rows are, and whether they nest.

use super::fields::{Field, Object};
use super::signers::{SignerKeys, wrapped_set};
use crate::message::{Place, Result};
use crate::named::Role;
use crate::read::table::vocabulary::is_null;
use serde_json::Deserializer;
use serde_json::value::RawValue;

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
    /// The innermost object round the body, which has no fields if there is none.
    pub envelope: Object<'a>,
    /// The keys under which its objects nest.
    pub child_keys: &'static [&'static str],
    /// How it spells its sets, if it is a set of signers.
    pub signers: Option<&'static SignerKeys>,
}

impl<'a> Payload<'a> {
    pub fn of(text: &'a str) -> Result<Self> {
        let mut body = text;
        let mut envelope = Object::parse("");
        let mut signers = None;
        for opened in 0..=MOST_ENVELOPES {
            let object = Object::parse(body);
            signers = SignerKeys::of(&object).filter(|_| !object.has_key(CHILDREN));
            if signers.is_some() || opened == MOST_ENVELOPES {
                break;
            }
            let Some(inside) = contents(&object)? else {
                break;
            };
            body = inside;
            envelope = object;
        }
        let has_set = |row: &&str| wrapped_set(&Object::parse(row)).is_some();
        if first_items(body).iter().any(has_set) && !names_parents(body) {
            return Err(Place::START.error(
                "this is a list of nodes, each with a quorum set of its own; save just one node",
            ));
        }
        Ok(Self {
            body,
            envelope,
            child_keys: signers.map_or_else(|| child_keys(body), |keys| keys.members),
            signers,
        })
    }

    /// The titles for rows that are lists, which pandas writes under `columns`.
    pub fn titles(&self) -> Vec<String> {
        let columns = self.envelope.get("columns");
        columns
            .and_then(|list| serde_json::from_str(list).ok())
            .unwrap_or_default()
    }
}

/// What an `object` is the envelope of, unless it is data itself.
fn contents<'a>(object: &Object<'a>) -> Result<Option<&'a str>> {
    if object.has_key(CHILDREN) {
        return Ok(None);
    }
    let contents = wrapped_set(object).or_else(|| wrapped_rows(object));
    if let Some(contents) = contents.or_else(|| wrapped_object(object)) {
        return Ok(Some(contents));
    }
    if object.fields.len() > 1 && object.fields.iter().all(Field::holds_object) {
        return Err(Place::START.error(
            "this JSON is keyed by column or by id; write a list with an object for each row \
             (in pandas, orient=\"records\")",
        ));
    }
    Ok(None)
}

/// A graph's list of edges, or else the only list of rows.
fn wrapped_rows<'a>(object: &Object<'a>) -> Option<&'a str> {
    object
        .only(|field| field.holds_rows() && field.is_called(&["links", "edges"]))
        .or_else(|| object.only(Field::holds_rows))
}

/// The object under a usual key, or else the only one. What has a name is a node, and wraps none.
fn wrapped_object<'a>(object: &Object<'a>) -> Option<&'a str> {
    if object.has_key(&["name", "id"]) {
        return None;
    }
    object
        .only(|field| field.holds_object() && field.is_called(&["tree", "root", "data"]))
        .or_else(|| object.only(Field::holds_object))
}

fn names_parent(field: &Field<'_>) -> bool {
    Role::Parent.rank(&field.key).is_some()
        && !is_null(field.value.trim_matches('"'))
        && field.value != "0"
}

fn child_keys(body: &str) -> &'static [&'static str] {
    if names_parents(body) {
        // A field about children would only repeat what the parents say.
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
            .any(|row| Object::parse(row).fields.iter().any(names_parent))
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
