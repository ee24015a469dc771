//! How much of its children's weight a node needs.

use super::gcd;
use crate::error::{Error, require};

/// How much of its children's weight a node needs in order to fire. The arithmetic is exact.
///
/// A threshold can be parsed and displayed. Two are equal if they ask for the same share in the
/// same way, as `1/2` and `50%` do, or for the same count. They have no order, since which of a
/// share and a count asks for more depends on the team.
///
/// ```
/// use rootward::Tree;
/// use rootward::quorum::{self, Options, Threshold};
///
/// let team = Tree::from_parents([0; 25])?;
/// for (threshold, fewest) in [
///     (Threshold::percent(28)?, 7),
///     (Threshold::count(3), 3),
///     (">1/5".parse()?, 6),
/// ] {
///     let options = Options::new().threshold(threshold);
///     assert_eq!(quorum::solve(&team, &options)?.value(), fewest);
/// }
/// assert_eq!(Threshold::at_least(1, 2)?, Threshold::percent(50)?);
/// # Ok::<(), rootward::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Threshold(pub(crate) Rule);

/// A share is in lowest terms, so that equal shares have equal fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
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
        let (numerator, denominator) = lowest_terms(numerator, denominator);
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
        let (numerator, denominator) = lowest_terms(numerator, denominator);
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

fn lowest_terms(numerator: u64, denominator: u64) -> (u64, u64) {
    let common = gcd(denominator.into(), numerator.into()) as u64;
    (numerator / common, denominator / common)
}
