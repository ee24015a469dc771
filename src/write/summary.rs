//! Plain text for a person.

use super::{Case, Curve, Outcome, Story, Table, Verdict};
use crate::named::words::grouped;
use std::io::{Result, Write};
use unicode_width::UnicodeWidthStr;

/// How many rows of a plan are shown, and of a curve.
const PLAN_ROWS: usize = 20;
const CURVE_ROWS: usize = 100;

pub fn outcome(
    out: &mut impl Write,
    case: Case<'_>,
    outcome: &Outcome,
    story: &Story,
) -> Result<()> {
    heading(out, case)?;
    writeln!(out, "{} {}\n", story.headline, outcome.proof())?;
    let width = story
        .facts
        .iter()
        .map(|(topic, _)| topic.len())
        .max()
        .unwrap_or(0);
    for (topic, fact) in &story.facts {
        writeln!(out, "{topic:width$}  {fact}")?;
    }
    if !outcome.plan.is_empty() {
        table(
            out,
            &outcome.table(case.names, PLAN_ROWS),
            "; --format list or csv gives all",
        )?;
    }
    story
        .tables
        .iter()
        .try_for_each(|each| table(out, each, ""))
}

pub fn verdict(out: &mut impl Write, case: Case<'_>, verdict: &Verdict) -> Result<()> {
    if let Some(number) = case.number {
        write!(out, "Case {number}: ")?;
    }
    match &verdict.value {
        Ok(value) => write!(
            out,
            "The plan is valid, and its {} is {}.",
            verdict.measure,
            grouped(value)
        )?,
        Err(reason) => write!(out, "The plan is invalid: {reason}.")?,
    }
    match (&verdict.best, verdict.optimum().map(grouped), verdict.gap()) {
        (_, Some(_), Some(gap)) if gap.to_f64() == 0.0 => writeln!(out, " It is optimal."),
        (_, Some(optimum), Some(gap)) => {
            writeln!(out, " It is {} from the optimum, {optimum}.", grouped(gap))
        }
        (_, Some(optimum), None) => writeln!(out, " The optimum is {optimum}."),
        (Some(best), None, _) => {
            writeln!(
                out,
                " The optimum is not proved: it lies from {} to {}.",
                grouped(best.bound),
                grouped(best.value)
            )
        }
        (None, ..) => writeln!(out),
    }
}

pub fn curve(out: &mut impl Write, case: Case<'_>, curve: &Curve) -> Result<()> {
    heading(out, case)?;
    rows_of(out, &curve.table(CURVE_ROWS), "; --format csv gives all")
}

fn heading(out: &mut impl Write, case: Case<'_>) -> Result<()> {
    case.number.map_or(Ok(()), |number| {
        writeln!(
            out,
            "{}Case {number}",
            if case.is_first() { "" } else { "\n" }
        )
    })
}

fn table(out: &mut impl Write, table: &Table, advice: &str) -> Result<()> {
    writeln!(out, "\n{}", table.title)?;
    rows_of(out, table, advice)
}

fn rows_of(out: &mut impl Write, table: &Table, advice: &str) -> Result<()> {
    let header: Vec<String> = table.header.iter().map(|title| title.to_string()).collect();
    let rows = Some(&header)
        .filter(|header| header.len() > 1)
        .into_iter()
        .chain(&table.rows);
    let widths: Vec<usize> = (0..header.len())
        .map(|at| rows.clone().map(|row| row[at].width()).max().unwrap_or(0))
        .collect();
    for row in rows {
        let mut line = String::new();
        for (at, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[at] - cell.width());
            line += &if at == 0 {
                format!("  {cell}{padding}")
            } else {
                format!("  {padding}{cell}")
            };
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    if table.omitted > 0 {
        writeln!(out, "  and {} more{advice}", grouped(table.omitted))?;
    }
    Ok(())
}
