//! What a report says of a curve: where the answer changes, and what each point would give.

use super::{Listing, Series};
use crate::named::words::grouped;
use crate::named::{Chosen, Figure, Point, Score};
use serde::Serialize;

/// Up to so many ranges on one side of the plan are all listed.
const MOST_RANGES: usize = 7;

/// A curve in words.
pub struct Tradeoff {
    /// The ranges of the parameter that share an answer, with the plan among them.
    pub ranges: Listing,
    /// The plan's row there, if it has one.
    pub own: Option<usize>,
    /// What the plot alone would leave unclear.
    pub remarks: Vec<String>,
    pub readings: Vec<Reading>,
    /// The parameter that is read out first.
    pub start: usize,
}

/// A point for the script: its parameter, its value, that in words, and its change from the plan.
#[derive(Serialize)]
pub struct Reading(usize, Option<f64>, String, String);

/// Points next to each other that have one value. A curve only rises or only falls, so the
/// parameters between them have that value too.
#[derive(Clone, Copy)]
struct Run {
    first: f64,
    last: f64,
    score: Option<Score>,
    has_plan: bool,
}

impl Tradeoff {
    /// Of a `series`, with readings of about `most` so many points.
    pub fn of(series: &Series, most: usize) -> Self {
        let runs = series.chosen.map_or(Vec::new(), |it| runs(series, it));
        let own = runs.iter().position(|run| run.has_plan);
        let mut listed = Vec::from_iter(own.map(|own| runs[own]));
        listed.extend(landmarks(runs[own.map_or(0, |own| own + 1)..].iter()));
        let before = landmarks(runs[..own.unwrap_or(0)].iter().rev());
        listed.splice(..0, before.into_iter().rev());
        let title = if listed.len() < runs.len() {
            "Where the answer changes: some of the steps"
        } else {
            "Where the answer changes"
        };
        let header = vec![&series.axes[0], &series.axes[1], "change"];
        let rows = listed.iter().map(|run| run.cells(series));
        let start = start(series);
        Self {
            ranges: Listing::of_first(usize::MAX, title.into(), header, rows),
            own: listed.iter().position(|run| run.has_plan),
            remarks: remarks(series, most),
            readings: readings(series, start, most),
            start,
        }
    }
}

/// The runs of a curve. The `chosen` plan may lie between two points, as 2/3 does.
fn runs(series: &Series, chosen: Chosen) -> Vec<Run> {
    let alone = |at: f64, score, has_plan| Run {
        first: at,
        last: at,
        score,
        has_plan,
    };
    let of_point = |point: Point| alone(point.at as f64, point.score, false);
    let before = series.points.iter().filter(|it| is_before(it, chosen));
    let own = chosen.at.map(|at| alone(at, Some(chosen.score), true));
    let is_after = |point: &Point| chosen.at.is_none_or(|at| point.at as f64 > at);
    let after = series.points.iter().filter(is_after);

    let mut runs: Vec<Run> = Vec::new();
    for next in before.map(of_point).chain(own).chain(after.map(of_point)) {
        match runs.last_mut() {
            Some(run) if is_same(run.score, next.score) => {
                run.last = next.last;
                run.has_plan |= next.has_plan;
            }
            _ => runs.push(next),
        }
    }
    runs
}

fn is_same(one: Option<Score>, other: Option<Score>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => one.value.distance(other.value).to_f64() == 0.0,
        (one, other) => one == other,
    }
}

/// Of many `runs`, those that show both the next step and the long run: the 1st, 2nd, 10th, 100th
/// and so on, and the last.
fn landmarks<'a>(runs: impl ExactSizeIterator<Item = &'a Run>) -> Vec<Run> {
    let count = runs.len();
    let is_listed = |&(number, _): &(usize, &Run)| {
        count <= MOST_RANGES || [2, count, 10usize.pow(number.ilog10())].contains(&number)
    };
    let listed = (1..).zip(runs).filter(is_listed);
    listed.map(|(_, &run)| run).collect()
}

impl Run {
    fn cells(&self, series: &Series) -> Vec<String> {
        let place = |at: f64| grouped((at * 10.0).round() / 10.0);
        let unit = series.unit;
        let is_above = |it: Chosen| self.has_plan && it.is_above && it.at == Some(self.first);
        let range = match (series.chosen.is_some_and(is_above), self.first < self.last) {
            (true, true) => format!("over {} to {}{unit}", place(self.first), place(self.last)),
            (true, false) => format!("just over {}{unit}", place(self.first)),
            (false, true) => format!("{}–{}{unit}", place(self.first), place(self.last)),
            (false, false) => format!("{}{unit}", place(self.first)),
        };
        let change = match self.has_plan {
            true => "this plan".into(),
            false => change(self.score, series.chosen),
        };
        vec![range, in_words(self.score), change]
    }
}

fn is_before(point: &Point, chosen: Chosen) -> bool {
    let place = point.at as f64;
    chosen
        .at
        .is_some_and(|at| place < at || chosen.is_above && place == at)
}

/// The parameter of the plan's own point or, as for a threshold of 2/3, of the next.
fn start(series: &Series) -> usize {
    let is_own = |point: &Point| match series.chosen {
        Some(chosen) if chosen.at.is_some() => !is_before(point, chosen),
        Some(chosen) => point.value() == Some(chosen.score.value),
        None => true,
    };
    let mut points = series.points.iter();
    let last = points.next_back();
    points.find(is_own).or(last).map_or(0, |point| point.at)
}

fn in_words(score: Option<Score>) -> String {
    match score {
        None => "no plan".into(),
        Some(score) if score.is_optimal() => score.value.shown(),
        Some(Score { value, bound }) if bound.to_f64() > value.to_f64() => {
            format!("at least {}", value.shown())
        }
        Some(score) => format!("at most {}", score.value.shown()),
    }
}

/// How a `score` differs from the `chosen` one, if there are both.
fn change(score: Option<Score>, chosen: Option<Chosen>) -> String {
    let (Some(score), Some(chosen)) = (score, chosen) else {
        return String::new();
    };
    let step = score.value.distance(chosen.score.value);
    let sign = if step.to_f64() == 0.0 {
        ""
    } else if score.value.to_f64() < chosen.score.value.to_f64() {
        "−"
    } else {
        "+"
    };
    format!("{sign}{}", step.shown())
}

fn remarks(series: &Series, most: usize) -> Vec<String> {
    let across = &series.axes[0];
    let mut remarks = Vec::new();
    if series.is_sampled() {
        let remark = "Only the dots were solved, and the answer may change anywhere between two.";
        remarks.push(remark.into());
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

fn readings(series: &Series, start: usize, most: usize) -> Vec<Reading> {
    let stride = stride(series, most);
    let is_read = |&place: &usize| {
        place.abs_diff(start) <= most / 4 || place % stride == 0 || place + 1 == series.points.len()
    };
    let reading = |place| {
        let point = series.points.get(place);
        let value = point.value().map(Figure::to_f64);
        let change = change(point.score, series.chosen);
        Reading(point.at, value, in_words(point.score), change)
    };
    let places = (0..series.points.len()).filter(is_read);
    places.map(reading).collect()
}
