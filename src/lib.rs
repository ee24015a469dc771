//! What is the least it takes? Exact answers on hierarchies and link graphs, with plans and
//! checkers.
//!
//! | module | question | input |
//! |---|---|---|
//! | [`quorum`] | Which cheapest leaves carry a decision up to the root, or block it? | [`Tree`] |
//! | [`prune`] | Which fewest tips keep this much of a tree? | [`Tree`] |
//! | [`reach`] | Which fewest new links put every page within K clicks of home? | [`Links`] |
//!
//! In those modules, nodes and pages are numbers from 0. The module `ask`, which needs the feature
//! `files`, asks the same questions of files, in their own names and units.
//!
//! Bad data gives an [`Error`], never a panic, and nothing recurses on the depth of the input. With
//! `default-features = false` the crate has no dependencies.
//!
//! ```
//! use rootward::{Tree, quorum};
//!
//! // The root has three teams (1, 2, 3) of three, two and one members.
//! let tree = Tree::from_parents([0, 0, 0, 1, 1, 1, 2, 2, 3])?;
//! let options = quorum::Options::new().threshold(quorum::Threshold::percent(60)?);
//! let solution = quorum::solve(&tree, &options)?;
//! assert_eq!(solution.value(), 3);
//! assert_eq!(solution.plan(), [4, 5, 9]);
//! assert_eq!(quorum::check(&tree, &options, &[4, 5, 6, 7, 8])?, 5);
//! # Ok::<(), rootward::Error>(())
//! ```

mod check;
mod error;
mod graph;
mod machine;
mod problem;
mod solve;

#[cfg(feature = "files")]
pub mod ask;
#[cfg(feature = "files")]
mod message;
#[cfg(feature = "files")]
mod named;
#[cfg(feature = "files")]
mod read;
#[cfg(feature = "files")]
mod write;

#[cfg(feature = "cli")]
#[doc(hidden)] // The binary's entry point, and no part of the library's interface.
pub mod cli;

pub use error::{Error, ErrorKind};
pub use graph::{Children, Links, MAX_NODES, Renumbering, Tree};
#[cfg(fuzzing)]
pub use read::exercise::exercise;

#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../README.md")]
struct Readme;

/// The cheapest leaves that carry a decision up a tree of thresholds, or that block it.
pub mod quorum {
    pub use crate::check::quorum::check;
    pub use crate::problem::quorum::Options;
    pub use crate::problem::threshold::Threshold;
    pub use crate::solve::quorum::{Solution, curve, solve};
}

/// The fewest leaves left after removing nodes, and the tips that span the greatest length.
pub mod prune {
    pub use crate::check::prune::{check_removal, check_retain, check_tips};
    pub use crate::problem::prune::Options;
    pub use crate::solve::prune::{Ranking, Removals, rank, removals};
}

/// The fewest new links that put every page within some number of clicks of home.
pub mod reach {
    pub use crate::check::reach::check;
    pub use crate::problem::reach::Options;
    pub use crate::solve::reach::curve::{Point, curve};
    pub use crate::solve::reach::{Solution, solve};
}
