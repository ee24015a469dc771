//! A scene as a still picture. Where there is no room for every name, the plan's come first.

use super::canvas::{Canvas, Position};
use super::excerpt::Excerpt;
use super::label::{Label, text_width};
use super::look::Tone;
use super::scene::{Layout, Scene, Strip};
use super::strokes::Strokes;
use crate::graph::{NONE, flags};
use crate::named::words::grouped;
use std::collections::BTreeMap;

const LEFT: f64 = 16.0;
/// The room for the headings of the guides and the strip.
const TOP: f64 = 24.0;
const TREE_WIDTH: f64 = 480.0;
const STRIP_WIDTH: f64 = 120.0;
/// The height of a row that is named, in a column of names and in an outline.
const TIP_ROW: f64 = 17.0;
const OUTLINE_ROW: f64 = 23.0;
/// The least height of a tree that has too many tips to name.
const CROWDED_HEIGHT: f64 = 560.0;
/// The most characters of a name.
const NAME_LENGTH: usize = 60;

struct Painter<'a> {
    scene: &'a Scene<'a>,
    excerpt: Excerpt,
    is_key: Vec<bool>,
    /// By place in the excerpt.
    positions: Vec<Position>,
    row_height: f64,
    /// The pixels from one place of the scene to the next.
    step: f64,
    bottom: f64,
    canvas: Canvas,
}

/// Draws a `scene` with about so many names at `most`.
pub fn draw(scene: &Scene<'_>, most: usize) -> Canvas {
    let excerpt = Excerpt::of(scene, drawn_nodes(scene, most));
    let (row_count, rows) = excerpt.rows(scene.layout);
    let is_crowded = scene.layout == Layout::Tips && row_count > most;
    let named = &scene.key[..scene.key.len().min(most)];
    let height = match scene.layout {
        Layout::Outline => OUTLINE_ROW * row_count as f64,
        Layout::Tips if is_crowded => CROWDED_HEIGHT.max(TIP_ROW * named.len() as f64),
        Layout::Tips => TIP_ROW * row_count as f64,
    };
    let row_height = height / row_count as f64;
    let places = Vec::from_iter(excerpt.nodes.iter().map(|&it| scene.places[it as usize]));
    let guides = scene.guides.iter().map(|guide| &guide.place);
    let widest = places.iter().chain(guides).copied().fold(0.0, f64::max);
    let step = scene.widest_step().min(TREE_WIDTH / widest);
    let position = |(place, row)| (LEFT + step * place, TOP + row_height * row);
    let mut painter = Painter {
        scene,
        is_key: flags(scene.order.len(), &scene.key),
        positions: places.into_iter().zip(rows).map(position).collect(),
        excerpt,
        row_height,
        step,
        bottom: TOP + height,
        canvas: Canvas::default(),
    };

    painter.guides(widest);
    painter.branches();
    painter.marks(is_crowded);
    if let Some(strip) = &scene.strip {
        painter.strip(strip);
    }
    if is_crowded {
        painter.spread_names(named);
    } else {
        painter.names();
    }
    painter.finish(is_crowded.then_some(named.len()))
}

/// By node, whether it is drawn. A long outline has the first key nodes, and the way to each
/// unless that is long too.
fn drawn_nodes(scene: &Scene<'_>, most: usize) -> Vec<bool> {
    let nodes = scene.order.len();
    if scene.layout == Layout::Tips || (!scene.starts_brief() && nodes <= most) {
        return vec![true; nodes];
    }
    let wanted = match &scene.key[..] {
        [] => &scene.order,
        key => key,
    };
    let first = flags(nodes, &wanted[..wanted.len().min(most / 2)]);
    let mut with_ways = first.clone();
    for &node in scene.order.iter().rev() {
        let parent = scene.parents[node as usize];
        if parent != NONE {
            with_ways[parent as usize] |= with_ways[node as usize];
        }
    }
    let count = with_ways.iter().filter(|&&is_drawn| is_drawn).count();
    if count <= most { with_ways } else { first }
}

