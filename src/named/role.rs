//! What columns hold.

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
    /// The names in a list, or in a table beside the input.
    Name,
}

impl Role {
    /// The roles whose cells are numbers.
    pub const AMOUNTS: [Self; 5] = [
        Self::Cost,
        Self::Probability,
        Self::Weight,
        Self::Threshold,
        Self::Length,
    ];

    /// Whether it says where a row is in a tree or a site.
    pub fn is_placing(self) -> bool {
        self != Self::Label && !Self::AMOUNTS.contains(&self)
    }

    /// Whether a node's amount in this role is read: a cost on a leaf, a threshold above one, and
    /// the others below the root.
    #[inline]
    pub fn counts_for(self, is_leaf: bool, is_root: bool) -> bool {
        match self {
            Self::Cost | Self::Probability => is_leaf,
            Self::Threshold => !is_leaf,
            _ => !is_root,
        }
    }

    /// Whether such an amount belongs to the branch above a node, so that a shared node may have
    /// another under each parent.
    pub fn is_of_place(self) -> bool {
        matches!(self, Self::Weight | Self::Length)
    }

    /// What messages call it.
    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
