//! A tree from left to right: to scale if it has lengths, and otherwise with a column of cards for
//! each level.

use super::canvas::{Canvas, Symbol};
use super::fold::{Item, Sum, fold};
use super::label::Label;
use super::palette::Palette;
use super::plot::round_step;
use super::scene::{Sides, Terms};
use crate::graph::Tree;
use crate::named::Names;
use crate::named::words::{count, grouped, printable, shorten};
use crate::write::Figure;
use std::iter::successors;

/// Where the root stands.
const LEFT: f64 = 2.0;
/// The width of a tree to scale.
const SCALE_WIDTH: f64 = 560.0;
/// The space between columns.
const GAP: f64 = 40.0;
/// The space between a card's edge and its text.
const PADDING: f64 = 7.0;

/// The distances from the root in a tree with lengths.
struct Scale {
    /// By node, as a share of the longest.
    shares: Vec<f32>,
    longest: f64,
}

impl Scale {
    /// There is no scale for a tree whose lengths are all 0.
    fn of(tree: &Tree, lengths: &[f64]) -> Option<Self> {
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
        Some(Self { shares, longest })
    }

    /// Where a `share` of the longest distance ends.
    fn x(share: f64) -> f64 {
        LEFT + share * SCALE_WIDTH
    }

    /// Draws a bar of a round length below all else.
    fn draw_bar(&self, canvas: &mut Canvas) {
        let length = round_step(self.longest / 8.0);
        let end = Self::x(length / self.longest);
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
struct Placed {
    item: Item,
    label: Label,
    is_on: bool,
    /// Where the branch arrives.
    x: f64,
    y: f64,
    /// The width of the card there, or 0 if there is none.
    width: f64,
}

/// What is to be drawn.
struct Subject<'a> {
    sides: &'a Sides<'a>,
    names: &'a Names,
    scale: Option<Scale>,
    palette: Option<Palette<'a>>,
}

pub fn draw(sides: &Sides<'_>, names: &Names) -> Canvas {
    let scale = sides
        .lengths
        .and_then(|lengths| Scale::of(sides.tree, lengths));
    let items = fold(sides, scale.as_ref().map(|scale| &scale.shares[..]));
    let subject = Subject {
        sides,
        names,
        scale,
        palette: sides
            .groups
            .map(|groups| Palette::new(groups, sides, &items)),
    };
    let mut placed: Vec<Placed> = items
        .into_iter()
        .map(|item| subject.describe(item))
        .collect();
    match &subject.scale {
        Some(scale) => arrange_to_scale(&mut placed, scale),
        None => arrange_in_columns(&mut placed),
    }

    let mut canvas = Canvas::default();
    // The plan's branches go last, to lie on top where they overlap others.
    subject.draw_branches(&mut canvas, &placed, false);
    subject.draw_branches(&mut canvas, &placed, true);
    for (at, each) in placed.iter().enumerate() {
        subject.draw_item(&mut canvas, at, each);
    }
    if let Some(scale) = &subject.scale {
        scale.draw_bar(&mut canvas);
    }
    explain(&mut canvas, &sides.terms, &placed);
    if sides.sharing.is_some() {
        canvas.explain(
            Symbol::Dot,
            "shared",
            "one node, drawn in each of its places",
        );
    }
    if let Some(palette) = &subject.palette {
        palette.explain(&mut canvas);
    }
    canvas
}

impl Subject<'_> {
    /// Gives an item its looks, but no place yet.
    fn describe(&self, item: Item) -> Placed {
        let mut label = Label::default();
        let is_on = if item.is_group() {
            item.folded.is_some_and(|sum| sum.on > 0)
        } else {
            let most = if item.is_leaf() { 48 } else { 26 };
            label = Label::name(&self.name(&item), most).with_note(self.note(&item));
            self.sides.is_on[item.node as usize]
        };
        let has_card = !item.is_leaf() && self.scale.is_none() && !label.is_empty();
        let width = if has_card {
            label.width() + 2.0 * PADDING
        } else {
            0.0
        };
        Placed {
            item,
            label,
            is_on,
            x: 0.0,
            y: 0.0,
            width,
        }
    }

    /// A leaf is named in full, since a plan may list it. A card has room for less.
    fn name(&self, item: &Item) -> String {
        let node = self.sides.original(item.node);
        let name = match self.names.label(node) {
            _ if item.is_leaf() => self.names.display(node),
            "" => self.names.raw(node).into_owned(),
            label => label.into(),
        };
        match self.sides.tree.parent(item.node) {
            Some(parent) => without_path(&name, &self.names.raw(parent)).into(),
            None => name,
        }
    }

    fn note(&self, item: &Item) -> String {
        let mut note = (self.sides.note)(item.node);
        if let Some(groups) = self.sides.groups.filter(|_| item.is_leaf()) {
            let comma = if note.is_empty() { "" } else { ", " };
            note = format!(
                "{}{comma}{note}",
                printable(&shorten(groups.name_of(item.node), 30))
            );
        }
        // To scale, the branch's length shows how far down the node is.
        if item.skipped > 0 && self.scale.is_none() {
            if !note.is_empty() {
                note += ", ";
            }
            note += &format!("{} down", count(item.skipped + 1, "level"));
        }
        note
    }

