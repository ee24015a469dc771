//! Shapes and text. Colours and strokes are left to the style sheet, by class.

use super::label::{FONT, Label, text_width};
use crate::named::words::printable;
use crate::write::Listing;
use std::fmt::{self, Write};

/// A place on a canvas: x to the right, and y down.
pub type Position = (f64, f64);
/// A width and a height.
type Size = (f64, f64);

/// What a legend can show.
#[derive(Clone, Copy)]
pub enum Symbol {
    Dot,
    Cross,
    Card,
    Line,
    Arrow,
    Fan,
}

struct LegendEntry {
    symbol: Symbol,
    class: &'static str,
    meaning: String,
}

/// A part of a drawing that stands for more than it shows.
pub struct Fold {
    /// The upper left corner.
    pub corner: Position,
    pub size: Size,
    /// What it hides, if that was asked for.
    pub listing: Option<Listing>,
}

/// A drawing that starts at the origin and grows to hold what is put on it.
#[derive(Default)]
pub struct Canvas {
    pub body: String,
    pub width: f64,
    pub height: f64,
    pub folds: Vec<Fold>,
    legend: Vec<LegendEntry>,
}

impl Canvas {
    /// Adds an `element`, and grows to hold its lower right corner.
    fn put(&mut self, (right, bottom): Position, element: fmt::Arguments<'_>) {
        self.width = self.width.max(right);
        self.height = self.height.max(bottom);
        writeln!(self.body, "{element}").expect("a string takes any text");
    }

