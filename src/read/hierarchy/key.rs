//! When two spellings are one id.

use crate::named::Decimal;
use unicode_normalization::UnicodeNormalization;

/// An id without the differences that exports bring between one column and another: `007`, `7.0`,
/// `7e0` and `'7` are all `7`, accents are composed, and a space that does not break is a space.
pub fn forgiving(id: &str) -> String {
    match whole_number(id) {
        Some(number) => number.to_string(),
        None if id.is_ascii() => id.into(),
        None => id.replace('\u{a0}', " ").nfc().collect(),
    }
}

fn whole_number(id: &str) -> Option<Decimal> {
    let digits = id.trim_start_matches('\'');
    if !digits.starts_with(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    let number = Decimal::parse(digits.strip_suffix(",0").unwrap_or(digits))?;
    (number.scale == 0).then_some(number)
}
