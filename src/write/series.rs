//! A curve as the writers show it.

use super::results::Listing;
use super::{Cell, Sheet, Table};
use crate::named::words::{count, grouped};
use crate::named::{Chosen, Names, Point, Points};

pub struct Series<'a> {
    /// The parameter's name for programs.
    pub parameter: &'static str,
    /// What people call the parameter, and the value.
    pub axes: [String; 2],
    /// What follows a value of the parameter, such as a percent sign.
    pub unit: &'static str,
    pub points: &'a Points,
    pub chosen: Option<Chosen>,
}

impl<'a> Series<'a> {
    pub fn table(&self, names: &'a Names) -> Table<'a> {
        let points = self.points;
        let mut table = Table::new(names, points.len());
        table.add(self.parameter, |at| Cell::Figure(points.get(at).at.into()));
        table.add("value", |at| points.get(at).value().into());
        table.add("bound", |at| points.get(at).bound().into());
        table
    }

    /// Whether values of the parameter are left out between the points.
    pub fn is_sampled(&self) -> bool {
        let mut points = self.points.iter();
        match (points.next(), points.next_back()) {
            (Some(first), Some(last)) => last.at - first.at >= self.points.len(),
            _ => false,
        }
    }

    /// The first and the last parameter at which no plan exists.
    pub fn without_plan(&self) -> Option<[usize; 2]> {
        let mut points = self.points.iter().filter(|point| point.score.is_none());
        let first = points.next()?;
        Some([first.at, points.next_back().unwrap_or(first).at])
    }

    pub fn title(&self) -> String {
        format!("The trade-off: {} against {}", self.axes[1], self.axes[0])
    }

    /// At `most` so many points, for a report.
    pub fn sheet(&self, most: usize) -> Sheet {
        let places = 0..self.points.len() as u32;
        let point = |place: u32| self.points.get(place as usize);
        let mut sheet = Sheet::new("Every point", &[], places, most);
        sheet.figures(&self.axes[0], |place| Some(point(place).at.into()));
        sheet.figures(&self.axes[1], |place| point(place).value());
        sheet.figures("no plan is better than", |place| point(place).bound());
        sheet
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
        let title = format!("The curve: {}", count(self.points.len(), "point"));
        let header = vec![&self.axes[0], &self.axes[1], "bound"];
        Listing::of_first(most, title, header, self.points.iter().map(row))
    }
}
