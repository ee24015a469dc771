//! One object on one line for each case.

use super::{Case, Findings, Outcome, Series};
use crate::named::words::is_unprintable;
use crate::named::{Figure, Judgement, Point};
use serde::ser::{Error, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::io::{self, Write};

/// The version of the form in which plans are saved. Later versions may add fields, and must read
/// this one.
const VERSION: u32 = 1;

pub fn outcome(
    out: &mut impl Write,
    case: Case<'_>,
    outcome: &Outcome,
    findings: &Findings,
) -> io::Result<()> {
    let plan = PlanFields { case, outcome };
    line(out, case, AnswerFields { plan, findings })
}

/// A list of plans, the best first.
pub fn outcomes<'a>(
    out: &mut impl Write,
    case: Case<'_>,
    outcomes: impl Iterator<Item = Outcome<'a>>,
    complete: bool,
) -> io::Result<()> {
    for (outcome, rank) in outcomes.zip(1..) {
        let outcome = &outcome;
        let plan = PlanFields { case, outcome };
        line(
            out,
            case,
            ListedFields {
                rank,
                plan,
                complete,
            },
        )?;
    }
    Ok(())
}

pub fn verdict(out: &mut impl Write, case: Case<'_>, judgement: &Judgement) -> io::Result<()> {
    let fields = VerdictFields {
        valid: judgement.value.is_ok(),
        value: Number(judgement.value()),
        bound: Number(judgement.bound()),
        optimum: Number(judgement.optimum()),
        gap: Number(judgement.gap()),
        best: Number(judgement.best()),
        reason: judgement.reason(),
        too_deep: judgement
            .too_deep
            .iter()
            .map(|&(page, _)| case.names.spell(page))
            .collect(),
    };
    line(out, case, fields)
}

pub fn curve(out: &mut impl Write, case: Case<'_>, series: &Series) -> io::Result<()> {
    let parameter = series.parameter;
    let fields = |point| PointFields { parameter, point };
    let curve = LazyList(|| series.points.iter().map(fields));
    line(out, case, CurveFields { parameter, curve })
}

fn line(out: &mut impl Write, case: Case<'_>, fields: impl Serialize) -> io::Result<()> {
    let line = Line {
        problem: case.problem,
        fields,
        warnings: case.spelled_warnings(),
        case: case.number,
        version: VERSION,
    };
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, TerminalSafe);
    line.serialize(&mut serializer)?;
    out.write_all(b"\n")
}

/// What every line has, round the fields of its own kind.
#[derive(Serialize)]
struct Line<Fields> {
    problem: &'static str,
    #[serde(flatten)]
    fields: Fields,
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<usize>,
    version: u32,
}

#[derive(Serialize)]
struct AnswerFields<'a> {
    #[serde(flatten)]
    plan: PlanFields<'a>,
    #[serde(flatten)]
    findings: &'a Findings,
}

#[derive(Serialize)]
struct ListedFields<'a> {
    rank: usize,
    #[serde(flatten)]
    plan: PlanFields<'a>,
    complete: bool,
}

struct PlanFields<'a> {
    case: Case<'a>,
    outcome: &'a Outcome<'a>,
}

impl Serialize for PlanFields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Outcome {
            score,
            plan,
            columns,
            ..
        } = self.outcome;
        let names = self.case.names;
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("value", &Number(Some(score.value)))?;
        fields.serialize_entry("optimal", &score.is_optimal())?;
        fields.serialize_entry("bound", &Number(Some(score.bound)))?;
        let spelled = LazyList(|| plan.iter().map(|&node| names.spell(node)));
        fields.serialize_entry("plan", &spelled)?;
        if names.has_labels() {
            let labels = LazyList(|| plan.iter().map(|&node| names.label(node)));
            fields.serialize_entry("label", &labels)?;
        }
        for column in columns {
            let cells = LazyList(|| (0..plan.len()).map(|at| Number(Some((column.figure)(at)))));
            fields.serialize_entry(column.key, &cells)?;
        }
        if let Some(sources) = self.outcome.sources {
            let cells = LazyList(|| sources.iter().map(|&node| names.spell(node)));
            fields.serialize_entry("source", &cells)?;
        }
        fields.end()
    }
}

#[derive(Serialize)]
struct VerdictFields<'a> {
    valid: bool,
    value: Number,
    bound: Number,
    optimum: Number,
    gap: Number,
    best: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    too_deep: Vec<Cow<'a, str>>,
}

#[derive(Serialize)]
struct CurveFields<Points> {
    parameter: &'static str,
    curve: Points,
}

struct PointFields {
    parameter: &'static str,
    point: Point,
}

impl Serialize for PointFields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry(self.parameter, &self.point.at)?;
        fields.serialize_entry("value", &Number(self.point.value()))?;
        fields.serialize_entry("bound", &Number(self.point.bound()))?;
        fields.end()
    }
}

/// A list whose items are written as they are made, since there may be millions.
struct LazyList<Make>(Make);

impl<Make: Fn() -> Items, Items: Iterator<Item: Serialize>> Serialize for LazyList<Make> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// A figure, or null.
struct Number(Option<Figure>);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            None => serializer.serialize_none(),
            Some(Figure::Exact(whole)) if whole.scale == 0 => {
                serializer.serialize_u128(whole.units)
            }
            // The digits go out as they are: a float would round an exact decimal.
            Some(figure) => RawValue::from_string(figure.to_string())
                .map_err(S::Error::custom)?
                .serialize(serializer),
        }
    }
}

/// Escapes, beyond what JSON demands, whatever a terminal might act on.
struct TerminalSafe;

impl serde_json::ser::Formatter for TerminalSafe {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if !text.contains(is_unprintable) {
            return out.write_all(text.as_bytes());
        }
        for letter in text.chars() {
            if is_unprintable(letter) {
                write!(out, "\\u{:04x}", u32::from(letter))?;
            } else {
                write!(out, "{letter}")?;
            }
        }
        Ok(())
    }
}
