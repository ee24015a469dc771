//! Finds the header among the title rows, or finds that there is none.

use super::titles::Header;
use super::wanted::{SAMPLE_ROWS, TITLE_ROWS, Wanted};
use crate::message::{Error, Place, Result};
use crate::named::matcher::folded;
use crate::named::words::is_address;
use crate::named::{Role, words};
use crate::read::table::indent::is_outline;
use crate::read::table::vocabulary::{is_figure, is_number};
use crate::read::table::{Batch, Row, Table};

/// How many cells of a row are compared with every later cell.
const MOST_COMPARED: usize = 60;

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
        let search = Search {
            rows,
            is_whole: table.is_whole,
            is_declared: table.is_declared,
            width,
            wanted,
        };
        if wanted.is_list() {
            return Ok(search.list_header());
        }
        search.header()
    }

    /// The header in the row numbered `at`.
    pub fn at(rows: &Batch, at: usize) -> Self {
        let row = rows.row(at);
        Self {
            titles: row.cells().map(String::from).collect(),
            start: at + 1,
            width: row.len(),
            place: row.place(),
        }
    }
}

/// The first rows of a table whose format does not say where its header is.
struct Search<'a> {
    rows: &'a Batch,
    /// Whether these are all the rows. If not, a cell that is alone here may recur further on.
    is_whole: bool,
    is_declared: bool,
    width: usize,
    wanted: &'a Wanted<'a>,
}

