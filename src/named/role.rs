//! What columns hold.

use crate::message::setting;

/// What a column of a table holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Id,
    Parent,
    Label,
    Cost,
    Weight,
    Threshold,
    Length,
    Probability,
    /// One part of each row's path. Several columns have this role.
    Level,
    Depth,
    Source,
    Target,
    /// The address in a table of pages.
    Page,
}

impl Role {
    /// The roles whose cells are numbers.
    pub const AMOUNTS: [Self; 5] = [
        Self::Cost,
        Self::Weight,
        Self::Threshold,
        Self::Length,
        Self::Probability,
    ];

    /// Whether it says where a row is in a tree.
    pub fn is_placing(self) -> bool {
        matches!(self, Self::Id | Self::Parent | Self::Level | Self::Depth)
    }

    /// What messages call it.
    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The setting that names its column, to stand in a message.
    pub fn setting(self) -> String {
        let ending = if self == Self::Level { "s" } else { "" };
        setting(&format!("{}_column{ending}", self.word()))
    }
}
