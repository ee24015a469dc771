//! Rows in outline order: each is under the nearest row above it that is less deep.

use crate::graph::NONE;
use crate::message::{Place, Result};
use crate::named::matcher::folded;
use crate::named::words::quote;
use crate::options::DEPTH_COLUMN;
use crate::read::table::Row;
use crate::read::table::indent::Indented;

/// An outline as far as it has been read.
#[derive(Default)]
pub struct Outline {
    /// By row; `NONE` for a root.
    pub parents: Vec<u32>,
    /// The last row and its ancestors, from the top down.
    open: Vec<Ancestor>,
    /// How much further in than its parent the first child is.
    first_step: Option<usize>,
    has_tabs: bool,
    has_spaces: bool,
}

#[derive(Clone, Copy)]
struct Ancestor {
    row: u32,
    depth: usize,
}

impl Outline {
    /// Adds a `row` whose depth is a number in this `column`.
    pub fn add_numbered(&mut self, row: Row<'_>, column: usize) -> Result<()> {
        let cell = row.get(column);
        // A bill of materials writes the depths 1 and 2 as `.1` and `..2`.
        let number = cell.trim_start_matches('.');
        let Ok(depth) = number.parse().or_else(|_| folded(number).parse()) else {
            return Err(row.place().error(format!(
                "{} is no depth; write a whole number, or pass another column to {DEPTH_COLUMN}",
                quote(cell)
            )));
        };
        if let Some(step) = self.add(depth, row.place())?
            && step > 1
        {
            return Err(row.place().error(format!(
                "this row has the depth {depth}, and the row above it {}; add the parent that is \
                 missing, or put the rows in outline order",
                depth - step
            )));
        }
        Ok(())
    }

    /// Adds a row whose depth is the indentation of this `cell`.
    pub fn add_indented(&mut self, cell: &Indented<'_>, place: Place) -> Result<()> {
        self.has_tabs |= cell.padding.contains('\t');
        self.has_spaces |= cell.padding.contains(' ');
        if self.has_tabs && self.has_spaces {
            return Err(place.error("both tabs and spaces indent the rows; use only one of them"));
        }
        if let Some(step) = self.add(cell.width, place)?
            && *self.first_step.get_or_insert(step) > 1
            && step == 1
        {
            return Err(place.error(format!(
                "{} may be under the row above, or beside it by a stray space; indent the rows \
                 evenly",
                quote(cell.name)
            )));
        }
        Ok(())
    }

    /// Adds a row, and returns how much deeper it is than the last, if it is that one's child.
    fn add(&mut self, depth: usize, place: Place) -> Result<Option<usize>> {
        let last = self.open.last();
        let step = last.and_then(|last| depth.checked_sub(last.depth));
        let ancestors = self.open.partition_point(|open| open.depth < depth);
        if let Some(sibling) = self.open.get(ancestors)
            && sibling.depth != depth
        {
            return Err(place.error(
                "this row is less deep than the one above, but level with none of that one's \
                 ancestors; give it the depth of its siblings",
            ));
        }
        self.open.truncate(ancestors);
        let row = self.parents.len() as u32;
        let parent = self.open.last().map_or(NONE, |parent| parent.row);
        self.parents.push(parent);
        self.open.push(Ancestor { row, depth });
        Ok(step.filter(|&step| step > 0))
    }
}
