//! What the user has said about a hierarchy's file.

use super::table::header::{Header, Wanted};
use super::table::numbers::DecimalMark;
use crate::message::{Error, Result};
use crate::named::{Hierarchy, Role, TeamWeight, Unknown};
use std::sync::Arc;

/// The contest whose format a judge's file is in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Contest {
    /// Cases of `N T` and N bosses.
    AnotherCrisis,
    /// `n k` and n - 1 parents.
    LosingLeaves,
    /// `N K` and N targets, or N pairs.
    ReachableWebsite,
}

/// The columns that a question uses, if a table has them.
#[derive(Clone, Default)]
pub struct Uses {
    pub amounts: Vec<Role>,
    /// Columns of text, each by its title or number. `None` stands for all.
    pub attributes: Option<Vec<String>>,
}

impl Uses {
    pub fn amounts(amounts: &[Role]) -> Self {
        Self {
            amounts: amounts.to_vec(),
            attributes: Some(Vec::new()),
        }
    }

    pub fn all() -> Self {
        Self {
            amounts: Role::AMOUNTS.to_vec(),
            attributes: None,
        }
    }

    /// Whether the tree is read for any question, so that what one of them needs is not known yet.
    pub fn is_all(&self) -> bool {
        self.attributes.is_none()
    }

    /// The attributes under this `header`: what each is called, and its column.
    pub fn attributes_in(&self, header: &Header) -> Vec<(String, usize)> {
        let Some(names) = &self.attributes else {
            return header.titles.iter().cloned().zip(0..).collect();
        };
        let found = |name: &String| Some((name.clone(), header.column(name, "").ok()?));
        names.iter().filter_map(found).collect()
    }
}

/// What the user has said about a hierarchy's file.
#[derive(Clone, Default)]
pub struct TreeSettings {
    pub contest: Option<Contest>,
    pub uses: Uses,
    pub sheet: Option<String>,
    pub columns: Vec<(Role, String)>,
    pub path_separator: Option<String>,
    pub decimal_mark: Option<DecimalMark>,
    pub team_weight: Option<TeamWeight>,
    pub subtree: Option<String>,
    pub join_roots: bool,
    /// Whether an id under several parents is one node.
    pub shared: bool,
    /// Further files of an Open-PSA model: each one's name and text.
    pub includes: Vec<(String, Arc<str>)>,
}

impl TreeSettings {
    pub fn wanted(&self) -> Wanted<'_> {
        let ends = if self.has_column(Role::Level) {
            [Role::Level, Role::Level]
        } else if self.has_column(Role::Depth) {
            [Role::Id, Role::Depth]
        } else {
            [Role::Id, Role::Parent]
        };
        Wanted {
            ends,
            named: &self.columns,
            path_separator: self.path_separator.as_deref(),
            known_name: self.subtree.as_deref(),
        }
    }

    /// The top of the subtree that is wanted of the `whole`, if one is.
    pub fn top_in(&self, whole: &Hierarchy) -> Result<Option<u32>> {
        let found = self.subtree.as_ref().map(|top| whole.names.find(top));
        found
            .transpose()
            .map_err(|Unknown(why)| Error::of_setting("subtree", why))
    }

    /// What is wanted of a `whole` tree that was read from no table.
    pub fn part_of(&self, whole: Hierarchy) -> Result<Hierarchy> {
        Ok(match self.top_in(&whole)? {
            Some(top) => whole.subtree(top).0,
            None => whole,
        })
    }

    pub fn has_column(&self, role: Role) -> bool {
        self.columns.iter().any(|(named, _)| *named == role)
    }
}
