//! What the cases of all three contests have in common.

use crate::graph::MAX_NODES;

/// What a summary calls the format.
pub const FORMAT: &str = "judge format";
/// The most nodes or pages that a case may have.
pub const LIMIT: u32 = MAX_NODES as u32;
