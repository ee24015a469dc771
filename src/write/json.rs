//! One object on one line for each case.

use super::{Case, Curve, Figure, Outcome, Verdict};
use crate::named::words::printable;
use std::fmt::Display;
use std::io::{Result, Write};

/// The version of the form in which plans are saved. Later versions may add fields, and must read this one.
const VERSION: u32 = 1;

pub fn outcome(out: &mut impl Write, case: Case<'_>, outcome: &Outcome) -> Result<()> {
    start(out, case)?;
    write!(
        out,
        r#","value":{},"optimal":{},"bound":{}"#,
        outcome.value,
        outcome.is_optimal(),
        outcome.bound
    )?;
    array(out, "plan", outcome.plan.iter(), |out, &node| {
        string(out, &case.names.spell(node))
    })?;
    if case.names.has_labels() {
        array(out, "label", outcome.plan.iter(), |out, &node| {
            string(out, case.names.label(node))
        })?;
    }
    for column in &outcome.columns {
        array(out, column.key, 0..outcome.plan.len(), |out, at| {
            write!(out, "{}", (column.cell)(at))
        })?;
    }
    end(out, case)
}

pub fn verdict(out: &mut impl Write, case: Case<'_>, verdict: &Verdict) -> Result<()> {
    start(out, case)?;
    let (value, bound) = (
        verdict.value.as_ref().ok().copied(),
        verdict.best.as_ref().map(|best| best.bound),
    );
    write!(
        out,
        r#","valid":{},"value":{},"bound":{}"#,
        value.is_some(),
        or_null(value),
        or_null(bound)
    )?;
    write!(
        out,
        r#","optimum":{},"gap":{}"#,
        or_null(verdict.optimum()),
        or_null(verdict.gap())
    )?;
    if let Err(reason) = &verdict.value {
        out.write_all(br#","reason":"#)?;
        string(out, reason)?;
    }
    end(out, case)
}

pub fn curve(out: &mut impl Write, case: Case<'_>, curve: &Curve) -> Result<()> {
    start(out, case)?;
    write!(out, r#","parameter":"{}""#, curve.parameter)?;
    array(out, "curve", curve.points(), |out, point| {
        let (value, bound) = point.best.unzip();
        write!(
            out,
            r#"{{"{}":{},"value":{},"bound":{}}}"#,
            curve.parameter,
            point.at,
            or_null(value),
            or_null(bound)
        )
    })?;
    end(out, case)
}

fn start(out: &mut impl Write, case: Case<'_>) -> Result<()> {
    write!(out, r#"{{"problem":"{}""#, case.problem)
}

fn end(out: &mut impl Write, case: Case<'_>) -> Result<()> {
    if let Some(number) = case.number {
        write!(out, r#","case":{number}"#)?;
    }
    writeln!(out, r#","version":{VERSION}}}"#)
}

fn array<W: Write, T>(
    out: &mut W,
    key: &str,
    items: impl Iterator<Item = T>,
    write: impl Fn(&mut W, T) -> Result<()>,
) -> Result<()> {
    write!(out, r#","{key}":["#)?;
    for (at, item) in items.enumerate() {
        if at > 0 {
            out.write_all(b",")?;
        }
        write(out, item)?;
    }
    out.write_all(b"]")
}

/// Escapes, beyond what JSON demands, whatever a terminal might act on.
fn string(out: &mut impl Write, text: &str) -> Result<()> {
    if printable(text).len() == text.len() {
        return Ok(serde_json::to_writer(out, text)?);
    }
    serde_json::to_string(text)?
        .chars()
        .try_for_each(|letter| match letter {
            ' '..='~' | '\u{10000}'.. => write!(out, "{letter}"),
            _ => write!(out, "\\u{:04x}", u32::from(letter)),
        })
}

fn or_null(figure: Option<Figure>) -> impl Display {
    std::fmt::from_fn(move |out| match figure {
        Some(figure) => figure.fmt(out),
        None => out.write_str("null"),
    })
}
