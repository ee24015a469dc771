//! An array of parents or targets, whose nodes are called by their numbers from 0.

use crate::error;
use crate::graph::{Links, NONE, Tree};
use crate::message::{Error, Result};
use crate::named::{Hierarchy, Names, NumberArray, Site};
use crate::read::{SiteSettings, with_home};

const FORMAT: &str = "an array";

impl NumberArray {
    /// A negative number marks the root. With none, these are the parents of nodes 1 on.
    pub fn hierarchy(self) -> Result<Hierarchy> {
        if self.rest.len() <= error::MAX_NODES && Tree::first_late_parent(1, &self.rest).is_none() {
            let names = Names::numbers(0, self.rest.len() + 1);
            return Ok(Hierarchy::new(Tree::from_checked(self.rest), names, FORMAT));
        }
        let first = u32::from(self.starts_with_none || !self.rest.contains(&NONE));
        let count = first as usize + self.rest.len();
        let mut edges: Vec<(u32, u32)> = (first..).zip(self.rest).collect();
        edges.retain(|&(_, parent)| parent != NONE);
        if let Some((node, _)) = edges.iter().find(|(_, parent)| *parent as usize >= count) {
            return Err(past_the_end("parent of node", *node, count));
        }
        let (tree, renumbering) = Tree::from_edges(count, &edges).map_err(|error| {
            Error::from(error).and(
                "; an array has each node's parent, and -1 for the root, or it has the parents \
                 of nodes 1 on",
            )
        })?;
        let names = Names::numbers(0, count).at_positions(renumbering.old_numbers().to_vec());
        Ok(Hierarchy::new(tree, names, FORMAT))
    }

    /// A negative number marks a page with no link.
    pub fn site(self, settings: &SiteSettings) -> Result<Site> {
        let mut targets = self.rest;
        if self.starts_with_none {
            targets.insert(0, NONE);
        }
        let count = targets.len();
        if count == 0 {
            return Err(Error::new("the input is empty; it has no page"));
        }
        for (page, target) in (0..).zip(&mut targets) {
            if *target == NONE {
                *target = page;
            } else if *target as usize >= count {
                return Err(past_the_end("target of page", page, count));
            }
        }
        let links = Links::from_targets(targets)?;
        let site = Site::new(links, Names::numbers(0, count), FORMAT);
        with_home(site, settings)
    }
}

fn past_the_end(what: &str, node: u32, count: usize) -> Error {
    Error::new(format!(
        "the {what} {node} is past the last, which is {}; an array counts from 0",
        count - 1
    ))
}
