//! Goes through a table's rows, and keeps the cells that are in use.

use super::columns::ChosenColumns;
use super::outline::Outline;
use super::records::Records;
use super::shape::Shape;
use crate::error::Error::TooLarge;
use crate::graph::MAX_NODES;
use crate::message::{Place, Result};
use crate::named::words::{quote, trim};
use crate::named::{Interner, Pending, Role, Strings, WrittenThreshold};
use crate::read::table::header::Header;
use crate::read::table::indent::Indented;
use crate::read::table::vocabulary::{NESTED, is_null};
use crate::read::table::{Batch, Row, Table};

/// In place of a column that the table lacks. Every row's cell there is empty.
const ABSENT: usize = usize::MAX;

/// The rows, and for an outline the row of each one's parent.
pub fn gather(
    table: Table,
    header: &Header,
    columns: &ChosenColumns<'_>,
    is_shared: bool,
) -> Result<(Records, Vec<u32>)> {
    let id = columns.id.unwrap_or(ABSENT);
    let placing = columns.placing();
    let mut gatherer = Gatherer {
        header,
        columns,
        id,
        parent: columns.parent().unwrap_or(ABSENT),
        header_columns: [
            columns.id.or(placing.first().copied()).unwrap_or(ABSENT),
            placing.last().copied().unwrap_or(ABSENT),
        ],
        records: Records {
            cells: vec![Strings::default(); columns.amounts.len()],
            attributes: vec![Strings::default(); columns.attributes.len()],
            identities: columns.identity.map(|_| Strings::default()),
            ..Records::default()
        },
        outline: Outline::default(),
        is_shared,
        latest_levels: Vec::new(),
        first_skipped: None,
        skipped: 0,
    };
    let mut ids = Interner::default();
    let mut id_of_row = Vec::new();
    let mut parent_of_row = Vec::new();
    let mut levels = Vec::new();
    let number = |names: RowNames| {
        for &[id, parent] in ids.intern_all(&names.keys).as_chunks().0 {
            id_of_row.push(id);
            parent_of_row.push(parent);
        }
        levels.extend(ids.intern_all(&names.levels));
    };
    table.stream_in_stages(header.start, |batch| gatherer.take(batch), number)?;
    let (details, outline) = gatherer.finish();
    let records = Records {
        ids,
        id_of_row,
        parent_of_row,
        levels,
        ..details
    };
    Ok((records, outline))
}

/// The names in a batch of rows, which become numbers while the next batch is gone through.
struct RowNames {
    /// Ids and parents, in turn.
    keys: Pending,
    levels: Pending,
}

struct Gatherer<'a> {
    header: &'a Header,
    columns: &'a ChosenColumns<'a>,
    id: usize,
    parent: usize,
    /// The columns whose titles tell a repeated header from a row.
    header_columns: [usize; 2],
    /// All but the names.
    records: Records,
    outline: Outline,
    is_shared: bool,
    /// The latest name in each column of levels.
    latest_levels: Vec<String>,
    first_skipped: Option<Place>,
    skipped: usize,
}

