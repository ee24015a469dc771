//! Makes a tree of a table's rows.
//!
//! The steps have a file each: `columns` chooses the columns, with `shape` and `pair`; `gather`
//! keeps their cells as `records`; `link`, `paths`, `levels` or `outline` finds each row's parent;
//! `order` numbers the nodes; and `amounts` reads the numbers.

mod amounts;
mod columns;
mod gather;
mod key;
mod levels;
mod link;
mod order;
mod outline;
mod pair;
mod paths;
mod records;
mod sample;
mod shape;
mod share;
mod stored;
mod trie;
mod twins;

pub(super) use amounts::AmountColumn;

use super::TreeSettings;
use super::table::Table;
use super::table::header::Header;
use crate::graph::{Tree, pick};
use crate::message::Result;
use crate::named::{Attribute, Hierarchy, Names, Role};
use columns::ChosenColumns;
use order::{Numbering, Roots};
use shape::Shape;
use std::sync::Arc;

pub fn from_table(mut table: Table, settings: &TreeSettings) -> Result<Hierarchy> {
    let header = Header::find(&table, &settings.wanted())?;
    let columns = ChosenColumns::choose(&table, &header, settings)?;
    let subtree = settings.subtree.as_deref();

    let name_columns: Vec<usize> = columns.id.into_iter().chain(columns.parent()).collect();
    table.require_names(header.start, &name_columns)?;

    // Gathering the rows uses the table up.
    let format = table.format;
    let locale = table.locale;
    let sheet = table.sheet.take();
    let nesting = table.nesting.take();
    let notes = std::mem::take(&mut table.notes);
    let (mut records, outline) = gather::gather(table, &header, &columns, settings.shared)?;
    if let Some(column) = columns.id {
        let doubt = stored::doubt_of_ids(&records, &notes, column);
        records.warnings.extend(doubt);
    }

    let mut parent_rows = match &columns.shape {
        Shape::ParentColumn(_) => link::by_ids(&mut records, subtree, settings.shared)?,
        Shape::Paths(separator) => paths::link(&mut records, separator)?,
        Shape::Levels(columns) => levels::link(&mut records, columns.len())?,
        Shape::Depths(_) | Shape::Indented(_) => outline,
        Shape::Nested => nesting.expect("only a table that nests has this shape"),
    };
    // A path names one place, so it shares nothing.
    let mut echoes = Vec::new();
    if settings.shared && !matches!(columns.shape, Shape::Paths(_)) {
        let roles: Vec<Role> = columns.amounts.iter().map(|&(role, _)| role).collect();
        echoes = share::merge(
            &mut records,
            &mut parent_rows,
            &roles,
            columns.parent().is_none(),
        )?;
    }
    let has_levels = matches!(columns.shape, Shape::Levels(_));
    let roots = if settings.join_roots || has_levels || subtree.is_some() {
        Roots::Joined
    } else {
        Roots::One
    };
    let Numbering { rows, parents } = order::parents_first(&mut records, parent_rows, roots)?;

    let tree = Tree::from_checked(parents);
    let sharing = (!echoes.is_empty()).then(|| share::sharing(&records, &tree, &rows, &echoes));
    let sharing = sharing.transpose()?.map(Arc::new);
    let mut names = Names::new(records.ids.into_strings(), pick(&records.id_of_row, &rows))
        .at_positions(rows.clone())
        .with_lengths(records.id_lengths)
        .with_labels(records.labels);
    // In these shapes, rows with one id have become one node.
    if !matches!(columns.shape, Shape::ParentColumn(_) | Shape::Paths(_)) {
        names.mark_repeats(&tree);
    }

    let mut hierarchy = Hierarchy::new(tree, names, format);
    hierarchy.warnings.extend(header.doubt.clone());
    hierarchy.warnings.extend(columns.doubt.clone());
    hierarchy.warnings.extend(records.warnings);
    hierarchy.is_from_table = true;
    hierarchy.sharing = sharing;
    hierarchy.subject = columns.subject(&header);
    hierarchy.unread = columns.unread(&header, settings);
    note_reading(&mut hierarchy, sheet, &header, &columns);
    for (&(role, column), cells) in columns.amounts.iter().zip(&records.cells) {
        let column = AmountColumn {
            role,
            title: header.title(column),
            index: column,
            cells,
            beside: &records.cells,
            notes: &notes,
            lines: &records.lines,
            rows: &rows,
        };
        column.read_into(&mut hierarchy, settings.decimal_mark, locale)?;
    }
    let rows = Arc::new(rows);
    for ((title, _), cells) in columns.attributes.into_iter().zip(records.attributes) {
        hierarchy.attributes.push(Attribute {
            title,
            cells: cells.into(),
            rows: rows.clone(),
        });
    }
    hierarchy.titles = header.titles;
    Ok(hierarchy)
}

/// Records which sheet, header and columns were read, for the user to confirm.
fn note_reading(
    hierarchy: &mut Hierarchy,
    sheet: Option<String>,
    header: &Header,
    columns: &ChosenColumns<'_>,
) {
    if let Some(sheet) = sheet {
        hierarchy.facts.push(("Sheet", sheet));
    }
    hierarchy.facts.push(("Columns", columns.describe(header)));
    if let Some(titles) = columns.unused(header) {
        hierarchy.facts.push(("Not used", titles));
    }
}
