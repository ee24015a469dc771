//! Numbers as spreadsheets write them: with either decimal mark, grouped thousands, a currency or a
//! percent sign.

use super::Locale;
use crate::message::Error;
use crate::named::words::quote;
use std::borrow::Cow;
use std::str::FromStr;

/// What stands between the whole part of a number and its fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecimalMark {
    /// As in `1,234.5`.
    Point,
    /// As in `1.234,5`.
    Comma,
}

impl DecimalMark {
    /// Every mark.
    pub const ALL: &[Self] = &[Self::Point, Self::Comma];

    /// Its name in lower case, which [`str::parse`] reads back.
    pub fn name(self) -> &'static str {
        match self {
            Self::Point => "point",
            Self::Comma => "comma",
        }
    }
}

/// Reads a mark's name, or the mark itself.
impl FromStr for DecimalMark {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "point" | "." => Ok(Self::Point),
            "comma" | "," => Ok(Self::Comma),
            _ => Err(Error::new(format!(
                "{} is no decimal mark; choose from point, comma",
                quote(text)
            ))),
        }
    }
}

/// How to read the numbers of one column.
pub struct Notation {
    /// What the column's clear numbers, or the user, say that the decimal mark is.
    shown: Option<DecimalMark>,
    locale: Locale,
}

impl Notation {
    pub fn of<'a>(
        cells: impl Iterator<Item = &'a str>,
        asked: Option<DecimalMark>,
        locale: Locale,
    ) -> Self {
        let mut marks = cells
            .filter(|cell| !is_whole(cell))
            .filter_map(|cell| mark_of(&bare(cell)));
        let shown = asked.or_else(|| {
            marks
                .next()
                .filter(|&first| marks.all(|mark| mark == first))
        });
        Self { shown, locale }
    }

    /// Where the column does not show its decimal mark, the `others` of the table may.
    pub fn or<'a>(self, others: impl Iterator<Item = &'a str>) -> Self {
        Self::of(others, self.shown, self.locale)
    }

    /// Whether reading this cell rests on a guess that the user should hear of.
    pub fn guesses(&self, cell: &str) -> bool {
        self.shown.is_none()
            && self.locale == Locale::Semicolons
            && cell.contains('.')
            && mark_of(&bare(cell)).is_none()
    }

    /// The cell in the form that programs read: `-1234.5e-2`. It may still turn out to be no
    /// number.
    pub fn plain<'a>(&self, cell: &'a str) -> Result<Cow<'a, str>, String> {
        if is_whole(cell) {
            return Ok(cell.into());
        }
        let bare = bare(cell);
        let mark = match (mark_of(&bare), self.shown, bare.contains(',')) {
            (Some(mark), ..) => mark,
            (None, _, false) if self.locale == Locale::Typed => DecimalMark::Point,
            (None, Some(mark), _) => mark,
            (None, None, false) => DecimalMark::Point,
            (None, None, true) if self.locale == Locale::Semicolons => DecimalMark::Comma,
            (None, None, true) => {
                return Err(format!(
                    "{} may have a decimal comma or a thousands comma; pass --decimal-mark comma or point",
                    quote(cell)
                ));
            }
        };
        let (mark, grouping) = if mark == DecimalMark::Point {
            ('.', ',')
        } else {
            (',', '.')
        };
        let (whole, fraction) = bare.split_once(mark).unwrap_or((&bare, ""));
        let groups: Vec<&str> = whole
            .split([grouping, ' ', '\u{a0}', '\u{202f}', '\'', '’'])
            .collect();
        // Indian grouping has twos before the last three.
        let is_grouped = groups[1..]
            .iter()
            .rev()
            .enumerate()
            .all(|(at, group)| group.len() == 3 || at > 0 && group.len() == 2);
        if !is_grouped {
            return Ok(cell.into());
        }
        let point = if fraction.is_empty() { "" } else { "." };
        Ok(format!(
            "{}{point}{fraction}{}",
            groups.concat(),
            if cell.ends_with('%') { "e-2" } else { "" }
        )
        .into())
    }
}

fn is_whole(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// The number without the signs around it.
fn bare(cell: &str) -> Cow<'_, str> {
    let is_dressing = |letter: char| letter.is_whitespace() || "$€£¥₹+".contains(letter);
    let bare = cell.trim_end_matches('%').trim_matches(is_dressing);
    match bare {
        "-" if cell.len() > 1 => "0".into(), // as accountants write it: $ -
        _ if bare.starts_with('−') => bare.replacen('−', "-", 1).into(),
        _ => bare.into(),
    }
}

/// The decimal mark that this number must have been written with, if it shows.
fn mark_of(number: &str) -> Option<DecimalMark> {
    let last = number.rfind(['.', ','])?;
    let (this, other) = if number.as_bytes()[last] == b'.' {
        (DecimalMark::Point, DecimalMark::Comma)
    } else {
        (DecimalMark::Comma, DecimalMark::Point)
    };
    let (before, after) = (number[..last].trim_start_matches('-'), &number[last + 1..]);
    if before.contains(&number[last..=last]) {
        return Some(other);
    }
    let could_group = after.len() == 3
        && is_whole(after)
        && (1..=3).contains(&before.len())
        && is_whole(before)
        && !before.starts_with('0');
    (!could_group).then_some(this)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cells: &[&str], locale: Locale) -> Result<String, String> {
        Notation::of(cells.iter().copied(), None, locale)
            .plain(cells[0])
            .map(String::from)
    }

    #[test]
    fn clear_numbers_read_alone() {
        let cases = [
            ("1,5", "1.5"),
            ("1.234,5", "1234.5"),
            ("$1,234,567", "1234567"),
            ("1\u{a0}234,5 €", "1234.5"),
            ("0,125", "0.125"),
            ("12,34,567", "1234567"),
            ("2,5%", "2.5e-2"),
            ("1,5E+03", "1.5E+03"),
            ("1,2,3", "1,2,3"),
            ("1 2", "1 2"),
            ("$ -", "0"),
        ];
        for (cell, plain) in cases {
            assert_eq!(read(&[cell], Locale::Unknown).as_deref(), Ok(plain));
        }
    }

    #[test]
    fn unclear_numbers_follow_their_column_or_are_refused() {
        assert_eq!(read(&["1,234", "2.5"], Locale::Unknown).unwrap(), "1234");
        assert_eq!(read(&["1,234", "2,5"], Locale::Unknown).unwrap(), "1.234");
        assert_eq!(
            read(&["1.234", "1.000.000"], Locale::Semicolons).unwrap(),
            "1234"
        );
        assert_eq!(read(&["1.234", "2,5"], Locale::Typed).unwrap(), "1.234");
        assert_eq!(read(&["1,234"], Locale::Semicolons).unwrap(), "1.234");
        assert!(
            read(&["1,234", "7"], Locale::Unknown)
                .unwrap_err()
                .contains("--decimal-mark")
        );
    }
}
