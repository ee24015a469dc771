//! Dates as people and spreadsheets write them, read as far as they are needed.

use super::words::{quote, trim};
use super::{Attribute, Interner};
use crate::message::Error;
use jiff::civil::Date;
use jiff::fmt::strtime;
use std::ops::RangeInclusive;

/// Another number of four digits is no year, but a spreadsheet's count of days or a slip.
const YEARS: RangeInclusive<i16> = 1000..=2200;

/// The forms that can be read in only one way, once a dash stands between their parts.
const FORMATS: [&str; 13] = [
    "%Y-%m-%d", "%Y-%m", "%Y", "%m-%Y", "%d-%b-%Y", "%d-%B-%Y", "%b-%d-%Y", "%B-%d-%Y", "%b-%Y",
    "%B-%Y", "%Y-%b-%d", "%Y-%b", "%Y-%B",
];
const DAY_FIRST: &str = "%d-%m-%Y";
const MONTH_FIRST: &str = "%m-%d-%Y";

/// What may stand between the ends of a range.
const RANGE_MARKS: [&str; 5] = ["/", ":", " to ", " - ", "–"];

/// How much of a date is needed, or is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DatePart {
    Year,
    Month,
    Day,
}

/// A date whose last parts, or all, may be unknown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PartialDate {
    pub year: Option<i16>,
    pub month: Option<i8>,
    pub day: Option<i8>,
}

/// A text read with the day first, and with the month first. Most give the same date both ways.
type Readings = [Option<PartialDate>; 2];

/// Reads the dates of one column.
pub struct Dates {
    /// Whether the day may come first, and whether the month may.
    orders: [bool; 2],
}

impl Dates {
    /// For a date that is in no column, so that nothing shows its order.
    pub const ALONE: Self = Self { orders: [true; 2] };

    /// A cell such as `3/14/2020` shows the order for all the `cells`, unless another shows the
    /// opposite.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut orders = [true; 2];
        // A date that starts with its year says nothing of the order. Most do, so skipping them
        // saves time.
        for cell in cells.filter(|cell| !starts_with_year(cell)) {
            match readings(cell) {
                [Some(_), None] => orders[1] = false,
                [None, Some(_)] => orders[0] = false,
                _ => {}
            }
        }
        Self { orders }
    }

    /// The dates that some `nodes` have in a `column`, down to this `part`: the place of each one's
    /// date, and the dates. Many share a cell, which is read once.
    ///
    /// A cell that is no date is refused, unless only `excluded` nodes have it. Then it is unknown.
    pub fn of_nodes(
        column: &Attribute,
        nodes: &[u32],
        part: DatePart,
        excluded: &[u32],
    ) -> Result<(Vec<u32>, Vec<PartialDate>), Error> {
        let find_orders = || Self::of(column.cells.iter()).orders;
        let orders = *column.findings.date_orders.get_or_init(find_orders);
        let reader = Self { orders };
        let mut cells = Interner::default();
        let mut places = Vec::with_capacity(nodes.len());
        let mut dates = Vec::new();
        for node in column.fetched(nodes) {
            let cell = column.of(node);
            let place = cells.intern(cell);
            places.push(place);
            if place as usize == dates.len() {
                dates.push(reader.read(cell, part));
            }
            if let Err(why) = &dates[place as usize]
                && excluded.binary_search(&node).is_err()
            {
                return Err(column.error(node, why));
            }
        }
        let dates = dates.into_iter().map(Result::unwrap_or_default);
        Ok((places, dates.collect()))
    }

    /// The date in a `cell`, down to this `part`.
    pub fn read(&self, cell: &str, part: DatePart) -> Result<PartialDate, String> {
        let needed = |known: PartialDate| PartialDate {
            month: known.month.filter(|_| part >= DatePart::Month),
            day: known.day.filter(|_| part == DatePart::Day),
            ..known
        };
        match (readings(cell).map(|known| known.map(needed)), self.orders) {
            ([None, None], _) => Err(format!(
                "{} is no date; write it as 2020-03-14, 2020-03 or 2020, or ? if it is unknown",
                quote(cell)
            )),
            ([Some(known), None] | [None, Some(known)], _) => Ok(known),
            ([Some(known), _], [true, false]) | ([_, Some(known)], [false, true]) => Ok(known),
            ([Some(one), Some(other)], _) if one == other => Ok(one),
            _ => Err(format!(
                "{} may have its day or its month first, and the column does not show which; \
                 write the dates as 2020-03-14",
                quote(cell)
            )),
        }
    }
}

