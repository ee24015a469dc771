//! One case of an input: a tree or a site, and where it came from.

use super::{Hierarchy, Names, Provenance, Site};
use crate::message::Error;
use std::fmt;
use std::sync::Arc;

/// A tree or a site that has been read. A clone shares its data.
#[derive(Clone)]
pub struct AnyGraph {
    pub(crate) graph: Graph,
    pub(crate) label: CaseLabel,
}

#[derive(Clone)]
pub enum Graph {
    Tree(Arc<Hierarchy>),
    Site(Arc<Site>),
}

impl AnyGraph {
    /// The number of nodes or pages.
    pub fn size(&self) -> usize {
        match &self.graph {
            Graph::Tree(hierarchy) => hierarchy.tree.node_count(),
            Graph::Site(site) => site.links.page_count(),
        }
    }

    pub(crate) fn names(&self) -> &Names {
        match &self.graph {
            Graph::Tree(hierarchy) => &hierarchy.names,
            Graph::Site(site) => &site.names,
        }
    }

    /// Whether it was read from a contest's format.
    pub(crate) fn is_judges(&self) -> bool {
        match &self.graph {
            Graph::Tree(tree) => tree.judge_percent.is_some() || tree.judge_removed.is_some(),
            Graph::Site(site) => site.judge_clicks.is_some(),
        }
    }
}

impl fmt::Debug for AnyGraph {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Graph")
            .field("file", &self.label.input.file)
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}

/// Which case of which input a graph is.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct CaseLabel {
    pub input: Arc<Provenance>,
    /// Other files that went into the graph.
    pub beside: Arc<[Provenance]>,
    /// Its place in the input, from 0.
    pub index: usize,
    /// Whether other cases of the input are read too.
    pub has_siblings: bool,
}

impl CaseLabel {
    /// The number that tells this case from its siblings.
    pub fn number(&self) -> Option<usize> {
        self.has_siblings.then_some(self.index + 1)
    }

    /// The input, and the other files.
    pub fn files(&self) -> impl Iterator<Item = &Provenance> {
        self.beside.iter().chain([&*self.input])
    }

    /// Adds this case's file and number to an `error`.
    pub fn blame(&self, error: Error) -> Error {
        error.within(&self.input.file, self.number())
    }
}
