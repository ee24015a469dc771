//! Finds columns by their titles, and speaks of them in messages.

use super::wanted::{SAMPLE_ROWS, Wanted};
use crate::message::{Error, Place, Result};
use crate::named::Role;
use crate::named::words::{count, printable, quote};
use crate::options::Opt;
use crate::read::table::vocabulary::{is_alike, is_one_of, normalized};
use crate::read::table::{Row, Table};

/// The most titles that a message lists.
const LISTED: usize = 60;

pub struct Header {
    /// Empty where the table has no header.
    pub titles: Vec<String>,
    /// The first row of data.
    pub start: usize,
    pub width: usize,
    /// The line of the header, or else of the first row.
    pub place: Place,
}

impl Header {
    /// The first rows of data in the `table`, by which its columns are judged.
    pub fn sample<'a>(&self, table: &'a Table) -> impl Iterator<Item = Row<'a>> + Clone + use<'a> {
        table.first.rows().skip(self.start).take(SAMPLE_ROWS)
    }

    /// The column that the user named for this `role`, if they did.
    pub fn named(&self, wanted: &Wanted<'_>, role: Role) -> Result<Option<usize>> {
        Ok(self.all_named(wanted, role)?.first().copied())
    }

    /// The columns that the user named for this `role`, in their order.
    pub fn all_named(&self, wanted: &Wanted<'_>, role: Role) -> Result<Vec<usize>> {
        let names = wanted.names_of(role);
        names.map(|name| self.column(name, role.option())).collect()
    }

    /// Whether the user asked for no column in this `role`. One that is titled "none" comes first.
    pub fn is_turned_off(&self, wanted: &Wanted<'_>, role: Role) -> bool {
        wanted.name_of(role) == Some("none") && self.named(wanted, role).is_err()
    }

    /// The column with this `name`, which is a number from 1 or a title.
    pub fn find_column(&self, name: &str) -> Option<usize> {
        if let Ok(number) = name.parse::<usize>()
            && (1..=self.width).contains(&number)
        {
            return Some(number - 1);
        }
        let exact = self.titles.iter().position(|title| title == name);
        exact.or_else(|| self.titles.iter().position(|title| is_alike(title, name)))
    }

    /// The same for a name that the user gave to an `option`.
    pub fn column(&self, name: &str, option: &Opt) -> Result<usize> {
        self.find_column(name).ok_or_else(|| {
            let name = quote(name);
            Error::new(format!("{option} {name} is no column; {}", self.listing()))
        })
    }

    /// The first column whose normalized title is one of the words in `names`.
    pub fn titled(&self, names: &str) -> Option<usize> {
        let is_named = |title: &String| is_one_of(&normalized(title), names);
        self.titles.iter().position(is_named)
    }

    /// The columns with a usual title for the `role`, the most usual first.
    pub fn usual(&self, role: Role) -> Vec<usize> {
        let rank = |column: usize| role.rank(&self.titles[column]);
        let mut columns: Vec<usize> = (0..self.titles.len()).collect();
        columns.retain(|&column| rank(column).is_some());
        columns.sort_by_key(|&column| rank(column));
        columns
    }

    /// The column of the `table` with a usual title for the amount `role`, among those that pass
    /// `is_free`. Numbers under a title that only suggests the amount are refused.
    pub fn amount(
        &self,
        table: &Table,
        role: Role,
        is_free: impl Fn(&usize) -> bool,
    ) -> Result<Option<usize>> {
        self.require_no_rate(role, &is_free)?;
        let mut usual: Vec<usize> = self.usual(role).into_iter().filter(&is_free).collect();
        if let [one, other] = usual[..]
            && role == Role::Weight
        {
            usual.retain(|&it| !self.is_percent_of(it, one) && !self.is_percent_of(it, other));
        }
        let suggested = self.suggesting(table, role).find(is_free);
        match suggested.filter(|_| usual.is_empty()) {
            None => self.only(&usual, role),
            Some(column) => Err(self.place.error(format!(
                "{} may hold the {}; pass {} or {}",
                self.title(column),
                role.word(),
                role.option().to(printable(self.text(column))),
                role.option().to("none"),
            ))),
        }
    }

    /// Refuses a column such as "Votes per share", which is only a factor of the amount `role`.
    fn require_no_rate(&self, role: Role, is_free: impl Fn(&usize) -> bool) -> Result<()> {
        let is_rate = |&column: &usize| {
            let title = self.text(column).to_lowercase();
            let rates = ["per share", "per vote", "per seat", "per token", "/share"];
            let amount = rates.iter().find_map(|rate| title.split_once(rate));
            amount.is_some_and(|(amount, _)| role.rank(amount).is_some())
        };
        let Some(column) = (0..self.width).filter(is_free).find(is_rate) else {
            return Ok(());
        };
        Err(self.place.error(format!(
            "{} is only a factor of each row's {}; pass the column that has all of it to {}, or {}",
            self.title(column),
            role.word(),
            role.option(),
            role.option().to("none")
        )))
    }

    /// The columns that have numbers under a title which suggests the amount `role`.
    pub fn suggesting(&self, table: &Table, role: Role) -> impl Iterator<Item = usize> {
        let starts_as_amount = |cell: &str| matches!(cell.as_bytes(), [b'0'..=b'9' | b'>', ..]);
        (0..self.width).filter(move |&column| {
            role.is_suggested_by(self.text(column))
                && self
                    .sample(table)
                    .any(|row| starts_as_amount(row.get(column)))
        })
    }

    /// Whether a `column` only repeats the `other` as rounded percentages, as `Stake (%)` does
    /// beside `Stake`.
    fn is_percent_of(&self, column: usize, other: usize) -> bool {
        let [title, other] = [column, other].map(|column| self.text(column));
        title.contains('%') && !other.contains('%') && is_alike(title, other)
    }

    /// The one of some `columns` that a `role` could be read from. Several are refused.
    pub fn only(&self, columns: &[usize], role: Role) -> Result<Option<usize>> {
        let [first, second, ..] = *columns else {
            return Ok(columns.first().copied());
        };
        Err(self.place.error(format!(
            "both {} and {} could hold the {}; pass one of them to {}",
            self.title(first),
            self.title(second),
            role.word(),
            role.option()
        )))
    }

    /// Refuses a row with cells past the header's, which a separator without quotes has shifted.
    #[inline]
    pub fn require_width(&self, row: Row<'_>) -> Result<()> {
        let mut further = self.width..row.len();
        if self.titles.is_empty() || further.all(|column| row.get(column).is_empty()) {
            return Ok(());
        }
        Err(row.place().error(format!(
            "this row has {} cells, and the header {}; put quotes round a cell that holds the \
             separator",
            row.len(),
            self.width
        )))
    }

    /// Whether the row has the titles of these `columns`. Exports that were joined, or printed in
    /// pages, repeat them.
    #[inline]
    pub fn is_repeated_in(&self, row: Row<'_>, columns: [usize; 2]) -> bool {
        let [one, other] = columns;
        row.is(one, self.text(one)) && row.is(other, self.text(other))
    }

    /// The column's title, which is empty if it has none.
    #[inline]
    pub fn text(&self, column: usize) -> &str {
        self.titles.get(column).map_or("", String::as_str)
    }

    /// The column's title in quotes, or its number.
    pub fn title(&self, column: usize) -> String {
        match self.text(column) {
            "" => format!("column {}", column + 1),
            title => quote(title),
        }
    }

    /// What an option would call the column: its title, or its number.
    pub fn name_for_option(&self, column: usize) -> String {
        match self.text(column) {
            "" => (column + 1).to_string(),
            title => printable(title).into_owned(),
        }
    }

    /// A clause that says which columns there are.
    pub fn listing(&self) -> String {
        if self.titles.is_empty() {
            return format!("there is no header, and {}", count(self.width, "column"));
        }
        let mut entries = Vec::new();
        for (number, title) in (1..=LISTED).zip(&self.titles) {
            entries.push(format!("{number} {}", quote(title)));
        }
        format!("the columns are {}", entries.join(", "))
    }

    pub fn no_rows(&self) -> Error {
        let why = "there is a header but no rows; check the export";
        self.place.error(why)
    }

    /// An error that asks the user to name the columns for these `roles`.
    pub fn unclear(&self, roles: &[Role]) -> Error {
        let words: Vec<String> = roles.iter().map(|role| role.word()).collect();
        let options: Vec<String> = roles.iter().map(|role| role.option().to_string()).collect();
        self.place.error(format!(
            "it is not clear which column holds the {}; {}; pass {}, with a title or a number \
             from 1",
            words.join(" and which the "),
            self.listing(),
            options.join(" and "),
        ))
    }
}
