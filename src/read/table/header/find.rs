//! Finds the header among the title rows, or finds that there is none.

use super::titles::Header;
use super::wanted::{SAMPLE_ROWS, TITLE_ROWS, Wanted};
use crate::message::{Place, Result, Warning};
use crate::named::{Role, words};
use crate::read::table::indent::is_outline;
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
            width,
            wanted,
        };
        Ok(search.header())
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

/// The first rows of a table whose format does not say where its header is.
struct Search<'a> {
    rows: &'a Batch,
    /// Whether these are all the rows. If not, a cell that is alone here may recur further on.
    is_whole: bool,
    width: usize,
    wanted: &'a Wanted<'a>,
}

impl Search<'_> {
    fn header(&self) -> Header {
        if let Some(at) = self.wanted.plain_header(self.rows) {
            return self.known_header(at);
        }
        if self.is_indented_text() {
            return self.no_header(0, None);
        }
        let start = self.title_rows();
        if let Some(at) = self.header_with_known_title(start) {
            return self.known_header(at);
        }
        if self.looks_like_header(start) {
            return Header {
                doubt: Some(self.doubt(start, "the header")),
                ..Header::at(self.rows, start)
            };
        }
        // Comments at the top of a list of edges start with a hash.
        let title = (0..start).find(|&at| !self.rows.row(at).get(0).starts_with('#'));
        let doubt = match title {
            Some(at) => Some(self.doubt_of_title(at, "if it is data, add a header above it")),
            None => self.may_be_header(start).then(|| self.doubt(start, "data")),
        };
        self.no_header(start, doubt)
    }

    fn no_header(&self, start: usize, doubt: Option<Warning>) -> Header {
        Header {
            titles: Vec::new(),
            start,
            width: self.width,
            doubt,
        }
    }

    /// The header in a row with a known title. Usual words occur in data too, so unless the user
    /// gave the title, it is doubtful below a row that looks like data.
    fn known_header(&self, at: usize) -> Header {
        let mut header = Header::at(self.rows, at);
        let was_given = header
            .titles
            .iter()
            .any(|title| self.wanted.was_given(title));
        if !was_given && let Some(above) = (0..at).find(|&above| self.looks_like_data(above)) {
            let advice = format!(
                "if line {} is the header, pass one of its titles to {}, and if it is not, add one",
                self.rows.row(at).line,
                self.wanted.ends[0].setting()
            );
            header.doubt = Some(self.doubt_of_title(above, &advice));
        }
        header
    }

    fn is_apart(&self, at: usize) -> bool {
        self.wanted.is_apart(self.rows, at)
    }

    /// A path, or a row of several cells, that is tied to other rows and is no header itself.
    fn looks_like_data(&self, at: usize) -> bool {
        let cells = self.rows.row(at).filled().count();
        let is_tied = |cell: &str| {
            let mut later = self.below(at).flat_map(Row::filled);
            !self.wanted.knows(cell) && !is_number(cell) && later.any(|other| other == cell)
        };
        match self.wanted.path_separator {
            Some(_) => !self.is_apart(at),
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
        let at = (start..end).find(|&at| self.has_known_title(at))?;
        (start..=at).all(|row| self.is_apart(row)).then_some(at)
    }

    /// Outside a table of ids and parents, a node with a name such as "src" or "Boss" may be apart
    /// from the others. Then it is alone in its row, or beside its depth.
    fn has_known_title(&self, at: usize) -> bool {
        let mut cells = self.rows.row(at).filled();
        let is_lone_path = self.wanted.has_paths() && cells.clone().count() == 1;
        let has_depth = self.wanted.ends[1] == Role::Depth && cells.clone().any(is_number);
        if is_lone_path || has_depth {
            return cells.any(|cell| self.wanted.was_given(cell));
        }
        cells.any(|cell| self.wanted.knows(cell))
    }

    /// Whether a row with no known title is unlike the data below it.
    fn looks_like_header(&self, at: usize) -> bool {
        let has_rows_below = at + 1 < self.rows.len();
        has_rows_below
            && (self.would_be_outside_tree(at) || self.tops_levels(at) || self.tops_values(at))
            && self.is_apart(at)
    }

    /// In a whole table of ids and parents, a row that is apart is no node, unless by a typo.
    fn would_be_outside_tree(&self, at: usize) -> bool {
        self.wanted.is_tree()
            && self.is_whole
            && !self.wanted.has_paths()
            && !self.may_be_mistyped(at)
    }

    /// A row such as `Region,Country,Team`, with a word in every column.
    fn tops_levels(&self, at: usize) -> bool {
        let words = self.rows.row(at).filled().filter(|cell| !is_number(cell));
        self.wanted.ends[0] == Role::Level && self.width > 1 && words.count() == self.width
    }

    /// A row of words that no other row has, such as `node1,node2` above links or `Folder` above
    /// paths. In a table of ids and parents it would be refused, and needs no warning.
    fn may_be_header(&self, at: usize) -> bool {
        let has_value = self.rows.row(at).filled().any(|cell| self.is_value(cell));
        let is_all_seen = self.is_whole && self.rows.len() <= SAMPLE_ROWS;
        (self.wanted.has_paths() || !self.wanted.is_tree() && is_all_seen)
            && self.below(at).len() > 0
            && !has_value
            && self.is_apart(at)
    }

    /// The warning that a row is skipped, with some `advice`.
    fn doubt_of_title(&self, at: usize, advice: &str) -> Warning {
        let row = self.rows.row(at);
        let cells = words::list(row.filled());
        let text = format!("this row is taken for a title, and is skipped: {cells}; {advice}");
        row.place().warning(text)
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
        let mut cells = self.rows.row(at).filled().take(MOST_COMPARED);
        cells.any(|cell| is_number(cell) || has_twin(cell))
    }

    /// Whether the row has no value, and some column has nothing else below it.
    fn tops_values(&self, at: usize) -> bool {
        let row = self.rows.row(at);
        let has_values = |column: usize| {
            let mut cells = self.below(at).map(|row| row.get(column));
            !row.get(column).is_empty() && cells.all(|cell| self.is_value(cell))
        };
        // A few numbers may be ids, but a row of several cells and no path is no row of paths.
        let is_beside_paths = self.wanted.path_separator.is_some() && self.width > 1;
        (self.below(at).len() > 2 || is_beside_paths)
            && !row.filled().any(|cell| self.is_value(cell))
            && (0..row.len()).any(has_values)
    }

    /// A number, a path of several parts or, in a list of links, an address.
    fn is_value(&self, cell: &str) -> bool {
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

fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok()
}

fn is_one_slip_from(cell: &str, other: &str) -> bool {
    // The lengths rule out most pairs, for less than the distance costs.
    cell.len().abs_diff(other.len()) < 2 && cell.len() < 64 && strsim::osa_distance(cell, other) < 2
}
