//! A report in one file, which needs nothing else. Every part has a limit, so that the whole stays
//! under 5 MB.

use super::picture::{self, Canvas, STYLE, Scene, escaped};
use super::{Case, Figure, Listing, Outcome, Point, Series, Story, svg};
use crate::message::{Spelling, setting, setting_to, spell};
use crate::named::words::{count, grouped};
use askama::Template;
use std::io::{Result, Write};
use std::ops::Range;

/// Later cases of a file get no section.
pub const MOST_CASES: usize = 10;
/// The limits of the long lists: rows of each, and bytes of all where there is one case and where there are
/// several.
pub const MOST_ROWS: usize = 10_000;
const MOST_BYTES_ALONE: usize = 3_500_000;
const MOST_BYTES_EACH: usize = 150_000;

#[derive(Template)]
#[template(path = "report.html")]
struct Section<'a> {
    case: Case<'a>,
    story: &'a Story,
    proof: String,
    picture: Option<String>,
    plot: String,
    /// The curve beside the chosen point, and the row of that point.
    nearby: Option<(Listing, Range<usize>)>,
    /// The plan and other long lists, or the whole curve.
    lists: Vec<Listing>,
}

pub fn outcome(
    out: &mut impl Write,
    case: Case<'_>,
    outcome: &Outcome,
    story: &Story,
    scene: &Scene<'_>,
    series: &Series,
    lists: Vec<Listing>,
) -> Result<()> {
    let section = Section {
        case,
        story,
        proof: case.proof(outcome.score),
        picture: Some(inline(picture::draw(scene, case.names), &story.headline)),
        plot: inline(picture::plot(series), &series.title()),
        nearby: nearby(series),
        lists: fitted(lists, case),
    };
    section.write_into(out)
}

pub fn curve(out: &mut impl Write, case: Case<'_>, series: &Series) -> Result<()> {
    let story = &Story {
        headline: series.title(),
        facts: Vec::new(),
        listings: Vec::new(),
    };
    let section = Section {
        case,
        story,
        proof: String::new(),
        picture: None,
        plot: inline(picture::plot(series), &story.headline),
        nearby: None,
        lists: fitted(vec![series.listing(MOST_ROWS)], case),
    };
    section.write_into(out)
}

/// Follows the last of so many `cases`.
pub fn end(out: &mut impl Write, cases: usize, spelling: Spelling) -> Result<()> {
    if cases > MOST_CASES {
        let all = count(cases, "case");
        let picker = escaped(&spell(&setting("tree"), spelling));
        writeln!(
            out,
            "<p>This shows the first {MOST_CASES} of {all}. <code>{picker}</code> picks \
             another.</p>"
        )?;
    }
    writeln!(out, "</main>\n</body>\n</html>")
}

fn inline(drawing: Canvas, title: &str) -> String {
    let width = drawing.width.max(480.0);
    svg::element(&drawing.with_legend(width), title, "")
}

/// Leaves out the rows that pass the limit of bytes. A short list leaves its share to the others.
fn fitted(mut lists: Vec<Listing>, case: Case<'_>) -> Vec<Listing> {
    let mut room = if case.number.is_some() {
        MOST_BYTES_EACH
    } else {
        MOST_BYTES_ALONE
    };
    let mut shortest_first: Vec<&mut Listing> = lists.iter_mut().collect();
    shortest_first.sort_by_key(|list| list.rows.len());
    let sharers = (1..=shortest_first.len()).rev();
    for (list, sharers) in shortest_first.into_iter().zip(sharers) {
        // A link has its address twice.
        let bytes_of = |row: &Vec<String>| row_bytes(row) * if list.has_links { 3 } else { 1 };
        let mut bytes = 0;
        let mut fitting = 0;
        for size in list.rows.iter().map(bytes_of) {
            if bytes + size > room / sharers {
                break;
            }
            bytes += size;
            fitting += 1;
        }
        room -= bytes;
        list.omitted += list.rows.len() - fitting;
        list.rows.truncate(fitting);
    }
    lists
}

/// The markup of a `cell`, in which each whole web address is a link.
fn linked(cell: &str) -> String {
    let word = |word: &str| {
        let is_address = word.starts_with("https://") || word.starts_with("http://");
        let text = escaped(word);
        if is_address && !word.contains('…') {
            format!("<a href=\"{text}\">{text}</a>")
        } else {
            text
        }
    };
    cell.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// At least the size of a row, with its markup and escapes.
fn row_bytes(row: &[String]) -> usize {
    const TAGS: usize = 12;
    const ESCAPE: usize = 5;
    let cell_bytes = |cell: &String| {
        TAGS + cell.len() + ESCAPE * cell.matches(['&', '<', '>', '"', '\'']).count()
    };
    TAGS + row.iter().map(cell_bytes).sum::<usize>()
}

/// What a step or two either way would change.
fn nearby(series: &Series) -> Option<(Listing, Range<usize>)> {
    let chosen = series.chosen?;
    let at = chosen.at?;
    let is_before =
        |point: &Point| (point.at as f64) < at || chosen.is_above && point.at as f64 == at;
    let is_after = |point: &Point| point.at as f64 > at;
    let row = |point| change_row(point, chosen.value);

    let mut rows: Vec<_> = series
        .points()
        .rev()
        .filter(is_before)
        .take(2)
        .map(row)
        .collect();
    rows.reverse();
    let own = rows.len();
    let above = if chosen.is_above { "above " } else { "" };
    let parameter = format!("{above}{}", grouped((at * 10.0).round() / 10.0));
    rows.push(vec![
        parameter,
        grouped(chosen.value.brief()),
        "this plan".into(),
    ]);
    rows.extend(series.points().filter(is_after).take(3).map(row));
    let header = vec![series.axes[0], series.axes[1], "change"];
    let listing = Listing::of_first(usize::MAX, String::new(), header, rows.into_iter());
    Some((listing, own..own + 1))
}

/// A point, and how it differs from the `chosen` value.
fn change_row(point: Point, chosen: Figure) -> Vec<String> {
    let Some(score) = point.score else {
        return vec![grouped(point.at), "no plan".into(), String::new()];
    };
    let step = score.value.distance(chosen).brief();
    let doubt = if score.is_optimal() { "" } else { "at most " };
    let sign = if step.to_f64() == 0.0 {
        ""
    } else if score.value.to_f64() < chosen.to_f64() {
        "−"
    } else {
        "+"
    };
    vec![
        grouped(point.at),
        format!("{doubt}{}", grouped(score.value.brief())),
        format!("{sign}{}", grouped(step)),
    ]
}
