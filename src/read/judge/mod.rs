//! The three contests' formats: whole numbers and white space.
//!
//! `chunks` cuts the input, `scan` turns each chunk's `words` into numbers, and `numbers` hands
//! them out in order. `quorum`, `prune` and `reach` each know one format.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod blocks;
mod chunks;
mod numbers;
mod parents;
mod portable;
mod prune;
mod quorum;
mod reach;
mod scan;
mod strict;
#[cfg(test)]
mod tests;
mod words;

pub use prune::prune_case;
pub use quorum::quorum_cases;
pub use reach::reach_case;
pub use strict::validated;

use crate::graph::MAX_NODES;

/// What a summary calls the format.
const FORMAT: &str = "judge format";
/// The most nodes or pages that a case may have.
const LIMIT: u32 = MAX_NODES as u32;
