//! Shapes and text. Colours and strokes are left to the style sheet, by class.

use super::label::{FONT, Label, text_width};
use super::look::{Shape, Tone};
use crate::named::words::printable;
use std::fmt::{self, Write};

/// A place on a canvas: x to the right, and y down.
pub type Position = (f64, f64);
/// A width and a height.
type Size = (f64, f64);

/// How much wider bold text is.
pub const BOLD: f64 = 1.1;

/// What a legend can show.
#[derive(Clone, Copy)]
pub enum Symbol {
    Mark(Shape),
    Card,
    Line,
    /// The tint past a limit.
    Limit,
}

struct LegendEntry {
    symbol: Symbol,
    class: &'static str,
    meaning: String,
}

/// A drawing that starts at the origin and grows to hold what is put on it.
#[derive(Default)]
pub struct Canvas {
    pub body: String,
    pub width: f64,
    pub height: f64,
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

    /// Lines of any `thickness` that lie within what else is drawn.
    pub fn path(&mut self, class: &str, data: &str, thickness: Option<f64>) {
        let thickness = thickness.map_or(String::new(), |it| format!(r#" stroke-width="{it}""#));
        let element = format_args!(r#"<path class="crisp {class}"{thickness} d="{data}"/>"#);
        self.put((0.0, 0.0), element);
    }

    /// A `shape` at so many times its usual `size`.
    pub fn mark(&mut self, shape: Shape, tone: Tone, position: Position, size: f64) {
        self.shape(shape, tone.class(), position, size);
    }

    fn shape(&mut self, shape: Shape, class: &str, (x, y): Position, size: f64) {
        if shape == Shape::None {
            return;
        }
        let path = shape.path();
        let transform = format_args!("translate({x:.0} {y:.0})scale({size})");
        let element =
            format_args!(r#"<path class="mark {class}" transform="{transform}" d="{path}"/>"#);
        self.put((x + 8.0, y + 8.0), element);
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
        } else if class.contains("strong") {
            x + label.width() * BOLD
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
            Symbol::Mark(shape) => self.shape(shape, class, (x + 15.0, y), 1.0),
            Symbol::Card => self.card(class, (x + 1.0, y - 7.0), (22.0, 14.0)),
            Symbol::Line => self.line(&format!("line {class}"), &[(x, y), (x + 24.0, y)]),
            Symbol::Limit => self.card("void", (x + 1.0, y - 7.0), (22.0, 14.0)),
        }
    }
}
