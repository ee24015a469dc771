//! A tree from left to right: to scale if it has lengths, and otherwise with a column of cards for each level.

use super::canvas::{Canvas, Label, Point, Symbol};
use super::fold::{Item, Sum, fold};
use super::plot::round_step;
use super::scene::{Sides, Terms};
use crate::graph::NONE;
use crate::named::Names;
use crate::named::words::{count, grouped};
use crate::write::Figure;

/// The width of a tree to scale, the space between columns, and a card's padding.
const SCALE_WIDTH: f64 = 560.0;
const GAP: f64 = 40.0;
const PADDING: f64 = 7.0;

struct Placed {
    item: Item,
    label: Label,
    is_on: bool,
    /// Where the branch arrives, and the width of the card there, if there is one.
    at: Point,
    width: f64,
}

pub fn draw(sides: &Sides<'_>, names: &Names) -> Canvas {
    let (distances, longest) = sides
        .lengths
        .and_then(|lengths| distances(sides, lengths))
        .unzip();
    let (distances, mut canvas) = (distances.as_deref(), Canvas::default());
    let mut placed: Vec<Placed> = fold(sides, distances)
        .into_iter()
        .map(|item| describe(item, sides, names, longest.is_some()))
        .collect();
    arrange(&mut placed, distances);

    for wanted in [false, true] {
        for each in placed
            .iter()
            .skip(1)
            .filter(|each| (each.is_on && placed[each.item.parent].is_on) == wanted)
        {
            let (above, class) = (&placed[each.item.parent], class(wanted, &sides.terms));
            match longest {
                Some(_) => canvas.line(
                    &format!("line {class}"),
                    &[above.at, (above.at.0, each.at.1), each.at],
                ),
                None => {
                    let (start, y) = (above.at.0 + above.width, above.at.1);
                    canvas.line(
                        &format!("line {class}"),
                        &[(start, y), (each.at.0 - GAP, y)],
                    );
                    canvas.bend(class, (each.at.0 - GAP, y), each.at);
                }
            }
        }
    }
    placed
        .iter()
        .for_each(|each| draw_item(&mut canvas, each, &sides.terms, longest.is_some()));
    if let Some(longest) = longest {
        let (step, y) = (round_step(longest / 8.0), canvas.height + 20.0);
        let end = 2.0 + step / longest * SCALE_WIDTH;
        canvas.line(
            "line axis",
            &[(2.0, y - 4.0), (2.0, y), (end, y), (end, y - 4.0)],
        );
        canvas.text(
            "quiet",
            (end + 8.0, y - 2.0),
            &format!("a length of {}", grouped(Figure::Real(step))),
        );
    }

    let terms = &sides.terms;
    let off = if terms.is_cut {
        Symbol::Cross
    } else {
        Symbol::Dot
    };
    canvas.legend = vec![
        (Symbol::Dot, "on", terms.on.into()),
        (off, class(false, terms), terms.off.into()),
    ];
    canvas
        .legend
        .extend(terms.inner.map(|inner| (Symbol::Card, "on", inner.into())));
    canvas
        .legend
        .push((Symbol::Line, "on", terms.branch.into()));
    if placed.iter().any(|each| each.item.folded.is_some()) {
        canvas
            .legend
            .push((Symbol::Fan, "off", "folded group".into()));
    }
    canvas
}

/// Each node's distance from the root as a share of the longest, and that longest, unless it is 0.
fn distances(sides: &Sides<'_>, lengths: &[f64]) -> Option<(Vec<f32>, f64)> {
    let mut distances = vec![0.0; lengths.len()];
    sides
        .tree
        .branches()
        .for_each(|(node, parent)| distances[node] = distances[parent] + lengths[node]);
    let longest = distances.iter().copied().fold(0.0, f64::max);
    (longest > 1e-300).then(|| {
        (
            distances
                .iter()
                .map(|distance| (distance / longest) as f32)
                .collect(),
            longest,
        )
    })
}

fn class(is_on: bool, terms: &Terms) -> &'static str {
    if is_on {
        "on"
    } else if terms.is_cut {
        "cut"
    } else {
        "off"
    }
}