impl Search<'_> {
    fn header(&self) -> Result<Header> {
        if let Some(at) = self.wanted.evident_header(self.rows) {
            return self.known_header(at);
        }
        if self.is_indented_text() {
            return Ok(self.no_header(0));
        }
        if let Some(at) = self.header_above_weights() {
            return Ok(Header::at(self.rows, at));
        }
        let start = self.title_rows();
        if let Some(at) = self.header_with_known_title(start) {
            return self.known_header(at);
        }
        if self.looks_like_header(start) {
            return Ok(Header::at(self.rows, start));
        }
        if self.may_be_header(start) {
            let advice = format!(
                "if it is a header, pass its titles to {}, and if it is not, add one",
                self.wanted.ends[0].option()
            );
            return Err(self.unclear(start, "a header", &advice));
        }
        match (0..start).find(|&at| !self.rows.row(at).is_comment()) {
            Some(at) => Err(self.unclear(at, "a title", "delete it, or give the table a header")),
            None => Ok(self.no_header(start)),
        }
    }

    /// A list needs no header, so it has one only if a usual title or a column of values shows it.
    fn list_header(&self) -> Header {
        let titled = self.wanted.evident_header(self.rows);
        if let Some(at) = titled.filter(|&at| !self.is_among_names(at)) {
            return Header::at(self.rows, at);
        }
        let is_note = |row: Row<'_>| {
            let is_lone = row.filled().count() == 1 && !row.get(0).is_empty() && self.width > 1;
            is_lone || row.is_comment() && row.len() < self.width.max(2)
        };
        let start = self.rows.rows().position(|row| !is_note(row)).unwrap_or(0);
        if self.is_above_values(start) {
            return Header::at(self.rows, start);
        }
        self.no_header(start)
    }

    /// Whether a word such as "page" stands far enough down a plain list to be one of its names.
    fn is_among_names(&self, at: usize) -> bool {
        let above = self.rows.rows().take(at).filter(|row| !row.is_comment());
        self.width == 1
            && above.count() > usize::from(self.is_declared)
            && !self.rows.follows_gap(at)
            && !self.is_above_values(at)
    }

    fn no_header(&self, start: usize) -> Header {
        Header {
            titles: Vec::new(),
            start,
            width: self.width,
            place: self.rows.row(start).place(),
        }
    }

    /// The header in a row with a known title. Usual words occur in data too, and a sort may move a
    /// header down. So below a row that looks like data, only a title that the user gave is
    /// accepted.
    fn known_header(&self, at: usize) -> Result<Header> {
        let header = Header::at(self.rows, at);
        let mut titles = header.titles.iter();
        let was_given = titles.any(|title| self.wanted.was_given(title));
        if !was_given && let Some(above) = (0..at).find(|&above| self.looks_like_data(above)) {
            let advice = format!(
                "if it is data, put a header above it; if it is to be skipped, pass a title of {} \
                 to {}",
                header.place,
                self.wanted.ends[0].option()
            );
            return Err(self.unclear(above, "a title", &advice));
        }
        Ok(header)
    }

    /// The error for a row that could be data, or something `other`.
    fn unclear(&self, at: usize, other: &str, advice: &str) -> Error {
        let row = self.rows.row(at);
        let cells = words::list(row.filled());
        row.place().error(format!(
            "this row may be {other} or data: {cells}; {advice}"
        ))
    }

    fn is_isolated(&self, at: usize) -> bool {
        self.wanted.is_isolated(self.rows, at)
    }

    /// A path, or a row of several cells, that shares a name with other rows and is no header
    /// itself.
    fn looks_like_data(&self, at: usize) -> bool {
        let cells = self.rows.row(at).filled().count();
        let is_tied = |cell: &str| {
            let mut later = self.below(at).flat_map(Row::filled);
            !self.wanted.knows(cell) && !is_number(cell) && later.any(|other| other == cell)
        };
        match self.wanted.path_separator {
            Some(_) => !self.is_isolated(at),
            None => cells > 1 && self.rows.row(at).filled().take(MOST_COMPARED).any(is_tied),
        }
    }

    /// An outline with nothing else on its lines, or on its first. Any word in it is a name.
    fn is_indented_text(&self) -> bool {
        let is_first_alone = self.rows.row(0).len() == 1;
        let has_title = |at: usize| self.rows.row(at).len() > 1 && self.has_known_title(at);
        self.wanted.ends == [Role::Id, Role::Parent]
            && self.wanted.name_of(Role::Parent).is_none()
            && !self.wanted.has_paths()
            && is_first_alone
            && is_outline(self.rows, 0, 0)
            && !(0..TITLE_ROWS.min(self.rows.len())).any(has_title)
            && (self.width == 1 || !self.wanted.named.is_empty())
    }

    /// The number of rows at the top that are a report's title. Among paths, a lone cell is data.
    fn title_rows(&self) -> usize {
        if self.wanted.has_paths() || self.width == 1 {
            return 0;
        }
        let searched = 0..TITLE_ROWS.min(self.rows.len() - 1);
        searched.take_while(|&at| self.is_title(at)).count()
    }

    /// A lone cell such as "Staff, March", which is not a root since nothing hangs from it.
    fn is_title(&self, at: usize) -> bool {
        let row = self.rows.row(at);
        let is_short = row.len() < self.width;
        row.filled().count() == 1 && (self.is_whole || is_short) && self.is_isolated(at)
    }

    /// A header such as `Holder,Shares`: a title for weights, with figures below it and none above.
    /// Unlike a tree's, the rows of a flat list share no name by which to tell them from notes.
    fn header_above_weights(&self) -> Option<usize> {
        let is_title =
            |cell| Role::Weight.rank(cell).is_some() || self.wanted.fits(Role::Weight, cell);
        let is_header = |&at: &usize| {
            let row = self.rows.row(at);
            let titles_weights = |column: usize| {
                let has_figure = |row: Row<'_>| is_figure(row.get(column));
                let is_like_data = |above: Row<'_>| above.len() == row.len() && has_figure(above);
                is_title(row.get(column))
                    && self.below(at).take(2).any(has_figure)
                    && !self.rows.rows().take(at).any(is_like_data)
            };
            row.filled().count() > 1 && (0..row.len()).any(titles_weights)
        };
        let may_be_flat = self.wanted.ends == [Role::Id, Role::Parent] && !self.wanted.has_paths();
        (0..TITLE_ROWS.min(self.rows.len())).find(|at| may_be_flat && is_header(at))
    }

    /// A header such as `Name,Answers to`, of which some title is known. In a whole tree's table it
    /// may follow notes of several cells, since those share no name with the tree.
    fn header_with_known_title(&self, start: usize) -> Option<usize> {
        let may_follow_notes = self.wanted.is_tree() && self.is_whole;
        let end = if may_follow_notes {
            TITLE_ROWS.min(self.rows.len())
        } else {
            start + 1
        };
        let at = (start..end).find(|&at| self.has_known_title(at))?;
        (start..=at).all(|row| self.is_isolated(row)).then_some(at)
    }

    /// Whether the row has a usual or a given title. Among paths or depths, a node with a name such
    /// as "src" or "Boss" may be isolated like a header, so a lone path, or a cell beside a depth,
    /// needs a title that the user gave.
    fn has_known_title(&self, at: usize) -> bool {
        let mut cells = self.rows.row(at).filled();
        let is_lone_path = self.wanted.has_paths() && cells.clone().count() == 1;
        let has_depth = self.wanted.ends[1] == Role::Depth && cells.clone().any(is_number);
        if is_lone_path || has_depth {
            return cells.any(|cell| self.wanted.was_given(cell));
        }
        // A crawler's table of pages may be given in place of its links.
        let may_list_pages = !self.wanted.is_tree() && self.width > 2;
        cells.any(|cell| {
            self.wanted.knows(cell) || may_list_pages && Role::Name.rank(cell).is_some()
        })
    }

    /// Whether a row with no known title is unlike the data below it.
    fn looks_like_header(&self, at: usize) -> bool {
        let has_rows_below = at + 1 < self.rows.len();
        has_rows_below
            && (self.would_be_outside_tree(at) || self.is_above_values(at))
            && self.is_isolated(at)
    }

    /// In a whole table of ids and parents, an isolated row is no node, unless it has a typo.
    fn would_be_outside_tree(&self, at: usize) -> bool {
        self.wanted.is_tree()
            && self.is_whole
            && !self.wanted.has_paths()
            && !self.may_be_mistyped(at)
    }

    /// A row of words that no other row has, such as `Region,Country,Team` above levels or
    /// `node1,node2` above links. It could as well be a part that is joined to no other.
    fn may_be_header(&self, at: usize) -> bool {
        let cells = self.rows.row(at).filled();
        let is_word = |cell: &&str| !self.is_value(cell) && self.wanted.known_name != Some(cell);
        let is_all_seen = self.is_whole && self.rows.len() <= SAMPLE_ROWS;
        let may_have_parts = self.wanted.has_paths() || !self.wanted.is_tree() && is_all_seen;
        may_have_parts
            && self.width > 1
            && cells.filter(is_word).count() == self.width
            && self.below(at).len() > 0
            && self.is_isolated(at)
    }

    /// Whether a cell of the row is a number, or is a later cell but for its spelling.
    fn may_be_mistyped(&self, at: usize) -> bool {
        let later: Vec<String> = self.below(at).flat_map(Row::filled).map(folded).collect();
        let has_twin = |cell: &str| later.iter().any(|other| is_one_typo_from(cell, other));
        let mut cells = self.rows.row(at).filled().take(MOST_COMPARED);
        cells.any(|cell| is_number(cell) || has_twin(&folded(cell)))
    }

    /// Whether the row has no value, and some column has nothing else below it.
    fn is_above_values(&self, at: usize) -> bool {
        let row = self.rows.row(at);
        let has_values = |column: usize| {
            let mut cells = self.below(at).map(|row| row.get(column));
            !row.get(column).is_empty() && cells.all(|cell| self.is_value(cell))
        };
        // A few numbers may be ids, but a row of several cells and no path is no row of paths.
        let is_beside_paths = self.wanted.path_separator.is_some() && self.width > 1;
        let is_above_address =
            self.wanted.is_list() && self.below(at).take(1).flat_map(Row::filled).any(is_address);
        (self.below(at).len() > 2 || is_beside_paths || is_above_address)
            && !row.filled().any(|cell| self.is_value(cell))
            && (0..row.len()).any(has_values)
    }

    /// A number, a path of several parts or, outside a tree, an address.
    fn is_value(&self, cell: &str) -> bool {
        // A name in a list may be a number, or hold a slash or a dot.
        if self.wanted.is_list() {
            return is_address(cell) || self.width > 1 && is_number(cell);
        }
        let is_path = self
            .wanted
            .path_separator
            .is_some_and(|mark| cell.contains(mark));
        is_number(cell) || is_path || !self.wanted.is_tree() && cell.contains(['/', '.'])
    }

    fn below(&self, at: usize) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        self.rows.rows().skip(at + 1).take(SAMPLE_ROWS)
    }
}

fn is_one_typo_from(cell: &str, other: &str) -> bool {
    // The lengths rule out most pairs, for less than the distance costs.
    cell.len().abs_diff(other.len()) < 2 && cell.len() < 64 && strsim::osa_distance(cell, other) < 2
}
