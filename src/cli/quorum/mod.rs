//! `rootward quorum`: its options, applied to each case.

mod answer;

use super::failure::Failure;
use super::job::Job;
use super::name_option::NameOption;
use super::options::Common;
use super::run::Command;
use super::trees::TreeArguments;
use crate::named::{Hierarchy, Quota};
use crate::quorum::{Options, Threshold};
use crate::read::{self, Contest, Role, plan::NameList};
use answer::Quorum;

pub const EXAMPLES: &str = "\
Examples:
  rootward quorum examples/crisis.in
  rootward quorum examples/staff.csv --threshold 60%
  rootward quorum examples/shareholders.csv --block -o report.html";

#[derive(clap::Args)]
#[command(next_help_heading = "The vote")]
pub struct Arguments {
    /// What a node needs of its children: 60%, 2/3, >50%, a count, any, all or majority [default: majority]
    #[arg(long, value_name = "SPEC", value_parser = Spec::parse)]
    threshold: Option<Spec>,

    /// The same, for the root alone
    #[arg(long, value_name = "SPEC", value_parser = Spec::parse)]
    root_threshold: Option<Spec>,

    /// Find the cheapest leaves whose refusal stops the root, though all others agree
    #[arg(long)]
    block: bool,

    /// Leaves that are in the plan already, at no cost: a,b,c or @file
    #[arg(long, value_name = "NAMES")]
    given: Vec<String>,

    /// Leaves that cannot be in the plan: a,b,c or @file
    #[arg(long, value_name = "NAMES")]
    exclude: Vec<String>,

    #[command(flatten, next_help_heading = None)]
    pub common: Common,

    #[command(flatten)]
    trees: TreeArguments,
}

/// A threshold, and how it was typed.
#[derive(Clone)]
struct Spec(Quota, String);

impl Spec {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(Self(read::quota::parse(text)?, text.into()))
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let job = Job::new("quorum", &arguments.common)?;
    let given = NameOption::read("--given", &arguments.given, &job)?;
    let excluded = NameOption::read("--exclude", &arguments.exclude, &job)?;
    arguments.trees.run(
        &job,
        &arguments.common,
        (
            Contest::AnotherCrisis,
            vec![Role::Cost, Role::Weight, Role::Threshold],
        ),
        &Settings {
            arguments,
            given,
            excluded,
        },
    )
}

struct Settings<'a> {
    arguments: &'a Arguments,
    given: NameOption,
    excluded: NameOption,
}

impl<'a> Command for Settings<'a> {
    type Input = Hierarchy;
    type Question = Quorum<'a>;

    fn size(hierarchy: &Hierarchy) -> usize {
        hierarchy.tree.node_count()
    }

    fn pose(
        &self,
        mut hierarchy: Hierarchy,
        _: Option<&NameList>,
        notes: &mut Vec<String>,
    ) -> Result<Quorum<'a>, Failure> {
        let arguments = self.arguments;
        notes.extend(
            hierarchy
                .warnings
                .iter()
                .chain(
                    hierarchy
                        .amount_warnings
                        .iter()
                        .filter(|w| w.0 != Role::Length)
                        .map(|w| &w.1),
                )
                .map(|w| w.spelled(super::flag)),
        );
        let (given, excluded) = (
            self.given.nodes(&hierarchy.names)?,
            self.excluded.nodes(&hierarchy.names)?,
        );
        let mut options = Options::new()
            .block(arguments.block)
            .given(given)
            .exclude(excluded);
        let (cost_scale, costs) = hierarchy
            .costs
            .take()
            .map(|costs| (costs.scale, costs.units))
            .unzip();
        let (weight_scale, weights) = hierarchy
            .weights
            .take()
            .map(|weights| (weights.scale, weights.units))
            .unzip();
        (options.costs, options.weights) = (costs, weights);

        let threshold = |quota| resolve(quota, weight_scale);
        options.threshold = match (&arguments.threshold, hierarchy.judge_percent) {
            (Some(Spec(quota, _)), _) => threshold(*quota)?,
            (None, Some(percent)) => {
                Threshold::percent(percent).expect("the reader has checked the range")
            }
            (None, None) => Threshold::MAJORITY,
        };
        let root = arguments
            .root_threshold
            .as_ref()
            .map(|Spec(quota, _)| (0, *quota));
        for &(node, quota) in hierarchy.thresholds.iter().chain(&root) {
            options = options.node_threshold(node, threshold(quota)?);
        }
        let question = Quorum {
            arguments,
            hierarchy,
            options,
            cost_scale: cost_scale.unwrap_or(0),
            weight_scale: weight_scale.unwrap_or(0),
        };
        notes.extend(question.doubt());
        Ok(question)
    }
}

/// The threshold that a `quota` means where weights, if there are any, are in units of `10^-scale`.
fn resolve(quota: Quota, scale: Option<u32>) -> Result<Threshold, Failure> {
    quota
        .resolve(scale)
        .map_err(|error| Failure::bad(error.to_string()))
}
