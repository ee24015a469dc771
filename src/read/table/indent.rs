//! How far in a cell's text starts, which in an outline says what it is under.

use super::batch::{Batch, Row};

/// The columns that a tab stands for.
const TAB_WIDTH: usize = 4;
/// What may stand before an item of a list.
const BULLETS: [&str; 4] = ["- ", "* ", "+ ", "• "];
/// The lines that the command `tree` draws.
const BRANCHES: [char; 4] = ['│', '├', '└', '─'];

/// A cell of an outline.
pub struct Indented<'a> {
    /// The white space that the cell starts with.
    pub padding: &'a str,
    /// The column at which the name starts, from 0.
    pub width: usize,
    /// Without the padding, and without any bullet or branches.
    pub name: &'a str,
}

impl<'a> Indented<'a> {
    pub fn of(row: Row<'a>, column: usize) -> Self {
        let padding = row.padding(column);
        let cell = row.get(column);
        let is_drawn = |mark: char| BRANCHES.contains(&mark) || mark.is_whitespace();
        let item = cell.trim_start_matches(is_drawn);
        let after_bullet = BULLETS.iter().find_map(|bullet| item.strip_prefix(bullet));
        let name = after_bullet.unwrap_or(item).trim_start();
        let marks = &cell[..cell.len() - name.len()];
        Self {
            padding,
            width: padding.chars().chain(marks.chars()).map(width_of).sum(),
            name,
        }
    }
}

/// Whether the `column` is an outline from row `start` on: some of its cells start further in than
/// the first, and none further out.
pub fn is_outline(rows: &Batch, start: usize, column: usize) -> bool {
    let filled = rows.rows().skip(start);
    let filled = filled.filter(|row| !row.get(column).is_empty());
    let mut widths = filled.map(|row| Indented::of(row, column).width);
    let Some(first) = widths.next() else {
        return false;
    };
    widths.clone().any(|width| width > first) && widths.all(|width| width >= first)
}

fn width_of(mark: char) -> usize {
    if mark == '\t' { TAB_WIDTH } else { 1 }
}
