//! Numbers as they are shown.

use super::words::grouped;
use crate::problem::decimal::Decimal;
use std::fmt;

/// The significant digits of a length in full, and in brief.
const SHOWN_DIGITS: i32 = 14;
const BRIEF_DIGITS: i32 = 4;
/// Two lengths that agree in so many digits are the same.
const COMPARED_DIGITS: i32 = 12;

/// A count, an amount or a length.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Figure {
    /// A count, or a sum of costs or weights.
    Exact(Decimal),
    /// A sum of lengths. Its last digits are rounding noise, and are not shown.
    Real(f64),
}

impl Figure {
    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Exact(decimal) => decimal.to_f64(),
            Self::Real(real) => real,
        }
    }

    /// The figure for people. Counts and amounts are exact, and any other has `BRIEF_DIGITS`.
    pub(crate) fn shown(self) -> String {
        self.rounded(f64::round)
    }

    /// The same, but never less than the figure, so that it can follow "at most".
    pub(crate) fn shown_at_most(self) -> String {
        self.rounded(|digits| (digits - 1e-9).ceil())
    }

    fn rounded(self, round: fn(f64) -> f64) -> String {
        let real = match self {
            Self::Real(real) if real.is_normal() => real,
            _ => return grouped(self),
        };
        // A length is a count where each branch counts 1.
        if real.fract() == 0.0 && real < 1e15 {
            return grouped(self);
        }
        let brief = match real {
            // A probability is called 1 only if it is.
            0.9995..1.0 if 1.0 - real > 1e-13 => 1.0 - briefly(1.0 - real, f64::round),
            _ => briefly(real, round),
        };
        if (1e-5..1e15).contains(&brief) {
            grouped(Self::Real(brief))
        } else {
            format!("{brief:e}")
        }
    }

    /// How far apart two figures of one kind are.
    pub(crate) fn distance(self, other: Self) -> Self {
        match self.minus(other) {
            Self::Real(..0.0) => other.minus(self),
            difference => difference,
        }
    }

    /// This figure less an `other` of its kind. Lengths that differ by rounding are 0 apart. A
    /// decimal has no sign, so a negative difference is a float.
    pub(crate) fn minus(self, other: Self) -> Self {
        if let (Self::Exact(ours), Self::Exact(theirs)) = (self, other) {
            let distance = Decimal {
                units: ours.units.abs_diff(theirs.units),
                ..ours
            };
            return if ours.units < theirs.units {
                Self::Real(-distance.to_f64())
            } else {
                Self::Exact(distance)
            };
        }
        let ours = self.to_f64();
        let theirs = other.to_f64();
        let larger = ours.max(theirs);
        let difference = round_beside(ours - theirs, larger, COMPARED_DIGITS);
        let is_noise = difference.abs() <= larger * 0.5 * 10f64.powi(-COMPARED_DIGITS);
        Self::Real(if is_noise { 0.0 } else { difference })
    }
}

impl From<usize> for Figure {
    fn from(count: usize) -> Self {
        Self::Exact(Decimal::whole(count as u128))
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exact(decimal) => decimal.fmt(out),
            Self::Real(real) if real < 0.0 => write!(out, "-{}", Self::Real(-real)),
            Self::Real(real) => Shortest(round_beside(real, real, SHOWN_DIGITS)).fmt(out),
        }
    }
}

/// The first `BRIEF_DIGITS` of a positive number, made whole by `round`.
fn briefly(real: f64, round: fn(f64) -> f64) -> f64 {
    let power = real.log10().floor() as i32;
    let digits = round(real / 10f64.powi(power) * 10f64.powi(BRIEF_DIGITS - 1));
    // Parsing gives the float nearest to the decimal, which a product may miss.
    let decimal = format!("{digits}e{}", power - BRIEF_DIGITS + 1);
    decimal.parse().unwrap_or(real)
}

/// The fewest digits that read back as the same float, with an exponent only at the extremes.
pub struct Shortest(pub f64);

impl fmt::Display for Shortest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if (1e-5..1e15).contains(&self.0) {
            // In this range the faster formatter writes no exponent.
            let mut buffer = zmij::Buffer::new();
            let digits = buffer.format_finite(self.0);
            out.write_str(digits.strip_suffix(".0").unwrap_or(digits))
        } else if self.0 == 0.0 || (1e-9..1e21).contains(&self.0) {
            write!(out, "{}", self.0)
        } else {
            write!(out, "{:e}", self.0)
        }
    }
}

/// Rounds `value` at the place where `reference` has so many significant `digits`, but never left
/// of the point.
pub fn round_beside(value: f64, reference: f64, digits: i32) -> f64 {
    let places = f64::from(digits - 1) - reference.log10().floor();
    match places {
        // Powers of ten up to 10^22 are exact, so the division gives the float nearest to the
        // rounded decimal.
        0.0..=22.0 => {
            let power = 10f64.powi(places as i32);
            (value * power).round() / power
        }
        23.0..=400.0 => format!("{value:.*}", places as usize)
            .parse()
            .unwrap_or(value),
        _ => value,
    }
}

#[cfg(test)]
mod tests {
    use super::Figure::Real;
    use super::Shortest;

    #[test]
    fn floats_of_ordinary_size_are_written_plainly() {
        for power in -9..21 {
            for digits in [1.0, 1.5, 9.99] {
                let real = digits * 10f64.powi(power) * 1.000001;
                assert_eq!(Shortest(real).to_string(), real.to_string());
            }
        }
    }

    #[test]
    fn lengths_lose_their_noise_and_nothing_else() {
        for (real, shown) in [
            (0.1 + 0.2, "0.3"),
            (0.0, "0"),
            (217.664208255, "217.664208255"),
            (1e15 + 1.0, "1000000000000001"),
            (1e-12 + 2e-12, "3e-12"),
            (1e200, "1e200"),
        ] {
            assert_eq!(Real(real).to_string(), shown);
        }
    }

    #[test]
    fn people_see_four_digits_and_whole_counts() {
        for (real, shown, at_most) in [
            (52.18097, "52.18", "52.19"),
            (0.1 + 0.2, "0.3", "0.3"),
            (123456.7, "123,500", "123,500"),
            (123456.0, "123,456", "123,456"),
            (0.00052341, "0.0005234", "0.0005235"),
            (1.23412e-8, "1.234e-8", "1.235e-8"),
            (9.99996, "10", "10"),
            (0.9999987, "0.9999987", "0.9999987"),
            (0.0, "0", "0"),
            (1.23456e200, "1.235e200", "1.235e200"),
        ] {
            assert_eq!(Real(real).shown(), shown);
            assert_eq!(Real(real).shown_at_most(), at_most);
        }
    }

    #[test]
    fn a_difference_keeps_its_sign_and_loses_its_noise() {
        for (one, other, shown) in [
            (0.1 + 0.2, 0.3, "0"),
            (0.3, 0.1 + 0.2, "0"),
            (1e14, 1e14 + 0.02, "0"),
            (1000.3, 1000.1, "0.2"),
            (3e-8, 4e-8, "-0.00000001"),
        ] {
            assert_eq!(Real(one).minus(Real(other)).to_string(), shown);
        }
    }
}
