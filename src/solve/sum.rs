//! Compensated sums of floats.

/// A sum whose rounding errors do not grow with the number of terms (Kahan and Neumaier's method).
#[derive(Debug, Clone, Copy, Default)]
pub struct Sum {
    rounded: f64,
    lost: f64,
}

impl Sum {
    /// The sum of some `terms` that are not negative.
    pub fn of(terms: impl IntoIterator<Item = f64>) -> f64 {
        let mut sum = Self::default();
        for term in terms {
            sum.add(term);
        }
        sum.value()
    }

    /// Adds a `term` that is not negative.
    #[inline]
    pub fn add(&mut self, term: f64) {
        let rounded = self.rounded + term;
        // Only the smaller of the two can have lost digits.
        self.lost += (self.rounded.max(term) - rounded) + self.rounded.min(term);
        self.rounded = rounded;
    }

    #[inline]
    pub fn value(self) -> f64 {
        self.rounded + self.lost
    }
}
