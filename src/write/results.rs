//! What the three commands have to show, in terms that every writer understands.

use super::Figure;
use crate::graph::Tree;
use crate::named::words::{count, grouped, printable, shorten};
use crate::named::{Fact, Names};

/// The case that a result belongs to.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub problem: &'static str,
    /// The input's name.
    pub file: &'a str,
    /// From 1, where the output holds several cases.
    pub number: Option<usize>,
    pub names: &'a Names,
}

impl Case<'_> {
    pub fn title(&self) -> String {
        format!(
            "rootward {}: {}",
            self.problem,
            printable(&shorten(self.file, 100))
        )
    }

    pub fn is_first(&self) -> bool {
        self.number.is_none_or(|number| number == 1)
    }
}

/// A plan and its worth. The plan is empty where only the value was asked for.
pub struct Outcome {
    pub value: Figure,
    pub bound: Figure,
    /// What the plan is a list of: "leaf", "node", "tip" or "page".
    pub noun: &'static str,
    pub plan: Vec<u32>,
    pub columns: Vec<Column>,
}

/// A figure for each entry of a plan.
pub struct Column {
    /// For programs, and for people.
    pub key: &'static str,
    pub title: &'static str,
    pub cell: Box<dyn Fn(usize) -> Figure>,
}

impl Column {
    pub fn new(
        key: &'static str,
        title: &'static str,
        cell: impl Fn(usize) -> Figure + 'static,
    ) -> Self {
        Self {
            key,
            title,
            cell: Box::new(cell),
        }
    }
}

impl Outcome {
    /// A proved optimum, with no plan yet.
    pub fn optimum(value: Figure, noun: &'static str) -> Self {
        Self {
            value,
            bound: value,
            noun,
            plan: Vec::new(),
            columns: Vec::new(),
        }
    }

    pub fn is_optimal(&self) -> bool {
        self.value == self.bound
    }

    /// A sentence on whether the value is the best.
    pub fn proof(&self) -> String {
        if self.is_optimal() {
            return "This is optimal.".into();
        }
        format!(
            "This is not proved optimal: the search stopped, knowing only that it takes at least {}.",
            grouped(self.bound)
        )
    }

    /// The first `most` entries of the plan, for a person.
    pub fn table(&self, names: &Names, most: usize) -> Table {
        let row = |(at, &node)| {
            std::iter::once(names.display(node))
                .chain(
                    self.columns
                        .iter()
                        .map(|column| grouped((column.cell)(at).brief())),
                )
                .collect()
        };
        Table {
            title: format!("The plan: {}", count(self.plan.len(), self.noun)),
            header: std::iter::once(self.noun)
                .chain(self.columns.iter().map(|column| column.title))
                .collect(),
            rows: self.plan.iter().take(most).enumerate().map(row).collect(),
            omitted: self.plan.len().saturating_sub(most),
        }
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
}

/// An outcome in words. All its text is safe to print.
pub struct Story {
    pub headline: String,
    pub facts: Vec<Fact>,
    pub tables: Vec<Table>,
}

/// Names in the first column, and figures in the others.
pub struct Table {
    pub title: String,
    pub header: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
    pub omitted: usize,
}

/// The judgement of someone's plan.
pub struct Verdict {
    /// The plan's value, or why it is invalid.
    pub value: Result<Figure, String>,
    /// The best plan that we found, if there is any.
    pub best: Option<Outcome>,
    /// What the value measures.
    pub measure: &'static str,
}

impl Verdict {
    /// The best value, if it is proved: by our plan, or by this one meeting the bound.
    pub fn optimum(&self) -> Option<Figure> {
        let best = self.best.as_ref()?;
        (best.is_optimal() || self.value.as_ref() == Ok(&best.bound)).then_some(best.bound)
    }

    /// How far the plan is from the optimum, if both are known.
    pub fn gap(&self) -> Option<Figure> {
        Some(self.value.as_ref().ok()?.distance(self.optimum()?))
    }
}

/// The optimum for each value of a parameter, ascending.
pub struct Curve {
    /// The parameter's name for programs; then the titles of the two axes.
    pub parameter: &'static str,
    pub axes: [&'static str; 2],
    pub length: usize,
    pub point: Box<dyn Fn(usize) -> Point>,
    pub chosen: Option<Chosen>,
}

/// Where a plan lies on a curve. A threshold that is a count has no place among percentages.
#[derive(Clone, Copy)]
pub struct Chosen {
    pub at: Option<f64>,
    /// Whether the parameter is "more than" that.
    pub is_above: bool,
    pub value: Figure,
}

#[derive(Debug, Clone, Copy)]
pub struct Point {
    pub at: usize,
    /// The value and the bound, unless no plan exists.
    pub best: Option<(Figure, Figure)>,
}

impl Point {
    pub fn optimum(at: usize, value: Option<Figure>) -> Self {
        Self {
            at,
            best: value.map(|value| (value, value)),
        }
    }
}

impl Curve {
    pub fn new(
        parameter: &'static str,
        axes: [&'static str; 2],
        length: usize,
        point: impl Fn(usize) -> Point + 'static,
    ) -> Self {
        Self {
            parameter,
            axes,
            length,
            point: Box::new(point),
            chosen: None,
        }
    }

    pub fn title(&self) -> String {
        format!("The trade-off: {} against {}", self.axes[1], self.axes[0])
    }

    /// The first `most` points, for a person.
    pub fn table(&self, most: usize) -> Table {
        let row = |point: Point| match point.best {
            Some((value, bound)) => vec![grouped(point.at), grouped(value), grouped(bound)],
            None => vec![grouped(point.at), "no plan".into(), String::new()],
        };
        Table {
            title: format!("The curve: {}", count(self.length, "point")),
            header: vec![self.axes[0], self.axes[1], "bound"],
            rows: self.points().take(most).map(row).collect(),
            omitted: self.length.saturating_sub(most),
        }
    }

    pub fn points(&self) -> impl DoubleEndedIterator<Item = Point> {
        (0..self.length).map(&self.point)
    }
}
