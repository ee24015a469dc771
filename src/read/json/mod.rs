//! JSON as a table: each object is a row, and each key a column. Objects may nest under `children`.

mod layout;

use super::table::vocabulary::plain;
use super::table::{Batch, Locale, Table};
use super::window::{MAX_FIELD, Window};
use super::{Error, Place, Result, Source};
use crate::graph::{Lists, NONE};
use crate::named::Interner;
use layout::Layout;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;

/// The deepest nesting of objects. The parser recurses, so it gets a stack of its own that is ample for this.
const MAX_DEPTH: usize = 10_000;
const STACK: usize = 64 << 20;
/// Further distinct keys than this are ignored.
const MAX_COLUMNS: u32 = 256;

pub fn table(source: Source) -> Result<Table> {
    let text = without_nan(Window::whole(source)?);
    if text.len() > u32::MAX as usize {
        return Err(Error::new(
            "JSON is limited to 4 GiB; export the rows as CSV",
        ));
    }
    std::thread::scope(|scope| {
        let parser = std::thread::Builder::new()
            .stack_size(STACK)
            .spawn_scoped(scope, || parse(&text))?;
        parser.join().expect("the parser does not panic")
    })
}

/// Python writes a missing value as a bare `NaN`, which is not JSON. An empty string takes its place and its width.
fn without_nan(text: String) -> String {
    if !text.contains("NaN") {
        return text;
    }
    let (mut bytes, mut at, mut is_quoted) = (text.into_bytes(), 0, false);
    while at < bytes.len() {
        match bytes[at..] {
            [b'"', ..] => is_quoted = !is_quoted,
            [b'\\', ..] => at += 1,
            [b'N', b'a', b'N', ..] if !is_quoted => bytes[at..at + 3].copy_from_slice(b" \"\""),
            _ => {}
        }
        at += 1;
    }
    String::from_utf8(bytes).expect("only ASCII has changed")
}

fn parse(text: &str) -> Result<Table> {
    let Layout {
        body,
        columns,
        children,
    } = Layout::of(text)?;
    let mut rows = Rows {
        text,
        line: (0, 1),
        children,
        ..Rows::default()
    };
    columns.iter().for_each(|title| _ = rows.column(title));
    let mut parser = serde_json::Deserializer::from_str(body);
    parser.disable_recursion_limit();
    while parser.end().is_err() {
        Value {
            rows: &mut rows,
            parent: NONE,
            depth: 0,
        }
        .deserialize(&mut parser)
        .map_err(|error| {
            let before =
                Place::START.after(&text.as_bytes()[..body.as_ptr().addr() - text.as_ptr().addr()]);
            super::json_error(&error, before)
        })?;
    }

    let mut batch = Batch::default();
    let has_header = !rows.keys.strings().is_empty();
    rows.keys.strings().iter().for_each(|key| batch.push(key));
    if has_header {
        batch.keep_row(1);
    }
    let cells_of = Lists::grouped(
        rows.lines.len(),
        rows.cells.iter().zip(0..).map(|(cell, at)| (cell.0, at)),
    );
    let mut row = Vec::new();
    for (cells, &line) in cells_of.iter().zip(&rows.lines) {
        for (_, column, value) in cells.iter().map(|&at| &rows.cells[at as usize]) {
            row.resize(row.len().max(*column as usize + 1), "");
            row[*column as usize] = value;
        }
        row.drain(..).for_each(|value| batch.push(value));
        if rows.is_nested {
            batch.keep_row(line)
        } else {
            batch.end_row(line)
        }
    }
    let (format, nesting) = if rows.is_nested {
        ("nested JSON", Some(rows.parents))
    } else {
        ("JSON rows", None)
    };
    Ok(Table {
        has_header,
        nesting,
        ..Table::new(Box::new(std::iter::once(Ok(batch))), format, Locale::Typed)?
    })
}

#[derive(Default)]
struct Rows<'a> {
    text: &'a str,
    /// The latest offset whose line is known, and that line.
    line: (usize, u64),
    keys: Interner,
    /// The keys under which objects nest, and whether each of `keys` is one.
    children: &'static [&'static str],
    holds_children: Vec<bool>,
    /// Row, column and value, in no order: a name may follow the children.
    cells: Vec<(u32, u32, Cow<'a, str>)>,
    parents: Vec<u32>,
    lines: Vec<u64>,
    is_nested: bool,
}

