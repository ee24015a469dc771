//! Trees and link graphs, each valid by construction.

mod edges;
mod induced;
mod links;
mod lists;
mod nodes;
mod sharing;
mod tree;

pub use edges::Renumbering;
pub(crate) use induced::Induced;
pub use links::Links;
pub(crate) use links::Targets;
pub(crate) use lists::Lists;
pub(crate) use nodes::{NONE, flags, nodes_where, pick};
pub(crate) use sharing::Sharing;
pub use tree::{Children, Tree};

pub use crate::error::MAX_NODES;
