//! The trade-off curve, with the chosen point marked.

use super::canvas::{Canvas, Symbol, text_width};
use crate::named::words::grouped;
use crate::write::{Curve, Figure};

const WIDTH: f64 = 480.0;
const TOP: f64 = 34.0;
const BOTTOM: f64 = 260.0;
/// A longer curve is drawn through so many points, evenly spread.
const MOST_POINTS: usize = 400;
/// A curve of up to so many points has a dot on each.
const MOST_DOTS: usize = 30;

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
pub fn round_step(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|times| times * power)
        .into_iter()
        .find(|&step| step >= rough)
        .unwrap_or(10.0 * power)
}

pub fn plot(curve: &Curve) -> Canvas {
    let (mut canvas, drawn) = (Canvas::default(), curve.length.min(MOST_POINTS));
    let points = (0..drawn).map(|at| (curve.point)(at * (curve.length - 1) / (drawn - 1).max(1)));
    let points: Vec<(f64, (Figure, Figure))> = points
        .filter_map(|point| Some((point.at as f64, point.best?)))
        .collect();
    let values = points
        .iter()
        .map(|(_, (value, _))| *value)
        .chain(curve.chosen.map(|chosen| chosen.value));
    let highest = values.clone().map(Figure::to_f64).fold(0.0, f64::max);
    let is_whole = values
        .into_iter()
        .all(|value| value.to_f64().fract() == 0.0);
    let rise = round_step((highest / 5.0).max(if is_whole { 1.0 } else { 1e-300 }));
    let ticks: Vec<String> = (0..=(highest / rise).ceil().max(1.0) as u32)
        .map(|tick| tick_label(f64::from(tick) * rise))
        .collect();
    let left = 10.0
        + ticks
            .iter()
            .map(|tick| text_width(tick))
            .fold(0.0, f64::max);
    let widest = curve
        .points()
        .next_back()
        .map_or(1.0, |last| last.at as f64)
        .max(1.0);
    let x = |at: f64| left + at / widest * (WIDTH - left - 30.0);
    let y = |value: f64| BOTTOM - value / rise / (ticks.len() - 1) as f64 * (BOTTOM - TOP);

    for (tick, label) in ticks.iter().enumerate() {
        let y = y(tick as f64 * rise);
        canvas.line(
            if tick == 0 { "line axis" } else { "line grid" },
            &[(left, y), (x(widest), y)],
        );
        canvas.text("quiet end", (left - 8.0, y), label);
    }
    let run = round_step((widest / if widest < 1e4 { 8.0 } else { 4.0 }).max(1.0));
    for at in (0..=(widest / run) as u32).map(|tick| f64::from(tick) * run) {
        canvas.line("line axis", &[(x(at), BOTTOM), (x(at), BOTTOM + 5.0)]);
        canvas.text("quiet middle", (x(at), BOTTOM + 16.0), &tick_label(at));
    }
    canvas.text("", (0.0, 8.0), curve.axes[1]);
    canvas.text("middle", (x(widest / 2.0), BOTTOM + 38.0), curve.axes[0]);

    let [values, bounds] = [0, 1].map(|side| {
        Vec::from_iter(
            points
                .iter()
                .map(|&(at, best)| (x(at), y([best.0, best.1][side].to_f64()))),
        )
    });
    if values != bounds {
        canvas.line("line cut", &bounds);
        canvas.legend = vec![
            (Symbol::Line, "on", "best found".into()),
            (Symbol::Line, "cut", "proved bound".into()),
        ];
    }
    if !values.is_empty() {
        canvas.line("line on", &values);
    }
    values
        .iter()
        .filter(|_| values.len() <= MOST_DOTS)
        .for_each(|&point| canvas.dot("on", point));
    if let Some(chosen) = curve.chosen {
        let (level, across) = (y(chosen.value.to_f64()), chosen.at.map(x));
        let drop = across.map(|across| (across, BOTTOM));
        canvas.line(
            "line limit",
            &Vec::from_iter(
                [(left, level), (across.unwrap_or(x(widest)), level)]
                    .into_iter()
                    .chain(drop),
            ),
        );
        across
            .into_iter()
            .for_each(|across| canvas.dot("new", (across, level)));
        canvas.text(
            "alert end",
            (WIDTH - 4.0, 8.0),
            &format!("this plan: {}", grouped(chosen.value.brief())),
        );
    }
    canvas.width = WIDTH;
    canvas
}

fn tick_label(value: f64) -> String {
    let value = Figure::Real(value).brief().to_f64();
    if value == 0.0 || (1e-6..1e10).contains(&value) {
        grouped(value)
    } else {
        format!("{value:e}")
    }
}
