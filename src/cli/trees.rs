//! The options for reading a tree, which `quorum` and `prune` share.

use super::failure::Failure;
use super::job::Job;
use super::options::Common;
use super::run::{self, Command};
use crate::named::words::count;
use crate::named::{Fact, Hierarchy};
use crate::read::{self, Format, Purpose};
use std::num::NonZeroUsize;

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct TreeArguments {
    /// Use only this tree or case of the file, counted from 1
    #[arg(long, value_name = "N", visible_alias = "case")]
    tree: Option<NonZeroUsize>,
}

impl TreeArguments {
    /// Reads the job's input and answers the `command` on each of its trees.
    pub fn run(
        &self,
        job: &Job<'_>,
        common: &Common,
        purpose: Purpose,
        command: &impl Command<Input = Hierarchy>,
    ) -> Result<(), Failure> {
        let source = job.open()?;
        let format = read::format_of(&source, common.input_format, true);
        let cases = read::hierarchies(source, format, purpose).map_err(|error| job.in_input(error))?;
        run::run(job, command, cases, self.tree.map(usize::from), format == Format::Judge)
    }
}

/// What was read, with a leaf called by the given `noun`.
pub fn facts(hierarchy: &Hierarchy, noun: &str) -> Vec<Fact> {
    let (nodes, leaves) = (count(hierarchy.tree.node_count(), "node"), count(leaf_count(hierarchy), noun));
    let mut facts = vec![("Read", format!("{}: {nodes}, {leaves}", hierarchy.format))];
    facts.extend(hierarchy.facts.iter().cloned());
    facts
}

pub fn leaf_count(hierarchy: &Hierarchy) -> usize {
    hierarchy.tree.leaves().iter().filter(|&&leaf| leaf).count()
}
