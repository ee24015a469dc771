//! What the user has said about a hierarchy's file.

use super::table::header::Wanted;
use super::table::numbers::DecimalMark;
use crate::named::Role;

/// The contest whose format a judge's file of trees is in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Contest {
    /// Hierarchies of `N T` and N bosses.
    #[default]
    AnotherCrisis,
    /// `n k` and n - 1 parents.
    LosingLeaves,
}

/// What the user has said about a hierarchy's file.
#[derive(Default)]
pub struct TreeSettings {
    pub contest: Contest,
    /// The columns of amounts that are wanted, if a table has them.
    pub amounts: Vec<Role>,
    pub sheet: Option<String>,
    pub columns: Vec<(Role, String)>,
    pub path_separator: Option<String>,
    pub decimal_mark: Option<DecimalMark>,
    pub subtree: Option<String>,
}

impl TreeSettings {
    pub fn wanted(&self) -> Wanted<'_> {
        Wanted {
            ends: [Role::Id, Role::Parent],
            named: &self.columns,
            path_separator: self.path_separator.as_deref(),
        }
    }
}
