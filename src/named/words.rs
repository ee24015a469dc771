//! Users' text and our own counts, made fit for a message.

use std::borrow::Cow;
use std::fmt::Display;
use unicode_normalization::UnicodeNormalization;

/// Writes control characters, and those that reorder text, as escapes, so that a name cannot drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(is_unsafe) {
        return text.into();
    }
    text.chars()
        .map(|letter| {
            if is_unsafe(letter) {
                letter.escape_default().to_string()
            } else {
                letter.into()
            }
        })
        .collect()
}

/// Whether a spreadsheet would run a cell that starts like this.
pub fn is_formula(text: &str) -> bool {
    text.trim_start_matches([' ', '"'])
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// The text without its padding.
#[inline]
pub fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [] => text,
        _ => text.trim_matches(|letter: char| {
            letter.is_whitespace() || matches!(letter, '\0' | '\x1a' | '\u{200b}' | '\u{feff}')
        }),
    }
}

/// The text trimmed, with spaces for its line breaks.
pub fn one_line(text: &str) -> Cow<'_, str> {
    const BREAKS: [char; 7] = ['\n', '\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];
    let text = trim(text);
    if text.contains(BREAKS) {
        text.replace(BREAKS, " ").into()
    } else {
        text.into()
    }
}

/// At most `most` characters of the text, the middle left out: both ends tell paths and ids apart.
pub fn shorten(text: &str, most: usize) -> Cow<'_, str> {
    let count = if text.len() <= most {
        0
    } else {
        text.chars().count()
    };
    if count <= most {
        return text.into();
    }
    let (start, end) = (
        text.chars().take(most / 2),
        text.chars().skip(count - (most - 1) / 2),
    );
    start.chain(['…']).chain(end).collect()
}

pub fn quote(text: &str) -> String {
    format!("\"{}\"", printable(&shorten(text, 80)))
}

/// A form in which a space equals an underscore, and an accent is the same however it was composed.
pub fn loose(text: &str) -> String {
    text.nfc()
        .map(|letter| if letter == '_' { ' ' } else { letter })
        .collect()
}

/// Quotes the first few `items`, and counts the rest.
pub fn list<S: AsRef<str>>(mut items: impl Iterator<Item = S>) -> String {
    let first = items
        .by_ref()
        .take(12)
        .map(|item| quote(item.as_ref()))
        .collect::<Vec<_>>()
        .join(", ");
    match items.count() {
        0 => first,
        more => format!("{first} and {} more", grouped(more)),
    }
}

/// A clause that names the candidate nearest to `name`, or nothing if there is none.
pub fn suggest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    /// How many candidates get the full edit distance. Shared ends, which are cheap to measure, choose them.
    const SHORTLIST: usize = 2000;
    let unshared = |other: &&str| {
        let same = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
        let start = name.bytes().zip(other.bytes()).take_while(same).count();
        let end = name
            .bytes()
            .rev()
            .zip(other.bytes().rev())
            .take_while(same)
            .count();
        name.len().max(other.len()).saturating_sub(start + end)
    };
    let mut shortlist: Vec<_> = candidates
        .filter(|other| !other.is_empty())
        .zip(0u32..)
        .map(|(other, at)| (unshared(&other), at, other))
        .collect();
    if shortlist.len() > SHORTLIST {
        shortlist.select_nth_unstable(SHORTLIST);
        shortlist.truncate(SHORTLIST);
    }
    let folded = |text: &str| loose(&shorten(text, 100)).to_lowercase();
    let wanted = folded(name);
    let nearest = shortlist
        .iter()
        .min_by_key(|(_, at, other)| (strsim::osa_distance(&wanted, &folded(other)), *at));
    nearest.map_or(String::new(), |(_, _, other)| {
        format!("; the nearest is {}", quote(other))
    })
}

/// A number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let mut at = text
        .find(|letter: char| !letter.is_ascii_digit())
        .unwrap_or(text.len());
    while at > 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

/// A number and its noun: "1 leaf", "2,000 leaves".
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "leaf") => format!("{} leaves", grouped(number)),
        (_, "branch") => format!("{} branches", grouped(number)),
        _ => format!("{} {noun}s", grouped(number)),
    }
}

/// The first wording for one thing, and the second for any other number.
pub fn agree<'a>(number: usize, one: &'a str, several: &'a str) -> &'a str {
    if number == 1 { one } else { several }
}
