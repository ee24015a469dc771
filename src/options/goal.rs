//! The three problems, and the goals of each.

use super::choices::choices;
use Goal::*;

choices! {
    /// A command. Each has a contest, whose format a judge's file is in.
    pub enum Problem {
        /// "Another Crisis": cases of `N T` and N bosses.
        Quorum = "quorum",
        /// "Losing Leaves": `n k` and n - 1 parents.
        Prune = "prune",
        /// "K-Reachable Website": `N K` and N targets, or N pairs.
        Reach = "reach",
    }
}

/// What a plan is to be best at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Goal {
    Cheapest,
    Likeliest,
    Remove,
    Length,
    Retain,
    Radius,
    Coverage,
    CoverShare,
    Farthest,
    Typical,
    FewestLinks,
    LinkBudget,
}

pub const VOTES: &[Goal] = &[Cheapest, Likeliest];
pub const BY_LENGTH: &[Goal] = &[Length, Retain];
pub const WEIGHING_TIPS: &[Goal] = &[Typical, Coverage, CoverShare];
/// The goals that keep so many tips.
pub const SIZED: &[Goal] = &[Length, Coverage, Farthest, Typical];
pub const KEEPING_TIPS: &[Goal] = &[
    Length, Retain, Radius, Coverage, CoverShare, Farthest, Typical,
];
pub const SITES: &[Goal] = &[FewestLinks, LinkBudget];
pub const TREES: &[&[Goal]] = &[VOTES, &[Remove], KEEPING_TIPS];
pub const EVERY_GOAL: &[&[Goal]] = &[VOTES, &[Remove], KEEPING_TIPS, SITES];

impl Goal {
    pub fn problem(self) -> Problem {
        match self {
            Cheapest | Likeliest => Problem::Quorum,
            Remove | Length | Retain | Radius | Coverage | CoverShare | Farthest | Typical => {
                Problem::Prune
            }
            FewestLinks | LinkBudget => Problem::Reach,
        }
    }

    /// Whether a greater value is a better one.
    pub fn is_maximised(self) -> bool {
        match self {
            Likeliest | Length | Coverage => true,
            Cheapest | Remove | Retain | Radius | CoverShare | Farthest | Typical | FewestLinks
            | LinkBudget => false,
        }
    }
}
