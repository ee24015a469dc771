//! The first rows of a table, by which its columns are judged.

use crate::message::{Place, Result, Warning};
use crate::named::Role;
use crate::read::table::header::{Header, SAMPLE_ROWS};
use crate::read::table::{Row, Table};

/// The first rows of data, with their header.
pub struct Sample<'a> {
    pub header: &'a Header,
    pub rows: Vec<Row<'a>>,
    /// Whether these are all the rows. If not, the root and many parents may be missing.
    pub is_whole: bool,
    /// The line of the header, or else of the first row.
    top: Place,
}

/// What was chosen, with a warning if no setting and no title chose it.
pub struct Choice<T> {
    pub chosen: T,
    pub doubt: Option<Warning>,
}

impl<T> Choice<T> {
    pub fn settled(chosen: T) -> Self {
        Self {
            chosen,
            doubt: None,
        }
    }
}

impl<'a> Sample<'a> {
    pub fn of(table: &'a Table, header: &'a Header) -> Result<Self> {
        let data = table.first.rows().skip(header.start);
        let rows: Vec<Row<'_>> = data.take(SAMPLE_ROWS).collect();
        let header_rows = usize::from(!header.titles.is_empty());
        let top = table.first.row(header.start - header_rows).place();
        if rows.is_empty() && table.is_whole {
            return Err(top.error("there is a header but no rows; check the export"));
        }
        let is_whole = table.is_whole && rows.len() < SAMPLE_ROWS;
        Ok(Self {
            header,
            rows,
            is_whole,
            top,
        })
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(move |row| row.get(column))
    }

    /// The columns with a usual title for ids, and then those with one for labels.
    pub fn usual_names(&self) -> Vec<usize> {
        [self.header.usual(Role::Id), self.header.usual(Role::Label)].concat()
    }

    /// The columns whose titles do not say that they hold amounts or depths.
    pub fn besides_numbers(&self) -> Vec<usize> {
        let roles = Role::AMOUNTS.into_iter().chain([Role::Depth]);
        let numbers: Vec<usize> = roles.flat_map(|role| self.header.usual(role)).collect();
        let mut columns: Vec<usize> = (0..self.header.width).collect();
        columns.retain(|column| !numbers.contains(column));
        columns
    }

    /// Whether the header would fit into the tree, as `employee,manager` does above a row whose id
    /// is `manager`.
    pub fn may_be_row(&self, id: usize, parent: usize) -> bool {
        let title = self
            .header
            .titles
            .get(parent)
            .filter(|title| !title.is_empty());
        title.is_some_and(|title| self.cells(id).any(|cell| cell == title))
    }

    /// Something `chosen` by a header that may be a row.
    pub fn with_doubtful_header<T>(&self, chosen: T) -> Choice<T> {
        let text = format!(
            "this row is taken for the header, though its title for parents is an id too; if it is \
             a header, pass {}, and if it is not, add one",
            Role::Parent.setting()
        );
        Choice {
            chosen,
            doubt: Some(self.top.warning(text)),
        }
    }

    /// Something `chosen` by the contents, which took some columns for these roles.
    pub fn guessed<T>(&self, chosen: T, guesses: &[(Role, usize)]) -> Choice<T> {
        let mut clauses = Vec::new();
        let mut settings = Vec::new();
        for &(role, column) in guesses {
            let title = self.header.title(column);
            clauses.push(format!("{title} is taken for the {}", role.word()));
            settings.push(role.setting());
        }
        let text = format!(
            "{}, by a guess from the cells; pass {} to confirm or correct that",
            clauses.join(" and "),
            settings.join(" and "),
        );
        Choice {
            chosen,
            doubt: (!guesses.is_empty()).then(|| self.top.warning(text)),
        }
    }
}