    /// Straight lines through the `positions`.
    pub fn line(&mut self, class: &str, positions: &[Position]) {
        let right = positions.iter().map(|&(x, _)| x).fold(0.0, f64::max);
        let bottom = positions.iter().map(|&(_, y)| y).fold(0.0, f64::max);
        let steps: Vec<String> = positions
            .iter()
            .map(|(x, y)| format!("{x:.1},{y:.1}"))
            .collect();
        let path = steps.join(" ");
        let element = format_args!(r#"<path class="{class}" d="M{path}"/>"#);
        self.put((right, bottom), element);
    }

    /// A line that leaves and arrives level.
    pub fn bend(&mut self, class: &str, (x, y): Position, (to_x, to_y): Position) {
        let middle = x.midpoint(to_x);
        let path = format_args!(
            "M{x:.1},{y:.1}C{middle:.1},{y:.1} {middle:.1},{to_y:.1} {to_x:.1},{to_y:.1}"
        );
        let element = format_args!(r#"<path class="line {class}" d="{path}"/>"#);
        self.put((to_x, to_y), element);
    }

    /// A line through the `positions`, whose last stretch runs to the right and ends in a head.
    pub fn arrow(&mut self, class: &str, positions: &[Position]) {
        let Some((&(x, y), before)) = positions.split_last() else {
            return;
        };
        // The shaft stops inside the head, so that it does not blunt the tip.
        let shaft = [before, &[(x - 6.0, y)]].concat();
        let head = [(x - 9.0, y - 5.0), (x, y), (x - 9.0, y + 5.0)];
        self.line(&format!("line {class}"), &shaft);
        self.line(&format!("head {class}"), &head);
    }

    /// A triangle that opens to the right, for a folded group.
    pub fn fan(&mut self, class: &str, (x, y): Position, end: f64) {
        let corners = [(x, y), (end, y - 6.0), (end, y + 6.0), (x, y)];
        self.line(&format!("fan {class}"), &corners);
    }

    pub fn dot(&mut self, class: &str, (x, y): Position) {
        let element =
            format_args!(r#"<circle class="dot {class}" cx="{x:.1}" cy="{y:.1}" r="4.5"/>"#);
        self.put((x + 5.0, y + 5.0), element);
    }

    pub fn cross(&mut self, class: &str, (x, y): Position) {
        let path = format_args!("M{:.1},{:.1}l7,7m0,-7l-7,7", x - 3.5, y - 3.5);
        let element = format_args!(r#"<path class="cross {class}" d="{path}"/>"#);
        self.put((x + 5.0, y + 5.0), element);
    }

    /// A rounded box, given by its upper left corner.
    pub fn card(&mut self, class: &str, corner: Position, size: Size) {
        let class = format!(r#"class="card {class}""#);
        self.rect(&class, corner, size, r#"rx="5""#);
    }

    /// An unseen box for a report's script, given by its upper left corner.
    pub fn area(&mut self, attributes: &str, corner: Position, size: Size) {
        self.rect(attributes, corner, size, r#"fill="none""#);
    }

    /// A rectangle with attributes that go `before` and `after` those of its place.
    fn rect(&mut self, before: &str, (x, y): Position, (width, height): Size, after: &str) {
        let place =
            format_args!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        let element = format_args!("<rect {before} {place} {after}/>");
        self.put((x + width, y + height), element);
    }

    /// A patch of colour, given by its upper left corner.
    pub fn swatch(&mut self, class: &str, (x, y): Position, (width, height): Size) {
        let corners = [
            (x, y),
            (x + width, y),
            (x + width, y + height),
            (x, y + height),
        ];
        self.line(&format!("swatch {class}"), &corners);
    }

    /// Text that is placed as a label is.
    pub fn text(&mut self, class: &str, at: Position, text: &str) {
        self.label(class, at, &Label::name(text, usize::MAX));
    }

    /// A label that is centred on `y` and starts at `x`, or has its `middle` or its `end` there if
    /// the class says so.
    pub fn label(&mut self, class: &str, (x, y): Position, label: &Label) {
        let right = if class.contains("end") {
            x
        } else if class.contains("middle") {
            x + label.width() / 2.0
        } else {
            x + label.width()
        };
        let baseline = y + FONT * 0.35;
        let markup = label.markup();
        let element =
            format_args!(r#"<text class="{class}" x="{x:.1}" y="{baseline:.1}">{markup}</text>"#);
        self.put((right, y + FONT * 0.7), element);
    }

    /// Puts another drawing on this one, moved `down`.
    pub fn place(&mut self, other: &Self, down: f64) {
        let group = format_args!("<g transform=\"translate(0 {down})\">\n{}</g>", other.body);
        self.put((other.width, down + other.height), group);
    }

    /// Adds to the legend what a `symbol` of this `class` means.
    pub fn add_to_legend(&mut self, symbol: Symbol, class: &'static str, meaning: &str) {
        self.legend.push(LegendEntry {
            symbol,
            class,
            meaning: meaning.into(),
        });
    }

    /// The legend in rows of about this `width`, with the drawing below it.
    pub fn with_legend(self, width: f64) -> Self {
        let mut whole = Self::default();
        let mut x = 0.0;
        let mut y = 10.0;
        for entry in &self.legend {
            if x > 0.0 && x + 30.0 + text_width(&entry.meaning) > width {
                x = 0.0;
                y += 22.0;
            }
            whole.symbol(entry, (x, y));
            whole.text("quiet", (x + 30.0, y), &entry.meaning);
            x += 42.0 + text_width(&entry.meaning);
        }
        let down = if self.legend.is_empty() {
            0.0
        } else {
            y + 26.0
        };
        whole.place(&self, down);
        whole
    }

    /// Each entry of the legend as the insides of a picture of 28 by 20, and its meaning.
    pub fn legend_entries(&self) -> Vec<(String, String)> {
        let mut entries = Vec::new();
        for entry in &self.legend {
            let mut canvas = Self::default();
            canvas.symbol(entry, (2.0, 10.0));
            entries.push((canvas.body, printable(&entry.meaning).into_owned()));
        }
        entries
    }

    fn symbol(&mut self, entry: &LegendEntry, (x, y): Position) {
        let class = entry.class;
        match entry.symbol {
            Symbol::Dot => self.dot(class, (x + 14.0, y)),
            Symbol::Cross => self.cross(class, (x + 14.0, y)),
            Symbol::Card => self.card(class, (x + 1.0, y - 7.0), (22.0, 14.0)),
            Symbol::Line => self.line(&format!("line {class}"), &[(x, y), (x + 24.0, y)]),
            Symbol::Arrow => self.arrow(class, &[(x, y), (x + 24.0, y)]),
            Symbol::Fan => self.fan(class, (x + 4.0, y), x + 22.0),
        }
    }
}
