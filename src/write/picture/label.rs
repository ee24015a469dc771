//! Text in a picture: how wide it is, and how it is cut and escaped.

use crate::named::words::{printable, shorten};
use unicode_width::UnicodeWidthChar;

/// The size of text, as in the style sheet.
pub const FONT: f64 = 13.0;
/// The most characters of a tooltip.
const TOOLTIP: usize = 120;

/// A name cut to size, and a note after it.
pub struct Label {
    name: String,
    note: String,
    /// More of the name, if it was cut.
    tooltip: String,
}

impl Label {
    /// A `name` of at `most` so many characters.
    pub fn name(name: &str, most: usize) -> Self {
        let name = printable(name);
        let short = shorten(&name, most);
        let tooltip = if short == name {
            String::new()
        } else {
            shorten(&name, TOOLTIP).into()
        };
        Self {
            name: short.into(),
            note: String::new(),
            tooltip,
        }
    }

    pub fn with_note(self, note: String) -> Self {
        let note = if self.name.is_empty() || note.is_empty() {
            note
        } else {
            format!(" · {note}")
        };
        Self { note, ..self }
    }

    pub fn width(&self) -> f64 {
        text_width(&self.name) + text_width(&self.note)
    }

    /// The insides of a `text` element.
    pub fn markup(&self) -> String {
        let mut markup = escaped(&self.name);
        if !self.note.is_empty() {
            markup += &format!(r#"<tspan class="note">{}</tspan>"#, escaped(&self.note));
        }
        if !self.tooltip.is_empty() {
            markup += &format!("<title>{}</title>", escaped(&self.tooltip));
        }
        markup
    }
}

/// The reader's font is not known, so this errs on the wide side of the usual ones.
pub fn text_width(text: &str) -> f64 {
    FONT * text.chars().map(ems).sum::<f64>()
}

/// A letter's width, as a share of the font's size.
fn ems(letter: char) -> f64 {
    match letter {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '|' | ' ' | '!' | '·' => 0.32,
        'f' | 'r' | 't' | '(' | ')' | '/' | '-' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' => 1.0,
        'a'..='z' | '0'..='9' | '_' => 0.61,
        '!'..='~' | 'À'..='ž' => 0.78,
        // For other scripts, go by the columns that a terminal gives the letter.
        _ => match letter.width() {
            Some(0) => 0.0,
            Some(1) | None => 0.95,
            Some(_) => 1.25,
        },
    }
}

/// Text that stays text in XML and in HTML.
pub fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
