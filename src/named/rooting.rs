//! Whether a tree's top node is a true root.

/// Whether a tree is rooted, and what settles that.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Rooting {
    /// An option says whether it is rooted.
    Asked(bool),
    /// `[&R]` or `[&U]` says whether it is rooted.
    Marked(bool),
    /// It has the shape in which tree builders write an unrooted tree.
    ThreeAtTop,
    /// Nothing says that it is unrooted.
    Usual,
}

impl Rooting {
    /// Of a tree in Newick that has no mark, and so many branches `at_top`. A taxonomy has no
    /// lengths, and may well have three kingdoms.
    pub fn of_shape(has_lengths: bool, at_top: usize) -> Self {
        if has_lengths && at_top == 3 {
            Self::ThreeAtTop
        } else {
            Self::Usual
        }
    }

    pub fn is_rooted(self) -> bool {
        match self {
            Self::Asked(is_rooted) | Self::Marked(is_rooted) => is_rooted,
            Self::ThreeAtTop => false,
            Self::Usual => true,
        }
    }
}
