//! The flags for reading a tree, which `quorum` and `prune` share.

use super::values::{OneOf, positive};
use crate::ask::{self, Input, TeamWeight};
use std::num::NonZeroUsize;

const TABLES: &str =
    "Tables (a COLUMN is a title, a number from 1, or none; usual titles are found unaided)";

/// The flags that only one of the two commands uses.
pub const FOR_QUORUM: &[&str] = &[
    "cost_column",
    "weight_column",
    "team_weight",
    "threshold_column",
    "probability_column",
];
pub const FOR_PRUNE: &[&str] = &["length_column"];

/// Keeps these `flags` out of a command's help. They still parse, so that the library can say why
/// they do not apply.
pub fn hiding(flags: &[&str]) -> impl Fn(clap::Arg) -> clap::Arg {
    |flag| {
        let is_hidden = flags.contains(&flag.get_id().as_str());
        flag.hide(is_hidden)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct TreeArguments {
    /// Use only this tree or case of the file, counted from 1
    #[arg(long, value_name = "N", visible_alias = "case", hide_short_help = true)]
    #[arg(value_parser = positive::<NonZeroUsize>)]
    tree: Option<NonZeroUsize>,

    /// Solve under this node
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    subtree: Option<String>,

    #[command(flatten)]
    table: TableArguments,
}

#[derive(clap::Args)]
#[command(
    next_help_heading = TABLES
)]
struct TableArguments {
    /// The column of ids
    #[arg(long, value_name = "COLUMN", hide_short_help = true)]
    id_column: Option<String>,

    /// The column of parents
    #[arg(long, value_name = "COLUMN", hide_short_help = true)]
    parent_column: Option<String>,

    /// The column of names to show beside the ids
    #[arg(long, value_name = "COLUMN", hide_short_help = true)]
    label_column: Option<String>,

    /// The column of what each leaf costs
    #[arg(long, value_name = "COLUMN", hide_short_help = true)]
    cost_column: Option<String>,

    /// The column of what each node counts toward its parent's threshold
    #[arg(long, value_name = "COLUMN", hide_short_help = true)]
    weight_column: Option<String>,

    /// What a team without a weight counts, where its members have weights
    #[arg(long, value_name = "WEIGHT", hide_short_help = true)]
    #[arg(value_parser = OneOf::new(TeamWeight::ALL, TeamWeight::name))]
    team_weight: Option<TeamWeight>,

    /// The column of each node's own threshold
    #[arg(long, value_name = "COLUMN", hide_short_help = true)]
    threshold_column: Option<String>,

    /// The column of each leaf's probability
    #[arg(long, value_name = "COLUMN", hide_short_help = true)]
    probability_column: Option<String>,

    /// The column of branch lengths
    #[arg(long, value_name = "COLUMN", hide_short_help = true)]
    length_column: Option<String>,

    /// Read the ids as paths, whose parts are joined by this
    #[arg(long, value_name = "S", hide_short_help = true)]
    path_separator: Option<String>,

    /// Read each row as a path, with a level in each of these columns
    #[arg(
        long,
        value_name = "A,B,C",
        value_delimiter = ',',
        hide_short_help = true
    )]
    level_columns: Vec<String>,

    /// Read the rows in outline order, with each one's depth in this column
    #[arg(long, value_name = "COLUMN", hide_short_help = true)]
    depth_column: Option<String>,

    /// Hang several roots under one added root
    #[arg(long, hide_short_help = true)]
    join_roots: bool,
}

impl TreeArguments {
    pub fn apply_to(&self, mut input: Input) -> ask::Result<Input> {
        if let Some(number) = self.tree {
            input = input.tree(number);
        }
        if let Some(name) = &self.subtree {
            input = input.subtree(name);
        }
        self.table.apply_to(input)
    }
}

impl TableArguments {
    fn apply_to(&self, mut input: Input) -> ask::Result<Input> {
        type Setter = fn(Input, &str) -> Input;
        let columns: [(&Option<String>, Setter); _] = [
            (&self.id_column, Input::id_column),
            (&self.parent_column, Input::parent_column),
            (&self.label_column, Input::label_column),
            (&self.cost_column, Input::cost_column),
            (&self.weight_column, Input::weight_column),
            (&self.threshold_column, Input::threshold_column),
            (&self.probability_column, Input::probability_column),
            (&self.length_column, Input::length_column),
            (&self.depth_column, Input::depth_column),
        ];
        for (column, set) in columns {
            if let Some(column) = column {
                input = set(input, column);
            }
        }
        if let Some(weight) = self.team_weight {
            input = input.team_weight(weight);
        }
        input = input.level_columns(&self.level_columns);
        input = input.join_roots(self.join_roots);
        if let Some(separator) = &self.path_separator {
            input = input.path_separator(separator)?;
        }
        Ok(input)
    }
}
