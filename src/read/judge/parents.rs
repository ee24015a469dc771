//! A tree as a list of parents, which the formats of `quorum` and `prune` share.

use super::FORMAT;
use super::numbers::{Numbers, Stop};
use crate::graph::Tree;
use crate::message::Result;
use crate::named::{Hierarchy, Names};

/// What a contest's statement calls the two ends of a branch.
pub struct Nouns {
    pub parent: &'static str,
    pub node: &'static str,
}

/// Reads the parents of nodes 1 to `count`, each of which must be an earlier node.
pub fn read(numbers: &mut Numbers, count: u32, nouns: &Nouns) -> Result<Hierarchy> {
    let mut parents = Vec::new();
    let stop = numbers.take(count as usize, &mut parents, |before, stretch| {
        Tree::first_late_parent(before as u32 + 1, stretch)
    })?;
    let last_node = parents.len();
    if stop == Stop::Done {
        let names = Names::numbers(0, last_node + 1);
        return Ok(Hierarchy::new(Tree::from_checked(parents), names, FORMAT));
    }
    let Nouns { parent, node } = nouns;
    let what = format!("the {parent} of {node} {}", last_node + 1);
    if stop == Stop::Refused {
        return Err(numbers.refuse(&what, &format!("an earlier one, from 0 to {last_node}")));
    }
    Err(numbers.error(format!(
        "the input ends where {what} should be; the case's first line promises them up to \
         {node} {count}"
    )))
}
