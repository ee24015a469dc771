//! `rootward prune`: its options, applied to each case.

mod answer;

use super::failure::Failure;
use super::job::Job;
use super::name_option::NameOption;
use super::options::{Common, positive};
use super::run::Command;
use super::trees::TreeArguments;
use crate::named::Hierarchy;
use crate::prune::Options;
use crate::read::{self, Contest, Role, plan::NameList};
use answer::Prune;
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
    #[arg(long, value_name = "K", conflicts_with_all = ["tips", "retain", "keep", "exclude", "unrooted"])]
    remove: Option<usize>,

    /// Keep the M tips that span the greatest length
    #[arg(long, value_name = "M", conflicts_with = "retain", value_parser = positive::<NonZeroUsize>)]
    tips: Option<NonZeroUsize>,

    /// Keep the fewest tips that span this share of the length, such as 95%
    #[arg(long, value_name = "SHARE", value_parser = read::quota::parse_share)]
    retain: Option<f64>,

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

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let job = Job::new("prune", &arguments.common)?;
    let kept = NameOption::read("--keep", &arguments.keep, &job)?;
    let excluded = NameOption::read("--exclude", &arguments.exclude, &job)?;
    let purpose = if arguments.remove.is_some() {
        (Contest::LosingLeaves, vec![])
    } else {
        (Contest::LosingLeaves, vec![Role::Length])
    };
    arguments.trees.run(
        &job,
        &arguments.common,
        purpose,
        &Settings {
            arguments,
            kept,
            excluded,
        },
    )
}

struct Settings<'a> {
    arguments: &'a Arguments,
    kept: NameOption,
    excluded: NameOption,
}

#[derive(Clone, Copy)]
enum Goal {
    Remove(usize),
    Tips(usize),
    Retain(f64),
}

impl Command for Settings<'_> {
    type Input = Hierarchy;
    type Question = Prune;

    fn size(hierarchy: &Hierarchy) -> usize {
        hierarchy.tree.node_count()
    }

    fn pose(
        &self,
        mut hierarchy: Hierarchy,
        plan: Option<&NameList>,
        notes: &mut Vec<String>,
    ) -> Result<Prune, Failure> {
        let Arguments {
            remove,
            tips,
            retain,
            unrooted,
            ref keep,
            ref exclude,
            ref common,
            ..
        } = *self.arguments;
        let about_tips = unrooted || !keep.is_empty() || !exclude.is_empty();
        let asked = remove
            .map(Goal::Remove)
            .or(tips.map(|tips| Goal::Tips(tips.get())))
            .or(retain.map(Goal::Retain));
        let implied = hierarchy
            .judge_removed
            .filter(|_| !about_tips)
            .map(|removed| Goal::Remove(removed as usize));
        let scored = plan
            .map(|plan| plan.names.len())
            .filter(|&tips| tips > 0)
            .map(Goal::Tips);
        let goal = asked
            .or(implied)
            .or(scored)
            .or(common.curve.then_some(Goal::Tips(usize::MAX)));
        let goal = goal.ok_or_else(|| {
            Failure::bad("say what to keep: --tips M, --retain 95%, --remove K or --curve")
        })?;
        let nodes = hierarchy.tree.node_count();
        if let Goal::Remove(removed) = goal
            && removed >= nodes
        {
            return Err(Failure::bad(format!(
                "--remove {removed} is too many: the root stays, so at most {} can go",
                nodes - 1
            )));
        }
        notes.extend(
            hierarchy
                .warnings
                .iter()
                .chain(
                    hierarchy
                        .amount_warnings
                        .iter()
                        .filter(|_| remove.is_none())
                        .map(|w| &w.1),
                )
                .map(|w| w.spelled(super::flag)),
        );
        let (kept, excluded) = (
            self.kept.nodes(&hierarchy.names)?,
            self.excluded.nodes(&hierarchy.names)?,
        );
        let options = Options {
            lengths: hierarchy.lengths.take(),
            unrooted,
            kept,
            excluded,
        };
        Ok(Prune::new(hierarchy, options, goal))
    }
}
