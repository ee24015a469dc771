//! Makes a tree of a table's rows: chooses the columns, gathers the rows, links and orders them, and reads amounts.

mod amounts;
mod columns;
mod link;
mod order;
mod records;

use super::table::Table;
use super::table::header::Header;
use super::{Result, TreeSettings};
use crate::graph::{Tree, pick};
use crate::named::{Hierarchy, Names};
use columns::Columns;
use records::Records;

pub fn from_table(mut table: Table, settings: &TreeSettings) -> Result<Hierarchy> {
    let header = Header::find(&table, &settings.wanted())?;
    let columns = Columns::choose(&table, &header, settings)?;
    let (format, locale, sheet, nesting) = (
        table.format,
        table.locale,
        table.sheet.take(),
        table.nesting.take(),
    );
    let is_nested =
        nesting.is_some() && columns.parent.is_none() && settings.path_separator.is_none();

    let mut records = Records::gather(
        table,
        &header,
        &columns,
        settings.path_separator.as_deref(),
        is_nested,
    )?;
    let parents = match nesting.filter(|_| is_nested) {
        Some(parents) => parents,
        None => link::parent_rows(&mut records, settings.subtree.as_deref())?,
    };
    let (rows, parents) = order::parents_first(&mut records, parents, settings.subtree.is_some())?;

    let Records {
        ids,
        id_of_row,
        labels,
        cells,
        lines,
        mut warnings,
        ..
    } = records;
    let (tree, entries) = (Tree::from_checked(parents), pick(&id_of_row, &rows));
    let mut names = Names::new(ids.into_strings(), entries)
        .at_positions(rows.clone())
        .with_labels(labels);
    if is_nested {
        names.mark_repeats(&tree);
    }
    let mut hierarchy = Hierarchy::new(tree, names, format);
    hierarchy.facts.extend(sheet.map(|sheet| ("Sheet", sheet)));
    hierarchy.facts.push(("Columns", columns.describe(&header)));
    hierarchy
        .facts
        .extend(columns.unused(&header).map(|titles| ("Not used", titles)));
    warnings.extend(header.doubt.clone().map(crate::message::Warning::new));
    hierarchy.warnings = warnings;
    for (&(role, column), own) in columns.amounts.iter().zip(&cells) {
        let column = amounts::Column {
            role,
            title: header.title(column),
            cells: own,
            beside: &cells,
            lines: &lines,
            rows: &rows,
        };
        column.read_into(&mut hierarchy, settings.decimal_mark, locale)?;
    }
    Ok(hierarchy)
}
