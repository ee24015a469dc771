//! Walks through JSON values and hands their cells on, without building a document.

use super::auspice;
use super::fields::{cell, scalar};
use super::rows::JsonRows;
use crate::graph::NONE;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::fmt;

/// The deepest nesting of objects.
const MAX_DEPTH: usize = 10_000;

/// Adds the rows of a `body` that holds one value, or several as JSON Lines does.
pub fn gather<'a>(body: &'a str, rows: &mut JsonRows<'a>) -> serde_json::Result<()> {
    let mut parser = serde_json::Deserializer::from_str(body);
    parser.disable_recursion_limit();
    while parser.end().is_err() {
        let top = RowVisitor {
            rows,
            parent: NONE,
            depth: 0,
        };
        top.deserialize(&mut parser)?;
    }
    Ok(())
}

/// Reads one value: a row, or a list of rows, under `parent`.
struct RowVisitor<'r, 'a> {
    rows: &'r mut JsonRows<'a>,
    parent: u32,
    /// How many objects and lists are open around the value.
    depth: usize,
}

impl<'a> RowVisitor<'_, 'a> {
    /// The walk through a value inside this one, whose rows are under `parent`.
    fn inside(&mut self, parent: u32) -> RowVisitor<'_, 'a> {
        RowVisitor {
            rows: self.rows,
            parent,
            depth: self.depth + 1,
        }
    }

    /// Starts a row on the line of its `first` key or value. The parser does not tell where the
    /// bracket before that is.
    fn start_row(&mut self, first: Option<&RawValue>) -> u32 {
        if let Some(token) = first {
            self.rows.advance_to(token.get());
        }
        self.rows.add_row(self.parent)
    }

    /// Reads the value of the `row`'s field with this `key`.
    fn read_field<M: MapAccess<'a>>(
        &mut self,
        row: u32,
        key: &str,
        fields: &mut M,
    ) -> Result<(), M::Error> {
        if key == auspice::ATTRIBUTES {
            return auspice::add_attributes(self.rows, row, fields.next_value()?);
        }
        let column = self.rows.column(key);
        if self.rows.holds_children(column) {
            return fields.next_value_seed(self.inside(row));
        }
        let value: &RawValue = fields.next_value()?;
        self.rows.add_cell(row, column, cell(value.get())?);
        Ok(())
    }

    /// Reads a list whose items are the cells of one row.
    fn read_cells<S: SeqAccess<'a>>(mut self, mut items: S) -> Result<(), S::Error> {
        let mut next = items.next_element()?;
        let row = self.start_row(next);
        let mut column = 0;
        while let Some(value) = next {
            self.rows.advance_to(value.get());
            self.rows.add_cell(row, column, scalar(value.get())?);
            column += 1;
            next = items.next_element()?;
        }
        Ok(())
    }
}

impl<'a> DeserializeSeed<'a> for RowVisitor<'_, 'a> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'a>>(self, parser: D) -> Result<(), D::Error> {
        // Each level is an object and the list of its children.
        if self.depth > 2 * MAX_DEPTH + 1 {
            return Err(de::Error::custom(format!(
                "the nesting passes the limit of {MAX_DEPTH} levels; write the tree as rows with \
                 an id and a parent"
            )));
        }
        parser.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for RowVisitor<'_, 'a> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object for each node or row, or a list of them")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut fields: M) -> Result<(), M::Error> {
        let mut next = fields.next_key()?;
        let row = self.start_row(next);
        while let Some(key) = next {
            self.rows.advance_to(key.get());
            self.read_field(row, &scalar(key.get())?, &mut fields)?;
            next = fields.next_key()?;
        }
        Ok(())
    }

    fn visit_seq<S: SeqAccess<'a>>(mut self, mut items: S) -> Result<(), S::Error> {
        let parent = self.parent;
        if parent != NONE {
            self.rows.is_nested = true;
        } else if self.depth > 0 {
            // A list in the top list is a row, as in `[["a", "root"], ["b", "root"]]`.
            return self.read_cells(items);
        }
        while items.next_element_seed(self.inside(parent))?.is_some() {}
        Ok(())
    }

    /// A plain string in a list of children is an id.
    fn visit_str<E: de::Error>(self, name: &str) -> Result<(), E> {
        if self.parent == NONE {
            return Err(E::invalid_type(de::Unexpected::Other("a string"), &self));
        }
        self.rows.add_reference(self.parent, name);
        Ok(())
    }

    fn visit_borrowed_str<E: de::Error>(self, name: &'a str) -> Result<(), E> {
        self.rows.advance_to(name);
        self.visit_str(name)
    }

    /// `null` stands for no children.
    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        Ok(())
    }
}
