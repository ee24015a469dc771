//! A site with a column for each depth, and a lane for each new link.

use super::Screen;
use super::canvas::{Canvas, Fold, Position, Symbol};
use super::label::{Label, text_width};
use super::lanes::{Card, HOME_LANE, Lane, lanes};
use super::scene::SiteScene;
use crate::named::Names;
use crate::named::words::{count, grouped};

/// The height of a line of text.
const LINE: f64 = 18.0;
/// The space between a card's top or bottom and its lines.
const PADDING: f64 = 4.0;
/// The space between columns that arrows join.
const GAP: f64 = 34.0;
const LEFT: f64 = 2.0;
/// Where the first lane starts, below the headings.
const TOP: f64 = 68.0;

/// Where the cards of one band stand.
#[derive(Clone, Copy, Default)]
struct Span {
    x: f64,
    width: f64,
}

impl Span {
    fn middle(self) -> f64 {
        self.x + self.width / 2.0
    }
}

struct Drawing<'a> {
    site: &'a SiteScene<'a>,
    canvas: Canvas,
    /// By band.
    spans: Vec<Span>,
    /// Where the line of the limit runs down.
    limit: f64,
    /// By band, where the card of home's lane ends. New links leave there.
    bottoms: Vec<f64>,
}

pub fn draw(site: &SiteScene<'_>, names: &Names, screen: Screen, most: usize) -> Canvas {
    let lanes = lanes(site, names, screen, most);
    let mut drawing = Drawing {
        site,
        canvas: Canvas::default(),
        spans: vec![Span::default(); site.bands.len()],
        limit: 0.0,
        bottoms: vec![TOP; site.bands.len()],
    };
    drawing.columns(&lanes);
    let mut y = TOP;
    for (number, lane) in lanes.into_iter().enumerate() {
        let most_lines = lane.iter().map(|card| card.lines.len()).max().unwrap_or(0);
        drawing.lane(number, lane, y);
        y += 20.0 + LINE * most_lines as f64;
    }
    drawing.limit(y);
    drawing.legend();
    drawing.canvas
}

impl Drawing<'_> {
    /// Gives each band that has pages a heading, and a span as wide as its widest text.
    fn columns(&mut self, lanes: &[Lane]) {
        let site = self.site;
        let bands = &site.bands;
        let before = bands.sizes(&site.depths[0], &site.ignored);
        let after = bands.sizes(&site.depths[1], &site.ignored);
        // Entry points have arrows that come in from the left edge.
        let mut x = if site.entry_points { GAP } else { LEFT };
        self.limit = x;
        let has_card = |band: usize| lanes.iter().any(|lane| !lane[band].lines.is_empty());
        for band in (0..bands.len()).filter(|&band| has_card(band) || before[band] > 0) {
            let title = bands.heading(band);
            let change = change(before[band], after[band]);
            // The title is in bold.
            let mut width = text_width(&change).max(text_width(&title) * 1.1);
            for label in lanes.iter().flat_map(|lane| &lane[band].lines) {
                width = width.max(label.width() + 18.0);
            }

            let span = Span { x, width };
            self.canvas
                .text("strong middle", (span.middle(), 30.0), &title);
            self.canvas
                .text("quiet middle", (span.middle(), 48.0), &change);
            self.spans[band] = span;
            if band < bands.allowed() {
                x += width + GAP;
                self.limit = x - GAP / 2.0;
            } else {
                x += width + 14.0;
            }
        }
    }

    /// Draws the cards of a lane whose top is at `y`. Arrows join those within the limit.
    fn lane(&mut self, number: usize, lane: Lane, y: f64) {
        let level = y + PADDING + LINE / 2.0;
        let mut last_end = None;
        for (band, card) in lane.into_iter().enumerate() {
            let lines = &card.lines;
            if lines.is_empty() {
                continue;
            }
            let span = self.spans[band];
            let height = 2.0 * PADDING + LINE * lines.len() as f64;
            let is_past = band >= self.site.bands.allowed();
            let class = card_class(number, is_past);
            if number == HOME_LANE {
                self.bottoms[band] = y + height;
            }
            if card.has_target {
                self.new_links(&card, band, level);
            } else if let Some(end) = last_end.filter(|_| !is_past) {
                self.canvas.arrow(class, &[(end, level), (span.x, level)]);
            }
            self.canvas.card(class, (span.x, y), (span.width, height));
            self.lines(
                lines,
                (span.x + 7.0, level),
                is_past,
                card.has_target || band == 0,
            );
            last_end = Some(span.x + span.width);
            if card.is_folded {
                self.canvas.folds.push(Fold {
                    corner: (span.x, y),
                    size: (span.width, height),
                    listing: card.listing,
                });
            }
        }
    }

    /// Draws the `lines` of a card. One that `is_headed` starts with home or a link's target.
    fn lines(&mut self, lines: &[Label], (x, y): Position, is_past: bool, is_headed: bool) {
        for (line, label) in lines.iter().enumerate() {
            let class = if is_past {
                "quiet"
            } else if is_headed && line == 0 {
                "strong"
            } else {
                ""
            };
            self.canvas.label(class, (x, y + LINE * line as f64), label);
        }
    }

    /// Draws the links into a `card` in this `band`. They run down the gap before it, which no card
    /// is in.
    fn new_links(&mut self, card: &Card, band: usize, level: f64) {
        let end = (self.spans[band].x, level);
        if self.site.entry_points {
            self.canvas.arrow("new", &[(LEFT, level), end]);
        }
        let gap = end.0 - GAP * 0.6;
        for &source in &card.source_bands {
            let span = self.spans[source];
            let edge = if source < band {
                span.x + span.width
            } else {
                span.x
            };
            let y = self.bottoms[source] - PADDING;
            self.canvas
                .arrow("new", &[(edge, y), (gap, y), (gap, level), end]);
        }
    }

    fn limit(&mut self, bottom: f64) {
        let x = self.limit;
        let clicks = count(self.site.bands.clicks() as usize, "click");
        let caption = format!("limit: {clicks}");
        self.canvas.line("line limit", &[(x, 18.0), (x, bottom)]);
        // The caption is centred, and must not run off the left edge.
        self.canvas
            .text("alert middle", (x.max(60.0), 6.0), &caption);
    }

    fn legend(&mut self) {
        let canvas = &mut self.canvas;
        canvas.add_to_legend(Symbol::Card, "off", "within reach already");
        if self.site.plan.is_empty() {
            return;
        }
        let arrow = if self.site.entry_points {
            "new entry point"
        } else {
            "new link"
        };
        canvas.add_to_legend(Symbol::Arrow, "new", arrow);
        canvas.add_to_legend(Symbol::Card, "on", "the pages that it brings in");
        canvas.add_to_legend(Symbol::Card, "cut", "where they were");
    }
}

/// How many pages a band has, and had before the plan.
fn change(before: usize, after: usize) -> String {
    if before == after {
        count(after, "page")
    } else {
        format!("{} → {}", grouped(before), count(after, "page"))
    }
}

fn card_class(lane: usize, is_past_limit: bool) -> &'static str {
    if is_past_limit {
        "cut"
    } else if lane == HOME_LANE {
        "off"
    } else {
        "on"
    }
}
