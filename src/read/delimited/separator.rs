//! Chooses what stands between a table's cells, by trying each candidate on the first rows.

use super::split::split;
use crate::message::Result;
use crate::named::Role;
use crate::read::table::header::Wanted;
use crate::read::table::indent::is_outline;
use crate::read::table::vocabulary::is_usual;
use crate::read::table::{Batch, Locale, Row};
use crate::read::window::{MAX_FIELD, Window};

/// The sample is this many bytes, or `SAMPLE_LINES` lines if those are longer.
const SAMPLE_BYTES: usize = 32 << 10;
const SAMPLE_LINES: usize = 8;

/// In order of preference where two fit alike: a comma is the likeliest to be part of a cell.
const MARKS: [Separator; 4] = [
    Separator::new(b'\t', "a table with tabs"),
    Separator::new(b'|', "a table with bars"),
    Separator::new(b';', "a table with semicolons"),
    Separator::new(b',', "a table with commas"),
];
const SPACE: Separator = Separator::new(b' ', "a table with spaces");
const LINE_END: Separator = Separator::new(b'\n', "a table of one column");

#[derive(Clone, Copy)]
pub struct Separator {
    pub byte: u8,
    /// The name of the format, for the summary.
    pub format: &'static str,
}

/// How well a separator suits some rows. The greater is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    shows_header: bool,
    even_rows: usize,
}

impl Separator {
    const fn new(byte: u8, format: &'static str) -> Self {
        Self { byte, format }
    }

    /// The separator of a file that is written for Excel, with a first line such as `sep=;`.
    pub fn declared_in(text: &str) -> Option<Self> {
        let declared = *text
            .trim_start_matches('"')
            .strip_prefix("sep=")?
            .as_bytes()
            .first()?;
        MARKS.into_iter().find(|mark| mark.byte == declared)
    }

    /// The one that shows a usual header, or else gives the most rows the same number of cells.
    pub fn choose(window: &mut Window, wanted: &Wanted<'_>) -> Result<Self> {
        widen_for_sample(window)?;
        let sample = sample_of(&window.text);
        let ended = window.ended && sample.len() == window.text.len();
        let mut chosen = LINE_END;
        let mut best = None;
        for candidate in candidates(sample, wanted) {
            let fit = candidate.fit(sample, ended, wanted);
            if fit > best {
                chosen = candidate;
                best = fit;
            }
        }
        let may_be_outline = wanted.is_tree() && wanted.named.is_empty() && !wanted.has_paths();
        if may_be_outline && chosen.is_part_of_outline(sample, ended) {
            return Ok(LINE_END);
        }
        // Under a lone title, a comma or a bar is part of a name.
        let has_titles = best.is_some_and(|best| best.shows_header);
        if wanted.is_list() && !has_titles && chosen.byte != b'\t' {
            let lines = split(sample, 1, LINE_END.byte, ended).batch;
            if wanted.evident_header(&lines) == Some(0) {
                return Ok(LINE_END);
            }
        }
        Ok(chosen)
    }

    pub fn locale(self) -> Locale {
        match self.byte {
            b';' => Locale::Semicolons,
            _ => Locale::Unknown,
        }
    }

    /// `None` if this cannot be the separator of the `sample`. Only the rows before a stray quote
    /// are judged, so that the reader goes on to report that quote.
    fn fit(self, sample: &str, ended: bool, wanted: &Wanted<'_>) -> Option<Fit> {
        let cut = split(sample, 1, self.byte, ended);
        let rows = &cut.batch;
        let header = wanted.evident_header(rows);
        let even_rows = even_rows(rows);
        let is_possible = match header {
            Some(at) => rows.row(at).len() > 1,
            None if rows.len() == 0 => cut.consumed.is_err(),
            None if wanted.path_separator.is_some() => {
                even_rows == rows.len() && self.is_meant_beside_paths(rows, wanted)
            }
            None => even_rows > 0,
        };
        is_possible.then_some(Fit {
            shows_header: header.is_some(),
            even_rows,
        })
    }

