//! Where the items of a tree stand: to scale, in a column for each level, or as an outline.

use super::canvas::Canvas;
use super::fold::Item;
use super::label::Label;
use super::plot::round_step;
use crate::graph::Tree;
use crate::named::Figure;
use crate::named::words::grouped;

/// Where the root stands.
const LEFT: f64 = 2.0;
/// The space between columns.
pub const GAP: f64 = 40.0;
/// How much further right each level of an outline stands.
pub const INDENT: f64 = 16.0;

/// The distances from the root in a tree with lengths.
pub struct Scale {
    /// By node, as a share of the longest.
    pub shares: Vec<f32>,
    longest: f64,
    /// What the longest takes on the canvas.
    width: f64,
}

impl Scale {
    /// There is no scale for a tree whose lengths are all 0.
    pub fn of(tree: &Tree, lengths: &[f64], width: f64) -> Option<Self> {
        let mut distances = vec![0.0; lengths.len()];
        for (node, parent) in tree.branches() {
            distances[node] = distances[parent] + lengths[node];
        }
        let longest = distances.iter().copied().fold(0.0, f64::max);
        if longest <= 1e-300 {
            return None;
        }
        let shares = distances
            .iter()
            .map(|distance| (distance / longest) as f32)
            .collect();
        Some(Self {
            shares,
            longest,
            width,
        })
    }

    /// Where a `share` of the longest distance ends.
    pub fn x(&self, share: f64) -> f64 {
        LEFT + share * self.width
    }

    /// Draws a bar of a round length below all else.
    pub fn draw_bar(&self, canvas: &mut Canvas) {
        let length = round_step(self.longest / 8.0);
        let end = self.x(length / self.longest);
        let y = canvas.height + 20.0;
        canvas.line(
            "line axis",
            &[(LEFT, y - 4.0), (LEFT, y), (end, y), (end, y - 4.0)],
        );
        let caption = format!("a length of {}", grouped(Figure::Real(length)));
        canvas.text("quiet", (end + 8.0, y - 2.0), &caption);
    }
}

/// An item, with its looks and its place.
pub struct Placed {
    pub item: Item,
    pub label: Label,
    pub is_on: bool,
    /// Where the branch arrives.
    pub x: f64,
    pub y: f64,
    /// The width of the card there, or 0 if there is none.
    pub width: f64,
}

pub fn to_scale(placed: &mut [Placed], scale: &Scale) {
    for at in 0..placed.len() {
        let item = &placed[at].item;
        // A group has no branch of its own, so it fans out from its parent.
        placed[at].x = if item.is_group() {
            placed[item.parent].x
        } else {
            scale.x(scale.shares[item.node as usize].into())
        };
    }
    arrange_rows(placed, 19.0);
}

pub fn in_columns(placed: &mut [Placed]) {
    let levels = placed
        .iter()
        .map(|each| each.item.level + 1)
        .max()
        .unwrap_or(0);
    let mut x = LEFT;
    for level in 0..levels {
        let mut widest: f64 = 0.0;
        for each in placed.iter_mut().filter(|each| each.item.level == level) {
            each.x = x;
            // What ends its row may run on into the next column.
            if !each.item.is_last_in_row {
                widest = widest.max(each.width);
            }
        }
        x = x + widest + GAP;
    }
    arrange_rows(placed, 25.0);
}

/// Gives every item a row, which takes far less width than columns do.
pub fn as_outline(placed: &mut [Placed]) {
    for (row, each) in placed.iter_mut().enumerate() {
        each.x = LEFT + INDENT * each.item.level as f64;
        each.y = 25.0 * (row as f64 + 0.5);
    }
}

/// Gives a row to each item that ends one, and centres the others on their children.
fn arrange_rows(placed: &mut [Placed], row_height: f64) {
    let mut y = row_height / 2.0;
    for each in placed.iter_mut().filter(|each| each.item.is_last_in_row) {
        each.y = y;
        y += row_height;
    }
    for at in (0..placed.len()).rev() {
        let mut children = placed[at + 1..]
            .iter()
            .filter(|child| child.item.parent == at);
        if let Some(first) = children.next() {
            let last = children.next_back().unwrap_or(first);
            placed[at].y = first.y.midpoint(last.y);
        }
    }
}
