//! Shapes and text. Colours and strokes are left to the style sheet, by class.

use crate::named::words::{printable, shorten};
use std::fmt::{self, Write};
use unicode_width::UnicodeWidthChar;

/// The size of text, as in the style sheet.
const FONT: f64 = 13.0;

pub type Point = (f64, f64);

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

/// A drawing that starts at the origin and grows to hold what is put on it.
#[derive(Default)]
pub struct Canvas {
    pub body: String,
    pub width: f64,
    pub height: f64,
    pub legend: Vec<(Symbol, &'static str, String)>,
}

impl Canvas {
    fn put(&mut self, (right, bottom): Point, element: fmt::Arguments<'_>) {
        (self.width, self.height) = (self.width.max(right), self.height.max(bottom));
        let _ = writeln!(self.body, "{element}");
    }

    /// Straight lines through the `points`.
    pub fn line(&mut self, class: &str, points: &[Point]) {
        let corner = points
            .iter()
            .fold((0.0, 0.0), |(x, y), point| (point.0.max(x), point.1.max(y)));
        let steps: Vec<String> = points
            .iter()
            .map(|(x, y)| format!("{x:.1},{y:.1}"))
            .collect();
        self.put(
            corner,
            format_args!(r#"<path class="{class}" d="M{}"/>"#, steps.join(" ")),
        );
    }

    /// A line that leaves and arrives level.
    pub fn bend(&mut self, class: &str, (x, y): Point, (to_x, to_y): Point) {
        let middle = x.midpoint(to_x);
        let path = format_args!(
            "M{x:.1},{y:.1}C{middle:.1},{y:.1} {middle:.1},{to_y:.1} {to_x:.1},{to_y:.1}"
        );
        self.put(
            (to_x, to_y),
            format_args!(r#"<path class="line {class}" d="{path}"/>"#),
        );
    }

    /// A line through the `points`, whose last stretch runs to the right and ends in a head.
    pub fn arrow(&mut self, class: &str, points: &[Point]) {
        let Some((&(x, y), before)) = points.split_last() else {
            return;
        };
        self.line(
            &format!("line {class}"),
            &[before, &[(x - 6.0, y)]].concat(),
        );
        self.line(
            &format!("head {class}"),
            &[(x - 9.0, y - 5.0), (x, y), (x - 9.0, y + 5.0)],
        );
    }

    /// A triangle that opens to the right, for a folded group.
    pub fn fan(&mut self, class: &str, (x, y): Point, end: f64) {
        self.line(
            &format!("fan {class}"),
            &[(x, y), (end, y - 6.0), (end, y + 6.0), (x, y)],
        );
    }

    pub fn dot(&mut self, class: &str, (x, y): Point) {
        self.put(
            (x + 5.0, y + 5.0),
            format_args!(r#"<circle class="dot {class}" cx="{x:.1}" cy="{y:.1}" r="4.5"/>"#),
        );
    }

    pub fn cross(&mut self, class: &str, (x, y): Point) {
        let path = format_args!("M{:.1},{:.1}l7,7m0,-7l-7,7", x - 3.5, y - 3.5);
        self.put(
            (x + 5.0, y + 5.0),
            format_args!(r#"<path class="cross {class}" d="{path}"/>"#),
        );
    }

    pub fn card(&mut self, class: &str, (x, y): Point, (width, height): Point) {
        let place =
            format_args!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        self.put(
            (x + width, y + height),
            format_args!(r#"<rect class="card {class}" {place} rx="5"/>"#),
        );
    }

    /// Text that starts at `x`, or has its `middle` or its `end` there if the class says so, centred on `y`.
    pub fn text(&mut self, class: &str, at: Point, text: &str) {
        self.label(class, at, &Label::new(text, usize::MAX, String::new()));
    }

    pub fn label(&mut self, class: &str, (x, y): Point, label: &Label) {
        let part = |tag: &str, attributes: &str, text: &str| match text {
            "" => String::new(),
            _ => format!("<{tag}{attributes}>{}</{tag}>", escaped(text)),
        };

        let (name, note) = (
            escaped(&label.name),
            part("tspan", r#" class="note""#, &label.note),
        );
        let share = if class.contains("end") {
            0.0
        } else if class.contains("middle") {
            0.5
        } else {
            1.0
        };
        let place = format_args!(r#"x="{x:.1}" y="{:.1}""#, y + FONT * 0.35);
        let element = format_args!(
            r#"<text class="{class}" {place}>{name}{note}{}</text>"#,
            part("title", "", &label.whole)
        );
        self.put((x + share * label.width(), y + FONT * 0.7), element);
    }

    /// The legend in rows of about this `width`, with the drawing below it.
    pub fn with_legend(self, width: f64) -> Self {
        let (mut whole, mut x, mut y) = (Self::default(), 0.0, 10.0);
        for (symbol, class, meaning) in &self.legend {
            if x > 0.0 && x + 30.0 + text_width(meaning) > width {
                (x, y) = (0.0, y + 22.0);
            }
            match symbol {
                Symbol::Dot => whole.dot(class, (x + 14.0, y)),
                Symbol::Cross => whole.cross(class, (x + 14.0, y)),
                Symbol::Card => whole.card(class, (x + 1.0, y - 7.0), (22.0, 14.0)),
                Symbol::Line => whole.line(&format!("line {class}"), &[(x, y), (x + 24.0, y)]),
                Symbol::Arrow => whole.arrow(class, &[(x, y), (x + 24.0, y)]),
                Symbol::Fan => whole.fan(class, (x + 4.0, y), x + 22.0),
            }
            whole.text("quiet", (x + 30.0, y), meaning);
            x += 42.0 + text_width(meaning);
        }
        whole.place(
            &self,
            if self.legend.is_empty() {
                0.0
            } else {
                y + 26.0
            },
        );
        whole
    }

    /// Puts another drawing on this one, moved `down`.
    pub fn place(&mut self, other: &Self, down: f64) {
        let group = format_args!("<g transform=\"translate(0 {down})\">\n{}</g>", other.body);
        self.put((other.width, down + other.height), group);
    }
}

/// A name cut to size, and a note after it.
#[derive(Default)]
pub struct Label {
    name: String,
    note: String,
    /// The name for a tooltip, if it was cut.
    whole: String,
}

impl Label {
    pub fn new(name: &str, most: usize, note: String) -> Self {
        let name = &*printable(name);
        let short = shorten(name, most);
        let note = if name.is_empty() || note.is_empty() {
            note
        } else {
            format!(" · {note}")
        };
        Self {
            whole: if short == name {
                String::new()
            } else {
                shorten(name, 120).into()
            },
            name: short.into(),
            note,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.name.is_empty() && self.note.is_empty()
    }

    pub fn width(&self) -> f64 {
        text_width(&self.name) + text_width(&self.note)
    }
}

/// The reader's font is not known, so this errs on the wide side of the usual ones.
pub fn text_width(text: &str) -> f64 {
    let ems = |letter: char| match letter {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '|' | ' ' | '!' | '·' => 0.32,
        'f' | 'r' | 't' | '(' | ')' | '/' | '-' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' => 1.0,
        'a'..='z' | '0'..='9' | '_' => 0.61,
        '!'..='~' | 'À'..='ž' => 0.78,
        _ => [0.0, 0.95, 1.25][letter.width().unwrap_or(1).min(2)],
    };
    FONT * text.chars().map(ems).sum::<f64>()
}

/// Text that stays text in XML and in HTML.
pub fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
