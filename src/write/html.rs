//! A report in one file, which needs nothing else. Every part has a limit, so that the whole stays
//! under 5 MB.

use super::anchor::markup;
use super::picture::{self, Canvas, STYLE, Scene, Screen, escaped};
use super::tradeoff::Tradeoff;
use super::{Case, Listing, Outcome, Series, Summary, svg};
use crate::message::{Spelling, spell};
use crate::named::words::{count, grouped};
use crate::options::{FORMAT, TREE};
use askama::Template;
use std::io::{Result, Write};

/// Later cases of a file get no section.
pub const MOST_CASES: usize = 10;
/// The most rows of a long list, and of the last list, which is there only to be searched.
pub const MOST_ROWS: usize = 10_000;
pub const MOST_OTHER_ROWS: usize = 25_000;
/// How many of the plan's names stand under the headline.
const FIRST_NAMES: usize = 8;
/// The space around a picture.
const MARGIN: f64 = 6.0;

/// What one section may hold.
struct SectionLimits {
    bytes_of_lists: usize,
    bytes_of_folds: usize,
    rows_of_a_fold: usize,
    points: usize,
}

impl SectionLimits {
    fn of(case: Case<'_>) -> Self {
        match case.number {
            None => Self {
                bytes_of_lists: 2_700_000,
                bytes_of_folds: 800_000,
                rows_of_a_fold: 2_000,
                points: 10_000,
            },
            Some(_) => Self {
                bytes_of_lists: 130_000,
                bytes_of_folds: 50_000,
                rows_of_a_fold: 100,
                points: 400,
            },
        }
    }
}

/// A drawing as a page holds it. The style sheet shows the layout that suits the screen.
struct InlinePicture {
    wide: Layout,
    narrow: Layout,
    /// The symbol and the meaning of each entry of the legend.
    keys: Vec<(String, String)>,
    /// What each folded group hides.
    folds: Vec<Listing>,
}

struct Layout {
    svg: String,
    /// The style sheet is told this, so as never to shrink the text past reading.
    width: f64,
}

struct CurvePanel<'a> {
    plot: InlinePicture,
    series: &'a Series<'a>,
    tradeoff: Tradeoff,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Section<'a> {
    case: Case<'a>,
    summary: &'a Summary,
    title: &'a str,
    remark: String,
    first_names: String,
    picture: Option<InlinePicture>,
    curve: Option<CurvePanel<'a>>,
    /// The plan, other long lists and what the plan leaves out; or the whole curve.
    lists: Vec<Listing>,
}

/// The last of the `lists` has what the others leave out, and is closed until it is searched.
pub fn outcome(
    out: &mut impl Write,
    case: Case<'_>,
    outcome: &Outcome,
    summary: &Summary,
    scene: &Scene<'_>,
    series: Option<&Series>,
    lists: Vec<Listing>,
) -> Result<()> {
    let limits = SectionLimits::of(case);
    let (title, remark) = summary.title_and_remark(&case.proof(outcome.score));
    let mut picture = InlinePicture::new(&title, |screen| {
        // Both layouts fold the same groups, so one lists them for both.
        let rows = if screen == Screen::Wide {
            limits.rows_of_a_fold
        } else {
            0
        };
        picture::draw(scene, case.names, screen, rows)
    });
    picture.folds = fitted(picture.folds, limits.bytes_of_folds);
    let section = Section {
        case,
        summary,
        title: &title,
        remark,
        first_names: first_names(case, outcome),
        picture: Some(picture),
        curve: series.map(|series| CurvePanel::new(series, limits.points)),
        lists: fitted(lists, limits.bytes_of_lists),
    };
    section.write_into(out)
}

pub fn curve(out: &mut impl Write, case: Case<'_>, series: &Series) -> Result<()> {
    let limits = SectionLimits::of(case);
    let title = &series.title();
    let section = Section {
        case,
        summary: &Summary::default(),
        title,
        remark: String::new(),
        first_names: String::new(),
        picture: None,
        curve: Some(CurvePanel::new(series, limits.points)),
        lists: fitted(vec![series.listing(MOST_ROWS)], limits.bytes_of_lists),
    };
    section.write_into(out)
}

/// Ends the page, after the last of so many `cases`.
pub fn end(out: &mut impl Write, cases: usize, spelling: Spelling) -> Result<()> {
    if cases > MOST_CASES {
        let all = count(cases, "case");
        let picker = escaped(&spell(&TREE.to_string(), spelling));
        writeln!(
            out,
            "<p>This shows the first {MOST_CASES} of {all}. <code>{picker}</code> picks \
             another.</p>"
        )?;
    }
    writeln!(out, "</main>\n</body>\n</html>")
}

impl<'a> CurvePanel<'a> {
    fn new(series: &'a Series<'a>, most_points: usize) -> Self {
        Self {
            plot: InlinePicture::new(&series.title(), |screen| picture::plot(series, screen)),
            series,
            tradeoff: Tradeoff::of(series, most_points),
        }
    }
}

impl InlinePicture {
    fn new(title: &str, draw: impl Fn(Screen) -> Canvas) -> Self {
        let mut wide = draw(Screen::Wide);
        let mut narrow = draw(Screen::Narrow);
        Self {
            wide: Layout::new(&mut wide, title),
            narrow: Layout::new(&mut narrow, title),
            keys: wide.legend_entries(),
            folds: wide
                .folds
                .into_iter()
                .flat_map(|fold| fold.listing)
                .collect(),
        }
    }
}

impl Layout {
    /// Gives the `drawing` an area to press on each folded group.
    fn new(drawing: &mut Canvas, title: &str) -> Self {
        for at in 0..drawing.folds.len() {
            let fold = &drawing.folds[at];
            drawing.area(&format!("data-fold=\"{at}\""), fold.corner, fold.size);
        }
        Self {
            svg: svg::element(drawing, title, "", MARGIN),
            width: (drawing.width + 2.0 * MARGIN).ceil(),
        }
    }
}

/// The start of the plan, so that it is on the first screen however small that is.
fn first_names(case: Case<'_>, outcome: &Outcome) -> String {
    let first = outcome.plan.iter().take(FIRST_NAMES);
    let names: Vec<String> = first.map(|&node| case.names.display(node)).collect();
    match outcome.plan.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {} more", names.join(", "), grouped(more)),
    }
}

/// Leaves out the rows that pass a `room` of bytes. A short list leaves its share to the others.
fn fitted(mut lists: Vec<Listing>, mut room: usize) -> Vec<Listing> {
    let mut shortest_first: Vec<&mut Listing> = lists.iter_mut().collect();
    shortest_first.sort_by_key(|list| list.rows.len());
    let count = shortest_first.len();
    for (at, list) in shortest_first.into_iter().enumerate() {
        let share = room / (count - at);
        let mut bytes = 0;
        let mut fitting = 0;
        for size in list.rows.iter().map(|row| row_bytes(row)) {
            if bytes + size > share {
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

/// At least the size of a row in HTML.
fn row_bytes(row: &[String]) -> usize {
    const TAGS: usize = 12;
    let cells = row.iter().map(|cell| TAGS + markup(cell).len());
    TAGS + cells.sum::<usize>()
}