impl<'a> Rows<'a> {
    fn add_row(&mut self, parent: u32) -> u32 {
        self.parents.push(parent);
        self.lines.push(self.line.1);
        self.parents.len() as u32 - 1
    }

    /// Notes that the parser has come to `token`. If that is the `first` of the latest row, it gives the row's line.
    fn reach(&mut self, token: &RawValue, first: bool) {
        let offset = token.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.line = (
            offset,
            self.line.1
                + memchr::memchr_iter(b'\n', &self.text.as_bytes()[self.line.0..offset]).count()
                    as u64,
        );
        if let Some(line) = self.lines.last_mut().filter(|_| first) {
            *line = self.line.1;
        }
    }

    fn column(&mut self, key: &str) -> u32 {
        let column = self.keys.intern(key);
        if column as usize == self.holds_children.len() {
            self.holds_children
                .push(self.children.contains(&plain(key).as_str()));
        }
        column
    }

    fn add_cell(&mut self, row: u32, column: u32, value: Cow<'a, str>) {
        if column < MAX_COLUMNS {
            self.cells.push((row, column, value));
        }
    }
}

/// A string's text, or a number as it is spelled, which keeps it exact.
fn scalar<E: de::Error>(value: &RawValue) -> std::result::Result<Cow<'_, str>, E> {
    match value.get() {
        text if text.starts_with(['{', '[']) => Ok("(a list or an object)".into()),
        text if text.len() > MAX_FIELD => {
            Err(E::custom("a value passes the limit of 1 MiB; shorten it"))
        }
        "null" => Ok("".into()),
        text if text.contains('\\') => serde_json::from_str(text)
            .map(Cow::Owned)
            .map_err(|_| E::custom("a string has a broken escape")),
        text => Ok(text.trim_matches('"').into()),
    }
}

/// A row, or a list of rows, under `parent`.
struct Value<'r, 'a> {
    rows: &'r mut Rows<'a>,
    parent: u32,
    /// How many objects and lists are open around it.
    depth: usize,
}

impl<'a> DeserializeSeed<'a> for Value<'_, 'a> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'a>>(self, parser: D) -> std::result::Result<(), D::Error> {
        if self.depth > 2 * MAX_DEPTH + 1 {
            let advice = "write the tree as rows with an id and a parent";
            return Err(de::Error::custom(format!(
                "the nesting passes the limit of {MAX_DEPTH} levels; {advice}"
            )));
        }
        parser.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Value<'_, 'a> {
    type Value = ();

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("an object for each node or row, or a list of them")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut fields: M) -> std::result::Result<(), M::Error> {
        let (rows, mut first) = (self.rows, true);
        let row = rows.add_row(self.parent);
        while let Some(key) = fields.next_key::<&RawValue>()? {
            rows.reach(key, std::mem::take(&mut first));
            let column = rows.column(&scalar(key)?);
            if rows.holds_children[column as usize] {
                fields.next_value_seed(Value {
                    rows,
                    parent: row,
                    depth: self.depth + 1,
                })?;
            } else {
                rows.add_cell(row, column, scalar(fields.next_value()?)?);
            }
        }
        Ok(())
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut items: S) -> std::result::Result<(), S::Error> {
        let Self {
            rows,
            parent,
            depth,
        } = self;
        if parent != NONE || depth == 0 {
            rows.is_nested |= parent != NONE;
            while items
                .next_element_seed(Value {
                    rows,
                    parent,
                    depth: depth + 1,
                })?
                .is_some()
            {}
            return Ok(());
        }
        let (row, mut column) = (rows.add_row(NONE), 0);
        while let Some(value) = items.next_element()? {
            rows.reach(value, column == 0);
            rows.add_cell(row, column, scalar(value)?);
            column += 1;
        }
        Ok(())
    }

    /// A bare name in a list of children is a leaf.
    fn visit_str<E: de::Error>(self, name: &str) -> std::result::Result<(), E> {
        if self.parent == NONE {
            return Err(E::invalid_type(de::Unexpected::Other("a string"), &self));
        }
        let (row, column) = (self.rows.add_row(self.parent), self.rows.column("name"));
        self.rows.add_cell(row, column, name.to_owned().into());
        Ok(())
    }

    fn visit_unit<E: de::Error>(self) -> std::result::Result<(), E> {
        Ok(())
    }
}
