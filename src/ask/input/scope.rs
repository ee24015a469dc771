//! Which settings apply to which kind of input. Any other that is given is refused.

use super::Input;
use crate::message::{Error, Result, setting, setting_to};
use crate::named::Role;
use crate::read::{Contest, InputFormat, Uses};

/// What an input is, as far as that decides which settings apply to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File(InputFormat),
    Folder,
    Columns,
    Network,
    Numbers,
}

/// A setting, whether it is given, and whether it applies.
type Use = (String, bool, bool);

impl Kind {
    pub fn is_workbook(self) -> bool {
        self == Self::File(InputFormat::Xlsx)
    }

    fn is_table(self) -> bool {
        use InputFormat::{Json, Table, Xlsx};
        matches!(self, Self::File(Table | Xlsx | Json) | Self::Columns)
    }

    fn words(self) -> &'static str {
        match self {
            Self::File(InputFormat::Judge) => "a judge's file",
            Self::File(InputFormat::Table) => "a table in text",
            Self::File(InputFormat::Xlsx) => "a workbook",
            Self::File(InputFormat::Json) => "JSON",
            Self::File(InputFormat::Newick) => "a tree in Newick",
            Self::File(InputFormat::Nexus) => "a tree in NEXUS",
            Self::File(InputFormat::OpenPsa) => "a fault tree",
            Self::Folder => "a folder",
            Self::Columns => "a table in memory",
            Self::Network => "a graph",
            Self::Numbers => "an array",
        }
    }
}

impl Input {
    /// Refuses the settings that do nothing to trees of this `kind`, for the question of this
    /// `contest` and what it `uses`. Its `metadata` is of the kind given.
    pub(super) fn require_for_trees(
        &self,
        kind: Kind,
        metadata: Option<Kind>,
        contest: Option<Contest>,
        uses: &Uses,
    ) -> Result<()> {
        refuse("a tree", self.site_settings(|_| false))?;
        let trees = &self.trees;
        let weighs = uses.amounts.contains(&Role::Weight);
        let mut of_question = self
            .named_columns(|role| !Role::AMOUNTS.contains(&role) || uses.amounts.contains(&role));
        let may_share = contest != Some(Contest::LosingLeaves);
        of_question.push(("shared".into(), trees.shared, may_share));
        of_question.push(("team_weight".into(), trees.team_weight.is_some(), weighs));
        refuse("this goal", of_question)?;

        let is_model = kind == Kind::File(InputFormat::OpenPsa);
        let has_rows = kind.is_table() || kind == Kind::Network;
        let has_columns = has_rows || metadata.is_some();
        let mut settings = self.named_columns(|role| match role.is_placing() {
            true => kind.is_table(),
            false => has_columns,
        });
        settings.extend([
            (
                "path_separator".into(),
                trees.path_separator.is_some(),
                kind.is_table(),
            ),
            ("join_roots".into(), trees.join_roots, has_rows || is_model),
            ("shared".into(), trees.shared, has_rows || is_model),
            ("include".into(), !trees.includes.is_empty(), is_model),
            (
                "decimal_mark".into(),
                trees.decimal_mark.is_some(),
                has_columns,
            ),
        ]);
        settings.extend(self.file_settings(kind, metadata));
        refuse(kind.words(), settings)
    }

    /// Refuses two settings that each say how the rows make a tree.
    pub(super) fn require_one_layout(&self) -> Result<()> {
        let trees = &self.trees;
        let has_levels = trees.has_column(Role::Level);
        let layouts = [
            ("path_separator", trees.path_separator.is_some()),
            ("level_columns", has_levels),
            ("depth_column", trees.has_column(Role::Depth)),
            ("parent_column", trees.has_column(Role::Parent)),
            // The levels name the rows.
            ("id_column", has_levels && trees.has_column(Role::Id)),
        ];
        if trees.shared && trees.path_separator.is_some() {
            // A path names one place, so it shares nothing.
            return Err(Error::of_conflict("shared", "path_separator"));
        }
        let mut given = layouts.into_iter().filter(|&(_, is_given)| is_given);
        match (given.next(), given.next()) {
            (Some((one, _)), Some((other, _))) => Err(Error::of_conflict(one, other)),
            _ => Ok(()),
        }
    }

