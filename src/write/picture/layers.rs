//! A site with a column for each depth, and a lane for each new link.
//!
//! Within the limit a lane shows the pages that its link brings in, at their new depths. Past the limit it counts
//! where they were.

use super::canvas::{Canvas, Label, Symbol, text_width};
use super::scene::Layers;
use crate::graph::NONE;
use crate::named::Names;
use crate::named::words::{count, grouped};

/// Further links share the last lane.
const MOST_LANES: usize = 8;
const LINE: f64 = 18.0;
const GAP: f64 = 34.0;
const TOP: f64 = 68.0;

/// The pages of one lane at one depth: their number, and the first few.
#[derive(Clone, Default)]
struct Cell {
    pages: usize,
    first: Vec<u32>,
}

pub fn draw(site: &Layers<'_>, names: &Names) -> Canvas {
    let (bands, lanes) = (&site.bands, gather(site));
    let [before, after] = site
        .depths
        .each_ref()
        .map(|depths| bands.sizes(depths, &site.ignored));
    let lines: Vec<Vec<Vec<Label>>> = lanes
        .iter()
        .enumerate()
        .map(|(lane, cells)| describe(site, names, lane, cells))
        .collect();
    let (mut canvas, mut columns, mut x) = (
        Canvas::default(),
        vec![(0.0, 0.0); bands.len()],
        if site.entry_points { GAP } else { 2.0 },
    );
    let mut limit = x;
    for band in (0..bands.len()).filter(|&band| band == 0 || before[band] + after[band] > 0) {
        let (before, after, title) = (before[band], after[band], bands.title(band));
        let title = if band + 1 == bands.len() {
            title
        } else {
            format!("depth {title}")
        };
        let change = if before == after {
            count(after, "page")
        } else {
            format!("{} → {}", grouped(before), count(after, "page"))
        };
        let labels = lines
            .iter()
            .flat_map(|lane| &lane[band])
            .map(|label| label.width() + 18.0);
        let width = labels.fold(text_width(&change).max(text_width(&title) * 1.1), f64::max);
        canvas.text("strong middle", (x + width / 2.0, 30.0), &title);
        canvas.text("quiet middle", (x + width / 2.0, 48.0), &change);
        columns[band] = (x, width);
        x += width + if band < bands.allowed() { GAP } else { 14.0 };
        limit = if band < bands.allowed() {
            x - GAP / 2.0
        } else {
            limit
        };
    }

    let (mut y, mut home) = (TOP, (0.0, 0.0));
    for (lane, cells) in lines.iter().enumerate() {
        let (level, mut last) = (y + 4.0 + LINE / 2.0, None);
        for (band, labels) in cells
            .iter()
            .enumerate()
            .filter(|(_, labels)| !labels.is_empty())
        {
            let ((x, width), is_past) = (columns[band], band >= bands.allowed());
            let class = if is_past {
                "cut"
            } else if lane == 0 {
                "off"
            } else {
                "on"
            };
            match last {
                Some(_) if is_past => {}
                Some(end) => canvas.arrow(class, &[(end, level), (x, level)]),
                None if lane == 0 => home = (x + width / 2.0, y + 8.0 + LINE * labels.len() as f64),
                None if site.entry_points => canvas.arrow("new", &[(2.0, level), (x, level)]),
                None => canvas.arrow("new", &[home, (home.0, level), (x, level)]),
            }
            canvas.card(class, (x, y), (width, 8.0 + LINE * labels.len() as f64));
            for (line, label) in labels.iter().enumerate() {
                let is_target = last.is_none() && line == 0;
                canvas.label(
                    if is_past {
                        "quiet"
                    } else if is_target {
                        "strong"
                    } else {
                        ""
                    },
                    (x + 7.0, level + LINE * line as f64),
                    label,
                );
            }
            last = Some(x + width);
        }
        y += 20.0 + LINE * cells.iter().map(Vec::len).max().unwrap_or(0) as f64;
    }
    canvas.line("line limit", &[(limit, 18.0), (limit, y)]);
    canvas.text(
        "alert middle",
        (limit.max(60.0), 6.0),
        &format!("limit: {}", count(bands.clicks() as usize, "click")),
    );

    canvas.legend = vec![(Symbol::Card, "off", "within reach already".into())];
    if !site.plan.is_empty() {
        canvas.legend.extend([
            (
                Symbol::Arrow,
                "new",
                if site.entry_points {
                    "new entry point"
                } else {
                    "new link"
                }
                .into(),
            ),
            (Symbol::Card, "on", "the pages that it brings in".into()),
            (Symbol::Card, "cut", "where they were".into()),
        ]);
    }
    canvas
}

