//! What a cell's format says about its number.

use calamine::Style;

#[derive(Clone, Copy, Default)]
pub enum NumberFormat {
    #[default]
    Plain,
    /// A fraction is a share too.
    Percent,
    Date,
}

impl NumberFormat {
    /// What a format code such as `0.0%` makes of a number. `calamine` has told dates apart.
    pub fn of(style: &Style) -> Self {
        let Some(format) = &style.number_format else {
            return Self::Plain;
        };
        // Quoted, escaped and bracketed parts are decoration.
        let unquoted: String = format.format_code.split('"').step_by(2).collect();
        let code: String = unquoted.split(['[', ']']).step_by(2).collect();
        if code.replace("\\%", "").contains('%') || code.contains("?/") {
            Self::Percent
        } else {
            Self::Plain
        }
    }

    /// A stored number as text.
    pub fn show(self, number: f64) -> String {
        match self {
            Self::Plain => rounded(number).to_string(),
            Self::Percent => format!("{}%", rounded(number * 100.0)),
            // Excel turns a typed 2/3 into a date, which must not pass for a count.
            Self::Date => format!("{number} (a date)"),
        }
    }
}

/// The number to the 15 digits that Excel shows. A whole number may be an id, and keeps them all.
fn rounded(number: f64) -> f64 {
    if number.fract() == 0.0 {
        return number;
    }
    format!("{number:.14e}").parse().unwrap_or(number)
}
