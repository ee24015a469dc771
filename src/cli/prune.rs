//! The flags of `rootward prune`.

use super::common::{Common, Failure};
use super::trees::TreeArguments;
use super::values::positive;
use crate::ask::{Call, Prune};
use std::num::NonZeroUsize;

pub const EXAMPLES: &str = "\
Examples:
  rootward prune examples/leaves.in
  rootward prune examples/mammals.nwk --tips 8 --keep Human -o kept.nwk
  rootward prune examples/mammals.nwk --retain 80% -o report.html";

#[derive(clap::Args)]
#[command(next_help_heading = "The goal")]
pub struct Arguments {
    /// Remove exactly K nodes, each with all below it, and leave the fewest leaves
    #[arg(long, value_name = "K")]
    remove: Option<usize>,

    /// Keep the M tips that span the greatest length
    #[arg(long, value_name = "M", value_parser = positive::<NonZeroUsize>)]
    tips: Option<NonZeroUsize>,

    /// Keep the fewest tips that span this share of the length, such as 95%
    #[arg(long, value_name = "SHARE")]
    retain: Option<String>,

    /// Tips that must stay, and count toward M: a,b,c or @file
    #[arg(long, value_name = "NAMES")]
    keep: Vec<String>,

    /// Tips that must go: a,b,c or @file
    #[arg(long, value_name = "NAMES")]
    exclude: Vec<String>,

    /// Count only the branches between kept tips, not those up to the root
    #[arg(long)]
    unrooted: bool,

    #[command(flatten, next_help_heading = None)]
    pub common: Common,

    #[command(flatten)]
    trees: TreeArguments,
}

impl Arguments {
    pub fn run(&self) -> Result<bool, Failure> {
        let mut question = Prune::new()
            .unrooted(self.unrooted)
            .skip_unknown(self.common.skip_unknown);
        if let Some(nodes) = self.remove {
            question = question.remove(nodes);
        }
        if let Some(tips) = self.tips {
            question = question.tips(tips.get());
        }
        if let Some(share) = &self.retain {
            question = question.retain(share)?;
        }
        for names in &self.keep {
            question = question.keep(self.common.selection(names)?);
        }
        for names in &self.exclude {
            question = question.exclude(self.common.selection(names)?);
        }
        let input = self.trees.apply_to(self.common.input()?)?;
        self.common.run(Call::new(), &question, input)
    }
}
