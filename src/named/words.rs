//! Users' text and our own counts, made fit for a message.

use std::borrow::Cow;
use std::fmt::Display;
use unicode_normalization::UnicodeNormalization;

pub use crate::message::printable::{is_unprintable, printable};

/// The text as a cell of a table shows it. A spreadsheet runs a cell that starts like a formula, so
/// that gets an apostrophe in front. Where the separator is a semicolon it starts a cell after each
/// of those too, whatever the quotes say.
pub fn guarded(text: &str) -> Cow<'_, str> {
    let text = printable(text);
    if !text.split(';').any(is_formula) {
        return text;
    }
    let mut cell = String::new();
    for part in text.split_inclusive(';') {
        if is_formula(part) {
            cell.push('\'');
        }
        cell += part;
    }
    cell.into()
}

fn is_formula(text: &str) -> bool {
    text.trim_start_matches([' ', '"'])
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// The text without its padding.
#[inline]
pub fn trim(text: &str) -> &str {
    match text.as_bytes() {
        // This runs on every cell, and nearly all start and end in visible ASCII.
        [b'!'..=b'~', .., b'!'..=b'~'] | [] => text,
        _ => text.trim_matches(is_padding),
    }
}

/// White space, and what exports leave unseen: a null, DOS's end of file, a space of no width or a
/// byte order mark.
fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\0' | '\x1a' | '\u{200b}' | '\u{feff}')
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
    // Counting bytes is free, and there are no fewer of them than characters.
    if text.len() <= most {
        return text.into();
    }
    let count = text.chars().count();
    if count <= most {
        return text.into();
    }
    let start = text.chars().take(most / 2);
    let end = text.chars().skip(count - (most - 1) / 2);
    start.chain(['…']).chain(end).collect()
}

/// Users' text as it stands in a message: in quotes, safe to print and not too long.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", printable(&shorten(text, 80)))
}

/// The text as a reader sees it: any run of white space is one space, and an accent is the same
/// however it is composed.
pub fn as_seen(text: &str) -> String {
    let spaced = Vec::from_iter(text.split_whitespace()).join(" ");
    // Composing is slow, and ASCII has no accents.
    if spaced.is_ascii() {
        spaced
    } else {
        spaced.nfc().collect()
    }
}

/// A form in which a space equals an underscore, and an accent is the same however it is composed.
pub fn loose(text: &str) -> String {
    if text.is_ascii() {
        return text.replace('_', " ");
    }
    text.nfc()
        .map(|letter| if letter == '_' { ' ' } else { letter })
        .collect()
}

/// The same without case. Unlike a name's folded form it keeps punctuation, so `A+` is not `A-`.
pub fn caseless(text: &str) -> String {
    loose(text).to_lowercase()
}

/// Quotes the first few `items`, and counts the rest.
pub fn list(items: impl Iterator<Item: AsRef<str>>) -> String {
    list_first(12, items)
}

pub fn list_first(most: usize, mut items: impl Iterator<Item: AsRef<str>>) -> String {
    let shown = items.by_ref().take(most);
    let quoted: Vec<String> = shown.map(|item| quote(item.as_ref())).collect();
    match items.count() {
        0 => quoted.join(", "),
        more => format!("{} and {} more", quoted.join(", "), grouped(more)),
    }
}

/// A clause that names the candidate nearest to `name`, or nothing if there is none.
pub fn suggest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    match nearest(name, candidates) {
        Some(other) => format!("; the nearest is {}", quote(other)),
        None => String::new(),
    }
}

/// The first of the candidates that are most like `name`.
fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    // The edit distance is too slow for millions of names, so a cheap measure picks those to try.
    const SHORTLIST: usize = 2000;
    let mut shortlist = Vec::new();
    for (at, other) in candidates.filter(|other| !other.is_empty()).enumerate() {
        let unshared = if is_part(name, other) {
            0
        } else {
            unshared_bytes(name, other)
        };
        shortlist.push((unshared, at, other));
    }
    if shortlist.len() > SHORTLIST {
        shortlist.select_nth_unstable(SHORTLIST);
        shortlist.truncate(SHORTLIST);
    }
    let folded = |text: &str| loose(&shorten(text, 100)).to_lowercase();
    let wanted = folded(name);
    let (_, _, nearest) = shortlist
        .into_iter()
        .min_by_key(|&(_, at, other)| (remoteness(&wanted, &folded(other)), at))?;
    Some(nearest)
}

/// Sorts a slip of one letter first, then a name with something added, and then all others by
/// their edits.
fn remoteness(wanted: &str, other: &str) -> (bool, bool, usize) {
    let edits = strsim::osa_distance(wanted, other);
    let is_extended = is_part(wanted, other) || is_part(other, wanted);
    (edits > 1, edits > 1 && !is_extended, edits)
}

/// A very short `part` is in many names by chance.
fn is_part(part: &str, whole: &str) -> bool {
    part.len() > 2 && whole.contains(part)
}

/// How much of the longer text lies between the start and the end that the two have in common.
fn unshared_bytes(one: &str, other: &str) -> usize {
    let agree = |(ours, theirs): &(u8, u8)| ours.eq_ignore_ascii_case(theirs);
    let forward = one.bytes().zip(other.bytes());
    let backward = one.bytes().rev().zip(other.bytes().rev());
    let shared = forward.take_while(agree).count() + backward.take_while(agree).count();
    one.len().max(other.len()).saturating_sub(shared)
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
    match number {
        1 => format!("1 {noun}"),
        _ => format!("{} {}", grouped(number), plural(noun)),
    }
}

pub fn plural(noun: &str) -> String {
    match noun {
        "leaf" => "leaves".into(),
        "branch" => "branches".into(),
        "person" => "people".into(),
        "child" => "children".into(),
        _ => format!("{noun}s"),
    }
}

/// The first wording for one thing, and the second for any other number.
pub fn agree<'a>(number: usize, one: &'a str, several: &'a str) -> &'a str {
    if number == 1 { one } else { several }
}

/// Whether the text starts with `http://` or `https://`.
pub fn is_whole_address(text: &str) -> bool {
    ["https://", "http://"].iter().any(|scheme| {
        let start = text.get(..scheme.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(scheme))
    })
}

/// Whether the text is a whole address or a path from the top, and so no title or plain name.
pub fn is_address(text: &str) -> bool {
    text.starts_with('/') || is_whole_address(text)
}

/// The part of a whole `address` after its host. Any other name stays as it is.
pub fn path_of(address: &str) -> &str {
    // A search for a string takes longer to set up than a short name takes to read.
    if !address.bytes().any(|byte| byte == b':') {
        return address;
    }
    match address.split_once("://") {
        Some((_, rest)) => rest.find('/').map_or("", |slash| &rest[slash..]),
        None => address,
    }
}

/// What [`path_of`] leaves out.
pub fn origin_of(address: &str) -> &str {
    &address[..address.len() - path_of(address).len()]
}

/// Joins the `parts` with commas, and the last with "and".
pub fn series(parts: &[String]) -> String {
    match parts {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => parts.concat(),
    }
}
