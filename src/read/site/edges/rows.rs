//! What each row of a table of links says of its two addresses.

use super::columns::LinkColumns;
use super::lines::FirstLines;
use super::robots::Robots;
use super::row_type::{RowType, TypeColumn};
use super::targets::Resolver;
use crate::graph::NONE;
use crate::message::{Error, Place, Result};
use crate::named::words::{count, quote};
use crate::read::site::addresses::{scheme, without_fragment};
use crate::read::site::draft::{Draft, UrlStatus};
use crate::read::site::http::{self, HttpStatus};
use crate::read::table::header::Header;
use crate::read::table::vocabulary::NESTED;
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
    draft: Draft,
    lines: FirstLines,
    /// How many rows have a type that is no link.
    skipped: usize,
    /// The targets of skipped rows that redirect. Some crawlers write such a redirect as a link.
    moved_assets: HashSet<String>,
    /// For each response that is no success: the source of its row, the address that gave it, and
    /// the response.
    unsuccessful: Vec<(u32, u32, HttpStatus)>,
    /// The indexes in `draft.links` of the links that are not followed.
    unfollowed: Vec<usize>,
}

/// A row, less its names.
#[derive(Clone, Copy)]
struct Edge {
    kind: RowType,
    /// Of the source and of the target.
    statuses: [Option<HttpStatus>; 2],
    is_followed: bool,
    line: u64,
}

impl<'a> RowReader<'a> {
    pub fn new(
        draft: Draft,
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
            draft,
            lines: FirstLines::default(),
            skipped: 0,
            moved_assets: HashSet::new(),
            unsuccessful: Vec::new(),
            unfollowed: Vec::new(),
        }
    }

    pub fn add(&mut self, batch: &Batch) -> Result<()> {
        let mut edges = Vec::with_capacity(batch.len());
        let mut names = Vec::with_capacity(2 * batch.len());
        for row in batch.rows() {
            let Some(edge) = self.edge(row)? else {
                continue;
            };
            let source = self.source(row)?;
            for (place, target) in addresses_in(row.get(self.columns.target)).enumerate() {
                self.robots
                    .note(row, [source, target], &mut self.draft.claims);
                let is_followed = self.robots.counts(row, place);
                edges.push(Edge {
                    is_followed,
                    ..edge
                });
                names.extend([source, target]);
            }
            let Some(column) = self.columns.former_names else {
                continue;
            };
            for former in addresses_in(row.get(column)).filter(|&former| former != source) {
                edges.push(Edge {
                    kind: RowType::Redirect,
                    statuses: [None; 2],
                    is_followed: true,
                    line: row.line,
                });
                names.extend([former, source]);
            }
        }

        // Names are looked up together, so that their cache misses overlap.
        let addresses = self.draft.add_all(&names, UrlStatus::Mentioned);
        for (edge, &ends) in edges.iter().zip(addresses.as_chunks().0) {
            if edge.kind == RowType::Link && !edge.is_followed {
                self.unfollowed.push(self.draft.links.len());
            }
            add_edge(&mut self.draft, edge.kind, ends);
            for (address, status) in ends.into_iter().zip(edge.statuses) {
                self.lines.note(address, edge.line);
                if let Some(status) = status.filter(|&status| status != HttpStatus::Works) {
                    self.unsuccessful.push((ends[0], address, status));
                }
            }
        }
        Ok(())
    }

    /// `None` for a row that says nothing of pages.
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
            self.robots.note_other(row, ends, &mut self.draft.claims);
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

    /// The name of the page that has the link.
    fn source<'row>(&self, row: Row<'row>) -> Result<&'row str> {
        let cell = row.get(self.columns.source);
        let name = without_fragment(cell);
        if let [b'#', b'/' | b'!', ..] = cell.as_bytes()[name.len()..] {
            return Err(row.place().error(format!(
                "{} may be a page of its own or a part of {}; for a page write %23 for each #, \
                 and for a part delete what follows it",
                quote(cell),
                quote(name)
            )));
        }
        Ok(name)
    }

    pub fn finish(mut self) -> Result<(Draft, FirstLines)> {
        let mut draft = self.draft;
        if draft.statuses.is_empty() {
            return Err(Error::new(
                "there is a header but no links; check the export",
            ));
        }
        if let Some(nested) = draft.names.find(NESTED)
            && let Some(line) = self.lines.of(nested)
        {
            return Err(Place::line(line).error(
                "a list or an object stands for a page; write a row a link, with two names, or \
                 put @@ between the targets",
            ));
        }
        // One relative target may work on one page and fail on another.
        let mut resolver = Resolver::new(&mut draft, &mut self.lines);
        for (source, address, _) in &mut self.unsuccessful {
            *address = resolver.follow(*source, *address);
        }
        resolver.resolve_links();
        // An unfollowed link becomes a loop on its target. That keeps the target a page, and loops
        // are dropped later.
        for &place in &self.unfollowed {
            let (source, target) = &mut draft.links[place];
            *source = *target;
        }
        for (_, address, status) in self.unsuccessful {
            note_status(&mut draft, address, status);
        }
        for asset in &self.moved_assets {
            if let Some(address) = draft.names.find(asset) {
                note_status(&mut draft, address, HttpStatus::Redirects);
            }
        }
        redirect_along_links(&mut draft);
        if self.skipped > 0 {
            let rows = count(self.skipped, "row");
            let text = format!("{rows} of a type that is no link");
            draft.facts.push(("Skipped", text));
        }
        if let Some(types) = &self.types {
            draft.warnings.extend(types.finish()?);
        }
        Ok((draft, self.lines))
    }
}

/// A name may start with `#`, so a comment needs a space after it.
fn is_comment(row: Row<'_>) -> bool {
    let first = row.get(0);
    first == "#" || first.starts_with("# ")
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

fn add_edge(draft: &mut Draft, kind: RowType, [source, target]: [u32; 2]) {
    if kind == RowType::Redirect {
        draft.set_status(source, UrlStatus::Redirect(target));
        return;
    }
    if draft.status(source) == UrlStatus::Mentioned {
        draft.set_status(source, UrlStatus::Page);
    }
    draft.links.push((source, target));
}

fn note_status(draft: &mut Draft, address: u32, response: HttpStatus) {
    let status = match response {
        HttpStatus::Works => return,
        HttpStatus::Redirects => UrlStatus::Redirect(NONE),
        HttpStatus::Fails => UrlStatus::Failed,
    };
    // A row that has shown where the address leads says more than its status.
    if matches!(
        draft.status(address),
        UrlStatus::Page | UrlStatus::Mentioned | UrlStatus::Failed
    ) {
        draft.set_status(address, status);
    }
}

/// Where only its status says that an address redirects, its one link shows where to. If it has
/// several, the crawler has followed the redirect and kept the old name for the page.
fn redirect_along_links(draft: &mut Draft) {
    if !draft.statuses.contains(&UrlStatus::Redirect(NONE)) {
        return;
    }
    let before = draft.statuses.clone();
    for &(source, target) in &draft.links {
        if before[source as usize] != UrlStatus::Redirect(NONE)
            || before[target as usize] == UrlStatus::Nothing
        {
            continue;
        }
        let status = &mut draft.statuses[source as usize];
        *status = match *status {
            UrlStatus::Redirect(earlier) if earlier == NONE || earlier == target => {
                UrlStatus::Redirect(target)
            }
            _ => UrlStatus::Page,
        };
    }
    let statuses = &draft.statuses;
    draft
        .links
        .retain(|&(source, _)| !matches!(statuses[source as usize], UrlStatus::Redirect(_)));
}
