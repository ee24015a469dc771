//! What makes use of the hardware: threads, cache hints and huge pages. Nothing here changes a
//! result.
//!
//! The allocator is in `bin/rootward`, since a library must leave that choice to its user.

pub(crate) mod control;
#[cfg(feature = "files")]
pub mod pages;
#[cfg(feature = "files")]
pub(crate) mod pipeline;
pub(crate) mod prefetch;
pub(crate) mod threads;
