//! What a report hands over to be drawn.

use crate::graph::{Sharing, Tree};
use crate::named::Groups;
use crate::write::Bands;

pub enum Scene<'a> {
    Tree(TreeScene<'a>),
    Site(SiteScene<'a>),
}

/// A tree whose nodes are on the plan's side or off it: chosen or not, kept or removed.
pub struct TreeScene<'a> {
    pub tree: &'a Tree,
    /// With these the tree is drawn to scale.
    pub lengths: Option<&'a [f64]>,
    pub groups: Option<&'a Groups>,
    pub sharing: Option<&'a Sharing>,
    pub plan: &'a [u32],
    /// By node.
    pub is_on: Vec<bool>,
    /// A few words beside a node's name, or none.
    pub note: Box<dyn Fn(u32) -> String + 'a>,
    pub terms: Terms,
}

impl TreeScene<'_> {
    /// The node that `node` stands for, which is itself unless it is an echo.
    pub fn original(&self, node: u32) -> u32 {
        self.sharing.map_or(node, |sharing| sharing.original(node))
    }

    pub fn is_shared(&self, node: u32) -> bool {
        self.sharing.is_some_and(|sharing| sharing.places(node) > 1)
    }
}

/// The words of the legend and of the counted groups.
pub struct Terms {
    /// What a group counts: "leaf", "tip", or with "node" the inner ones too.
    pub unit: &'static str,
    /// What is said of a unit on either side.
    pub on: &'static str,
    pub off: &'static str,
    /// Whether what is off the plan's side is removed, and so is drawn dashed and crossed.
    pub is_cut: bool,
    /// What an inner node on the plan's side does, if that needs saying.
    pub inner: Option<&'static str>,
    /// What a branch on the plan's side is.
    pub branch: &'static str,
}

impl Terms {
    pub fn counts_inner_nodes(&self) -> bool {
        self.unit == "node"
    }
}

/// A site before and after its plan.
pub struct SiteScene<'a> {
    pub bands: Bands,
    pub home: u32,
    pub entry_points: bool,
    /// The links that bring in most come first.
    pub plan: &'a [u32],
    /// The page that carries each; empty for entry points.
    pub sources: &'a [u32],
    /// By page: its depth before the plan and after it, or `NONE` if nothing leads to it.
    pub depths: [Vec<u32>; 2],
    /// By page: the planned page that brings it in, or `NONE`.
    pub brought_in_by: Vec<u32>,
    pub ignored: Vec<bool>,
}
