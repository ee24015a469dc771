//! The options that say how an input is read.

use super::Input;
use crate::named::Role;
use crate::options::choices::{DecimalMark, InputFormat, TeamWeight};
use crate::options::define::prelude::*;
use crate::options::files::{ModelFile, PageLists, Unread};
use crate::options::goal::{Goal::*, *};
use crate::options::inputs::Inputs;
use crate::options::value::Separator;
use encoding_rs::Encoding;
use std::num::NonZeroUsize;
use url::Url;

options! {
    pub struct InputOptions;

    /// The input's format, where its content should not decide.
    INPUT_FORMAT = [Input] input_format(InputFormat) as Option<InputFormat> {
        foreign_choices: |problem| match problem {
            Problem::Reach => &["newick", "nexus", "open-psa"],
            _ => &["html", "markdown"],
        },
        inputs: Inputs::is_on_disk,
    }

    /// Hold a judge's input to its statement, in limits and white space.
    STRICT = [Input] strict(bool) as bool {
        inputs: Inputs::is_judges,
        advice: Some(|| "it is for a judge's file, so leave it out".into()),
    }

    /// The encoding of the input and its metadata, by its WHATWG label, such as shift_jis.
    ENCODING = [Input] encoding(try &str) as Option<&'static Encoding> {
        value_name: "LABEL", inputs: Inputs::has_text,
    }

    /// The worksheet of the input, or else of its metadata, by name or from 1.
    SHEET = [Input] sheet(&str) as Option<String> { inputs: Inputs::has_workbook }

    /// The decimal mark, where numbers such as 1,234 leave it unclear.
    DECIMAL_MARK = [Input] decimal_mark(DecimalMark) as Option<DecimalMark> {
        inputs: Inputs::has_columns,
    }

    /// A table with a row for each name, whose columns serve as the input's own.
    METADATA = [Input] metadata(Input) as Option<Unread> {}

    /// The column of names in the `metadata`; by default the one that has most of the input's.
    METADATA_ID = [Input] metadata_id(&str) as Option<String> {
        value_name: "COLUMN", needs: Some(&METADATA),
    }

    /// Use only this tree or case of the file, counted from 1.
    TREE = [Input] tree(NonZeroUsize) as Option<NonZeroUsize> {
        value_name: "N", alias: Some("case"), goals: TREES, inputs: Inputs::is_unread,
    }

    /// Solve under the node with this name.
    SUBTREE = [Input] subtree(&str) as Option<String> {
        value_name: "NAME", goals: TREES, inputs: Inputs::is_unread,
    }

    /// Read an id under several parents as one node, which counts toward each and is paid for once.
    SHARED = [Input] shared(bool) as bool {
        is_common: true,
        goals: &[VOTES],
        inputs: Inputs::has_references,
        // A path names one place, so it shares nothing.
        excludes: &[&PATH_SEPARATOR],
    }

    /// A further file of an Open-PSA model.
    INCLUDE = [Input] include(try Input) as Vec<ModelFile> {
        goals: &[VOTES], inputs: Inputs::is_fault_tree,
    }

    /// The time at which the probabilities of an Open-PSA model are taken, if they depend on it.
    MISSION_TIME = [Input] mission_time(f64) as Option<f64> {
        value_name: "HOURS", goals: &[&[Likeliest]], inputs: Inputs::is_fault_tree,
    }

    /// Read the ids as paths, whose parts are joined by this.
    PATH_SEPARATOR = [Input] path_separator(try &str) as Option<Separator> {
        value_name: "S",
        goals: TREES,
        inputs: Inputs::is_table,
        excludes: &[&LEVEL_COLUMNS, &DEPTH_COLUMN, &PARENT_COLUMN],
    }

    /// Hang several roots under one added root.
    JOIN_ROOTS = [Input] join_roots(bool) as bool { goals: TREES, inputs: Inputs::has_references }

    /// What a team without a weight counts, where its members have weights.
    TEAM_WEIGHT = [Input] team_weight(TeamWeight) as Option<TeamWeight> {
        goals: &[VOTES], inputs: Inputs::has_columns,
    }

    /// The page that visitors start from; by default index.html, README.md or a crawl's /.
    HOME = [Input] home(&str) as Option<String> {
        value_name: "PAGE", is_common: true, goals: &[SITES], inputs: Inputs::is_unread,
    }

    /// Go only where a search engine does. That is along no nofollow, ugc or sponsored link, and
    /// to nothing that robots.txt disallows.
    INDEXABLE = [Input] indexable(bool) as bool {
        is_common: true,
        goals: &[SITES],
        inputs: |inputs| inputs.has_addresses() || inputs.is_unread() && inputs.has_columns(),
    }

    /// Further pages that must be reached: a name a line, a table or a sitemap.
    PAGES = [Input] pages(try Input) as PageLists {
        is_common: true, goals: &[SITES], inputs: Inputs::has_addresses,
    }

    /// The address at which a folder is served, where its own files do not show that.
    BASE_URL = [Input] base_url(try &str) as Option<Url> {
        is_common: true, goals: &[SITES], inputs: Inputs::has_addresses,
    }

    /// The column of ids.
    ID_COLUMN = [Input] id_column(&str) as Option<String> { goals: TREES, inputs: Inputs::is_table }

    /// The column of parents, or none for a flat list.
    PARENT_COLUMN = [Input] parent_column(&str) as Option<String> {
        goals: TREES,
        inputs: Inputs::is_table,
        own_help: &[(Problem::Prune, "The column of parents.")],
    }

    /// Read each row as a path, with a level in each of these columns, from the top down.
    LEVEL_COLUMNS = [Input] level_columns(impl IntoIterator) as Option<Vec<String>> {
        goals: TREES,
        inputs: Inputs::is_table,
        excludes: &[&DEPTH_COLUMN, &PARENT_COLUMN, &ID_COLUMN],
    }

    /// Read the rows in outline order, with each one's depth in this column.
    DEPTH_COLUMN = [Input] depth_column(&str) as Option<String> {
        goals: TREES, inputs: Inputs::is_table, excludes: &[&PARENT_COLUMN],
    }

    /// The column of names to show beside the ids.
    LABEL_COLUMN = [Input] label_column(&str) as Option<String> {
        goals: TREES, inputs: Inputs::has_columns,
    }

    /// The column of what each leaf costs.
    COST_COLUMN = [Input] cost_column(&str) as Option<String> {
        goals: &[&[Cheapest]], inputs: Inputs::has_columns,
    }

    /// The column of each leaf's probability.
    PROBABILITY_COLUMN = [Input] probability_column(&str) as Option<String> {
        goals: &[&[Likeliest]], inputs: Inputs::has_columns,
    }

    /// The column of what each node counts toward its parent's threshold, or of each tip's or
    /// page's weight.
    WEIGHT_COLUMN = [Input] weight_column(&str) as Option<String> {
        goals: &[VOTES, WEIGHING_TIPS, SITES],
        inputs: Inputs::has_columns,
        own_help: &[
            (Problem::Quorum, "The column of what each node counts toward its parent's threshold."),
            (Problem::Prune, "The column of how much each tip counts: for the objective typical, \
                              or for a `radius` with `tips` or `retain`."),
            (Problem::Reach, "The metadata's column of each page's weight, such as its visits."),
        ],
    }

    /// The column of each node's own threshold.
    THRESHOLD_COLUMN = [Input] threshold_column(&str) as Option<String> {
        goals: &[VOTES], inputs: Inputs::has_columns,
    }

    /// The column of branch lengths.
    LENGTH_COLUMN = [Input] length_column(&str) as Option<String> {
        goals: &[KEEPING_TIPS], inputs: Inputs::has_columns,
    }

    /// The column of linking pages.
    SOURCE_COLUMN = [Input] source_column(&str) as Option<String> {
        goals: &[SITES], inputs: Inputs::is_table,
    }

    /// The column of linked pages.
    TARGET_COLUMN = [Input] target_column(&str) as Option<String> {
        goals: &[SITES], inputs: Inputs::is_table,
    }
}

