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
mod generate;
#[cfg(feature = "files")]
mod job;
#[cfg(feature = "files")]
mod message;
#[cfg(feature = "files")]
mod named;
#[cfg(feature = "files")]
#[doc(hidden)] // For the command and the Python package, and no part of the library's interface.
pub mod options;
#[cfg(feature = "files")]
mod read;
#[cfg(feature = "files")]
mod report;
#[cfg(feature = "files")]
mod write;

#[cfg(feature = "cli")]
#[doc(hidden)] // The binary's entry point, and no part of the library's interface.
pub mod cli;

pub use error::{Error, ErrorKind};
pub use graph::{Children, Links, MAX_NODES, Renumbering, Tree};
pub use problem::estimate::Estimate;
#[cfg(fuzzing)]
pub use read::exercise::exercise;
pub use solve::solution::Solution;

#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../README.md")]
struct Readme;

/// The cheapest leaves that carry a decision up a tree of thresholds, or that block it.
pub mod quorum {
    pub use crate::check::quorum::check;
    pub use crate::problem::quorum::Options;
    pub use crate::problem::threshold::Threshold;
    pub use crate::solve::quorum::list::Plans;
    pub use crate::solve::quorum::{Solution, curve, plans, solve};
}

/// The fewest leaves left after removing nodes, and the best tips to keep.
///
/// | the plan | solver | checker |
/// |---|---|---|
/// | removes nodes, and leaves the fewest leaves | [`removals`](prune::removals) | [`check_removal`](prune::check_removal) |
/// | spans the greatest length, or a share of it | [`rank`](prune::rank) | [`check_tips`](prune::check_tips), [`check_retain`](prune::check_retain) |
/// | spans the greatest length within limits on groups | [`balanced`](prune::balanced) | [`check_balanced`](prune::check_balanced) |
/// | spans a share of it within such limits | [`balanced_share`](prune::balanced_share) | [`check_balanced_share`](prune::check_balanced_share) |
/// | has every tip within a radius | [`radius`](prune::radius) | [`check_radius`](prune::check_radius) |
/// | has the farthest tip nearest | [`farthest`](prune::farthest) | [`check_farthest`](prune::check_farthest) |
/// | has the least sum of distances | [`typical`](prune::typical) | [`check_typical`](prune::check_typical) |
/// | has the most within a radius | [`coverage`](prune::coverage) | [`check_coverage`](prune::check_coverage) |
/// | has a share within a radius | [`cover_share`](prune::cover_share) | [`check_cover_share`](prune::check_cover_share) |
///
/// [`neighbours`](prune::neighbours) finds the tips nearest to some others, for a plan to keep.
pub mod prune {
    pub use crate::check::groups::{check_balanced, check_balanced_share};
    pub use crate::check::prune::{check_removal, check_retain, check_tips};
    pub use crate::check::represent::{
        check_cover_share, check_coverage, check_farthest, check_radius, check_typical,
    };
    pub use crate::problem::groups::GroupLimits;
    pub use crate::problem::prune::Options;
    pub use crate::solve::balance::{balanced, balanced_curve, balanced_share};
    pub use crate::solve::prune::{Ranking, Removals, rank, removals};
    pub use crate::solve::represent::{
        cover_share, coverage, coverage_curve, farthest, farthest_curve, neighbours, radius,
        typical, typical_curve,
    };
}

/// The fewest new links that put every page within some number of clicks of home, and the best use
/// of so many.
pub mod reach {
    pub use crate::check::reach::{check, check_budget};
    pub use crate::problem::reach::Options;
    pub use crate::solve::reach::curve::curve;
    pub use crate::solve::reach::link_budget::{budget, budget_curve};
    pub use crate::solve::reach::{Solution, solve};
}
