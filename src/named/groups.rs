//! Tips sorted into groups.

use crate::problem::groups::count_by_group;

/// Stands for a missing value in a group's name.
pub const NO_VALUE: &str = "(none)";

#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Groups {
    /// The columns that the tips are grouped by, in words.
    pub title: String,
    /// Ascending.
    pub names: Vec<String>,
    /// By node; only a tip's entry counts.
    pub group_of: Vec<u32>,
}

impl Groups {
    pub fn name_of(&self, tip: u32) -> &str {
        &self.names[self.group_of[tip as usize] as usize]
    }

    /// How many of the `tips` each group has.
    pub fn counts(&self, tips: &[u32]) -> Vec<usize> {
        count_by_group(&self.group_of, self.names.len(), tips)
    }
}
