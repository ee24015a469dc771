//! Plans, curves and verdicts as tables. With several cases there is one header, and a last column
//! `case`.

use super::{Case, Figure, Judgement, Outcome, Series};
use crate::named::words::guarded;
use std::io::{Result, Write};

pub fn outcome(out: &mut impl Write, case: Case<'_>, outcome: &Outcome) -> Result<()> {
    let has_labels = case.names.has_labels();
    let mut titles = vec!["name"];
    if has_labels {
        titles.push("label");
    }
    titles.extend(outcome.columns.iter().map(|column| column.key));
    header(out, case, &titles)?;
    for (at, &node) in outcome.plan.iter().enumerate() {
        text(out, &case.names.spell_cell(node))?;
        if has_labels {
            out.write_all(b",")?;
            text(out, &guarded(case.names.label(node)))?;
        }
        for column in &outcome.columns {
            figure(out, Some(column.get(at)))?;
        }
        end_row(out, case)?;
    }
    Ok(())
}

pub fn curve(out: &mut impl Write, case: Case<'_>, series: &Series) -> Result<()> {
    header(out, case, &[series.parameter, "value", "bound"])?;
    for point in series.points() {
        out.write_all(itoa::Buffer::new().format(point.at).as_bytes())?;
        figure(out, point.value())?;
        figure(out, point.bound())?;
        end_row(out, case)?;
    }
    Ok(())
}

pub fn verdict(out: &mut impl Write, case: Case<'_>, judgement: &Judgement) -> Result<()> {
    header(
        out,
        case,
        &["valid", "value", "bound", "optimum", "gap", "reason"],
    )?;
    write!(out, "{}", judgement.value.is_ok())?;
    figure(out, judgement.value())?;
    figure(out, judgement.bound())?;
    figure(out, judgement.optimum())?;
    figure(out, judgement.gap())?;
    out.write_all(b",")?;
    text(out, &guarded(judgement.reason().unwrap_or_default()))?;
    end_row(out, case)
}

fn header(out: &mut impl Write, case: Case<'_>, titles: &[&str]) -> Result<()> {
    match case.number {
        None => writeln!(out, "{}", titles.join(",")),
        Some(1) => writeln!(out, "{},case", titles.join(",")),
        Some(_) => Ok(()),
    }
}

/// A cell after the first, which is empty where there is no figure.
fn figure(out: &mut impl Write, figure: Option<Figure>) -> Result<()> {
    match figure {
        Some(figure) => write!(out, ",{figure}"),
        None => out.write_all(b","),
    }
}

fn end_row(out: &mut impl Write, case: Case<'_>) -> Result<()> {
    match case.number {
        Some(number) => writeln!(out, ",{number}"),
        None => out.write_all(b"\n"),
    }
}

/// Writes a cell that is guarded already, in quotes if it needs them.
fn text(out: &mut impl Write, cell: &str) -> Result<()> {
    if cell.contains([',', '"', ';']) {
        write!(out, "\"{}\"", cell.replace('"', "\"\""))
    } else {
        out.write_all(cell.as_bytes())
    }
}
