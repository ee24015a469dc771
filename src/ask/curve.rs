//! The optimum for every value of a question's parameter.

use super::pose::Posed;
use super::render::Render;
use crate::message::{Error, Result, setting};
use crate::write::{self, Case, Format, Point, Series, Table, csv};
use std::fmt;
use std::io::Write;

/// The optimum for every value of a parameter: the threshold, the tips kept, the nodes removed or
/// the clicks.
pub struct Curve {
    posed: Posed,
    series: Series,
}

impl Curve {
    pub(super) fn new(mut posed: Posed) -> Result<Self> {
        let series = posed.goal.curve().map_err(|error| posed.failure(&error))?;
        if series.points().any(|point| point.value() != point.bound()) {
            posed.warn(format!(
                "values that miss their bounds are not proved optimal; a longer {} may help",
                setting("time_limit")
            ));
        }
        Ok(Self { posed, series })
    }

    /// The name of the parameter, which is that of its setting.
    pub fn parameter(&self) -> &'static str {
        self.series.parameter
    }

    /// The parameter, the value and the bound of each point.
    pub fn table(&self) -> Table<'_> {
        self.series.table(self.posed.goal.names())
    }

    /// The points, by ascending parameter.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> {
        self.series.points()
    }
}

impl Render for Curve {
    const NOUN: &'static str = "a curve";
    const FORMATS: &'static [Format] = &[
        Format::Csv,
        Format::Table,
        Format::Json,
        Format::Answer,
        Format::Summary,
        Format::Svg,
        Format::Html,
    ];

    fn usual_format(_: bool) -> Format {
        Format::Csv
    }

    fn posed(&self) -> &Posed {
        &self.posed
    }

    fn render(&self, out: &mut impl Write, format: Format, case: Case<'_>) -> Result<()> {
        let written = match format {
            Format::Answer => write::answer::curve(out, &self.series),
            Format::Summary => write::summary::curve(out, case, &self.series),
            Format::Json => write::json::curve(out, case, &self.series),
            Format::Svg => write::svg::curve(out, case, &self.series),
            Format::Html => write::html::curve(out, case, &self.series),
            Format::Table => csv::table(out, case, &self.table(), csv::TAB),
            _ => csv::table(out, case, &self.table(), csv::COMMA),
        };
        written.map_err(Error::of_output)
    }
}

impl fmt::Debug for Curve {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Curve")
            .field("parameter", &self.parameter())
            .field("points", &self.series.length)
            .finish_non_exhaustive()
    }
}
