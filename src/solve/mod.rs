//! The solvers: functions over node numbers, with no input, output or names.

pub(crate) mod balance;
mod budget;
pub(crate) mod choice;
mod cover;
mod coverage;
#[cfg(feature = "engines")]
mod maxsat;
pub(crate) mod prune;
pub(crate) mod quorum;
pub(crate) mod reach;
pub(crate) mod represent;
#[cfg(test)]
mod tests;