    /// Refuses the settings that do nothing to a site of this `kind`.
    pub(super) fn require_for_site(&self, kind: Kind, metadata: Option<Kind>) -> Result<()> {
        let trees = &self.trees;
        let mut of_trees = self.named_columns(|role| role == Role::Weight);
        of_trees.extend([
            ("tree".into(), self.tree.is_some(), false),
            ("subtree".into(), trees.subtree.is_some(), false),
            (
                "path_separator".into(),
                trees.path_separator.is_some(),
                false,
            ),
            ("join_roots".into(), trees.join_roots, false),
            ("shared".into(), trees.shared, false),
            ("include".into(), !trees.includes.is_empty(), false),
            ("team_weight".into(), trees.team_weight.is_some(), false),
        ]);
        refuse("a site", of_trees)?;

        let mut of_metadata = self.named_columns(|_| metadata.is_some());
        of_metadata.push((
            "decimal_mark".into(),
            trees.decimal_mark.is_some(),
            metadata.is_some(),
        ));
        refuse(
            &format!("a site without {}", setting("metadata")),
            of_metadata,
        )?;

        let is_numbered = matches!(kind, Kind::File(InputFormat::Judge) | Kind::Numbers);
        let mut settings = self.site_settings(|name| match name {
            "home" => true,
            "source_column" | "target_column" => kind.is_table(),
            "indexable" => !is_numbered || metadata.is_some(),
            _ => !is_numbered,
        });
        settings.extend(self.file_settings(kind, metadata));
        refuse(kind.words(), settings).map_err(|error| match kind {
            Kind::File(InputFormat::Judge) => {
                let table = setting_to("input_format", "table");
                error.and(&format!(", or if this is a list of links, pass {table}"))
            }
            _ => error,
        })
    }

    /// The columns that are named for a tree, and whether each `applies`.
    fn named_columns(&self, applies: impl Fn(Role) -> bool) -> Vec<Use> {
        let roles = self.trees.columns.iter().map(|&(role, _)| role);
        roles
            .map(|role| (role.setting_name(), true, applies(role)))
            .collect()
    }

    fn site_settings(&self, applies: impl Fn(&str) -> bool) -> Vec<Use> {
        let site = &self.site;
        let mut given = vec![
            ("home".into(), site.home.is_some()),
            ("pages".into(), !site.pages.is_empty()),
            ("indexable".into(), site.indexable),
            ("base_url".into(), site.base_url.is_some()),
        ];
        given.extend(
            site.columns
                .iter()
                .map(|(role, _)| (role.setting_name(), true)),
        );
        let with_scope = |(name, is_given): (String, bool)| {
            let applies = applies(&name);
            (name, is_given, applies)
        };
        given.into_iter().map(with_scope).collect()
    }

    /// An encoding and a sheet may be the metadata's.
    fn file_settings(&self, kind: Kind, metadata: Option<Kind>) -> [Use; 3] {
        let either = |test: fn(Kind) -> bool| test(kind) || metadata.is_some_and(test);
        let is_text = |kind| matches!(kind, Kind::File(format) if format != InputFormat::Xlsx);
        [
            (
                "input_format".into(),
                self.format.is_some(),
                matches!(kind, Kind::File(_)),
            ),
            ("encoding".into(), self.encoding.is_some(), either(is_text)),
            (
                "sheet".into(),
                self.trees.sheet.is_some(),
                either(Kind::is_workbook),
            ),
        ]
    }
}

/// Refuses the first of the `settings` that is given, and does not apply to `what` is asked of.
fn refuse(what: &str, settings: Vec<Use>) -> Result<()> {
    match settings
        .iter()
        .find(|(_, is_given, applies)| *is_given && !applies)
    {
        Some((name, ..)) => Err(Error::new(format!(
            "{} does not apply to {what}; leave it out",
            setting(name)
        ))),
        None => Ok(()),
    }
}
