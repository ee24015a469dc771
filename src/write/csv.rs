//! Plans, curves and verdicts as tables. With several cases there is one header, and a last column `case`.

use super::{Case, Curve, Figure, Outcome, Verdict};
use crate::named::words::{is_formula, printable};
use std::io::{Result, Write};

pub fn outcome(out: &mut impl Write, case: Case<'_>, outcome: &Outcome) -> Result<()> {
    let label = case.names.has_labels().then_some("label");
    header(
        out,
        case,
        ["name"]
            .into_iter()
            .chain(label)
            .chain(outcome.columns.iter().map(|column| column.key)),
    )?;
    for (at, &node) in outcome.plan.iter().enumerate() {
        text(out, &case.names.spell(node))?;
        if label.is_some() {
            out.write_all(b",")?;
            text(out, case.names.label(node))?;
        }
        figures(
            out,
            outcome.columns.iter().map(|column| Some((column.cell)(at))),
        )?;
        end_row(out, case)?;
    }
    Ok(())
}

pub fn curve(out: &mut impl Write, case: Case<'_>, curve: &Curve) -> Result<()> {
    header(out, case, [curve.parameter, "value", "bound"])?;
    curve.points().try_for_each(|point| {
        let (value, bound) = point.best.unzip();
        out.write_all(itoa::Buffer::new().format(point.at).as_bytes())?;
        figures(out, [value, bound])?;
        end_row(out, case)
    })
}

pub fn verdict(out: &mut impl Write, case: Case<'_>, verdict: &Verdict) -> Result<()> {
    header(
        out,
        case,
        ["valid", "value", "bound", "optimum", "gap", "reason"],
    )?;
    write!(out, "{}", verdict.value.is_ok())?;
    let bound = verdict.best.as_ref().map(|best| best.bound);
    figures(
        out,
        [
            verdict.value.as_ref().ok().copied(),
            bound,
            verdict.optimum(),
            verdict.gap(),
        ],
    )?;
    out.write_all(b",")?;
    text(out, verdict.value.as_ref().err().map_or("", String::as_str))?;
    end_row(out, case)
}

fn header<'a>(
    out: &mut impl Write,
    case: Case<'_>,
    titles: impl IntoIterator<Item = &'a str>,
) -> Result<()> {
    if !case.is_first() {
        return Ok(());
    }
    writeln!(
        out,
        "{}",
        titles
            .into_iter()
            .chain(case.number.map(|_| "case"))
            .collect::<Vec<_>>()
            .join(",")
    )
}

fn figures(out: &mut impl Write, figures: impl IntoIterator<Item = Option<Figure>>) -> Result<()> {
    figures.into_iter().try_for_each(|figure| match figure {
        Some(figure) => write!(out, ",{figure}"),
        None => out.write_all(b","),
    })
}

fn end_row(out: &mut impl Write, case: Case<'_>) -> Result<()> {
    match case.number {
        Some(number) => writeln!(out, ",{number}"),
        None => out.write_all(b"\n"),
    }
}

/// A spreadsheet runs a cell that starts like a formula, so such a name gets an apostrophe in front. Where the
/// separator is a semicolon it starts a cell after each of those too, whatever the quotes say.
fn text(out: &mut impl Write, text: &str) -> Result<()> {
    let text = printable(text);
    let needs_quotes = text.contains([',', '"', ';']);
    let quote = if needs_quotes { "\"" } else { "" };
    out.write_all(quote.as_bytes())?;
    for part in text.split_inclusive(';') {
        if is_formula(part) {
            out.write_all(b"'")?;
        }
        if needs_quotes {
            out.write_all(part.replace('"', "\"\"").as_bytes())
        } else {
            out.write_all(part.as_bytes())
        }?;
    }
    out.write_all(quote.as_bytes())
}