/// The cells by lane and band, lane 0 being for the pages that need no link.
fn gather(site: &Layers<'_>) -> Vec<Vec<Cell>> {
    let bands = &site.bands;
    let mut lanes = vec![vec![Cell::default(); bands.len()]; 1 + site.plan.len().min(MOST_LANES)];
    let own_lanes = &site.plan[..site.plan.len().min(MOST_LANES)];
    let named = if site.plan.len() > 4 { 3 } else { 7 };
    let mut add = |lane: usize, band: usize, page: u32| {
        let cell: &mut Cell = &mut lanes[lane][band];
        cell.pages += 1;
        cell.first
            .extend((cell.first.len() < named).then_some(page));
    };
    add(0, 0, site.home);
    site.plan
        .iter()
        .zip(1..)
        .for_each(|(&target, lane)| add(MOST_LANES.min(lane), bands.of(1), target));
    let is_planned = crate::graph::flags(site.ignored.len(), site.plan);
    for page in (0..site.ignored.len()).filter(|&page| !site.ignored[page]) {
        let [before, after] = site.depths.each_ref().map(|depths| bands.of(depths[page]));

        let lane = match site.rescuers[page] {
            NONE => 0,
            target => own_lanes
                .iter()
                .position(|&own| own == target)
                .map_or(MOST_LANES, |at| at + 1),
        };
        if !is_planned[page] && page != site.home as usize {
            add(lane, after, page as u32);
        }
        if lane > 0 {
            add(lane, before, page as u32);
        }
    }
    lanes
}

/// The lines of each cell of a lane.
fn describe(site: &Layers<'_>, names: &Names, lane: usize, cells: &[Cell]) -> Vec<Vec<Label>> {
    let home = names.display(site.home);
    let origin = home
        .match_indices('/')
        .nth(2)
        .filter(|_| home.contains("://"))
        .map_or("", |(end, _)| &home[..end]);
    let name = |&page: &u32| {
        let name = names.display(page);
        Label::new(
            name.strip_prefix(origin).unwrap_or(&name),
            30,
            String::new(),
        )
    };
    let note = |text: String| Label::new("", 0, text);
    let lines = |(band, cell): (usize, &Cell)| match cell.pages {
        0 => Vec::new(),
        pages if band >= site.bands.allowed() => vec![note(count(pages, "page"))],
        _ if lane == MOST_LANES && site.plan.len() > lane && band == site.bands.of(1) => {
            let links = site.plan.len() + 1 - lane;
            let others = (cell.pages > links)
                .then(|| note(format!("and {}", count(cell.pages - links, "page"))));
            [Label::new(
                &count(links, "further target"),
                40,
                String::new(),
            )]
            .into_iter()
            .chain(others)
            .collect()
        }
        pages if pages == cell.first.len() => cell.first.iter().map(name).collect(),
        pages => {
            let shown = &cell.first[..cell.first.len() - 1];
            shown
                .iter()
                .map(name)
                .chain([note(format!("and {} more", grouped(pages - shown.len())))])
                .collect()
        }
    };
    cells.iter().enumerate().map(lines).collect()
}