/// A date, or else the part on which the ends of a range agree.
fn readings(cell: &str) -> Readings {
    let text = trim(cell.trim_matches(['[', ']']));
    let whole = one_date(text);
    if whole != [None; 2] {
        return whole;
    }
    for mark in RANGE_MARKS {
        let Some((start, end)) = text.split_once(mark) else {
            continue;
        };
        let starts = one_date(trim(start));
        let ends = one_date(trim(end));
        let shared = [0, 1].map(|order| Some(starts[order]?.shared_with(ends[order]?)));
        if shared != [None; 2] {
            return shared;
        }
    }
    whole
}

fn one_date(text: &str) -> Readings {
    if let Some(known) = decimal_year(text) {
        return [Some(known); 2];
    }
    let mut parts = parts(text);
    // An X stands for a digit that is not known.
    let is_unknown = |part: &&str| {
        part.bytes().all(|byte| b"0123456789Xx".contains(&byte)) && part.ends_with(['X', 'x'])
    };
    let known = parts.iter().take_while(|part| !is_unknown(part)).count();
    let starts_unknown = known == 0 && parts.first().is_some_and(|year| year.len() == 4);
    if matches!(text, "" | "?") || starts_unknown {
        return [Some(PartialDate::default()); 2];
    }
    parts.truncate(known);
    let dashed = parts.join("-");
    match FORMATS.iter().find_map(|format| parse(format, &dashed)) {
        Some(known) => [Some(known); 2],
        None => [DAY_FIRST, MONTH_FIRST].map(|format| parse(format, &dashed)),
    }
}

/// The numbers and the month's name in a date, without any time of day.
fn parts(text: &str) -> Vec<&str> {
    let mut date = text;
    if let Some((before, after)) = text.split_once(':')
        && let Some((day, hour)) = before.rsplit_once(['T', ' '])
        && hour.len() <= 2
        && !after.contains('/')
    {
        date = day;
    }
    if date.len() == 8 && date.bytes().all(|byte| byte.is_ascii_digit()) {
        return vec![&date[..4], &date[4..6], &date[6..]];
    }
    let parts = date.split(['-', '/', '.', ',', ' ']);
    let parts = parts.filter(|part| !part.is_empty());
    // September alone has a second short form.
    let is_sept = |part: &str| part.eq_ignore_ascii_case("sept");
    parts
        .map(|part| if is_sept(part) { "sep" } else { part })
        .collect()
}

fn parse(format: &str, dashed: &str) -> Option<PartialDate> {
    let parsed = strtime::parse(format, dashed).ok()?;
    let year = parsed.year().filter(|year| YEARS.contains(year))?;
    // This refuses the 30th of February.
    Date::new(year, parsed.month().unwrap_or(1), parsed.day().unwrap_or(1)).ok()?;
    Some(PartialDate {
        year: Some(year),
        month: parsed.month(),
        day: parsed.day(),
    })
}

