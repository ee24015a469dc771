//! The trade-off curve, with the chosen point marked.

use super::canvas::{BOLD, Canvas, Position, Symbol};
use super::label::text_width;
use super::look::{Shape, Tone};
use crate::named::words::grouped;
use crate::named::{Chosen, Figure, Score};
use crate::write::Series;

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
    /// Whether it is a count or an amount, which jumps from one point to the next.
    is_exact: bool,
}

/// The two axes, which both start at 0.
struct Axes {
    width: f64,
    /// Where the vertical one stands.
    left: f64,
    /// The greatest value of the parameter.
    widest: f64,
    /// The difference in value between one line of the grid and the next, and each one's label.
    rise: f64,
    levels: Vec<String>,
}

pub fn plot(series: &Series, width: f64) -> Canvas {
    let points = drawn_points(series);
    let axes = Axes::fit(series, &points, width);
    let mut canvas = Canvas::default();
    if let Some(stretch) = series.without_plan() {
        draw_no_plan(&mut canvas, &axes, stretch);
    }
    let is_sampled = series.is_sampled();
    if is_sampled {
        draw_gaps(&mut canvas, &axes, &points);
    }
    axes.draw(&mut canvas, series);
    // Around a plan, all other points are proved.
    if series.chosen.is_none() {
        draw_bounds(&mut canvas, &axes, &points);
    }
    draw_values(&mut canvas, &axes, &points, is_sampled);
    if let Some(chosen) = series.chosen {
        draw_chosen(&mut canvas, &axes, chosen, text_width(&series.axes[1]));
    }
    axes.mark_area(&mut canvas);
    canvas.width = axes.width;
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

fn drawn_points(series: &Series) -> Vec<Plotted> {
    let drawn = series.points.len().min(MOST_POINTS);
    let mut points = Vec::new();
    for step in 0..drawn {
        let point = series
            .points
            .get(step * (series.points.len() - 1) / (drawn - 1).max(1));
        if let Some(Score { value, bound }) = point.score {
            points.push(Plotted {
                at: point.at as f64,
                value: value.to_f64(),
                bound: bound.to_f64(),
                is_exact: matches!(value, Figure::Exact(_)),
            });
        }
    }
    points
}

impl Axes {
    fn fit(series: &Series, points: &[Plotted], width: f64) -> Self {
        let mut values: Vec<f64> = points.iter().map(|point| point.value).collect();
        if let Some(chosen) = series.chosen {
            values.push(chosen.score.value.to_f64());
        }
        let highest = values.iter().copied().fold(0.0, f64::max);
        // A count has no lines between whole numbers.
        let are_whole = values.iter().all(|value| value.fract() == 0.0);
        let least_rise = if are_whole { 1.0 } else { 1e-300 };
        let rise = round_step((highest / 5.0).max(least_rise));
        let top = (highest / rise).ceil().max(1.0) as u32;
        let levels: Vec<String> = (0..=top)
            .map(|level| Figure::Real(f64::from(level) * rise).shown())
            .collect();
        let label_width = levels
            .iter()
            .map(|label| text_width(label))
            .fold(0.0, f64::max);
        let last = series.points.iter().next_back().map_or(1, |last| last.at);
        let chosen = series.chosen.and_then(|chosen| chosen.at);
        Self {
            width,
            left: 10.0 + label_width,
            widest: chosen.unwrap_or(0.0).max(last.max(1) as f64),
            rise,
            levels,
        }
    }

    fn x(&self, parameter: f64) -> f64 {
        self.left + parameter / self.widest * (self.width - self.left - 30.0)
    }

    fn y(&self, value: f64) -> f64 {
        BOTTOM - value / self.rise / (self.levels.len() - 1) as f64 * (BOTTOM - TOP)
    }

    fn position(&self, parameter: f64, value: f64) -> Position {
        (self.x(parameter), self.y(value))
    }

    fn right(&self) -> f64 {
        self.x(self.widest)
    }

    /// Tells a report's script where the points lie.
    fn mark_area(&self, canvas: &mut Canvas) {
        let highest = self.rise * (self.levels.len() - 1) as f64;
        let widest = self.widest;
        let attributes = format!(r#"data-widest="{widest}" data-highest="{highest:e}""#);
        let size = (self.right() - self.left, BOTTOM - TOP);
        canvas.area(&attributes, (self.left, TOP), size);
    }

    fn draw(&self, canvas: &mut Canvas, series: &Series) {
        for (level, label) in self.levels.iter().enumerate() {
            let y = self.y(level as f64 * self.rise);
            let class = if level == 0 { "line axis" } else { "line grid" };
            canvas.line(class, &[(self.left, y), (self.right(), y)]);
            canvas.text("quiet end", (self.left - 8.0, y), label);
        }

        // Long numbers need more room between them.
        let room = if self.widest < 1e4 { 60.0 } else { 120.0 };
        let most_ticks = self.width / room;
        let run = round_step((self.widest / most_ticks).max(1.0));
        for tick in 0..=(self.widest / run) as u32 {
            let parameter = f64::from(tick) * run;
            let x = self.x(parameter);
            canvas.line("line axis", &[(x, BOTTOM), (x, BOTTOM + 5.0)]);
            canvas.text("quiet middle", (x, BOTTOM + 16.0), &grouped(parameter));
        }

        let [across, up] = &series.axes;
        canvas.text("", (0.0, 8.0), up);
        canvas.text("middle", (self.x(self.widest / 2.0), BOTTOM + 38.0), across);
    }
}

/// Shades the stretch of the parameter in which no plan exists.
fn draw_no_plan(canvas: &mut Canvas, axes: &Axes, [first, last]: [usize; 2]) {
    let left = axes.x((first as f64 - 0.5).max(0.0));
    let right = axes.x((last as f64 + 0.5).min(axes.widest));
    canvas.card("void", (left, TOP), (right - left, BOTTOM - TOP));
    canvas.add_to_legend(Symbol::Card, "void", "no plan exists");
}

/// Every curve only rises or only falls, so between two samples it stays in the box that they span.
fn draw_gaps(canvas: &mut Canvas, axes: &Axes, points: &[Plotted]) {
    for [one, next] in points.array_windows() {
        if next.at - one.at > 1.0 && next.value != one.value {
            let (left, top) = axes.position(one.at, one.value.max(next.value));
            let (right, bottom) = axes.position(next.at, one.value.min(next.value));
            canvas.card("gap", (left, top), (right - left, bottom - top));
        }
    }
    canvas.add_to_legend(Symbol::Mark(Shape::Dot), "on", "solved");
    canvas.add_to_legend(Symbol::Card, "gap", "not solved: it changes in here");
}

/// Draws the bounds if they differ from the values.
fn draw_bounds(canvas: &mut Canvas, axes: &Axes, points: &[Plotted]) {
    if points.iter().any(|point| point.value != point.bound) {
        let bounds = points.iter().map(|it| axes.position(it.at, it.bound));
        canvas.line("line bound", &steps(&Vec::from_iter(bounds)));
        canvas.add_to_legend(Symbol::Line, "on", "the best that was found");
        canvas.add_to_legend(Symbol::Line, "bound", "no plan is better");
    }
}

fn draw_values(canvas: &mut Canvas, axes: &Axes, points: &[Plotted], is_sampled: bool) {
    let position = |point: &Plotted| axes.position(point.at, point.value);
    // A slope would show values that no plan has.
    let has_plateau = points.windows(2).any(|pair| pair[0].value == pair[1].value);
    let has_steps = has_plateau || points.iter().all(|point| point.is_exact);
    // No line crosses a stretch in which the values are unknown.
    let is_joined = |one: &Plotted, next: &Plotted| {
        !is_sampled || next.at - one.at <= 1.0 || next.value == one.value
    };
    for stretch in points.chunk_by(is_joined) {
        let positions = Vec::from_iter(stretch.iter().map(position));
        let path = if has_steps {
            steps(&positions)
        } else {
            positions
        };
        canvas.line("line on", &path);
    }
    if is_sampled || points.len() <= MOST_DOTS {
        for point in points {
            canvas.mark(Shape::Dot, Tone::On, position(point), 0.8);
        }
    }
}

/// A path that stays level from each of the `positions` until the next.
fn steps(positions: &[Position]) -> Vec<Position> {
    let mut path: Vec<Position> = Vec::new();
    for &(x, y) in positions {
        if let Some(&(_, level)) = path.last()
            && level != y
        {
            path.push((x, level));
        }
        path.push((x, y));
    }
    path
}

fn draw_chosen(canvas: &mut Canvas, axes: &Axes, chosen: Chosen, title_width: f64) {
    let y = axes.y(chosen.score.value.to_f64());
    if let Some(parameter) = chosen.at {
        let x = axes.x(parameter);
        canvas.line("line limit", &[(axes.left, y), (x, y), (x, BOTTOM)]);
        canvas.mark(Shape::Dot, Tone::New, (x, y), 1.2);
    } else {
        canvas.line("line limit", &[(axes.left, y), (axes.right(), y)]);
    }
    let caption = format!("this plan: {}", chosen.score.value.shown());
    // The caption is in bold, and goes below if the title of the axis leaves it no room.
    let has_room = title_width + text_width(&caption) * BOLD + 12.0 < axes.width;
    let y = if has_room { 8.0 } else { BOTTOM + 58.0 };
    canvas.text("alert end", (axes.width - 4.0, y), &caption);
}
