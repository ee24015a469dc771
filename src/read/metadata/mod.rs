//! A table beside the input, with a row for each name.

mod baseline;
mod sites;
mod trees;

use super::table::header::{Header, Wanted};
use super::table::notes::Notes;
use super::table::{Locale, Table};
use super::{InputFormat, Source, detect, memory};
use crate::message::{Place, Result, Warning, setting};
use crate::named::words::{agree, count, grouped, quote};
use crate::named::{Columns, Fact, Names, Role, Strings};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Titles of a column of names that need not be the first.
const NAME_TITLES: [&str; 6] = ["strain", "name", "id", "taxon", "url", "address"];

/// The table, before any of its rows is read.
pub struct Metadata {
    file: String,
    table: Table,
    header: Header,
    /// The columns that may hold the names, the likeliest first.
    ids: Vec<usize>,
}

/// The columns in use. Each ends with an empty cell, for the nodes that have no row.
struct Sheet {
    file: String,
    header: Header,
    ids: Vec<usize>,
    cells: BTreeMap<usize, Arc<Strings>>,
    lines: Vec<u32>,
    notes: Notes,
    locale: Locale,
}

/// The node that each row is about, if it is about one.
struct Matches {
    nodes: Vec<Option<u32>>,
    /// The column of names that was used.
    column: usize,
    fact: Fact,
    doubts: Vec<Warning>,
}

impl Metadata {
    /// The table in a `source` that messages call `file`, with the column of names if that is
    /// given.
    pub fn of_source(source: Source, file: &str, id: Option<&str>) -> Result<Self> {
        source.require_content()?;
        let named = Vec::from_iter(id.map(|id| (Role::Page, id.to_owned())));
        let wanted = Wanted {
            ends: [Role::Page; 2],
            named: &named,
            path_separator: None,
        };
        let format = match detect::format(&source, &wanted) {
            format @ (InputFormat::Xlsx | InputFormat::Json) => format,
            _ => InputFormat::Table,
        };
        Self::new(super::table(source, format, None, &wanted)?, file, id)
    }

    pub fn of_columns(columns: Columns, file: &str, id: Option<&str>) -> Result<Self> {
        Self::new(memory::table(columns)?, file, id)
    }

    fn new(table: Table, file: &str, id: Option<&str>) -> Result<Self> {
        let header = header_of(&table)?;
        let ids = match id {
            Some(id) => vec![header.column(id, &setting("metadata_id"))?],
            None => {
                let titled = NAME_TITLES
                    .iter()
                    .filter_map(|&title| header.titled(&[title]));
                [0].into_iter()
                    .chain(titled.filter(|&column| column > 0))
                    .collect()
            }
        };
        Ok(Self {
            file: file.into(),
            table,
            header,
            ids,
        })
    }

    /// Reads the rows, and keeps the names and these `columns`.
    fn into_sheet(mut self, columns: impl Iterator<Item = usize>) -> Result<Sheet> {
        let kept = columns.chain(self.ids.iter().copied());
        let mut cells: BTreeMap<usize, Strings> =
            kept.map(|column| (column, Strings::default())).collect();
        let mut lines = Vec::new();
        self.table
            .require_names(self.header.start, &self.ids[..1])?;
        let notes = std::mem::take(&mut self.table.notes);
        let locale = self.table.locale;
        self.table.stream(self.header.start, |batch| {
            for row in batch.rows() {
                self.header.require_width(row)?;
                lines.push(row.line as u32);
                for (&column, cells) in &mut cells {
                    cells.push(row.get(column));
                }
            }
            Ok(())
        })?;
        lines.push(1);
        for cells in cells.values_mut() {
            cells.push("");
        }
        Ok(Sheet {
            file: self.file,
            header: self.header,
            ids: self.ids,
            cells: cells
                .into_iter()
                .map(|(at, cells)| (at, cells.into()))
                .collect(),
            lines,
            notes,
            locale,
        })
    }
}

/// The first row that is no title of a report: a lone first cell, or a comment with fewer cells
/// than the data.
fn header_of(table: &Table) -> Result<Header> {
    let rows = &table.first;
    let Some(last) = rows.rows().last() else {
        return Err(Place::line(1u8).error("the table is empty; check that the export finished"));
    };
    let first = rows.rows().position(|row| {
        let is_lone = row.filled().count() == 1 && !row.get(0).is_empty();
        let is_comment = row.get(0).starts_with('#') && row.len() < last.len();
        table.has_header || !(is_lone || is_comment)
    });
    Ok(Header::at(rows, first.unwrap_or(0)))
}

impl Sheet {
    fn row_count(&self) -> usize {
        self.lines.len() - 1
    }

    /// Uses the column of names that has most of the `names`. `find` is for a name that is spelled
    /// otherwise.
    fn matches(&self, names: &Names, find: impl Fn(&str) -> Option<u32>) -> Matches {
        let mut best: Option<(usize, Vec<Option<u32>>)> = None;
        let matched = |nodes: &[Option<u32>]| nodes.iter().flatten().count();
        for &column in &self.ids {
            let ids = self.cells[&column].iter().take(self.row_count());
            let node = |id: &str| names.try_find_cell(id).ok().flatten().or_else(|| find(id));
            let nodes: Vec<_> = ids
                .map(|id| if id.is_empty() { None } else { node(id) })
                .collect();
            if best
                .as_ref()
                .is_none_or(|(_, best)| matched(&nodes) > matched(best))
            {
                best = Some((column, nodes));
            }
        }
        let (column, nodes) = best.expect("the first column is always tried");

        let title = self.header.title(column);
        let used = matched(&nodes);
        let mut fact = format!("{}: {}, named by {title}", self.file, count(used, "row"));
        let others = nodes.len() - used;
        if others > 0 {
            let are = agree(
                others,
                "is for another name, and is",
                "are for other names, and are",
            );
            fact += &format!("; {} more {are} skipped", grouped(others));
        }
        let mut doubts = Vec::new();
        if nodes.is_empty() {
            let text = "there is a header but no rows; check the export";
            doubts.push(self.warning(0, text.into()));
        } else if used == 0 {
            let first = quote(self.cells[&column].get(0));
            doubts.push(self.warning(0, format!(
                "no name in {title}, such as {first}, is in the input; name the column of names \
                 with {}",
                setting("metadata_id")
            )));
        } else if matches!(
            names.try_find_cell(&self.header.titles[column]),
            Ok(Some(_))
        ) {
            let text = format!("{title} is taken for a title; if it is a name, add a header");
            doubts.push(Warning::new(text).within(&self.file, None));
        }
        Matches {
            nodes,
            column,
            fact: ("Metadata", fact),
            doubts,
        }
    }

    fn warning(&self, row: usize, text: String) -> Warning {
        Place::line(self.lines[row])
            .warning(text)
            .within(&self.file, None)
    }
}
