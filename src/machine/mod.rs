//! What makes use of the hardware: threads and cache hints. Nothing here changes a result.
//!
//! `allocator.rs` belongs to the binary, since a library must leave the choice of allocator to its user.

pub(crate) mod control;
#[cfg(feature = "files")]
pub(crate) mod pipeline;
pub(crate) mod prefetch;
pub(crate) mod threads;
