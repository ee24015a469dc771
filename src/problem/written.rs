//! Thresholds as people write them.

use super::decimal::Decimal;
use super::threshold::{Rule, Threshold};
use crate::error::Error;
use std::fmt;
use std::str::FromStr;

/// The thresholds that have a name. The first name of each is the one that is written.
const NAMED: [(&str, Threshold); 5] = [
    ("any", Threshold::ANY),
    ("all", Threshold::ALL),
    ("majority", Threshold::MAJORITY),
    ("or", Threshold::ANY),
    ("and", Threshold::ALL),
];

/// What may stand between the numbers of `2 of 3`, once spaces are gone. `2oo3` is the engineers'.
const OUT_OF: [&str; 5] = ["-out-of-", "-of-", "outof", "of", "oo"];

/// A threshold as it was written. A count becomes a [`Threshold`] only once the weights' unit is
/// known.
#[derive(Debug, Clone, Copy)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum WrittenThreshold {
    Share(Threshold),
    Count {
        weight: Decimal,
        exceeded: bool,
        /// The size that the team is said to have: 3 in `2 of 3`.
        #[cfg_attr(
            not(feature = "files"),
            allow(dead_code, reason = "only the feature `files` checks the size")
        )]
        out_of: Option<u64>,
    },
}

/// Why a text is no threshold.
pub enum ParseError {
    Malformed,
    Zero,
    /// A bare number below 1, which as a share would be this `percent`.
    Ambiguous {
        percent: Decimal,
    },
    TooLong,
    /// As `4 of 3`.
    MoreThanAll,
    OutOfRange(Error),
}

impl ParseError {
    /// The message, given the text as it should be `quoted`.
    pub fn describe(&self, quoted: &str) -> String {
        match self {
            Self::Malformed => format!(
                "{quoted} is not a threshold; write 60%, 2/3, >50%, a count such as 3, 2 of 3, \
                 any, all, majority, AND or OR"
            ),
            Self::Zero => {
                "a threshold of 0 is met by nobody at all; write any for one or more".into()
            }
            Self::Ambiguous { percent } => {
                format!("{quoted} could be a share or a count; for a share, write {percent}%")
            }
            Self::TooLong => {
                format!("{quoted} has too many digits; write it as a fraction, such as 2/3")
            }
            Self::MoreThanAll => format!("{quoted} asks for more than there are; swap the numbers"),
            Self::OutOfRange(error) => format!("{quoted} is out of range: {error}"),
        }
    }
}

impl WrittenThreshold {
    /// Reads `60%`, `2/3`, `>50%`, a count, `2 of 3`, or a word such as `any` or `AND`.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let plain = text.replace(char::is_whitespace, "").to_lowercase();
        let word = plain.strip_suffix("gate").unwrap_or(&plain);
        if let Some(&(_, threshold)) = NAMED.iter().find(|(name, _)| *name == word) {
            return Ok(Self::Share(threshold));
        }
        let (exceeded, amount) = split_comparison(&plain);
        if let Some(percent) = amount.strip_suffix('%') {
            let share = share_of_percent(percent).ok_or(ParseError::Malformed)?;
            return Self::share(share.units(), 10u128.pow(share.scale()), exceeded);
        }
        if let Some((numerator, denominator)) = amount.split_once('/') {
            let numerator = numerator.parse().map_err(|_| ParseError::Malformed)?;
            let denominator = denominator.parse().map_err(|_| ParseError::Malformed)?;
            return Self::share(numerator, denominator, exceeded);
        }
        if let Some((needed, team)) = OUT_OF.iter().find_map(|words| amount.split_once(words)) {
            return Self::out_of(needed, team, exceeded);
        }
        let weight = Decimal::parse(amount).ok_or(ParseError::Malformed)?;
        Self::count(weight, exceeded, None)
    }

    fn out_of(needed: &str, team: &str, exceeded: bool) -> Result<Self, ParseError> {
        let needed: u64 = needed.parse().map_err(|_| ParseError::Malformed)?;
        let team: u64 = team.parse().map_err(|_| ParseError::Malformed)?;
        if needed > team {
            return Err(ParseError::MoreThanAll);
        }
        Self::count(Decimal::whole(needed.into()), exceeded, Some(team))
    }

    fn share(numerator: u128, denominator: u128, exceeded: bool) -> Result<Self, ParseError> {
        let numerator = u64::try_from(numerator).map_err(|_| ParseError::TooLong)?;
        let denominator = u64::try_from(denominator).map_err(|_| ParseError::TooLong)?;
        let share = if exceeded {
            Threshold::above(numerator, denominator)
        } else {
            Threshold::at_least(numerator, denominator)
        };
        share.map(Self::Share).map_err(ParseError::OutOfRange)
    }

    fn count(weight: Decimal, exceeded: bool, out_of: Option<u64>) -> Result<Self, ParseError> {
        if weight.units() == 0 && !exceeded {
            return Err(ParseError::Zero);
        }
        if weight.units() > 0
            && weight.to_f64() < 1.0
            && let Some(percent) = weight.shifted(2)
        {
            return Err(ParseError::Ambiguous { percent });
        }
        Ok(Self::Count {
            weight,
            exceeded,
            out_of,
        })
    }

    /// The threshold that this means where weights, if there are any, are in units of `10^-scale /
    /// denominator`.
    pub fn resolve(self, scale: Option<u32>, denominator: u128) -> Result<Threshold, Error> {
        let (weight, exceeded) = match self {
            Self::Share(threshold) => return Ok(threshold),
            Self::Count {
                weight, exceeded, ..
            } => (weight, exceeded),
        };
        // Where heads are counted, 66.7 is far likelier a share that lacks its sign.
        if scale.is_none() && weight.scale() > 0 && !exceeded {
            return Err(Error::BadThreshold {
                reason: format!(
                    "the threshold {weight} is not a whole count; for a share, write {weight}%"
                ),
            });
        }
        // A count too great for the unit is beyond any team, as is the greatest that fits.
        let (units, is_exact) = weight
            .units
            .checked_mul(denominator)
            .and_then(|units| Decimal { units, ..weight }.in_units(scale.unwrap_or(0)))
            .unwrap_or((u128::MAX, true));
        let needs_one_more = exceeded || !is_exact;
        Ok(Threshold::count(
            units.saturating_add(needs_one_more.into()),
        ))
    }
}

