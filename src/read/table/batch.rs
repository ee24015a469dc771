//! Some rows of a table. Cells are trimmed, and rows that hold no data are left out.

use crate::named::words::trim;
use crate::read::Place;
use std::ops::Range;

#[derive(Default)]
pub struct Batch {
    text: String,
    cells: Vec<[u32; 2]>,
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
        let mut cell = trim(&self.text[part]);
        // Excel keeps the leading zeros of a cell that is written ="007".
        if cell.starts_with('=') {
            cell = cell
                .strip_prefix("=\"")
                .and_then(|rest| rest.strip_suffix('"'))
                .unwrap_or(cell);
        }
        let start = (cell.as_ptr().addr() - self.text.as_ptr().addr()) as u32;
        self.cells.push([start, start + cell.len() as u32]);
    }

    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.push_part(self.text.len() - cell.len()..self.text.len());
    }

    /// The number of cells in the row that is being built.
    pub fn open_cells(&self) -> usize {
        self.cells.len() - self.open
    }

    /// Ends the row, and keeps it if it holds data.
    #[inline]
    pub fn end_row(&mut self, line: u64) {
        if (Row {
            text: &self.text,
            cells: &self.cells[self.open..],
            line,
        })
        .is_data()
        {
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

    pub fn len(self) -> usize {
        self.cells.len()
    }

    /// The cells that are not empty.
    pub fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.len())
            .map(move |column| self.get(column))
            .filter(|cell| !cell.is_empty())
    }

    pub fn place(self) -> Place {
        Place::line(self.line)
    }

    /// False for an empty row, and for the rules, fences and row counts that SQL shells and
    /// Markdown add.
    #[inline]
    fn is_data(self) -> bool {
        let Some(first) = self.filled().next() else {
            return false;
        };
        let is_rule =
            |cell: &str| cell.len() > 1 && cell.bytes().all(|byte| b"-+=: ".contains(&byte));
        let is_count = || {
            let counted = first
                .trim_start_matches('(')
                .trim_start_matches(|letter: char| letter.is_ascii_digit());
            let endings = [
                " row)",
                " rows)",
                " row affected)",
                " rows affected)",
                " rows selected.",
            ];
            endings.contains(&counted) || counted.starts_with(" rows in set (")
        };
        match first.as_bytes()[0] {
            b'-' | b'+' | b'=' | b':' => !self.filled().all(is_rule),
            b'`' | b'(' | b'0'..=b'9' if self.len() == 1 => {
                !(first.starts_with("```") || is_count())
            }
            b'T' if self.len() == 1 => !(first.starts_with("Time: ") && first.contains(" ms")),
            _ => true,
        }
    }
}
