//! Plain text for a person.

use super::{Case, Listing, Series, Summary};
use crate::named::Judgement;
use crate::named::words::{count, grouped};
use crate::options::FORMAT;
use std::io::{Result, Write};
use unicode_width::UnicodeWidthStr;

/// How many rows of a plan are shown, and of a curve, in a summary that is not whole.
pub const PLAN_ROWS: usize = 20;
const CURVE_ROWS: usize = 100;

pub fn outcome(
    out: &mut impl Write,
    case: Case<'_>,
    proof: &str,
    summary: &Summary,
    lists: &[Listing],
) -> Result<()> {
    heading(out, case)?;
    for sentence in &summary.lead {
        writeln!(out, "{sentence}")?;
    }
    if !summary.headline.is_empty() {
        writeln!(out, "{} {proof}", summary.headline)?;
    }
    warnings(out, case)?;
    writeln!(out)?;
    let widths = summary.facts.iter().map(|(topic, _)| topic.len());
    let width = widths.max().unwrap_or(0);
    for (topic, fact) in &summary.facts {
        writeln!(out, "{topic:width$}  {}", case.say(fact))?;
    }
    for (at, list) in lists.iter().enumerate() {
        if list.rows.is_empty() {
            continue;
        }
        let advice = match at {
            0 => format!("; {} or csv gives all", FORMAT.to("list")),
            _ => format!("; {} gives more", FORMAT.to("html")),
        };
        titled(out, list, &case.say(&advice))?;
    }
    for listing in &summary.listings {
        titled(out, listing, "")?;
    }
    Ok(())
}

pub fn verdict(
    out: &mut impl Write,
    case: Case<'_>,
    judgement: &Judgement,
    measure: &str,
) -> Result<()> {
    if let Some(number) = case.number {
        write!(out, "Case {number}: ")?;
    }
    match &judgement.value {
        Ok(value) => write!(
            out,
            "The plan is valid, and its {measure} is {}.",
            grouped(value)
        )?,
        Err(reason) => write!(out, "The plan is invalid: {reason}.")?,
    }
    writeln!(out, "{}", comparison(judgement))?;
    warnings(out, case)?;
    if judgement.too_deep.len() < 2 {
        return Ok(());
    }
    let row = |&(page, depth): &(u32, Option<u32>)| {
        vec![
            case.names.display(page),
            depth.map_or("unreachable".into(), grouped),
        ]
    };
    let title = format!("Too deep: {}", count(judgement.too_deep.len(), "page"));
    let rows = judgement.too_deep.iter().map(row);
    let listing = Listing::of_first(usize::MAX, title, vec!["page", "clicks"], rows);
    titled(out, &listing, "")
}

/// A sentence on how the plan compares with the best, if there is a best.
fn comparison(judgement: &Judgement) -> String {
    let (Some(bound), Some(best)) = (judgement.bound(), judgement.best()) else {
        return String::new();
    };
    let bound = grouped(bound);
    let best = grouped(best);
    match judgement.gap() {
        Some(gap) if gap.to_f64() == 0.0 => " It is optimal.".into(),
        Some(gap) if gap.to_f64() < 0.0 => format!(
            " It is better than the search's bound of {bound}, so that bound is wrong and the \
             optimum is not proved."
        ),
        Some(gap) => format!(" It is {} from the optimum, {bound}.", grouped(gap)),
        None if judgement.optimum().is_some() => format!(" The optimum is {bound}."),
        None if judgement.is_maximised => {
            format!(" The optimum is not proved: it lies from {best} to {bound}.")
        }
        None => format!(" The optimum is not proved: it lies from {bound} to {best}."),
    }
}

pub fn curve(out: &mut impl Write, case: Case<'_>, series: &Series) -> Result<()> {
    heading(out, case)?;
    warnings(out, case)?;
    let advice = case.say(&format!("; {} gives all", FORMAT.to("csv")));
    rows(out, &series.listing(case.most_rows(CURVE_ROWS)), &advice)
}

fn heading(out: &mut impl Write, case: Case<'_>) -> Result<()> {
    match case.number {
        None => Ok(()),
        Some(1) => writeln!(out, "Case 1"),
        Some(number) => writeln!(out, "\nCase {number}"),
    }
}

fn warnings(out: &mut impl Write, case: Case<'_>) -> Result<()> {
    for warning in case.spelled_warnings() {
        writeln!(out, "Warning: {warning}")?;
    }
    Ok(())
}

fn titled(out: &mut impl Write, listing: &Listing, advice: &str) -> Result<()> {
    writeln!(out, "\n{}", listing.title)?;
    rows(out, listing, advice)
}

/// The rows in aligned columns, and the `advice` if some are omitted.
fn rows(out: &mut impl Write, listing: &Listing, advice: &str) -> Result<()> {
    let mut widths: Vec<usize> = listing.header.iter().map(|title| title.width()).collect();
    for cells in &listing.rows {
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = cell.width().max(*width);
        }
    }
    // The title says what a lone column holds.
    if listing.header.len() > 1 {
        row(out, &listing.header, &widths, listing.texts)?;
    }
    for cells in &listing.rows {
        row(out, cells, &widths, listing.texts)?;
    }
    if listing.omitted > 0 {
        writeln!(out, "  and {} more{advice}", grouped(listing.omitted))?;
    }
    Ok(())
}

/// The first so many `texts` stand to the left, and the figures to the right.
fn row(
    out: &mut impl Write,
    cells: &[impl AsRef<str>],
    widths: &[usize],
    texts: usize,
) -> Result<()> {
    let mut line = String::new();
    for (at, cell) in cells.iter().map(AsRef::as_ref).enumerate() {
        let padding = " ".repeat(widths[at] - cell.width());
        if at < texts {
            line += &format!("  {cell}{padding}");
        } else {
            line += &format!("  {padding}{cell}");
        }
    }
    writeln!(out, "{}", line.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::named::{Figure, Score};

    #[test]
    fn a_plan_is_compared_with_the_better_of_two_and_the_bound() {
        // The plan's value, ours and the bound; then the gap and the words.
        for (is_maximised, [value, ours, bound], gap, said) in [
            (false, [51, 57, 9], None, "from 9 to 51."),
            (false, [60, 57, 9], None, "from 9 to 57."),
            (false, [9, 57, 9], Some(0.0), "It is optimal."),
            (false, [12, 9, 9], Some(3.0), "3 from the optimum, 9."),
            (false, [7, 9, 9], Some(-2.0), "bound is wrong"),
            (true, [57, 51, 90], None, "from 57 to 90."),
            (true, [40, 51, 90], None, "from 51 to 90."),
            (true, [90, 51, 90], Some(0.0), "It is optimal."),
            (true, [7, 9, 9], Some(2.0), "2 from the optimum, 9."),
            (true, [12, 9, 9], Some(-3.0), "bound is wrong"),
        ] {
            for figure in [Figure::from, |count: usize| Figure::Real(count as f64)] {
                let judgement = Judgement {
                    found: Some(Score {
                        value: figure(ours),
                        bound: figure(bound),
                    }),
                    is_maximised,
                    ..Judgement::new(Ok(figure(value)))
                };
                assert!(comparison(&judgement).contains(said), "{said}");
                assert_eq!(judgement.gap().map(Figure::to_f64), gap, "{said}");
                let is_proved = gap.is_some_and(|gap| gap >= 0.0);
                assert_eq!(judgement.optimum().is_some(), is_proved, "{said}");
            }
        }
    }
}
