//! What a report's script is told: JSON, compressed, as base 64. `templates/report/data.js` has its
//! types.

use super::Sheet;
use super::picture::{Excerpt, Guide, Layout, Look, Scene};
use super::tradeoff::Reading;
use crate::graph::NONE;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::{Result, Write};

/// Lengths are rounded to so many steps of the picture's width, and bars to so many of theirs.
const PLACE_STEPS: f64 = 2000.0;
const BAR_STEPS: f32 = 200.0;
/// Text that shrinks more than this counts as if it did not, since it is slow to open.
const MOST_SHRINKING: usize = 10;

pub struct Packed {
    pub text: String,
    /// The bytes that it counts for.
    pub size: usize,
}

#[derive(Serialize)]
struct Data<'a> {
    tables: Vec<PackedSheet<'a>>,
    picture: Option<Picture<'a>>,
    readings: &'a [Reading],
}

#[derive(Serialize)]
struct PackedSheet<'a> {
    #[serde(flatten)]
    sheet: &'a Sheet,
    /// As rows of the first table.
    members: Vec<Vec<u32>>,
}

/// The lists go by the node's place in preorder.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Picture<'a> {
    layout: Layout,
    starts_brief: bool,
    widest_step: f64,
    guides: Vec<Guide>,
    strip: Option<&'a str>,
    styles: Vec<Style>,
    key: Vec<u32>,
    /// How many places before it its parent is; 0 for a top.
    ups: Vec<u32>,
    places: Vec<u32>,
    /// Which of the styles it has.
    looks: Vec<usize>,
    /// How far its row of the first table is from the last that was given, which compresses well.
    /// One without a row is named here, if at all.
    row_steps: Vec<Option<i64>>,
    names: BTreeMap<usize, String>,
    notes: Vec<String>,
    bars: Vec<u8>,
}

#[derive(Serialize)]
struct Style {
    branch: Option<&'static str>,
    shape: &'static str,
    tone: &'static str,
}

/// The rows of the first of the `sheets` are nodes of the `scene`, which is drawn as far as that
/// holds them. What just misses the `room` is compressed harder.
pub fn pack(
    sheets: &[Sheet],
    scene: Option<&Scene<'_>>,
    readings: &[Reading],
    room: usize,
) -> Result<Packed> {
    let mut rows = vec![NONE; scene.map_or(0, |scene| scene.order.len())];
    if scene.is_some() {
        for (row, &node) in (0..).zip(&sheets[0].held) {
            rows[node as usize] = row;
        }
    }
    let held_rows = |nodes: &Vec<u32>| {
        let rows = nodes.iter().map(|&node| rows[node as usize]);
        rows.filter(|&row| row != NONE).collect()
    };
    let tables = sheets.iter().map(|sheet| PackedSheet {
        sheet,
        members: sheet.members.iter().map(held_rows).collect(),
    });
    let json = serde_json::to_vec(&Data {
        tables: tables.collect(),
        picture: scene.map(|scene| Picture::new(scene, &rows, sheets[0].held.len())),
        readings,
    })?;
    let mut text = compressed(&json, Compression::new(4))?;
    if (room..room + room / 8).contains(&text.len()) {
        text = compressed(&json, Compression::new(7))?;
    }
    let size = text.len().max(json.len() / MOST_SHRINKING);
    Ok(Packed { text, size })
}

fn compressed(json: &[u8], effort: Compression) -> Result<String> {
    let mut encoder = GzEncoder::new(Vec::new(), effort);
    encoder.write_all(json)?;
    Ok(STANDARD.encode(encoder.finish()?))
}

impl<'a> Picture<'a> {
    /// Of the nodes that have one of the `rows`, of which there are so many `held`.
    fn new(scene: &'a Scene<'_>, rows: &[u32], held: usize) -> Self {
        let row_of = |node: u32| rows[(scene.original)(node) as usize];
        let excerpt = Excerpt::of(scene, drawn_nodes(scene, rows, held));
        let nodes = || excerpt.nodes.iter().copied();
        let is_named = |&(place, _): &(usize, u32)| excerpt.has_row(scene.layout, place);

        let looks = Vec::from_iter(nodes().map(&scene.look));
        let mut styles = looks.clone();
        styles.sort_unstable();
        styles.dedup();
        let mut place_of = vec![NONE; rows.len()];
        let mut ups = Vec::new();
        for (place, (node, &parent)) in (0..).zip(nodes().zip(&excerpt.parents)) {
            place_of[node as usize] = place;
            ups.push(if parent == NONE { 0 } else { place - parent });
        }
        let key = scene.key.iter().map(|&node| place_of[node as usize]);
        let widest = scene.places.iter().copied().fold(0.0, f64::max);
        let steps = |place: f64| match scene.layout {
            Layout::Tips if widest > 0.0 => place / widest * PLACE_STEPS,
            _ => place,
        };
        let guide = |guide: &Guide| Guide {
            place: steps(guide.place),
            text: guide.text.clone(),
        };
        let note = |entry: (usize, u32)| match is_named(&entry) {
            true => (scene.note)(entry.1),
            false => String::new(),
        };
        let named = nodes().enumerate().filter(is_named);
        let rowless = named.filter(|&(_, node)| row_of(node) == NONE);
        let bars = scene.strip.iter().flat_map(|strip| {
            nodes().map(|node| (strip.shares[node as usize] * BAR_STEPS).round() as u8)
        });
        Self {
            layout: scene.layout,
            starts_brief: scene.starts_brief(),
            widest_step: scene.widest_step(),
            guides: scene.guides.iter().map(guide).collect(),
            strip: scene.strip.as_ref().map(|strip| strip.title.as_str()),
            key: key.filter(|&place| place != NONE).collect(),
            ups,
            places: nodes()
                .map(|node| steps(scene.places[node as usize]).round() as u32)
                .collect(),
            looks: looks
                .iter()
                .map(|look| styles.partition_point(|style| style < look))
                .collect(),
            styles: styles.into_iter().map(Style::of).collect(),
            row_steps: steps_between(nodes().map(row_of)),
            names: rowless
                .map(|(place, node)| (place, (scene.name)(node)))
                .collect(),
            notes: nodes().enumerate().map(note).collect(),
            bars: bars.collect(),
        }
    }
}

fn steps_between(rows: impl Iterator<Item = u32>) -> Vec<Option<i64>> {
    let mut last = 0;
    let step = |row: u32| {
        let row = (row != NONE).then_some(i64::from(row))?;
        Some(row - std::mem::replace(&mut last, row))
    };
    rows.map(step).collect()
}

/// By node: whether it has one of the `rows`, or is among the first echoes of those that do. There
/// may be any number of echoes, so they too must shrink with the rows that are `held`.
fn drawn_nodes(scene: &Scene<'_>, rows: &[u32], held: usize) -> Vec<bool> {
    const ECHOES_A_ROW: usize = 20;
    let mut is_drawn = Vec::from_iter(rows.iter().map(|&row| row != NONE));
    let is_echo = |&node: &u32| {
        let original = (scene.original)(node);
        original != node && rows[original as usize] != NONE
    };
    let echoes = scene.order.iter().copied().filter(is_echo);
    for echo in echoes.take(ECHOES_A_ROW * held) {
        is_drawn[echo as usize] = true;
    }
    is_drawn
}

impl Style {
    fn of(look: Look) -> Self {
        Self {
            branch: look.branch.map(|tone| tone.class()),
            shape: look.shape.path(),
            tone: look.tone.class(),
        }
    }
}
