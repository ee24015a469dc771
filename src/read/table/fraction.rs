//! Simple fractions, which spreadsheets store only as the nearest decimal.

use crate::named::Decimal;
use crate::problem::gcd;

/// A number with fewer decimal places is as someone typed it.
const FEWEST_PLACES: u32 = 12;
/// Fractions with denominators up to this are so sparse that no other long number matches one by
/// chance.
const LARGEST_DENOMINATOR: u32 = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fraction {
    pub numerator: u128,
    pub denominator: u128,
}

impl Fraction {
    /// Reads `2/3`.
    pub fn parse(text: &str) -> Option<Self> {
        let (numerator, denominator) = text.split_once('/')?;
        let fraction = Self {
            numerator: numerator.trim().parse().ok()?,
            denominator: denominator.trim().parse().ok()?,
        };
        (fraction.denominator > 0).then_some(fraction)
    }

    pub fn exactly(number: Decimal) -> Self {
        let denominator = 10u128.pow(number.scale());
        let common = gcd(number.units(), denominator);
        Self {
            numerator: number.units() / common,
            denominator: denominator / common,
        }
    }

    pub fn may_be_rounded(number: Decimal) -> bool {
        number.scale() >= FEWEST_PLACES
    }

    /// The simplest fraction that agrees with a long `number` in the 15 digits that a spreadsheet
    /// keeps.
    pub fn rounded_to(number: Decimal) -> Option<Self> {
        if !Self::may_be_rounded(number) {
            return None;
        }
        let value = number.to_f64();
        // Half a unit in the 15th digit, and a little for the error of the floats themselves.
        let tolerance = 0.6 * 10f64.powf(value.log10().floor() - 14.0);
        for denominator in 1..=LARGEST_DENOMINATOR {
            let numerator = (value * f64::from(denominator)).round();
            if (numerator / f64::from(denominator) - value).abs() <= tolerance {
                return Some(Self {
                    numerator: numerator as u128,
                    denominator: denominator.into(),
                });
            }
        }
        None
    }

    /// Whether no decimal is exactly this fraction.
    pub fn recurs(self) -> bool {
        let denominator = self.denominator / gcd(self.numerator, self.denominator);
        !10u128.pow(36).is_multiple_of(denominator)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unrounded(text: &str) -> Option<Fraction> {
        Fraction::rounded_to(Decimal::parse(text).unwrap())
    }

    #[test]
    fn every_simple_fraction_comes_back_from_15_digits_or_more() {
        for denominator in 3..=120 {
            for numerator in (1..2 * denominator).filter(|&top| gcd(top, denominator) == 1) {
                let fraction = Fraction {
                    numerator,
                    denominator,
                };
                let value = numerator as f64 / denominator as f64;
                for text in [format!("{value:.14e}"), value.to_string()] {
                    assert_eq!(unrounded(&text), fraction.recurs().then_some(fraction));
                }
            }
        }
    }

    #[test]
    fn other_numbers_are_left_alone() {
        for text in ["0.333", "0.33333333333333", "0.333333333333334", "1e-17"] {
            assert_eq!(unrounded(text), None, "{text}");
        }
    }
}
