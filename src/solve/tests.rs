//! What the solvers' tests share.

use super::budget::Budget;
use crate::machine::control::{Control, Monitor};
use std::time::Duration;

pub fn unlimited() -> Budget {
    Budget::new(Duration::MAX)
}

/// The control of a call that the `monitor` can cancel.
pub fn watched_by(monitor: &Monitor) -> Control {
    Control {
        threads: None,
        monitor: Some(monitor.clone()),
    }
}

pub fn subsets(items: &[u32]) -> impl Iterator<Item = Vec<u32>> {
    (0..1u32 << items.len()).map(|bits| {
        let members = (0..items.len()).filter(|at| bits >> at & 1 == 1);
        members.map(|at| items[at]).collect()
    })
}
