//! What a cell's format says about its number.

use crate::read::table::notes::CellType;
use crate::read::table::numbers::CURRENCIES;
use calamine::{ExcelDateTime, ExcelDateTimeType, Style};

/// From here on, a float cannot tell whole numbers apart.
const INEXACT: f64 = (1u64 << 53) as f64;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum FormatKind {
    #[default]
    Plain,
    Percent,
    Fraction,
    Date,
}

#[derive(Default)]
pub struct NumberFormat {
    kind: FormatKind,
    /// How many decimal places are always shown.
    places: usize,
    /// The currency or other unit that is shown beside the number.
    pub unit: String,
}

impl NumberFormat {
    pub fn of(style: &Style) -> Self {
        let Some(format) = &style.number_format else {
            return Self::default();
        };
        let (pattern, mut unit) = split_code(&format.format_code);
        unit.retain(|letter| letter.is_alphabetic() || CURRENCIES.contains(letter));
        // `calamine` knows every other date, and the codes of all built-in formats but the Thai.
        let kind = match format.format_id {
            Some(67 | 68) if pattern == "General" => FormatKind::Percent,
            Some(69 | 70) if pattern == "General" => FormatKind::Fraction,
            Some(71..=81) if pattern == "General" => FormatKind::Date,
            _ if pattern.contains('%') => FormatKind::Percent,
            _ if pattern.contains('/') => FormatKind::Fraction,
            _ => FormatKind::Plain,
        };
        let (_, decimals) = pattern.split_once('.').unwrap_or_default();
        let places = decimals.bytes().take_while(|&byte| byte == b'0').count();
        Self { kind, places, unit }
    }

    /// A stored number as text.
    pub fn show(&self, number: f64) -> String {
        match self.kind {
            FormatKind::Plain => self.padded(rounded(number)),
            FormatKind::Fraction => rounded(number).to_string(),
            FormatKind::Percent => format!("{}%", rounded(number * 100.0)),
            FormatKind::Date => date(&ExcelDateTime::new(
                number,
                ExcelDateTimeType::DateTime,
                false,
            )),
        }
    }

    /// What a reader must know of the `number` besides its text.
    pub fn content(&self, number: f64) -> CellType {
        let is_plainly_whole = number.fract() == 0.0 && number.abs() < INEXACT;
        match self.kind {
            FormatKind::Fraction => CellType::Fraction,
            FormatKind::Date => CellType::Date,
            FormatKind::Plain if is_plainly_whole && self.unit.is_empty() => CellType::Text,
            _ => CellType::Number,
        }
    }

    /// The number with the zeros that the format puts after its fraction: as an id, 1.10 is not
    /// 1.1.
    fn padded(&self, number: f64) -> String {
        let mut text = number.to_string();
        if let Some((_, decimals)) = text.split_once('.') {
            text += &"0".repeat(self.places.saturating_sub(decimals.len()));
        }
        text
    }
}

/// A stored date as ISO writes it, with its time of day if it has one.
pub fn date(stored: &ExcelDateTime) -> String {
    // A spreadsheet's last day is in the year 9999.
    if stored.is_duration() || !(1.0..2_958_466.0).contains(&stored.as_f64()) {
        return format!("{} days", rounded(stored.as_f64()));
    }
    let (year, month, day, hour, minute, second, _) = stored.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    if stored.as_f64().fract() == 0.0 {
        return date;
    }
    format!("{date} {hour:02}:{minute:02}:{second:02}")
}

/// The number to the 15 digits that Excel shows. A whole number may be an id, and keeps them all.
fn rounded(number: f64) -> f64 {
    if number.fract() == 0.0 {
        return number;
    }
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// Of a format's `code` for positive numbers: the part that shapes the number, and the text round
/// it.
fn split_code(code: &str) -> (String, String) {
    let mut pattern = String::new();
    let mut text = String::new();
    let mut letters = code.chars();
    while let Some(letter) = letters.next() {
        match letter {
            ';' => break,
            '"' => text.extend(letters.by_ref().take_while(|&letter| letter != '"')),
            '\\' => text.extend(letters.next()),
            // The next letter only gives a width, or fills the cell.
            '_' | '*' => _ = letters.next(),
            '[' => {
                let inside: String = letters.by_ref().take_while(|&end| end != ']').collect();
                // Besides colours and conditions, brackets hold a currency and a locale: [$€-407].
                if let Some(currency) = inside.strip_prefix('$') {
                    text.extend(currency.split('-').next());
                }
            }
            _ if CURRENCIES.contains(letter) => text.push(letter),
            _ => pattern.push(letter),
        }
    }
    (pattern, text)
}
