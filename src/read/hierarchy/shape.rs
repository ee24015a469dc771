//! How a table says which row is under which, and which column names the rows.

use super::holders;
use super::pair::{Candidates, Pair};
use super::sample::SampleRows;
use crate::message::{Error, Result};
use crate::named::Role;
use crate::named::words::quote;
use crate::options::{
    DEPTH_COLUMN, ID_COLUMN, LEVEL_COLUMNS, PARENT_COLUMN, PATH_SEPARATOR, Problem, WEIGHT_COLUMN,
};
use crate::read::TreeSettings;
use crate::read::table::{Table, indent};
use std::collections::HashSet;

/// What may join the parts of a path, the likeliest first.
const SEPARATORS: [&str; 5] = ["/", "\\", " > ", "::", "."];

/// How a table says which row is under which.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Shape<'a> {
    /// This column holds the id of each row's parent.
    ParentColumn(usize),
    /// Ids are paths, whose parts this separator joins.
    Paths(&'a str),
    /// Each row is a path, whose parts are in these columns.
    Levels(Vec<usize>),
    /// Each row follows its parent, and this column holds its depth.
    Depths(usize),
    /// Each row follows its parent, and is indented further in this column.
    Indented(usize),
    /// The format puts each row inside its parent.
    Nested,
    /// No row is under another. This column, if there is one, holds the weights.
    Flat(Option<usize>),
}

/// A table's shape, and its column of ids. Rows of levels have none, and nested ones may have none.
pub struct Layout<'a> {
    pub shape: Shape<'a>,
    pub id: Option<usize>,
}

impl<'a> Layout<'a> {
    /// The layout that an option asks for, or else the one that the table shows.
    pub fn choose(
        table: &Table,
        sample: &SampleRows<'_>,
        settings: &'a TreeSettings,
    ) -> Result<Self> {
        let header = sample.header;
        let wanted = &settings.wanted();
        let id = header.named(wanted, Role::Id)?;
        let flat = |weights: Option<usize>| {
            if weights.is_none() {
                holders::require_header(header, wanted)?;
            }
            let id = holders::name_column(sample, id, weights, settings)?;
            Ok(Self::new(Shape::Flat(weights), Some(id)))
        };
        if header.is_turned_off(wanted, Role::Parent) {
            return flat(holders::weight_column(table, header, wanted)?);
        }
        let parent = header.named(wanted, Role::Parent)?;
        let levels = header.all_named(wanted, Role::Level)?;
        if !levels.is_empty() {
            return Ok(Self::new(Shape::Levels(levels), None));
        }
        if let Some(depth) = header.named(wanted, Role::Depth)? {
            return Self::of_depths(sample, depth, id);
        }
        if let Some(separator) = wanted.path_separator {
            return Self::of_paths(sample, separator, id);
        }
        if table.nesting.is_some() && parent.is_none() {
            let id = id.or(header.titled("name"));
            let id = id.or_else(|| fullest_name(sample));
            return Ok(Self::new(Shape::Nested, id));
        }

        let candidates = Candidates::new(sample, id, parent);
        if let Some(pair) = candidates.linked_pair()? {
            return Ok(Self::of_pair(pair));
        }
        if !candidates.has_parents()
            && let Some(indented) = Self::of_indentation(table, sample, id)
        {
            return Ok(indented);
        }
        if let Some(pair) = candidates.titled_pair() {
            return Ok(Self::of_pair(pair));
        }
        if settings.problem == Some(Problem::Prune) || header.width == 1 {
            return Err(no_parents(sample));
        }
        let weights = holders::weight_column(table, header, wanted)?;
        if weights.is_some() && !candidates.may_link() && !may_be_outline_or_paths(sample) {
            return flat(weights);
        }
        let error = or_flat(no_parents(sample));
        Err(match weights {
            Some(_) => error,
            None => error.and(&format!(", or name its weights with {WEIGHT_COLUMN}")),
        })
    }

    fn new(shape: Shape<'a>, id: Option<usize>) -> Self {
        Self { shape, id }
    }

    fn of_pair(Pair { id, parent }: Pair) -> Self {
        Self::new(Shape::ParentColumn(parent), Some(id))
    }

    /// The paths are in a column with a usual title in which the `separator` occurs, or else in the
    /// only one in which it does.
    fn of_paths(sample: &SampleRows<'_>, separator: &'a str, named: Option<usize>) -> Result<Self> {
        let header = sample.header;
        let has_paths = |&column: &usize| sample.cells(column).any(|id| id.contains(separator));
        let usual = header.usual(Role::Id).into_iter().find(has_paths);
        let mut others = sample.besides_amounts();
        // Further down a long table there may be paths, though its first rows are all at the top.
        if sample.is_whole || others.iter().any(has_paths) {
            others.retain(has_paths);
        }
        let id = match named.or(usual) {
            None => header.only(&others, Role::Id)?,
            id => id.filter(|id| has_paths(id) || !sample.is_whole),
        };
        let why = || format!("no id holds {}", quote(separator));
        let id = id.ok_or_else(|| PATH_SEPARATOR.error(why()))?;
        Ok(Self::new(Shape::Paths(separator), Some(id)))
    }

