//! Some rows of a table. Cells are trimmed, and rows that hold no data are left out.

use crate::message::Place;
use crate::named::words::trim;
use std::ops::Range;

#[derive(Default)]
pub struct Batch {
    text: String,
    /// Where each cell starts and ends in `text`.
    cells: Vec<[u32; 2]>,
    /// Each row's part of `cells`, and its line.
    rows: Vec<(Range<u32>, u64)>,
    /// The first cell of the row that is being built.
    open: usize,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    text: &'a str,
    cells: &'a [[u32; 2]],
    pub line: u64,
}

impl Batch {
    /// A batch whose cells can be parts of `text`.
    pub fn over(text: &str) -> Self {
        Self {
            text: text.into(),
            cells: Vec::with_capacity(text.len() / 8),
            ..Self::default()
        }
    }

    /// Adds a cell that is part of the text.
    #[inline]
    pub fn push_part(&mut self, part: Range<usize>) {
        match self.text.as_bytes()[part.clone()] {
            // Nearly every cell starts and ends in visible ASCII, and is no formula.
            [] | [b'!'..=b'~'] | [b'!'..=b'<' | b'>'..=b'~', .., b'!'..=b'~'] => {
                self.cells.push([part.start as u32, part.end as u32]);
            }
            _ => self.push_trimmed(part),
        }
    }

    fn push_trimmed(&mut self, part: Range<usize>) {
        let cell = without_formula(trim(&self.text[part]));
        let start = (cell.as_ptr().addr() - self.text.as_ptr().addr()) as u32;
        self.cells.push([start, start + cell.len() as u32]);
    }

    pub fn push(&mut self, cell: &str) {
        // Spaces that end the last cell must not pass for this one's padding.
        if self.text.ends_with(is_padding) {
            self.text.push('\n');
        }
        self.text.push_str(cell);
        self.push_part(self.text.len() - cell.len()..self.text.len());
    }

    /// The number of cells in the row that is being built.
    pub fn open_cells(&self) -> usize {
        self.cells.len() - self.open
    }

    /// Adds empty cells until the row that is being built has this `width`.
    pub fn pad(&mut self, width: usize) {
        if self.open_cells() < width {
            self.push("");
            let empty = self.cells[self.cells.len() - 1];
            self.cells.resize(self.open + width, empty);
        }
    }

    /// Ends the row, and keeps it if it holds data.
    #[inline]
    pub fn end_row(&mut self, line: u64) {
        let row = Row {
            text: &self.text,
            cells: &self.cells[self.open..],
            line,
        };
        if row.is_data() {
            self.keep_row(line);
        }
        self.cells.truncate(self.open);
    }

    /// Ends the row, and keeps it whatever it holds.
    #[inline]
    pub fn keep_row(&mut self, line: u64) {
        self.rows
            .push((self.open as u32..self.cells.len() as u32, line));
        self.open = self.cells.len();
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether it is time to start another batch.
    pub fn is_full(&self) -> bool {
        self.text.len() + self.cells.len() > 1 << 18
    }

    /// False only if no cell has either of these `bytes`.
    pub fn may_hold(&self, [one, other]: [u8; 2]) -> bool {
        memchr::memchr2(one, other, self.text.as_bytes()).is_some()
    }

    pub fn skip(&mut self, rows: usize) {
        self.rows.drain(..rows);
    }

    #[inline]
    pub fn row(&self, at: usize) -> Row<'_> {
        let (cells, line) = &self.rows[at];
        Row {
            text: &self.text,
            cells: &self.cells[cells.start as usize..cells.end as usize],
            line: *line,
        }
    }

    /// Whether a line without data stands above the row `at` this place.
    pub fn follows_gap(&self, at: usize) -> bool {
        at > 0 && self.row(at - 1).line + 1 < self.row(at).line
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        (0..self.len()).map(|at| self.row(at))
    }
}

impl<'a> Row<'a> {
    /// The cell in this `column`, which is empty past the end of the row.
    #[inline]
    pub fn get(self, column: usize) -> &'a str {
        self.cells
            .get(column)
            .map_or("", |&[start, end]| &self.text[start as usize..end as usize])
    }

    /// Whether the cell in this `column` is the `text`. Its length nearly always shows that it is
    /// not.
    #[inline]
    pub fn is(self, column: usize, text: &str) -> bool {
        let [start, end] = *self.cells.get(column).unwrap_or(&[0, 0]);
        (end - start) as usize == text.len() && self.get(column) == text
    }

    /// The spaces that the cell in this `column` was written after, inside its quotes or before
    /// them. In the first column they may be tabs too.
    pub fn padding(self, column: usize) -> &'a str {
        let Some(&[start, _]) = self.cells.get(column) else {
            return "";
        };
        let before = &self.text[..start as usize];
        let before = before.strip_suffix('"').unwrap_or(before);
        let rest =
            before.trim_end_matches(|mark| is_padding(mark) && (column == 0 || mark != '\t'));
        &before[rest.len()..]
    }

    pub fn len(self) -> usize {
        self.cells.len()
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.len()).map(move |column| self.get(column))
    }

    /// The cells that are not empty.
    pub fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    pub fn is_comment(self) -> bool {
        self.get(0).starts_with('#')
    }

    pub fn place(self) -> Place {
        Place::line(self.line)
    }

    /// False for an empty row, and for the rules, fences and row counts that SQL shells and
    /// Markdown add.
    #[inline]
    fn is_data(self) -> bool {
        let Some(&[start, end]) = self.cells.iter().find(|[start, end]| start < end) else {
            return false;
        };
        let first = || &self.text[start as usize..end as usize];
        // The first byte is enough to accept nearly every row.
        match self.text.as_bytes()[start as usize] {
            b'-' | b'+' | b'=' | b':' => !self.filled().all(is_rule),
            _ if self.len() > 1 => true,
            b'`' => !is_fence(first()),
            b'(' | b'0'..=b'9' => !is_row_count(first()),
            b'T' => !is_timing(first()),
            _ => true,
        }
    }
}

fn is_padding(mark: char) -> bool {
    matches!(mark, ' ' | '\t' | '\u{a0}' | '\u{3000}')
}

/// The text of a cell that is written `="007"`, so that Excel keeps its leading zeros.
#[inline]
fn without_formula(cell: &str) -> &str {
    let inside = cell
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'));
    inside.map_or(cell, trim)
}

/// The line under a header in Markdown or in a SQL shell: `:---` or `----+----`.
fn is_rule(cell: &str) -> bool {
    cell.len() > 1 && cell.bytes().all(|byte| b"-+=: ".contains(&byte))
}

/// What opens and closes a block of code in Markdown.
fn is_fence(cell: &str) -> bool {
    let language = cell.strip_prefix("```");
    language.is_some_and(|language| language.chars().all(char::is_alphanumeric))
}

/// The last line of a result in PostgreSQL, SQL Server, Oracle or MySQL: `(12 rows)`.
fn is_row_count(cell: &str) -> bool {
    const ENDINGS: [&str; 5] = [
        " row)",
        " rows)",
        " row affected)",
        " rows affected)",
        " rows selected.",
    ];
    let ending = cell
        .trim_start_matches('(')
        .trim_start_matches(|letter: char| letter.is_ascii_digit());
    ENDINGS.contains(&ending) || ending.starts_with(" rows in set (")
}

/// What `psql` adds when it times a query: `Time: 0.4 ms`.
fn is_timing(cell: &str) -> bool {
    cell.starts_with("Time: ") && cell.contains(" ms")
}
