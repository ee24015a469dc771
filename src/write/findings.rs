//! What an answer of `reach` says of its site besides the plan. JSON has the same fields.

use crate::options::Fault;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Findings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub broken: Option<Vec<Link>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub archive: Option<Archive>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gate: Option<Gate>,
}

/// A link on a site: one that is broken, or one to add.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// The page that has it.
    pub source: String,
    /// Where it leads.
    pub target: String,
}

/// The advice to add one page, linked from home, in place of links into numbered listings.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Archive {
    /// The listings, each as a path with an N for its number.
    pub listings: Vec<String>,
    /// The pages that it should link to.
    pub entries: Vec<String>,
    /// How many links are left to add then.
    pub links_left: usize,
    /// Whether that number is proved to be the least.
    pub optimal: bool,
}

/// What a gate found. See [`Reach::fail_on`](crate::ask::Reach::fail_on).
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gate {
    /// Whether it found no fault.
    pub passed: bool,
    /// How many pages it checked.
    pub checked: usize,
    /// How many faults a baseline excused.
    pub excused: usize,
    /// The other faults.
    pub faults: Vec<Finding>,
}

/// One fault that fails a gate.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Its kind.
    pub fault: Fault,
    /// The page that is too deep or unreachable, or that has the broken link.
    pub page: String,
    /// The page's clicks from home, if any lead to it.
    pub depth: Option<u32>,
    /// Where a broken link leads.
    pub target: Option<String>,
    /// The link of the plan that brings the page in. Its source is empty for an entry point.
    pub mend: Option<Link>,
}