    fn of_depths(sample: &SampleRows<'_>, depth: usize, named: Option<usize>) -> Result<Self> {
        let mut others = sample.besides_amounts();
        others.retain(|&column| column != depth);
        let id = match named.or_else(|| fullest_name(sample)) {
            None => sample.header.only(&others, Role::Id)?,
            id => id,
        };
        Ok(Self::new(Shape::Depths(depth), id))
    }

    /// An outline in a column of names, or else in the first. A column of numbers is none, since
    /// numbers are padded to line up.
    fn of_indentation(
        table: &Table,
        sample: &SampleRows<'_>,
        named: Option<usize>,
    ) -> Option<Self> {
        let mut names = named.into_iter().chain(sample.usual_names()).chain([0]);
        let column = names.find(|&column| {
            indent::is_outline(&table.first, sample.header.start, column)
                && !sample.has_numbers(column)
        })?;
        let id = named.or_else(|| fullest_name(sample)).unwrap_or(column);
        Some(Self::new(Shape::Indented(column), Some(id)))
    }
}

/// The column with the most usual title for a name, preferring one with no empty cell.
fn fullest_name(sample: &SampleRows<'_>) -> Option<usize> {
    let usual = sample.usual_names();
    let is_full = |&column: &usize| sample.cells(column).all(|cell| !cell.is_empty());
    let full = usual.iter().copied().find(is_full);
    full.or(usual.first().copied())
}

/// Adds to an `error` about parents that the table may have none.
pub fn or_flat(error: Error) -> Error {
    error.and(&format!(
        "; if it is a flat list, pass {}",
        PARENT_COLUMN.to("none")
    ))
}

/// Whether a title or the names suggest a tree without a column of parents.
fn may_be_outline_or_paths(sample: &SampleRows<'_>) -> bool {
    let header = sample.header;
    let has_title = |role| !header.usual(role).is_empty();
    let is_separator = |mark| match mark {
        "." => has_dotted_child(sample),
        _ => has_paths(sample, mark),
    };
    has_title(Role::Depth) || has_title(Role::Level) || SEPARATORS.into_iter().any(is_separator)
}

/// Whether one name extends another by a dot, as `1.2` does `1`. Dots alone say little, since
/// domains and e-mail addresses have them.
fn has_dotted_child(sample: &SampleRows<'_>) -> bool {
    let mut columns = sample.header.usual(Role::Id).into_iter().chain([0]);
    columns.any(|column| {
        let names: HashSet<&str> = sample.cells(column).collect();
        let mut splits = names.iter().filter_map(|name| name.rsplit_once('.'));
        splits.any(|(start, end)| !end.is_empty() && names.contains(start))
    })
}

/// The error for a table that shows no tree, with the option that is likeliest to read it.
fn no_parents(sample: &SampleRows<'_>) -> Error {
    let header = sample.header;
    let separator = SEPARATORS.into_iter().find(|mark| has_paths(sample, mark));
    let outline = format!("if each row has its depth, pass {DEPTH_COLUMN}");
    let advice = match separator {
        _ if !header.usual(Role::Depth).is_empty() => outline,
        Some(separator) => format!(
            "if the ids are paths, pass {}",
            PATH_SEPARATOR.to(separator)
        ),
        None if header.width == 1 => {
            return header.place.error(format!(
                "this is a list of names, which says nothing of parents; add a column of parents, \
                 indent each name under its parent, or pass {PATH_SEPARATOR} if the names are paths"
            ));
        }
        None => format!("if each level has a column, pass {LEVEL_COLUMNS}; {outline}"),
    };
    header.place.error(format!(
        "no title says which column holds the parents, and the cells do not settle it; {}; \
         {advice}; otherwise pass {ID_COLUMN} and {PARENT_COLUMN}, with a title or a number from 1",
        header.listing()
    ))
}

/// Whether most cells hold the `separator`, in some column that may be the ids.
fn has_paths(sample: &SampleRows<'_>, separator: &str) -> bool {
    let mut columns = sample.header.usual(Role::Id).into_iter().chain([0]);
    columns.any(|column| {
        let paths = sample.cells(column).filter(|cell| cell.contains(separator));
        paths.count() * 2 > sample.rows.len()
    })
}
