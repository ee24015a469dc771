//! The flags of `rootward prune`.

use super::common::{Common, Failure};
use super::trees::{FOR_QUORUM, TreeArguments, hiding};
use super::values::{OneOf, positive};
use crate::ask::{Objective, Prune};
use std::num::NonZeroUsize;

pub const EXAMPLES: &str = "\
Examples:
  rootward prune examples/leaves.in
  rootward prune examples/mammals.nwk --tips 8 --keep Human -o kept.nwk
  rootward prune examples/mammals.nwk --retain 80% -o report.html";

#[derive(clap::Args)]
#[command(next_help_heading = "The goal", mut_args = hiding(FOR_QUORUM))]
pub struct Arguments {
    /// Remove exactly K nodes, each with all below it, and leave the fewest leaves
    #[arg(long, value_name = "K")]
    remove: Option<usize>,

    /// Keep the M tips that are best for the objective
    #[arg(long, value_name = "M", value_parser = positive::<NonZeroUsize>)]
    tips: Option<NonZeroUsize>,

    /// What the M tips are for: the greatest length spanned, the least greatest distance from a tip
    /// to a kept one, or the least sum of those distances [default: length]
    #[arg(long, value_parser = OneOf::new(Objective::ALL, Objective::name))]
    objective: Option<Objective>,

    /// Keep the fewest tips such that every tip is within R of one
    #[arg(long, value_name = "R")]
    radius: Option<f64>,

    /// Keep the fewest tips that span this share of the length, such as 95%
    #[arg(long, value_name = "SHARE")]
    retain: Option<String>,

    /// Tips that must stay, and count toward M: a,b,c or @file
    #[arg(long, value_name = "NAMES")]
    keep: Vec<String>,

    /// Tips that must go: a,b,c or @file
    #[arg(long, value_name = "NAMES")]
    exclude: Vec<String>,

    /// The only tips that may be kept, for a radius, farthest or typical: a,b,c or @file
    #[arg(long, value_name = "NAMES", hide_short_help = true)]
    candidates: Vec<String>,

    /// Sort the tips into groups by these columns of the metadata or the input
    #[arg(long, value_name = "COLUMN", value_delimiter = ',')]
    group_by: Vec<String>,

    /// The column of dates, for groups by year or month [default: date, or collection date]
    #[arg(long, value_name = "COLUMN", hide_short_help = true)]
    date_column: Option<String>,

    /// The fewest tips to keep of each group: N, or A=50,B=7, or both
    #[arg(long, value_name = "LIMITS", hide_short_help = true)]
    group_min: Vec<String>,

    /// The most tips to keep of each group, in the same form
    #[arg(long, value_name = "LIMITS", hide_short_help = true)]
    group_max: Vec<String>,

    /// Count the paths up to the top node too. This is the default, unless the tree is marked as
    /// unrooted, or has lengths and three branches at the top
    #[arg(long, hide_short_help = true)]
    rooted: bool,

    /// Count only the branches between kept tips, not those up to the top node
    #[arg(long, hide_short_help = true)]
    unrooted: bool,

    #[command(flatten, next_help_heading = None)]
    pub common: Common,

    #[command(flatten)]
    trees: TreeArguments,
}

impl Arguments {
    pub fn run(&self) -> Result<bool, Failure> {
        let mut question = Prune::new()
            .group_by(&self.group_by)
            .skip_unknown(self.common.skip_unknown);
        if self.rooted {
            question = question.rooted(true);
        }
        if self.unrooted {
            question = question.unrooted(true);
        }
        if let Some(objective) = self.objective {
            question = question.objective(objective);
        }
        if let Some(nodes) = self.remove {
            question = question.remove(nodes);
        }
        if let Some(tips) = self.tips {
            question = question.tips(tips.get());
        }
        if let Some(share) = &self.retain {
            question = question.retain(share)?;
        }
        if let Some(distance) = self.radius {
            question = question.radius(distance);
        }
        if let Some(column) = &self.date_column {
            question = question.date_column(column);
        }
        for limits in &self.group_min {
            question = question.group_min(limits)?;
        }
        for limits in &self.group_max {
            question = question.group_max(limits)?;
        }
        for names in &self.candidates {
            question = question.candidates(self.common.selection(names)?);
        }
        for names in &self.keep {
            question = question.keep(self.common.selection(names)?);
        }
        for names in &self.exclude {
            question = question.exclude(self.common.selection(names)?);
        }
        let input = self.trees.apply_to(self.common.input()?)?;
        self.common.run(&question, input)
    }
}
