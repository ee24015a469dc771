//! The solvers: functions over node numbers, with no input, output or names.

mod budget;
mod cover;
pub(crate) mod prune;
pub(crate) mod quorum;
pub(crate) mod reach;