    /// Whether the `sample` is indented text, in which this is no separator: a tab indents, a comma
    /// is in a name such as `Doe, Jo`, or few lines have it at all.
    fn is_part_of_outline(self, sample: &str, ended: bool) -> bool {
        let lines = split(sample, 1, LINE_END.byte, ended).batch;
        if !is_outline(&lines, 0, 0) {
            return false;
        }
        let rows = split(sample, 1, self.byte, ended).batch;
        let parted: Vec<Row<'_>> = rows.rows().filter(|row| row.filled().count() > 1).collect();
        let has_header = parted.first().is_some_and(|&row| is_header(row));
        let is_prose = self.byte == b',' && sample.split(',').skip(1).all(starts_a_word);
        !has_header && (is_prose || parted.len() * 3 < rows.len())
    }

    /// In a list of paths with no header, a comma may be part of every name: `sales/Doe, Jo`. It
    /// takes a column that the user names, a usual title or a column of amounts to show otherwise.
    fn is_meant_beside_paths(self, rows: &Batch, wanted: &Wanted<'_>) -> bool {
        let has_usual_title = rows.rows().take(1).flat_map(Row::filled).any(is_usual);
        self.byte != b','
            || !wanted.named.is_empty()
            || has_usual_title
            || rows.rows().skip(1).all(ends_in_amount)
    }
}

/// Reads on until the `window` holds enough lines to judge by, which in a wide table takes more
/// than a block.
fn widen_for_sample(window: &mut Window) -> Result<()> {
    while !window.ended && window.text.len() <= MAX_FIELD && lines_end(&window.text).is_none() {
        window.advance(0)?;
    }
    Ok(())
}

fn sample_of(text: &str) -> &str {
    let end = lines_end(text).unwrap_or(text.len());
    &text[..text.floor_char_boundary(end.max(SAMPLE_BYTES))]
}

/// The end of the first `SAMPLE_LINES` lines, if the `text` has that many.
fn lines_end(text: &str) -> Option<usize> {
    let (at, _) = text.match_indices('\n').nth(SAMPLE_LINES - 1)?;
    Some(at + 1)
}

/// A row with a usual title. In `  Jo, Manager`, which is indented, that word is part of a name.
fn is_header(row: Row<'_>) -> bool {
    row.padding(0).len() < 2 && row.filled().any(is_usual)
}

fn starts_a_word(text: &str) -> bool {
    let rest = text.strip_prefix(' ');
    rest.is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

/// The separators that are worth a try, in order of preference.
fn candidates(sample: &str, wanted: &Wanted<'_>) -> Vec<Separator> {
    let in_paths = wanted.path_separator.unwrap_or_default().as_bytes();
    let mut candidates = MARKS.to_vec();
    candidates.retain(|mark| !in_paths.contains(&mark.byte));
    let has_links = wanted.ends[0] == Role::Source;
    if has_links || wanted.path_separator.is_none() && is_spaced_tree(sample) {
        candidates.push(SPACE);
    }
    candidates
}

/// A tree's table that starts `id parent` and has no other separator. Names in a tree may hold
/// spaces, and only a header of two columns lets us notice if one does.
fn is_spaced_tree(sample: &str) -> bool {
    let has_mark = MARKS.iter().any(|mark| sample.contains(mark.byte as char));
    let first_line = sample.lines().next().unwrap_or_default();
    !has_mark && first_line.split_whitespace().map(is_usual).eq([true, true])
}

/// The size of the largest group of rows that have the same number of cells, at least two.
fn even_rows(rows: &Batch) -> usize {
    let mut widths: Vec<usize> = rows.rows().map(Row::len).collect();
    widths.retain(|&width| width > 1);
    widths.sort_unstable();
    let runs = widths.chunk_by(|one, other| one == other);
    runs.map(<[usize]>::len).max().unwrap_or(0)
}

fn ends_in_amount(row: Row<'_>) -> bool {
    !row.get(row.len() - 1).contains(char::is_alphabetic)
}
