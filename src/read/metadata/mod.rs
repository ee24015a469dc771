//! A table beside the input, with a row for each name.

mod pages;
mod sites;
mod trees;

use super::open::FileOrColumns;
use super::table::header::{Header, Wanted};
use super::table::notes::CellNotes;
use super::table::{Locale, Table};
use crate::message::{Error, Place, Result};
use crate::named::matcher::Respelled;
use crate::named::words::{agree, count, grouped, quote};
use crate::named::{Fact, ManyLookups, Mentions, Names, Role, Strings, UnknownName, split_support};
use crate::options::{METADATA, METADATA_ID};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The table, before any of its rows is read.
pub struct Metadata {
    file: String,
    table: Table,
    header: Header,
    /// The column of names, if an option gives it.
    id: Option<usize>,
}

/// The columns in use. Each ends with an empty cell, for the nodes that have no row.
struct LoadedTable {
    file: String,
    header: Header,
    /// The columns that may hold the names, the likeliest first.
    ids: Vec<usize>,
    cells: BTreeMap<usize, Arc<Strings>>,
    lines: Arc<Vec<u32>>,
    notes: Arc<CellNotes>,
    locale: Locale,
}

/// What some rows are about.
struct Matches {
    /// For each of those rows, its node if it has one.
    nodes: Vec<Option<u32>>,
    /// The column of names that was used.
    column: usize,
    facts: Vec<Fact>,
}

impl Metadata {
    /// The table that messages call `file`, with its `sheet` and its column of names if those are
    /// given.
    pub fn open(
        input: FileOrColumns,
        file: &str,
        sheet: Option<&str>,
        id: Option<&str>,
    ) -> Result<Self> {
        let named = Vec::from_iter(id.map(|id| (Role::Name, id.to_owned())));
        let wanted = Wanted::list(&named);
        let table = input.table(sheet, &wanted)?;
        let mut header = Header::find(&table, &wanted)?;
        // Unlike a list, metadata must have a header, so the first row is taken for one. `matches`
        // refuses it if it turns out to hold a name.
        if header.titles.is_empty() {
            header = Header::at(&table.first, header.start);
        }
        let id = id.map(|id| header.column(id, &METADATA_ID));
        Ok(Self {
            file: file.into(),
            id: id.transpose()?,
            table,
            header,
        })
    }

    /// The columns with a usual title for names, and the first that holds none of the `amounts`.
    fn name_columns(&self, amounts: &[usize]) -> Vec<usize> {
        if let Some(id) = self.id {
            return vec![id];
        }
        let mut columns = self.header.usual(Role::Name);
        columns.sort_unstable();
        let first = (0..self.header.width).find(|column| !amounts.contains(column));
        columns.extend(first.filter(|first| !columns.contains(first)));
        if columns.is_empty() { vec![0] } else { columns }
    }

    /// Reads the rows, and keeps the names, some `amounts` and some `others`.
    fn load(
        mut self,
        amounts: &[usize],
        others: impl Iterator<Item = usize>,
    ) -> Result<LoadedTable> {
        let ids = self.name_columns(amounts);
        let kept = others.chain([amounts, &ids].concat());
        let mut cells: BTreeMap<usize, Strings> =
            kept.map(|column| (column, Strings::default())).collect();
        self.table.sizes.require_room(cells.keys().copied())?;
        let mut lines = Vec::new();
        self.table.require_names(self.header.start, &ids[..1])?;
        let notes = std::mem::take(&mut self.table.notes);
        let locale = self.table.locale;
        self.table.stream(self.header.start, |batch| {
            for row in batch.rows() {
                // Analytics ends its row of totals with a cell that has no title.
                if row.len() > self.header.width && ids.iter().all(|&id| row.get(id).is_empty()) {
                    continue;
                }
                self.header.require_width(row)?;
                lines.push(row.line as u32);
                for (&column, cells) in &mut cells {
                    cells.push(row.get(column));
                }
            }
            Ok(())
        })?;
        if lines.is_empty() {
            return Err(self.header.no_rows());
        }
        lines.push(self.header.place.line as u32);
        for cells in cells.values_mut() {
            cells.push("");
        }
        Ok(LoadedTable {
            file: self.file,
            header: self.header,
            ids,
            cells: cells
                .into_iter()
                .map(|(at, cells)| (at, cells.into()))
                .collect(),
            lines: lines.into(),
            notes: notes.into(),
            locale,
        })
    }
}

impl LoadedTable {
    fn row_count(&self) -> usize {
        self.lines.len() - 1
    }

    fn all_rows(&self) -> Vec<u32> {
        (0..self.row_count() as u32).collect()
    }