    /// Draws the branches that are on the plan's side, or those that are not.
    fn draw_branches(&self, canvas: &mut Canvas, placed: &[Placed], are_on: bool) {
        let class = class(are_on, &self.sides.terms);
        let line = format!("line {class}");
        for each in &placed[1..] {
            let above = &placed[each.item.parent];
            if (each.is_on && above.is_on) != are_on {
                continue;
            }
            let end = (each.x, each.y);
            if self.scale.is_some() {
                canvas.line(&line, &[(above.x, above.y), (above.x, each.y), end]);
            } else {
                let fork = (each.x - GAP, above.y);
                canvas.line(&line, &[(above.x + above.width, above.y), fork]);
                canvas.bend(class, fork, end);
            }
        }
    }

    fn draw_item(&self, canvas: &mut Canvas, at: usize, each: &Placed) {
        let Placed { x, y, width, .. } = *each;
        let terms = &self.sides.terms;
        let class = class(each.is_on, terms);
        if width > 0.0 {
            canvas.card(class, (x, y - 10.0), (width, 20.0));
            canvas.label(
                &format!("{class} middle inside"),
                (x + width / 2.0, y),
                &each.label,
            );
        }
        if !each.item.is_group() && self.sides.is_shared(each.item.node) {
            canvas.dot("shared", (x - 7.0, y));
        }
        if let Some(sum) = each.item.folded {
            self.draw_folded(canvas, at, each, sum);
        } else if each.item.is_last_in_row {
            if !each.is_on && terms.is_cut {
                canvas.cross(class, (x + 4.0, y));
            } else if let Some(palette) = &self.palette {
                canvas.dot(palette.class(each.item.node), (x + 4.0, y));
            } else {
                canvas.dot(class, (x + 4.0, y));
            }
            canvas.label(class, (x + 15.0, y), &each.label);
        }
    }

    fn draw_folded(&self, canvas: &mut Canvas, at: usize, each: &Placed, sum: Sum) {
        let class = if sum.on > 0 { "on" } else { "off" };
        let start = each.x + each.width;
        let end = match self.scale {
            Some(_) => Scale::x(sum.far.into()).max(each.x + 8.0),
            None => start + 18.0,
        };
        canvas.fan(class, (start, each.y), end);
        let tally = tally(sum, &self.sides.terms, each.item.is_group());
        let mut x = end + 8.0;
        if let Some(palette) = &self.palette {
            x += palette.draw_bar(canvas, at, (x, each.y));
        }
        match self.clade(&each.item) {
            Some(clade) => canvas.label(
                class,
                (x, each.y),
                &Label::name(&clade, 40).with_note(tally),
            ),
            None => canvas.text(class, (x, each.y), &tally),
        }
    }

    /// The name of a fan that has no card, or that of the nearest clade that holds it.
    fn clade(&self, item: &Item) -> Option<String> {
        if self.scale.is_none() || item.is_group() {
            return None;
        }
        let mut lineage = successors(Some(item.node), |&node| self.sides.tree.parent(node));
        let named = lineage.find(|&node| !self.names.clade(node).is_empty())?;
        // Of several ranks in one label, the last says most.
        let name = self.names.clade(named).rsplit("; ").next()?;
        let is_own = named == item.node;
        (is_own || named > 0).then(|| {
            if is_own {
                name.into()
            } else {
                format!("in {name}")
            }
        })
    }
}

/// A path need not repeat its `parent`'s, unless that is too short to be worth leaving out.
fn without_path<'a>(name: &'a str, parent: &str) -> &'a str {
    match name.strip_prefix(parent) {
        Some(rest) if parent.len() > 3 && rest.starts_with(['/', '\\', '.', ':']) => rest,
        _ => name,
    }
}

fn arrange_to_scale(placed: &mut [Placed], scale: &Scale) {
    for at in 0..placed.len() {
        let item = &placed[at].item;
        // A group has no branch of its own, so it fans out from its parent.
        placed[at].x = if item.is_group() {
            placed[item.parent].x
        } else {
            Scale::x(scale.shares[item.node as usize].into())
        };
    }
    arrange_rows(placed, 19.0);
}

fn arrange_in_columns(placed: &mut [Placed]) {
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

fn class(is_on: bool, terms: &Terms) -> &'static str {
    if is_on {
        "on"
    } else if terms.is_cut {
        "cut"
    } else {
        "off"
    }
}

/// What a fan hides, in words: "3 of 40 tips kept". A group of siblings has so many "more".
fn tally(sum: Sum, terms: &Terms, is_group: bool) -> String {
    let mut units = count(sum.units as usize, terms.unit);
    if is_group {
        units = units.replacen(' ', " more ", 1);
    }
    match sum.on {
        0 => format!("{units} {}", terms.off),
        on if on == sum.units => format!("{units} {}", terms.on),
        on => format!("{} of {units} {}", grouped(on), terms.on),
    }
}

fn explain(canvas: &mut Canvas, terms: &Terms, placed: &[Placed]) {
    let off = if terms.is_cut {
        Symbol::Cross
    } else {
        Symbol::Dot
    };
    canvas.explain(Symbol::Dot, "on", terms.on);
    canvas.explain(off, class(false, terms), terms.off);
    if let Some(inner) = terms.inner {
        canvas.explain(Symbol::Card, "on", inner);
    }
    canvas.explain(Symbol::Line, "on", terms.branch);
    if placed.iter().any(|each| each.item.folded.is_some()) {
        canvas.explain(Symbol::Fan, "off", "folded group");
    }
}
