//! A tree from left to right: to scale if it has lengths, and otherwise with a column of cards for
//! each level, or on a narrow screen as an outline.

use super::arrange::{self, GAP, INDENT, Placed, Scale};
use super::canvas::{Canvas, Fold, Symbol};
use super::fold::{Item, Totals, fold};
use super::label::Label;
use super::palette::Palette;
use super::scene::{Terms, TreeScene};
use super::{Screen, hidden};
use crate::named::Names;
use crate::named::words::{count, grouped, printable, shorten};
use crate::write::Listing;
use std::iter::successors;

/// The space between a card's edge and its text.
const PADDING: f64 = 7.0;

/// Labels and draws the items of one tree.
struct Painter<'a> {
    sides: &'a TreeScene<'a>,
    names: &'a Names,
    screen: Screen,
    scale: Option<Scale>,
    palette: Option<Palette<'a>>,
}

/// Each folded group lists at `most` so many of the units that it hides.
pub fn draw(sides: &TreeScene<'_>, names: &Names, screen: Screen, most: usize) -> Canvas {
    let scale_width = screen.pick(560.0, 110.0);
    let scale = sides
        .lengths
        .and_then(|lengths| Scale::of(sides.tree, lengths, scale_width));
    let items = fold(sides, scale.as_ref().map(|scale| &scale.shares[..]));
    let has_listings = most > 0 && items.iter().any(|item| item.folded.is_some());
    let listings = has_listings.then(|| hidden::listings(sides, names, &items, most));
    let mut listings = listings.into_iter().flatten();
    let painter = Painter {
        sides,
        names,
        screen,
        scale,
        palette: sides
            .groups
            .map(|groups| Palette::new(groups, sides, &items)),
    };
    let mut placed: Vec<Placed> = items
        .into_iter()
        .map(|item| painter.describe(item))
        .collect();
    match &painter.scale {
        Some(scale) => arrange::to_scale(&mut placed, scale),
        None if screen == Screen::Narrow => arrange::as_outline(&mut placed),
        None => arrange::in_columns(&mut placed),
    }

    let mut canvas = Canvas::default();
    // The plan's branches go last, to lie on top where they overlap others.
    painter.draw_branches(&mut canvas, &placed, false);
    painter.draw_branches(&mut canvas, &placed, true);
    for (at, each) in placed.iter().enumerate() {
        painter.draw_item(&mut canvas, each);
        let listing = listings.next();
        if let Some(totals) = each.item.folded {
            let right = painter.draw_folded(&mut canvas, at, each, totals);
            canvas.folds.push(Fold {
                corner: (each.x, each.y - 9.5),
                size: (right - each.x, 19.0),
                listing: listing.map(|listing| Listing {
                    title: painter.fold_title(&placed, each, totals),
                    ..listing
                }),
            });
        }
    }
    if let Some(scale) = &painter.scale {
        scale.draw_bar(&mut canvas);
    }
    add_terms_to_legend(&mut canvas, &sides.terms, &placed);
    if sides.sharing.is_some() {
        let meaning = "one node, drawn in each of its places";
        canvas.add_to_legend(Symbol::Dot, "shared", meaning);
    }
    if let Some(palette) = &painter.palette {
        palette.add_to_legend(&mut canvas);
    }
    canvas
}