    /// The rows by the cells that may be their names.
    fn mentions(&self) -> Mentions {
        let columns = self.ids.iter().map(|column| &self.cells[column]);
        Mentions::of(columns.flat_map(|cells| cells.iter().zip(0..)))
    }

    /// Matches some `rows`, which include all that are about a node. It uses the column of names
    /// that has most of the `names`. `other` finds a page by its address.
    fn matches(
        &self,
        rows: &[u32],
        names: &Names,
        other: impl Fn(&str) -> Option<u32>,
    ) -> Result<Matches> {
        let ids_in = |column: usize| {
            let cells = &self.cells[&column];
            rows.iter().map(|&row| cells.get(row as usize))
        };
        let mut lookups = ManyLookups::default();
        let mut find = |id: &str| match lookups.find(names, id, Names::try_find_cell) {
            _ if id.is_empty() => Ok(None),
            // Support values repeat, and are no names.
            Err(_) if split_support(id).1.is_empty() => Ok(None),
            found => found.map(|node| node.or_else(|| other(id))),
        };
        let is_match = |found: &&_| !matches!(found, Ok(None));
        let mut column = self.ids[0];
        let mut found = Vec::new();
        let mut most = 0;
        for &candidate in &self.ids {
            let own: Vec<_> = names.fetched(ids_in(candidate)).map(&mut find).collect();
            let matched = own.iter().filter(is_match).count();
            if matched > most {
                column = candidate;
                found = own;
                most = matched;
            }
            if most == rows.len() {
                break;
            }
        }

        let title = self.header.title(column);
        if most == 0 {
            let first = quote(self.cells[&column].get(0));
            let why = format!(
                "no name in {title}, such as {first}, is in the input; name the column of names \
                 with {METADATA_ID}"
            );
            return Err(self.error(0, why));
        }
        let top = &self.header.titles[column];
        if Role::Name.rank(top).is_none() && names.has(top) && !ids_in(column).any(|id| id == top) {
            let why = format!("{title} is a name, and no title; add a header");
            return Err(self.error(self.row_count(), why));
        }
        let mut nodes = Vec::with_capacity(found.len());
        for (&row, node) in rows.iter().zip(found) {
            let explained = |_| names.try_find_cell(self.cells[&column].get(row as usize));
            let node = node.or_else(explained);
            nodes.push(node.map_err(|UnknownName(why)| self.error(row as usize, why))?);
        }
        let respelled = prefer_exact(names, names.fetched(ids_in(column)), &mut nodes);
        let mut facts = vec![("Metadata", self.describe(&title, &nodes))];
        facts.extend(respelled.describe("row").map(|fact| ("Matched", fact)));
        Ok(Matches {
            nodes,
            column,
            facts,
        })
    }

    fn describe(&self, title: &str, nodes: &[Option<u32>]) -> String {
        let used = nodes.iter().flatten().count();
        let mut text = format!("{}: {}, named by {title}", self.file, count(used, "row"));
        let others = self.row_count() - used;
        if others > 0 {
            let are = agree(
                others,
                "is for another name, and is",
                "are for other names, and are",
            );
            text += &format!("; {} more {are} skipped", grouped(others));
        }
        text
    }

    fn error(&self, row: usize, text: String) -> Error {
        Place::line(self.lines[row])
            .error(text)
            .within(&self.file, None)
    }

    /// The error for a table with no column that the question uses.
    fn unused(&self, advice: &str) -> Error {
        let listing = self.header.listing();
        let why = format!("{METADATA} has no column that this question uses; {listing}; {advice}");
        self.error(self.row_count(), why)
    }
}

/// Unmatches a row that only resembles a node's name if another row has that name exactly. The rows
/// have these `ids`. Returns the inexact matches that remain. Pages are exempt, since several rows
/// may spell one address differently.
fn prefer_exact<'a>(
    names: &Names,
    ids: impl Iterator<Item = &'a str>,
    nodes: &mut [Option<u32>],
) -> Respelled {
    let mut respelled = Respelled::default();
    if names.are_pages() {
        return respelled;
    }
    let mut alike = Vec::new();
    let mut is_named = vec![false; names.count()];
    for (id, matched) in ids.zip(nodes) {
        match *matched {
            Some(node) if names.is_respelled(id, node) => alike.push((id, node, matched)),
            Some(node) => is_named[node as usize] = true,
            None => {}
        }
    }
    for (id, node, matched) in alike {
        if is_named[node as usize] {
            *matched = None;
        } else {
            respelled.add(id, &names.raw(node));
        }
    }
    respelled
}
