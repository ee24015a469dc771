//! What the user has said about a hierarchy's file.

use super::table::header::{Header, Wanted};
use crate::message::Result;
use crate::named::{Hierarchy, Provenance, Role, UnknownName};
use crate::options::{InputOptions, Problem, SUBTREE};

/// The columns that a question uses, if a table has them.
#[derive(Clone, Default)]
pub struct Uses {
    pub amounts: Vec<Role>,
    /// Columns of text, each by its title or number.
    pub attributes: Vec<String>,
    /// Those of the `attributes` by which leaves are grouped.
    pub groups: Vec<String>,
    /// Whether the tree is read for any question, so that every column may be needed.
    pub is_all: bool,
    /// Whether the goal could weigh the tips, so that metadata may be there for weights alone.
    pub may_weigh_tips: bool,
    /// Whether a mask picks rows of the metadata.
    pub rows: bool,
}

impl Uses {
    pub fn all() -> Self {
        Self {
            amounts: Role::AMOUNTS.to_vec(),
            is_all: true,
            ..Self::default()
        }
    }

    /// The attributes under this `header`: what each is called, and its column.
    pub fn attributes_in(&self, header: &Header) -> Vec<(String, usize)> {
        let found = |name: &String| Some((name.clone(), header.find_column(name)?));
        let mut attributes: Vec<_> = self.attributes.iter().filter_map(found).collect();
        if self.is_all {
            attributes.extend(header.titles.iter().cloned().zip(0..));
        }
        attributes
    }
}

#[derive(Clone, Default)]
pub struct TreeSettings {
    /// The problem whose format a judge's file is in.
    pub problem: Option<Problem>,
    pub uses: Uses,
    /// The columns that the options name, and any that a reader has chosen itself.
    pub columns: Vec<(Role, String)>,
    pub options: InputOptions,
    /// The input's own file, beside which are those that it includes.
    pub file: Option<Provenance>,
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
            path_separator: self.options.path_separator.as_deref(),
            known_name: self.options.subtree.as_deref(),
        }
    }

    /// The top of the subtree that is wanted of the `whole`, if one is.
    pub fn top_in(&self, whole: &Hierarchy) -> Result<Option<u32>> {
        let top = self.options.subtree.as_ref();
        let found = top.map(|top| whole.names.find(top));
        found
            .transpose()
            .map_err(|UnknownName(why)| SUBTREE.error(why))
    }

    /// What is wanted of a `whole` tree that was read from no table.
    pub fn part_of(&self, whole: Hierarchy) -> Result<Hierarchy> {
        Ok(match self.top_in(&whole)? {
            Some(top) => whole.subtree(top).0,
            None => whole,
        })
    }

    fn has_column(&self, role: Role) -> bool {
        self.columns.iter().any(|(named, _)| *named == role)
    }
}