impl Painter<'_> {
    /// Gives an item its looks, but no place yet.
    fn describe(&self, item: Item) -> Placed {
        let mut label = Label::default();
        let is_on = if item.is_group() {
            item.folded.is_some_and(|totals| totals.on > 0)
        } else {
            let most = if item.is_leaf() {
                self.screen.pick(48, 28)
            } else {
                26
            };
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
        if item.is_leaf()
            && let Some(groups) = self.sides.groups
        {
            let comma = if note.is_empty() { "" } else { ", " };
            let group = shorten(groups.name_of(item.node), 30);
            note = format!("{}{comma}{note}", printable(&group));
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
            } else if self.screen == Screen::Narrow {
                let x = above.x + INDENT / 3.0;
                canvas.line(&line, &[(x, above.y), (x, each.y), end]);
                if above.width == 0.0 {
                    canvas.line(&line, &[(above.x, above.y), (x, above.y)]);
                }
            } else {
                let fork = (each.x - GAP, above.y);
                canvas.line(&line, &[(above.x + above.width, above.y), fork]);
                canvas.bend(class, fork, end);
            }
        }
    }

    fn draw_item(&self, canvas: &mut Canvas, each: &Placed) {
        let Placed { x, y, width, .. } = *each;
        let terms = &self.sides.terms;
        let class = class(each.is_on, terms);
        if width > 0.0 {
            canvas.card(class, (x, y - 10.0), (width, 20.0));
            let inside = format!("{class} middle inside");
            canvas.label(&inside, (x + width / 2.0, y), &each.label);
        }
        if !each.item.is_group() && self.sides.is_shared(each.item.node) {
            canvas.dot("shared", (x - 7.0, y));
        }
        if each.item.is_leaf() {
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

    /// Draws a fan and its words, and returns where they end.
    fn draw_folded(&self, canvas: &mut Canvas, at: usize, each: &Placed, totals: Totals) -> f64 {
        let class = if totals.on > 0 { "on" } else { "off" };
        let start = each.x + each.width;
        let end = match &self.scale {
            Some(scale) => scale.x(totals.farthest.into()).max(each.x + 8.0),
            None => start + 18.0,
        };
        canvas.fan(class, (start, each.y), end);
        let tally = tally(totals, &self.sides.terms, each.item.is_group());
        let mut x = end + 8.0;
        if let Some(palette) = &self.palette {
            x += palette.draw_bar(canvas, at, (x, each.y));
        }
        let clade = self.clade(&each.item);
        let label = match clade.filter(|_| self.screen == Screen::Wide) {
            Some(clade) => Label::name(&clade, 40).with_note(tally),
            None => Label::name(&tally, usize::MAX),
        };
        canvas.label(class, (x, each.y), &label);
        x + label.width()
    }

    /// What a fan is called once it is opened.
    fn fold_title(&self, placed: &[Placed], each: &Placed, totals: Totals) -> String {
        let is_group = each.item.is_group();
        let tally = tally(totals, &self.sides.terms, is_group);
        let top = if is_group {
            &placed[each.item.parent]
        } else {
            each
        };
        let name = match self.scale {
            Some(_) => self.clade(&top.item).unwrap_or_default(),
            None => self.name(&top.item),
        };
        if name.is_empty() {
            return tally;
        }
        format!("{}: {tally}", printable(&shorten(&name, 80)))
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
        if named == item.node {
            return Some(name.into());
        }
        // The root holds everything, so its name would say nothing.
        (named > 0).then(|| format!("in {name}"))
    }
}

/// A path need not repeat its `parent`'s, unless that is too short to be worth leaving out.
fn without_path<'a>(name: &'a str, parent: &str) -> &'a str {
    match name.strip_prefix(parent) {
        Some(rest) if parent.len() > 3 && rest.starts_with(['/', '\\', '.', ':']) => rest,
        _ => name,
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
fn tally(totals: Totals, terms: &Terms, is_group: bool) -> String {
    let mut units = count(totals.units as usize, terms.unit);
    if is_group {
        units = units.replacen(' ', " more ", 1);
    }
    match totals.on {
        0 => format!("{units} {}", terms.off),
        on if on == totals.units => format!("{units} {}", terms.on),
        on => format!("{} of {units} {}", grouped(on), terms.on),
    }
}

fn add_terms_to_legend(canvas: &mut Canvas, terms: &Terms, placed: &[Placed]) {
    let off = if terms.is_cut {
        Symbol::Cross
    } else {
        Symbol::Dot
    };
    canvas.add_to_legend(Symbol::Dot, "on", terms.on);
    canvas.add_to_legend(off, class(false, terms), terms.off);
    if let Some(inner) = terms.inner {
        canvas.add_to_legend(Symbol::Card, "on", inner);
    }
    canvas.add_to_legend(Symbol::Line, "on", terms.branch);
    if placed.iter().any(|each| each.item.folded.is_some()) {
        canvas.add_to_legend(Symbol::Fan, "off", "folded group");
    }
}
