//! The rows of a table, reduced to the columns in use.

use super::columns::Columns;
use crate::graph::MAX_NODES;
use crate::named::words::{quote, trim};
use crate::named::{Interner, Strings};
use crate::read::table::header::Header;
use crate::read::table::{Batch, Row, Table};
use crate::read::{Place, Result};

/// Everything but `ids` has an entry for each row. An id is a number in `ids`.
#[derive(Default)]
pub struct Records {
    pub ids: Interner,
    pub id_of_row: Vec<u32>,
    pub parent_of_row: Vec<u32>,
    pub lines: Vec<u32>,
    /// Empty if there is no label column.
    pub labels: Strings,
    /// For each column of amounts, its cells.
    pub cells: Vec<Strings>,
    pub warnings: Vec<crate::message::Warning>,
}

impl Records {
    pub fn gather(
        table: Table,
        header: &Header,
        columns: &Columns,
        path_separator: Option<&str>,
        is_nested: bool,
    ) -> Result<Self> {
        let mut records = Self {
            cells: vec![Strings::default(); columns.amounts.len()],
            ..Self::default()
        };
        table.stream(header.start, |batch| {
            records.take(batch, header, columns, path_separator, is_nested)
        })?;
        if let Some(separator) = path_separator {
            records.follow_paths(separator);
        }
        Ok(records)
    }

    fn take(
        &mut self,
        batch: &Batch,
        header: &Header,
        columns: &Columns,
        path_separator: Option<&str>,
        is_nested: bool,
    ) -> Result<()> {
        let (id, parent) = (
            columns.id.unwrap_or(usize::MAX),
            columns.parent.unwrap_or(usize::MAX),
        );

        let mut keys = Vec::with_capacity(2 * batch.len());
        for row in batch.rows() {
            let (own, above) = (row.get(id), row.get(parent));
            header.require_width(row)?;
            if own.is_empty() && !is_nested {
                self.skip_nameless(row, above, &header.title(id))?;
                continue;
            }
            if !is_nested && header.is_repeated_in(row, [id, parent]) {
                continue;
            }
            keys.extend([
                path_separator.map_or(own, |separator| without_end(own, separator)),
                above,
            ]);
            self.lines.push(row.line as u32);
            match columns.label[..] {
                [label] => self.labels.push(row.get(label)),
                [first, last] => self
                    .labels
                    .push(trim(&[row.get(first), row.get(last)].join(" "))),
                _ => {}
            }
            self.cells
                .iter_mut()
                .zip(&columns.amounts)
                .for_each(|(cells, &(_, column))| cells.push(row.get(column)));
        }
        for [own, above] in self.ids.intern_all(&keys).as_chunks().0 {
            self.id_of_row.push(*own);
            self.parent_of_row.push(*above);
        }
        if self.lines.len() > MAX_NODES {
            Err(crate::Error::TooLarge.into())
        } else {
            Ok(())
        }
    }

    /// A row with neither id nor parent is a note or a total. One with only a parent has lost its id.
    fn skip_nameless(&mut self, row: Row<'_>, parent: &str, id_title: &str) -> Result<()> {
        if !parent.is_empty() {
            return Err(row.place().error(format!(
                "{id_title} is empty in a row under {}; give the row an id",
                quote(parent)
            )));
        }
        if self.warnings.len() < 5 {
            self.warnings.push(crate::message::Warning::new(format!(
                "line {} has no id, and is skipped",
                row.line
            )));
        }
        Ok(())
    }

    /// Adds a row that the table lacks, and returns it.
    pub fn add_row(&mut self, id: u32, line: u32) -> u32 {
        self.id_of_row.push(id);
        self.parent_of_row.push(self.ids.intern(""));
        self.lines.push(line);
        self.cells
            .iter_mut()
            .chain(Some(&mut self.labels).filter(|labels| !labels.is_empty()))
            .for_each(|cells| cells.push(""));
        self.lines.len() as u32 - 1
    }

    /// Makes each path's prefix its parent, and adds rows for the prefixes that have none.
    fn follow_paths(&mut self, separator: &str) {
        let (mut row, mut prefix) = (0, String::new());
        while row < self.id_of_row.len() {
            let path = self.ids.strings().get(self.id_of_row[row] as usize);
            match path.rsplit_once(separator).filter(|_| path != separator) {
                Some((before, _)) => without_end(
                    if trim(before).is_empty() {
                        separator
                    } else {
                        trim(before)
                    },
                    separator,
                ),
                None => "",
            }
            .clone_into(&mut prefix);
            let known = self.ids.strings().len() as u32;
            self.parent_of_row[row] = self.ids.intern(&prefix);
            if self.parent_of_row[row] == known {
                self.add_row(known, self.lines[row]);
            }
            row += 1;
        }
    }

    pub fn id(&self, row: usize) -> &str {
        self.ids.strings().get(self.id_of_row[row] as usize)
    }

    pub fn parent(&self, row: usize) -> &str {
        self.ids.strings().get(self.parent_of_row[row] as usize)
    }

    pub fn place(&self, row: usize) -> Place {
        Place::line(self.lines[row])
    }
}

/// The path without any separators at its end, unless it is nothing else.
fn without_end<'a>(path: &'a str, separator: &'a str) -> &'a str {
    Some(trim(path.trim_end_matches(separator)))
        .filter(|path| !path.is_empty())
        .unwrap_or(separator)
}
