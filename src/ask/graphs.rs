//! Graphs that have been read, each with a type that says what it can be asked.

use crate::named::AnyGraph;
use crate::options::Input;
use crate::options::files::Content;

/// A tree with its names and amounts. It can be asked any number of questions, and a clone shares
/// its data. To give it metadata, convert it into an [`Input`].
#[derive(Debug, Clone)]
pub struct NamedTree(AnyGraph);

/// Pages and links with their names. They can be asked any number of questions, and a clone shares
/// their data. To give them metadata, convert them into an [`Input`].
#[derive(Debug, Clone)]
pub struct NamedLinks(AnyGraph);

impl NamedTree {
    /// The number of nodes, the root included.
    pub fn node_count(&self) -> usize {
        self.0.size()
    }
}

impl NamedLinks {
    /// The number of pages.
    pub fn page_count(&self) -> usize {
        self.0.size()
    }
}

/// A graph whose type says which questions it can be asked.
pub trait Typed: Send {
    fn new(graph: AnyGraph) -> Self;

    fn any(&self) -> &AnyGraph;
}

macro_rules! typed {
    ($($Graph:ident),+) => {$(
        impl Typed for $Graph {
            fn new(graph: AnyGraph) -> Self {
                Self(graph)
            }

            fn any(&self) -> &AnyGraph {
                &self.0
            }
        }

        impl From<$Graph> for AnyGraph {
            fn from(graph: $Graph) -> Self {
                graph.0
            }
        }

        impl From<$Graph> for Input {
            fn from(graph: $Graph) -> Self {
                graph.0.into()
            }
        }
    )+};
}

typed!(NamedTree, NamedLinks);

impl Typed for AnyGraph {
    fn new(graph: AnyGraph) -> Self {
        graph
    }

    fn any(&self) -> &AnyGraph {
        self
    }
}

impl From<AnyGraph> for Input {
    fn from(graph: AnyGraph) -> Self {
        let provenance = (*graph.label.input).clone();
        Self::new(Content::Graph(graph), provenance)
    }
}
