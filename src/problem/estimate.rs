//! What is known of an optimum.

/// The value of the best plan that was found, and the best value that any plan could have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Estimate<V> {
    pub(crate) value: V,
    pub(crate) bound: V,
}

impl<V: Copy + PartialEq> Estimate<V> {
    pub(crate) fn exact(value: V) -> Self {
        Self {
            value,
            bound: value,
        }
    }

    /// The same in another `unit`.
    pub fn map<W>(self, unit: impl Fn(V) -> W) -> Estimate<W> {
        Estimate {
            value: unit(self.value),
            bound: unit(self.bound),
        }
    }

    /// The value of the best plan that was found.
    pub fn value(&self) -> V {
        self.value
    }

    /// No plan is better than this.
    pub fn bound(&self) -> V {
        self.bound
    }

    /// Whether the value is proved to be the best: it meets the bound.
    pub fn is_optimal(&self) -> bool {
        self.value == self.bound
    }
}
