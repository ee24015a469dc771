//! How much of its children's weight a node needs.

use crate::error::{Error, require};

/// How much of its children's weight a node needs in order to fire. The arithmetic is exact.
///
/// ```
/// use rootward::{Tree, quorum::{self, Options, Threshold}};
///
/// let team = Tree::from_parents([0; 25])?;
/// let fewest = |threshold| quorum::solve(&team, &Options::new().threshold(threshold)).map(|found| found.value());
/// assert_eq!(fewest(Threshold::percent(28)?)?, 7);
/// assert_eq!(fewest(Threshold::above(1, 5)?)?, 6);
/// assert_eq!(fewest(Threshold::count(3))?, 3);
/// # Ok::<(), rootward::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Threshold(pub(crate) Rule);

#[derive(Debug, Clone, Copy)]
pub(crate) enum Rule {
    AtLeast { numerator: u64, denominator: u64 },
    Above { numerator: u64, denominator: u64 },
    Count(u128),
}

impl Threshold {
    /// More than nothing.
    pub const ANY: Self = Self(Rule::Above {
        numerator: 0,
        denominator: 1,
    });
    /// More than half.
    pub const MAJORITY: Self = Self(Rule::Above {
        numerator: 1,
        denominator: 2,
    });
    /// The whole weight.
    pub const ALL: Self = Self(Rule::AtLeast {
        numerator: 1,
        denominator: 1,
    });

    /// At least `percent` hundredths, from 1 to 100.
    pub fn percent(percent: u32) -> Result<Self, Error> {
        Self::at_least(percent.into(), 100)
    }

    /// At least the share `numerator / denominator`, which is above 0 and at most 1.
    pub fn at_least(numerator: u64, denominator: u64) -> Result<Self, Error> {
        require(
            0 < numerator && numerator <= denominator,
            "a share",
            "above 0% and at most 100%",
        )?;
        Ok(Self(Rule::AtLeast {
            numerator,
            denominator,
        }))
    }

    /// More than the share `numerator / denominator`, which is below 1.
    pub fn above(numerator: u64, denominator: u64) -> Result<Self, Error> {
        require(
            numerator < denominator,
            "a share to be exceeded",
            "below 100%",
        )?;
        Ok(Self(Rule::Above {
            numerator,
            denominator,
        }))
    }

    /// At least this `weight`, whatever the total. A node whose children weigh less never fires.
    pub fn count(weight: u128) -> Self {
        Self(Rule::Count(weight))
    }
}
