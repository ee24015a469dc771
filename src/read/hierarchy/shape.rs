//! How a table says which row is under which, and which column names the rows.

use super::pair::{Offered, Pair};
use super::sample::{Choice, Sample};
use crate::message::{Error, Result, setting, setting_to};
use crate::named::Role;
use crate::read::table::header::Wanted;
use crate::read::table::{Table, indent};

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
}

/// A table's shape, and its column of ids. Rows of levels have none, and nested ones may have none.
pub struct Layout<'a> {
    pub shape: Shape<'a>,
    pub id: Option<usize>,
}

impl<'a> Layout<'a> {
    /// The layout that a setting asks for, or else the one that the table shows.
    pub fn choose(table: &Table, sample: &Sample<'_>, wanted: &Wanted<'a>) -> Result<Choice<Self>> {
        let header = sample.header;
        let id = header.named(wanted, Role::Id)?;
        let parent = header.named(wanted, Role::Parent)?;
        let levels = header.all_named(wanted, Role::Level)?;
        if !levels.is_empty() {
            return Ok(Self::settled(Shape::Levels(levels), None));
        }
        if let Some(depth) = header.named(wanted, Role::Depth)? {
            return Ok(Self::of_depths(sample, depth, id));
        }
        if let Some(separator) = wanted.path_separator {
            return Ok(Self::of_paths(sample, separator, id));
        }
        if table.nesting.is_some() && parent.is_none() {
            let id = id.or(header.titled(&["name"]));
            let id = id.or_else(|| fullest_name(sample));
            return Ok(Self::settled(Shape::Nested, id));
        }

        let offered = Offered::new(sample, id, parent);
        if let Some(pair) = offered.linked_pair()? {
            return Ok(Self::of_pair(pair));
        }
        if !offered.has_parents()
            && let Some(indented) = Self::of_indentation(table, sample, id)
        {
            return Ok(indented);
        }
        let likeliest = offered.likeliest_pair().map(Self::of_pair);
        likeliest.ok_or_else(|| no_parents(sample))
    }

    fn settled(shape: Shape<'a>, id: Option<usize>) -> Choice<Self> {
        Choice::settled(Self { shape, id })
    }

    /// Ids in a `column` that nothing vouches for, unless the table has no other.
    fn guessed(sample: &Sample<'_>, shape: Shape<'a>, column: usize) -> Choice<Self> {
        let id = Some(column);
        if sample.header.width == 1 {
            return Self::settled(shape, id);
        }
        sample.guessed(Self { shape, id }, &[(Role::Id, column)])
    }

    fn of_pair(choice: Choice<Pair>) -> Choice<Self> {
        let Pair { id, parent } = choice.chosen;
        Choice {
            doubt: choice.doubt,
            ..Self::settled(Shape::ParentColumn(parent), Some(id))
        }
    }

    /// The paths are in the first column in which the `separator` occurs, those with a usual title
    /// coming first.
    fn of_paths(sample: &Sample<'_>, separator: &'a str, named: Option<usize>) -> Choice<Self> {
        let shape = Shape::Paths(separator);
        let has_paths = |&column: &usize| sample.cells(column).any(|id| id.contains(separator));
        let usual = sample.header.usual(Role::Id);
        if let Some(id) = named.or_else(|| usual.iter().copied().find(has_paths)) {
            return Self::settled(shape, Some(id));
        }
        let with_paths = sample.besides_numbers().into_iter().find(has_paths);
        let column = with_paths.or(usual.first().copied()).unwrap_or(0);
        Self::guessed(sample, shape, column)
    }

    fn of_depths(sample: &Sample<'_>, depth: usize, named: Option<usize>) -> Choice<Self> {
        let shape = Shape::Depths(depth);
        if let Some(id) = named.or_else(|| fullest_name(sample)) {
            return Self::settled(shape, Some(id));
        }
        let mut others = sample.besides_numbers();
        others.retain(|&column| column != depth);
        match others[..] {
            [first, _, ..] => Self::guessed(sample, shape, first),
            _ => Self::settled(shape, others.first().copied()),
        }
    }

    /// An outline in a column of names, or else in the first.
    fn of_indentation(
        table: &Table,
        sample: &Sample<'_>,
        named: Option<usize>,
    ) -> Option<Choice<Self>> {
        let is_outline =
            |&column: &usize| indent::is_outline(&table.first, sample.header.start, column);
        let mut names = named.into_iter().chain(sample.usual_names());
        if let Some(column) = names.find(is_outline) {
            let id = named.or_else(|| fullest_name(sample));
            return Some(Self::settled(Shape::Indented(column), id));
        }
        is_outline(&0).then(|| Self::guessed(sample, Shape::Indented(0), named.unwrap_or(0)))
    }
}

/// The column with the most usual title for a name. It is best if every row has one.
fn fullest_name(sample: &Sample<'_>) -> Option<usize> {
    let usual = sample.usual_names();
    let is_full = |&column: &usize| sample.cells(column).all(|cell| !cell.is_empty());
    let full = usual.iter().copied().find(is_full);
    full.or(usual.first().copied())
}

/// The error for a table that shows no tree, with the setting that is likeliest to read it.
fn no_parents(sample: &Sample<'_>) -> Error {
    let header = sample.header;
    let separator = SEPARATORS.into_iter().find(|mark| has_paths(sample, mark));
    let outline = format!("if each row has its depth, pass {}", Role::Depth.setting());
    let advice = match separator {
        _ if !header.usual(Role::Depth).is_empty() => outline,
        Some(separator) => format!(
            "if the ids are paths, pass {}",
            setting_to("path_separator", separator)
        ),
        None if header.width == 1 => {
            return Error::new(format!(
                "this is a list of names, which says nothing of parents; add a column of parents, \
                 indent each name under its parent, or pass {} if the names are paths",
                setting("path_separator")
            ));
        }
        None => format!(
            "if each level has a column, pass {}; {outline}",
            Role::Level.setting()
        ),
    };
    Error::new(format!(
        "no column is seen to hold parents; {}; {advice}; otherwise pass {} and {}, with a title or \
         a number from 1",
        header.listing(),
        Role::Id.setting(),
        Role::Parent.setting(),
    ))
}

/// Whether most cells hold the `separator`, in some column that may be the ids.
fn has_paths(sample: &Sample<'_>, separator: &str) -> bool {
    let mut columns = sample.header.usual(Role::Id).into_iter().chain([0]);
    columns.any(|column| {
        let paths = sample.cells(column).filter(|cell| cell.contains(separator));
        paths.count() * 2 > sample.rows.len()
    })
}
