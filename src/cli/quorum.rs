//! The flags of `rootward quorum`.

use super::common::{Common, Failure};
use super::trees::{FOR_PRUNE, TreeArguments, hiding};
use crate::ask::Quorum;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  rootward quorum examples/crisis.in
  rootward quorum examples/staff.csv --threshold 60%
  rootward quorum examples/shareholders.csv --block -o report.html";

#[derive(clap::Args)]
#[command(next_help_heading = "The goal", mut_args = hiding(FOR_PRUNE))]
pub struct Arguments {
    /// What a node needs of its children: 60%, 2/3, >50%, a count, '2 of 3', any (OR), all (AND) or
    /// majority [default: majority]
    #[arg(long, value_name = "SPEC")]
    threshold: Option<String>,

    /// The same, for the root alone
    #[arg(long, value_name = "SPEC", hide_short_help = true)]
    root_threshold: Option<String>,

    /// Find the cheapest leaves whose refusal stops the root, though all others agree
    #[arg(long)]
    block: bool,

    /// Find the plan with the greatest product of its leaves' probabilities p; with --block, of 1 -
    /// p
    #[arg(long)]
    likeliest: bool,

    /// Leaves that are in the plan already, at no cost: a,b,c or @file
    #[arg(long, value_name = "NAMES")]
    given: Vec<String>,

    /// Leaves that cannot be in the plan: a,b,c or @file
    #[arg(long, value_name = "NAMES")]
    exclude: Vec<String>,

    #[command(flatten, next_help_heading = None)]
    pub common: Common,

    /// Read an id under several parents as one node, which counts toward each and is paid for once
    #[arg(long, help_heading = "Input")]
    shared: bool,

    /// A further file of an Open-PSA model; may be repeated
    #[arg(
        long,
        value_name = "FILE",
        help_heading = "Input",
        hide_short_help = true
    )]
    include: Vec<PathBuf>,

    #[command(flatten)]
    trees: TreeArguments,
}

impl Arguments {
    pub fn run(&self) -> Result<bool, Failure> {
        let mut question = Quorum::new()
            .block(self.block)
            .likeliest(self.likeliest)
            .skip_unknown(self.common.skip_unknown);
        if let Some(threshold) = &self.threshold {
            question = question.threshold(threshold)?;
        }
        if let Some(threshold) = &self.root_threshold {
            question = question.root_threshold(threshold)?;
        }
        for names in &self.given {
            question = question.given(self.common.selection(names)?);
        }
        for names in &self.exclude {
            question = question.exclude(self.common.selection(names)?);
        }
        let mut input = self
            .trees
            .apply_to(self.common.input()?)?
            .shared(self.shared);
        for path in &self.include {
            input = input.include(self.common.beside(path)?)?;
        }
        self.common.run(&question, input)
    }
}
