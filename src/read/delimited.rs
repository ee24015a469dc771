//! Tables with a comma, a semicolon, a tab or a bar between their cells.
//!
//! This is not left to a CSV crate, which would accept a quote that is never closed, and would not
//! see one that follows padding.

use super::table::header::Wanted;
use super::table::vocabulary::{Role, is_usual};
use super::table::{Batch, Locale, Table};
use super::window::{MAX_FIELD, Window};
use super::{Place, Result, Source};

/// In order of preference where two fit alike: a comma is the likeliest to be part of a cell.
const SEPARATORS: [(u8, &str); 4] = [
    (b'\t', "a table with tabs"),
    (b'|', "a table with bars"),
    (b';', "a table with semicolons"),
    (b',', "a table with commas"),
];
const SPACES: (u8, &str) = (b' ', "a table with spaces");
const ONE_COLUMN: (u8, &str) = (b'\n', "a table of one column");

pub fn table(source: Source, wanted: &Wanted<'_>) -> Result<Table> {
    let mut window = Window::new(source)?;
    let told = SEPARATORS.into_iter().find(|&(separator, _)| {
        window
            .text
            .starts_with(&format!("sep={}", separator as char))
    });
    let (separator, format) = told.unwrap_or_else(|| choose_separator(&window, wanted));
    if told.is_some() {
        window.advance(window.text.find('\n').unwrap_or(window.text.len()))?;
    }
    let mut is_done = false;
    let batches = super::until_error(move || {
        if is_done {
            return Ok(None);
        }
        let (batch, consumed) = split(&window.text, window.start.line, separator, window.ended)?;
        is_done = window.ended;
        if !is_done {
            window.advance(consumed)?;
        }
        Ok(Some(batch))
    });
    Table::new(
        Box::new(batches),
        format,
        if separator == b';' {
            Locale::Semicolons
        } else {
            Locale::Unknown
        },
    )
}

/// The separator that shows a usual header, or else gives the most rows the same number of cells.
fn choose_separator(window: &Window, wanted: &Wanted<'_>) -> (u8, &'static str) {
    let sample = &window.text[..window.text.floor_char_boundary(1 << 15)];
    let ended = window.ended && sample.len() == window.text.len();
    let score = |&(separator, _): &(u8, &str)| {
        let (rows, _) = split(sample, 1, separator, ended)
            .or_else(|_| split(sample, 1, separator, false))
            .ok()?;
        let mut widths: Vec<usize> = rows
            .rows()
            .map(|row| row.len())
            .filter(|&width| width > 1)
            .collect();
        widths.sort_unstable();
        let even = widths
            .chunk_by(|a, b| a == b)
            .map(<[usize]>::len)
            .max()
            .unwrap_or(0);
        match wanted.plain_header(&rows).map(|at| rows.row(at).len()) {
            Some(1) => None,
            Some(_) => Some((true, even)),
            // Without a header, a separator in a list of paths may be part of their names.
            None if wanted.path_separator.is_some() => {
                let is_amount = |cell: &str| !cell.contains(char::is_alphabetic);
                let has_amounts = || {
                    rows.rows()
                        .skip(1)
                        .all(|row| is_amount(row.get(row.len() - 1)))
                };
                let is_meant = separator != b','
                    || !wanted.named.is_empty()
                    || rows.len() > 0 && rows.row(0).filled().any(is_usual)
                    || has_amounts();
                (even == rows.len() && is_meant).then_some((false, even))
            }
            None => (even > 0).then_some((false, even)),
        }
    };
    let is_free = |(separator, _): &(u8, &str)| {
        !wanted
            .path_separator
            .is_some_and(|path| path.as_bytes().contains(separator))
    };
    // Names in a tree may hold spaces, which only a header of two columns lets us notice.
    let is_pair = |line: &str| line.split_whitespace().map(is_usual).eq([true, true]);
    let has_spaces = wanted.ends[0] == Role::Source
        || SEPARATORS
            .iter()
            .all(|(separator, _)| !sample.as_bytes().contains(separator))
            && sample.lines().next().is_some_and(is_pair)
            && wanted.path_separator.is_none();
    let candidates = SEPARATORS
        .into_iter()
        .filter(is_free)
        .chain(has_spaces.then_some(SPACES))
        .rev();
    candidates
        .filter_map(|each| Some((score(&each)?, each)))
        .max_by_key(|(score, _)| *score)
        .map_or(ONE_COLUMN, |(_, best)| best)
}

/// The complete rows of `text`, which starts at `line`, and the bytes that they take up.
fn split(text: &str, mut line: u64, separator: u8, ended: bool) -> Result<(Batch, usize)> {
    let (bytes, mut batch) = (text.as_bytes(), Batch::over(text));
    let (mut at, mut row_start, mut row_line) = (0, 0, line);
    let padding = |at: usize| {
        bytes[at..]
            .iter()
            .take_while(|&&byte| matches!(byte, b' ' | b'\t') && byte != separator)
            .count()
    };
    let plain_end = |at: usize| {
        memchr::memchr2(separator, b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length)
    };
    loop {
        if at == row_start {
            let blank = bytes[at..]
                .iter()
                .take_while(|&&byte| byte == b'\n')
                .count();
            (at, row_start, line, row_line) = (
                at + blank,
                at + blank,
                line + blank as u64,
                line + blank as u64,
            );
        }
        let open = at + padding(at);
        let end = if bytes.get(open) != Some(&b'"') {
            let end = plain_end(at);
            if end > at || separator != b' ' {
                batch.push_part(at..end);
            }
            end
        } else {
            let Some((close, has_doubled)) = closing_quote(bytes, open) else {
                let unclosed = || {
                    Place::line(line)
                        .error("a quote opens here and is never closed; close it, or double it")
                };
                return if ended {
                    Err(unclosed())
                } else {
                    Ok((batch, row_start))
                };
            };
            let end = close + 1 + padding(close + 1);
            if bytes
                .get(end)
                .is_none_or(|&byte| byte == separator || byte == b'\n')
            {
                if has_doubled {
                    batch.push(&text[open + 1..close].replace("\"\"", "\""))
                } else {
                    batch.push_part(open + 1..close)
                }
                line += bytes[open..close]
                    .iter()
                    .filter(|&&byte| byte == b'\n')
                    .count() as u64;
                end
            } else if bytes[open..close].contains(&b'\n') {
                return Err(Place::line(line)
                    .error("a quote opens here and is not closed at the end of a cell; close it, or double it"));
            } else {
                // The quotes are part of the text, as in: "Big" Joe.
                batch.push_part(at..plain_end(close));
                plain_end(close)
            }
        };
        if end == bytes.len() && !ended || end - row_start > MAX_FIELD {
            return if end - row_start > MAX_FIELD {
                Err(super::window::too_long(Place::line(row_line)))
            } else {
                Ok((batch, row_start))
            };
        }
        at = end + 1;
        if bytes.get(end).is_none_or(|&byte| byte == b'\n') {
            batch.end_row(row_line);
            if at > bytes.len() {
                return Ok((batch, bytes.len()));
            }
            (row_start, line, row_line) = (at, line + 1, line + 1);
        }
    }
}

/// The quote that closes the one at `open`, and whether any between them are doubled.
fn closing_quote(bytes: &[u8], open: usize) -> Option<(usize, bool)> {
    let (mut from, mut has_doubled) = (open + 1, false);
    loop {
        let quote = from + memchr::memchr(b'"', &bytes[from..])?;
        if bytes.get(quote + 1) != Some(&b'"') {
            return Some((quote, has_doubled));
        }
        (from, has_doubled) = (quote + 2, true);
    }
}
