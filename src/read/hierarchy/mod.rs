//! Makes a tree of a table's rows.
//!
//! The steps have a file each: `columns` chooses the columns, with `shape`, `pair`, `holders` and
//! `gates`; `gather` keeps their cells as `records`; `link`, `paths`, `levels`, `outline` or `flat`
//! finds each row's parent; `repeats` makes one node of an id's rows; `order` numbers the nodes;
//! and `amounts` reads the numbers.

mod amounts;
mod columns;
mod flat;
pub(super) mod gates;
mod gather;
mod holders;
mod levels;
mod link;
mod order;
mod outline;
mod pair;
mod partial;
mod paths;
mod records;
mod repeats;
mod rough;
mod sample;
mod shape;
mod total;
mod trie;

pub(super) use amounts::AmountColumn;

use super::TreeSettings;
use super::table::Table;
use super::table::header::Header;
use super::table::notes::CellType;
use super::table::number_style::NumberStyle;
use crate::graph::{Tree, pick};
use crate::message::Result;
use crate::named::{Hierarchy, Names, Role};
use columns::ChosenColumns;
use link::Linked;
use order::{Numbering, Roots};
use records::Records;
use repeats::RepeatedRow;
use shape::Shape;
use std::mem::take;
use std::sync::Arc;

pub fn from_table(mut table: Table, settings: &TreeSettings) -> Result<Hierarchy> {
    let header = Header::find(&table, &settings.wanted())?;
    let mut columns = ChosenColumns::choose(&table, &header, settings)?;
    let name_columns: Vec<usize> = columns.id.into_iter().chain(columns.parent()).collect();
    table.require_names(header.start, &name_columns)?;
    table.sizes.require_room(columns.copied())?;

    // Gathering the rows uses the table up.
    let format = table.format;
    let locale = table.locale;
    let sheet = table.sheet.take();
    let nesting = table.nesting.take();
    let notes = take(&mut table.notes);
    let (mut records, outline) = gather::gather(table, &header, &columns, settings.options.shared)?;

    let may_be_flat = columns.may_be_flat(&header, &settings.wanted());
    let no_tree = |error| {
        if may_be_flat {
            shape::or_flat(error)
        } else {
            error
        }
    };
    let by_order = nesting
        .filter(|_| columns.shape == Shape::Nested)
        .unwrap_or(outline);
    let mut linked =
        link_rows(&mut records, &mut columns, &header, by_order, settings).map_err(no_tree)?;
    let mut percentages = columns.percentages.iter();
    let shortfall = percentages.find_map(|column| column.shortfall(&records, &linked.parents));
    // Without a column of parents, two nodes may have one name, so rows are matched by their
    // identities.
    let may_share = settings.options.shared && !columns.is_flat();
    if records.identities.is_some() || may_share && columns.parent().is_none() {
        linked.keys = records.identity_numbers();
    }
    columns.choose_gates(&header, &mut records, &linked.parents);
    let roles: Vec<Role> = columns.amounts.iter().map(|&(role, _)| role).collect();
    let id_note = |line| Some(notes.get(line, columns.identity.or(columns.id)?));
    let is_stored =
        |line| id_note(line).is_some_and(|it| it.content == CellType::Number && !it.is_copy);
    let echoes = repeats::merge(&mut records, &mut linked, &roles, is_stored, settings)?;
    let (mut hierarchy, mut rows) =
        number(&mut records, linked.parents, &echoes, &columns, settings).map_err(no_tree)?;
    let mut places = None;
    if let Some(top) = settings.top_in(&hierarchy)? {
        let (subtree, part) = hierarchy.subtree(top);
        hierarchy = subtree;
        places = Some(pick(&rows, &part.places));
        rows = pick(&rows, &part.nodes);
    }

    hierarchy.format = format.into();
    hierarchy.is_from_table = true;
    hierarchy.subject = columns.subject(&header);
    hierarchy.unusable = take(&mut columns.unusable);
    hierarchy.shortfall = shortfall;
    for role in columns.unread(&header, settings) {
        hierarchy.leave_unread(role);
    }
    add_column_facts(&mut hierarchy, sheet, &header, &columns);
    hierarchy.facts.append(&mut records.facts);
    for (&(role, column), cells) in columns.amounts.iter().zip(&records.cells) {
        let column = AmountColumn {
            role,
            title: header.title(column),
            index: column,
            cells,
            all_amounts: &records.cells,
            notes: &notes,
            lines: &records.lines,
            rows: match &places {
                Some(places) if role.is_of_place() => places,
                _ => &rows,
            },
        };
        let notation = column.notation(settings, locale);
        if let Err(error) = column.read_into(&mut hierarchy, settings, notation) {
            hierarchy.unusable.push((role, error));
        }
    }
    let rows = Arc::new(rows);
    let style = NumberStyle {
        notes: notes.into(),
        lines: records.lines.into(),
        locale,
        decimal_mark: settings.options.decimal_mark,
    };
    for ((title, column), cells) in columns.attributes.into_iter().zip(records.attributes) {
        let mut attribute = style.attribute(title, column, cells.into());
        attribute.rows = rows.clone();
        hierarchy.attributes.push(attribute);
    }
    hierarchy.titles = vec![header.titles.into()];
    Ok(hierarchy)
}

