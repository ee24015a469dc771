//! A report in one file, which needs nothing else. Every part has a limit, so that the whole stays under 5 MB.

use super::picture::{self, Canvas, STYLE, Scene};
use super::{Case, Chosen, Curve, Outcome, Story, Table, svg};
use crate::named::words::{count, grouped};
use askama::Template;
use std::io::{Result, Write};
use std::ops::Range;

/// Later cases of a file get no section.
pub const MOST_CASES: usize = 10;
/// The limits of a plan's table: rows, and bytes where there is one case and where there are several.
const MOST_ROWS: usize = 10_000;
const MOST_BYTES: [usize; 2] = [3_500_000, 150_000];

#[derive(Template)]
#[template(path = "report.html")]
struct Section<'a> {
    case: Case<'a>,
    picture_style: &'a str,
    story: &'a Story,
    proof: String,
    picture: Option<String>,
    plot: String,
    /// The curve beside the chosen point, and the row of that point.
    nearby: Option<(Table, Range<usize>)>,
    /// The plan, or the whole curve.
    list: Table,
}

pub fn outcome(
    out: &mut impl Write,
    case: Case<'_>,
    outcome: &Outcome,
    story: &Story,
    scene: &Scene<'_>,
    curve: &Curve,
) -> Result<()> {
    let picture = Some(inline(picture::draw(scene, case.names), &story.headline));
    let (plot, list) = (
        inline(picture::plot(curve), &curve.title()),
        fitted(outcome.table(case.names, MOST_ROWS), case),
    );
    Section {
        case,
        picture_style: STYLE,
        story,
        proof: outcome.proof(),
        picture,
        plot,
        nearby: nearby(curve),
        list,
    }
    .write_into(out)
}

pub fn curve(out: &mut impl Write, case: Case<'_>, curve: &Curve) -> Result<()> {
    let story = &Story {
        headline: curve.title(),
        facts: Vec::new(),
        tables: Vec::new(),
    };
    let (plot, list) = (
        inline(picture::plot(curve), &story.headline),
        fitted(curve.table(MOST_ROWS), case),
    );
    Section {
        case,
        picture_style: STYLE,
        story,
        proof: String::new(),
        picture: None,
        plot,
        nearby: None,
        list,
    }
    .write_into(out)
}

/// Follows the last of so many `cases`.
pub fn end(out: &mut impl Write, cases: usize) -> Result<()> {
    if cases > MOST_CASES {
        let all = count(cases, "case");
        writeln!(
            out,
            "<p>This shows the first {MOST_CASES} of {all}. <code>--tree N</code> picks another.</p>"
        )?;
    }
    writeln!(out, "</main>\n</body>\n</html>")
}

fn inline(drawing: Canvas, title: &str) -> String {
    let width = drawing.width.max(480.0);
    svg::element(&drawing.with_legend(width), title, "")
}

/// Leaves out the rows that pass the limit of bytes, with markup and escapes counted.
fn fitted(mut table: Table, case: Case<'_>) -> Table {
    let size =
        |cell: &String| 12 + cell.len() + 5 * cell.matches(['&', '<', '>', '"', '\'']).count();
    let mut left = Some(MOST_BYTES[usize::from(case.number.is_some())]);
    table.rows.retain(|row| {
        left = left.and_then(|left| left.checked_sub(12 + row.iter().map(size).sum::<usize>()));
        table.omitted += usize::from(left.is_none());
        left.is_some()
    });
    table
}

/// What a step or two either way would change.
fn nearby(curve: &Curve) -> Option<(Table, Range<usize>)> {
    let Chosen {
        at: Some(at),
        is_above,
        value: chosen,
    } = curve.chosen?
    else {
        return None;
    };
    let row = |point: super::Point| {
        let Some((value, bound)) = point.best else {
            return vec![grouped(point.at), "no plan".into(), String::new()];
        };
        let (step, doubt) = (
            value.distance(chosen).brief(),
            if value == bound { "" } else { "at most " },
        );
        let sign = if step.to_f64() == 0.0 {
            ""
        } else if value.to_f64() < chosen.to_f64() {
            "−"
        } else {
            "+"
        };
        vec![
            grouped(point.at),
            format!("{doubt}{}", grouped(value.brief())),
            format!("{sign}{}", grouped(step)),
        ]
    };
    let mut rows: Vec<_> = curve
        .points()
        .rev()
        .filter(|point| (point.at as f64) < at || is_above && point.at as f64 == at)
        .take(2)
        .map(row)
        .collect();
    rows.reverse();
    let own = rows.len();
    let parameter = format!(
        "{}{}",
        if is_above { "above " } else { "" },
        grouped((at * 10.0).round() / 10.0)
    );
    rows.push(vec![parameter, grouped(chosen.brief()), "this plan".into()]);
    rows.extend(
        curve
            .points()
            .filter(|point| point.at as f64 > at)
            .take(3)
            .map(row),
    );
    Some((
        Table {
            title: String::new(),
            header: vec![curve.axes[0], curve.axes[1], "change"],
            rows,
            omitted: 0,
        },
        own..own + 1,
    ))
}
