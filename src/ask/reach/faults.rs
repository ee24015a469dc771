//! What is wrong with a site, and what a gate makes of it.

use crate::options::Fault;
use std::sync::Arc;

/// One thing that is wrong with a site.
#[derive(Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct PageFault {
    pub kind: Fault,
    pub page: u32,
    /// The page's, or `NONE`.
    pub depth: u32,
    /// That of a broken link.
    pub target: Option<Arc<str>>,
}

#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Gate {
    /// What it fails on, in order.
    pub kinds: Vec<Fault>,
    /// How many pages it looked at.
    pub checked: usize,
    /// How many faults of those kinds a baseline excuses.
    pub excused: usize,
    /// The others.
    pub faults: Vec<PageFault>,
}
