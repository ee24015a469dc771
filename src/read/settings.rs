//! What the user has said about a hierarchy's file.

use super::table::header::{Header, Wanted};
use super::table::numbers::DecimalMark;
use crate::message::{Error, Result};
use crate::named::Role;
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
    pub subtree: Option<String>,
    pub join_roots: bool,
    /// Whether an id under several parents is one node.
    pub shared: bool,
    /// Further files of an Open-PSA model: each one's name and text.
    pub includes: Vec<(String, Arc<str>)>,
    /// Whether a column of labels or amounts may be that of another table.
    pub has_metadata: bool,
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
        }
    }

    /// Refuses two settings that each say how the rows make a tree.
    pub fn require_one_layout(&self) -> Result<()> {
        let has_levels = self.has_column(Role::Level);
        let layouts = [
            ("path_separator", self.path_separator.is_some()),
            ("level_columns", has_levels),
            ("depth_column", self.has_column(Role::Depth)),
            ("parent_column", self.has_column(Role::Parent)),
            // The levels name the rows.
            ("id_column", has_levels && self.has_column(Role::Id)),
        ];
        let mut given = layouts.into_iter().filter(|&(_, is_given)| is_given);
        match (given.next(), given.next()) {
            (Some((one, _)), Some((other, _))) => Err(Error::of_conflict(one, other)),
            _ => Ok(()),
        }
    }

    fn has_column(&self, role: Role) -> bool {
        self.columns.iter().any(|(named, _)| *named == role)
    }
}
