//! Judges a plan by plain simulation. Nothing here uses a solver or shares its arithmetic, so that
//! a solver's fault cannot hide itself.

pub(crate) mod groups;
pub(crate) mod prune;
pub(crate) mod quorum;
pub(crate) mod reach;
pub(crate) mod represent;

use crate::error::Error;

/// A flag for each of `count` nodes, set for those in the `plan`, which may name none twice.
fn members(count: usize, plan: &[u32]) -> Result<Vec<bool>, Error> {
    let mut member = vec![false; count];
    for &node in plan {
        let forbidden = |reason| Err(Error::Forbidden { node, reason });
        match member.get_mut(node as usize) {
            None => return forbidden("does not exist"),
            Some(true) => return forbidden("is in the plan twice"),
            Some(flag) => *flag = true,
        }
    }
    Ok(member)
}

/// Refuses the first of `nodes` that is `at_fault`.
fn forbid(
    nodes: &[u32],
    reason: &'static str,
    at_fault: impl Fn(usize) -> bool,
) -> Result<(), Error> {
    for &node in nodes {
        if at_fault(node as usize) {
            return Err(Error::Forbidden { node, reason });
        }
    }
    Ok(())
}
