//! JSON as a table: each object is a row, and each key a column. Objects may nest under `children`.

pub mod auspice;
mod envelope;
pub mod error;
pub mod fields;
mod graph;
mod rows;
mod signers;
mod walk;

use super::allowance::TextCost;
use super::source::Source;
use super::table::Table;
use super::table::header::Wanted;
use super::window::Window;
use crate::message::{Error, Place, Result};
use crate::named::Role;
use crate::named::words::quote;
use crate::options::THRESHOLD;
use envelope::Payload;
use error::json_error;
use rows::{JsonRows, MAX_COLUMNS};
use std::thread;

/// The parser recurses, so it gets a stack of its own that is ample for the deepest nesting
/// allowed.
const STACK: usize = 64 << 20;

pub fn table(source: Source, wanted: &Wanted<'_>) -> Result<Table> {
    let text = without_nan(Window::whole(source, &TextCost::JSON)?);
    if text.len() > u32::MAX as usize {
        return Err(Error::new(
            "JSON is limited to 4 GiB; export the rows as CSV",
        ));
    }
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK);
        let parser = builder.spawn_scoped(scope, || parse(&text, wanted))?;
        parser.join().expect("the parser does not panic")
    })
}

/// Python writes a missing value as a bare `NaN`, which is not JSON. An empty string takes its
/// place and its width, so that errors still have the right column.
fn without_nan(text: String) -> String {
    if !text.contains("NaN") {
        return text;
    }
    let mut bytes = text.into_bytes();
    let mut is_quoted = false;
    let mut at = 0;
    while at < bytes.len() {
        match bytes[at..] {
            [b'"', ..] => is_quoted = !is_quoted,
            // What follows may be a quote that does not end its string.
            [b'\\', ..] => at += 1,
            [b'N', b'a', b'N', ..] if !is_quoted => bytes[at..at + 3].copy_from_slice(b" \"\""),
            _ => {}
        }
        at += 1;
    }
    String::from_utf8(bytes).expect("only ASCII has changed")
}

/// Refuses a threshold beside the rows, which would be dropped with their envelope.
fn require_no_threshold(payload: &Payload<'_>, wanted: &Wanted<'_>) -> Result<()> {
    let mut fields = payload.envelope.fields.iter();
    let found = fields.find(|field| field.is_called(&["threshold", "thresholds"]));
    let is_read = wanted.is_tree() && wanted.name_of(Role::Threshold).is_none();
    found.filter(|_| is_read).map_or(Ok(()), |field| {
        Err(Error::new(format!(
            "{} stands beside the rows, where it is not read; remove it or pass {}, and give \
             the vote its {THRESHOLD}",
            quote(&field.key),
            Role::Threshold.option().to("none")
        )))
    })
}

fn parse(text: &str, wanted: &Wanted<'_>) -> Result<Table> {
    let payload = Payload::of(text)?;
    require_no_threshold(&payload, wanted)?;
    let mut rows = JsonRows::new(text, payload.child_keys);
    for title in &payload.titles() {
        rows.column(title);
    }
    if let Err(error) = walk::gather(payload.body, &mut rows) {
        let envelope = &text.as_bytes()[..rows.offset_of(payload.body)];
        return Err(json_error(&error, Place::START.after(envelope)));
    }
    if let Some(keys) = payload.signers {
        keys.complete(&mut rows)?;
    }
    if rows.is_auspice {
        auspice::derive_lengths(&mut rows);
    }
    if payload.envelope.has_key(&["links", "edges"]) {
        graph::complete(&mut rows, &payload.envelope, wanted.is_tree())?;
    }
    let unread = || rows.keys().iter().skip(MAX_COLUMNS as usize);
    if let Some(key) = unread().find(|key| wanted.knows(key)) {
        return Err(Error::new(format!(
            "only {MAX_COLUMNS} keys are read, and {} comes later; export fewer, or put it first",
            quote(key)
        )));
    }
    rows.into_table()
}
