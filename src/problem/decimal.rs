//! Exact decimal numbers.

use std::fmt;

/// The most digits after the point.
const MAX_SCALE: u32 = 36;

/// An exact number that is not negative: [`units`](Self::units) / 10^[`scale`](Self::scale).
///
/// Numbers are compared by value, so 1.50 equals 1.5. They are displayed in full, with no exponent
/// and no zeros at the end of the fraction.
#[derive(Debug, Clone, Copy)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Decimal {
    pub(crate) units: u128,
    pub(crate) scale: u32,
}

impl Decimal {
    pub(crate) fn whole(units: u128) -> Self {
        Self { units, scale: 0 }
    }

    /// The digits without their point: 150 for 1.50.
    pub fn units(self) -> u128 {
        self.units
    }

    /// How many of the digits follow the point: 2 for 1.50. It is at most 36.
    pub fn scale(self) -> u32 {
        self.scale
    }

    /// The nearest float, to within a few units in its last place.
    pub fn to_f64(self) -> f64 {
        self.units as f64 / 10f64.powi(self.scale as i32)
    }

    /// Reads digits with an optional point and exponent, in lowest terms. `None` if malformed or
    /// too long.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = match text.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => (mantissa, exponent.parse::<i16>().ok()?),
            None => (text, 0),
        };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        // Zeros that only pad the fraction must not make the number too long.
        let fraction = fraction.trim_end_matches('0');
        let mut units = 0u128;
        for byte in whole.bytes().chain(fraction.bytes()) {
            let digit = char::from(byte).to_digit(10)?;
            units = units.checked_mul(10)?.checked_add(digit.into())?;
        }
        Self::whole(units).shifted(i64::from(exponent) - fraction.len() as i64)
    }

    /// This number times `10^places`, in lowest terms. `None` if too long.
    pub(crate) fn shifted(self, places: i64) -> Option<Self> {
        let mut units = self.units;
        let mut scale = i64::from(self.scale) - places;
        while scale > 0 && units.is_multiple_of(10) {
            units /= 10;
            scale -= 1;
        }
        if scale < 0 {
            units = units.checked_mul(10u128.checked_pow(-scale as u32)?)?;
            scale = 0;
        }
        (scale <= MAX_SCALE.into()).then_some(Self {
            units,
            scale: scale as u32,
        })
    }

    /// The whole number of units of `10^-scale` in this number, and whether that is exact. `None`
    /// on overflow.
    pub(crate) fn in_units(self, scale: u32) -> Option<(u128, bool)> {
        if scale >= self.scale {
            let factor = 10u128.checked_pow(scale - self.scale)?;
            return Some((self.units.checked_mul(factor)?, true));
        }
        let unit = 10u128.pow(self.scale - scale);
        Some((self.units / unit, self.units.is_multiple_of(unit)))
    }
}

impl PartialEq for Decimal {
    fn eq(&self, other: &Self) -> bool {
        // One of the two is in these units already, so they cannot both overflow.
        let scale = self.scale.max(other.scale);
        self.in_units(scale) == other.in_units(scale)
    }
}

impl Eq for Decimal {}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.scale == 0 {
            // A table prints millions of these, and 64 bits print faster than 128.
            return match u64::try_from(self.units) {
                Ok(units) => units.fmt(out),
                Err(_) => self.units.fmt(out),
            };
        }
        let scale = self.scale as usize;
        let mut digits = format!("{:0width$}", self.units, width = scale + 1);
        digits.insert(digits.len() - scale, '.');
        out.pad_integral(true, "", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::Decimal;

    fn decimal(units: u128, scale: u32) -> Decimal {
        Decimal { units, scale }
    }

    #[test]
    fn spellings_read_exactly() {
        for (text, value) in [
            ("1.50", "1.5"),
            (".75", "0.75"),
            ("12.", "12"),
            ("1.2E+3", "1200"),
            ("250e-4", "0.025"),
            ("2e19", "20000000000000000000"),
        ] {
            assert_eq!(Decimal::parse(text).unwrap().to_string(), value);
        }
        for text in ["", ".", "e3", "1e", "-1", "1.2.3", "1e39", "1e-37", "0x10"] {
            assert_eq!(Decimal::parse(text), None, "{text}");
        }
    }

    #[test]
    fn what_is_read_is_in_lowest_terms() {
        let one = Decimal::parse("100e-2").unwrap();
        assert_eq!(one.units(), 1);
        assert_eq!(one.scale(), 0);
    }

    #[test]
    fn equality_is_by_value() {
        assert_eq!(decimal(150, 2), decimal(15, 1));
        assert_ne!(decimal(15, 2), decimal(15, 1));
        assert_ne!(decimal(u128::MAX, 0), decimal(u128::MAX, 36));
    }
}
