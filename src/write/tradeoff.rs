//! What a report says of a curve: where the answer changes, and what each point would give.

use super::{Chosen, Listing, Point, Series};
use crate::named::words::grouped;
use std::ops::Range;

/// Up to so many changes on one side of the plan are all listed.
const MOST_CHANGES: usize = 6;

/// A curve in words.
pub struct Tradeoff {
    /// The points at which the answer changes, with the plan among them.
    pub changes: Listing,
    /// The plan's row there, if it has one.
    pub own: Range<usize>,
    /// What the plot alone would leave unclear.
    pub remarks: Vec<String>,
    /// For the script: `parameter|value|value in words|change` for each point, joined by `;`.
    pub readings: String,
}

impl Tradeoff {
    /// Of a `series`, with readings of about `most` so many points.
    pub fn of(series: &Series, most: usize) -> Self {
        let (rows, own) = series
            .chosen
            .map(|chosen| change_rows(series, chosen))
            .unwrap_or_default();
        let header = vec![series.axes[0], series.axes[1], "change"];
        let title = "Where the answer changes".into();
        Self {
            remarks: remarks(series, most, own.is_some() && rows.len() == 1),
            changes: Listing::of_first(usize::MAX, title, header, rows.into_iter()),
            own: own.map_or(0..0, |own| own..own + 1),
            readings: readings(series, most),
        }
    }
}

/// The rows of the changes on both sides of the `chosen` point, and the place of its own row.
fn change_rows(series: &Series, chosen: Chosen) -> (Vec<Vec<String>>, Option<usize>) {
    let row = |point| cells(point, Some(chosen)).to_vec();
    let Some(at) = chosen.at else {
        let rows = changes(series.points(), None).into_iter().map(row);
        return (rows.collect(), None);
    };
    let is_before =
        |point: &Point| (point.at as f64) < at || chosen.is_above && point.at as f64 == at;
    let is_after = |point: &Point| point.at as f64 > at;
    let start = Some(Point::optimum(0, Some(chosen.value)));
    let before = changes(series.points().rev().filter(is_before), start);
    let after = changes(series.points().filter(is_after), start);

    let mut rows: Vec<_> = before.into_iter().rev().map(row).collect();
    let own = rows.len();
    let above = if chosen.is_above { "above " } else { "" };
    rows.push(vec![
        format!("{above}{}", grouped((at * 10.0).round() / 10.0)),
        grouped(chosen.value.brief()),
        "this plan".into(),
    ]);
    rows.extend(after.into_iter().map(row));
    (rows, Some(own))
}

/// The `points` whose value differs from that of the `last` before them. Of many, those are taken
/// that show both the next step and the long run: the 1st, 2nd, 10th, 100th and so on, and the end.
fn changes(points: impl Iterator<Item = Point>, mut last: Option<Point>) -> Vec<Point> {
    let mut first = Vec::new();
    let mut spread = Vec::new();
    let mut count = 0usize;
    for point in points {
        if last.is_some_and(|last| is_level(last, point)) {
            continue;
        }
        last = Some(point);
        count += 1;
        if count <= MOST_CHANGES {
            first.push(point);
        }
        if is_landmark(count) {
            spread.push(point);
        }
    }
    if count <= MOST_CHANGES {
        return first;
    }
    spread.extend(last.filter(|_| !is_landmark(count)));
    spread
}

fn is_landmark(count: usize) -> bool {
    count == 2 || count == 10usize.pow(count.ilog10())
}

fn is_level(one: Point, other: Point) -> bool {
    match (one.value(), other.value()) {
        (Some(one), Some(other)) => one.distance(other).to_f64() == 0.0,
        (one, other) => one == other,
    }
}

/// A point's parameter, its value, and how that differs from the `chosen` one.
fn cells(point: Point, chosen: Option<Chosen>) -> [String; 3] {
    let Some(score) = point.score else {
        return [grouped(point.at), "no plan".into(), String::new()];
    };
    let doubt = if score.is_optimal() {
        ""
    } else if score.bound.to_f64() > score.value.to_f64() {
        "at least "
    } else {
        "at most "
    };
    let change = chosen.map(|chosen| {
        let step = score.value.distance(chosen.value).brief();
        let sign = if step.to_f64() == 0.0 {
            ""
        } else if score.value.to_f64() < chosen.value.to_f64() {
            "−"
        } else {
            "+"
        };
        format!("{sign}{}", grouped(step))
    });
    [
        grouped(point.at),
        format!("{doubt}{}", grouped(score.value.brief())),
        change.unwrap_or_default(),
    ]
}

fn remarks(series: &Series, most: usize, is_flat: bool) -> Vec<String> {
    let across = series.axes[0];
    let mut remarks = Vec::new();
    if series.is_sampled() {
        remarks.push(
            "This curve is sampled: it was solved only at the dots, and may change anywhere \
             between two of them."
                .into(),
        );
    } else if series.length > most {
        remarks.push(format!(
            "The curve has {} points. Those near the plan can all be read here, and one in {} \
             of the others.",
            grouped(series.length),
            grouped(stride(series, most))
        ));
    }
    if let Some([first, last]) = series.without_plan() {
        let [first, last] = [first, last].map(grouped);
        remarks.push(if first == last {
            format!("No plan exists where {across} is {first}.")
        } else {
            format!("No plan exists where {across} is from {first} to {last}.")
        });
    }
    if is_flat {
        remarks.push("The answer is the same at every point of this curve.".into());
    }
    remarks
}

/// How far apart the readings are, away from the plan. Half of the room is kept for those near it.
fn stride(series: &Series, most: usize) -> usize {
    if series.length <= most {
        1
    } else {
        series.length.div_ceil(most / 2)
    }
}

fn readings(series: &Series, most: usize) -> String {
    let stride = stride(series, most);
    let middle = series.chosen.and_then(|chosen| chosen.at).unwrap_or(0.0) as usize;
    let mut readings = Vec::new();
    for place in 0..series.length {
        let is_near = place.abs_diff(middle) <= most / 4;
        if is_near || place % stride == 0 || place + 1 == series.length {
            let point = (series.point)(place);
            let [_, words, change] = cells(point, series.chosen);
            let value = point.value().map(|value| value.brief().to_string());
            let value = value.unwrap_or_default();
            readings.push(format!("{}|{value}|{words}|{change}", point.at));
        }
    }
    readings.join(";")
}