fn describe(item: Item, sides: &Sides<'_>, names: &Names, is_to_scale: bool) -> Placed {
    let (node, is_leaf) = (item.node, item.is_last_in_row && item.folded.is_none());
    if node == NONE {
        let is_on = item.folded.is_some_and(|sum| sum.on > 0);
        return Placed {
            item,
            label: Label::default(),
            is_on,
            at: (0.0, 0.0),
            width: 0.0,
        };
    }
    let mut notes = Vec::from_iter(Some((sides.note)(node)).filter(|note| !note.is_empty()));
    notes.extend(
        (item.skipped > 0 && !is_to_scale)
            .then(|| format!("{} down", count(item.skipped + 1, "level"))),
    );
    let mut name = match names.label(node) {
        _ if is_leaf => names.display(node),
        "" => names.raw(node).into_owned(),
        label => label.into(),
    };
    // A path need not repeat its parent's.
    let above = sides
        .tree
        .parent(node)
        .map(|parent| names.raw(parent))
        .filter(|above| above.len() > 3);
    if let Some(rest) = above
        .and_then(|above| name.strip_prefix(&*above))
        .filter(|rest| rest.starts_with(['/', '\\', '.', ':']))
    {
        name = rest.into();
    }
    let label = Label::new(&name, if is_leaf { 48 } else { 26 }, notes.join(", "));
    let width = if is_leaf || is_to_scale || label.is_empty() {
        0.0
    } else {
        label.width() + 2.0 * PADDING
    };
    Placed {
        item,
        label,
        is_on: sides.is_on[node as usize],
        at: (0.0, 0.0),
        width,
    }
}

fn arrange(placed: &mut [Placed], distances: Option<&[f32]>) {
    let (row, mut columns) = (if distances.is_some() { 19.0 } else { 25.0 }, vec![2.0]);
    while let Some(widest) = placed
        .iter()
        .filter(|each| each.item.level + 1 == columns.len())
        .map(|each| {
            if each.item.is_last_in_row {
                0.0
            } else {
                each.width
            }
        })
        .reduce(f64::max)
    {
        columns.push(columns[columns.len() - 1] + widest + GAP);
    }
    let mut y = -row / 2.0;
    for at in 0..placed.len() {
        let Item {
            node,
            parent,
            level,
            is_last_in_row,
            ..
        } = placed[at].item;
        let x = match distances {
            Some(_) if node == NONE => placed[parent].at.0,
            Some(distances) => 2.0 + f64::from(distances[node as usize]) * SCALE_WIDTH,
            None => columns[level],
        };
        y += if is_last_in_row { row } else { 0.0 };
        placed[at].at = (x, y);
    }
    for at in (0..placed.len()).rev() {
        let mut rows = placed[at + 1..]
            .iter()
            .filter(|child| child.item.parent == at)
            .map(|child| child.at.1);
        if let Some(first) = rows.next() {
            placed[at].at.1 = first.midpoint(rows.next_back().unwrap_or(first));
        }
    }
}

fn draw_item(canvas: &mut Canvas, each: &Placed, terms: &Terms, is_to_scale: bool) {
    let (side, (x, y)) = (class(each.is_on, terms), each.at);
    if each.width > 0.0 {
        canvas.card(side, (x, y - 10.0), (each.width, 20.0));
        canvas.label(
            &format!("{side} middle inside"),
            (x + each.width / 2.0, y),
            &each.label,
        );
    }
    if let Some(sum) = each.item.folded {
        let (start, side) = (x + each.width, if sum.on > 0 { "on" } else { "off" });
        let end = if is_to_scale {
            (2.0 + f64::from(sum.far) * SCALE_WIDTH).max(x + 8.0)
        } else {
            start + 18.0
        };
        canvas.fan(side, (start, y), end);
        canvas.text(
            side,
            (end + 8.0, y),
            &tally(sum, terms, each.item.node == NONE),
        );
    } else if each.item.is_last_in_row {
        if !each.is_on && terms.is_cut {
            canvas.cross(side, (x + 4.0, y))
        } else {
            canvas.dot(side, (x + 4.0, y))
        }
        canvas.label(side, (x + 15.0, y), &each.label);
    }
}

fn tally(sum: Sum, terms: &Terms, is_rest: bool) -> String {
    let units = count(sum.units as usize, terms.unit).replacen(
        ' ',
        if is_rest { " more " } else { " " },
        1,
    );
    match sum.on {
        0 => format!("{units} {}", terms.off),
        on if on == sum.units => format!("{units} {}", terms.on),
        on => format!("{} of {units} {}", grouped(on), terms.on),
    }
}