/// A year with the part of it that has passed: `2020.5`.
fn decimal_year(text: &str) -> Option<PartialDate> {
    let (year, digits) = text.split_once(['.', ','])?;
    let year = year.parse().ok().filter(|year| YEARS.contains(year))?;
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let passed: f64 = format!("0.{digits}").parse().ok()?;
    let first = Date::new(year, 1, 1).ok()?;
    let days = first.days_in_year();
    let day = days.min((passed * f64::from(days)) as i16 + 1);
    let date = first.with().day_of_year(day).build().ok()?;
    Some(PartialDate {
        year: Some(year),
        // A column of numbers writes a bare year as 2020.0.
        month: (passed > 0.0).then(|| date.month()),
        day: (passed > 0.0).then(|| date.day()),
    })
}

fn starts_with_year(cell: &str) -> bool {
    cell.bytes().take_while(u8::is_ascii_digit).count() >= 4
}

impl PartialDate {
    fn shared_with(self, other: Self) -> Self {
        let year = self.year.filter(|_| self.year == other.year);
        let month = self
            .month
            .filter(|_| year.is_some() && self.month == other.month);
        let day = self.day.filter(|_| self == other);
        Self { year, month, day }
    }

    /// The finest part that is known, if the year is.
    pub fn precision(self) -> DatePart {
        match (self.month, self.day) {
            (None, _) => DatePart::Year,
            (_, None) => DatePart::Month,
            _ => DatePart::Day,
        }
    }

    /// The first and the last day that it could be, as numbers like 20200314, if its year is known.
    pub fn span(self) -> Option<[f64; 2]> {
        let year = self.year?;
        let last_month = Date::new(year, self.month.unwrap_or(12), 1).ok()?;
        let first = (self.month.unwrap_or(1), self.day.unwrap_or(1));
        let last = (
            last_month.month(),
            self.day.unwrap_or(last_month.days_in_month()),
        );
        let number = |(month, day): (i8, i8)| {
            f64::from(year) * 1e4 + f64::from(month) * 1e2 + f64::from(day)
        };
        Some([first, last].map(number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn month(cell: &str, column: &[&str]) -> Result<(Option<i16>, Option<i8>), String> {
        let known = Dates::of(column.iter().copied()).read(cell, DatePart::Month)?;
        Ok((known.year, known.month))
    }

    #[test]
    fn each_form_gives_what_it_knows() {
        let march = "2020-03-14|2020-03|2020-03-XX|2020/3/14|2020.03.14|20200314|2020-03-14T09:30:00Z|\
                     3/14/2020 9:30 AM|14.03.2020|03/2020|14-Mar-2020|MARCH 14, 2020|Mar 2020|\
                     2020-Mar-14|2020.2|2020,2|2020-03-01/2020-03-31|[2020.17:2020.24]|3/3/2020";
        let year =
            "2020|2020.0|2020-XX-XX|2020-01-01/2020-12-31|[2020.1:2020.9]|Jan 2020 to Jun 2020";
        let nothing = "|?|XXXX-XX-XX|20XX|2019/2020|2019-03-01/2020-03-31";
        for (cells, known) in [
            (march, (Some(2020), Some(3))),
            (year, (Some(2020), None)),
            (nothing, (None, None)),
        ] {
            for cell in cells.split('|') {
                assert_eq!(month(cell, &[]), Ok(known), "{cell}");
            }
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for cell in "43900|4390|2020-13-01|2021-02-29|3/14/20|Mar-20|soon|202003|14|-|xx".split('|')
        {
            assert!(month(cell, &[]).unwrap_err().contains("no date"), "{cell}");
        }
    }

    #[test]
    fn the_column_shows_whether_the_day_is_first() {
        assert_eq!(
            month("3/4/2020", &["25/12/2020"]),
            Ok((Some(2020), Some(4)))
        );
        assert_eq!(
            month("3/4/2020", &["12/25/2020"]),
            Ok((Some(2020), Some(3)))
        );
        assert!(month("3/4/2020", &["5/6/2020"]).is_err());
        assert!(month("3/4/2020", &["25/12/2020", "12/25/2020"]).is_err());
        let year = Dates::ALONE.read("3/4/2020", DatePart::Year).unwrap();
        assert_eq!(year.year, Some(2020));
    }
}
