//! What a report says of a curve: where the answer changes, and what each point would give.

use super::{Listing, Series};
use crate::named::words::grouped;
use crate::named::{Chosen, Point, Score};
use std::ops::Range;

/// Up to so many changes on one side of the plan are all listed.
const MOST_CHANGES: usize = 7;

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
    /// The parameter that is read out first.
    pub start: usize,
}

/// The points on one side of the plan at which the answer changes, from the plan outward.
#[derive(Default)]
struct Changes {
    listed: Vec<Point>,
    count: usize,
    /// The parameter of the outermost point, whether or not the answer changes there.
    end: Option<usize>,
}

impl Tradeoff {
    /// Of a `series`, with readings of about `most` so many points.
    pub fn of(series: &Series, most: usize) -> Self {
        let [before, after] = changes_around(series);
        let row = |&point: &Point| cells(point, series.chosen).to_vec();
        let mut rows: Vec<_> = before.listed.iter().rev().map(row).collect();
        let first_own = rows.len();
        rows.extend(series.chosen.and_then(own_row));
        let own = first_own..rows.len();
        rows.extend(after.listed.iter().map(row));
        let title = if before.count.max(after.count) > MOST_CHANGES {
            "Where the answer changes: some of the points"
        } else {
            "Where the answer changes"
        };
        let header = vec![series.axes[0], series.axes[1], "change"];

        let mut remarks = remarks(series, most);
        if after.count == 0
            && let Some(end) = after.end
        {
            remarks.push(format!(
                "The answer stays the same from this plan until {} is {}.",
                series.axes[0],
                grouped(end)
            ));
        }
        let start = start(series);
        Self {
            changes: Listing::of_first(usize::MAX, title.into(), header, rows.into_iter()),
            own,
            remarks,
            readings: readings(series, start, most),
            start,
        }
    }
}

/// The changes before the chosen point and after it. If that has no place, all are after it.
fn changes_around(series: &Series) -> [Changes; 2] {
    let Some(chosen) = series.chosen else {
        return Default::default();
    };
    let Some(at) = chosen.at else {
        return [Changes::default(), Changes::of(series.points.iter(), None)];
    };
    let own = Some(Point {
        at: 0,
        score: Some(Score::exact(chosen.value)),
    });
    let before = series
        .points
        .iter()
        .rev()
        .filter(|point| is_before(point, chosen));
    let after = series.points.iter().filter(|point| point.at as f64 > at);
    [Changes::of(before, own), Changes::of(after, own)]
}

fn is_before(point: &Point, chosen: Chosen) -> bool {
    let place = point.at as f64;
    chosen
        .at
        .is_some_and(|at| place < at || chosen.is_above && place == at)
}

/// The parameter of the plan's own point or, as for a threshold of 2/3, of the next.
fn start(series: &Series) -> usize {
    let Some(chosen) = series.chosen else {
        return 0;
    };
    let is_own = |point: &Point| match chosen.at {
        Some(_) => !is_before(point, chosen),
        None => point.value() == Some(chosen.value),
    };
    series
        .points
        .iter()
        .find(is_own)
        .map_or(0, |point| point.at)
}

fn own_row(chosen: Chosen) -> Option<Vec<String>> {
    let above = if chosen.is_above { "above " } else { "" };
    Some(vec![
        format!("{above}{}", grouped((chosen.at? * 10.0).round() / 10.0)),
        grouped(chosen.value.brief()),
        "this plan".into(),
    ])
}

impl Changes {
    /// Among the `points` that follow a `last` one. Of many changes, those are listed that show
    /// both the next step and the long run: the 1st, 2nd, 10th, 100th and so on, and the last.
    fn of(points: impl Iterator<Item = Point>, mut last: Option<Point>) -> Self {
        let mut changes = Self::default();
        let mut landmarks = Vec::new();
        for point in points {
            changes.end = Some(point.at);
            if last.is_some_and(|last| has_same_value(last, point)) {
                continue;
            }
            last = Some(point);
            changes.count += 1;
            if changes.count <= MOST_CHANGES {
                changes.listed.push(point);
            }
            if is_landmark(changes.count) {
                landmarks.push(point);
            }
        }
        if changes.count > MOST_CHANGES {
            if !is_landmark(changes.count) {
                landmarks.extend(last);
            }
            changes.listed = landmarks;
        }
        changes
    }
}

fn is_landmark(count: usize) -> bool {
    count == 2 || count == 10usize.pow(count.ilog10())
}

fn has_same_value(one: Point, other: Point) -> bool {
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
    let qualifier = if score.is_optimal() {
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
        format!("{qualifier}{}", grouped(score.value.brief())),
        change.unwrap_or_default(),
    ]
}

fn remarks(series: &Series, most: usize) -> Vec<String> {
    let across = series.axes[0];
    let mut remarks = Vec::new();
    if series.is_sampled() {
        remarks.push(
            "This curve is sampled: it was solved only at the dots, and may change anywhere \
             between two of them."
                .into(),
        );
    } else if series.points.len() > most {
        remarks.push(format!(
            "The curve has {} points. Those near the plan can all be read here, and one in {} \
             of the others.",
            grouped(series.points.len()),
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
    remarks
}

/// How far apart the readings are, away from the plan. Half of the room is kept for those near it.
fn stride(series: &Series, most: usize) -> usize {
    if series.points.len() <= most {
        1
    } else {
        series.points.len().div_ceil(most / 2)
    }
}

fn readings(series: &Series, start: usize, most: usize) -> String {
    let stride = stride(series, most);
    let mut readings = Vec::new();
    for place in 0..series.points.len() {
        let is_near = place.abs_diff(start) <= most / 4;
        if is_near || place % stride == 0 || place + 1 == series.points.len() {
            let point = series.points.get(place);
            let [_, words, change] = cells(point, series.chosen);
            let value = point.value().map(|value| value.brief().to_string());
            let value = value.unwrap_or_default();
            readings.push(format!("{}|{value}|{words}|{change}", point.at));
        }
    }
    readings.join(";")
}