/// Whether the amount must be exceeded and not only reached, and the amount.
fn split_comparison(text: &str) -> (bool, &str) {
    if let Some(amount) = text.strip_prefix(">=").or(text.strip_prefix('≥')) {
        (false, amount)
    } else if let Some(amount) = text.strip_prefix('>') {
        (true, amount)
    } else {
        (false, text)
    }
}

/// The number before a percent sign, with a decimal point or comma, as a fraction of 1.
pub fn share_of_percent(percent: &str) -> Option<Decimal> {
    Decimal::parse(&percent.replace(',', "."))?.shifted(-2)
}

/// Reads `60%`, `2/3`, `>50%`, a whole count such as `3` or `2 of 3`, `any` or `OR`, `all` or
/// `AND`, or `majority`.
///
/// # Constraints
/// White space and case do not matter. A share or a count is to be reached, or with `>` before it
/// exceeded. A bare `0` or `0.6` is refused as a likely mistake, like any other text, with
/// [`Error::BadThreshold`].
///
/// # Complexity
/// Linear in the length of the text.
///
/// ```
/// use rootward::quorum::Threshold;
///
/// assert_eq!("2/3".parse(), Threshold::at_least(2, 3));
/// assert_eq!(">50%".parse(), Ok(Threshold::MAJORITY));
/// assert!("0.6".parse::<Threshold>().is_err());
/// ```
impl FromStr for Threshold {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match WrittenThreshold::parse(text) {
            Ok(written) => written.resolve(None, 1),
            Err(error) => Err(Error::BadThreshold {
                reason: error.describe(&format!("{text:?}")),
            }),
        }
    }
}

/// Writes a text that parses as an equal threshold, but for a count of 0, which parsing refuses.
///
/// ```
/// use rootward::quorum::Threshold;
///
/// assert_eq!(Threshold::at_least(3, 5)?.to_string(), "60%");
/// assert_eq!(Threshold::above(4, 6)?.to_string(), ">2/3");
/// assert_eq!(Threshold::percent(100)?.to_string(), "all");
/// # Ok::<(), rootward::Error>(())
/// ```
impl fmt::Display for Threshold {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = NAMED.iter().find(|(_, threshold)| threshold == self) {
            return out.pad(name);
        }
        let text = match self.0 {
            Rule::AtLeast {
                numerator,
                denominator,
            } => spell_share(numerator, denominator),
            Rule::Above {
                numerator,
                denominator,
            } => format!(">{}", spell_share(numerator, denominator)),
            Rule::Count(weight) => weight.to_string(),
        };
        out.pad(&text)
    }
}

/// A percentage if two decimal places make it exact, or else a fraction.
fn spell_share(numerator: u64, denominator: u64) -> String {
    const HUNDREDTHS_OF_PERCENT: u64 = 10_000;
    if !HUNDREDTHS_OF_PERCENT.is_multiple_of(denominator) {
        return format!("{numerator}/{denominator}");
    }
    let percent = Decimal {
        units: (HUNDREDTHS_OF_PERCENT / denominator * numerator).into(),
        scale: 2,
    };
    format!("{percent}%")
}
