//! A table that a report's reader can search, sort, filter and save.

use crate::graph::flags;
use crate::named::words::{printable, shorten};
use crate::named::{Figure, Names, Strings};
use serde::{Serialize, Serializer};
use std::borrow::Cow;

/// The most characters of a name.
const NAME_LENGTH: usize = 500;

/// Its rows are known by numbers, which are nodes unless it is a list of something else.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sheet {
    pub title: String,
    /// A sentence under the title, or none.
    #[serde(skip)]
    pub remark: String,
    /// Every row, and those that it has room for.
    #[serde(skip)]
    pub all: Vec<u32>,
    #[serde(skip)]
    pub held: Vec<u32>,
    pub columns: Vec<Column>,
    pub views: Vec<View>,
    /// Whether the second column has labels for the names in the first.
    is_labelled: bool,
    addresses: Option<Addresses>,
    /// By row of a list of plans: its leaves.
    #[serde(skip)]
    pub members: Vec<Vec<u32>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Column {
    pub title: String,
    is_figure: bool,
    /// Whether its cells are numbers of rows, which stand for those rows' names.
    is_of_rows: bool,
    /// A figure is text too, since it may have more digits than a float.
    #[serde(serialize_with = "strings")]
    cells: Strings,
}

/// Some of the rows, under a name.
#[derive(Serialize)]
pub struct View {
    pub title: String,
    /// How many rows it has, held or not.
    #[serde(skip)]
    pub count: usize,
    /// By row that is held: `1` or `0`.
    has: String,
}

/// Where each row's page is on the web.
#[derive(Serialize)]
struct Addresses {
    start: String,
    /// By row: empty if it is the `start` and then the name, and `-` if it is unknown.
    #[serde(serialize_with = "strings")]
    others: Strings,
}

fn strings<S: Serializer>(strings: &Strings, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(strings.iter())
}

impl Sheet {
    /// Of some `rows`, with those that are `first` moved to the top. If it cannot hold them all,
    /// it has the first and an even sample of the others: so many at `most`.
    pub fn new(
        title: &str,
        first: &[u32],
        rows: impl IntoIterator<Item = u32>,
        most: usize,
    ) -> Self {
        let mut others = Vec::from_iter(rows);
        let numbers = others.iter().max().map_or(0, |&last| last as usize + 1);
        let is_first = flags(numbers, first);
        others.retain(|&row| !is_first[row as usize]);
        let mut held = first[..first.len().min(most)].to_vec();
        let sample = others.len().min(most - held.len());
        held.extend((0..sample).map(|at| others[at * others.len() / sample]));
        Self {
            title: title.into(),
            remark: String::new(),
            all: [first, &others].concat(),
            held,
            columns: Vec::new(),
            views: Vec::new(),
            is_labelled: false,
            addresses: None,
            members: Vec::new(),
        }
    }

    /// Starts with each node's name under this `title`, and its label if the input has labels.
    pub fn names(&mut self, title: &str, names: &Names) {
        self.texts(title, |node| {
            shorten(&names.spell(node), NAME_LENGTH).into_owned()
        });
        self.texts("label", |node| shorten(names.label(node), NAME_LENGTH));
        self.is_labelled = self.columns.len() > 1;
    }

    pub fn texts<'a, T: Into<Cow<'a, str>>>(&mut self, title: &str, text: impl Fn(u32) -> T) {
        self.add(title, false, |row| {
            printable(&text(row).into()).into_owned()
        });
    }

    /// Names another row in each, by its `place` among the first. A long name then takes no room
    /// however often it recurs.
    pub fn references(&mut self, title: &str, place: impl Fn(u32) -> Option<u32>) {
        let number = self.columns.len();
        self.texts(title, |row| {
            place(row).map_or(String::new(), |place| place.to_string())
        });
        if let Some(column) = self.columns.get_mut(number) {
            column.is_of_rows = true;
        }
    }

    pub fn figures(&mut self, title: &str, figure: impl Fn(u32) -> Option<Figure>) {
        self.add(title, true, |row| {
            figure(row).map_or(String::new(), |figure| figure.to_string())
        });
    }

    /// A column that is empty is left out, unless it is the first.
    fn add(&mut self, title: &str, is_figure: bool, cell: impl Fn(u32) -> String) {
        let cells: Strings = self.held.iter().map(|&row| cell(row)).collect();
        if self.columns.is_empty() || !cells.joined().is_empty() {
            self.columns.push(Column {
                title: printable(&shorten(title, 60)).into_owned(),
                is_figure,
                is_of_rows: false,
                cells,
            });
        }
    }

    /// Lets the reader keep to the rows that it `has`.
    pub fn view(&mut self, title: &str, has: impl Fn(u32) -> bool) {
        let digit = |&row: &u32| if has(row) { '1' } else { '0' };
        self.views.push(View {
            title: title.into(),
            count: self.all.iter().filter(|&&row| has(row)).count(),
            has: self.held.iter().map(digit).collect(),
        });
    }

    /// Gives each row its `address`, which is most often this `start` and then its name.
    pub fn addresses<'a>(&mut self, start: &str, address: impl Fn(u32) -> Option<Cow<'a, str>>) {
        let names = self.columns[0].cells.iter();
        let other = |(&row, name)| match address(row) {
            Some(address) if address.strip_prefix(start) == Some(name) => "".into(),
            Some(address) => address,
            None => "-".into(),
        };
        self.addresses = Some(Addresses {
            start: start.into(),
            others: self.held.iter().zip(names).map(other).collect(),
        });
    }
}
