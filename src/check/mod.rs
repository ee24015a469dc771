//! Judges a plan by plain simulation. Nothing here uses a solver, so that a solver's fault cannot hide itself.

pub(crate) mod prune;
pub(crate) mod quorum;
pub(crate) mod reach;

use crate::error::Error;

/// A flag for each of `count` nodes, set for those in the `plan`, which may name none twice.
fn members(count: usize, plan: &[u32]) -> Result<Vec<bool>, Error> {
    let mut member = vec![false; count];
    for &node in plan {
        match member.get_mut(node as usize) {
            None => {
                return Err(Error::Forbidden {
                    node,
                    reason: "does not exist",
                });
            }
            Some(true) => {
                return Err(Error::Forbidden {
                    node,
                    reason: "is in the plan twice",
                });
            }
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
    nodes
        .iter()
        .find(|&&node| at_fault(node as usize))
        .map_or(Ok(()), |&node| Err(Error::Forbidden { node, reason }))
}
