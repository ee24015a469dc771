//! Pruning, by longest paths.
//!
//! Let each node continue the path of its tallest child. That cuts the tree into paths that each
//! end in a leaf, and no path is longer than the one it hangs from. So the m longest form a
//! subtree, and no m leaves hold more: given any other choice, swapping one of its leaves for that
//! of the longest path that it lacks never loses length.

mod paths;
mod ranking;
mod removal;

pub use ranking::{Ranking, rank};
pub(crate) use ranking::{allowed_loss, missed_length, rank_among, rank_first};
pub use removal::{Removals, removals};
