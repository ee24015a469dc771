//! A report in one file of less than 5 MB, which needs nothing else.

use super::packed::pack;
use super::picture::{self, Canvas, STYLE, Scene, escaped};
use super::tradeoff::Tradeoff;
use super::{Case, Heading, Listing, Series, Sheet, svg};
use crate::message::{Spelling, spell};
use crate::named::words::{count, grouped};
use crate::options::{FORMAT, TREE};
use askama::Template;
use std::io::{Result, Write};

/// Later cases of a file get no section.
pub const MOST_CASES: usize = 10;
/// What all sections may take.
const ROOM: usize = 4_900_000;
/// A table with more rows is slow to open and to search.
const MOST_ROWS: usize = 200_000;
/// The rows of each list that is shown without scripts.
pub const STILL_ROWS: usize = 20;
/// The space around a picture.
const MARGIN: f64 = 6.0;
/// A plot is drawn a second time, for a phone.
const NARROW_PLOT: f64 = 290.0;

const MODULES: [&str; 8] = [
    include_str!("../../templates/report/data.js"),
    include_str!("../../templates/report/search.js"),
    include_str!("../../templates/report/table.js"),
    include_str!("../../templates/report/layout.js"),
    include_str!("../../templates/report/paint.js"),
    include_str!("../../templates/report/picture.js"),
    include_str!("../../templates/report/curve.js"),
    include_str!("../../templates/report/main.js"),
];

/// What one case's section shows.
pub struct Report<'a> {
    pub heading: Heading,
    /// The start of the plan, so that it is on the first screen however small that is.
    pub first_names: String,
    pub scene: Option<Scene<'a>>,
    pub series: Option<&'a Series<'a>>,
    /// Makes the tables, with so many rows at most. The rows of the first are the scene's nodes.
    pub sheets: &'a dyn Fn(usize) -> Vec<Sheet>,
    /// What stands for the tables without scripts.
    pub lists: Vec<Listing>,
    /// Short lists that are always shown.
    pub listings: Vec<Listing>,
}

/// A drawing as a page holds it.
struct Inline {
    svg: String,
    /// The symbol and the meaning of each entry of the legend.
    keys: Vec<(String, String)>,
}

struct CurvePanel<'a> {
    /// The style sheet shows the one that suits the screen.
    wide: Inline,
    narrow: Inline,
    series: &'a Series<'a>,
    tradeoff: Tradeoff,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Section<'a> {
    case: Case<'a>,
    report: &'a Report<'a>,
    picture: &'a Option<Inline>,
    /// Whether the picture leaves room beside it for the curve or the list of plans.
    is_slim: bool,
    curve: &'a Option<CurvePanel<'a>>,
    sheets: &'a [Sheet],
    data: &'a str,
}

pub fn section(out: &mut impl Write, case: Case<'_>, report: &Report<'_>) -> Result<()> {
    // How many cases will follow is not known, so each of several gets a share.
    let (room, names, points) = match case.number {
        None => (ROOM, svg::MOST_NAMES, 10_000),
        Some(_) => (ROOM / MOST_CASES, svg::MOST_NAMES / 2, 400),
    };
    let title = &report.heading.title;
    let scene = report.scene.as_ref();
    let picture = scene.map(|scene| Inline::new(&picture::draw(scene, names), title));
    let curve = report.series.map(|series| CurvePanel::new(series, points));
    let readings = curve.as_ref().map_or(&[][..], |it| &it.tradeoff.readings);
    let mut section = Section {
        case,
        report,
        picture: &picture,
        is_slim: scene.is_some_and(Scene::is_slim),
        curve: &curve,
        sheets: &[],
        data: "",
    };
    let room = room.saturating_sub(section.to_string().len());

    let mut most = MOST_ROWS;
    let (sheets, packed) = loop {
        let sheets = (report.sheets)(most);
        let packed = pack(&sheets, scene, readings, room)?;
        if packed.size <= room || most == 0 {
            break (sheets, packed);
        }
        let held = sheets.iter().map(|sheet| sheet.held.len()).max();
        let fitting = held.unwrap_or(0) as f64 * room as f64 / packed.size as f64;
        most = (0.95 * fitting) as usize;
    };
    section.sheets = &sheets;
    section.data = &packed.text;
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

/// The modules as one, in which they need not import each other.
fn script() -> String {
    let lines = MODULES.into_iter().flat_map(str::lines);
    Vec::from_iter(lines.filter(|line| !line.starts_with("import "))).join("\n")
}

impl<'a> CurvePanel<'a> {
    fn new(series: &'a Series<'a>, most_points: usize) -> Self {
        let plot = |width| Inline::new(&picture::plot(series, width), &series.title());
        Self {
            wide: plot(svg::PLOT_WIDTH),
            narrow: plot(NARROW_PLOT),
            series,
            tradeoff: Tradeoff::of(series, most_points),
        }
    }
}

impl Inline {
    fn new(drawing: &Canvas, title: &str) -> Self {
        Self {
            svg: svg::element(drawing, title, "", MARGIN),
            keys: drawing.legend_entries(),
        }
    }
}