impl Gatherer<'_> {
    fn take(&mut self, batch: &Batch) -> Result<RowNames> {
        let mut keys = Pending::default();
        let mut levels = Pending::default();
        for row in batch.rows() {
            self.header.require_width(row)?;
            if !self.is_node(row)? {
                continue;
            }
            let mut id = row.get(self.id);
            match self.columns.shape {
                Shape::Levels(ref columns) => {
                    for &column in columns {
                        levels.push(row.get(column));
                    }
                }
                Shape::Depths(column) => self.outline.add_numbered(row, column)?,
                Shape::Indented(column) => {
                    let cell = Indented::of(row, column);
                    self.outline.add_indented(&cell, row.place())?;
                    if column == self.id {
                        id = cell.name;
                    }
                }
                Shape::Flat(weights) => {
                    self.records
                        .holdings
                        .push(row.get(weights.unwrap_or(ABSENT)));
                }
                Shape::ParentColumn(_) | Shape::Paths(_) | Shape::Nested => {}
            }
            let parent = row.get(self.parent);
            if id == NESTED || parent == NESTED {
                let why = "a list, or an object without an id, stands for a node; write one id";
                return Err(row.place().error(why));
            }
            keys.push(id);
            keys.push(parent);
            self.take_details(row, id);
        }
        if self.records.len() > MAX_NODES {
            return Err(TooLarge.into());
        }
        Ok(RowNames { keys, levels })
    }

    /// False for a repeated header, and for a note or a total, which has neither name nor place.
    #[inline]
    fn is_node(&mut self, row: Row<'_>) -> Result<bool> {
        let is_blank = |column: usize| row.is(column, "");
        let is_note = match self.columns.shape {
            // Nested rows are linked by their places, so none may be skipped.
            Shape::Nested => return Ok(true),
            Shape::Levels(ref columns) => {
                columns.iter().copied().all(is_blank) || self.is_subtotal(row, columns)
            }
            Shape::Depths(column) => is_blank(self.id) && is_blank(column),
            Shape::Indented(column) => is_blank(column),
            Shape::Flat(weights) => is_blank(self.id) && weights.is_none_or(is_blank),
            Shape::ParentColumn(_) | Shape::Paths(_) => is_blank(self.id),
        };
        if is_note {
            self.skip(row)?;
        }
        Ok(!is_note && !self.header.is_repeated_in(row, self.header_columns))
    }

    /// Whether a `row` of a pivot table sums one of its `levels`, as `East Total` does below
    /// `East`.
    fn is_subtotal(&mut self, row: Row<'_>, levels: &[usize]) -> bool {
        self.latest_levels.resize(levels.len(), String::new());
        for (latest, &column) in self.latest_levels.iter_mut().zip(levels) {
            let cell = row.get(column);
            if cell.strip_suffix(" Total") == Some(latest) {
                return true;
            }
            if !cell.is_empty() {
                cell.clone_into(latest);
            }
        }
        false
    }

    /// Counts a row with no name as skipped. It is an error if the row has a parent or a threshold,
    /// since it is then a node that lacks its id.
    fn skip(&mut self, row: Row<'_>) -> Result<()> {
        let is_rule = |&&(role, column): &&(Role, usize)| {
            role == Role::Threshold && WrittenThreshold::parse(row.get(column)).is_ok()
        };
        let rule = self.columns.amounts.iter().find(is_rule);
        let sign = row.get(rule.map_or(self.parent, |&(_, column)| column));
        if !is_null(sign) && self.parent != ABSENT {
            return Err(row.place().error(format!(
                "{} is empty in a row that has {}; give the row an id",
                self.header.title(self.id),
                quote(sign)
            )));
        }
        self.first_skipped.get_or_insert(row.place());
        self.skipped += 1;
        Ok(())
    }

    /// Keeps the line, the label and the amounts of the row with this `name`.
    #[inline]
    fn take_details(&mut self, row: Row<'_>, name: &str) {
        let records = &mut self.records;
        records.lines.push(row.line as u32);
        match self.columns.label[..] {
            [label] if row.get(label) == NESTED => records.labels.push(""),
            [label] => records.labels.push(row.get(label)),
            [first, last] => {
                let full_name = [row.get(first), row.get(last)].join(" ");
                records.labels.push(trim(&full_name));
            }
            _ => {}
        }
        for (cells, &(_, column)) in records.cells.iter_mut().zip(&self.columns.amounts) {
            cells.push(row.get(column));
        }
        for (cells, &(_, column)) in records.attributes.iter_mut().zip(&self.columns.attributes) {
            cells.push(row.get(column));
        }
        if let (Some(identities), Some(column)) = (&mut records.identities, self.columns.identity) {
            // Where nodes are shared, one without an id is known by its name.
            let fallback = if self.is_shared { name } else { "" };
            let id = row.get(column);
            identities.push(if is_null(id) { fallback } else { id });
        }
    }

    fn finish(mut self) -> (Records, Vec<u32>) {
        if let Some(place) = self.first_skipped {
            self.records
                .note_skipped(self.skipped, "of notes or totals", place);
        }
        (self.records, self.outline.parents)
    }
}
