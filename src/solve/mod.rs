//! The solvers: functions over node numbers, with no input, output or names.

#[cfg(feature = "files")]
pub(crate) mod balance;
pub(crate) mod budget;
mod cover;
#[cfg(feature = "files")]
mod coverage;
#[cfg(feature = "files")]
mod maxsat;
pub(crate) mod prune;
pub(crate) mod quorum;
pub(crate) mod reach;
#[cfg(feature = "files")]
pub(crate) mod represent;