impl Painter<'_> {
    /// Each node that has a row, with its position.
    fn rows(&self) -> impl Iterator<Item = (u32, Position)> {
        let places = 0..self.positions.len();
        let places = places.filter(|&place| self.excerpt.has_row(self.scene.layout, place));
        places.map(|place| (self.excerpt.nodes[place], self.positions[place]))
    }

    fn guides(&mut self, widest: f64) {
        for guide in &self.scene.guides {
            let x = LEFT + self.step * guide.place;
            if guide.text.is_empty() {
                let size = (self.step * (widest - guide.place) + 24.0, self.bottom);
                self.canvas.card("void", (x, 0.0), size);
                continue;
            }
            self.canvas
                .line("line grid", &[(x, TOP - 4.0), (x, self.bottom)]);
            // A long number at the left edge starts there.
            let x = x.max(text_width(&guide.text) / 2.0);
            self.canvas.text("quiet middle", (x, 8.0), &guide.text);
        }
    }

    fn branches(&mut self) {
        let mut strokes: BTreeMap<Tone, Strokes> = BTreeMap::new();
        for (place, &node) in self.excerpt.nodes.iter().enumerate() {
            if let Some(tone) = (self.scene.look)(node).branch {
                let end = self.positions[place];
                let parent = self.positions.get(self.excerpt.parents[place] as usize);
                let start = parent.copied().unwrap_or((LEFT, end.1));
                strokes.entry(tone).or_default().branch(start, end);
            }
        }
        for (tone, strokes) in strokes {
            let class = format!("line {}", tone.class());
            self.canvas.path(&class, &strokes.into_path(), None);
        }
    }

    /// In a crowd the marks are smaller, and each row of pixels has one at most.
    fn marks(&mut self, is_crowded: bool) {
        let mut marked = Vec::from_iter(
            self.rows()
                .filter(|&(node, _)| !is_crowded || self.is_key[node as usize]),
        );
        marked.dedup_by_key(|(_, (_, y))| y.round());
        let is_dense = marked.len() as f64 > self.bottom / 4.0;
        let size = if is_dense { 0.4 } else { 1.0 };
        for (node, position) in marked {
            let look = (self.scene.look)(node);
            self.canvas.mark(look.shape, look.tone, position, size);
        }
    }

    /// Where tips share a row of pixels, the longest bar is drawn, so that none hides.
    fn strip(&mut self, strip: &Strip) {
        let mut longest: Vec<Option<(f32, u32)>> = vec![None; self.bottom as usize + 2];
        for (node, (_, y)) in self.rows() {
            let bar = Some((strip.shares[node as usize], node));
            let lane = &mut longest[y.round() as usize];
            if bar > *lane {
                *lane = bar;
            }
        }
        let left = LEFT + TREE_WIDTH + 14.0;
        let mut paths: BTreeMap<Tone, String> = BTreeMap::new();
        for (y, bar) in longest.into_iter().enumerate() {
            if let Some((share, node)) = bar {
                let length = (f64::from(share) * STRIP_WIDTH).round();
                let path = paths.entry((self.scene.look)(node).tone).or_default();
                *path += &format!("M{left} {y}h8m3 0h{length}");
            }
        }
        let thickness = self.row_height.ceil().min(TIP_ROW - 4.0);
        for (tone, path) in paths {
            let class = format!("bars {}", tone.class());
            self.canvas.path(&class, &path, Some(thickness));
        }
        self.canvas.text("quiet", (left + 11.0, 8.0), &strip.title);
    }

    fn names(&mut self) {
        for (node, (x, y)) in Vec::from_iter(self.rows()) {
            if self.scene.layout == Layout::Outline {
                self.name(node, (x + 13.0, y));
            } else {
                let leader = [(x + 6.0, y), (LEFT + TREE_WIDTH + 10.0, y)];
                self.canvas.line("line leader", &leader);
                self.name(node, (LEFT + TREE_WIDTH + STRIP_WIDTH + 34.0, y));
            }
        }
    }

    /// Moves the names of some `nodes` apart until each has a line, and joins each to its row.
    fn spread_names(&mut self, nodes: &[u32]) {
        let is_named = flags(self.is_key.len(), nodes);
        let rows = Vec::from_iter(self.rows().filter(|&(node, _)| is_named[node as usize]));
        let left = LEFT + TREE_WIDTH + STRIP_WIDTH + 30.0;
        let mut highest = TOP + TIP_ROW / 2.0;
        for (at, &(node, (_, y))) in rows.iter().enumerate() {
            let lowest = self.bottom - TIP_ROW * ((rows.len() - at) as f64 - 0.5);
            let line = y.max(highest).min(lowest);
            highest = line + TIP_ROW;
            let look = (self.scene.look)(node);
            let leader = [(left, y), (left + 6.0, y), (left + 44.0, line)];
            self.canvas.line("line tie", &leader);
            self.canvas
                .mark(look.shape, look.tone, (left + 50.0, line), 1.0);
            self.name(node, (left + 62.0, line));
        }
    }

    fn name(&mut self, node: u32, position: Position) {
        let name = Label::name(&(self.scene.name)(node), NAME_LENGTH);
        let label = name.with_note((self.scene.note)(node));
        let class = if self.is_key[node as usize] {
            "strong"
        } else {
            "quiet"
        };
        self.canvas.label(class, position, &label);
    }

    /// Adds the legend, and says what is left out: some nodes, or all but so many that are `named`.
    fn finish(mut self, named: Option<usize>) -> Canvas {
        let scene = self.scene;
        let drawn = self.excerpt.nodes.iter();
        let drawn_key = drawn.filter(|&&node| self.is_key[node as usize]).count();
        let caption = match named {
            Some(named) if named < scene.key.len() => format!(
                "Every tip is drawn, and the first {} of the {} kept ones are named.",
                grouped(named),
                grouped(scene.key.len())
            ),
            Some(_) => "Every tip is drawn, and the kept ones are named.".into(),
            None if self.excerpt.nodes.len() == scene.order.len() => String::new(),
            None if scene.key.is_empty() => "Only the top is drawn.".into(),
            None if drawn_key < scene.key.len() => "Only a part of the plan is drawn.".into(),
            None => "Only the branches to the plan are drawn.".into(),
        };
        if !caption.is_empty() {
            self.canvas
                .text("quiet", (0.0, self.bottom + 20.0), &caption);
        }
        for (symbol, tone, meaning) in &scene.legend {
            self.canvas.add_to_legend(*symbol, tone.class(), meaning);
        }
        self.canvas
    }
}
