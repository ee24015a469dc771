//! A picture as a file of its own, with a title, the answer and a legend.

use super::picture::{self, Canvas, STYLE, Scene, escaped, text_width};
use super::{Heading, Series};
use std::io::{Result, Write};

const MARGIN: f64 = 20.0;
/// Headings and legends wrap at the drawing's width, or at this if it is narrower.
const LEAST_WIDTH: f64 = 780.0;
/// How much wider a title's letters are than a label's.
const TITLE_SCALE: f64 = 1.55;
/// The most names in a picture.
pub const MOST_NAMES: usize = 120;
pub const PLOT_WIDTH: f64 = 480.0;

pub fn scene(out: &mut impl Write, heading: &Heading, scene: &Scene<'_>) -> Result<()> {
    document(out, heading, picture::draw(scene, MOST_NAMES))
}

pub fn curve(out: &mut impl Write, heading: &Heading, series: &Series) -> Result<()> {
    document(out, heading, picture::plot(series, PLOT_WIDTH))
}

fn document(out: &mut impl Write, heading: &Heading, drawing: Canvas) -> Result<()> {
    let title = &heading.title;
    let width = drawing.width.max(LEAST_WIDTH);
    let mut page = Canvas::default();
    let mut y = 10.0;
    for line in wrapped(title, width / TITLE_SCALE) {
        page.text("title", (0.0, y), &line);
        // The canvas measures all text at the size of a label.
        page.width = page.width.max(text_width(&line) * TITLE_SCALE);
        y += 25.0;
    }
    for line in wrapped(&format!("{}. {}", heading.subject, heading.remark), width) {
        page.text("quiet", (0.0, y), &line);
        y += 18.0;
    }
    for warning in &heading.warnings {
        for line in wrapped(&format!("Warning: {warning}"), width) {
            page.text("alert", (0.0, y), &line);
            y += 18.0;
        }
    }
    page.place(&drawing.with_legend(width), y + 4.0);
    let style = format!("<style>\n{STYLE}</style>");
    writeln!(out, "{}", element(&page, title, &style, MARGIN))
}

/// The `svg` element for a drawing, whose `title` is for readers who cannot see it.
pub fn element(drawing: &Canvas, title: &str, style: &str, margin: f64) -> String {
    let width = (drawing.width + 2.0 * margin).ceil();
    let height = (drawing.height + 2.0 * margin).ceil();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"picture\" role=\"img\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
         <title>{}</title>{style}\n\
         <rect class=\"paper\" width=\"{width}\" height=\"{height}\"/>\n\
         <g transform=\"translate({margin} {margin})\">\n{}</g>\n</svg>",
        escaped(title),
        drawing.body
    )
}

fn wrapped(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(line) + text_width(word) < width => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
