//! The solvers: functions over node numbers, with no input, output or names.

pub(crate) mod balance;
mod budget;
mod cover;
mod coverage;
#[cfg(feature = "engines")]
mod linear;
#[cfg(feature = "engines")]
mod maxsat;
pub(crate) mod prune;
pub(crate) mod quorum;
mod random;
pub(crate) mod reach;
pub(crate) mod represent;
pub(crate) mod solution;
pub(crate) mod sum;
#[cfg(test)]
mod tests;
mod union_find;
