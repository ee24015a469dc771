//! The options for reading a tree, which `quorum` and `prune` share.

use super::failure::Failure;
use super::job::Job;
use super::options::{Common, named_columns, positive};
use super::run::{self, Command};
use crate::named::words::count;
use crate::named::{Fact, Hierarchy};
use crate::read::{self, Contest, Role, TreeSettings};
use std::num::NonZeroUsize;

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct TreeArguments {
    /// Use only this tree or case of the file, counted from 1
    #[arg(long, value_name = "N", visible_alias = "case", value_parser = positive::<NonZeroUsize>)]
    tree: Option<NonZeroUsize>,

    /// Solve under this node
    #[arg(long, value_name = "NAME")]
    subtree: Option<String>,

    #[command(flatten)]
    table: TableArguments,
}

#[derive(clap::Args)]
#[command(
    next_help_heading = "Tables (a COLUMN is a title, a number from 1, or none; usual titles are found unaided)"
)]
struct TableArguments {
    /// The column of ids
    #[arg(long, value_name = "COLUMN")]
    id_column: Option<String>,

    /// The column of parents
    #[arg(long, value_name = "COLUMN")]
    parent_column: Option<String>,

    /// The column of names to show beside the ids
    #[arg(long, value_name = "COLUMN")]
    label_column: Option<String>,

    /// The column of what each leaf costs (quorum)
    #[arg(long, value_name = "COLUMN")]
    cost_column: Option<String>,

    /// The column of what each node counts toward its parent's threshold (quorum)
    #[arg(long, value_name = "COLUMN")]
    weight_column: Option<String>,

    /// The column of each node's own threshold (quorum)
    #[arg(long, value_name = "COLUMN")]
    threshold_column: Option<String>,

    /// The column of branch lengths (prune)
    #[arg(long, value_name = "COLUMN")]
    length_column: Option<String>,

    /// Read the ids as paths, whose parts are joined by this
    #[arg(long, value_name = "S", conflicts_with = "parent_column", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    path_separator: Option<String>,

    /// The decimal mark, where numbers such as 1,234 leave it unclear
    #[arg(long, value_name = "MARK")]
    decimal_mark: Option<read::DecimalMark>,
}

impl TreeArguments {
    /// Reads the job's input and answers the `command` on each of its trees.
    pub fn run(
        &self,
        job: &Job<'_>,
        common: &Common,
        (contest, amounts): (Contest, Vec<Role>),
        command: &impl Command<Input = Hierarchy>,
    ) -> Result<(), Failure> {
        let table = &self.table;
        let columns = named_columns([
            (Role::Id, &table.id_column),
            (Role::Parent, &table.parent_column),
            (Role::Label, &table.label_column),
            (Role::Cost, &table.cost_column),
            (Role::Weight, &table.weight_column),
            (Role::Threshold, &table.threshold_column),
            (Role::Length, &table.length_column),
        ]);
        let settings = TreeSettings {
            contest,
            amounts,
            sheet: common.sheet.clone(),
            columns,
            path_separator: table.path_separator.clone(),
            decimal_mark: table.decimal_mark,
            subtree: self.subtree.clone(),
        };
        let mut cases = read::hierarchies(job.open()?, common.input_format, &settings)
            .map_err(|error| job.in_input(error))?
            .peekable();
        let is_judge = matches!(cases.peek(), Some(Ok(case)) if case.judge_percent.is_some() || case.judge_removed.is_some());
        run::run(job, command, cases, self.tree.map(usize::from), is_judge)
    }
}

/// What was read, with a leaf called by the given `noun`.
pub fn facts(hierarchy: &Hierarchy, noun: &str) -> Vec<Fact> {
    let (nodes, leaves) = (
        count(hierarchy.tree.node_count(), "node"),
        count(leaf_count(hierarchy), noun),
    );
    let mut facts = vec![("Read", format!("{}: {nodes}, {leaves}", hierarchy.format))];
    facts.extend(hierarchy.facts.iter().cloned());
    facts
}

/// How many leaves each option has settled, if any.
pub fn settled(lists: [(&'static str, &[u32]); 2], noun: &str) -> impl Iterator<Item = Fact> {
    lists
        .into_iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(topic, list)| (topic, count(list.len(), noun)))
}

pub fn leaf_count(hierarchy: &Hierarchy) -> usize {
    hierarchy
        .tree
        .leaf_flags()
        .iter()
        .filter(|&&leaf| leaf)
        .count()
}
