//! Numbers as spreadsheets write them: with either decimal mark, grouped thousands, a currency or a
//! percent sign.

use super::Locale;
use crate::named::words::quote;
use crate::options::{DECIMAL_MARK, DecimalMark};
use std::borrow::Cow;

pub const CURRENCIES: &str = "$€£¥₹";

impl DecimalMark {
    fn sign(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

/// How to read the numbers of one column.
#[derive(Clone, Copy)]
pub struct Notation {
    /// The decimal mark of a number such as `1.234`, if anything settles it.
    beside_point: Option<DecimalMark>,
    /// The same for `1,234`.
    beside_comma: Option<DecimalMark>,
}

impl Notation {
    /// The notation of a cell that a workbook stores as a number.
    pub const STORED: Self = Self {
        beside_point: Some(DecimalMark::Point),
        beside_comma: None,
    };

    /// The mark that was `asked` for comes first, then that of the column's `cells`, then that of
    /// the whole `table`, and last the custom of its `locale`.
    pub fn of<'a>(
        cells: impl Iterator<Item = &'a str>,
        table: impl Iterator<Item = &'a str>,
        asked: Option<DecimalMark>,
        locale: Locale,
    ) -> Self {
        use DecimalMark::{Comma, Point};
        let own = asked.map_or_else(|| MarksFound::in_cells(cells), MarksFound::One);
        let found = match own {
            // Text in a workbook may have been pasted from anywhere.
            MarksFound::Neither if locale != Locale::ByCell => MarksFound::in_cells(table),
            _ => own,
        };
        let (beside_point, beside_comma) = match (own, found, locale) {
            (MarksFound::Neither, MarksFound::One(mark), Locale::Typed) => {
                (Some(Point), Some(mark))
            }
            (MarksFound::Neither, _, Locale::Typed) => (Some(Point), None),
            (_, MarksFound::One(mark), _) => (Some(mark), Some(mark)),
            (_, MarksFound::Neither, Locale::Unknown) => (Some(Point), None),
            (_, MarksFound::Neither, Locale::Semicolons) => (None, Some(Comma)),
            _ => (None, None),
        };
        Self {
            beside_point,
            beside_comma,
        }
    }

    /// The cell in the form that programs read: `-1234.5e-2`. It may still turn out to be no
    /// number.
    pub fn plain<'a>(&self, cell: &'a str) -> Result<Cow<'a, str>, String> {
        if is_whole(cell) {
            return Ok(cell.into());
        }
        let bare = bare(cell);
        let Some(mark) = mark_of(&bare).or_else(|| self.mark_for_unclear(&bare)) else {
            return Err(format!(
                "the mark in {} may start decimals or part thousands; pass {} or {}",
                quote(cell),
                DECIMAL_MARK.to("comma"),
                DECIMAL_MARK.to("point"),
            ));
        };
        let Some(mut plain) = ungrouped(&bare, mark) else {
            return Ok(cell.into());
        };
        if cell.ends_with('%') {
            plain.push_str("e-2");
        }
        Ok(plain.into())
    }

    /// The mark with which to read a `number` that does not show its own, if there is one.
    fn mark_for_unclear(&self, number: &str) -> Option<DecimalMark> {
        if number.contains(',') {
            self.beside_comma
        } else if number.contains('.') {
            self.beside_point
        } else {
            Some(DecimalMark::Point)
        }
    }
}

/// The decimal marks that some cells show unambiguously.
#[derive(Clone, Copy)]
enum MarksFound {
    Neither,
    One(DecimalMark),
    Both,
}

impl MarksFound {
    fn in_cells<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut marks = cells
            .filter(|cell| !is_whole(cell))
            .filter_map(|cell| mark_of(&bare(cell)));
        match marks.next() {
            None => Self::Neither,
            Some(first) if marks.all(|mark| mark == first) => Self::One(first),
            Some(_) => Self::Both,
        }
    }
}

/// The currency sign in a `cell`.
#[inline]
pub fn currency_in(cell: &str) -> Option<&str> {
    if matches!(
        cell.as_bytes(),
        [b'0'..=b'9'] | [b'0'..=b'9', .., b'0'..=b'9']
    ) {
        return None;
    }
    cell.matches(|letter| CURRENCIES.contains(letter)).next()
}

/// The `number` with a decimal point and no grouping. `None` if its groups are not thousands.
fn ungrouped(number: &str, mark: DecimalMark) -> Option<String> {
    let (whole, fraction) = number.split_once(mark.sign()).unwrap_or((number, ""));
    let separators = [mark.other().sign(), ' ', '\u{a0}', '\u{202f}', '\'', '’'];
    let mut groups = whole.split(separators).peekable();
    let mut plain = String::from(groups.next()?);
    while let Some(group) = groups.next() {
        // Indian grouping has twos before the last three.
        let is_indian = group.len() == 2 && groups.peek().is_some();
        if group.len() != 3 && !is_indian {
            return None;
        }
        plain.push_str(group);
    }
    if !fraction.is_empty() {
        plain.push('.');
        plain.push_str(fraction);
    }
    Some(plain)
}

fn is_whole(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// The number without the signs around it.
fn bare(cell: &str) -> Cow<'_, str> {
    let is_dressing =
        |letter: char| letter.is_whitespace() || letter == '+' || CURRENCIES.contains(letter);
    let bare = cell.trim_end_matches('%').trim_matches(is_dressing);
    match bare {
        "-" if cell.len() > 1 => "0".into(), // as accountants write it: $ -
        _ if bare.starts_with('−') => bare.replacen('−', "-", 1).into(),
        _ => bare.into(),
    }
}

/// The decimal mark that this number must have been written with, if it shows.
fn mark_of(number: &str) -> Option<DecimalMark> {
    let at = number.rfind(['.', ','])?;
    let last = match number.as_bytes()[at] {
        b'.' => DecimalMark::Point,
        _ => DecimalMark::Comma,
    };
    let before = number[..at].trim_start_matches('-');
    let after = &number[at + 1..];
    // A sign that stands twice groups thousands.
    if before.contains(last.sign()) {
        return Some(last.other());
    }
    (!could_be_thousands(before, after)).then_some(last)
}

/// Whether the digits `before` and `after` a sign could be the two groups of a number like 12,345.
fn could_be_thousands(before: &str, after: &str) -> bool {
    let is_first_group = (1..=3).contains(&before.len()) && !before.starts_with('0');
    is_first_group && after.len() == 3 && is_whole(before) && is_whole(after)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cells: &[&str], locale: Locale) -> Result<String, String> {
        Notation::of(cells.iter().copied(), [].into_iter(), None, locale)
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
        assert_eq!(read(&["1.234", "2,5"], Locale::Typed).unwrap(), "1234");
        assert_eq!(read(&["1.234"], Locale::Typed).unwrap(), "1.234");
        assert!(read(&["1.234", "900"], Locale::Semicolons).is_err());
        assert!(read(&["1.234", "1,5", "2.5"], Locale::Unknown).is_err());
        assert_eq!(read(&["1,234"], Locale::Semicolons).unwrap(), "1.234");
        assert!(
            read(&["1,234", "7"], Locale::Unknown)
                .unwrap_err()
                .contains("decimal_mark")
        );
    }
}
