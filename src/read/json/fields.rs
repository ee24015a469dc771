//! The top level of a JSON object, and single values, without parsing what is inside them.

use crate::read::table::vocabulary::{NESTED, normalized};
use crate::read::window::MAX_FIELD;
use serde::Deserialize;
use serde::de::Error;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::BTreeMap;

pub struct Field<'a> {
    pub title: String,
    /// The title, normalized as a column's is.
    pub key: String,
    /// As it is written.
    pub value: &'a str,
}

impl Field<'_> {
    pub fn holds_object(&self) -> bool {
        self.value.starts_with('{')
    }

    pub fn holds_rows(&self) -> bool {
        let items = self.value.strip_prefix('[');
        items.is_some_and(|items| items.trim_start().starts_with(['{', '[']))
    }

    pub fn is_called(&self, keys: &[&str]) -> bool {
        keys.contains(&self.key.as_str())
    }
}

pub struct Object<'a> {
    pub fields: Vec<Field<'a>>,
}

impl<'a> Object<'a> {
    /// Any `text` that is not one object has no fields.
    pub fn parse(text: &'a str) -> Self {
        let values: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
        let fields = values.into_iter().map(|(title, value)| Field {
            key: normalized(&title),
            title,
            value: value.get(),
        });
        Self {
            fields: fields.collect(),
        }
    }

    /// The value under a normalized `key`.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        let field = self.fields.iter().rfind(|field| field.key == key)?;
        Some(field.value)
    }

    pub fn has_key(&self, keys: &[&str]) -> bool {
        self.fields.iter().any(|field| field.is_called(keys))
    }

    /// The value of the field that passes the `test`, if just one does.
    pub fn only(&self, test: impl Fn(&Field<'a>) -> bool) -> Option<&'a str> {
        let mut passing = self.fields.iter().filter(|field| test(field));
        let first = passing.next()?;
        passing.next().is_none().then_some(first.value)
    }
}

/// An object that stands for the row with its id, as a manager may.
#[derive(Deserialize)]
struct Reference<'a> {
    #[serde(borrow, alias = "ID", alias = "Id", alias = "_id")]
    id: &'a RawValue,
}

/// The text of a field's `value`. An object is known by its id.
pub fn cell<E: Error>(value: &str) -> Result<Cow<'_, str>, E> {
    if value.starts_with('{')
        && let Ok(Reference { id }) = serde_json::from_str(value)
    {
        return scalar(id.get());
    }
    scalar(value)
}

/// A string's text, or a number as it is spelled, which keeps it exact.
pub fn scalar<E: Error>(value: &str) -> Result<Cow<'_, str>, E> {
    match value {
        "null" | "[]" | "{}" => Ok("".into()),
        text if text.starts_with(['{', '[']) => Ok(NESTED.into()),
        text if text.len() > MAX_FIELD => {
            Err(E::custom("a value passes the limit of 1 MiB; shorten it"))
        }
        text if text.contains('\\') => serde_json::from_str(text)
            .map(Cow::Owned)
            .map_err(|_| E::custom("a string has a broken escape")),
        text => Ok(text.trim_matches('"').into()),
    }
}
