//! Exact decimal numbers.

use std::fmt;

/// The number `units / 10^scale`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decimal {
    pub units: u128,
    pub scale: u32,
}

/// A decimal for each node, all in the same unit.
#[derive(Debug, Clone)]
pub struct Amounts {
    pub units: std::sync::Arc<Vec<u128>>,
    pub scale: u32,
}

impl Decimal {
    const MAX_SCALE: u32 = 36;

    /// Reads digits with an optional point and exponent, in lowest terms. `None` if malformed or too long.
    pub fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = match text.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => (mantissa, exponent.parse::<i16>().ok()?.into()),
            None => (text, 0i64),
        };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let fraction = fraction.trim_end_matches('0');
        let mut units = 0u128;
        for digit in whole.bytes().chain(fraction.bytes()) {
            units = units
                .checked_mul(10)?
                .checked_add(char::from(digit).to_digit(10)?.into())?;
        }
        Self { units, scale: 0 }.shifted(exponent - fraction.len() as i64)
    }

    /// This number times `10^places`, in lowest terms.
    pub fn shifted(self, places: i64) -> Option<Self> {
        let (mut units, mut scale) = (self.units, i64::from(self.scale) - places);
        while scale > 0 && units % 10 == 0 {
            (units, scale) = (units / 10, scale - 1);
        }
        let units = units.checked_mul(10u128.checked_pow((-scale).max(0) as u32)?)?;
        (scale <= Self::MAX_SCALE.into()).then_some(Self {
            units,
            scale: scale.max(0) as u32,
        })
    }

    /// The whole number of units of `10^-scale` in this number, and whether that is exact. `None` on overflow.
    pub fn in_units(self, scale: u32) -> Option<(u128, bool)> {
        if scale >= self.scale {
            return Some((
                self.units
                    .checked_mul(10u128.checked_pow(scale - self.scale)?)?,
                true,
            ));
        }
        let unit = 10u128.pow(self.scale - scale);
        Some((self.units / unit, self.units.is_multiple_of(unit)))
    }

    /// The nearest float, or nearly.
    pub fn to_f64(self) -> f64 {
        self.units as f64 / 10f64.powi(self.scale as i32)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.scale == 0 {
            return out.write_str(itoa::Buffer::new().format(self.units));
        }
        let digits = format!("{:0width$}", self.units, width = self.scale as usize + 1);
        let (whole, fraction) = digits.split_at(digits.len() - self.scale as usize);
        match fraction.trim_end_matches('0') {
            "" => out.write_str(whole),
            fraction => write!(out, "{whole}.{fraction}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Decimal;

    #[test]
    fn spellings_read_exactly() {
        let read = |text| Decimal::parse(text).map(|number| number.to_string());
        for (text, value) in [
            ("1.50", "1.5"),
            (".75", "0.75"),
            ("12.", "12"),
            ("1.2E+3", "1200"),
            ("250e-4", "0.025"),
        ] {
            assert_eq!(read(text).as_deref(), Some(value));
        }
        assert_eq!(
            Decimal::parse("100e-2"),
            Some(Decimal { units: 1, scale: 0 })
        );
        for text in ["", ".", "e3", "1e", "-1", "1.2.3", "1e39", "1e-37", "0x10"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
