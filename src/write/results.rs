//! What the three problems have to show, in terms that every writer understands.

use super::{Cell, Table};
use crate::graph::Tree;
use crate::message::{Spelling, Warning, spell};
use crate::named::words::{count, printable};
use crate::named::{Annotations, Fact, Figure, Judgement, Names, Rooting, Score};
use std::borrow::Cow;

/// The case that a result belongs to, and who will read it.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub problem: &'static str,
    /// From 1, where the output holds several cases.
    pub number: Option<usize>,
    pub names: &'a Names,
    pub warnings: &'a [Warning],
    pub spelling: Spelling,
    /// Whether control characters in names must be escaped even in a format that programs read.
    pub to_terminal: bool,
    /// Whether a summary lists all of a plan or a curve, and not only its start.
    pub is_whole: bool,
}

impl Case<'_> {
    pub fn is_first(&self) -> bool {
        self.number.is_none_or(|number| number == 1)
    }

    /// The warnings, as standard error has them.
    pub fn spelled_warnings(&self) -> Vec<String> {
        self.warnings
            .iter()
            .map(|warning| warning.spelled(self.spelling))
            .collect()
    }

    /// The most rows of a list in a summary: all if it is whole, or else the `usual` number.
    pub fn most_rows(&self, usual: usize) -> usize {
        if self.is_whole { usize::MAX } else { usual }
    }

    /// The input's `text` exactly as it is, but on a terminal with its control characters escaped.
    pub fn verbatim<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.to_terminal {
            printable(text)
        } else {
            text.into()
        }
    }

    /// A `text` with its options spelled, safe to print.
    pub fn say(&self, text: &str) -> String {
        printable(&spell(text, self.spelling)).into_owned()
    }
}

/// A plan and its worth.
pub struct Outcome<'a> {
    pub score: Score,
    /// What the plan is a list of: "leaf", "node", "tip" or "page".
    pub noun: &'static str,
    pub plan: &'a [u32],
    pub columns: Vec<Column<'a>>,
    /// The node that each entry of the plan is linked from, if it is a plan of links.
    pub sources: Option<&'a [u32]>,
}

/// A figure for each entry of a plan.
pub struct Column<'a> {
    /// What programs call it.
    pub key: &'static str,
    /// What people call it.
    pub title: &'static str,
    pub figure: Box<dyn Fn(usize) -> Figure + Send + Sync + 'a>,
}

impl<'a> Column<'a> {
    pub fn new(
        key: &'static str,
        title: &'static str,
        figure: impl Fn(usize) -> Figure + Send + Sync + 'a,
    ) -> Self {
        let figure = Box::new(figure);
        Self { key, title, figure }
    }
}

impl<'a> Outcome<'a> {
    pub fn new(
        score: Score,
        noun: &'static str,
        plan: &'a [u32],
        columns: Vec<Column<'a>>,
    ) -> Self {
        Self {
            score,
            noun,
            plan,
            columns,
            sources: None,
        }
    }

    pub fn into_table(self, names: &'a Names) -> Table<'a> {
        let mut table = Table::of_nodes(names, self.plan.len(), |at| self.plan[at]);
        for column in self.columns {
            table.add(column.key, move |at| Cell::Figure((column.figure)(at)));
        }
        if let Some(sources) = self.sources {
            table.add_nodes("source", |at| Some(sources[at]));
        }
        table
    }

    /// The first `most` entries of the plan, for a person.
    pub fn listing(&self, names: &Names, most: usize) -> Listing {
        let mut header = vec![self.noun];
        header.extend(self.columns.iter().map(|column| column.title));
        let title = format!("The plan: {}", count(self.plan.len(), self.noun));
        let row = |(at, &node)| {
            let mut row = vec![names.display(node)];
            let figures = self.columns.iter().map(|column| (column.figure)(at));
            row.extend(figures.map(|figure| figure.shown()));
            row
        };
        Listing::of_first(most, title, header, self.plan.iter().enumerate().map(row))
    }
}

/// What a plan leaves of a tree.
pub struct Pruned<'a> {
    pub tree: &'a Tree,
    pub lengths: Option<&'a [f64]>,
    /// By node. The root is kept, and so is every kept node's parent.
    pub kept: Vec<bool>,
    /// Whether only tips and distances matter, so that a node with one child can be merged away.
    pub merge: bool,
    /// Whether an inner node's name marks a clade of note. In a table every node has a name.
    pub has_clades: bool,
    /// The rooting that a reader of the output should find.
    pub rooting: Rooting,
    pub annotations: Option<&'a Annotations>,
    /// What its file calls the tree.
    pub name: Option<&'a str>,
}

/// An outcome in words. Its facts may name options; all other text is safe to print.
#[derive(Default)]
pub struct Summary {
    /// Sentences that matter more than the plan.
    pub lead: Vec<String>,
    /// What the plan achieves. It is empty if the lead says all.
    pub headline: String,
    pub facts: Vec<Fact>,
    pub listings: Vec<Listing>,
}

/// What stands above a picture or a report. It is safe to print, and names no folder of its maker.
pub struct Heading {
    /// The name of the site or the file.
    pub subject: String,
    /// The sentence that matters most, and the others.
    pub title: String,
    pub remark: String,
    pub warnings: Vec<String>,
    pub facts: Vec<Fact>,
}

/// Rows for a person, with names in the first columns and figures in the others.
pub struct Listing {
    pub title: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub omitted: usize,
    /// How many of the columns hold names.
    pub texts: usize,
}

impl Listing {
    /// Shows the first `most` of the `rows`, and counts the rest.
    pub fn of_first(
        most: usize,
        title: String,
        header: Vec<&str>,
        rows: impl ExactSizeIterator<Item = Vec<String>>,
    ) -> Self {
        let omitted = rows.len().saturating_sub(most);
        Self {
            title,
            header: header.into_iter().map(String::from).collect(),
            rows: rows.take(most).collect(),
            omitted,
            texts: 1,
        }
    }

    /// The same with names in so many of the first columns.
    pub fn with_texts(self, texts: usize) -> Self {
        Self { texts, ..self }
    }
}

impl Judgement {
    pub(crate) fn table<'a>(&'a self, names: &'a Names) -> Table<'a> {
        let mut table = Table::new(names, 1);
        table.add("valid", |_| Cell::Flag(self.value.is_ok()));
        table.add("value", |_| self.value().into());
        table.add("bound", |_| self.bound().into());
        table.add("optimum", |_| self.optimum().into());
        table.add("gap", |_| self.gap().into());
        table.add("reason", |_| {
            Cell::Text(self.reason().unwrap_or_default().into())
        });
        table.add("best", |_| self.best().into());
        table
    }
}
