//! What so many tips are chosen for.

use crate::message::Error;
use crate::named::words::quote;
use std::str::FromStr;

/// What the tips that [`Prune::tips`](super::Prune::tips) keeps are chosen for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// To span the greatest length.
    #[default]
    Length,
    /// To leave the farthest tip as near to a kept one as it can be.
    Farthest,
    /// To make the sum of all tips' distances to a kept one the least.
    Typical,
}

impl Objective {
    /// Every objective.
    pub const ALL: &[Self] = &[Self::Length, Self::Farthest, Self::Typical];

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Length => "length",
            Self::Farthest => "farthest",
            Self::Typical => "typical",
        }
    }
}

impl FromStr for Objective {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|objective| objective.name() == name);
        found.copied().ok_or_else(|| {
            let why = format!("{} is none of length, farthest and typical", quote(name));
            Error::of_setting("objective", why)
        })
    }
}
