//! What a report hands over to be drawn: a phylogeny, a hierarchy, or a site as the tree of its
//! shortest ways.

use super::canvas::Symbol;
use super::look::{Look, Tone};
use serde::Serialize;

/// An outline of more rows than this is first seen with only the branches to its key nodes.
const WHOLE_ROWS: usize = 60;

/// Trees that run from left to right.
pub struct Scene<'a> {
    pub layout: Layout,
    /// Every node, each after its parent. Siblings are drawn in this order.
    pub order: Vec<u32>,
    /// By node; `NONE` for a top.
    pub parents: Vec<u32>,
    /// By node: how far to the right it stands, as a length, a level or a number of clicks.
    pub places: Vec<f64>,
    pub guides: Vec<Guide>,
    pub strip: Option<Strip>,
    /// The nodes that tell the plan, the most telling first.
    pub key: Vec<u32>,
    pub look: Box<dyn Fn(u32) -> Look + 'a>,
    pub name: Box<dyn Fn(u32) -> String + 'a>,
    /// A few words beside the name, or none.
    pub note: Box<dyn Fn(u32) -> String + 'a>,
    /// The node that each stands for, which is itself unless it is an echo.
    pub original: Box<dyn Fn(u32) -> u32 + 'a>,
    pub legend: Vec<(Symbol, Tone, String)>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// Each tip has a row, and the names stand in a column.
    Tips,
    /// Each node has a row, and its name beside it.
    Outline,
}

/// A line down the picture at one place.
#[derive(Serialize)]
pub struct Guide {
    pub place: f64,
    /// What stands above it. A guide with no text is a limit, past which the ground is tinted.
    pub text: String,
}

/// A bar beside each tip.
pub struct Strip {
    pub title: String,
    /// By node, from 0 to 1.
    pub shares: Vec<f32>,
}

impl Scene<'_> {
    /// Whether it is first seen with only the branches to its key nodes.
    pub fn starts_brief(&self) -> bool {
        self.layout == Layout::Outline && self.order.len() > WHOLE_ROWS && !self.key.is_empty()
    }

    /// Whether it is an outline without guides, whose levels stand close.
    pub fn is_slim(&self) -> bool {
        self.layout == Layout::Outline && self.guides.is_empty()
    }

    /// The most pixels from one place to the next.
    pub fn widest_step(&self) -> f64 {
        match self.layout {
            Layout::Tips => f64::MAX,
            Layout::Outline if self.is_slim() => 36.0,
            Layout::Outline => 130.0,
        }
    }
}
