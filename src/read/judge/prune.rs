//! "Losing Leaves": `n k` and n - 1 parents.

use super::LIMIT;
use super::numbers::Numbers;
use super::parents::{self, Nouns};
use crate::message::Result;
use crate::named::Hierarchy;
use crate::read::source::Source;

const NOUNS: Nouns = Nouns {
    parent: "parent",
    node: "node",
};

/// The one tree of the input.
pub fn prune_case(source: Source) -> Result<Hierarchy> {
    case(Numbers::new(source))
}

pub(super) fn case(mut numbers: Numbers) -> Result<Hierarchy> {
    let nodes = numbers.next_in(1..=LIMIT, "the number of nodes")?;
    let below_root = nodes - 1;
    let removed = numbers.next_in(0..=below_root, "the number of nodes to remove")?;
    let mut hierarchy = parents::read(&mut numbers, below_root, &NOUNS)?;
    hierarchy.judge_removed = Some(removed);
    numbers.require_end(&format!(
        "the {below_root} parents that a tree of {nodes} nodes has"
    ))?;
    Ok(hierarchy)
}
