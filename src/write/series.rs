//! The points of a curve.

use super::results::{Listing, Score};
use super::{Cell, Figure, Table};
use crate::named::Names;
use crate::named::words::{count, grouped};

/// The optimum for each value of a parameter, ascending.
pub struct Series {
    /// The parameter's name for programs.
    pub parameter: &'static str,
    /// What people call the parameter, and the value.
    pub axes: [&'static str; 2],
    pub length: usize,
    /// Points are made as they are asked for, since there may be one for each node.
    pub point: Box<dyn Fn(usize) -> Point + Send + Sync>,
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

/// One value of a curve's parameter, and the best that was found for it.
#[derive(Debug, Clone, Copy)]
pub struct Point {
    pub(crate) at: usize,
    /// `None` if no plan exists.
    pub(crate) score: Option<Score>,
}

impl Chosen {
    pub fn at(parameter: usize, value: Figure) -> Self {
        Self {
            at: Some(parameter as f64),
            is_above: false,
            value,
        }
    }
}

impl Point {
    pub(crate) fn optimum(at: usize, value: Option<Figure>) -> Self {
        Self {
            at,
            score: value.map(Score::optimum),
        }
    }

    /// The value of the parameter.
    pub fn at(&self) -> usize {
        self.at
    }

    /// The value of the best plan found; `None` if no plan exists.
    pub fn value(&self) -> Option<Figure> {
        Some(self.score?.value)
    }

    /// The best that any plan could reach; `None` if no plan exists.
    pub fn bound(&self) -> Option<Figure> {
        Some(self.score?.bound)
    }
}

impl Series {
    pub fn new(
        parameter: &'static str,
        axes: [&'static str; 2],
        length: usize,
        point: impl Fn(usize) -> Point + Send + Sync + 'static,
    ) -> Self {
        Self {
            parameter,
            axes,
            length,
            point: Box::new(point),
            chosen: None,
        }
    }

    pub fn of_points(parameter: &'static str, axes: [&'static str; 2], points: Vec<Point>) -> Self {
        Self::new(parameter, axes, points.len(), move |at| points[at])
    }

    pub fn table<'a>(&'a self, names: &'a Names) -> Table<'a> {
        let mut table = Table::new(names, self.length);
        table.add(self.parameter, |at| {
            Cell::Figure((self.point)(at).at.into())
        });
        table.add("value", |at| (self.point)(at).value().into());
        table.add("bound", |at| (self.point)(at).bound().into());
        table
    }

    /// Whether values of the parameter are left out between the points.
    pub fn is_sampled(&self) -> bool {
        let mut points = self.points();
        match (points.next(), points.next_back()) {
            (Some(first), Some(last)) => last.at - first.at >= self.length,
            _ => false,
        }
    }

    /// The first and the last parameter at which no plan exists.
    pub fn without_plan(&self) -> Option<[usize; 2]> {
        let mut points = self.points().filter(|point| point.score.is_none());
        let first = points.next()?;
        Some([first.at, points.next_back().unwrap_or(first).at])
    }

    pub fn title(&self) -> String {
        format!("The trade-off: {} against {}", self.axes[1], self.axes[0])
    }

    /// The first `most` points, for a person.
    pub fn listing(&self, most: usize) -> Listing {
        let row = |point: Point| match point.score {
            Some(score) => vec![
                grouped(point.at),
                grouped(score.value),
                grouped(score.bound),
            ],
            None => vec![grouped(point.at), "no plan".into(), String::new()],
        };
        let title = format!("The curve: {}", count(self.length, "point"));
        let header = vec![self.axes[0], self.axes[1], "bound"];
        Listing::of_first(most, title, header, self.points().map(row))
    }

    pub fn points(&self) -> impl DoubleEndedIterator<Item = Point> + ExactSizeIterator {
        (0..self.length).map(&self.point)
    }
}
