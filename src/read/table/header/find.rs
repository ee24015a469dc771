//! Finds the header among the title rows, or finds that there is none.

use super::titles::Header;
use super::wanted::{SAMPLE_ROWS, TITLE_ROWS, Wanted};
use crate::message::{Place, Result, Warning};
use crate::named::words;
use crate::read::table::{Batch, Row, Table};

impl Header {
    pub fn find(table: &Table, wanted: &Wanted<'_>) -> Result<Self> {
        let rows = &table.first;
        let Some(width) = rows.rows().take(SAMPLE_ROWS).map(Row::len).max() else {
            let text = "the input is empty; check that the export finished";
            return Err(Place::line(1u8).error(text));
        };
        if table.has_header {
            return Ok(Self::at(rows, 0));
        }
        if let Some(at) = wanted.plain_header(rows) {
            return Ok(Self::at(rows, at));
        }

        let search = Search {
            rows,
            is_whole: table.is_whole,
            width,
            wanted,
        };
        let start = search.title_rows();
        if let Some(at) = search.header_with_known_title(start) {
            return Ok(Self::at(rows, at));
        }
        if search.looks_like_header(start) {
            return Ok(Self {
                doubt: Some(search.doubt(start, "the header")),
                ..Self::at(rows, start)
            });
        }
        let is_doubtful = search.is_lone_link(start);
        Ok(Self {
            titles: Vec::new(),
            start,
            width,
            doubt: is_doubtful.then(|| search.doubt(start, "data")),
        })
    }

    /// The header in the row numbered `at`.
    pub fn at(rows: &Batch, at: usize) -> Self {
        let row = rows.row(at);
        Self {
            titles: row.cells().map(String::from).collect(),
            start: at + 1,
            width: row.len(),
            doubt: None,
        }
    }
}

/// The first rows of a table in which no row has all the titles that are needed.
struct Search<'a> {
    rows: &'a Batch,
    /// Whether these are all the rows. If not, a cell that is alone here may recur further on.
    is_whole: bool,
    width: usize,
    wanted: &'a Wanted<'a>,
}

impl Search<'_> {
    fn is_apart(&self, at: usize) -> bool {
        self.wanted.is_apart(self.rows, at)
    }

    /// The number of rows at the top that are a report's title.
    fn title_rows(&self) -> usize {
        if self.wanted.path_separator.is_some() || self.width == 1 {
            return 0;
        }
        let searched = 0..TITLE_ROWS.min(self.rows.len() - 1);
        searched.take_while(|&at| self.is_title(at)).count()
    }

    /// A lone cell such as "Staff, March", which is not a root since nothing hangs from it.
    fn is_title(&self, at: usize) -> bool {
        let row = self.rows.row(at);
        let is_short = row.len() < self.width;
        row.filled().count() == 1 && (self.is_whole || is_short) && self.is_apart(at)
    }

    /// A header such as `Name,Answers to`, of which some title is known. In a whole tree's table it
    /// may follow notes of several cells, since those are apart from the tree.
    fn header_with_known_title(&self, start: usize) -> Option<usize> {
        let may_follow_notes = self.wanted.is_tree() && self.is_whole;
        let end = if may_follow_notes {
            TITLE_ROWS.min(self.rows.len())
        } else {
            start + 1
        };
        let has_known_title = |&at: &usize| {
            let mut cells = self.rows.row(at).filled();
            cells.any(|cell| self.wanted.knows(cell))
        };
        let at = (start..end).find(has_known_title)?;
        (start..=at).all(|row| self.is_apart(row)).then_some(at)
    }

    /// Whether a row with no known title is unlike the data below it.
    fn looks_like_header(&self, at: usize) -> bool {
        let has_rows_below = at + 1 < self.rows.len();
        has_rows_below
            && (self.would_be_outside_tree(at) || self.tops_values(at))
            && self.is_apart(at)
    }

    /// In a whole table of ids and parents, a row that is apart is no node, unless by a typo.
    fn would_be_outside_tree(&self, at: usize) -> bool {
        self.wanted.is_tree()
            && self.is_whole
            && self.wanted.path_separator.is_none()
            && !self.may_be_mistyped(at)
    }

    /// A first row such as `node1,node2`, between two words that no other link has.
    fn is_lone_link(&self, at: usize) -> bool {
        let has_value = self.rows.row(at).filled().any(|cell| self.is_value(cell));
        let is_all_seen = self.is_whole && self.rows.len() <= SAMPLE_ROWS;
        !self.wanted.is_tree()
            && is_all_seen
            && self.below(at).len() > 0
            && !has_value
            && self.is_apart(at)
    }

    /// The warning that a row with no known title is `taken_for` a header, or for data.
    fn doubt(&self, at: usize, taken_for: &str) -> Warning {
        let row = self.rows.row(at);
        row.place().warning(format!(
            "this row is taken for {taken_for}: {}; if it is a header, pass one of its titles to \
             {}, and if it is not, add one",
            words::list(row.filled()),
            self.wanted.ends[0].setting(),
        ))
    }

    /// Whether a cell of the row is a number, or one slip away from a later cell.
    fn may_be_mistyped(&self, at: usize) -> bool {
        let later = self.below(at).flat_map(Row::filled);
        let has_twin = |cell| later.clone().any(|other| is_one_slip_from(cell, other));
        let mut cells = self.rows.row(at).filled();
        cells.any(|cell| is_number(cell) || has_twin(cell))
    }

    /// Whether the row has no value, and some column has nothing else below it.
    fn tops_values(&self, at: usize) -> bool {
        let row = self.rows.row(at);
        let has_values = |column: usize| {
            let mut cells = self.below(at).map(|row| row.get(column));
            !row.get(column).is_empty() && cells.all(|cell| self.is_value(cell))
        };
        self.below(at).len() > 2
            && !row.filled().any(|cell| self.is_value(cell))
            && (0..row.len()).any(has_values)
    }

    /// A number or, in a list of links, an address.
    fn is_value(&self, cell: &str) -> bool {
        is_number(cell) || !self.wanted.is_tree() && cell.contains(['/', '.'])
    }

    fn below(&self, at: usize) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        self.rows.rows().skip(at + 1).take(SAMPLE_ROWS)
    }
}

fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok()
}

fn is_one_slip_from(cell: &str, other: &str) -> bool {
    // The lengths rule out most pairs, for less than the distance costs.
    cell.len().abs_diff(other.len()) < 2 && cell.len() < 64 && strsim::osa_distance(cell, other) < 2
}
