//! What each row of a table of links says of its two addresses.

use super::columns::LinkColumns;
use super::robots::Robots;
use super::row_type::{RowType, TypeColumn};
use crate::message::Result;
use crate::named::words::{count, quote};
use crate::named::{Claims, Pending};
use crate::read::site::addresses::{scheme, without_fragment};
use crate::read::site::draft::Draft;
use crate::read::site::http::{self, HttpStatus};
use crate::read::table::header::Header;
use crate::read::table::{Batch, Row};
use std::collections::HashSet;
use std::iter::successors;

/// What advertools puts between the links of a page.
const JOINT: &str = "@@";

/// The rows of a table, as far as it is read.
pub struct RowReader<'a> {
    header: &'a Header,
    columns: &'a LinkColumns,
    types: Option<TypeColumn>,
    robots: Robots,
    is_export: bool,
    claims: Claims,
    /// How many rows have a type that is no link.
    skipped: usize,
    /// The targets of skipped rows that redirect. Some crawlers write such a redirect as a link.
    pub moved_assets: HashSet<String>,
}

/// The links and redirects in a batch of rows.
pub struct Edges {
    pub edges: Vec<Edge>,
    /// The source and the target of each.
    pub names: Pending,
}

/// A link or a redirect, less its names.
#[derive(Clone, Copy)]
pub struct Edge {
    pub kind: RowType,
    /// Of the source and of the target.
    pub statuses: [Option<HttpStatus>; 2],
    pub is_followed: bool,
    pub line: u64,
}

impl Edges {
    #[inline]
    fn push(&mut self, edge: Edge, ends: [&str; 2]) {
        self.edges.push(edge);
        for name in ends {
            self.names.push(name);
        }
    }
}

impl<'a> RowReader<'a> {
    pub fn new(
        header: &'a Header,
        columns: &'a LinkColumns,
        types: Option<TypeColumn>,
        robots: Robots,
        is_export: bool,
    ) -> Self {
        Self {
            header,
            columns,
            types,
            robots,
            is_export,
            claims: Claims::default(),
            skipped: 0,
            moved_assets: HashSet::new(),
        }
    }

    pub fn read(&mut self, batch: &Batch) -> Result<Edges> {
        // Without fragments or joints a cell is one address, which spares three searches a row.
        let is_plain = !batch.may_hold(*b"#@");
        let mut edges = Edges {
            edges: Vec::with_capacity(batch.len()),
            names: Pending::default(),
        };
        for row in batch.rows() {
            let Some(mut edge) = self.edge(row)? else {
                continue;
            };
            let mut source = row.get(self.columns.source);
            let targets = row.get(self.columns.target);
            let mut add_link = |place, ends| {
                self.robots.note(row, ends, &mut self.claims);
                edge.is_followed = self.robots.counts(row, place);
                edges.push(edge, ends);
            };
            if is_plain {
                add_link(0, [source, targets]);
            } else {
                source = page_of(source, row)?;
                for (place, target) in addresses_in(targets).enumerate() {
                    add_link(place, [source, target]);
                }
            }
            let Some(column) = self.columns.former_names else {
                continue;
            };
            for former in addresses_in(row.get(column)).filter(|&former| former != source) {
                let redirect = Edge {
                    kind: RowType::Redirect,
                    statuses: [None; 2],
                    is_followed: true,
                    line: row.line,
                };
                edges.push(redirect, [former, source]);
            }
        }
        Ok(edges)
    }

    /// `None` for a row that says nothing of pages.
    #[inline]
    fn edge(&mut self, row: Row<'_>) -> Result<Option<Edge>> {
        let columns = self.columns;
        let ends = [columns.source, columns.target];
        if is_comment(row) || self.header.is_repeated_in(row, ends) {
            return Ok(None);
        }
        let target = row.get(columns.target);
        let mut statuses = [
            http::status_in(row, columns.source_status),
            http::status_in(row, columns.target_status),
        ];
        // A crawler has no status for what it was not allowed to fetch, which is not broken.
        let is_blocked = |cell: &str| cell.eq_ignore_ascii_case("Blocked by robots.txt");
        if statuses[1] == Some(HttpStatus::Fails) && row.cells().any(is_blocked) {
            return Ok(None);
        }
        let mut kind = RowType::Link;
        if target.is_empty() {
            // The row stands for its source alone.
            statuses = [statuses[0].or(statuses[1]), None];
        } else if let Some(types) = &mut self.types {
            kind = types.type_of(row);
        }
        if kind == RowType::Other {
            self.skipped += 1;
            let ends = [row.get(columns.source), target];
            self.robots.note_other(row, ends, &mut self.claims);
            if statuses[1] == Some(HttpStatus::Redirects) {
                self.moved_assets.insert(target.into());
            }
            return Ok(None);
        }
        // A crawler's rows may run past its header, in columns that are not read.
        if !self.is_export {
            self.header.require_width(row)?;
        }
        Ok(Some(Edge {
            kind,
            statuses,
            is_followed: true,
            line: row.line,
        }))
    }

    /// Adds to the `draft` what the rows said besides their edges.
    pub fn finish(self, draft: &mut Draft) -> Result<()> {
        draft.claims = self.claims;
        if self.skipped > 0 {
            let rows = count(self.skipped, "row");
            let text = format!("{rows} of a type that is no link");
            draft.facts.push(("Skipped", text));
        }
        if let Some(types) = &self.types {
            draft.warnings.extend(types.finish()?);
        }
        Ok(())
    }
}

/// A name may start with `#`, so a comment needs a space after it.
fn is_comment(row: Row<'_>) -> bool {
    let first = row.get(0);
    first == "#" || first.starts_with("# ")
}

/// The name of the page that has the link, from its `cell` in this `row`.
fn page_of<'a>(cell: &'a str, row: Row<'_>) -> Result<&'a str> {
    let name = without_fragment(cell);
    if let [b'#', b'/' | b'!', ..] = cell.as_bytes()[name.len()..] {
        return Err(row.place().error(format!(
            "{} may be a page of its own or a part of {}; for a page write %23 for each #, and \
             for a part delete what follows it",
            quote(cell),
            quote(name)
        )));
    }
    Ok(name)
}

/// The one or more addresses in a `cell`, without their fragments.
fn addresses_in(cell: &str) -> impl Iterator<Item = &str> {
    let parts = successors(Some(split_first(cell)), |&(_, rest)| rest.map(split_first));
    parts.map(|(address, _)| without_fragment(address))
}

/// The first address in a `cell`, and any that are joined to it.
#[inline]
fn split_first(cell: &str) -> (&str, Option<&str>) {
    for at in memchr::memchr_iter(b'@', cell.as_bytes()) {
        let (first, rest) = cell.split_at(at);
        let Some(rest) = rest.strip_prefix(JOINT) else {
            continue;
        };
        // Plone has addresses such as /news/@@search.
        let is_view =
            first.ends_with('/') && rest.starts_with(char::is_alphabetic) && scheme(rest).is_none();
        if !is_view {
            return (first, Some(rest));
        }
    }
    (cell, None)
}