/// Finds each row's parent. Where the rows' order settles those, they are known `by_order`.
fn link_rows(
    records: &mut Records,
    columns: &mut ChosenColumns<'_>,
    header: &Header,
    by_order: Vec<u32>,
    settings: &TreeSettings,
) -> Result<Linked> {
    match &columns.shape {
        Shape::ParentColumn(_) => link::by_ids(records, settings.options.subtree.as_deref()),
        Shape::Paths(separator) => Ok(paths::link(records, separator)),
        Shape::Levels(columns) => levels::link(records, columns),
        Shape::Flat(_) => {
            let title = header.name_for_option(columns.id.unwrap_or_default());
            let linked = flat::link(records, &title)?;
            let repeat = flat::first_repeat(records, &linked.parents, &title);
            columns
                .unusable
                .extend(repeat.map(|error| (Role::Id, error)));
            Ok(linked)
        }
        Shape::Depths(_) | Shape::Indented(_) | Shape::Nested => Ok(Linked {
            parents: by_order,
            keys: Vec::new(),
        }),
    }
}

/// The tree of rows that have these `parents`, with its names, and the row of each node.
fn number(
    records: &mut Records,
    parents: Vec<u32>,
    echoes: &[RepeatedRow],
    columns: &ChosenColumns<'_>,
    settings: &TreeSettings,
) -> Result<(Hierarchy, Vec<u32>)> {
    let has_levels = matches!(columns.shape, Shape::Levels(_));
    let roots = if settings.options.join_roots || has_levels || settings.options.subtree.is_some() {
        Roots::Joined
    } else {
        Roots::One
    };
    let Numbering { rows, parents } = order::parents_first(records, parents, roots)?;
    let tree = Tree::from_checked(parents);
    let has_unnamed_teams =
        columns.shape == Shape::Nested || records.id(rows[0] as usize).is_empty();
    let sharing = (!echoes.is_empty()).then(|| repeats::sharing(records, &tree, &rows, echoes));
    let ids = take(&mut records.ids).into_strings();
    let mut names = Names::new(ids, pick(&records.id_of_row, &rows))
        .at_positions(rows.clone())
        .with_lengths(take(&mut records.id_lengths))
        .with_labels(take(&mut records.labels));
    // In these shapes, rows with one id have become one node.
    if !matches!(columns.shape, Shape::ParentColumn(_) | Shape::Paths(_)) {
        names.mark_repeats(&tree);
    }
    if has_unnamed_teams {
        names.add_stand_ins(&tree);
    }
    let mut hierarchy = Hierarchy::new(tree, names, "a table");
    hierarchy.sharing = sharing.transpose()?.map(Arc::new);
    Ok((hierarchy, rows))
}

/// Records which sheet, header and columns were read, for the user to confirm.
fn add_column_facts(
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
