//! The trade-off curve, with the chosen point marked.

use super::canvas::{Canvas, Spot, Symbol};
use super::label::text_width;
use crate::named::words::grouped;
use crate::write::{Chosen, Figure, Score, Series};

const WIDTH: f64 = 480.0;
const TOP: f64 = 34.0;
const BOTTOM: f64 = 260.0;
/// A longer curve is drawn through so many points, evenly spread.
const MOST_POINTS: usize = 400;
/// A curve of up to so many points has a dot on each.
const MOST_DOTS: usize = 30;

/// A point of the curve at which a plan exists.
struct Plotted {
    at: f64,
    value: f64,
    bound: f64,
}

/// The two axes, which both start at 0.
struct Axes {
    /// Where the vertical one stands.
    left: f64,
    /// The greatest parameter.
    widest: f64,
    /// The difference in value between one line of the grid and the next, and each one's label.
    rise: f64,
    levels: Vec<String>,
}

pub fn plot(curve: &Series) -> Canvas {
    let points = drawn_points(curve);
    let axes = Axes::fit(curve, &points);
    let mut canvas = Canvas::default();
    axes.draw(&mut canvas, curve);
    draw_lines(&mut canvas, &axes, &points);
    if let Some(chosen) = curve.chosen {
        draw_chosen(&mut canvas, &axes, chosen);
    }
    canvas.width = WIDTH;
    canvas
}

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
pub fn round_step(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    let steps = [power, 2.0 * power, 5.0 * power];
    steps
        .into_iter()
        .find(|&step| step >= rough)
        .unwrap_or(10.0 * power)
}

fn drawn_points(curve: &Series) -> Vec<Plotted> {
    let drawn = curve.length.min(MOST_POINTS);
    let mut points = Vec::new();
    for step in 0..drawn {
        let point = (curve.point)(step * (curve.length - 1) / (drawn - 1).max(1));
        if let Some(Score { value, bound }) = point.score {
            points.push(Plotted {
                at: point.at as f64,
                value: value.to_f64(),
                bound: bound.to_f64(),
            });
        }
    }
    points
}

impl Axes {
    fn fit(curve: &Series, points: &[Plotted]) -> Self {
        let mut values: Vec<f64> = points.iter().map(|point| point.value).collect();
        if let Some(chosen) = curve.chosen {
            values.push(chosen.value.to_f64());
        }
        let highest = values.iter().copied().fold(0.0, f64::max);
        // A count has no lines between whole numbers.
        let are_whole = values.iter().all(|value| value.fract() == 0.0);
        let least_rise = if are_whole { 1.0 } else { 1e-300 };
        let rise = round_step((highest / 5.0).max(least_rise));
        let top = (highest / rise).ceil().max(1.0) as u32;
        let levels: Vec<String> = (0..=top)
            .map(|level| tick_label(f64::from(level) * rise))
            .collect();
        let label_width = levels
            .iter()
            .map(|label| text_width(label))
            .fold(0.0, f64::max);
        let last = curve.points().next_back().map_or(1, |last| last.at);
        Self {
            left: 10.0 + label_width,
            widest: last.max(1) as f64,
            rise,
            levels,
        }
    }

    fn x(&self, parameter: f64) -> f64 {
        self.left + parameter / self.widest * (WIDTH - self.left - 30.0)
    }

    fn y(&self, value: f64) -> f64 {
        BOTTOM - value / self.rise / (self.levels.len() - 1) as f64 * (BOTTOM - TOP)
    }

    fn spot(&self, parameter: f64, value: f64) -> Spot {
        (self.x(parameter), self.y(value))
    }

    fn right(&self) -> f64 {
        self.x(self.widest)
    }

    fn draw(&self, canvas: &mut Canvas, curve: &Series) {
        for (level, label) in self.levels.iter().enumerate() {
            let y = self.y(level as f64 * self.rise);
            let class = if level == 0 { "line axis" } else { "line grid" };
            canvas.line(class, &[(self.left, y), (self.right(), y)]);
            canvas.text("quiet end", (self.left - 8.0, y), label);
        }

        // Long numbers need more room between them.
        let most_ticks = if self.widest < 1e4 { 8.0 } else { 4.0 };
        let run = round_step((self.widest / most_ticks).max(1.0));
        for tick in 0..=(self.widest / run) as u32 {
            let parameter = f64::from(tick) * run;
            let x = self.x(parameter);
            canvas.line("line axis", &[(x, BOTTOM), (x, BOTTOM + 5.0)]);
            canvas.text("quiet middle", (x, BOTTOM + 16.0), &tick_label(parameter));
        }

        let [across, up] = curve.axes;
        canvas.text("", (0.0, 8.0), up);
        canvas.text("middle", (self.x(self.widest / 2.0), BOTTOM + 38.0), across);
    }
}

/// Draws the values, and the bounds if they differ.
fn draw_lines(canvas: &mut Canvas, axes: &Axes, points: &[Plotted]) {
    let values: Vec<Spot> = points
        .iter()
        .map(|point| axes.spot(point.at, point.value))
        .collect();
    let bounds: Vec<Spot> = points
        .iter()
        .map(|point| axes.spot(point.at, point.bound))
        .collect();
    if values != bounds {
        canvas.line("line cut", &bounds);
        canvas.explain(Symbol::Line, "on", "best found");
        canvas.explain(Symbol::Line, "cut", "proved bound");
    }
    if !values.is_empty() {
        canvas.line("line on", &values);
    }
    if values.len() <= MOST_DOTS {
        for &spot in &values {
            canvas.dot("on", spot);
        }
    }
}

fn draw_chosen(canvas: &mut Canvas, axes: &Axes, chosen: Chosen) {
    let y = axes.y(chosen.value.to_f64());
    if let Some(parameter) = chosen.at {
        let x = axes.x(parameter);
        canvas.line("line limit", &[(axes.left, y), (x, y), (x, BOTTOM)]);
        canvas.dot("new", (x, y));
    } else {
        canvas.line("line limit", &[(axes.left, y), (axes.right(), y)]);
    }
    let caption = format!("this plan: {}", grouped(chosen.value.brief()));
    canvas.text("alert end", (WIDTH - 4.0, 8.0), &caption);
}

fn tick_label(value: f64) -> String {
    let value = Figure::Real(value).brief().to_f64();
    if value == 0.0 || (1e-6..1e10).contains(&value) {
        grouped(value)
    } else {
        format!("{value:e}")
    }
}
