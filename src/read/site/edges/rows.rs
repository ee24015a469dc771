//! What each row of a table of links says of its two addresses.

use super::columns::LinkColumns;
use super::kind::Kind;
use crate::graph::NONE;
use crate::message::Result;
use crate::read::site::draft::{Draft, Fate};
use crate::read::table::header::Header;
use crate::read::table::{Batch, Row};

/// Adds a `batch` of rows to the `draft`, and returns how many are of a type that is no link.
pub fn add(
    draft: &mut Draft,
    batch: &Batch,
    header: &Header,
    columns: &LinkColumns,
) -> Result<usize> {
    let mut rows = Vec::with_capacity(batch.len());
    let mut names = Vec::with_capacity(2 * batch.len());
    let mut skipped = 0;
    for row in batch.rows() {
        if is_comment(row) || header.is_repeated_in(row, [columns.source, columns.target]) {
            continue;
        }
        let kind = kind_of(row, columns);
        if kind == Kind::Other {
            skipped += 1;
            continue;
        }
        // A crawler's rows may run past its header, in columns that are not read.
        if columns.kind.is_none() {
            header.require_width(row)?;
        }
        rows.push((kind, status_of(row, columns)));
        names.push(without_fragment(row.get(columns.source)));
        names.push(without_fragment(row.get(columns.target)));
    }

    // Names are looked up together, so that their cache misses overlap.
    let addresses = draft.add_all(&names, Fate::Mentioned);
    for (&(kind, status), &[source, target]) in rows.iter().zip(addresses.as_chunks().0) {
        add_edge(draft, kind, source, target);
        if let Some(status) = status {
            note_status(draft, target, status);
        }
    }
    Ok(skipped)
}

/// A name may start with `#`, so a comment needs a space after it.
fn is_comment(row: Row<'_>) -> bool {
    let first = row.get(0);
    first == "#" || first.starts_with("# ")
}

fn kind_of(row: Row<'_>, columns: &LinkColumns) -> Kind {
    let Some(column) = columns.kind else {
        return Kind::Link;
    };
    // A crawler, which also gives a status, has many types that are no links. Other programs have
    // their own kinds of link.
    let unknown = if columns.status.is_some() {
        Kind::Other
    } else {
        Kind::Link
    };
    Kind::of(row.get(column)).unwrap_or(unknown)
}

fn status_of(row: Row<'_>, columns: &LinkColumns) -> Option<u16> {
    // A data frame with blanks in the column writes 200.0.
    let status: f32 = row.get(columns.status?).parse().ok()?;
    Some(status as u16)
}

fn add_edge(draft: &mut Draft, kind: Kind, source: u32, target: u32) {
    let fate = draft.fate(source);
    // Whatever a redirecting address leads to is its target.
    if kind == Kind::Redirect || fate == Fate::Redirect(NONE) {
        draft.set_fate(source, Fate::Redirect(target));
        return;
    }
    if fate == Fate::Mentioned {
        draft.set_fate(source, Fate::Page);
    }
    draft.links.push((source, target));
}

fn note_status(draft: &mut Draft, address: u32, status: u16) {
    // A row that has shown where the address leads says more than its status.
    if matches!(draft.fate(address), Fate::Redirect(_)) {
        return;
    }
    match status {
        // 304 is "Not Modified".
        200..300 | 304 => {}
        300..400 => draft.set_fate(address, Fate::Redirect(NONE)),
        _ => draft.set_fate(address, Fate::Failed),
    }
}

/// A `#` in a name that is no address is part of the name.
pub fn without_fragment(name: &str) -> &str {
    match memchr::memchr(b'#', name.as_bytes()) {
        Some(at) if is_like_address(&name[..at]) => &name[..at],
        _ => name,
    }
}

fn is_like_address(name: &str) -> bool {
    name.starts_with('/') || name.contains("://") || name.contains(".htm")
}