impl Role {
    /// The option that names the column with this role.
    pub fn option(self) -> &'static Opt {
        match self {
            Self::Id => &ID_COLUMN,
            Self::Parent => &PARENT_COLUMN,
            Self::Label => &LABEL_COLUMN,
            Self::Cost => &COST_COLUMN,
            Self::Weight => &WEIGHT_COLUMN,
            Self::Threshold => &THRESHOLD_COLUMN,
            Self::Length => &LENGTH_COLUMN,
            Self::Probability => &PROBABILITY_COLUMN,
            Self::Depth => &DEPTH_COLUMN,
            Self::Source => &SOURCE_COLUMN,
            Self::Target => &TARGET_COLUMN,
            Self::Level => &LEVEL_COLUMNS,
            Self::Name => &METADATA_ID,
        }
    }
}

impl InputOptions {
    /// The columns that are named, each with its role.
    pub(crate) fn columns(&self) -> Vec<(Role, String)> {
        let levels = self.level_columns.as_deref().unwrap_or_default();
        let by_role = [
            (Role::Id, self.id_column.as_slice()),
            (Role::Parent, self.parent_column.as_slice()),
            (Role::Label, self.label_column.as_slice()),
            (Role::Cost, self.cost_column.as_slice()),
            (Role::Weight, self.weight_column.as_slice()),
            (Role::Threshold, self.threshold_column.as_slice()),
            (Role::Length, self.length_column.as_slice()),
            (Role::Probability, self.probability_column.as_slice()),
            (Role::Depth, self.depth_column.as_slice()),
            (Role::Source, self.source_column.as_slice()),
            (Role::Target, self.target_column.as_slice()),
            (Role::Level, levels),
        ];
        let mut columns = Vec::new();
        for (role, names) in by_role {
            columns.extend(names.iter().map(|name| (role, name.clone())));
        }
        columns
    }
}
